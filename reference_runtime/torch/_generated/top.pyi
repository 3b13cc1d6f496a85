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
from typing import Any
def add(input: Tensor | Number, other: Tensor | Number, *, alpha: Number = 1, out: Tensor | None = None) -> Tensor:
    """Return `input + alpha * other`."""
def adjoint(input: Tensor) -> Tensor:
    """Return the conjugate transpose of each matrix."""
def all(input: Tensor, dim: Dims | None = None, keepdim: builtins.bool = False, *, out: Tensor | None = None) -> Tensor:
    """Return whether every element over `dim` is non-zero. An empty `dim` reduces nothing."""
def amax(input: Tensor, dim: Dims | None = None, keepdim: builtins.bool = False, *, out: Tensor | None = None) -> Tensor:
    """Return the largest value over `dim`, or of all."""
def amin(input: Tensor, dim: Dims | None = None, keepdim: builtins.bool = False, *, out: Tensor | None = None) -> Tensor:
    """Return the smallest value over `dim`, or of all."""
def aminmax(input: Tensor, *, dim: builtins.int | None = None, keepdim: builtins.bool = False, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return the smallest and the largest value along `dim`, or of all."""
def any(input: Tensor, dim: Dims | None = None, keepdim: builtins.bool = False, *, out: Tensor | None = None) -> Tensor:
    """Return whether some element over `dim` is non-zero. An empty `dim` reduces nothing."""
def arange(start: Tensor | builtins.float = 0, end: Tensor | builtins.float | None = None, step: Tensor | builtins.float = 1, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return the numbers from `start` up to, but without, `end`. `arange(n)` starts at 0."""
def argmax(input: Tensor, dim: builtins.int | None = None, keepdim: builtins.bool = False, *, out: Tensor | None = None) -> Tensor:
    """Return the index of the largest element along `dim`, or in the flattened tensor."""
def argmin(input: Tensor, dim: builtins.int | None = None, keepdim: builtins.bool = False, *, out: Tensor | None = None) -> Tensor:
    """Return the index of the smallest element along `dim`, or in the flattened tensor."""
def argsort(input: Tensor, dim: builtins.int = -1, descending: builtins.bool = False, *, stable: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return the indices of `sort`."""
def as_strided(input: Tensor, size: Sequence[builtins.int], stride: Sequence[builtins.int], storage_offset: builtins.int | None = None) -> Tensor:
    """View the storage with any sizes and strides. The offset defaults to that of `input`."""
def as_strided_(input: Tensor, size: Sequence[builtins.int], stride: Sequence[builtins.int], storage_offset: builtins.int | None = None) -> Tensor:
    """View the storage with any sizes and strides. The offset defaults to that of `input`."""
def as_tensor(data: builtins.object, dtype: DType | None = None, device: DeviceLike | None = None) -> Tensor:
    """Return `data` as a tensor. An array or a tensor is copied only to convert or move it."""
def asarray(obj: builtins.object, *, dtype: DType | None = None, device: DeviceLike | None = None, copy: builtins.bool | None = None, requires_grad: builtins.bool | None = None) -> Tensor:
    """Return `as_tensor(obj)`. `copy` demands a copy if true, and forbids one if false."""
def atleast_1d(*tensors: Tensor | Sequence[Tensor]) -> Tensor | builtins.tuple[Tensor, ...]:
    """View a tensor, or each of several, with at least 1 dimensions."""
def atleast_2d(*tensors: Tensor | Sequence[Tensor]) -> Tensor | builtins.tuple[Tensor, ...]:
    """View a tensor, or each of several, with at least 2 dimensions."""
def atleast_3d(*tensors: Tensor | Sequence[Tensor]) -> Tensor | builtins.tuple[Tensor, ...]:
    """View a tensor, or each of several, with at least 3 dimensions."""
def bartlett_window(window_length: builtins.int, periodic: builtins.bool = True, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return a triangle that rises from 0 to 1."""
def blackman_window(window_length: builtins.int, periodic: builtins.bool = True, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return Blackman's sum of three cosines."""
def block_diag(*tensors: Tensor) -> Tensor:
    """Lay matrices along the diagonal of a matrix of zeros, taking vectors as rows."""
def broadcast_shapes(*shapes: Dims) -> Size:
    """Return the shape to which all `shapes` broadcast."""
def broadcast_tensors(*tensors: Tensor) -> builtins.tuple[Tensor, ...]:
    """Expand the tensors to one shape. Those that have it are returned themselves."""
def broadcast_to(input: Tensor, *sizes: Dims, size: Sequence[builtins.int] | None = None) -> Tensor:
    """Expand to a shape."""
def cartesian_prod(*tensors: Tensor) -> Tensor:
    """Return a row for each way to pick one element of every vector."""
def cat(tensors: Sequence[Tensor], dim: builtins.int = 0, *, out: Tensor | None = None) -> Tensor:
    """Join tensors along an existing axis, promoting their dtypes."""
def chunk(input: Tensor, chunks: builtins.int, dim: builtins.int = 0) -> builtins.tuple[Tensor, ...]:
    """Cut an axis into at most `chunks` pieces of one size, with a shorter last piece."""
def clone(input: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """Return a copy on new storage, by default with the axes in the same order in memory."""
def column_stack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """Join tensors along the second axis, taking vectors as columns."""
def concat(tensors: Sequence[Tensor], dim: builtins.int = 0, *, out: Tensor | None = None) -> Tensor:
    """Join tensors along an existing axis, promoting their dtypes."""
def concatenate(tensors: Sequence[Tensor], dim: builtins.int = 0, *, out: Tensor | None = None) -> Tensor:
    """Join tensors along an existing axis, promoting their dtypes."""
def conj(input: Tensor) -> Tensor:
    """Return the complex conjugate, as a copy. A tensor that is not complex is its own."""
def count_nonzero(input: Tensor, dim: Dims | None = None) -> Tensor:
    """Return the number of non-zero elements over `dim`, or in all."""
def cummax(input: Tensor, dim: builtins.int, *, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return the running maximum along `dim`, and the last index at which it occurred."""
def cummin(input: Tensor, dim: builtins.int, *, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return the running minimum along `dim`, and the last index at which it occurred."""
def cumprod(input: Tensor, dim: builtins.int, *, dtype: DType | None = None, out: Tensor | None = None) -> Tensor:
    """Return the running product along `dim`."""
def cumsum(input: Tensor, dim: builtins.int, *, dtype: DType | None = None, out: Tensor | None = None) -> Tensor:
    """Return the running sum along `dim`."""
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
def dist(input: Tensor, other: Tensor, p: Number = 2) -> Tensor:
    """Return the norm of order `p` of the difference."""
def div(input: Tensor | Number, other: Tensor | Number, *, rounding_mode: builtins.str | None = None, out: Tensor | None = None) -> Tensor:
    """Return `input / other`, rounded down ('floor') or towards zero ('trunc') if asked."""
def dsplit(input: Tensor, indices_or_sections: builtins.int | Sequence[builtins.int]) -> builtins.tuple[Tensor, ...]:
    """Cut the third axis at the given indices or into equal pieces."""
def dstack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """Join tensors along the third axis, which is added where it is missing."""
def empty(*sizes: Dims, size: Sequence[builtins.int] | None = None, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return a tensor whose elements are unspecified. They are zero, so that runs repeat."""
def empty_like(input: Tensor, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return an `empty` tensor like `input`."""
def empty_permuted(size: Sequence[builtins.int], physical_layout: Sequence[builtins.int], *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return a dense `empty` tensor whose axes lie in memory in this order, slowest first."""
def empty_strided(size: Sequence[builtins.int], stride: Sequence[builtins.int], *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return an `empty` tensor with any strides, on a storage just large enough."""
def eq(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where `input == other`."""
def eye(n: builtins.int, m: builtins.int | None = None, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return a matrix with ones on the diagonal and zeros elsewhere."""
def fill(input: Tensor, value: Tensor | Number) -> Tensor:
    """Return a tensor like `input` in which every element is `value`."""
def fill_(input: Tensor, value: Tensor | Number) -> Tensor:
    """Set every element to `value`, a number or a tensor without dimensions."""
def flatten(input: Tensor, start_dim: builtins.int = 0, end_dim: builtins.int = -1) -> Tensor:
    """Merge a range of axes, as `reshape` would. A range of one axis gives `input` itself."""
def flip(input: Tensor, *axes: Dims, dims: Sequence[builtins.int] | None = None) -> Tensor:
    """Return a copy in which the given axes run backwards."""
def fliplr(input: Tensor) -> Tensor:
    """Return a copy in which the second axis runs backwards."""
def flipud(input: Tensor) -> Tensor:
    """Return a copy in which the first axis runs backwards."""
def floor_divide(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `input / other`, rounded down."""
def from_numpy(ndarray: NDArray[Any]) -> Tensor:
    """Return a tensor on the memory of a NumPy array. Its storage cannot be resized."""
def full(size: Sequence[builtins.int], fill_value: Tensor | Number, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return a tensor filled with one number, whose type gives the default dtype."""
def full_like(input: Tensor, fill_value: Tensor | Number, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return a tensor like `input` that is filled with one number."""
def ge(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where `input >= other`."""
def gt(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where `input > other`."""
def hamming_window(window_length: builtins.int, periodic: builtins.bool = True, alpha: builtins.float = 0.54, beta: builtins.float = 0.46, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return one period of a cosine with mean `alpha` and amplitude `beta`."""
def hann_window(window_length: builtins.int, periodic: builtins.bool = True, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return one period of a cosine that rises from 0 to 1."""
def hsplit(input: Tensor, indices_or_sections: builtins.int | Sequence[builtins.int]) -> builtins.tuple[Tensor, ...]:
    """Cut the second axis, or that of a vector, at the given indices or into equal pieces."""
def hstack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """Join tensors along the second axis, or vectors along their only one."""
def imag(input: Tensor) -> Tensor:
    """View the imaginary parts of a complex tensor."""
def is_conj(input: Tensor) -> builtins.bool:
    """Return False, since no conjugation or negation is ever pending."""
def is_neg(input: Tensor) -> builtins.bool:
    """Return False, since no conjugation or negation is ever pending."""
def kaiser_window(window_length: builtins.int, periodic: builtins.bool = True, beta: builtins.float = 12.0, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return Kaiser's window, which narrows as `beta` grows."""
def kthvalue(input: Tensor, k: builtins.int, dim: builtins.int = -1, keepdim: builtins.bool = False, *, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return the `k`th smallest element along `dim`, counting from 1, and its index."""
def le(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where `input <= other`."""
def linspace(start: Tensor | Number, end: Tensor | Number, steps: builtins.int, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return `steps` evenly spaced numbers from `start` to `end`, both included."""
def logcumsumexp(input: Tensor, dim: builtins.int, *, out: Tensor | None = None) -> Tensor:
    """Return log(cumsum(exp(input))) along `dim`, without overflow."""
def logspace(start: Tensor | Number, end: Tensor | Number, steps: builtins.int, base: builtins.float = 10.0, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return `base` to the powers `linspace(start, end, steps)`."""
def logsumexp(input: Tensor, dim: Dims, keepdim: builtins.bool = False, *, out: Tensor | None = None) -> Tensor:
    """Return log(sum(exp(input))) over `dim`, without overflow."""
def lt(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where `input < other`."""
def matmul(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the matrix product over the last two axes, broadcasting the others."""
def max(input: Tensor, dim: builtins.int | Tensor | None = None, keepdim: builtins.bool = False, *, other: Tensor | None = None, out: Tensor | Sequence[Tensor] | None = None) -> Any:
    """Return the largest value, `(values, indices)` along `dim`, or the `maximum` with a tensor."""
def mean(input: Tensor, dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None, out: Tensor | None = None) -> Tensor:
    """Return the mean over `dim`, or of all elements."""
def median(input: Tensor, dim: builtins.int | None = None, keepdim: builtins.bool = False, *, out: Tensor | Sequence[Tensor] | None = None) -> Any:
    """Return the lower median of all elements, or `(values, indices)` along `dim`."""
def meshgrid(*tensors: Tensor | Sequence[Tensor], indexing: builtins.str | None = None) -> builtins.tuple[Tensor, ...]:
    """Expand each vector along its own axis of a grid. 'xy' swaps the first two axes."""
def min(input: Tensor, dim: builtins.int | Tensor | None = None, keepdim: builtins.bool = False, *, other: Tensor | None = None, out: Tensor | Sequence[Tensor] | None = None) -> Any:
    """Like `max`, for the smallest."""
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
def nanmean(input: Tensor, dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None, out: Tensor | None = None) -> Tensor:
    """Like `mean`, leaving out NaN."""
def nanmedian(input: Tensor, dim: builtins.int | None = None, keepdim: builtins.bool = False, *, out: Tensor | Sequence[Tensor] | None = None) -> Any:
    """Like `median`, leaving out NaN."""
def nansum(input: Tensor, dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None, out: Tensor | None = None) -> Tensor:
    """Like `sum`, counting NaN as zero."""
def narrow(input: Tensor, dim: builtins.int, start: builtins.int, length: builtins.int) -> Tensor:
    """Keep `length` positions of an axis, from `start` on."""
def ne(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return where `input != other`."""
def neg(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `-input`."""
def norm(input: Tensor, p: Number | builtins.str | None = 'fro', dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None, out: Tensor | None = None) -> Tensor:
    """Return the vector norm of order `p`, or the Frobenius ('fro') or nuclear ('nuc') norm."""
def ones(*sizes: Dims, size: Sequence[builtins.int] | None = None, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return a tensor of ones."""
def ones_like(input: Tensor, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return a tensor of ones like `input`."""
def permute(input: Tensor, *order: Dims, dims: Sequence[builtins.int] | None = None) -> Tensor:
    """Put the axes in the given order."""
def prod(input: Tensor, dim: builtins.int | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None, out: Tensor | None = None) -> Tensor:
    """Return the product along `dim`, or of all elements."""
def ravel(input: Tensor) -> Tensor:
    """Return the elements as a contiguous vector, which is a view only of a contiguous tensor."""
def real(input: Tensor) -> Tensor:
    """View the real parts. A tensor that is not complex is its own real part."""
def reciprocal(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `1 / input`."""
def renorm(input: Tensor, p: builtins.float, dim: builtins.int, maxnorm: builtins.float, *, out: Tensor | None = None) -> Tensor:
    """Scale down each slice along `dim` whose norm of order `p` exceeds `maxnorm`."""
def reshape(input: Tensor, *sizes: Dims, shape: Sequence[builtins.int] | None = None) -> Tensor:
    """Take a new shape: a view if the strides allow it, else a copy. One size may be -1."""
def resolve_conj(input: Tensor) -> Tensor:
    """Return `input` itself, since no conjugation or negation is ever pending."""
def resolve_neg(input: Tensor) -> Tensor:
    """Return `input` itself, since no conjugation or negation is ever pending."""
def roll(input: Tensor, shifts: Dims, dims: Dims = ...) -> Tensor:
    """Shift along axes, or through all elements in order. What falls off comes round again."""
def rot90(input: Tensor, k: builtins.int = 1, dims: Sequence[builtins.int] = ...) -> Tensor:
    """Turn by `k` right angles, from the first of `dims` towards the second."""
def row_stack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """Join tensors along the first axis, taking vectors as rows."""
def scalar_tensor(s: Tensor | Number, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return a tensor without dimensions, by default of the default dtype."""
def select(input: Tensor, dim: builtins.int, index: builtins.int) -> Tensor:
    """Fix an axis at one position and drop it."""
def sort(input: Tensor, dim: builtins.int = -1, descending: builtins.bool = False, *, stable: builtins.bool | None = False, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return the values in order along `dim`, and where each came from."""
def split(tensor: Tensor, split_size_or_sections: builtins.int | Sequence[builtins.int], dim: builtins.int = 0) -> builtins.tuple[Tensor, ...]:
    """Cut an axis into pieces of the given sizes, or of one size with a shorter last piece."""
def split_with_sizes(input: Tensor, split_sizes: Sequence[builtins.int], dim: builtins.int = 0) -> builtins.tuple[Tensor, ...]:
    """Cut an axis into pieces of the given sizes."""
def squeeze(input: Tensor, *axes: Dims, dim: Dims | None = None) -> Tensor:
    """Drop the axes of size 1, or those of them that are named."""
def stack(tensors: Sequence[Tensor], dim: builtins.int = 0, *, out: Tensor | None = None) -> Tensor:
    """Join tensors of one shape along a new axis."""
def std(input: Tensor, dim: Dims | None = None, unbiased: builtins.bool | None = None, keepdim: builtins.bool = False, *, correction: builtins.float | None = None, out: Tensor | None = None) -> Tensor:
    """Return the square root of `var`."""
def std_mean(input: Tensor, dim: Dims | None = None, unbiased: builtins.bool | None = None, keepdim: builtins.bool = False, *, correction: builtins.float | None = None) -> builtins.tuple[Tensor, Tensor]:
    """Return `std` and `mean`."""
def sub(input: Tensor | Number, other: Tensor | Number, *, alpha: Number = 1, out: Tensor | None = None) -> Tensor:
    """Return `input - alpha * other`."""
def sum(input: Tensor, dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None, out: Tensor | None = None) -> Tensor:
    """Return the sum over `dim`, or of all elements."""
def swapaxes(input: Tensor, axis0: builtins.int, axis1: builtins.int) -> Tensor:
    """Swap two axes."""
def swapdims(input: Tensor, dim0: builtins.int, dim1: builtins.int) -> Tensor:
    """Swap two axes."""
def t(input: Tensor) -> Tensor:
    """Transpose a matrix. A vector or a single value stays as it is."""
def tensor(data: builtins.object, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return a copy of a number, nested sequences of numbers, an array or a tensor."""
def tensor_split(input: Tensor, indices_or_sections: builtins.int | Sequence[builtins.int] | Tensor | None = None, dim: builtins.int = 0, *, sections: builtins.int | None = None, indices: Sequence[builtins.int] | None = None) -> builtins.tuple[Tensor, ...]:
    """Cut an axis at the given indices, or into that many pieces whose sizes differ by at most 1."""
def topk(input: Tensor, k: builtins.int, dim: builtins.int = -1, largest: builtins.bool = True, sorted: builtins.bool = True, *, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return the `k` largest or smallest elements along `dim`, in order, and their indices."""
def trace(input: Tensor) -> Tensor:
    """Sum the main diagonal of a matrix."""
def transpose(input: Tensor, dim0: builtins.int, dim1: builtins.int) -> Tensor:
    """Swap two axes."""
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
def unbind(input: Tensor, dim: builtins.int = 0) -> builtins.tuple[Tensor, ...]:
    """Return the view at each position of an axis."""
def unflatten(input: Tensor, dim: builtins.int, sizes: Sequence[builtins.int]) -> Tensor:
    """Split an axis into several, without copying. One size may be -1."""
def unsqueeze(input: Tensor, dim: builtins.int) -> Tensor:
    """Add an axis of size 1, which becomes axis `dim`."""
def var(input: Tensor, dim: Dims | None = None, unbiased: builtins.bool | None = None, keepdim: builtins.bool = False, *, correction: builtins.float | None = None, out: Tensor | None = None) -> Tensor:
    """Return the sum of squared deviations over `dim`, divided by their count less `correction`."""
def var_mean(input: Tensor, dim: Dims | None = None, unbiased: builtins.bool | None = None, keepdim: builtins.bool = False, *, correction: builtins.float | None = None) -> builtins.tuple[Tensor, Tensor]:
    """Return `var` and `mean`."""
def view_as_complex(input: Tensor) -> Tensor:
    """View the pairs of real numbers along the last axis as complex numbers."""
def view_as_real(input: Tensor) -> Tensor:
    """View complex numbers as pairs of real ones, along a new last axis."""
def vsplit(input: Tensor, indices_or_sections: builtins.int | Sequence[builtins.int]) -> builtins.tuple[Tensor, ...]:
    """Cut the first of several axes at the given indices or into equal pieces."""
def vstack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """Join tensors along the first axis, taking vectors as rows."""
def zero_(input: Tensor) -> Tensor:
    """Set every element to zero."""
def zeros(*sizes: Dims, size: Sequence[builtins.int] | None = None, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return a tensor of zeros."""
def zeros_like(input: Tensor, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
    """Return a tensor of zeros like `input`."""
