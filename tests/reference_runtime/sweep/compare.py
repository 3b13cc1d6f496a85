"""Finds where the runtime's outcome differs from PyTorch's."""

from typing import NamedTuple

import numpy as np

from tests.reference_runtime.sweep.cases import (
    Constant,
    Named,
    Raised,
    Returned,
    TensorData,
    Untranslatable,
    leaves,
    tensors_in,
)
from tests.reference_runtime.sweep.invariants import INVARIANTS

STRIDES = "strides"
"""The one kind of difference that does not stop a name from agreeing."""


class Tolerance(NamedTuple):
    """An element may be off by `atol + rtol * |expected| + cancellation * scale`."""

    rtol: float
    atol: float
    cancellation: float
    """For ops that are not elementwise, whose rounding errors follow their largest terms."""


TOLERANCES = {
    "float16": Tolerance(2e-3, 1e-3, 1e-3),
    "bfloat16": Tolerance(1.6e-2, 8e-3, 8e-3),
    "float32": Tolerance(1e-5, 1e-6, 5e-6),
    "complex64": Tolerance(1e-5, 1e-6, 5e-6),
    "float64": Tolerance(1e-10, 1e-12, 1e-11),
    "complex128": Tolerance(1e-10, 1e-12, 1e-11),
}
INPUT_SCALE_LIMIT = 10
"""Ordinary samples lie within this. Extreme inputs must not loosen the comparison."""


class Difference(NamedTuple):
    """One way in which an outcome is not PyTorch's."""

    kind: str
    detail: str


def compare(case, found):
    """Return the first difference between `found` and PyTorch's outcome, or None."""
    with np.errstate(all="ignore"):
        return next(_differences(case, case.expected, found), None)


def _differences(case, expected, found):
    """Yield differences. Each check relies on the earlier ones finding none."""
    for outcome in (expected, found):
        if isinstance(outcome, Untranslatable):
            yield Difference("untranslatable", outcome.reason)
    if isinstance(expected, Raised) or isinstance(found, Raised):
        if type(found) is not type(expected) or found.kind != expected.kind:
            yield _mismatch("exception", _summary(expected), _summary(found))
        return
    if _structure(found.result) != _structure(expected.result):
        yield _mismatch("structure", _structure(expected.result), _structure(found.result))
    pairs = list(zip(tensors_in(expected.result), tensors_in(found.result), strict=True))
    yield from _dtypes_and_shapes(pairs)
    if case.random:
        return
    yield from _input_differences(case, expected, found)
    yield from _result_differences(case, expected.result, found.result)
    if case.form == "gradient":
        return
    if _aliasing(found) != _aliasing(expected):
        yield _mismatch("aliasing", _aliasing(expected), _aliasing(found))
    for theirs, ours in pairs:
        if _strides(ours) != _strides(theirs):
            yield _mismatch(STRIDES, theirs, ours)


def _mismatch(kind, expected, found):
    return Difference(kind, f"expected {expected}\nfound {found}")


def _summary(outcome):
    if isinstance(outcome, Returned):
        return repr(outcome.result)[:200]
    return f"{outcome.kind}: {outcome.detail}"


def _structure(result):
    if isinstance(result, Named):
        return dict(zip(result.fields, map(_structure, result.items), strict=True))
    if isinstance(result, list | tuple):
        return type(result)(map(_structure, result))
    return "Tensor" if isinstance(result, TensorData) else type(result).__name__


def _dtypes_and_shapes(pairs):
    for theirs, ours in pairs:
        if ours.dtype != theirs.dtype:
            yield _mismatch("dtype", theirs.dtype, ours.dtype)
        if ours.sizes != theirs.sizes:
            yield _mismatch("shape", theirs.sizes, ours.sizes)


def _strides(tensor):
    """Return the strides that decide where an element lies."""
    steps = zip(tensor.sizes, tensor.strides, strict=True)
    return [stride for size, stride in steps if size > 1 and 0 not in tensor.sizes]


