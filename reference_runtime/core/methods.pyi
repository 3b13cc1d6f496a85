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
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims
from reference_runtime.ops.framework.promotion import Number
from reference_runtime.ops.framework.tuples import Results
from reference_runtime.ops.gradients import HookHandle
from reference_runtime.ops.gradients import Tensors
from reference_runtime.ops.indexing import Index
from typing import Any
class TensorMethods(TensorHandle):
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
    def clone(self) -> Tensor:
        """Return a copy on new storage, with the axes in the same order in memory."""
    def contiguous(self) -> Tensor:
        """Return `input` itself if it is contiguous, else a contiguous copy."""
    def copy_(self, other: Tensor) -> Tensor:
        """Overwrite the elements with those of `other`, broadcast and converted."""
    def count_nonzero(self, dim: Dims | None = None) -> Tensor:
        """Return the number of non-zero elements over `dim`, or in all."""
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
    def dist(self, other: Tensor, p: Number = 2) -> Tensor:
        """Return the norm of order `p` of the difference."""
    def div(self, other: Tensor | Number, *, rounding_mode: builtins.str | None = None) -> Tensor:
        """Return `input / other`, rounded down ('floor') or towards zero ('trunc') if asked."""
    def div_(self, other: Tensor | Number, *, rounding_mode: builtins.str | None = None) -> Tensor:
        """Return `input / other`, rounded down ('floor') or towards zero ('trunc') if asked."""
    def eq(self, other: Tensor | Number) -> Tensor:
        """Return where `input == other`."""
    def eq_(self, other: Tensor | Number) -> Tensor:
        """Return where `input == other`."""
    def expand(self, *sizes: Dims, size: Sequence[builtins.int] | None = None) -> Tensor:
        """Repeat axes of size 1, and add leading axes, without copying. -1 keeps a size."""
    def fill_(self, value: Tensor | Number) -> Tensor:
        """Set every element to `value`, a number or a tensor without dimensions."""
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
    def lt(self, other: Tensor | Number) -> Tensor:
        """Return where `input < other`."""
    def lt_(self, other: Tensor | Number) -> Tensor:
        """Return where `input < other`."""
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
    def retain_grad(self) -> None:
        """Fill `.grad` during `backward` even though the tensor is no leaf."""
    def select(self, dim: builtins.int, index: builtins.int) -> Tensor:
        """Fix an axis at one position and drop it."""
    def sort(self, dim: builtins.int = -1, descending: builtins.bool = False, *, stable: builtins.bool | None = False) -> Results:
        """Return the values in order along `dim`, and where each came from."""
    def squeeze(self, *axes: Dims, dim: Dims | None = None) -> Tensor:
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
    def t(self) -> Tensor:
        """Transpose a matrix. A vector or a single value stays as it is."""
    def topk(self, k: builtins.int, dim: builtins.int = -1, largest: builtins.bool = True, sorted: builtins.bool = True) -> Results:
        """Return the `k` largest or smallest elements along `dim`, in order, and their indices."""
    def transpose(self, dim0: builtins.int, dim1: builtins.int) -> Tensor:
        """Swap two axes."""
    def true_divide(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, in floating point even for integers."""
    def true_divide_(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, in floating point even for integers."""
    def unsqueeze(self, dim: builtins.int) -> Tensor:
        """Add an axis of size 1, which becomes axis `dim`."""
    def var(self, dim: Dims | None = None, unbiased: builtins.bool | None = None, keepdim: builtins.bool = False, *, correction: builtins.float | None = None) -> Tensor:
        """Return the sum of squared deviations over `dim`, divided by their count less `correction`."""
    def view(self, *sizes: Dims, size: Sequence[builtins.int] | None = None) -> Tensor:
        """Take a new shape without copying. One size may be -1."""
