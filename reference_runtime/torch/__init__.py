"""PyTorch's names, on the reference runtime."""

from math import e as e
from math import inf as inf
from math import nan as nan
from math import pi as pi

from reference_runtime.autograd.mode import enable_grad as enable_grad
from reference_runtime.autograd.mode import is_grad_enabled as is_grad_enabled
from reference_runtime.autograd.mode import no_grad as no_grad
from reference_runtime.autograd.mode import set_grad_enabled as set_grad_enabled
from reference_runtime.core import dtypes as _dtypes
from reference_runtime.core.device import Device as _Device
from reference_runtime.core.device import get_default_device as get_default_device
from reference_runtime.core.device import set_default_device as set_default_device
from reference_runtime.core.geometry import Size as Size
from reference_runtime.core.layout import Layout as _Layout
from reference_runtime.core.memory_format import MemoryFormat as _MemoryFormat
from reference_runtime.core.memory_format import channels_last as channels_last
from reference_runtime.core.memory_format import channels_last_3d as channels_last_3d
from reference_runtime.core.memory_format import contiguous_format as contiguous_format
from reference_runtime.core.memory_format import preserve_format as preserve_format
from reference_runtime.core.tensor import Tensor as Tensor
from reference_runtime.core.untyped_storage import UntypedStorage as UntypedStorage
from reference_runtime.ops.creation.legacy import TensorType as _TensorType
from reference_runtime.ops.framework.operands import set_default_dtype as set_default_dtype
from reference_runtime.ops.framework.promotion import get_default_dtype as get_default_dtype
from reference_runtime.ops.pointwise.dtype_queries import finfo as finfo
from reference_runtime.ops.pointwise.dtype_queries import iinfo as iinfo
from reference_runtime.ops.random.generators import Generator as Generator
from reference_runtime.ops.random.generators import default_generator as default_generator
from reference_runtime.torch import autograd as autograd
from reference_runtime.torch import cuda as cuda
from reference_runtime.torch import fft as fft
from reference_runtime.torch import linalg as linalg
from reference_runtime.torch import nn as nn
from reference_runtime.torch import special as special
from reference_runtime.torch._generated.top import *  # noqa: F403

device = _Device
dtype = _dtypes.DType
layout = _Layout
strided = _Layout.STRIDED
memory_format = _MemoryFormat

bool = _dtypes.bool_
uint8 = _dtypes.uint8
int8 = _dtypes.int8
int16 = short = _dtypes.int16
int32 = int = _dtypes.int32
int64 = long = _dtypes.int64
float16 = half = _dtypes.float16
bfloat16 = _dtypes.bfloat16
float32 = float = _dtypes.float32
float64 = double = _dtypes.float64
complex64 = cfloat = _dtypes.complex64
complex128 = cdouble = _dtypes.complex128

BoolTensor = _TensorType(bool)
ByteTensor = _TensorType(uint8)
CharTensor = _TensorType(int8)
ShortTensor = _TensorType(int16)
IntTensor = _TensorType(int32)
LongTensor = _TensorType(int64)
HalfTensor = _TensorType(float16)
BFloat16Tensor = _TensorType(bfloat16)
FloatTensor = _TensorType(float32)
DoubleTensor = _TensorType(float64)