def _aliasing(outcome):
    """Describe each output by the first tensor that it is, or shares a storage with."""
    outputs = tensors_in(outcome.result)
    labelled = [(f"input {index}", each) for index, each in enumerate(outcome.inputs)]
    described = []
    for index, output in enumerate(outputs):
        same = [f"is {label}" for label, other in labelled if other is output]
        views = [f"views {label}" for label, other in labelled if other.memory is output.memory]
        described.append([*same, *views, "fresh"][0])
        labelled.append((f"output {index}", output))
    return described


def _content(tensor):
    return tensor.dtype, tensor.sizes, tensor.strides, tensor.offset, tensor.flat().tobytes()


def _input_differences(case, expected, found):
    """Require inputs to be untouched, except where PyTorch writes to them."""
    outputs = tensors_in(expected.result)
    before = tensors_in((case.args, case.kwargs)) if expected.inputs else []
    for original, theirs, ours in zip(before, expected.inputs, found.inputs, strict=True):
        if theirs in outputs and case.form != "function":
            continue
        if _content(theirs) != _content(original):
            if theirs not in outputs:
                yield from _dtypes_and_shapes([(theirs, ours)])
                yield from _value_differences(case, theirs.dtype, theirs.array(), ours.array())
        elif _content(ours) != _content(original):
            yield _mismatch("modified input", theirs, ours)


def _as_array(value):
    return _widened(value.array()) if isinstance(value, TensorData) else value


def _widened(array):
    if array.dtype.name not in TOLERANCES:
        return array
    return array.astype(np.complex128 if array.dtype.kind == "c" else np.float64)


def _result_differences(case, expected, found):
    if case.name in INVARIANTS and case.form != "gradient":
        yield from _invariant_differences(case, expected, found)
        return
    for theirs, ours in zip(leaves(expected), leaves(found), strict=True):
        if isinstance(theirs, TensorData):
            yield from _value_differences(case, theirs.dtype, theirs.array(), ours.array())
        elif repr(theirs) != repr(ours):
            yield _mismatch("values", theirs, ours)


def _invariant_differences(case, expected, found):
    def invariants(result):
        kwargs = {key: _as_array(value) for key, value in case.kwargs.items()}
        outputs = [_as_array(output) for output in tensors_in(result)]
        return INVARIANTS[case.name](outputs, *map(_as_array, case.args), **kwargs)

    dtype = tensors_in(expected)[0].dtype
    wanted = invariants(expected)
    try:
        pairs = zip(wanted, invariants(found), strict=True)
    except IndexError as error:
        yield Difference("values", str(error))
    for theirs, ours in pairs:
        yield from _value_differences(case, dtype, np.asarray(theirs), np.asarray(ours))


def _largest(array):
    magnitudes = np.abs(_widened(array))
    return float(magnitudes[np.isfinite(magnitudes)].max(initial=0))


def _allowance(case, dtype, expected):
    """Return `(rtol, atol)`. A `dtype=` argument may make the computation coarser."""
    arguments = (case.args, case.kwargs)
    named = [leaf.name for leaf in leaves(arguments) if isinstance(leaf, Constant)]
    dtype = max([dtype, *(name for name in named if name in TOLERANCES)], key=TOLERANCES.get)
    rtol, atol, cancellation = TOLERANCES[dtype]
    if not case.elementwise:
        inputs = max((_largest(each.flat()) for each in tensors_in(arguments)), default=0)
        atol += cancellation * max(_largest(expected), min(inputs, INPUT_SCALE_LIMIT))
    return map(max, (rtol, atol), case.tolerances.get(dtype, (0, 0)))


def _value_differences(case, dtype, expected, found):
    if expected.tobytes() == found.tobytes():
        return
    expected, found = _widened(expected), _widened(found)
    if dtype in TOLERANCES and expected.dtype.kind in "fc":
        rtol, atol = _allowance(case, dtype, expected)
        wrong = ~np.isclose(found, expected, rtol, atol, equal_nan=True)
    else:
        wrong = found != expected
    if wrong.any():
        first = tuple(np.argwhere(wrong)[0].tolist())
        place = f"{wrong.sum()} of {wrong.size} elements differ, first at {first}"
        yield Difference("values", f"{place}: expected {expected[first]}, found {found[first]}")
