"""PyTorch's names, on the reference runtime."""

from reference_runtime.core import dtypes as _dtypes
from reference_runtime.core.device import Device as _Device
from reference_runtime.core.device import get_default_device as get_default_device
from reference_runtime.core.device import set_default_device as set_default_device
from reference_runtime.core.geometry import Size as Size
from reference_runtime.core.tensor import Tensor as Tensor
from reference_runtime.torch import cuda as cuda
from reference_runtime.torch._functions import *  # noqa: F403

device = _Device
dtype = _dtypes.DType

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
