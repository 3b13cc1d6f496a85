# Generated from types.py.template by `python -m reference_runtime.backends.codegen`. Do not edit.
"""The CPU Types, and the function that registers them."""

from reference_runtime.backends.context import Context
from reference_runtime.backends.interface import Backend
from reference_runtime.backends.type import BackendKey, Type
from reference_runtime.core import dtypes


class CPUByteType(Type):
    key, dtype = BackendKey.CPU, dtypes.uint8


class CPUCharType(Type):
    key, dtype = BackendKey.CPU, dtypes.int8


class CPUDoubleType(Type):
    key, dtype = BackendKey.CPU, dtypes.float64


class CPUFloatType(Type):
    key, dtype = BackendKey.CPU, dtypes.float32


class CPUIntType(Type):
    key, dtype = BackendKey.CPU, dtypes.int32


class CPULongType(Type):
    key, dtype = BackendKey.CPU, dtypes.int64


class CPUShortType(Type):
    key, dtype = BackendKey.CPU, dtypes.int16


class CPUHalfType(Type):
    key, dtype = BackendKey.CPU, dtypes.float16


class CPUBoolType(Type):
    key, dtype = BackendKey.CPU, dtypes.bool_


class CPUBFloat16Type(Type):
    key, dtype = BackendKey.CPU, dtypes.bfloat16


class CPUComplexFloatType(Type):
    key, dtype = BackendKey.CPU, dtypes.complex64


class CPUComplexDoubleType(Type):
    key, dtype = BackendKey.CPU, dtypes.complex128


class CPUStringType(Type):
    key, dtype = BackendKey.CPU, dtypes.string


class SparseCPUByteType(Type):
    key, dtype = BackendKey.SPARSE_CPU, dtypes.uint8


class SparseCPUCharType(Type):
    key, dtype = BackendKey.SPARSE_CPU, dtypes.int8


class SparseCPUDoubleType(Type):
    key, dtype = BackendKey.SPARSE_CPU, dtypes.float64


class SparseCPUFloatType(Type):
    key, dtype = BackendKey.SPARSE_CPU, dtypes.float32


class SparseCPUIntType(Type):
    key, dtype = BackendKey.SPARSE_CPU, dtypes.int32


class SparseCPULongType(Type):
    key, dtype = BackendKey.SPARSE_CPU, dtypes.int64


class SparseCPUShortType(Type):
    key, dtype = BackendKey.SPARSE_CPU, dtypes.int16


class UndefinedType(Type):
    key, dtype = BackendKey.UNDEFINED, dtypes.uninitialized


def register_cpu_types(context: Context, backend: Backend) -> None:
    """Fill the CPU slots of `context`. The dense Types compute on `backend`."""
    context.register_type(CPUByteType(backend))
    context.register_type(CPUCharType(backend))
    context.register_type(CPUDoubleType(backend))
    context.register_type(CPUFloatType(backend))
    context.register_type(CPUIntType(backend))
    context.register_type(CPULongType(backend))
    context.register_type(CPUShortType(backend))
    context.register_type(CPUHalfType(backend))
    context.register_type(CPUBoolType(backend))
    context.register_type(CPUBFloat16Type(backend))
    context.register_type(CPUComplexFloatType(backend))
    context.register_type(CPUComplexDoubleType(backend))
    context.register_type(CPUStringType(backend))
    context.register_type(SparseCPUByteType(None))
    context.register_type(SparseCPUCharType(None))
    context.register_type(SparseCPUDoubleType(None))
    context.register_type(SparseCPUFloatType(None))
    context.register_type(SparseCPUIntType(None))
    context.register_type(SparseCPULongType(None))
    context.register_type(SparseCPUShortType(None))
    context.register_type(UndefinedType(None))
