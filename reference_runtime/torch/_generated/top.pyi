# Generated from the op declarations by `python -m reference_runtime.codegen`. Do not edit.
# ruff: noqa
# fmt: off
import builtins
from collections.abc import Sequence
from numpy.typing import NDArray
from reference_runtime.core.device import DeviceLike
from reference_runtime.core.dtypes import DType
from reference_runtime.core.geometry import Size
from reference_runtime.core.layout import Layout
from reference_runtime.core.memory_format import MemoryFormat
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims
from reference_runtime.ops.framework.promotion import Number
from reference_runtime.ops.framework.tuples import Results
from reference_runtime.ops.indexing.advanced import Indices
from reference_runtime.ops.nn.conventions import PerAxis
from reference_runtime.ops.nn.regions import OutputSize
from reference_runtime.ops.random.generators import Generator
from typing import Any
def abs(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the magnitude, which is real even for complex numbers."""
def abs_(input: Tensor) -> Tensor:
    """Replace each element of a real tensor by its magnitude."""
def absolute(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the magnitude, which is real even for complex numbers."""
def absolute_(input: Tensor) -> Tensor:
    """Replace each element of a real tensor by its magnitude."""
def acos(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse of `cos`."""
def acos_(input: Tensor | Number) -> Tensor:
    """Return the inverse of `cos`."""
def acosh(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse of `cosh`."""
def acosh_(input: Tensor | Number) -> Tensor:
    """Return the inverse of `cosh`."""
def adaptive_avg_pool1d(input: Tensor, output_size: OutputSize) -> Tensor:
    """Return the means of evenly spaced regions."""
def adaptive_max_pool1d(input: Tensor, output_size: OutputSize, return_indices: builtins.bool = False) -> Any:
    """Return the maxima of evenly spaced regions, and maybe their positions in their plane."""
def add(input: Tensor | Number, other: Tensor | Number, *, alpha: Number = 1, out: Tensor | None = None) -> Tensor:
    """Return `input + alpha * other`."""
def addbmm(input: Tensor, batch1: Tensor, batch2: Tensor, *, beta: Number = 1, alpha: Number = 1, out: Tensor | None = None) -> Tensor:
    """Return `beta * input + alpha * bmm(batch1, batch2).sum(0)`."""
def addcdiv(input: Tensor | Number, tensor1: Tensor | Number, tensor2: Tensor | Number, *, value: Number = 1, out: Tensor | None = None) -> Tensor:
    """Return `input + value * tensor1 / tensor2`."""
def addcmul(input: Tensor | Number, tensor1: Tensor | Number, tensor2: Tensor | Number, *, value: Number = 1, out: Tensor | None = None) -> Tensor:
    """Return `input + value * tensor1 * tensor2`."""
def addmm(input: Tensor, mat1: Tensor, mat2: Tensor, *, beta: Number = 1, alpha: Number = 1, out: Tensor | None = None) -> Tensor:
    """Return `beta * input + alpha * mm(mat1, mat2)`."""
def addmv(input: Tensor, mat: Tensor, vec: Tensor, *, beta: Number = 1, alpha: Number = 1, out: Tensor | None = None) -> Tensor:
    """Return `beta * input + alpha * mv(mat, vec)`."""
def addmv_(input: Tensor, mat: Tensor, vec: Tensor, *, beta: Number = 1, alpha: Number = 1) -> Tensor:
    """Return `beta * input + alpha * mv(mat, vec)`."""
def addr(input: Tensor, vec1: Tensor, vec2: Tensor, *, beta: Number = 1, alpha: Number = 1, out: Tensor | None = None) -> Tensor:
    """Return `beta * input + alpha * outer(vec1, vec2)`."""
def adjoint(input: Tensor) -> Tensor:
    """Return the conjugate transpose of each matrix."""
def alias_copy(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Copy the elements to contiguous storage."""
def all(input: Tensor, dim: Dims | None = None, keepdim: builtins.bool = False, *, out: Tensor | None = None) -> Tensor:
    """Return whether every element over `dim` is non-zero. An empty `dim` reduces nothing."""
def allclose(input: Tensor, other: Tensor, rtol: builtins.float = 1e-05, atol: builtins.float = 1e-08, equal_nan: builtins.bool = False) -> builtins.bool:
    """Return whether `isclose` holds everywhere."""
def amax(input: Tensor, dim: Dims | None = None, keepdim: builtins.bool = False, *, out: Tensor | None = None) -> Tensor:
    """Return the largest value over `dim`, or of all."""
def amin(input: Tensor, dim: Dims | None = None, keepdim: builtins.bool = False, *, out: Tensor | None = None) -> Tensor:
    """Return the smallest value over `dim`, or of all."""
def aminmax(input: Tensor, *, dim: builtins.int | None = None, keepdim: builtins.bool = False, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return the smallest and the largest value along `dim`, or of all."""
def angle(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the phase in radians: pi for negative real numbers."""
def any(input: Tensor, dim: Dims | None = None, keepdim: builtins.bool = False, *, out: Tensor | None = None) -> Tensor:
    """Return whether some element over `dim` is non-zero. An empty `dim` reduces nothing."""
def arange(start: Tensor | builtins.float = 0, end: Tensor | builtins.float | None = None, step: Tensor | builtins.float = 1, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return the numbers from `start` up to, but without, `end`. `arange(n)` starts at 0."""
def arccos(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse of `cos`."""
def arccos_(input: Tensor | Number) -> Tensor:
    """Return the inverse of `cos`."""
def arccosh(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse of `cosh`."""
def arccosh_(input: Tensor | Number) -> Tensor:
    """Return the inverse of `cosh`."""
def arcsin(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse of `sin`."""
def arcsin_(input: Tensor | Number) -> Tensor:
    """Return the inverse of `sin`."""
def arcsinh(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse of `sinh`."""
def arcsinh_(input: Tensor | Number) -> Tensor:
    """Return the inverse of `sinh`."""
def arctan(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse of `tan`."""
def arctan2(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the angle of the point whose x is `other` and whose y is `input`."""
def arctan_(input: Tensor | Number) -> Tensor:
    """Return the inverse of `tan`."""
def arctanh(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse of `tanh`."""
def arctanh_(input: Tensor | Number) -> Tensor:
    """Return the inverse of `tanh`."""
def argmax(input: Tensor, dim: builtins.int | None = None, keepdim: builtins.bool = False, *, out: Tensor | None = None) -> Tensor:
    """Return the index of the largest element along `dim`, or in the flattened tensor."""
def argmin(input: Tensor, dim: builtins.int | None = None, keepdim: builtins.bool = False, *, out: Tensor | None = None) -> Tensor:
    """Return the index of the smallest element along `dim`, or in the flattened tensor."""
def argsort(input: Tensor, dim: builtins.int = -1, descending: builtins.bool = False, *, stable: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return the indices of `sort`."""
def argwhere(input: Tensor) -> Tensor:
    """Return a row of coordinates for each element that is not zero, in row-major order."""
def as_strided(input: Tensor, size: Sequence[builtins.int], stride: Sequence[builtins.int], storage_offset: builtins.int | None = None) -> Tensor:
    """View the storage with any sizes and strides. The offset defaults to that of `input`."""
def as_strided_(input: Tensor, size: Sequence[builtins.int], stride: Sequence[builtins.int], storage_offset: builtins.int | None = None) -> Tensor:
    """View the storage with any sizes and strides. The offset defaults to that of `input`."""
def as_strided_copy(input: Tensor, size: Sequence[builtins.int], stride: Sequence[builtins.int], storage_offset: builtins.int | None = None, *, out: Tensor | None = None) -> Tensor:
    """Like `as_strided`, but copy the elements to contiguous storage."""
def as_strided_scatter(input: Tensor, src: Tensor, size: Sequence[builtins.int], stride: Sequence[builtins.int], storage_offset: builtins.int | None = None) -> Tensor:
    """Return a copy with `src` in place of what `as_strided` would view."""
def as_tensor(data: builtins.object, dtype: DType | None = None, device: DeviceLike | None = None) -> Tensor:
    """Return `data` as a tensor. An array or a tensor is copied only to convert or move it."""
def asarray(obj: builtins.object, *, dtype: DType | None = None, device: DeviceLike | None = None, copy: builtins.bool | None = None, requires_grad: builtins.bool | None = None) -> Tensor:
    """Return `as_tensor(obj)`. `copy` demands a copy if true, and forbids one if false."""
def asin(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse of `sin`."""
def asin_(input: Tensor | Number) -> Tensor:
    """Return the inverse of `sin`."""
def asinh(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse of `sinh`."""
def asinh_(input: Tensor | Number) -> Tensor:
    """Return the inverse of `sinh`."""
def atan(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse of `tan`."""
def atan2(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the angle of the point whose x is `other` and whose y is `input`."""
def atan_(input: Tensor | Number) -> Tensor:
    """Return the inverse of `tan`."""
def atanh(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse of `tanh`."""
def atanh_(input: Tensor | Number) -> Tensor:
    """Return the inverse of `tanh`."""
def atleast_1d(*tensors: Tensor | Sequence[Tensor]) -> Tensor | builtins.tuple[Tensor, ...]:
    """View a tensor, or each of several, with at least 1 dimensions."""
def atleast_2d(*tensors: Tensor | Sequence[Tensor]) -> Tensor | builtins.tuple[Tensor, ...]:
    """View a tensor, or each of several, with at least 2 dimensions."""
def atleast_3d(*tensors: Tensor | Sequence[Tensor]) -> Tensor | builtins.tuple[Tensor, ...]:
    """View a tensor, or each of several, with at least 3 dimensions."""
def avg_pool1d(input: Tensor, kernel_size: PerAxis, stride: PerAxis | None = None, padding: PerAxis = 0, ceil_mode: builtins.bool = False, count_include_pad: builtins.bool = True, divisor_override: builtins.int | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the mean under a sliding window."""
def baddbmm(input: Tensor, batch1: Tensor, batch2: Tensor, *, beta: Number = 1, alpha: Number = 1, out: Tensor | None = None) -> Tensor:
    """Return `beta * input + alpha * bmm(batch1, batch2)`."""
def bartlett_window(window_length: builtins.int, periodic: builtins.bool = True, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return a triangle that rises from 0 to 1."""
def batch_norm(input: Tensor, weight: Tensor | None, bias: Tensor | None, running_mean: Tensor | None, running_var: Tensor | None, training: builtins.bool, momentum: builtins.float, eps: builtins.float, cudnn_enabled: builtins.bool) -> Tensor:
    """Normalise each channel over the batch in training, or else by the running statistics."""
def bernoulli(input: Tensor, p: builtins.float | None = None, *, generator: Generator | None = None, out: Tensor | None = None) -> Tensor:
    """Draw ones, with the probabilities in `input` or else `p`, and zeros."""
def bilinear(input1: Tensor, input2: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """Return `input1 @ weight[o] @ input2 + bias[o]` for each output feature `o`."""
def bincount(input: Tensor, weights: Tensor | None = None, minlength: builtins.int = 0) -> Tensor:
    """Return how often each of 0, 1, 2, ... occurs, or the total of its weights."""
def bitwise_and(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the bits set in both operands."""
def bitwise_left_shift(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `input << other`. A negative or excessive count shifts every bit out."""
def bitwise_not(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Flip every bit, or negate booleans."""
def bitwise_or(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the bits set in either operand."""
def bitwise_right_shift(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `input >> other`, keeping the sign. A negative or excessive count leaves only that."""
def bitwise_xor(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the bits set in one operand only."""
def blackman_window(window_length: builtins.int, periodic: builtins.bool = True, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return Blackman's sum of three cosines."""
def block_diag(*tensors: Tensor) -> Tensor:
    """Lay matrices along the diagonal of a matrix of zeros, taking vectors as rows."""
def bmm(input: Tensor, mat2: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the products of two equally long batches of matrices."""
def broadcast_shapes(*shapes: Dims) -> Size:
    """Return the shape to which all `shapes` broadcast."""
def broadcast_tensors(*tensors: Tensor) -> builtins.tuple[Tensor, ...]:
    """Expand the tensors to one shape. Those that have it are returned themselves."""
def broadcast_to(input: Tensor, *sizes: Dims, size: Sequence[builtins.int] | None = None) -> Tensor:
    """Expand to a shape."""
def bucketize(input: Tensor | Number, boundaries: Tensor, *, out_int32: builtins.bool = False, right: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return the index of the interval between `boundaries` that holds each value."""
def can_cast(from_: DType, to: DType) -> builtins.bool:
    """Return whether a result of one dtype may be written to a tensor of another."""
def cartesian_prod(*tensors: Tensor) -> Tensor:
    """Return a row for each way to pick one element of every vector."""
def cat(tensors: Sequence[Tensor], dim: builtins.int = 0, *, out: Tensor | None = None) -> Tensor:
    """Join tensors along an existing axis, promoting their dtypes."""
def cdist(x1: Tensor, x2: Tensor, p: builtins.float = 2.0, compute_mode: builtins.str = 'use_mm_for_euclid_dist_if_necessary') -> Tensor:
    """Return the `p`-norm distance between each row of `x1` and each row of `x2`."""
def ceil(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Round up."""
def ceil_(input: Tensor | Number) -> Tensor:
    """Round up."""
def celu(input: Tensor, alpha: builtins.float = 1.0) -> Tensor:
    """Return `elu`, stretched so that its slope is continuous."""
def celu_(input: Tensor, alpha: builtins.float = 1.0) -> Tensor:
    """Return `elu`, stretched so that its slope is continuous."""
def chain_matmul(*matrices: Tensor, out: Tensor | None = None) -> Tensor:
    """Return the product of one or more matrices. `linalg.multi_dot` replaces this."""
def channel_shuffle(input: Tensor, groups: builtins.int) -> Tensor:
    """Interleave the channels of `groups` equal groups."""
def cholesky(input: Tensor, upper: builtins.bool = False, *, out: Tensor | None = None) -> Tensor:
    """Return the Cholesky factor. `linalg.cholesky` replaces this."""
def cholesky_inverse(input: Tensor, upper: builtins.bool = False, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse of the matrix whose Cholesky factor is `input`."""
def cholesky_solve(input: Tensor, input2: Tensor, upper: builtins.bool = False, *, out: Tensor | None = None) -> Tensor:
    """Solve `A @ X = input`, where `input2` is the Cholesky factor of `A`."""
def chunk(input: Tensor, chunks: builtins.int, dim: builtins.int = 0) -> builtins.tuple[Tensor, ...]:
    """Cut an axis into at most `chunks` pieces of one size, with a shorter last piece."""
def clamp(input: Tensor, min: Tensor | Number | None = None, max: Tensor | Number | None = None, *, out: Tensor | None = None) -> Tensor:
    """Limit the elements to a range. Where `min > max`, the result is `max`."""
def clamp_(input: Tensor, min: Tensor | Number | None = None, max: Tensor | Number | None = None) -> Tensor:
    """Limit the elements to a range. Where `min > max`, the result is `max`."""
def clamp_max(input: Tensor, max: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Lower the elements that are above `max` to it."""
def clamp_max_(input: Tensor, max: Tensor | Number) -> Tensor:
    """Lower the elements that are above `max` to it."""
def clamp_min(input: Tensor, min: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Raise the elements that are below `min` to it."""
def clamp_min_(input: Tensor, min: Tensor | Number) -> Tensor:
    """Raise the elements that are below `min` to it."""
def clip(input: Tensor, min: Tensor | Number | None = None, max: Tensor | Number | None = None, *, out: Tensor | None = None) -> Tensor:
    """Limit the elements to a range. Where `min > max`, the result is `max`."""
def clip_(input: Tensor, min: Tensor | Number | None = None, max: Tensor | Number | None = None) -> Tensor:
    """Limit the elements to a range. Where `min > max`, the result is `max`."""
def clone(input: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """Return a copy on new storage, by default with the axes in the same order in memory."""
def column_stack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """Join tensors along the second axis, taking vectors as columns."""
def combinations(input: Tensor, r: builtins.int = 2, with_replacement: builtins.bool = False) -> Tensor:
    """Return a row for each way to choose `r` elements of a vector."""
def complex(real: Tensor | Number, imag: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the complex numbers with these real and imaginary parts."""
def concat(tensors: Sequence[Tensor], dim: builtins.int = 0, *, out: Tensor | None = None) -> Tensor:
    """Join tensors along an existing axis, promoting their dtypes."""
def concatenate(tensors: Sequence[Tensor], dim: builtins.int = 0, *, out: Tensor | None = None) -> Tensor:
    """Join tensors along an existing axis, promoting their dtypes."""
def conj(input: Tensor) -> Tensor:
    """Return the complex conjugate, as a copy. A tensor that is not complex is its own."""
def conj_physical(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the complex conjugate on new storage, or a real tensor itself."""
def conj_physical_(input: Tensor) -> Tensor:
    """Return the complex conjugate on new storage, or a real tensor itself."""
def constant_pad_nd(input: Tensor, pad: Sequence[builtins.int], value: Number = 0) -> Tensor:
    """Pad with `value`. `pad` has the widths before and after each axis, from the last one back."""
def conv1d(input: Tensor, weight: Tensor, bias: Tensor | None = None, stride: PerAxis = 1, padding: PerAxis | builtins.str = 0, dilation: PerAxis = 1, groups: builtins.int = 1) -> Tensor:
    """Return the cross-correlation of `input` with each filter in `weight`, plus `bias`."""
def conv2d(input: Tensor, weight: Tensor, bias: Tensor | None = None, stride: PerAxis = 1, padding: PerAxis | builtins.str = 0, dilation: PerAxis = 1, groups: builtins.int = 1) -> Tensor:
    """Return the cross-correlation of `input` with each filter in `weight`, plus `bias`."""
def conv3d(input: Tensor, weight: Tensor, bias: Tensor | None = None, stride: PerAxis = 1, padding: PerAxis | builtins.str = 0, dilation: PerAxis = 1, groups: builtins.int = 1) -> Tensor:
    """Return the cross-correlation of `input` with each filter in `weight`, plus `bias`."""
def conv_transpose1d(input: Tensor, weight: Tensor, bias: Tensor | None = None, stride: PerAxis = 1, padding: PerAxis = 0, output_padding: PerAxis = 0, groups: builtins.int = 1, dilation: PerAxis = 1) -> Tensor:
    """Add up a copy of the filters in `weight` for each element of `input`, plus `bias`."""
def conv_transpose2d(input: Tensor, weight: Tensor, bias: Tensor | None = None, stride: PerAxis = 1, padding: PerAxis = 0, output_padding: PerAxis = 0, groups: builtins.int = 1, dilation: PerAxis = 1) -> Tensor:
    """Add up a copy of the filters in `weight` for each element of `input`, plus `bias`."""
def conv_transpose3d(input: Tensor, weight: Tensor, bias: Tensor | None = None, stride: PerAxis = 1, padding: PerAxis = 0, output_padding: PerAxis = 0, groups: builtins.int = 1, dilation: PerAxis = 1) -> Tensor:
    """Add up a copy of the filters in `weight` for each element of `input`, plus `bias`."""
def copysign(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the magnitude of `input` with the sign of `other`."""
def corrcoef(input: Tensor) -> Tensor:
    """Return the Pearson correlations of the rows."""
def cos(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the cosine."""
def cos_(input: Tensor | Number) -> Tensor:
    """Return the cosine."""
def cosh(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the hyperbolic cosine."""
def cosh_(input: Tensor | Number) -> Tensor:
    """Return the hyperbolic cosine."""
def cosine_similarity(x1: Tensor, x2: Tensor, dim: builtins.int = 1, eps: builtins.float = 1e-08) -> Tensor:
    """Return the cosine of the angle between vectors along `dim`, each at least `eps` long."""
def count_nonzero(input: Tensor, dim: Dims | None = None) -> Tensor:
    """Return the number of non-zero elements over `dim`, or in all."""
def cov(input: Tensor, *, correction: builtins.int = 1, fweights: Tensor | None = None, aweights: Tensor | None = None) -> Tensor:
    """Return the covariances of the rows, whose columns are weighted observations."""
def cross(input: Tensor, other: Tensor, dim: builtins.int | None = None, *, out: Tensor | None = None) -> Tensor:
    """Like `linalg.cross`, but `dim` is by default the first axis of size 3."""
def cummax(input: Tensor, dim: builtins.int, *, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return the running maximum along `dim`, and the last index at which it occurred."""
def cummin(input: Tensor, dim: builtins.int, *, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return the running minimum along `dim`, and the last index at which it occurred."""
def cumprod(input: Tensor, dim: builtins.int, *, dtype: DType | None = None, out: Tensor | None = None) -> Tensor:
    """Return the running product along `dim`."""
def cumsum(input: Tensor, dim: builtins.int, *, dtype: DType | None = None, out: Tensor | None = None) -> Tensor:
    """Return the running sum along `dim`."""
def cumulative_trapezoid(y: Tensor, x: Tensor | None = None, *, dx: Number | None = None, dim: builtins.int = -1) -> Tensor:
    """Like `trapezoid`, returning the integral up to each sample after the first."""
def deg2rad(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Convert degrees to radians."""
def deg2rad_(input: Tensor | Number) -> Tensor:
    """Convert degrees to radians."""
def det(input: Tensor) -> Tensor:
    """Return the determinant of each matrix."""
def detach(input: Tensor) -> Tensor:
    """Return the same elements without their history. Writes to either still count for both."""
def detach_(input: Tensor) -> Tensor:
    """Forget the tensor's history."""
def diag(input: Tensor, diagonal: builtins.int = 0, *, out: Tensor | None = None) -> Tensor:
    """Put a vector on a diagonal of a matrix, or copy a diagonal out of a matrix."""
def diag_embed(input: Tensor, offset: builtins.int = 0, dim1: builtins.int = -2, dim2: builtins.int = -1) -> Tensor:
    """Replace the last axis by two, with its elements on their diagonal and zeros elsewhere."""
def diagflat(input: Tensor, offset: builtins.int = 0) -> Tensor:
    """Put all elements on a diagonal of a matrix."""
def diagonal(input: Tensor, offset: builtins.int = 0, dim1: builtins.int = 0, dim2: builtins.int = 1) -> Tensor:
    """Replace two axes by a last one along their diagonal, or the one `offset` above it."""
def diagonal_copy(input: Tensor, offset: builtins.int = 0, dim1: builtins.int = 0, dim2: builtins.int = 1, *, out: Tensor | None = None) -> Tensor:
    """Like `diagonal`, but copy the elements to contiguous storage."""
def diagonal_scatter(input: Tensor, src: Tensor, offset: builtins.int = 0, dim1: builtins.int = 0, dim2: builtins.int = 1) -> Tensor:
    """Return a copy with `src` in place of what `diagonal` would view."""
def diff(input: Tensor, n: builtins.int = 1, dim: builtins.int = -1, prepend: Tensor | None = None, append: Tensor | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the differences of adjacent elements along `dim`, taken `n` times."""
def digamma(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the derivative of `lgamma`."""
def dist(input: Tensor, other: Tensor, p: Number = 2) -> Tensor:
    """Return the norm of order `p` of the difference."""
def div(input: Tensor | Number, other: Tensor | Number, *, rounding_mode: builtins.str | None = None, out: Tensor | None = None) -> Tensor:
    """Return `input / other`, rounded down ('floor') or towards zero ('trunc') if asked."""
def divide(input: Tensor | Number, other: Tensor | Number, *, rounding_mode: builtins.str | None = None, out: Tensor | None = None) -> Tensor:
    """Return `input / other`, rounded down ('floor') or towards zero ('trunc') if asked."""
def dot(input: Tensor, tensor: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the sum of the products of two vectors' elements."""
def dropout(input: Tensor, p: builtins.float, train: builtins.bool) -> Tensor:
    """Zero each element with probability `p`, and scale the rest to keep the mean."""
def dsplit(input: Tensor, indices_or_sections: builtins.int | Sequence[builtins.int]) -> builtins.tuple[Tensor, ...]:
    """Cut the third axis at the given indices or into equal pieces."""
def dstack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """Join tensors along the third axis, which is added where it is missing."""
def eig(input: Tensor, *args: builtins.object, **kwargs: builtins.object) -> Tensor:
    """Raise an error. `linalg.eig` replaces this."""
def einsum(*args: Any) -> Tensor:
    """Sum products of elements, given an equation and operands, or operands and sublists."""
def embedding(weight: Tensor, indices: Tensor, padding_idx: builtins.int = -1, scale_grad_by_freq: builtins.bool = False, sparse: builtins.bool = False) -> Tensor:
    """Return the rows of `weight` at `indices`. Row `padding_idx` gets no gradient."""
def empty(*sizes: Dims, size: Sequence[builtins.int] | None = None, memory_format: MemoryFormat | None = None, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return a tensor whose elements are unspecified. They are zero, so that runs repeat."""
def empty_like(input: Tensor, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, memory_format: MemoryFormat | None = None) -> Tensor:
    """Return an `empty` tensor like `input`."""
def empty_permuted(size: Sequence[builtins.int], physical_layout: Sequence[builtins.int], *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return a dense `empty` tensor whose axes lie in memory in this order, slowest first."""
def empty_strided(size: Sequence[builtins.int], stride: Sequence[builtins.int], *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return an `empty` tensor with any strides, on a storage just large enough."""
def eq(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where `input == other`."""
def equal(input: Tensor, other: Tensor) -> builtins.bool:
    """Return whether two tensors have the same shape and equal elements."""
def erf(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the error function."""
def erf_(input: Tensor | Number) -> Tensor:
    """Return the error function."""
def erfc(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `1 - erf(input)`, accurately even where that is tiny."""
def erfc_(input: Tensor | Number) -> Tensor:
    """Return `1 - erf(input)`, accurately even where that is tiny."""
def erfinv(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse of `erf`."""
def exp(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return e to the power of `input`."""
def exp2(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return 2 to the power of `input`."""
def exp2_(input: Tensor | Number) -> Tensor:
    """Return 2 to the power of `input`."""
def exp_(input: Tensor | Number) -> Tensor:
    """Return e to the power of `input`."""
def expand_copy(input: Tensor, *sizes: Dims, size: Sequence[builtins.int] | None = None, out: Tensor | None = None) -> Tensor:
    """Like `expand`, but copy the elements to contiguous storage."""
def expm1(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `exp(input) - 1`, accurately near zero."""
def expm1_(input: Tensor | Number) -> Tensor:
    """Return `exp(input) - 1`, accurately near zero."""
def eye(n: builtins.int, m: builtins.int | None = None, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return a matrix with ones on the diagonal and zeros elsewhere."""
def fill(input: Tensor, value: Tensor | Number) -> Tensor:
    """Return a tensor like `input` in which every element is `value`."""
def fill_(input: Tensor, value: Tensor | Number) -> Tensor:
    """Set every element to `value`, a number or a tensor without dimensions."""
def fix(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Round towards zero."""
def fix_(input: Tensor | Number) -> Tensor:
    """Round towards zero."""
def flatten(input: Tensor, start_dim: builtins.int = 0, end_dim: builtins.int = -1) -> Tensor:
    """Merge a range of axes, as `reshape` would. A range of one axis gives `input` itself."""
def flip(input: Tensor, *axes: Dims, dims: Sequence[builtins.int] | None = None) -> Tensor:
    """Return a copy in which the given axes run backwards."""
def fliplr(input: Tensor) -> Tensor:
    """Return a copy in which the second axis runs backwards."""
def flipud(input: Tensor) -> Tensor:
    """Return a copy in which the first axis runs backwards."""
def float_power(input: Tensor | Number, exponent: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `input` to the power of `exponent`, in double precision."""
def floor(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Round down."""
def floor_(input: Tensor | Number) -> Tensor:
    """Round down."""
def floor_divide(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `input / other`, rounded down."""
def fmax(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the larger operand, ignoring a NaN."""
def fmin(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the smaller operand, ignoring a NaN."""
def fmod(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return what a division that rounds towards zero leaves over, with the sign of `input`."""
def frac(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return what `trunc` drops."""
def frac_(input: Tensor | Number) -> Tensor:
    """Return what `trunc` drops."""
def frexp(input: Tensor, *, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return `m` and `e` with `input == m * 2**e`, where `0.5 <= abs(m) < 1`."""
def frobenius_norm(input: Tensor, dim: Dims, keepdim: builtins.bool = False, *, out: Tensor | None = None) -> Tensor:
    """Return the Euclidean norm over at most two axes. `linalg.vector_norm` replaces this."""
def from_dlpack(ext_tensor: builtins.object, *, device: DeviceLike | None = None, copy: builtins.bool | None = None) -> Tensor:
    """Return a tensor on the memory of an object with `__dlpack__`, or of a capsule."""
def from_numpy(ndarray: NDArray[Any]) -> Tensor:
    """Return a tensor on the memory of a NumPy array. Its storage cannot be resized."""
def full(size: Sequence[builtins.int], fill_value: Tensor | Number, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return a tensor filled with one number, whose type gives the default dtype."""
def full_like(input: Tensor, fill_value: Tensor | Number, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, memory_format: MemoryFormat | None = None) -> Tensor:
    """Return a tensor like `input` that is filled with one number."""
def gather(input: Tensor, dim: builtins.int, index: Tensor, *, sparse_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return, for each position of `index`, the element that it names along `dim`."""
def gcd(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the greatest common divisor."""
def gcd_(input: Tensor | Number, other: Tensor | Number) -> Tensor:
    """Return the greatest common divisor."""
def ge(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where `input >= other`."""
def geqrf(input: Tensor, *, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return `R` with the reflections' vectors below its diagonal, and their scales."""
def ger(input: Tensor, vec2: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the matrix of all products of the elements of two vectors."""
def get_device(input: Tensor) -> builtins.int:
    """Return the index of the tensor's GPU, or -1 on the CPU."""
def get_rng_state() -> Tensor:
    """Return the state of the CPU's default stream."""
def gradient(input: Tensor, *, spacing: Number | Sequence[Tensor | Number] | None = None, dim: Dims | None = None, edge_order: builtins.int = 1) -> builtins.tuple[Tensor, ...]:
    """Estimate the derivative along each `dim`, from the distances or coordinates of samples."""
def greater(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where `input > other`."""
def greater_equal(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where `input >= other`."""
def grid_sampler(input: Tensor, grid: Tensor, interpolation_mode: builtins.int, padding_mode: builtins.int, align_corners: builtins.bool) -> Tensor:
    """Return `grid_sample`, with the modes given by their numbers."""
def grid_sampler_2d(input: Tensor, grid: Tensor, interpolation_mode: builtins.int, padding_mode: builtins.int, align_corners: builtins.bool) -> Tensor:
    """Return `grid_sample`, with the modes given by their numbers."""
def grid_sampler_3d(input: Tensor, grid: Tensor, interpolation_mode: builtins.int, padding_mode: builtins.int, align_corners: builtins.bool) -> Tensor:
    """Return `grid_sample`, with the modes given by their numbers."""
def group_norm(input: Tensor, num_groups: builtins.int, weight: Tensor | None = None, bias: Tensor | None = None, eps: builtins.float = 1e-05, cudnn_enabled: builtins.bool = True) -> Tensor:
    """Normalise each group of channels of each sample."""
def gt(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where `input > other`."""
def hamming_window(window_length: builtins.int, periodic: builtins.bool = True, alpha: builtins.float = 0.54, beta: builtins.float = 0.46, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return one period of a cosine with mean `alpha` and amplitude `beta`."""
def hann_window(window_length: builtins.int, periodic: builtins.bool = True, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return one period of a cosine that rises from 0 to 1."""
def hardshrink(input: Tensor | Number, lambd: builtins.float = 0.5, *, out: Tensor | None = None) -> Tensor:
    """Zero the elements within `lambd` of zero."""
def heaviside(input: Tensor | Number, values: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return 1 above zero, `values` at zero, and 0 elsewhere."""
def histc(input: Tensor, bins: builtins.int = 100, min: builtins.float = 0, max: builtins.float = 0, *, out: Tensor | None = None) -> Tensor:
    """Count the elements in equal bins from `min` to `max`, or over their own range if equal."""
def hsplit(input: Tensor, indices_or_sections: builtins.int | Sequence[builtins.int]) -> builtins.tuple[Tensor, ...]:
    """Cut the second axis, or that of a vector, at the given indices or into equal pieces."""
def hstack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """Join tensors along the second axis, or vectors along their only one."""
def hypot(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `sqrt(input**2 + other**2)`, without overflow on the way."""
def i0(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the modified Bessel function of the first kind and order 0."""
def i0_(input: Tensor | Number) -> Tensor:
    """Return the modified Bessel function of the first kind and order 0."""
def igamma(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the probability that a gamma variable of shape `input` is below `other`."""
def igammac(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `1 - igamma(input, other)`, accurately even where that is tiny."""
def imag(input: Tensor) -> Tensor:
    """View the imaginary parts of a complex tensor."""
def index_add(input: Tensor, dim: builtins.int, index: Tensor, source: Tensor, *, alpha: Number = 1, out: Tensor | None = None) -> Tensor:
    """Return a copy with the slices of `source`, times `alpha`, added to those at `index`."""
def index_copy(input: Tensor, dim: builtins.int, index: Tensor, source: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return a copy with the slices of `source` at `index`."""
def index_fill(input: Tensor, dim: builtins.int, index: Tensor, value: Tensor | Number) -> Tensor:
    """Return a copy with the slices at `index` set to one value."""
def index_put(input: Tensor, indices: Indices, values: Tensor, accumulate: builtins.bool = False) -> Tensor:
    """Return a copy with `values` written or added to the elements that `indices` select."""
def index_put_(input: Tensor, indices: Indices, values: Tensor, accumulate: builtins.bool = False) -> Tensor:
    """Write or add `values`, broadcast, to the elements that `indices` select."""
def index_reduce(input: Tensor, dim: builtins.int, index: Tensor, source: Tensor, reduce: builtins.str, *, include_self: builtins.bool = True, out: Tensor | None = None) -> Tensor:
    """Return a copy with the slices of `source` combined into those at `index`."""
def index_select(input: Tensor, dim: builtins.int, index: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the slices at `index`."""
def initial_seed() -> builtins.int:
    """Return the seed of the CPU's default stream."""
def inner(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Sum the products over the last axis of each. A tensor without dimensions only scales."""
def instance_norm(input: Tensor, weight: Tensor | None, bias: Tensor | None, running_mean: Tensor | None, running_var: Tensor | None, use_input_stats: builtins.bool, momentum: builtins.float, eps: builtins.float, cudnn_enabled: builtins.bool) -> Tensor:
    """Normalise each channel of each sample by its own statistics, or by the running ones."""
def inverse(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse of each matrix."""
def is_complex(input: Tensor) -> builtins.bool:
    """Return whether the dtype is a complex one."""
def is_conj(input: Tensor) -> builtins.bool:
    """Return False, since no conjugation or negation is ever pending."""
def is_floating_point(input: Tensor) -> builtins.bool:
    """Return whether the dtype is a real floating-point one."""
def is_neg(input: Tensor) -> builtins.bool:
    """Return False, since no conjugation or negation is ever pending."""
def is_nonzero(input: Tensor) -> builtins.bool:
    """Return whether the only element differs from zero."""
def is_same_size(input: Tensor, other: Tensor) -> builtins.bool:
    """Return whether two tensors have one shape."""
def is_signed(input: Tensor) -> builtins.bool:
    """Return whether the dtype has negative numbers."""
def is_tensor(obj: builtins.object) -> builtins.bool:
    """Return whether an object is a tensor."""
def isclose(input: Tensor | Number, other: Tensor | Number, rtol: builtins.float = 1e-05, atol: builtins.float = 1e-08, equal_nan: builtins.bool = False) -> Tensor:
    """Return where `abs(input - other) <= atol + rtol * abs(other)`, or the two are equal."""
def isfinite(input: Tensor | Number) -> Tensor:
    """Return where an element is neither infinite nor NaN."""
def isin(elements: Tensor | Number, test_elements: Tensor | Number, *, assume_unique: builtins.bool = False, invert: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return whether each of `elements` is among `test_elements`."""
def isinf(input: Tensor | Number) -> Tensor:
    """Return where an element, or either part of it, is infinite."""
def isnan(input: Tensor | Number) -> Tensor:
    """Return where an element, or either part of it, is NaN."""
def isneginf(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where an element is `-inf`."""
def isposinf(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where an element is `inf`."""
def isreal(input: Tensor | Number) -> Tensor:
    """Return where the imaginary part is zero."""
def istft(input: Tensor, n_fft: builtins.int, hop_length: builtins.int | None = None, win_length: builtins.int | None = None, window: Tensor | None = None, center: builtins.bool = True, normalized: builtins.bool = False, onesided: builtins.bool | None = None, length: builtins.int | None = None, return_complex: builtins.bool = False) -> Tensor:
    """Return the signal whose `stft` is closest to `input`, cut or padded to `length`."""
def kaiser_window(window_length: builtins.int, periodic: builtins.bool = True, beta: builtins.float = 12.0, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return Kaiser's window, which narrows as `beta` grows."""
def kron(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the Kronecker product: a block `element * other` for each element of `input`."""
def kthvalue(input: Tensor, k: builtins.int, dim: builtins.int = -1, keepdim: builtins.bool = False, *, out: Sequence[Tensor] | None = None) -> Results:
    """Return the `k`th smallest element along `dim`, counting from 1, and its index."""
def layer_norm(input: Tensor, normalized_shape: PerAxis, weight: Tensor | None = None, bias: Tensor | None = None, eps: builtins.float = 1e-05, cudnn_enable: builtins.bool = True) -> Tensor:
    """Normalise over the last axes, which have `normalized_shape`."""
def lcm(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the least common multiple."""
def lcm_(input: Tensor | Number, other: Tensor | Number) -> Tensor:
    """Return the least common multiple."""
def ldexp(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return `input * 2**other`."""
def ldexp_(input: Tensor, other: Tensor) -> Tensor:
    """Return `input * 2**other`."""
def le(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where `input <= other`."""
def lerp(input: Tensor | Number, end: Tensor | Number, weight: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `input + weight * (end - input)`, measured from the nearer end so both are exact."""
def less(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where `input < other`."""
def less_equal(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where `input <= other`."""
def lgamma(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the logarithm of the gamma function's magnitude."""
def linspace(start: Tensor | Number, end: Tensor | Number, steps: builtins.int, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return `steps` evenly spaced numbers from `start` to `end`, both included."""
def log(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the natural logarithm."""
def log10(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the logarithm to base 10."""
def log10_(input: Tensor | Number) -> Tensor:
    """Return the logarithm to base 10."""
def log1p(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `log(1 + input)`, accurately near zero."""
def log1p_(input: Tensor | Number) -> Tensor:
    """Return `log(1 + input)`, accurately near zero."""
def log2(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the logarithm to base 2."""
def log2_(input: Tensor | Number) -> Tensor:
    """Return the logarithm to base 2."""
def log_(input: Tensor | Number) -> Tensor:
    """Return the natural logarithm."""
def log_softmax(input: Tensor, dim: builtins.int, dtype: DType | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the logarithm of `softmax`, without its underflow."""
def logaddexp(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `log(exp(input) + exp(other))`, without overflow on the way."""
def logaddexp2(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `log2(2**input + 2**other)`, without overflow on the way."""
def logcumsumexp(input: Tensor, dim: builtins.int, *, out: Tensor | None = None) -> Tensor:
    """Return log(cumsum(exp(input))) along `dim`, without overflow."""
def logdet(input: Tensor) -> Tensor:
    """Return the logarithm of each determinant, which is NaN for a negative real one."""
def logical_and(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where both operands are non-zero."""
def logical_not(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where `input` is zero."""
def logical_or(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where at least one operand is non-zero."""
def logical_xor(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where exactly one operand is non-zero."""
def logit(input: Tensor | Number, eps: builtins.float | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return `log(p / (1 - p))`, where `p` is `input` kept at least `eps` from 0 and 1."""
def logit_(input: Tensor | Number, eps: builtins.float | None = None) -> Tensor:
    """Return `log(p / (1 - p))`, where `p` is `input` kept at least `eps` from 0 and 1."""
def logspace(start: Tensor | Number, end: Tensor | Number, steps: builtins.int, base: builtins.float = 10.0, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return `base` to the powers `linspace(start, end, steps)`."""
def logsumexp(input: Tensor, dim: Dims, keepdim: builtins.bool = False, *, out: Tensor | None = None) -> Tensor:
    """Return log(sum(exp(input))) over `dim`, without overflow."""
def lstsq(input: Tensor, *args: builtins.object, **kwargs: builtins.object) -> Tensor:
    """Raise an error. `linalg.lstsq` replaces this."""
def lt(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where `input < other`."""
def lu(A: Tensor, pivot: builtins.bool = True, get_infos: builtins.bool = False, out: Sequence[Tensor] | None = None) -> builtins.tuple[Tensor, ...]:
    """Return the packed factors and the row exchanges. `linalg.lu_factor_ex` replaces this."""
def lu_solve(input: Tensor, LU_data: Tensor, LU_pivots: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Solve `A @ X = input` from the factors of `A`. `linalg.lu_solve` replaces this."""
def lu_unpack(LU_data: Tensor, LU_pivots: Tensor, unpack_data: builtins.bool = True, unpack_pivots: builtins.bool = True, *, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return `P`, `L` and `U` of a packed factorization. Those not asked for are empty."""
def manual_seed(seed: builtins.int) -> Generator:
    """Restart the default stream of every device, and return the generator of the CPU."""
def masked_fill(input: Tensor, mask: Tensor, value: Tensor | Number) -> Tensor:
    """Return a copy with one value where `mask` is true."""
def masked_scatter(input: Tensor, mask: Tensor, source: Tensor) -> Tensor:
    """Return a copy with the first elements of `source` where `mask` is true."""
def masked_select(input: Tensor, mask: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return a vector of the elements where `mask` is true, in row-major order."""
def matmul(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the matrix product over the last two axes, broadcasting the others."""
def matrix_exp(input: Tensor) -> Tensor:
    """Return the sum of `matrix_power(input, k) / k!` over all `k`."""
def matrix_power(input: Tensor, n: builtins.int, *, out: Tensor | None = None) -> Tensor:
    """Return the product of `n` copies of each matrix, or of its inverse if `n` is negative."""
def matrix_rank(input: Tensor, *args: builtins.object, **kwargs: builtins.object) -> Tensor:
    """Raise an error. `linalg.matrix_rank` replaces this."""
def max(input: Tensor, dim: builtins.int | Tensor | None = None, keepdim: builtins.bool = False, *, other: Tensor | None = None, out: Tensor | Sequence[Tensor] | None = None) -> Any:
    """Return the largest value, `(values, indices)` along `dim`, or the `maximum` with a tensor."""
def max_pool1d(input: Tensor, kernel_size: PerAxis, stride: PerAxis | None = None, padding: PerAxis = 0, dilation: PerAxis = 1, ceil_mode: builtins.bool = False, return_indices: builtins.bool = False) -> Any:
    """Return the maximum under a sliding window, and maybe its position in its plane."""
def max_pool1d_with_indices(input: Tensor, kernel_size: PerAxis, stride: PerAxis | None = None, padding: PerAxis = 0, dilation: PerAxis = 1, ceil_mode: builtins.bool = False, return_indices: builtins.bool = False) -> Any:
    """Return the maximum under a sliding window, and maybe its position in its plane."""
def max_pool2d(input: Tensor, kernel_size: PerAxis, stride: PerAxis | None = None, padding: PerAxis = 0, dilation: PerAxis = 1, ceil_mode: builtins.bool = False, return_indices: builtins.bool = False) -> Any:
    """Return the maximum under a sliding window, and maybe its position in its plane."""
def max_pool3d(input: Tensor, kernel_size: PerAxis, stride: PerAxis | None = None, padding: PerAxis = 0, dilation: PerAxis = 1, ceil_mode: builtins.bool = False, return_indices: builtins.bool = False) -> Any:
    """Return the maximum under a sliding window, and maybe its position in its plane."""
def maximum(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the larger operand, or NaN if either is."""
def mean(input: Tensor, dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None, out: Tensor | None = None) -> Tensor:
    """Return the mean over `dim`, or of all elements."""
def median(input: Tensor, dim: builtins.int | None = None, keepdim: builtins.bool = False, *, out: Tensor | Sequence[Tensor] | None = None) -> Any:
    """Return the lower median of all elements, or `(values, indices)` along `dim`."""
def meshgrid(*tensors: Tensor | Sequence[Tensor], indexing: builtins.str | None = None) -> builtins.tuple[Tensor, ...]:
    """Expand each vector along its own axis of a grid. 'xy' swaps the first two axes."""
def min(input: Tensor, dim: builtins.int | Tensor | None = None, keepdim: builtins.bool = False, *, other: Tensor | None = None, out: Tensor | Sequence[Tensor] | None = None) -> Any:
    """Like `max`, for the smallest."""
def minimum(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the smaller operand, or NaN if either is."""
def mm(input: Tensor, mat2: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the product of two matrices."""
def mode(input: Tensor, dim: builtins.int = -1, keepdim: builtins.bool = False, *, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return the smallest most frequent value along `dim`, and an index at which it occurs."""
def moveaxis(input: Tensor, source: Dims, destination: Dims) -> Tensor:
    """Move axes to new positions. The others keep their order."""
def movedim(input: Tensor, source: Dims, destination: Dims) -> Tensor:
    """Move axes to new positions. The others keep their order."""
def msort(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the values sorted along the first dimension."""
def mul(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `input * other`."""
def multinomial(input: Tensor, num_samples: builtins.int, replacement: builtins.bool = False, *, generator: Generator | None = None, out: Tensor | None = None) -> Tensor:
    """Draw positions from each row, in proportion to the weights that it holds."""
def multiply(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `input * other`."""
def mv(input: Tensor, vec: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the product of a matrix and a vector."""
def mvlgamma(input: Tensor | Number, p: builtins.int, *, out: Tensor | None = None) -> Tensor:
    """Return the logarithm of the multivariate gamma function of dimension `p`."""
def nan_to_num(input: Tensor, nan: builtins.float | None = 0.0, posinf: builtins.float | None = None, neginf: builtins.float | None = None, *, out: Tensor | None = None) -> Tensor:
    """Replace NaN and the infinities, by default with 0 and the dtype's extremes."""
def nan_to_num_(input: Tensor, nan: builtins.float | None = 0.0, posinf: builtins.float | None = None, neginf: builtins.float | None = None) -> Tensor:
    """Replace NaN and the infinities, by default with 0 and the dtype's extremes."""
def nanmean(input: Tensor, dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None, out: Tensor | None = None) -> Tensor:
    """Like `mean`, leaving out NaN."""
def nanmedian(input: Tensor, dim: builtins.int | None = None, keepdim: builtins.bool = False, *, out: Tensor | Sequence[Tensor] | None = None) -> Any:
    """Like `median`, leaving out NaN."""
def nanquantile(input: Tensor, q: Tensor | builtins.float, dim: builtins.int | None = None, keepdim: builtins.bool = False, *, interpolation: builtins.str = 'linear', out: Tensor | None = None) -> Tensor:
    """Like `quantile`, leaving out NaN."""
def nansum(input: Tensor, dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None, out: Tensor | None = None) -> Tensor:
    """Like `sum`, counting NaN as zero."""
def narrow(input: Tensor, dim: builtins.int, start: builtins.int | Tensor, length: builtins.int) -> Tensor:
    """Keep `length` positions of an axis, from `start` on."""
def narrow_copy(input: Tensor, dim: builtins.int, start: builtins.int, length: builtins.int, *, out: Tensor | None = None) -> Tensor:
    """Like `narrow`, but copy the elements to contiguous storage."""
def ne(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where `input != other`."""
def neg(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `-input`."""
def neg_(input: Tensor | Number) -> Tensor:
    """Return `-input`."""
def negative(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `-input`."""
def negative_(input: Tensor | Number) -> Tensor:
    """Return `-input`."""
def nextafter(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the number that follows `input` in the direction of `other`."""
def nonzero(input: Tensor, *, as_tuple: builtins.bool = False, out: Tensor | Sequence[Tensor] | None = None) -> Any:
    """Return `argwhere(input)`, or with `as_tuple` a vector of coordinates for each axis."""
def nonzero_static(input: Tensor, *, size: builtins.int, fill_value: builtins.int = -1, out: Tensor | None = None) -> Tensor:
    """Return `argwhere(input)`, cut or padded to `size` rows."""
def norm(input: Tensor, p: Number | builtins.str | None = 'fro', dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None, out: Tensor | None = None) -> Tensor:
    """Return the vector norm of order `p`, or the Frobenius ('fro') or nuclear ('nuc') norm."""
def normal(mean: Tensor | builtins.float = 0.0, std: Tensor | builtins.float = 1.0, size: Sequence[builtins.int] | None = None, *, generator: Generator | None = None, out: Tensor | None = None, **options: Any) -> Tensor:
    """Draw from normal distributions. Two numbers need `size`, and take the options of `randn`."""
def not_equal(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where `input != other`."""
def nuclear_norm(input: Tensor, dim: Dims | None = None, keepdim: builtins.bool = False, *, out: Tensor | None = None) -> Tensor:
    """Return the sum of the singular values. `linalg.matrix_norm` replaces this."""
def numel(input: Tensor) -> builtins.int:
    """Return the number of elements."""
def ones(*sizes: Dims, size: Sequence[builtins.int] | None = None, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return a tensor of ones."""
def ones_like(input: Tensor, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, memory_format: MemoryFormat | None = None) -> Tensor:
    """Return a tensor of ones like `input`."""
def orgqr(input: Tensor, input2: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return `linalg.householder_product(input, input2)`."""
def ormqr(input: Tensor, input2: Tensor, input3: Tensor, left: builtins.bool = True, transpose: builtins.bool = False, *, out: Tensor | None = None) -> Tensor:
    """Multiply `input3` by the `Q` that `geqrf` describes, or by `Q.mH`, from the left or right."""
def outer(input: Tensor, vec2: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the matrix of all products of the elements of two vectors."""
def pairwise_distance(x1: Tensor, x2: Tensor, p: builtins.float = 2.0, eps: builtins.float = 1e-06, keepdim: builtins.bool = False) -> Tensor:
    """Return the norm of order `p` of `x1 - x2 + eps` along the last axis."""
def pdist(input: Tensor, p: builtins.float = 2.0) -> Tensor:
    """Return the distance of order `p` from each row to each later row."""
def permute(input: Tensor, *order: Dims, dims: Sequence[builtins.int] | None = None) -> Tensor:
    """Put the axes in the given order."""
def permute_copy(input: Tensor, *order: Dims, dims: Sequence[builtins.int] | None = None, out: Tensor | None = None) -> Tensor:
    """Like `permute`, but copy the elements to contiguous storage."""
def pinverse(input: Tensor, rcond: builtins.float = 1e-15) -> Tensor:
    """Like `linalg.pinv`, with a default tolerance that does not depend on the matrix."""
def pixel_shuffle(input: Tensor, upscale_factor: builtins.int) -> Tensor:
    """Turn each `upscale_factor ** 2` channels into one with that many times the pixels."""
def pixel_unshuffle(input: Tensor, downscale_factor: builtins.int) -> Tensor:
    """Undo `pixel_shuffle`."""
def poisson(input: Tensor, generator: Generator | None = None) -> Tensor:
    """Draw from Poisson distributions with the rates in `input`."""
def polar(abs: Tensor | Number, angle: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the complex numbers with these magnitudes and phases."""
def polygamma(n: builtins.int, input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the `n`-th derivative of `digamma`."""
def positive(input: Tensor) -> Tensor:
    """Return `input` itself."""
def pow(input: Tensor | Number, exponent: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `input` to the power of `exponent`."""
def prelu(input: Tensor, weight: Tensor) -> Tensor:
    """Scale the negative elements by one `weight`, or by that of their channel."""
def prod(input: Tensor, dim: builtins.int | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None, out: Tensor | None = None) -> Tensor:
    """Return the product along `dim`, or of all elements."""
def promote_types(type1: DType, type2: DType) -> DType:
    """Return the smallest dtype that is of neither a lower kind nor a smaller size than these."""
def put(input: Tensor, index: Tensor, source: Tensor, accumulate: builtins.bool = False) -> Tensor:
    """Return a copy with `source` written or added at the row-major positions `index`."""
def qr(input: Tensor, some: builtins.bool = True, *, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return the reduced factorization, or else the complete one. `linalg.qr` replaces this."""
def quantile(input: Tensor, q: Tensor | builtins.float, dim: builtins.int | None = None, keepdim: builtins.bool = False, *, interpolation: builtins.str = 'linear', out: Tensor | None = None) -> Tensor:
    """Return the value below which the fraction `q` of the elements along `dim` lie."""
def rad2deg(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Convert radians to degrees."""
def rad2deg_(input: Tensor | Number) -> Tensor:
    """Convert radians to degrees."""
def rand(*sizes: Dims, size: Sequence[builtins.int] | None = None, generator: Generator | None = None, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Draw evenly from [0, 1)."""
def rand_like(input: Tensor, *, generator: Generator | None = None, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, memory_format: MemoryFormat | None = None) -> Tensor:
    """Return `rand` in a tensor like `input`."""
def randint(low: builtins.int | None = None, high: Dims | None = None, size: Sequence[builtins.int] | None = None, *, generator: Generator | None = None, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Draw evenly from the integers in [low, high). `randint(high, size)` starts at 0."""
def randint_like(input: Tensor, low: builtins.int | None = None, high: builtins.int | None = None, *, generator: Generator | None = None, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, memory_format: MemoryFormat | None = None) -> Tensor:
    """Return `randint` in a tensor like `input`."""
def randn(*sizes: Dims, size: Sequence[builtins.int] | None = None, generator: Generator | None = None, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Draw from the standard normal distribution."""
def randn_like(input: Tensor, *, generator: Generator | None = None, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, memory_format: MemoryFormat | None = None) -> Tensor:
    """Return `randn` in a tensor like `input`."""
def randperm(n: builtins.int, *, generator: Generator | None = None, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return the integers from 0 to `n - 1` in a random order."""
def ravel(input: Tensor) -> Tensor:
    """Return the elements as a contiguous vector, which is a view only of a contiguous tensor."""
def real(input: Tensor) -> Tensor:
    """View the real parts. A tensor that is not complex is its own real part."""
def reciprocal(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `1 / input`."""
def reciprocal_(input: Tensor | Number) -> Tensor:
    """Return `1 / input`."""
def relu(input: Tensor | Number) -> Tensor:
    """Return `max(input, 0)`."""
def relu_(input: Tensor | Number) -> Tensor:
    """Return `max(input, 0)`."""
def remainder(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return what a division that rounds down leaves over, which has the sign of `other`."""
def renorm(input: Tensor, p: builtins.float, dim: builtins.int, maxnorm: builtins.float, *, out: Tensor | None = None) -> Tensor:
    """Scale down each slice along `dim` whose norm of order `p` exceeds `maxnorm`."""
def repeat_interleave(input: Tensor, repeats: Tensor | builtins.int | None = None, dim: builtins.int | None = None, *, output_size: builtins.int | None = None) -> Tensor:
    """Repeat each position of an axis, or each element, as often as `repeats` says."""
def reshape(input: Tensor, *sizes: Dims, shape: Sequence[builtins.int] | None = None) -> Tensor:
    """Take a new shape: a view if the strides allow it, else a copy. One size may be -1."""
def resize_as_(input: Tensor, the_template: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """Resize to the shape of another tensor."""
def resolve_conj(input: Tensor) -> Tensor:
    """Return `input` itself, since no conjugation or negation is ever pending."""
def resolve_neg(input: Tensor) -> Tensor:
    """Return `input` itself, since no conjugation or negation is ever pending."""
def result_type(tensor: Tensor | Number, other: Tensor | Number) -> DType:
    """Return the dtype in which arithmetic on two operands is done."""
def rms_norm(input: Tensor, normalized_shape: PerAxis, weight: Tensor | None = None, eps: builtins.float | None = None) -> Tensor:
    """Divide by the root of the mean square over the last axes, which have `normalized_shape`."""
def roll(input: Tensor, shifts: Dims, dims: Dims = ...) -> Tensor:
    """Shift along axes, or through all elements in order. What falls off comes round again."""
def rot90(input: Tensor, k: builtins.int = 1, dims: Sequence[builtins.int] = ...) -> Tensor:
    """Turn by `k` right angles, from the first of `dims` towards the second."""
def round(input: Tensor | Number, *, decimals: builtins.int | None = None, out: Tensor | None = None) -> Tensor:
    """Round to the nearest whole number, or to `decimals` places. Ties go to the even one."""
def round_(input: Tensor | Number, *, decimals: builtins.int | None = None) -> Tensor:
    """Round to the nearest whole number, or to `decimals` places. Ties go to the even one."""
def row_stack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """Join tensors along the first axis, taking vectors as rows."""
def rsqrt(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `1 / sqrt(input)`."""
def rsqrt_(input: Tensor | Number) -> Tensor:
    """Return `1 / sqrt(input)`."""
def rsub(input: Tensor, other: Tensor | Number, alpha: Number = 1) -> Tensor:
    """Return `other - alpha * input`."""
def scalar_tensor(s: Tensor | Number, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return a tensor without dimensions, by default of the default dtype."""
def scatter(input: Tensor, dim: builtins.int, index: Tensor, src: Tensor | Number | None = None, *, value: Number | None = None, reduce: builtins.str | None = None, out: Tensor | None = None) -> Tensor:
    """Return a copy with `src`, or one number, written where `gather` would read."""
def scatter_add(input: Tensor, dim: builtins.int, index: Tensor, src: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return a copy with `src` added where `gather` would read."""
def scatter_reduce(input: Tensor, dim: builtins.int, index: Tensor, src: Tensor, reduce: builtins.str, *, include_self: builtins.bool = True, out: Tensor | None = None) -> Tensor:
    """Return a copy with `src` combined where `gather` would read."""
def searchsorted(sorted_sequence: Tensor, input: Tensor | Number, *, out_int32: builtins.bool = False, right: builtins.bool = False, side: builtins.str | None = None, sorter: Tensor | None = None, out: Tensor | None = None) -> Tensor:
    """Return where each value would go in the last dimension of a sorted sequence."""
def seed() -> builtins.int:
    """Restart the default stream of every device from an unpredictable seed, and return that."""
def select(input: Tensor, dim: builtins.int, index: builtins.int) -> Tensor:
    """Fix an axis at one position and drop it."""
def select_copy(input: Tensor, dim: builtins.int, index: builtins.int, *, out: Tensor | None = None) -> Tensor:
    """Like `select`, but copy the elements to contiguous storage."""
def select_scatter(input: Tensor, src: Tensor, dim: builtins.int, index: builtins.int) -> Tensor:
    """Return a copy with `src` in place of what `select` would view."""
def selu(input: Tensor) -> Tensor:
    """Return `elu`, scaled so that it preserves a mean of 0 and a variance of 1."""
def selu_(input: Tensor) -> Tensor:
    """Return `elu`, scaled so that it preserves a mean of 0 and a variance of 1."""
def set_rng_state(new_state: Tensor) -> None:
    """Restore the state of the CPU's default stream."""
def sgn(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `sign`, extended to complex numbers as `input / abs(input)`."""
def sigmoid(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `1 / (1 + exp(-input))`."""
def sigmoid_(input: Tensor | Number) -> Tensor:
    """Return `1 / (1 + exp(-input))`."""
def sign(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return -1, 0 or 1. NaN gives 0."""
def signbit(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where the sign bit is set, as it is for -0.0."""
def sin(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the sine."""
def sin_(input: Tensor | Number) -> Tensor:
    """Return the sine."""
def sinc(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `sin(pi * input) / (pi * input)`, and 1 at zero."""
def sinc_(input: Tensor | Number) -> Tensor:
    """Return `sin(pi * input) / (pi * input)`, and 1 at zero."""
def sinh(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the hyperbolic sine."""
def sinh_(input: Tensor | Number) -> Tensor:
    """Return the hyperbolic sine."""
def slice_scatter(input: Tensor, src: Tensor, dim: builtins.int = 0, start: builtins.int | None = None, end: builtins.int | None = None, step: builtins.int = 1, *, out: Tensor | None = None) -> Tensor:
    """Return a copy with `src` in place of `start:end:step` of an axis."""
def slogdet(input: Tensor, *, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return the sign or phase of each determinant, and the logarithm of its magnitude."""
def softmax(input: Tensor, dim: builtins.int, dtype: DType | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return `exp(input)`, scaled to sum to 1 along `dim`."""
def solve(input: Tensor, *args: builtins.object, **kwargs: builtins.object) -> Tensor:
    """Raise an error. `linalg.solve` replaces this."""
def sort(input: Tensor, dim: builtins.int = -1, descending: builtins.bool = False, *, stable: builtins.bool | None = False, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return the values in order along `dim`, and where each came from."""
def split(tensor: Tensor, split_size_or_sections: builtins.int | Sequence[builtins.int], dim: builtins.int = 0) -> builtins.tuple[Tensor, ...]:
    """Cut an axis into pieces of the given sizes, or of one size with a shorter last piece."""
def split_copy(input: Tensor, split_size: builtins.int, dim: builtins.int = 0, *, out: Sequence[Tensor] | None = None) -> builtins.tuple[Tensor, ...] | None:
    """Like `split`, but copy each piece to contiguous storage."""
def split_with_sizes(input: Tensor, split_sizes: Sequence[builtins.int], dim: builtins.int = 0) -> builtins.tuple[Tensor, ...]:
    """Cut an axis into pieces of the given sizes."""
def split_with_sizes_copy(input: Tensor, split_sizes: Sequence[builtins.int], dim: builtins.int = 0, *, out: Sequence[Tensor] | None = None) -> builtins.tuple[Tensor, ...] | None:
    """Like `split_with_sizes`, but copy each piece to contiguous storage."""
def sqrt(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the square root."""
def sqrt_(input: Tensor | Number) -> Tensor:
    """Return the square root."""
def square(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `input * input`."""
def square_(input: Tensor | Number) -> Tensor:
    """Return `input * input`."""
def squeeze(input: Tensor, *axes: Dims, dim: Dims | None = None) -> Tensor:
    """Drop the axes of size 1, or those of them that are named."""
def squeeze_copy(input: Tensor, *axes: Dims, dim: Dims | None = None, out: Tensor | None = None) -> Tensor:
    """Like `squeeze`, but copy the elements to contiguous storage."""
def stack(tensors: Sequence[Tensor], dim: builtins.int = 0, *, out: Tensor | None = None) -> Tensor:
    """Join tensors of one shape along a new axis."""
def std(input: Tensor, dim: Dims | None = None, unbiased: builtins.bool | None = None, keepdim: builtins.bool = False, *, correction: builtins.float | None = None, out: Tensor | None = None) -> Tensor:
    """Return the square root of `var`."""
def std_mean(input: Tensor, dim: Dims | None = None, unbiased: builtins.bool | None = None, keepdim: builtins.bool = False, *, correction: builtins.float | None = None) -> builtins.tuple[Tensor, Tensor]:
    """Return `std` and `mean`."""
def stft(input: Tensor, n_fft: builtins.int, hop_length: builtins.int | None = None, win_length: builtins.int | None = None, window: Tensor | None = None, center: builtins.bool = True, pad_mode: builtins.str = 'reflect', normalized: builtins.bool = False, onesided: builtins.bool | None = None, return_complex: builtins.bool | None = None, align_to_window: builtins.bool | None = None) -> Tensor:
    """Return the spectrum of each windowed frame, with frequencies down and frames across."""
def sub(input: Tensor | Number, other: Tensor | Number, *, alpha: Number = 1, out: Tensor | None = None) -> Tensor:
    """Return `input - alpha * other`."""
def subtract(input: Tensor | Number, other: Tensor | Number, *, alpha: Number = 1, out: Tensor | None = None) -> Tensor:
    """Return `input - alpha * other`."""
def sum(input: Tensor, dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None, out: Tensor | None = None) -> Tensor:
    """Return the sum over `dim`, or of all elements."""
def svd(input: Tensor, some: builtins.bool = True, compute_uv: builtins.bool = True, *, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return `U`, `S` and `V`, not `V.mH`. `linalg.svd` and `linalg.svdvals` replace this."""
def swapaxes(input: Tensor, axis0: builtins.int, axis1: builtins.int) -> Tensor:
    """Swap two axes."""
def swapdims(input: Tensor, dim0: builtins.int, dim1: builtins.int) -> Tensor:
    """Swap two axes."""
def symeig(input: Tensor, *args: builtins.object, **kwargs: builtins.object) -> Tensor:
    """Raise an error. `linalg.eigh` replaces this."""
def t(input: Tensor) -> Tensor:
    """Transpose a matrix. A vector or a single value stays as it is."""
def t_copy(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Like `t`, but copy the elements to contiguous storage."""
def take(input: Tensor, index: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the elements at the row-major positions `index`."""
def take_along_dim(input: Tensor, indices: Tensor, dim: builtins.int | None = None, *, out: Tensor | None = None) -> Tensor:
    """Like `gather`, but the other axes are broadcast. Without `dim`, both are flattened."""
def tan(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the tangent."""
def tan_(input: Tensor | Number) -> Tensor:
    """Return the tangent."""
def tanh(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the hyperbolic tangent."""
def tanh_(input: Tensor | Number) -> Tensor:
    """Return the hyperbolic tangent."""
def tensor(data: builtins.object, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return a copy of a number, nested sequences of numbers, an array or a tensor."""
def tensor_split(input: Tensor, indices_or_sections: builtins.int | Sequence[builtins.int] | Tensor | None = None, dim: builtins.int = 0, *, sections: builtins.int | None = None, indices: Sequence[builtins.int] | None = None) -> builtins.tuple[Tensor, ...]:
    """Cut an axis at the given indices, or into that many pieces of nearly equal size."""
def tensordot(a: Tensor, b: Tensor, dims: builtins.int | Sequence[Sequence[builtins.int]] | Tensor = 2, *, out: Tensor | None = None) -> Tensor:
    """Sum the products over the last `dims` axes of `a` and the first of `b`, or over pairs."""
def threshold(input: Tensor | Number, threshold: builtins.float, value: builtins.float) -> Tensor:
    """Replace the elements that are at most `threshold` with `value`."""
def threshold_(input: Tensor | Number, threshold: builtins.float, value: builtins.float) -> Tensor:
    """Replace the elements that are at most `threshold` with `value`."""
def tile(input: Tensor, *sizes: Dims, dims: Sequence[builtins.int] | None = None) -> Tensor:
    """Like `repeat`, but leading axes without a count stay as they are."""
def to_dlpack(tensor: Tensor) -> Any:
    """Return a bare DLPack capsule on the tensor's memory, which can be used once."""
def topk(input: Tensor, k: builtins.int, dim: builtins.int = -1, largest: builtins.bool = True, sorted: builtins.bool = True, *, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return the `k` largest or smallest elements along `dim`, in order, and their indices."""
def trace(input: Tensor) -> Tensor:
    """Sum the main diagonal of a matrix."""
def transpose(input: Tensor, dim0: builtins.int, dim1: builtins.int) -> Tensor:
    """Swap two axes."""
def transpose_copy(input: Tensor, dim0: builtins.int, dim1: builtins.int, *, out: Tensor | None = None) -> Tensor:
    """Like `transpose`, but copy the elements to contiguous storage."""
def trapezoid(y: Tensor, x: Tensor | None = None, *, dx: Number | None = None, dim: builtins.int = -1) -> Tensor:
    """Integrate along `dim` by the trapezoidal rule, with samples at `x` or `dx` apart."""
def trapz(y: Tensor, x: Tensor | None = None, *, dx: Number | None = None, dim: builtins.int = -1) -> Tensor:
    """Integrate along `dim` by the trapezoidal rule, with samples at `x` or `dx` apart."""
def triangular_solve(input: Tensor, A: Tensor, upper: builtins.bool = True, transpose: builtins.bool = False, unitriangular: builtins.bool = False, *, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Solve `A @ X = input`, or `A.mT @ X = input`. `linalg.solve_triangular` replaces this."""
def tril(input: Tensor, diagonal: builtins.int = 0, *, out: Tensor | None = None) -> Tensor:
    """Zero what lies above a diagonal of each matrix."""
def tril_indices(row: builtins.int, col: builtins.int, offset: builtins.int = 0, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return the rows and the columns of the positions on and below a diagonal."""
def triu(input: Tensor, diagonal: builtins.int = 0, *, out: Tensor | None = None) -> Tensor:
    """Zero what lies below a diagonal of each matrix."""
def triu_indices(row: builtins.int, col: builtins.int, offset: builtins.int = 0, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return the rows and the columns of the positions on and above a diagonal."""
def true_divide(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `input / other`, in floating point even for integers."""
def trunc(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Round towards zero."""
def trunc_(input: Tensor | Number) -> Tensor:
    """Round towards zero."""
def unbind(input: Tensor, dim: builtins.int = 0) -> builtins.tuple[Tensor, ...]:
    """Return the view at each position of an axis."""
def unbind_copy(input: Tensor, dim: builtins.int = 0, *, out: Sequence[Tensor] | None = None) -> builtins.tuple[Tensor, ...] | None:
    """Like `unbind`, but copy each piece to contiguous storage."""
def unflatten(input: Tensor, dim: builtins.int, sizes: Sequence[builtins.int]) -> Tensor:
    """Split an axis into several, without copying. One size may be -1."""
def unfold_copy(input: Tensor, dimension: builtins.int, size: builtins.int, step: builtins.int, *, out: Tensor | None = None) -> Tensor:
    """Like `unfold`, but copy the elements to contiguous storage."""
def unique(input: Tensor, sorted: builtins.bool = True, return_inverse: builtins.bool = False, return_counts: builtins.bool = False, dim: builtins.int | None = None) -> Any:
    """Return the distinct elements, or slices along `dim`, in order, whatever `sorted` says."""
def unique_consecutive(input: Tensor, return_inverse: builtins.bool = False, return_counts: builtins.bool = False, dim: builtins.int | None = None) -> Any:
    """Return the first of each run of equal elements, or of equal slices along `dim`."""
def unravel_index(indices: Tensor, shape: Dims) -> builtins.tuple[Tensor, ...]:
    """Return the coordinates, in a tensor of `shape`, of row-major positions."""
def unsafe_chunk(input: Tensor, chunks: builtins.int, dim: builtins.int = 0) -> builtins.tuple[Tensor, ...]:
    """Like `chunk`, but autograd does not know that the pieces share memory with `input`."""
def unsafe_split(input: Tensor, split_size: builtins.int, dim: builtins.int = 0) -> builtins.tuple[Tensor, ...]:
    """Like `split`, but autograd does not know that the pieces share memory with `input`."""
def unsqueeze(input: Tensor, dim: builtins.int) -> Tensor:
    """Add an axis of size 1, which becomes axis `dim`."""
def unsqueeze_copy(input: Tensor, dim: builtins.int, *, out: Tensor | None = None) -> Tensor:
    """Like `unsqueeze`, but copy the elements to contiguous storage."""
def var(input: Tensor, dim: Dims | None = None, unbiased: builtins.bool | None = None, keepdim: builtins.bool = False, *, correction: builtins.float | None = None, out: Tensor | None = None) -> Tensor:
    """Return the sum of squared deviations over `dim`, divided by their count less `correction`."""
def var_mean(input: Tensor, dim: Dims | None = None, unbiased: builtins.bool | None = None, keepdim: builtins.bool = False, *, correction: builtins.float | None = None) -> builtins.tuple[Tensor, Tensor]:
    """Return `var` and `mean`."""
def vdot(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Like `dot`, with the first vector conjugated."""
def view_as_complex(input: Tensor) -> Tensor:
    """View the pairs of real numbers along the last axis as complex numbers."""
def view_as_complex_copy(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Like `view_as_complex`, but copy the elements to contiguous storage."""
def view_as_real(input: Tensor) -> Tensor:
    """View complex numbers as pairs of real ones, along a new last axis."""
def view_as_real_copy(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Like `view_as_real`, but copy the elements to contiguous storage."""
def view_copy(input: Tensor, size: Sequence[builtins.int] | DType | None = None, *, dtype: DType | None = None, out: Tensor | None = None) -> Tensor:
    """Copy the elements into a new shape, whatever their strides, or their bytes into a dtype."""
def vsplit(input: Tensor, indices_or_sections: builtins.int | Sequence[builtins.int]) -> builtins.tuple[Tensor, ...]:
    """Cut the first of several axes at the given indices or into equal pieces."""
def vstack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """Join tensors along the first axis, taking vectors as rows."""
def where(condition: Tensor, input: Tensor | Number | None = None, other: Tensor | Number | None = None, *, out: Tensor | Sequence[Tensor] | None = None) -> Any:
    """Return `input` where `condition` holds, else `other`; given neither, the true indices."""
def xlogy(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `input * log(other)`, and 0 where `input` is 0."""
def xlogy_(input: Tensor | Number, other: Tensor | Number) -> Tensor:
    """Return `input * log(other)`, and 0 where `input` is 0."""
def zero_(input: Tensor) -> Tensor:
    """Set every element to zero."""
def zeros(*sizes: Dims, size: Sequence[builtins.int] | None = None, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return a tensor of zeros."""
def zeros_like(input: Tensor, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, memory_format: MemoryFormat | None = None) -> Tensor:
    """Return a tensor of zeros like `input`."""
