# Generated from types.py.template by `python -m reference_runtime.backends.codegen`. Do not edit.
"""The CUDA Types, and the function that registers them."""

from reference_runtime.backends.context import Context
from reference_runtime.backends.interface import Backend
from reference_runtime.backends.type import BackendKey, Type
from reference_runtime.core import dtypes


class CUDAByteType(Type):
    key, dtype = BackendKey.CUDA, dtypes.uint8


class CUDACharType(Type):
    key, dtype = BackendKey.CUDA, dtypes.int8


class CUDADoubleType(Type):
    key, dtype = BackendKey.CUDA, dtypes.float64


class CUDAFloatType(Type):
    key, dtype = BackendKey.CUDA, dtypes.float32


class CUDAIntType(Type):
    key, dtype = BackendKey.CUDA, dtypes.int32


class CUDALongType(Type):
    key, dtype = BackendKey.CUDA, dtypes.int64


class CUDAShortType(Type):
    key, dtype = BackendKey.CUDA, dtypes.int16


class CUDAHalfType(Type):
    key, dtype = BackendKey.CUDA, dtypes.float16


class CUDABoolType(Type):
    key, dtype = BackendKey.CUDA, dtypes.bool_


class CUDABFloat16Type(Type):
    key, dtype = BackendKey.CUDA, dtypes.bfloat16


class CUDAComplexFloatType(Type):
    key, dtype = BackendKey.CUDA, dtypes.complex64


class CUDAComplexDoubleType(Type):
    key, dtype = BackendKey.CUDA, dtypes.complex128


class SparseCUDAByteType(Type):
    key, dtype = BackendKey.SPARSE_CUDA, dtypes.uint8


class SparseCUDACharType(Type):
    key, dtype = BackendKey.SPARSE_CUDA, dtypes.int8


class SparseCUDADoubleType(Type):
    key, dtype = BackendKey.SPARSE_CUDA, dtypes.float64


class SparseCUDAFloatType(Type):
    key, dtype = BackendKey.SPARSE_CUDA, dtypes.float32


class SparseCUDAIntType(Type):
    key, dtype = BackendKey.SPARSE_CUDA, dtypes.int32


class SparseCUDALongType(Type):
    key, dtype = BackendKey.SPARSE_CUDA, dtypes.int64


class SparseCUDAShortType(Type):
    key, dtype = BackendKey.SPARSE_CUDA, dtypes.int16


def register_cuda_types(context: Context, backend: Backend) -> None:
    """Fill the CUDA slots of `context`. The dense Types compute on `backend`."""
    context.register_type(CUDAByteType(backend))
    context.register_type(CUDACharType(backend))
    context.register_type(CUDADoubleType(backend))
    context.register_type(CUDAFloatType(backend))
    context.register_type(CUDAIntType(backend))
    context.register_type(CUDALongType(backend))
    context.register_type(CUDAShortType(backend))
    context.register_type(CUDAHalfType(backend))
    context.register_type(CUDABoolType(backend))
    context.register_type(CUDABFloat16Type(backend))
    context.register_type(CUDAComplexFloatType(backend))
    context.register_type(CUDAComplexDoubleType(backend))
    context.register_type(SparseCUDAByteType(None))
    context.register_type(SparseCUDACharType(None))
    context.register_type(SparseCUDADoubleType(None))
    context.register_type(SparseCUDAFloatType(None))
    context.register_type(SparseCUDAIntType(None))
    context.register_type(SparseCUDALongType(None))
    context.register_type(SparseCUDAShortType(None))
