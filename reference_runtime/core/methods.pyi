# Generated from the op declarations by `python -m reference_runtime.codegen`. Do not edit.
# ruff: noqa
# fmt: off
# mypy: disable-error-code="override, misc"
from reference_runtime.core.handle import TensorHandle
import builtins
from collections.abc import Callable
from collections.abc import Sequence
from reference_runtime.core.device import DeviceLike
from reference_runtime.core.dtypes import DType
from reference_runtime.core.layout import Layout
from reference_runtime.core.memory_format import MemoryFormat
from reference_runtime.core.storage import Storage
from reference_runtime.core.tensor import Tensor
from reference_runtime.core.untyped_storage import UntypedStorage
from reference_runtime.ops.creation.legacy import TensorType
from reference_runtime.ops.framework.axes import Dims
from reference_runtime.ops.framework.promotion import Number
from reference_runtime.ops.framework.tuples import Results
from reference_runtime.ops.gradients import HookHandle
from reference_runtime.ops.gradients import Tensors
from reference_runtime.ops.indexing.advanced import Indices
from reference_runtime.ops.indexing.subscripts import Index
from reference_runtime.ops.random.generators import Generator
from typing import Any
class TensorMethods(TensorHandle):
    @property
    def H(self) -> Tensor:
        """The conjugate transpose of a matrix."""
    @property
    def T(self) -> Tensor:
        """The tensor with its axes in reverse order."""
    def __abs__(self) -> Tensor:
        """Return the magnitude, which is real even for complex numbers."""
    def __add__(self, other: Tensor | Number) -> Tensor:
        """Return `input + alpha * other`."""
    def __and__(self, other: Tensor | Number) -> Tensor:
        """Return the bits set in both operands."""
    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: builtins.bool = False) -> Tensor:
        """Make a tensor of what a NumPy ufunc computed from this one, as in `tensor * array`."""
    def __complex__(self) -> builtins.complex:
        """Return the only value as a complex number."""
    def __contains__(self, element: Tensor | Number) -> builtins.bool:
        """Return whether `element` equals the tensor anywhere, after broadcasting."""
    def __copy__(self) -> Tensor:
        """Return a new leaf on the same storage, without `.grad`."""
    def __deepcopy__(self, memo: builtins.dict[builtins.int, Any]) -> Tensor:
        """Return a leaf on a copy of the storage, with a copy of `.grad`."""
    def __dlpack__(self, *, stream: builtins.int | None = None, max_version: builtins.tuple[builtins.int, builtins.int] | None = None, dl_device: builtins.tuple[builtins.int, builtins.int] | None = None, copy: builtins.bool | None = None) -> Any:
        """Return a capsule on the tensor's memory, or on a copy if `copy` or `dl_device` need one."""
    def __dlpack_device__(self) -> builtins.tuple[builtins.int, builtins.int]:
        """Return DLPack's code for the device, and its index."""
    def __eq__(self, other: Tensor | Number) -> Tensor:
        """Return where `input == other`."""
    def __floordiv__(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, rounded down."""
    def __format__(self, format_spec: builtins.str) -> builtins.str:
        """Format a plain tensor without dimensions as its number, and any other as an object."""
    def __ge__(self, other: Tensor | Number) -> Tensor:
        """Return where `input >= other`."""
    def __getitem__(self, index: Index) -> Tensor:
        """Return the elements that `index` selects: a view if it is basic, else a copy."""
    def __gt__(self, other: Tensor | Number) -> Tensor:
        """Return where `input > other`."""
    def __iadd__(self, other: Tensor | Number) -> Tensor:
        """Return `input + alpha * other`."""
    def __iand__(self, other: Tensor | Number) -> Tensor:
        """Return the bits set in both operands."""
    def __ifloordiv__(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, rounded down."""
    def __ilshift__(self, other: Tensor | Number) -> Tensor:
        """Return `input << other`. A negative or excessive count shifts every bit out."""
    def __imod__(self, other: Tensor | Number) -> Tensor:
        """Return what a division that rounds down leaves over, which has the sign of `other`."""
    def __imul__(self, other: Tensor | Number) -> Tensor:
        """Return `input * other`."""
    def __init__(self, impl: Any = None, *sizes: builtins.int) -> None:
        """Copy a pointer or a handle; or, given data or sizes, build a tensor of the default dtype."""
    def __invert__(self) -> Tensor:
        """Return `bitwise_not(input)`."""
    def __ior__(self, other: Tensor | Number) -> Tensor:
        """Return the bits set in either operand."""
    def __ipow__(self, exponent: Tensor | Number) -> Tensor:
        """Return `input` to the power of `exponent`."""
    def __irshift__(self, other: Tensor | Number) -> Tensor:
        """Return `input >> other`, keeping the sign. A negative or excessive count leaves only that."""
    def __isub__(self, other: Tensor | Number) -> Tensor:
        """Return `input - alpha * other`."""
    def __itruediv__(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, in floating point even for integers."""
    def __ixor__(self, other: Tensor | Number) -> Tensor:
        """Return the bits set in one operand only."""
    def __le__(self, other: Tensor | Number) -> Tensor:
        """Return where `input <= other`."""
    def __lshift__(self, other: Tensor | Number) -> Tensor:
        """Return `input << other`. A negative or excessive count shifts every bit out."""
    def __lt__(self, other: Tensor | Number) -> Tensor:
        """Return where `input < other`."""
    def __matmul__(self, other: Tensor) -> Tensor:
        """Return the matrix product over the last two axes, broadcasting the others."""
    def __mod__(self, other: Tensor | Number) -> Tensor:
        """Return what a division that rounds down leaves over, which has the sign of `other`."""
    def __mul__(self, other: Tensor | Number) -> Tensor:
        """Return `input * other`."""
    def __ne__(self, other: Tensor | Number) -> Tensor:
        """Return where `input != other`."""
    def __neg__(self) -> Tensor:
        """Return `-input`."""
    def __or__(self, other: Tensor | Number) -> Tensor:
        """Return the bits set in either operand."""
    def __pos__(self) -> Tensor:
        """Return `input` itself."""
    def __pow__(self, exponent: Tensor | Number) -> Tensor:
        """Return `input` to the power of `exponent`."""
    def __radd__(self, other: Tensor | Number) -> Tensor:
        """Return `input + alpha * other`."""
    def __rand__(self, other: Tensor | Number) -> Tensor:
        """Return the bits set in both operands."""
    def __rdiv__(self, other: Tensor | Number) -> Tensor:
        """Return `other / input`, rounding the reciprocal first as PyTorch does."""
    def __reduce__(self) -> builtins.tuple[Any, ...]:
        """Pickle the tensor as a leaf. As in PyTorch, its `.grad` is left out."""
    def __repr__(self) -> builtins.str:
        """Show the values, and the tensor's place in the autograd graph."""
    def __reversed__(self) -> Tensor:
        """Return a copy with the first dimension reversed."""
    def __rfloordiv__(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, rounded down."""
    def __rlshift__(self, other: Tensor | Number) -> Tensor:
        """Return `input << other`. A negative or excessive count shifts every bit out."""
    def __rmatmul__(self, other: Tensor) -> Tensor:
        """Return the matrix product over the last two axes, broadcasting the others."""
    def __rmod__(self, other: Tensor | Number) -> Tensor:
        """Return what a division that rounds down leaves over, which has the sign of `other`."""
    def __rmul__(self, other: Tensor | Number) -> Tensor:
        """Return `input * other`."""
    def __ror__(self, other: Tensor | Number) -> Tensor:
        """Return the bits set in either operand."""
    def __rpow__(self, exponent: Tensor | Number) -> Tensor:
        """Return `input` to the power of `exponent`."""
    def __rrshift__(self, other: Tensor | Number) -> Tensor:
        """Return `input >> other`, keeping the sign. A negative or excessive count leaves only that."""
    def __rshift__(self, other: Tensor | Number) -> Tensor:
        """Return `input >> other`, keeping the sign. A negative or excessive count leaves only that."""
    def __rsub__(self, other: Tensor | Number) -> Tensor:
        """Return `input - alpha * other`."""
    def __rtruediv__(self, other: Tensor | Number) -> Tensor:
        """Return `other / input`, rounding the reciprocal first as PyTorch does."""
    def __rxor__(self, other: Tensor | Number) -> Tensor:
        """Return the bits set in one operand only."""
    def __setitem__(self, index: Index, value: Tensor | Number) -> None:
        """Write `value`, broadcast, to the elements that `index` selects."""
    def __sub__(self, other: Tensor | Number) -> Tensor:
        """Return `input - alpha * other`."""
    def __truediv__(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, in floating point even for integers."""
    def __xor__(self, other: Tensor | Number) -> Tensor:
        """Return the bits set in one operand only."""
    def abs(self) -> Tensor:
        """Return the magnitude, which is real even for complex numbers."""
    def abs_(self) -> Tensor:
        """Replace each element of a real tensor by its magnitude."""
    def absolute(self) -> Tensor:
        """Return the magnitude, which is real even for complex numbers."""
    def absolute_(self) -> Tensor:
        """Replace each element of a real tensor by its magnitude."""
    def acos(self) -> Tensor:
        """Return the inverse of `cos`."""
    def acos_(self) -> Tensor:
        """Return the inverse of `cos`."""
    def acosh(self) -> Tensor:
        """Return the inverse of `cosh`."""
    def acosh_(self) -> Tensor:
        """Return the inverse of `cosh`."""
    def add(self, other: Tensor | Number, *, alpha: Number = 1) -> Tensor:
        """Return `input + alpha * other`."""
    def add_(self, other: Tensor | Number, *, alpha: Number = 1) -> Tensor:
        """Return `input + alpha * other`."""
    def addbmm(self, batch1: Tensor, batch2: Tensor, *, beta: Number = 1, alpha: Number = 1) -> Tensor:
        """Return `beta * input + alpha * bmm(batch1, batch2).sum(0)`."""
    def addbmm_(self, batch1: Tensor, batch2: Tensor, *, beta: Number = 1, alpha: Number = 1) -> Tensor:
        """Do `addbmm` in place. Unlike other such forms, this resizes an `input` that broadcasts."""
    def addcdiv(self, tensor1: Tensor | Number, tensor2: Tensor | Number, *, value: Number = 1) -> Tensor:
        """Return `input + value * tensor1 / tensor2`."""
    def addcdiv_(self, tensor1: Tensor | Number, tensor2: Tensor | Number, *, value: Number = 1) -> Tensor:
        """Return `input + value * tensor1 / tensor2`."""
    def addcmul(self, tensor1: Tensor | Number, tensor2: Tensor | Number, *, value: Number = 1) -> Tensor:
        """Return `input + value * tensor1 * tensor2`."""
    def addcmul_(self, tensor1: Tensor | Number, tensor2: Tensor | Number, *, value: Number = 1) -> Tensor:
        """Return `input + value * tensor1 * tensor2`."""
    def addmm(self, mat1: Tensor, mat2: Tensor, *, beta: Number = 1, alpha: Number = 1) -> Tensor:
        """Return `beta * input + alpha * mm(mat1, mat2)`."""
    def addmm_(self, mat1: Tensor, mat2: Tensor, *, beta: Number = 1, alpha: Number = 1) -> Tensor:
        """Return `beta * input + alpha * mm(mat1, mat2)`."""
    def addmv(self, mat: Tensor, vec: Tensor, *, beta: Number = 1, alpha: Number = 1) -> Tensor:
        """Return `beta * input + alpha * mv(mat, vec)`."""
    def addmv_(self, mat: Tensor, vec: Tensor, *, beta: Number = 1, alpha: Number = 1) -> Tensor:
        """Return `beta * input + alpha * mv(mat, vec)`."""
    def addr(self, vec1: Tensor, vec2: Tensor, *, beta: Number = 1, alpha: Number = 1) -> Tensor:
        """Return `beta * input + alpha * outer(vec1, vec2)`."""
    def addr_(self, vec1: Tensor, vec2: Tensor, *, beta: Number = 1, alpha: Number = 1) -> Tensor:
        """Return `beta * input + alpha * outer(vec1, vec2)`."""
    def adjoint(self) -> Tensor:
        """Return the conjugate transpose of each matrix."""
    def all(self, dim: Dims | None = None, keepdim: builtins.bool = False) -> Tensor:
        """Return whether every element over `dim` is non-zero. An empty `dim` reduces nothing."""
    def allclose(self, other: Tensor, rtol: builtins.float = 1e-05, atol: builtins.float = 1e-08, equal_nan: builtins.bool = False) -> builtins.bool:
        """Return whether `isclose` holds everywhere."""
    def amax(self, dim: Dims | None = None, keepdim: builtins.bool = False) -> Tensor:
        """Return the largest value over `dim`, or of all."""
    def amin(self, dim: Dims | None = None, keepdim: builtins.bool = False) -> Tensor:
        """Return the smallest value over `dim`, or of all."""
    def aminmax(self, *, dim: builtins.int | None = None, keepdim: builtins.bool = False) -> Results:
        """Return the smallest and the largest value along `dim`, or of all."""
    def angle(self) -> Tensor:
        """Return the phase in radians: pi for negative real numbers."""
    def any(self, dim: Dims | None = None, keepdim: builtins.bool = False) -> Tensor:
        """Return whether some element over `dim` is non-zero. An empty `dim` reduces nothing."""
    def arccos(self) -> Tensor:
        """Return the inverse of `cos`."""
    def arccos_(self) -> Tensor:
        """Return the inverse of `cos`."""
    def arccosh(self) -> Tensor:
        """Return the inverse of `cosh`."""
    def arccosh_(self) -> Tensor:
        """Return the inverse of `cosh`."""
    def arcsin(self) -> Tensor:
        """Return the inverse of `sin`."""
    def arcsin_(self) -> Tensor:
        """Return the inverse of `sin`."""
    def arcsinh(self) -> Tensor:
        """Return the inverse of `sinh`."""
    def arcsinh_(self) -> Tensor:
        """Return the inverse of `sinh`."""
    def arctan(self) -> Tensor:
        """Return the inverse of `tan`."""
    def arctan2(self, other: Tensor | Number) -> Tensor:
        """Return the angle of the point whose x is `other` and whose y is `input`."""
    def arctan2_(self, other: Tensor | Number) -> Tensor:
        """Return the angle of the point whose x is `other` and whose y is `input`."""
    def arctan_(self) -> Tensor:
        """Return the inverse of `tan`."""
    def arctanh(self) -> Tensor:
        """Return the inverse of `tanh`."""
    def arctanh_(self) -> Tensor:
        """Return the inverse of `tanh`."""
    def argmax(self, dim: builtins.int | None = None, keepdim: builtins.bool = False) -> Tensor:
        """Return the index of the largest element along `dim`, or in the flattened tensor."""
    def argmin(self, dim: builtins.int | None = None, keepdim: builtins.bool = False) -> Tensor:
        """Return the index of the smallest element along `dim`, or in the flattened tensor."""
    def argsort(self, dim: builtins.int = -1, descending: builtins.bool = False, *, stable: builtins.bool = False) -> Tensor:
        """Return the indices of `sort`."""
    def argwhere(self) -> Tensor:
        """Return a row of coordinates for each element that is not zero, in row-major order."""
    def as_strided(self, size: Sequence[builtins.int], stride: Sequence[builtins.int], storage_offset: builtins.int | None = None) -> Tensor:
        """View the storage with any sizes and strides. The offset defaults to that of `input`."""
    def as_strided_(self, size: Sequence[builtins.int], stride: Sequence[builtins.int], storage_offset: builtins.int | None = None) -> Tensor:
        """View the storage with any sizes and strides. The offset defaults to that of `input`."""
    def as_strided_scatter(self, src: Tensor, size: Sequence[builtins.int], stride: Sequence[builtins.int], storage_offset: builtins.int | None = None) -> Tensor:
        """Return a copy with `src` in place of what `as_strided` would view."""
    def asin(self) -> Tensor:
        """Return the inverse of `sin`."""
    def asin_(self) -> Tensor:
        """Return the inverse of `sin`."""
    def asinh(self) -> Tensor:
        """Return the inverse of `sinh`."""
    def asinh_(self) -> Tensor:
        """Return the inverse of `sinh`."""
    def atan(self) -> Tensor:
        """Return the inverse of `tan`."""
    def atan2(self, other: Tensor | Number) -> Tensor:
        """Return the angle of the point whose x is `other` and whose y is `input`."""
    def atan2_(self, other: Tensor | Number) -> Tensor:
        """Return the angle of the point whose x is `other` and whose y is `input`."""
    def atan_(self) -> Tensor:
        """Return the inverse of `tan`."""
    def atanh(self) -> Tensor:
        """Return the inverse of `tanh`."""
    def atanh_(self) -> Tensor:
        """Return the inverse of `tanh`."""
    def backward(self, gradient: Tensor | None = None, retain_graph: builtins.bool | None = None, create_graph: builtins.bool = False, inputs: Tensors | None = None) -> None:
        """Add the gradient of this tensor to `.grad` of each leaf that it depends on."""
    def baddbmm(self, batch1: Tensor, batch2: Tensor, *, beta: Number = 1, alpha: Number = 1) -> Tensor:
        """Return `beta * input + alpha * bmm(batch1, batch2)`."""
    def baddbmm_(self, batch1: Tensor, batch2: Tensor, *, beta: Number = 1, alpha: Number = 1) -> Tensor:
        """Return `beta * input + alpha * bmm(batch1, batch2)`."""
    def bernoulli(self, p: builtins.float | None = None, *, generator: Generator | None = None) -> Tensor:
        """Draw ones, with the probabilities in `input` or else `p`, and zeros."""
    def bernoulli_(self, p: Tensor | builtins.float = 0.5, *, generator: Generator | None = None) -> Tensor:
        """Fill with ones, each with probability `p`, and zeros."""
    def bfloat16(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to bfloat16."""
    def bincount(self, weights: Tensor | None = None, minlength: builtins.int = 0) -> Tensor:
        """Return how often each of 0, 1, 2, ... occurs, or the total of its weights."""
    def bitwise_and(self, other: Tensor | Number) -> Tensor:
        """Return the bits set in both operands."""
    def bitwise_and_(self, other: Tensor | Number) -> Tensor:
        """Return the bits set in both operands."""
    def bitwise_left_shift(self, other: Tensor | Number) -> Tensor:
        """Return `input << other`. A negative or excessive count shifts every bit out."""
    def bitwise_left_shift_(self, other: Tensor | Number) -> Tensor:
        """Return `input << other`. A negative or excessive count shifts every bit out."""
    def bitwise_not(self) -> Tensor:
        """Flip every bit, or negate booleans."""
    def bitwise_not_(self) -> Tensor:
        """Flip every bit, or negate booleans."""
    def bitwise_or(self, other: Tensor | Number) -> Tensor:
        """Return the bits set in either operand."""
    def bitwise_or_(self, other: Tensor | Number) -> Tensor:
        """Return the bits set in either operand."""
    def bitwise_right_shift(self, other: Tensor | Number) -> Tensor:
        """Return `input >> other`, keeping the sign. A negative or excessive count leaves only that."""
    def bitwise_right_shift_(self, other: Tensor | Number) -> Tensor:
        """Return `input >> other`, keeping the sign. A negative or excessive count leaves only that."""
    def bitwise_xor(self, other: Tensor | Number) -> Tensor:
        """Return the bits set in one operand only."""
    def bitwise_xor_(self, other: Tensor | Number) -> Tensor:
        """Return the bits set in one operand only."""
    def bmm(self, mat2: Tensor) -> Tensor:
        """Return the products of two equally long batches of matrices."""
    def bool(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to bool."""
    def broadcast_to(self, *sizes: Dims, size: Sequence[builtins.int] | None = None) -> Tensor:
        """Expand to a shape."""
    def byte(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to uint8."""
    def cauchy_(self, median: builtins.float = 0, sigma: builtins.float = 1, *, generator: Generator | None = None) -> Tensor:
        """Fill from a Cauchy distribution."""
    def cdouble(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to complex128."""
    def ceil(self) -> Tensor:
        """Round up."""
    def ceil_(self) -> Tensor:
        """Round up."""
    def cfloat(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to complex64."""
    def char(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to int8."""
    def cholesky(self, upper: builtins.bool = False) -> Tensor:
        """Return the Cholesky factor. `linalg.cholesky` replaces this."""
    def cholesky_inverse(self, upper: builtins.bool = False) -> Tensor:
        """Return the inverse of the matrix whose Cholesky factor is `input`."""
    def cholesky_solve(self, input2: Tensor, upper: builtins.bool = False) -> Tensor:
        """Solve `A @ X = input`, where `input2` is the Cholesky factor of `A`."""
    def chunk(self, chunks: builtins.int, dim: builtins.int = 0) -> builtins.tuple[Tensor, ...]:
        """Cut an axis into at most `chunks` pieces of one size, with a shorter last piece."""
    def clamp(self, min: Tensor | Number | None = None, max: Tensor | Number | None = None) -> Tensor:
        """Limit the elements to a range. Where `min > max`, the result is `max`."""
    def clamp_(self, min: Tensor | Number | None = None, max: Tensor | Number | None = None) -> Tensor:
        """Limit the elements to a range. Where `min > max`, the result is `max`."""
    def clamp_max(self, max: Tensor | Number) -> Tensor:
        """Lower the elements that are above `max` to it."""
    def clamp_max_(self, max: Tensor | Number) -> Tensor:
        """Lower the elements that are above `max` to it."""
    def clamp_min(self, min: Tensor | Number) -> Tensor:
        """Raise the elements that are below `min` to it."""
    def clamp_min_(self, min: Tensor | Number) -> Tensor:
        """Raise the elements that are below `min` to it."""
    def clip(self, min: Tensor | Number | None = None, max: Tensor | Number | None = None) -> Tensor:
        """Limit the elements to a range. Where `min > max`, the result is `max`."""
    def clip_(self, min: Tensor | Number | None = None, max: Tensor | Number | None = None) -> Tensor:
        """Limit the elements to a range. Where `min > max`, the result is `max`."""
    def clone(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Return a copy on new storage, by default with the axes in the same order in memory."""
    def conj(self) -> Tensor:
        """Return the complex conjugate, as a copy. A tensor that is not complex is its own."""
    def conj_physical(self) -> Tensor:
        """Return the complex conjugate on new storage, or a real tensor itself."""
    def conj_physical_(self) -> Tensor:
        """Return the complex conjugate on new storage, or a real tensor itself."""
    def contiguous(self, *, memory_format: MemoryFormat = ...) -> Tensor:
        """Return `input` itself if it is contiguous in a memory format, else a copy that is."""
    def copy_(self, other: Tensor | Number, non_blocking: builtins.bool = False) -> Tensor:
        """Overwrite the elements with those of `other`, broadcast and converted."""
    def copysign(self, other: Tensor | Number) -> Tensor:
        """Return the magnitude of `input` with the sign of `other`."""
    def copysign_(self, other: Tensor | Number) -> Tensor:
        """Return the magnitude of `input` with the sign of `other`."""
    def corrcoef(self) -> Tensor:
        """Return the Pearson correlations of the rows."""
    def cos(self) -> Tensor:
        """Return the cosine."""
    def cos_(self) -> Tensor:
        """Return the cosine."""
    def cosh(self) -> Tensor:
        """Return the hyperbolic cosine."""
    def cosh_(self) -> Tensor:
        """Return the hyperbolic cosine."""
    def count_nonzero(self, dim: Dims | None = None) -> Tensor:
        """Return the number of non-zero elements over `dim`, or in all."""
    def cov(self, *, correction: builtins.int = 1, fweights: Tensor | None = None, aweights: Tensor | None = None) -> Tensor:
        """Return the covariances of the rows, whose columns are weighted observations."""
    def cpu(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Return the tensor on the CPU."""
    def cross(self, other: Tensor, dim: builtins.int | None = None) -> Tensor:
        """Like `linalg.cross`, but `dim` is by default the first axis of size 3."""
    def cuda(self, device: DeviceLike | None = None, non_blocking: builtins.bool = False, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Return the tensor on the GPU."""
    def cummax(self, dim: builtins.int) -> Results:
        """Return the running maximum along `dim`, and the last index at which it occurred."""
    def cummin(self, dim: builtins.int) -> Results:
        """Return the running minimum along `dim`, and the last index at which it occurred."""
    def cumprod(self, dim: builtins.int, *, dtype: DType | None = None) -> Tensor:
        """Return the running product along `dim`."""
    def cumprod_(self, dim: builtins.int, *, dtype: DType | None = None) -> Tensor:
        """Return the running product along `dim`."""
    def cumsum(self, dim: builtins.int, *, dtype: DType | None = None) -> Tensor:
        """Return the running sum along `dim`."""
    def cumsum_(self, dim: builtins.int, *, dtype: DType | None = None) -> Tensor:
        """Return the running sum along `dim`."""
    def deg2rad(self) -> Tensor:
        """Convert degrees to radians."""
    def deg2rad_(self) -> Tensor:
        """Convert degrees to radians."""
    def det(self) -> Tensor:
        """Return the determinant of each matrix."""
    def detach(self) -> Tensor:
        """Return the same elements without their history. Writes to either still count for both."""
    def detach_(self) -> Tensor:
        """Forget the tensor's history."""
    def diag(self, diagonal: builtins.int = 0) -> Tensor:
        """Put a vector on a diagonal of a matrix, or copy a diagonal out of a matrix."""
    def diag_embed(self, offset: builtins.int = 0, dim1: builtins.int = -2, dim2: builtins.int = -1) -> Tensor:
        """Replace the last axis by two, with its elements on their diagonal and zeros elsewhere."""
    def diagflat(self, offset: builtins.int = 0) -> Tensor:
        """Put all elements on a diagonal of a matrix."""
    def diagonal(self, offset: builtins.int = 0, dim1: builtins.int = 0, dim2: builtins.int = 1) -> Tensor:
        """Replace two axes by a last one along their diagonal, or the one `offset` above it."""
    def diagonal_scatter(self, src: Tensor, offset: builtins.int = 0, dim1: builtins.int = 0, dim2: builtins.int = 1) -> Tensor:
        """Return a copy with `src` in place of what `diagonal` would view."""
    def diff(self, n: builtins.int = 1, dim: builtins.int = -1, prepend: Tensor | None = None, append: Tensor | None = None) -> Tensor:
        """Return the differences of adjacent elements along `dim`, taken `n` times."""
    def digamma(self) -> Tensor:
        """Return the derivative of `lgamma`."""
    def digamma_(self) -> Tensor:
        """Return the derivative of `lgamma`."""
    def dist(self, other: Tensor, p: Number = 2) -> Tensor:
        """Return the norm of order `p` of the difference."""
    def div(self, other: Tensor | Number, *, rounding_mode: builtins.str | None = None) -> Tensor:
        """Return `input / other`, rounded down ('floor') or towards zero ('trunc') if asked."""
    def div_(self, other: Tensor | Number, *, rounding_mode: builtins.str | None = None) -> Tensor:
        """Divide in place, which needs no temporary unless the quotient is rounded."""
    def divide(self, other: Tensor | Number, *, rounding_mode: builtins.str | None = None) -> Tensor:
        """Return `input / other`, rounded down ('floor') or towards zero ('trunc') if asked."""
    def divide_(self, other: Tensor | Number, *, rounding_mode: builtins.str | None = None) -> Tensor:
        """Divide in place, which needs no temporary unless the quotient is rounded."""
    def dot(self, tensor: Tensor) -> Tensor:
        """Return the sum of the products of two vectors' elements."""
    def double(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to float64."""
    def dsplit(self, indices_or_sections: builtins.int | Sequence[builtins.int]) -> builtins.tuple[Tensor, ...]:
        """Cut the third axis at the given indices or into equal pieces."""
    def eig(self, *args: builtins.object, **kwargs: builtins.object) -> Tensor:
        """Raise an error. `linalg.eig` replaces this."""
    def eq(self, other: Tensor | Number) -> Tensor:
        """Return where `input == other`."""
    def eq_(self, other: Tensor | Number) -> Tensor:
        """Return where `input == other`."""
    def equal(self, other: Tensor) -> builtins.bool:
        """Return whether two tensors have the same shape and equal elements."""
    def erf(self) -> Tensor:
        """Return the error function."""
    def erf_(self) -> Tensor:
        """Return the error function."""
    def erfc(self) -> Tensor:
        """Return `1 - erf(input)`, accurately even where that is tiny."""
    def erfc_(self) -> Tensor:
        """Return `1 - erf(input)`, accurately even where that is tiny."""
    def erfinv(self) -> Tensor:
        """Return the inverse of `erf`."""
    def erfinv_(self) -> Tensor:
        """Return the inverse of `erf`."""
    def exp(self) -> Tensor:
        """Return e to the power of `input`."""
    def exp2(self) -> Tensor:
        """Return 2 to the power of `input`."""
    def exp2_(self) -> Tensor:
        """Return 2 to the power of `input`."""
    def exp_(self) -> Tensor:
        """Return e to the power of `input`."""
    def expand(self, *sizes: Dims, size: Sequence[builtins.int] | None = None) -> Tensor:
        """Repeat axes of size 1, and add leading axes, without copying. -1 keeps a size."""
    def expand_as(self, other: Tensor) -> Tensor:
        """Expand to the shape of `other`."""
    def expm1(self) -> Tensor:
        """Return `exp(input) - 1`, accurately near zero."""
    def expm1_(self) -> Tensor:
        """Return `exp(input) - 1`, accurately near zero."""
    def exponential_(self, lambd: builtins.float = 1, *, generator: Generator | None = None) -> Tensor:
        """Fill from the exponential distribution of rate `lambd`."""
    def fill_(self, value: Tensor | Number) -> Tensor:
        """Set every element to `value`, a number or a tensor without dimensions."""
    def fill_diagonal_(self, fill_value: Number, wrap: builtins.bool = False) -> Tensor:
        """Set the main diagonal. With `wrap`, that of a tall matrix starts again after a row's gap."""
    def fix(self) -> Tensor:
        """Round towards zero."""
    def fix_(self) -> Tensor:
        """Round towards zero."""
    def flatten(self, start_dim: builtins.int = 0, end_dim: builtins.int = -1) -> Tensor:
        """Merge a range of axes, as `reshape` would. A range of one axis gives `input` itself."""
    def flip(self, *axes: Dims, dims: Sequence[builtins.int] | None = None) -> Tensor:
        """Return a copy in which the given axes run backwards."""
    def fliplr(self) -> Tensor:
        """Return a copy in which the second axis runs backwards."""
    def flipud(self) -> Tensor:
        """Return a copy in which the first axis runs backwards."""
    def float(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to float32."""
    def float_power(self, exponent: Tensor | Number) -> Tensor:
        """Return `input` to the power of `exponent`, in double precision."""
    def float_power_(self, exponent: Tensor | Number) -> Tensor:
        """Raise a tensor that already has double precision to a power, in place."""
    def floor(self) -> Tensor:
        """Round down."""
    def floor_(self) -> Tensor:
        """Round down."""
    def floor_divide(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, rounded down."""
    def floor_divide_(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, rounded down."""
    def fmax(self, other: Tensor | Number) -> Tensor:
        """Return the larger operand, ignoring a NaN."""
    def fmin(self, other: Tensor | Number) -> Tensor:
        """Return the smaller operand, ignoring a NaN."""
    def fmod(self, other: Tensor | Number) -> Tensor:
        """Return what a division that rounds towards zero leaves over, with the sign of `input`."""
    def fmod_(self, other: Tensor | Number) -> Tensor:
        """Return what a division that rounds towards zero leaves over, with the sign of `input`."""
    def frac(self) -> Tensor:
        """Return what `trunc` drops."""
    def frac_(self) -> Tensor:
        """Return what `trunc` drops."""
    def frexp(self) -> Results:
        """Return `m` and `e` with `input == m * 2**e`, where `0.5 <= abs(m) < 1`."""
    def gather(self, dim: builtins.int, index: Tensor, *, sparse_grad: builtins.bool = False) -> Tensor:
        """Return, for each position of `index`, the element that it names along `dim`."""
    def gcd(self, other: Tensor | Number) -> Tensor:
        """Return the greatest common divisor."""
    def gcd_(self, other: Tensor | Number) -> Tensor:
        """Return the greatest common divisor."""
    def ge(self, other: Tensor | Number) -> Tensor:
        """Return where `input >= other`."""
    def ge_(self, other: Tensor | Number) -> Tensor:
        """Return where `input >= other`."""
    def geometric_(self, p: builtins.float, *, generator: Generator | None = None) -> Tensor:
        """Fill with the number of trials up to the first success, which has probability `p`."""
    def geqrf(self) -> Results:
        """Return `R` with the reflections' vectors below its diagonal, and their scales."""
    def ger(self, vec2: Tensor) -> Tensor:
        """Return the matrix of all products of the elements of two vectors."""
    def get_device(self) -> builtins.int:
        """Return the index of the tensor's GPU, or -1 on the CPU."""
    def greater(self, other: Tensor | Number) -> Tensor:
        """Return where `input > other`."""
    def greater_(self, other: Tensor | Number) -> Tensor:
        """Return where `input > other`."""
    def greater_equal(self, other: Tensor | Number) -> Tensor:
        """Return where `input >= other`."""
    def greater_equal_(self, other: Tensor | Number) -> Tensor:
        """Return where `input >= other`."""
    def gt(self, other: Tensor | Number) -> Tensor:
        """Return where `input > other`."""
    def gt_(self, other: Tensor | Number) -> Tensor:
        """Return where `input > other`."""
    def half(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to float16."""
    def hardshrink(self, lambd: builtins.float = 0.5) -> Tensor:
        """Zero the elements within `lambd` of zero."""
    def heaviside(self, values: Tensor | Number) -> Tensor:
        """Return 1 above zero, `values` at zero, and 0 elsewhere."""
    def heaviside_(self, values: Tensor | Number) -> Tensor:
        """Return 1 above zero, `values` at zero, and 0 elsewhere."""
    def histc(self, bins: builtins.int = 100, min: builtins.float = 0, max: builtins.float = 0) -> Tensor:
        """Count the elements in equal bins from `min` to `max`, or over their own range if equal."""
    def hsplit(self, indices_or_sections: builtins.int | Sequence[builtins.int]) -> builtins.tuple[Tensor, ...]:
        """Cut the second axis, or that of a vector, at the given indices or into equal pieces."""
    def hypot(self, other: Tensor | Number) -> Tensor:
        """Return `sqrt(input**2 + other**2)`, without overflow on the way."""
    def hypot_(self, other: Tensor | Number) -> Tensor:
        """Return `sqrt(input**2 + other**2)`, without overflow on the way."""
    def i0(self) -> Tensor:
        """Return the modified Bessel function of the first kind and order 0."""
    def i0_(self) -> Tensor:
        """Return the modified Bessel function of the first kind and order 0."""
    def igamma(self, other: Tensor | Number) -> Tensor:
        """Return the probability that a gamma variable of shape `input` is below `other`."""
    def igamma_(self, other: Tensor | Number) -> Tensor:
        """Return the probability that a gamma variable of shape `input` is below `other`."""
    def igammac(self, other: Tensor | Number) -> Tensor:
        """Return `1 - igamma(input, other)`, accurately even where that is tiny."""
    def igammac_(self, other: Tensor | Number) -> Tensor:
        """Return `1 - igamma(input, other)`, accurately even where that is tiny."""
    @property
    def imag(self) -> Tensor:
        """View the imaginary parts of a complex tensor."""
    def index_add(self, dim: builtins.int, index: Tensor, source: Tensor, *, alpha: Number = 1) -> Tensor:
        """Return a copy with the slices of `source`, times `alpha`, added to those at `index`."""
    def index_add_(self, dim: builtins.int, index: Tensor, source: Tensor, *, alpha: Number = 1) -> Tensor:
        """Add the slices of `source`, times `alpha`, to the slices at `index`."""
    def index_copy(self, dim: builtins.int, index: Tensor, source: Tensor) -> Tensor:
        """Return a copy with the slices of `source` at `index`."""
    def index_copy_(self, dim: builtins.int, index: Tensor, source: Tensor) -> Tensor:
        """Overwrite the slices at `index` with those of `source`."""
    def index_fill(self, dim: builtins.int, index: Tensor, value: Tensor | Number) -> Tensor:
        """Return a copy with the slices at `index` set to one value."""
    def index_fill_(self, dim: builtins.int, index: Tensor, value: Tensor | Number) -> Tensor:
        """Set the slices at `index`, which may count from the end, to one value."""
    def index_put(self, indices: Indices, values: Tensor, accumulate: builtins.bool = False) -> Tensor:
        """Return a copy with `values` written or added to the elements that `indices` select."""
    def index_put_(self, indices: Indices, values: Tensor, accumulate: builtins.bool = False) -> Tensor:
        """Write or add `values`, broadcast, to the elements that `indices` select."""
    def index_reduce(self, dim: builtins.int, index: Tensor, source: Tensor, reduce: builtins.str, *, include_self: builtins.bool = True) -> Tensor:
        """Return a copy with the slices of `source` combined into those at `index`."""
    def index_reduce_(self, dim: builtins.int, index: Tensor, source: Tensor, reduce: builtins.str, *, include_self: builtins.bool = True) -> Tensor:
        """Combine the slices of `source` into those at `index` by 'prod', 'mean', 'amax' or 'amin'."""
    def index_select(self, dim: builtins.int, index: Tensor) -> Tensor:
        """Return the slices at `index`."""
    def inner(self, other: Tensor) -> Tensor:
        """Sum the products over the last axis of each. A tensor without dimensions only scales."""
    def int(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to int32."""
    def inverse(self) -> Tensor:
        """Return the inverse of each matrix."""
    def is_complex(self) -> builtins.bool:
        """Return whether the dtype is a complex one."""
    def is_conj(self) -> builtins.bool:
        """Return False, since no conjugation or negation is ever pending."""
    def is_contiguous(self, *, memory_format: MemoryFormat = ...) -> builtins.bool:
        """Return whether the elements lie in the order of a memory format, with no gaps."""
    @property
    def is_cpu(self) -> builtins.bool:
        """Whether the elements are on the CPU."""
    @property
    def is_cuda(self) -> builtins.bool:
        """Whether the elements are on the GPU."""
    def is_floating_point(self) -> builtins.bool:
        """Return whether the dtype is a real floating-point one."""
    def is_neg(self) -> builtins.bool:
        """Return False, since no conjugation or negation is ever pending."""
    def is_nonzero(self) -> builtins.bool:
        """Return whether the only element differs from zero."""
    def is_same_size(self, other: Tensor) -> builtins.bool:
        """Return whether two tensors have one shape."""
    def is_set_to(self, tensor: Tensor) -> builtins.bool:
        """Return whether both tensors view one storage in the same way."""
    def is_signed(self) -> builtins.bool:
        """Return whether the dtype has negative numbers."""
    def isclose(self, other: Tensor | Number, rtol: builtins.float = 1e-05, atol: builtins.float = 1e-08, equal_nan: builtins.bool = False) -> Tensor:
        """Return where `abs(input - other) <= atol + rtol * abs(other)`, or the two are equal."""
    def isfinite(self) -> Tensor:
        """Return where an element is neither infinite nor NaN."""
    def isinf(self) -> Tensor:
        """Return where an element, or either part of it, is infinite."""
    def isnan(self) -> Tensor:
        """Return where an element, or either part of it, is NaN."""
    def isneginf(self) -> Tensor:
        """Return where an element is `-inf`."""
    def isposinf(self) -> Tensor:
        """Return where an element is `inf`."""
    def isreal(self) -> Tensor:
        """Return where the imaginary part is zero."""
    def istft(self, n_fft: builtins.int, hop_length: builtins.int | None = None, win_length: builtins.int | None = None, window: Tensor | None = None, center: builtins.bool = True, normalized: builtins.bool = False, onesided: builtins.bool | None = None, length: builtins.int | None = None, return_complex: builtins.bool = False) -> Tensor:
        """Return the signal whose `stft` is closest to `input`, cut or padded to `length`."""
    @property
    def itemsize(self) -> builtins.int:
        """The bytes per element."""
    def kron(self, other: Tensor) -> Tensor:
        """Return the Kronecker product: a block `element * other` for each element of `input`."""
    def kthvalue(self, k: builtins.int, dim: builtins.int = -1, keepdim: builtins.bool = False, *, out: Sequence[Tensor] | None = None) -> Results:
        """Return the `k`th smallest element along `dim`, counting from 1, and its index."""
    @property
    def layout(self) -> Layout:
        """How the elements are stored, which is always with strides."""
    def lcm(self, other: Tensor | Number) -> Tensor:
        """Return the least common multiple."""
    def lcm_(self, other: Tensor | Number) -> Tensor:
        """Return the least common multiple."""
    def ldexp(self, other: Tensor) -> Tensor:
        """Return `input * 2**other`."""
    def ldexp_(self, other: Tensor) -> Tensor:
        """Return `input * 2**other`."""
    def le(self, other: Tensor | Number) -> Tensor:
        """Return where `input <= other`."""
    def le_(self, other: Tensor | Number) -> Tensor:
        """Return where `input <= other`."""
    def lerp(self, end: Tensor | Number, weight: Tensor | Number) -> Tensor:
        """Return `input + weight * (end - input)`, measured from the nearer end so both are exact."""
    def lerp_(self, end: Tensor | Number, weight: Tensor | Number) -> Tensor:
        """Return `input + weight * (end - input)`, measured from the nearer end so both are exact."""
    def less(self, other: Tensor | Number) -> Tensor:
        """Return where `input < other`."""
    def less_(self, other: Tensor | Number) -> Tensor:
        """Return where `input < other`."""
    def less_equal(self, other: Tensor | Number) -> Tensor:
        """Return where `input <= other`."""
    def less_equal_(self, other: Tensor | Number) -> Tensor:
        """Return where `input <= other`."""
    def lgamma(self) -> Tensor:
        """Return the logarithm of the gamma function's magnitude."""
    def lgamma_(self) -> Tensor:
        """Return the logarithm of the gamma function's magnitude."""
    def log(self) -> Tensor:
        """Return the natural logarithm."""
    def log10(self) -> Tensor:
        """Return the logarithm to base 10."""
    def log10_(self) -> Tensor:
        """Return the logarithm to base 10."""
    def log1p(self) -> Tensor:
        """Return `log(1 + input)`, accurately near zero."""
    def log1p_(self) -> Tensor:
        """Return `log(1 + input)`, accurately near zero."""
    def log2(self) -> Tensor:
        """Return the logarithm to base 2."""
    def log2_(self) -> Tensor:
        """Return the logarithm to base 2."""
    def log_(self) -> Tensor:
        """Return the natural logarithm."""
    def log_normal_(self, mean: builtins.float = 1, std: builtins.float = 2, *, generator: Generator | None = None) -> Tensor:
        """Fill with numbers whose logarithms have a normal distribution."""
    def log_softmax(self, dim: builtins.int, dtype: DType | None = None) -> Tensor:
        """Return the logarithm of `softmax`, without its underflow."""
    def logaddexp(self, other: Tensor | Number) -> Tensor:
        """Return `log(exp(input) + exp(other))`, without overflow on the way."""
    def logaddexp2(self, other: Tensor | Number) -> Tensor:
        """Return `log2(2**input + 2**other)`, without overflow on the way."""
    def logcumsumexp(self, dim: builtins.int) -> Tensor:
        """Return log(cumsum(exp(input))) along `dim`, without overflow."""
    def logdet(self) -> Tensor:
        """Return the logarithm of each determinant, which is NaN for a negative real one."""
    def logical_and(self, other: Tensor | Number) -> Tensor:
        """Return where both operands are non-zero."""
    def logical_and_(self, other: Tensor | Number) -> Tensor:
        """Return where both operands are non-zero."""
    def logical_not(self) -> Tensor:
        """Return where `input` is zero."""
    def logical_not_(self) -> Tensor:
        """Return where `input` is zero."""
    def logical_or(self, other: Tensor | Number) -> Tensor:
        """Return where at least one operand is non-zero."""
    def logical_or_(self, other: Tensor | Number) -> Tensor:
        """Return where at least one operand is non-zero."""
    def logical_xor(self, other: Tensor | Number) -> Tensor:
        """Return where exactly one operand is non-zero."""
    def logical_xor_(self, other: Tensor | Number) -> Tensor:
        """Return where exactly one operand is non-zero."""
    def logit(self, eps: builtins.float | None = None) -> Tensor:
        """Return `log(p / (1 - p))`, where `p` is `input` kept at least `eps` from 0 and 1."""
    def logit_(self, eps: builtins.float | None = None) -> Tensor:
        """Return `log(p / (1 - p))`, where `p` is `input` kept at least `eps` from 0 and 1."""
    def logsumexp(self, dim: Dims, keepdim: builtins.bool = False) -> Tensor:
        """Return log(sum(exp(input))) over `dim`, without overflow."""
    def long(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to int64."""
    def lstsq(self, *args: builtins.object, **kwargs: builtins.object) -> Tensor:
        """Raise an error. `linalg.lstsq` replaces this."""
    def lt(self, other: Tensor | Number) -> Tensor:
        """Return where `input < other`."""
    def lt_(self, other: Tensor | Number) -> Tensor:
        """Return where `input < other`."""
    def lu(self, pivot: builtins.bool = True, get_infos: builtins.bool = False) -> builtins.tuple[Tensor, ...]:
        """Return `torch.lu` of the tensor, as a plain tuple."""
    def lu_solve(self, LU_data: Tensor, LU_pivots: Tensor) -> Tensor:
        """Solve `A @ X = input` from the factors of `A`. `linalg.lu_solve` replaces this."""
    @property
    def mH(self) -> Tensor:
        """The conjugate transpose of each matrix."""
    @property
    def mT(self) -> Tensor:
        """The tensor with its last two axes swapped."""
    def masked_fill(self, mask: Tensor, value: Tensor | Number) -> Tensor:
        """Return a copy with one value where `mask` is true."""
    def masked_fill_(self, mask: Tensor, value: Tensor | Number) -> Tensor:
        """Set the elements where `mask` is true to one value."""
    def masked_scatter(self, mask: Tensor, source: Tensor) -> Tensor:
        """Return a copy with the first elements of `source` where `mask` is true."""
    def masked_scatter_(self, mask: Tensor, source: Tensor) -> Tensor:
        """Write the first elements of `source`, in row-major order, where `mask` is true."""
    def masked_select(self, mask: Tensor) -> Tensor:
        """Return a vector of the elements where `mask` is true, in row-major order."""
    def matmul(self, other: Tensor) -> Tensor:
        """Return the matrix product over the last two axes, broadcasting the others."""
    def matrix_exp(self) -> Tensor:
        """Return the sum of `matrix_power(input, k) / k!` over all `k`."""
    def matrix_power(self, n: builtins.int) -> Tensor:
        """Return the product of `n` copies of each matrix, or of its inverse if `n` is negative."""
    def max(self, dim: builtins.int | Tensor | None = None, keepdim: builtins.bool = False, *, other: Tensor | None = None) -> Any:
        """Return the largest value, `(values, indices)` along `dim`, or the `maximum` with a tensor."""
    def maximum(self, other: Tensor | Number) -> Tensor:
        """Return the larger operand, or NaN if either is."""
    def mean(self, dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None) -> Tensor:
        """Return the mean over `dim`, or of all elements."""
    def median(self, dim: builtins.int | None = None, keepdim: builtins.bool = False) -> Any:
        """Return the lower median of all elements, or `(values, indices)` along `dim`."""
    def min(self, dim: builtins.int | Tensor | None = None, keepdim: builtins.bool = False, *, other: Tensor | None = None) -> Any:
        """Like `max`, for the smallest."""
    def minimum(self, other: Tensor | Number) -> Tensor:
        """Return the smaller operand, or NaN if either is."""
    def mm(self, mat2: Tensor) -> Tensor:
        """Return the product of two matrices."""
    def mode(self, dim: builtins.int = -1, keepdim: builtins.bool = False) -> Results:
        """Return the smallest most frequent value along `dim`, and an index at which it occurs."""
    def moveaxis(self, source: Dims, destination: Dims) -> Tensor:
        """Move axes to new positions. The others keep their order."""
    def movedim(self, source: Dims, destination: Dims) -> Tensor:
        """Move axes to new positions. The others keep their order."""
    def msort(self) -> Tensor:
        """Return the values sorted along the first dimension."""
    def mul(self, other: Tensor | Number) -> Tensor:
        """Return `input * other`."""
    def mul_(self, other: Tensor | Number) -> Tensor:
        """Return `input * other`."""
    def multinomial(self, num_samples: builtins.int, replacement: builtins.bool = False, *, generator: Generator | None = None) -> Tensor:
        """Draw positions from each row, in proportion to the weights that it holds."""
    def multiply(self, other: Tensor | Number) -> Tensor:
        """Return `input * other`."""
    def multiply_(self, other: Tensor | Number) -> Tensor:
        """Return `input * other`."""
    def mv(self, vec: Tensor) -> Tensor:
        """Return the product of a matrix and a vector."""
    def mvlgamma(self, p: builtins.int) -> Tensor:
        """Return the logarithm of the multivariate gamma function of dimension `p`."""
    def mvlgamma_(self, p: builtins.int) -> Tensor:
        """Return the logarithm of the multivariate gamma function of dimension `p`."""
    def nan_to_num(self, nan: builtins.float | None = 0.0, posinf: builtins.float | None = None, neginf: builtins.float | None = None) -> Tensor:
        """Replace NaN and the infinities, by default with 0 and the dtype's extremes."""
    def nan_to_num_(self, nan: builtins.float | None = 0.0, posinf: builtins.float | None = None, neginf: builtins.float | None = None) -> Tensor:
        """Replace NaN and the infinities, by default with 0 and the dtype's extremes."""
    def nanmean(self, dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None) -> Tensor:
        """Like `mean`, leaving out NaN."""
    def nanmedian(self, dim: builtins.int | None = None, keepdim: builtins.bool = False) -> Any:
        """Like `median`, leaving out NaN."""
    def nanquantile(self, q: Tensor | builtins.float, dim: builtins.int | None = None, keepdim: builtins.bool = False, *, interpolation: builtins.str = 'linear') -> Tensor:
        """Like `quantile`, leaving out NaN."""
    def nansum(self, dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None) -> Tensor:
        """Like `sum`, counting NaN as zero."""
    def narrow(self, dim: builtins.int, start: builtins.int | Tensor, length: builtins.int) -> Tensor:
        """Keep `length` positions of an axis, from `start` on."""
    def narrow_copy(self, dim: builtins.int, start: builtins.int, length: builtins.int) -> Tensor:
        """Like `narrow`, but copy the elements to contiguous storage."""
    @property
    def nbytes(self) -> builtins.int:
        """The bytes that the elements would fill if they were contiguous."""
    def ndimension(self) -> builtins.int:
        """Return the number of axes."""
    def ne(self, other: Tensor | Number) -> Tensor:
        """Return where `input != other`."""
    def ne_(self, other: Tensor | Number) -> Tensor:
        """Return where `input != other`."""
    def neg(self) -> Tensor:
        """Return `-input`."""
    def neg_(self) -> Tensor:
        """Return `-input`."""
    def negative(self) -> Tensor:
        """Return `-input`."""
    def negative_(self) -> Tensor:
        """Return `-input`."""
    def nelement(self) -> builtins.int:
        """Return the number of elements."""
    def new(self, *args: Any) -> Tensor:
        """Like `torch.FloatTensor(...)`, with the dtype and device of `input`."""
    def new_empty(self, *sizes: Dims, size: Sequence[builtins.int] | None = None, memory_format: MemoryFormat | None = None, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
        """Return a tensor whose elements are unspecified. They are zero, so that runs repeat."""
    def new_empty_strided(self, size: Sequence[builtins.int], stride: Sequence[builtins.int], *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
        """Return an `empty` tensor with any strides, on a storage just large enough."""
    def new_full(self, size: Sequence[builtins.int], fill_value: Tensor | Number, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
        """Return a tensor filled with one number, whose type gives the default dtype."""
    def new_ones(self, *sizes: Dims, size: Sequence[builtins.int] | None = None, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
        """Return a tensor of ones."""
    def new_tensor(self, data: builtins.object, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
        """Return a copy of a number, nested sequences of numbers, an array or a tensor."""
    def new_zeros(self, *sizes: Dims, size: Sequence[builtins.int] | None = None, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
        """Return a tensor of zeros."""
    def nextafter(self, other: Tensor) -> Tensor:
        """Return the number that follows `input` in the direction of `other`."""
    def nextafter_(self, other: Tensor) -> Tensor:
        """Return the number that follows `input` in the direction of `other`."""
    def nonzero(self, *, as_tuple: builtins.bool = False) -> Any:
        """Return `argwhere(input)`, or with `as_tuple` a vector of coordinates for each axis."""
    def nonzero_static(self, *, size: builtins.int, fill_value: builtins.int = -1) -> Tensor:
        """Return `argwhere(input)`, cut or padded to `size` rows."""
    def norm(self, p: Number | builtins.str | None = 'fro', dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None) -> Tensor:
        """Return the vector norm of order `p`, or the Frobenius ('fro') or nuclear ('nuc') norm."""
    def normal_(self, mean: builtins.float = 0, std: builtins.float = 1, *, generator: Generator | None = None) -> Tensor:
        """Fill from a normal distribution."""
    def not_equal(self, other: Tensor | Number) -> Tensor:
        """Return where `input != other`."""
    def not_equal_(self, other: Tensor | Number) -> Tensor:
        """Return where `input != other`."""
    def orgqr(self, input2: Tensor) -> Tensor:
        """Return `linalg.householder_product(input, input2)`."""
    def ormqr(self, input2: Tensor, input3: Tensor, left: builtins.bool = True, transpose: builtins.bool = False) -> Tensor:
        """Multiply `input3` by the `Q` that `geqrf` describes, or by `Q.mH`, from the left or right."""
    def outer(self, vec2: Tensor) -> Tensor:
        """Return the matrix of all products of the elements of two vectors."""
    def permute(self, *order: Dims, dims: Sequence[builtins.int] | None = None) -> Tensor:
        """Put the axes in the given order."""
    def pinverse(self, rcond: builtins.float = 1e-15) -> Tensor:
        """Like `linalg.pinv`, with a default tolerance that does not depend on the matrix."""
    def polygamma(self, n: builtins.int) -> Tensor:
        """Return the `n`-th derivative of `digamma`."""
    def polygamma_(self, n: builtins.int) -> Tensor:
        """Return the `n`-th derivative of `digamma`."""
    def positive(self) -> Tensor:
        """Return `input` itself."""
    def pow(self, exponent: Tensor | Number) -> Tensor:
        """Return `input` to the power of `exponent`."""
    def pow_(self, exponent: Tensor | Number) -> Tensor:
        """Return `input` to the power of `exponent`."""
    def prelu(self, weight: Tensor) -> Tensor:
        """Scale the negative elements by one `weight`, or by that of their channel."""
    def prod(self, dim: builtins.int | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None) -> Tensor:
        """Return the product along `dim`, or of all elements."""
    def put(self, index: Tensor, source: Tensor, accumulate: builtins.bool = False) -> Tensor:
        """Return a copy with `source` written or added at the row-major positions `index`."""
    def put_(self, index: Tensor, source: Tensor, accumulate: builtins.bool = False) -> Tensor:
        """Write or add the elements of `source` at the row-major positions `index`."""
    def qr(self, some: builtins.bool = True) -> Results:
        """Return the reduced factorization, or else the complete one. `linalg.qr` replaces this."""
    def quantile(self, q: Tensor | builtins.float, dim: builtins.int | None = None, keepdim: builtins.bool = False, *, interpolation: builtins.str = 'linear') -> Tensor:
        """Return the value below which the fraction `q` of the elements along `dim` lie."""
    def rad2deg(self) -> Tensor:
        """Convert radians to degrees."""
    def rad2deg_(self) -> Tensor:
        """Convert radians to degrees."""
    def random_(self, *bounds: builtins.int | None, to: builtins.int | None = None, generator: Generator | None = None) -> Tensor:
        """Fill with integers from [0, to) or [from, to): by default all that the dtype holds."""
    def ravel(self) -> Tensor:
        """Return the elements as a contiguous vector, which is a view only of a contiguous tensor."""
    @property
    def real(self) -> Tensor:
        """View the real parts. A tensor that is not complex is its own real part."""
    def reciprocal(self) -> Tensor:
        """Return `1 / input`."""
    def reciprocal_(self) -> Tensor:
        """Return `1 / input`."""
    def register_hook(self, hook: Callable[[Tensor], Tensor | None]) -> HookHandle:
        """Call `hook` with the tensor's gradient, which it may replace by returning another."""
    def relu(self) -> Tensor:
        """Return `max(input, 0)`."""
    def relu_(self) -> Tensor:
        """Return `max(input, 0)`."""
    def remainder(self, other: Tensor | Number) -> Tensor:
        """Return what a division that rounds down leaves over, which has the sign of `other`."""
    def remainder_(self, other: Tensor | Number) -> Tensor:
        """Return what a division that rounds down leaves over, which has the sign of `other`."""
    def renorm(self, p: builtins.float, dim: builtins.int, maxnorm: builtins.float) -> Tensor:
        """Scale down each slice along `dim` whose norm of order `p` exceeds `maxnorm`."""
    def renorm_(self, p: builtins.float, dim: builtins.int, maxnorm: builtins.float) -> Tensor:
        """Scale down each slice along `dim` whose norm of order `p` exceeds `maxnorm`."""
    def repeat(self, *sizes: Dims, repeats: Sequence[builtins.int] | None = None) -> Tensor:
        """Lay copies of the whole tensor side by side, so many along each axis."""
    def repeat_interleave(self, repeats: Tensor | builtins.int | None = None, dim: builtins.int | None = None, *, output_size: builtins.int | None = None) -> Tensor:
        """Repeat each position of an axis, or each element, as often as `repeats` says."""
    def requires_grad_(self, requires_grad: builtins.bool = True) -> Tensor:
        """Start or stop recording operations on a leaf."""
    def reshape(self, *sizes: Dims, shape: Sequence[builtins.int] | None = None) -> Tensor:
        """Take a new shape: a view if the strides allow it, else a copy. One size may be -1."""
    def reshape_as(self, other: Tensor) -> Tensor:
        """Take the shape of `other`, copying only if the strides demand it."""
    def resize_(self, *sizes: Dims, size: Sequence[builtins.int] | None = None, memory_format: MemoryFormat | None = None) -> Tensor:
        """Take a dense shape over the storage as it lies, from the same offset. It only ever grows."""
    def resize_as_(self, the_template: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Resize to the shape of another tensor."""
    def resolve_conj(self) -> Tensor:
        """Return `input` itself, since no conjugation or negation is ever pending."""
    def resolve_neg(self) -> Tensor:
        """Return `input` itself, since no conjugation or negation is ever pending."""
    def retain_grad(self) -> None:
        """Fill `.grad` during `backward` even though the tensor is no leaf."""
    def roll(self, shifts: Dims, dims: Dims = ...) -> Tensor:
        """Shift along axes, or through all elements in order. What falls off comes round again."""
    def rot90(self, k: builtins.int = 1, dims: Sequence[builtins.int] = ...) -> Tensor:
        """Turn by `k` right angles, from the first of `dims` towards the second."""
    def round(self, *, decimals: builtins.int | None = None) -> Tensor:
        """Round to the nearest whole number, or to `decimals` places. Ties go to the even one."""
    def round_(self, *, decimals: builtins.int | None = None) -> Tensor:
        """Round to the nearest whole number, or to `decimals` places. Ties go to the even one."""
    def rsqrt(self) -> Tensor:
        """Return `1 / sqrt(input)`."""
    def rsqrt_(self) -> Tensor:
        """Return `1 / sqrt(input)`."""
    def scatter(self, dim: builtins.int, index: Tensor, src: Tensor | Number | None = None, *, value: Number | None = None, reduce: builtins.str | None = None) -> Tensor:
        """Return a copy with `src`, or one number, written where `gather` would read."""
    def scatter_(self, dim: builtins.int, index: Tensor, src: Tensor | Number | None = None, *, value: Number | None = None, reduce: builtins.str | None = None) -> Tensor:
        """Write `src`, or one number, where `gather` would read. `reduce` is 'add' or 'multiply'."""
    def scatter_add(self, dim: builtins.int, index: Tensor, src: Tensor) -> Tensor:
        """Return a copy with `src` added where `gather` would read."""
    def scatter_add_(self, dim: builtins.int, index: Tensor, src: Tensor) -> Tensor:
        """Add `src` where `gather` would read."""
    def scatter_reduce(self, dim: builtins.int, index: Tensor, src: Tensor, reduce: builtins.str, *, include_self: builtins.bool = True) -> Tensor:
        """Return a copy with `src` combined where `gather` would read."""
    def scatter_reduce_(self, dim: builtins.int, index: Tensor, src: Tensor, reduce: builtins.str, *, include_self: builtins.bool = True) -> Tensor:
        """Combine `src` where `gather` would read, by 'sum', 'prod', 'mean', 'amax' or 'amin'."""
    def select(self, dim: builtins.int, index: builtins.int) -> Tensor:
        """Fix an axis at one position and drop it."""
    def select_scatter(self, src: Tensor, dim: builtins.int, index: builtins.int) -> Tensor:
        """Return a copy with `src` in place of what `select` would view."""
    def set_(self, source: Tensor | UntypedStorage | Storage | None = None, storage_offset: builtins.int | None = None, size: Sequence[builtins.int] | None = None, stride: Sequence[builtins.int] | None = None) -> Tensor:
        """View what `source` covers, or the given part of it. Without a source, become empty."""
    def sgn(self) -> Tensor:
        """Return `sign`, extended to complex numbers as `input / abs(input)`."""
    def sgn_(self) -> Tensor:
        """Return `sign`, extended to complex numbers as `input / abs(input)`."""
    def short(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to int16."""
    def sigmoid(self) -> Tensor:
        """Return `1 / (1 + exp(-input))`."""
    def sigmoid_(self) -> Tensor:
        """Return `1 / (1 + exp(-input))`."""
    def sign(self) -> Tensor:
        """Return -1, 0 or 1. NaN gives 0."""
    def sign_(self) -> Tensor:
        """Return -1, 0 or 1. NaN gives 0."""
    def signbit(self) -> Tensor:
        """Return where the sign bit is set, as it is for -0.0."""
    def sin(self) -> Tensor:
        """Return the sine."""
    def sin_(self) -> Tensor:
        """Return the sine."""
    def sinc(self) -> Tensor:
        """Return `sin(pi * input) / (pi * input)`, and 1 at zero."""
    def sinc_(self) -> Tensor:
        """Return `sin(pi * input) / (pi * input)`, and 1 at zero."""
    def sinh(self) -> Tensor:
        """Return the hyperbolic sine."""
    def sinh_(self) -> Tensor:
        """Return the hyperbolic sine."""
    def slice_scatter(self, src: Tensor, dim: builtins.int = 0, start: builtins.int | None = None, end: builtins.int | None = None, step: builtins.int = 1) -> Tensor:
        """Return a copy with `src` in place of `start:end:step` of an axis."""
    def slogdet(self) -> Results:
        """Return the sign or phase of each determinant, and the logarithm of its magnitude."""
    def softmax(self, dim: builtins.int, dtype: DType | None = None) -> Tensor:
        """Return `exp(input)`, scaled to sum to 1 along `dim`."""
    def solve(self, *args: builtins.object, **kwargs: builtins.object) -> Tensor:
        """Raise an error. `linalg.solve` replaces this."""
    def sort(self, dim: builtins.int = -1, descending: builtins.bool = False, *, stable: builtins.bool | None = False) -> Results:
        """Return the values in order along `dim`, and where each came from."""
    def split(self, split_size: builtins.int | Sequence[builtins.int], dim: builtins.int = 0) -> builtins.tuple[Tensor, ...]:
        """Cut an axis into pieces of the given sizes, or of one size with a shorter last piece."""
    def split_with_sizes(self, split_sizes: Sequence[builtins.int], dim: builtins.int = 0) -> builtins.tuple[Tensor, ...]:
        """Cut an axis into pieces of the given sizes."""
    def sqrt(self) -> Tensor:
        """Return the square root."""
    def sqrt_(self) -> Tensor:
        """Return the square root."""
    def square(self) -> Tensor:
        """Return `input * input`."""
    def square_(self) -> Tensor:
        """Return `input * input`."""
    def squeeze(self, *axes: Dims, dim: Dims | None = None) -> Tensor:
        """Drop the axes of size 1, or those of them that are named."""
    def squeeze_(self, *axes: Dims, dim: Dims | None = None) -> Tensor:
        """Drop the axes of size 1, or those of them that are named."""
    def std(self, dim: Dims | None = None, unbiased: builtins.bool | None = None, keepdim: builtins.bool = False, *, correction: builtins.float | None = None) -> Tensor:
        """Return the square root of `var`."""
    def stft(self, n_fft: builtins.int, hop_length: builtins.int | None = None, win_length: builtins.int | None = None, window: Tensor | None = None, center: builtins.bool = True, pad_mode: builtins.str = 'reflect', normalized: builtins.bool = False, onesided: builtins.bool | None = None, return_complex: builtins.bool | None = None, align_to_window: builtins.bool | None = None) -> Tensor:
        """Return the spectrum of each windowed frame, with frequencies down and frames across."""
    def sub(self, other: Tensor | Number, *, alpha: Number = 1) -> Tensor:
        """Return `input - alpha * other`."""
    def sub_(self, other: Tensor | Number, *, alpha: Number = 1) -> Tensor:
        """Return `input - alpha * other`."""
    def subtract(self, other: Tensor | Number, *, alpha: Number = 1) -> Tensor:
        """Return `input - alpha * other`."""
    def subtract_(self, other: Tensor | Number, *, alpha: Number = 1) -> Tensor:
        """Return `input - alpha * other`."""
    def sum(self, dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None) -> Tensor:
        """Return the sum over `dim`, or of all elements."""
    def sum_to_size(self, *size: builtins.int | Sequence[builtins.int]) -> Tensor:
        """Undo a broadcast from `size`, by summing."""
    def svd(self, some: builtins.bool = True, compute_uv: builtins.bool = True) -> Results:
        """Return `U`, `S` and `V`, not `V.mH`. `linalg.svd` and `linalg.svdvals` replace this."""
    def swapaxes(self, axis0: builtins.int, axis1: builtins.int) -> Tensor:
        """Swap two axes."""
    def swapaxes_(self, axis0: builtins.int, axis1: builtins.int) -> Tensor:
        """Swap two axes."""
    def swapdims(self, dim0: builtins.int, dim1: builtins.int) -> Tensor:
        """Swap two axes."""
    def swapdims_(self, dim0: builtins.int, dim1: builtins.int) -> Tensor:
        """Swap two axes."""
    def symeig(self, *args: builtins.object, **kwargs: builtins.object) -> Tensor:
        """Raise an error. `linalg.eigh` replaces this."""
    def t(self) -> Tensor:
        """Transpose a matrix. A vector or a single value stays as it is."""
    def t_(self) -> Tensor:
        """Transpose a matrix. A vector or a single value stays as it is."""
    def take(self, index: Tensor) -> Tensor:
        """Return the elements at the row-major positions `index`."""
    def take_along_dim(self, indices: Tensor, dim: builtins.int | None = None) -> Tensor:
        """Like `gather`, but the other axes are broadcast. Without `dim`, both are flattened."""
    def tan(self) -> Tensor:
        """Return the tangent."""
    def tan_(self) -> Tensor:
        """Return the tangent."""
    def tanh(self) -> Tensor:
        """Return the hyperbolic tangent."""
    def tanh_(self) -> Tensor:
        """Return the hyperbolic tangent."""
    def tensor_split(self, indices_or_sections: builtins.int | Sequence[builtins.int] | Tensor | None = None, dim: builtins.int = 0, *, sections: builtins.int | None = None, indices: Sequence[builtins.int] | None = None) -> builtins.tuple[Tensor, ...]:
        """Cut an axis at the given indices, or into that many pieces of nearly equal size."""
    def tile(self, *sizes: Dims, dims: Sequence[builtins.int] | None = None) -> Tensor:
        """Like `repeat`, but leading axes without a count stay as they are."""
    def to(self, *args: DeviceLike | DType | Tensor | None, device: DeviceLike | None = None, dtype: DType | None = None, tensor: Tensor | None = None, non_blocking: builtins.bool = False, copy: builtins.bool = False, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to a dtype, to a device and maybe a dtype, or to those of another tensor."""
    def topk(self, k: builtins.int, dim: builtins.int = -1, largest: builtins.bool = True, sorted: builtins.bool = True) -> Results:
        """Return the `k` largest or smallest elements along `dim`, in order, and their indices."""
    def trace(self) -> Tensor:
        """Sum the main diagonal of a matrix."""
    def transpose(self, dim0: builtins.int, dim1: builtins.int) -> Tensor:
        """Swap two axes."""
    def transpose_(self, dim0: builtins.int, dim1: builtins.int) -> Tensor:
        """Swap two axes."""
    def triangular_solve(self, A: Tensor, upper: builtins.bool = True, transpose: builtins.bool = False, unitriangular: builtins.bool = False) -> Results:
        """Solve `A @ X = input`, or `A.mT @ X = input`. `linalg.solve_triangular` replaces this."""
    def tril(self, diagonal: builtins.int = 0) -> Tensor:
        """Zero what lies above a diagonal of each matrix."""
    def tril_(self, diagonal: builtins.int = 0) -> Tensor:
        """Zero what lies above a diagonal of each matrix."""
    def triu(self, diagonal: builtins.int = 0) -> Tensor:
        """Zero what lies below a diagonal of each matrix."""
    def triu_(self, diagonal: builtins.int = 0) -> Tensor:
        """Zero what lies below a diagonal of each matrix."""
    def true_divide(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, in floating point even for integers."""
    def true_divide_(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, in floating point even for integers."""
    def trunc(self) -> Tensor:
        """Round towards zero."""
    def trunc_(self) -> Tensor:
        """Round towards zero."""
    def type(self, dtype: DType | TensorType | builtins.str | None = None, non_blocking: builtins.bool = False, *, memory_format: MemoryFormat | None = None) -> Tensor | builtins.str:
        """Convert to a dtype or a type such as 'torch.FloatTensor'. Without one, name the type."""
    def type_as(self, other: Tensor) -> Tensor:
        """Convert to the dtype and device of `other`."""
    def unbind(self, dim: builtins.int = 0) -> builtins.tuple[Tensor, ...]:
        """Return the view at each position of an axis."""
    def unflatten(self, dim: builtins.int, sizes: Sequence[builtins.int]) -> Tensor:
        """Split an axis into several, without copying. One size may be -1."""
    def unfold(self, dimension: builtins.int, size: builtins.int, step: builtins.int) -> Tensor:
        """Slide a window along an axis, `step` at a time. A new last axis runs through the window."""
    def uniform_(self, a: builtins.float = 0, to: builtins.float = 1, *, generator: Generator | None = None, **low: builtins.float) -> Tensor:
        """Fill evenly from [a, to). The first bound's keyword is `from`."""
    def unique(self, sorted: builtins.bool = True, return_inverse: builtins.bool = False, return_counts: builtins.bool = False, dim: builtins.int | None = None) -> Any:
        """Return the distinct elements, or slices along `dim`, in order, whatever `sorted` says."""
    def unique_consecutive(self, return_inverse: builtins.bool = False, return_counts: builtins.bool = False, dim: builtins.int | None = None) -> Any:
        """Return the first of each run of equal elements, or of equal slices along `dim`."""
    def unsafe_chunk(self, chunks: builtins.int, dim: builtins.int = 0) -> builtins.tuple[Tensor, ...]:
        """Like `chunk`, but autograd does not know that the pieces share memory with `input`."""
    def unsafe_split(self, split_size: builtins.int, dim: builtins.int = 0) -> builtins.tuple[Tensor, ...]:
        """Like `split`, but autograd does not know that the pieces share memory with `input`."""
    def unsqueeze(self, dim: builtins.int) -> Tensor:
        """Add an axis of size 1, which becomes axis `dim`."""
    def unsqueeze_(self, dim: builtins.int) -> Tensor:
        """Add an axis of size 1, which becomes axis `dim`."""
    def untyped_storage(self) -> UntypedStorage:
        """Return the memory that the tensor views."""
    def var(self, dim: Dims | None = None, unbiased: builtins.bool | None = None, keepdim: builtins.bool = False, *, correction: builtins.float | None = None) -> Tensor:
        """Return the sum of squared deviations over `dim`, divided by their count less `correction`."""
    def vdot(self, other: Tensor) -> Tensor:
        """Like `dot`, with the first vector conjugated."""
    def view(self, *sizes: Dims | DType, size: Sequence[builtins.int] | None = None, dtype: DType | None = None) -> Tensor:
        """Take a new shape without copying (one size may be -1), or read the bytes as a dtype."""
    def view_as(self, other: Tensor) -> Tensor:
        """Take the shape of `other` without copying."""
    def vsplit(self, indices_or_sections: builtins.int | Sequence[builtins.int]) -> builtins.tuple[Tensor, ...]:
        """Cut the first of several axes at the given indices or into equal pieces."""
    def where(self, condition: Tensor, other: Tensor | Number) -> Tensor:
        """Return `input` where `condition` holds, else `other`."""
    def xlogy(self, other: Tensor | Number) -> Tensor:
        """Return `input * log(other)`, and 0 where `input` is 0."""
    def xlogy_(self, other: Tensor | Number) -> Tensor:
        """Return `input * log(other)`, and 0 where `input` is 0."""
    def zero_(self) -> Tensor:
        """Set every element to zero."""
