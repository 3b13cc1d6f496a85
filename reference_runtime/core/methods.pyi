# Generated from the op declarations by `python -m reference_runtime.codegen`. Do not edit.
# ruff: noqa
# fmt: off
# mypy: disable-error-code="override, misc"
from reference_runtime.core.handle import TensorHandle
from collections.abc import Sequence
from reference_runtime.core.dtypes import DType
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims
from reference_runtime.ops.framework.promotion import Number
from reference_runtime.ops.indexing import Index
class TensorMethods(TensorHandle):
    def __getitem__(self, index: Index) -> Tensor:
        """Return the view that `index` selects."""
    def __rtruediv__(self, other: Number) -> Tensor:
        """Return `other / input`, rounding the reciprocal first as PyTorch does."""
    def __setitem__(self, index: Index, value: Tensor | Number) -> None:
        """Write `value`, broadcast and converted, to the elements that `index` selects."""
    def add(self, other: Tensor | Number, *, alpha: Number = 1) -> Tensor:
        """Return `input + alpha * other`."""
    def add_(self, other: Tensor | Number, *, alpha: Number = 1) -> Tensor:
        """Return `input + alpha * other`."""
    def __add__(self, other: Tensor | Number) -> Tensor:
        """Return `input + alpha * other`."""
    def __radd__(self, other: Tensor | Number) -> Tensor:
        """Return `input + alpha * other`."""
    def __iadd__(self, other: Tensor | Number) -> Tensor:
        """Return `input + alpha * other`."""
    def as_strided(self, size: Sequence[int], stride: Sequence[int], storage_offset: int | None = None) -> Tensor:
        """View the storage with any sizes and strides. The offset defaults to that of `input`."""
    def clone(self) -> Tensor:
        """Return a copy on new storage, with the axes in the same order in memory."""
    def contiguous(self) -> Tensor:
        """Return `input` itself if it is contiguous, else a contiguous copy."""
    def copy_(self, other: Tensor) -> Tensor:
        """Overwrite the elements with those of `other`, broadcast and converted."""
    def div(self, other: Tensor | Number, *, rounding_mode: str | None = None) -> Tensor:
        """Return `input / other`, rounded down ("floor") or towards zero ("trunc") if asked."""
    def div_(self, other: Tensor | Number, *, rounding_mode: str | None = None) -> Tensor:
        """Return `input / other`, rounded down ("floor") or towards zero ("trunc") if asked."""
    def eq(self, other: Tensor | Number) -> Tensor:
        """Return where `input == other`."""
    def eq_(self, other: Tensor | Number) -> Tensor:
        """Return where `input == other`."""
    def __eq__(self, other: Tensor | Number) -> Tensor:
        """Return where `input == other`."""
    def expand(self, *sizes: Dims, size: Sequence[int] | None = None) -> Tensor:
        """Repeat axes of size 1, and add leading axes, without copying. -1 keeps a size."""
    def fill_(self, value: Tensor | Number) -> Tensor:
        """Set every element to `value`, a number or a tensor without dimensions."""
    def floor_divide(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, rounded down."""
    def floor_divide_(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, rounded down."""
    def __floordiv__(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, rounded down."""
    def __rfloordiv__(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, rounded down."""
    def __ifloordiv__(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, rounded down."""
    def ge(self, other: Tensor | Number) -> Tensor:
        """Return where `input >= other`."""
    def ge_(self, other: Tensor | Number) -> Tensor:
        """Return where `input >= other`."""
    def __ge__(self, other: Tensor | Number) -> Tensor:
        """Return where `input >= other`."""
    def gt(self, other: Tensor | Number) -> Tensor:
        """Return where `input > other`."""
    def gt_(self, other: Tensor | Number) -> Tensor:
        """Return where `input > other`."""
    def __gt__(self, other: Tensor | Number) -> Tensor:
        """Return where `input > other`."""
    def le(self, other: Tensor | Number) -> Tensor:
        """Return where `input <= other`."""
    def le_(self, other: Tensor | Number) -> Tensor:
        """Return where `input <= other`."""
    def __le__(self, other: Tensor | Number) -> Tensor:
        """Return where `input <= other`."""
    def lt(self, other: Tensor | Number) -> Tensor:
        """Return where `input < other`."""
    def lt_(self, other: Tensor | Number) -> Tensor:
        """Return where `input < other`."""
    def __lt__(self, other: Tensor | Number) -> Tensor:
        """Return where `input < other`."""
    def matmul(self, other: Tensor) -> Tensor:
        """Return the matrix product over the last two axes, broadcasting the others."""
    def __matmul__(self, other: Tensor) -> Tensor:
        """Return the matrix product over the last two axes, broadcasting the others."""
    def __rmatmul__(self, other: Tensor) -> Tensor:
        """Return the matrix product over the last two axes, broadcasting the others."""
    def mul(self, other: Tensor | Number) -> Tensor:
        """Return `input * other`."""
    def mul_(self, other: Tensor | Number) -> Tensor:
        """Return `input * other`."""
    def __mul__(self, other: Tensor | Number) -> Tensor:
        """Return `input * other`."""
    def __rmul__(self, other: Tensor | Number) -> Tensor:
        """Return `input * other`."""
    def __imul__(self, other: Tensor | Number) -> Tensor:
        """Return `input * other`."""
    def narrow(self, dim: int, start: int, length: int) -> Tensor:
        """Keep `length` positions of an axis, from `start` on."""
    def ne(self, other: Tensor | Number) -> Tensor:
        """Return where `input != other`."""
    def ne_(self, other: Tensor | Number) -> Tensor:
        """Return where `input != other`."""
    def __ne__(self, other: Tensor | Number) -> Tensor:
        """Return where `input != other`."""
    def neg(self) -> Tensor:
        """Return `-input`."""
    def neg_(self) -> Tensor:
        """Return `-input`."""
    def __neg__(self) -> Tensor:
        """Return `-input`."""
    def permute(self, *order: Dims, dims: Sequence[int] | None = None) -> Tensor:
        """Put the axes in the given order."""
    def reciprocal(self) -> Tensor:
        """Return `1 / input`."""
    def reciprocal_(self) -> Tensor:
        """Return `1 / input`."""
    def reshape(self, *sizes: Dims, shape: Sequence[int] | None = None) -> Tensor:
        """Take a new shape: a view if the strides allow it, else a copy. One size may be -1."""
    def select(self, dim: int, index: int) -> Tensor:
        """Fix an axis at one position and drop it."""
    def squeeze(self, *axes: Dims, dim: Dims | None = None) -> Tensor:
        """Drop the axes of size 1, or those of them that are named."""
    def sub(self, other: Tensor | Number, *, alpha: Number = 1) -> Tensor:
        """Return `input - alpha * other`."""
    def sub_(self, other: Tensor | Number, *, alpha: Number = 1) -> Tensor:
        """Return `input - alpha * other`."""
    def __sub__(self, other: Tensor | Number) -> Tensor:
        """Return `input - alpha * other`."""
    def __rsub__(self, other: Tensor | Number) -> Tensor:
        """Return `input - alpha * other`."""
    def __isub__(self, other: Tensor | Number) -> Tensor:
        """Return `input - alpha * other`."""
    def sum(self, dim: Dims | None = None, keepdim: bool = False, *, dtype: DType | None = None) -> Tensor:
        """Return the sum over `dim`, or of all elements."""
    def t(self) -> Tensor:
        """Transpose a matrix. A vector or a single value stays as it is."""
    def transpose(self, dim0: int, dim1: int) -> Tensor:
        """Swap two axes."""
    def true_divide(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, in floating point even for integers."""
    def true_divide_(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, in floating point even for integers."""
    def __truediv__(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, in floating point even for integers."""
    def __itruediv__(self, other: Tensor | Number) -> Tensor:
        """Return `input / other`, in floating point even for integers."""
    def unsqueeze(self, dim: int) -> Tensor:
        """Add an axis of size 1, which becomes axis `dim`."""
    def view(self, *sizes: Dims, size: Sequence[int] | None = None) -> Tensor:
        """Take a new shape without copying. One size may be -1."""
