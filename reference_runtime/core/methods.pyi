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
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims
from reference_runtime.ops.framework.promotion import Number
from reference_runtime.ops.framework.tuples import Results
from reference_runtime.ops.gradients import HookHandle
from reference_runtime.ops.gradients import Tensors
from reference_runtime.ops.indexing import Index
from typing import Any
class TensorMethods(TensorHandle):
    @property
    def H(self) -> Tensor:
        """The conjugate transpose of a matrix."""
    @property
    def T(self) -> Tensor:
        """The tensor with its axes in reverse order."""
    def __add__(self, other: Tensor | Number) -> Tensor:
        """Return `input + alpha * other`."""
    def __eq__(self, other: Tensor | Number) -> Tensor:
        """Return where `input == other`."""
    def __floordiv__(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, rounded down."""
    def __ge__(self, other: Tensor | Number) -> Tensor:
        """Return where `input >= other`."""
    def __getitem__(self, index: Index) -> Tensor:
        """Return the view that `index` selects."""
    def __gt__(self, other: Tensor | Number) -> Tensor:
        """Return where `input > other`."""
    def __iadd__(self, other: Tensor | Number) -> Tensor:
        """Return `input + alpha * other`."""
    def __ifloordiv__(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, rounded down."""
    def __imul__(self, other: Tensor | Number) -> Tensor:
        """Return `input * other`."""
    def __isub__(self, other: Tensor | Number) -> Tensor:
        """Return `input - alpha * other`."""
    def __itruediv__(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, in floating point even for integers."""
    def __le__(self, other: Tensor | Number) -> Tensor:
        """Return where `input <= other`."""
    def __lt__(self, other: Tensor | Number) -> Tensor:
        """Return where `input < other`."""
    def __matmul__(self, other: Tensor) -> Tensor:
        """Return the matrix product over the last two axes, broadcasting the others."""
    def __mul__(self, other: Tensor | Number) -> Tensor:
        """Return `input * other`."""
    def __ne__(self, other: Tensor | Number) -> Tensor:
        """Return where `input != other`."""
    def __neg__(self) -> Tensor:
        """Return `-input`."""
    def __radd__(self, other: Tensor | Number) -> Tensor:
        """Return `input + alpha * other`."""
    def __rfloordiv__(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, rounded down."""
    def __rmatmul__(self, other: Tensor) -> Tensor:
        """Return the matrix product over the last two axes, broadcasting the others."""
    def __rmul__(self, other: Tensor | Number) -> Tensor:
        """Return `input * other`."""
    def __rsub__(self, other: Tensor | Number) -> Tensor:
        """Return `input - alpha * other`."""
    def __rtruediv__(self, other: Number) -> Tensor:
        """Return `other / input`, rounding the reciprocal first as PyTorch does."""
    def __setitem__(self, index: Index, value: Tensor | Number) -> None:
        """Write `value`, broadcast and converted, to the elements that `index` selects."""
    def __sub__(self, other: Tensor | Number) -> Tensor:
        """Return `input - alpha * other`."""
    def __truediv__(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, in floating point even for integers."""
    def add(self, other: Tensor | Number, *, alpha: Number = 1) -> Tensor:
        """Return `input + alpha * other`."""
    def add_(self, other: Tensor | Number, *, alpha: Number = 1) -> Tensor:
        """Return `input + alpha * other`."""
    def adjoint(self) -> Tensor:
        """Return the conjugate transpose of each matrix."""
    def all(self, dim: Dims | None = None, keepdim: builtins.bool = False) -> Tensor:
        """Return whether every element over `dim` is non-zero. An empty `dim` reduces nothing."""
    def amax(self, dim: Dims | None = None, keepdim: builtins.bool = False) -> Tensor:
        """Return the largest value over `dim`, or of all."""
    def amin(self, dim: Dims | None = None, keepdim: builtins.bool = False) -> Tensor:
        """Return the smallest value over `dim`, or of all."""
    def aminmax(self, *, dim: builtins.int | None = None, keepdim: builtins.bool = False) -> Results:
        """Return the smallest and the largest value along `dim`, or of all."""
    def any(self, dim: Dims | None = None, keepdim: builtins.bool = False) -> Tensor:
        """Return whether some element over `dim` is non-zero. An empty `dim` reduces nothing."""
    def argmax(self, dim: builtins.int | None = None, keepdim: builtins.bool = False) -> Tensor:
        """Return the index of the largest element along `dim`, or in the flattened tensor."""
    def argmin(self, dim: builtins.int | None = None, keepdim: builtins.bool = False) -> Tensor:
        """Return the index of the smallest element along `dim`, or in the flattened tensor."""
    def argsort(self, dim: builtins.int = -1, descending: builtins.bool = False, *, stable: builtins.bool = False) -> Tensor:
        """Return the indices of `sort`."""
    def as_strided(self, size: Sequence[builtins.int], stride: Sequence[builtins.int], storage_offset: builtins.int | None = None) -> Tensor:
        """View the storage with any sizes and strides. The offset defaults to that of `input`."""
    def as_strided_(self, size: Sequence[builtins.int], stride: Sequence[builtins.int], storage_offset: builtins.int | None = None) -> Tensor:
        """View the storage with any sizes and strides. The offset defaults to that of `input`."""
    def backward(self, gradient: Tensor | None = None, retain_graph: builtins.bool | None = None, create_graph: builtins.bool = False, inputs: Tensors | None = None) -> None:
        """Add the gradient of this tensor to `.grad` of each leaf that it depends on."""
    def bfloat16(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to bfloat16."""
    def bool(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to bool."""
    def broadcast_to(self, *sizes: Dims, size: Sequence[builtins.int] | None = None) -> Tensor:
        """Expand to a shape."""
    def byte(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to uint8."""
    def cdouble(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to complex128."""
    def cfloat(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to complex64."""
    def char(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to int8."""
    def chunk(self, chunks: builtins.int, dim: builtins.int = 0) -> builtins.tuple[Tensor, ...]:
        """Cut an axis into at most `chunks` pieces of one size, with a shorter last piece."""
    def clone(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Return a copy on new storage, by default with the axes in the same order in memory."""
    def conj(self) -> Tensor:
        """Return the complex conjugate, as a copy. A tensor that is not complex is its own."""
    def contiguous(self, *, memory_format: MemoryFormat = ...) -> Tensor:
        """Return `input` itself if it is contiguous in a memory format, else a copy that is."""
    def copy_(self, other: Tensor | Number, non_blocking: builtins.bool = False) -> Tensor:
        """Overwrite the elements with those of `other`, broadcast and converted."""
    def count_nonzero(self, dim: Dims | None = None) -> Tensor:
        """Return the number of non-zero elements over `dim`, or in all."""
    def cpu(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Return the tensor on the CPU."""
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
    def dist(self, other: Tensor, p: Number = 2) -> Tensor:
        """Return the norm of order `p` of the difference."""
    def div(self, other: Tensor | Number, *, rounding_mode: builtins.str | None = None) -> Tensor:
        """Return `input / other`, rounded down ('floor') or towards zero ('trunc') if asked."""
    def div_(self, other: Tensor | Number, *, rounding_mode: builtins.str | None = None) -> Tensor:
        """Return `input / other`, rounded down ('floor') or towards zero ('trunc') if asked."""
    def double(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to float64."""
    def dsplit(self, indices_or_sections: builtins.int | Sequence[builtins.int]) -> builtins.tuple[Tensor, ...]:
        """Cut the third axis at the given indices or into equal pieces."""
    def eq(self, other: Tensor | Number) -> Tensor:
        """Return where `input == other`."""
    def eq_(self, other: Tensor | Number) -> Tensor:
        """Return where `input == other`."""
    def expand(self, *sizes: Dims, size: Sequence[builtins.int] | None = None) -> Tensor:
        """Repeat axes of size 1, and add leading axes, without copying. -1 keeps a size."""
    def expand_as(self, other: Tensor) -> Tensor:
        """Expand to the shape of `other`."""
    def fill_(self, value: Tensor | Number) -> Tensor:
        """Set every element to `value`, a number or a tensor without dimensions."""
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
    def floor_divide(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, rounded down."""
    def floor_divide_(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, rounded down."""
    def ge(self, other: Tensor | Number) -> Tensor:
        """Return where `input >= other`."""
    def ge_(self, other: Tensor | Number) -> Tensor:
        """Return where `input >= other`."""
    def gt(self, other: Tensor | Number) -> Tensor:
        """Return where `input > other`."""
    def gt_(self, other: Tensor | Number) -> Tensor:
        """Return where `input > other`."""
    def half(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to float16."""
    def hsplit(self, indices_or_sections: builtins.int | Sequence[builtins.int]) -> builtins.tuple[Tensor, ...]:
        """Cut the second axis, or that of a vector, at the given indices or into equal pieces."""
    @property
    def imag(self) -> Tensor:
        """View the imaginary parts of a complex tensor."""
    def int(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to int32."""
    def is_conj(self) -> builtins.bool:
        """Return False, since no conjugation or negation is ever pending."""
    def is_contiguous(self, *, memory_format: MemoryFormat = ...) -> builtins.bool:
        """Return whether the elements lie in the order of a memory format, with no gaps."""
    def is_neg(self) -> builtins.bool:
        """Return False, since no conjugation or negation is ever pending."""
    def kthvalue(self, k: builtins.int, dim: builtins.int = -1, keepdim: builtins.bool = False) -> Results:
        """Return the `k`th smallest element along `dim`, counting from 1, and its index."""
    def le(self, other: Tensor | Number) -> Tensor:
        """Return where `input <= other`."""
    def le_(self, other: Tensor | Number) -> Tensor:
        """Return where `input <= other`."""
    def logcumsumexp(self, dim: builtins.int) -> Tensor:
        """Return log(cumsum(exp(input))) along `dim`, without overflow."""
    def logsumexp(self, dim: Dims, keepdim: builtins.bool = False) -> Tensor:
        """Return log(sum(exp(input))) over `dim`, without overflow."""
    def long(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to int64."""
    def lt(self, other: Tensor | Number) -> Tensor:
        """Return where `input < other`."""
    def lt_(self, other: Tensor | Number) -> Tensor:
        """Return where `input < other`."""
    @property
    def mH(self) -> Tensor:
        """The conjugate transpose of each matrix."""
    @property
    def mT(self) -> Tensor:
        """The tensor with its last two axes swapped."""
    def matmul(self, other: Tensor) -> Tensor:
        """Return the matrix product over the last two axes, broadcasting the others."""
    def max(self, dim: builtins.int | Tensor | None = None, keepdim: builtins.bool = False, *, other: Tensor | None = None) -> Any:
        """Return the largest value, `(values, indices)` along `dim`, or the `maximum` with a tensor."""
    def mean(self, dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None) -> Tensor:
        """Return the mean over `dim`, or of all elements."""
    def median(self, dim: builtins.int | None = None, keepdim: builtins.bool = False) -> Any:
        """Return the lower median of all elements, or `(values, indices)` along `dim`."""
    def min(self, dim: builtins.int | Tensor | None = None, keepdim: builtins.bool = False, *, other: Tensor | None = None) -> Any:
        """Like `max`, for the smallest."""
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
    def nanmean(self, dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None) -> Tensor:
        """Like `mean`, leaving out NaN."""
    def nanmedian(self, dim: builtins.int | None = None, keepdim: builtins.bool = False) -> Any:
        """Like `median`, leaving out NaN."""
    def nansum(self, dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None) -> Tensor:
        """Like `sum`, counting NaN as zero."""
    def narrow(self, dim: builtins.int, start: builtins.int, length: builtins.int) -> Tensor:
        """Keep `length` positions of an axis, from `start` on."""
    def ne(self, other: Tensor | Number) -> Tensor:
        """Return where `input != other`."""
    def ne_(self, other: Tensor | Number) -> Tensor:
        """Return where `input != other`."""
    def neg(self) -> Tensor:
        """Return `-input`."""
    def neg_(self) -> Tensor:
        """Return `-input`."""
    def new_empty(self, *sizes: Dims, size: Sequence[builtins.int] | None = None, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False) -> Tensor:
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
    def norm(self, p: Number | builtins.str | None = 'fro', dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None) -> Tensor:
        """Return the vector norm of order `p`, or the Frobenius ('fro') or nuclear ('nuc') norm."""
    def permute(self, *order: Dims, dims: Sequence[builtins.int] | None = None) -> Tensor:
        """Put the axes in the given order."""
    def prod(self, dim: builtins.int | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None) -> Tensor:
        """Return the product along `dim`, or of all elements."""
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
    def renorm(self, p: builtins.float, dim: builtins.int, maxnorm: builtins.float) -> Tensor:
        """Scale down each slice along `dim` whose norm of order `p` exceeds `maxnorm`."""
    def renorm_(self, p: builtins.float, dim: builtins.int, maxnorm: builtins.float) -> Tensor:
        """Scale down each slice along `dim` whose norm of order `p` exceeds `maxnorm`."""
    def requires_grad_(self, requires_grad: builtins.bool = True) -> Tensor:
        """Start or stop recording operations on a leaf."""
    def reshape(self, *sizes: Dims, shape: Sequence[builtins.int] | None = None) -> Tensor:
        """Take a new shape: a view if the strides allow it, else a copy. One size may be -1."""
    def reshape_as(self, other: Tensor) -> Tensor:
        """Take the shape of `other`, copying only if the strides demand it."""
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
    def select(self, dim: builtins.int, index: builtins.int) -> Tensor:
        """Fix an axis at one position and drop it."""
    def short(self, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """Convert to int16."""
    def sort(self, dim: builtins.int = -1, descending: builtins.bool = False, *, stable: builtins.bool | None = False) -> Results:
        """Return the values in order along `dim`, and where each came from."""
    def split(self, split_size: builtins.int | Sequence[builtins.int], dim: builtins.int = 0) -> builtins.tuple[Tensor, ...]:
        """Cut an axis into pieces of the given sizes, or of one size with a shorter last piece."""
    def split_with_sizes(self, split_sizes: Sequence[builtins.int], dim: builtins.int = 0) -> builtins.tuple[Tensor, ...]:
        """Cut an axis into pieces of the given sizes."""
    def squeeze(self, *axes: Dims, dim: Dims | None = None) -> Tensor:
        """Drop the axes of size 1, or those of them that are named."""
    def squeeze_(self, *axes: Dims, dim: Dims | None = None) -> Tensor:
        """Drop the axes of size 1, or those of them that are named."""
    def std(self, dim: Dims | None = None, unbiased: builtins.bool | None = None, keepdim: builtins.bool = False, *, correction: builtins.float | None = None) -> Tensor:
        """Return the square root of `var`."""
    def sub(self, other: Tensor | Number, *, alpha: Number = 1) -> Tensor:
        """Return `input - alpha * other`."""
    def sub_(self, other: Tensor | Number, *, alpha: Number = 1) -> Tensor:
        """Return `input - alpha * other`."""
    def sum(self, dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None) -> Tensor:
        """Return the sum over `dim`, or of all elements."""
    def sum_to_size(self, *size: builtins.int | Sequence[builtins.int]) -> Tensor:
        """Undo a broadcast from `size`, by summing."""
    def swapaxes(self, axis0: builtins.int, axis1: builtins.int) -> Tensor:
        """Swap two axes."""
    def swapaxes_(self, axis0: builtins.int, axis1: builtins.int) -> Tensor:
        """Swap two axes."""
    def swapdims(self, dim0: builtins.int, dim1: builtins.int) -> Tensor:
        """Swap two axes."""
    def swapdims_(self, dim0: builtins.int, dim1: builtins.int) -> Tensor:
        """Swap two axes."""
    def t(self) -> Tensor:
        """Transpose a matrix. A vector or a single value stays as it is."""
    def t_(self) -> Tensor:
        """Transpose a matrix. A vector or a single value stays as it is."""
    def tensor_split(self, indices_or_sections: builtins.int | Sequence[builtins.int] | Tensor | None = None, dim: builtins.int = 0, *, sections: builtins.int | None = None, indices: Sequence[builtins.int] | None = None) -> builtins.tuple[Tensor, ...]:
        """Cut an axis at the given indices, or into that many pieces whose sizes differ by at most 1."""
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
    def type(self, dtype: DType | builtins.str | None = None, non_blocking: builtins.bool = False, *, memory_format: MemoryFormat | None = None) -> Tensor | builtins.str:
        """Convert to a dtype or a type such as 'torch.FloatTensor'. Without one, name the type."""
    def type_as(self, other: Tensor) -> Tensor:
        """Convert to the dtype and device of `other`."""
    def unbind(self, dim: builtins.int = 0) -> builtins.tuple[Tensor, ...]:
        """Return the view at each position of an axis."""
    def unflatten(self, dim: builtins.int, sizes: Sequence[builtins.int]) -> Tensor:
        """Split an axis into several, without copying. One size may be -1."""
    def unfold(self, dimension: builtins.int, size: builtins.int, step: builtins.int) -> Tensor:
        """Slide a window along an axis, `step` at a time. A new last axis runs through the window."""
    def unsqueeze(self, dim: builtins.int) -> Tensor:
        """Add an axis of size 1, which becomes axis `dim`."""
    def unsqueeze_(self, dim: builtins.int) -> Tensor:
        """Add an axis of size 1, which becomes axis `dim`."""
    def var(self, dim: Dims | None = None, unbiased: builtins.bool | None = None, keepdim: builtins.bool = False, *, correction: builtins.float | None = None) -> Tensor:
        """Return the sum of squared deviations over `dim`, divided by their count less `correction`."""
    def view(self, *sizes: Dims | DType, size: Sequence[builtins.int] | None = None, dtype: DType | None = None) -> Tensor:
        """Take a new shape without copying (one size may be -1), or read the bytes as a dtype."""
    def view_as(self, other: Tensor) -> Tensor:
        """Take the shape of `other` without copying."""
    def vsplit(self, indices_or_sections: builtins.int | Sequence[builtins.int]) -> builtins.tuple[Tensor, ...]:
        """Cut the first of several axes at the given indices or into equal pieces."""
    def zero_(self) -> Tensor:
        """Set every element to zero."""
