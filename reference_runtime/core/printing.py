"""The text form of a tensor, laid out as PyTorch's default print options do."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from reference_runtime.core import dtypes
from reference_runtime.core.dtypes import DType, Kind
from reference_runtime.core.handle import TensorState

_OPENING = "tensor("
_LINE_WIDTH = 80
_MOST_IN_FULL = 1000
"""A tensor with more elements shows only the edges of each long axis."""
_EDGE = 3

_Style: TypeAlias = tuple[Callable[[Any], str], int]
"""How to write an element, and the width of a column."""


def format_tensor(state: TensorState | None, default: DType, notes: Sequence[str] = ()) -> str:
    """Return `tensor([...])`, naming what the values and the `default` dtype do not imply."""
    if state is None:
        return f"{_OPENING}<undefined>)"
    facts = [] if state.device == "cpu" else [f"device={state.device!r}"]
    if state.data is None or (state.numel == 0 and len(state.sizes) != 1):
        facts.append(f"size={state.sizes}")
    default_complex = dtypes.complex128 if default is dtypes.float64 else dtypes.complex64
    implied = (default, default_complex, dtypes.int64, dtypes.bool_) if state.numel else (default,)
    if state.dtype not in implied:
        facts.append(f"dtype={state.dtype}")
    text = _OPENING + _format_values(state)
    used = len(text.rpartition("\n")[2]) + 2  # PyTorch leaves this line two columns spare.
    for fact in (*facts, *notes):
        fits = used + len(fact) + 2 <= _LINE_WIDTH
        text += f", {fact}" if fits else f",\n{' ' * len(_OPENING)}{fact}"
        used = len(fact) + (used + 2 if fits else len(_OPENING))
    return f"{text})"


def _format_values(state: TensorState) -> str:
    values = state.data
    if values is None:
        return "<unallocated>"
    if values.size == 0:
        return "[]"
    cut = [values.size > _MOST_IN_FULL and size > 2 * _EDGE for size in values.shape]
    for axis in np.flatnonzero(cut):
        values = values[(*[slice(None)] * axis, np.r_[0:_EDGE, -_EDGE:0])]
    if state.dtype.is_floating_point:
        values = values.astype(np.float64)
    styles = {Kind.FLOATING: _float_style, Kind.COMPLEX: _complex_style}
    style = styles.get(state.dtype.kind, _plain_style)(values)
    return _nest(values.tolist(), cut, style, len(_OPENING))


def _plain_style(values: NDArray[Any]) -> _Style:
    width = max(len(repr(value)) for value in values.ravel().tolist())
    return lambda value: repr(value).rjust(width), width


def _float_style(values: NDArray[Any]) -> _Style:
    """Choose one notation and width for all, from the values that are finite and not zero."""
    telling = values[np.isfinite(values) & (values != 0)].tolist()
    least, most = min(map(abs, telling), default=1), max(map(abs, telling), default=1)
    if most / least > 1000 or most > 1e8 or least < 1e-4:
        notation = ".4e"
    else:
        notation = "#.0f" if all(value.is_integer() for value in telling) else ".4f"
    width = max((len(format(value, notation)) for value in telling), default=1)
    return lambda value: format(value, notation).rjust(width), width


def _complex_style(values: NDArray[Any]) -> _Style:
    (real, real_width), (imag, imag_width) = _float_style(values.real), _float_style(values.imag)

    def write(value: complex) -> str:
        second = imag(value.imag).lstrip()
        return f"{real(value.real)}{'' if second[0] == '-' else '+'}{second}j"

    return write, real_width + imag_width + 1


def _nest(rows: Any, cut: Sequence[bool], style: _Style, indent: int) -> str:
    """Write nested lists. `cut` says of each axis whether its middle has been left out."""
    write, width = style
    if not cut:
        return write(rows)
    items = [_nest(row, cut[1:], style, indent + 1) for row in rows]
    is_innermost = len(cut) == 1
    if cut[0]:
        items.insert(_EDGE, " ..." if is_innermost else "...")
    step = max((_LINE_WIDTH - indent) // (width + 2), 1) if is_innermost else 1
    lines = (", ".join(items[start : start + step]) for start in range(0, len(items), step))
    line_break = "," + "\n" * max(len(cut) - 1, 1) + " " * (indent + 1)
    return f"[{line_break.join(lines)}]"
