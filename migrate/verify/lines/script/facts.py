"""Find one fact about the old behaviour that the new lacks, and write it as an assertion."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from migrate.verify.lines.observed import Array, Behaviour, Call, Fields, Foreign, Raised, arrays
from migrate.verify.lines.script.literals import Literals, listed
from migrate.verify.lines.verdict import Mismatch

_SHARES = """\
def shares_memory(a, b):
    if hasattr(a, "untyped_storage"):
        return a.untyped_storage().data_ptr() == b.untyped_storage().data_ptr()
    return numpy.may_share_memory(a, b)"""
_GRADIENT = """\
def gradient(output, weights, input):
    weights = torch.tensor(weights).to(output)
    found = output.requires_grad and torch.autograd.grad(output, input, weights, allow_unused=True)
    return found[0] if found and found[0] is not None else torch.zeros_like(input)"""
_TOLERANCES = {1: 1e-1, 2: 2e-2, 4: 1e-4}
"""By the bytes of a real element."""


@dataclass(frozen=True)
class _Fact:
    topic: str
    """A word that `Mismatch.aspect` has if it is about this fact."""
    value: Any
    function: str = ""


def telling_fact(
    call: Call, old: Behaviour, mismatch: Mismatch, result: str, literals: Literals
) -> str | None:
    """An assertion that holds after the old form and fails after the new one."""
    if isinstance(old.result, Raised):
        return f"assert {old.result.classes[0]!r} in [c.__name__ for c in type({result}).__mro__]"
    if isinstance(call.new.result, Raised):
        return f"assert not isinstance({result}, Exception), {result}"
    was, now = (dict(_facts(each, result, literals)) for each in (old, call.new))
    differing = [code for code in was if code in now and not _same(was[code], now[code])]
    if not differing:
        return None
    code = max(differing, key=lambda each: was[each].topic in mismatch.aspect)
    fact = was[code]
    literals.functions.update([fact.function] * bool(fact.function))
    if not isinstance(fact.value, np.ndarray):
        return f"numpy.testing.assert_equal({code}, {literals.code(fact.value)})"
    expected = literals.code(listed(fact.value))
    if fact.value.dtype.kind in "fcV" and not fact.value.dtype.names:
        bounds = ", ".join(f"{bound:.0e}" for bound in _bounds(fact.value))
        return f"numpy.testing.assert_allclose({code}, {expected}, {bounds})"
    return f"numpy.testing.assert_equal({code}, {expected})"


def _facts(seen: Behaviour, result: str, literals: Literals) -> Iterator[tuple[str, _Fact]]:
    """Expressions for the script, with their values."""
    parts = [*_parts(result, seen.result)]
    parts += [part for name, value in seen.operands.items() for part in _parts(name, value)]
    for code, value in parts:
        yield from _about(code, value)
    found = [(code, value) for code, value in parts if isinstance(value, Array)]
    for (first, a), (second, b) in combinations(found, 2):
        shared = np.may_share_memory(a.data, b.data)
        yield f"shares_memory({first}, {second})", _Fact("alias", shared, _SHARES)
        yield f"{first} is {second}", _Fact("alias", a is b)
    codes = {id(value): code for code, value in reversed(found)}
    for gradient in seen.gradients or ():
        output = codes[id(arrays(seen.result)[gradient.output])]
        weights = literals.code(listed(gradient.cotangent))
        for input, values in zip(arrays(seen.operands), gradient.inputs, strict=False):
            if input.requires_grad:
                code = f"gradient({output}, {weights}, {codes[id(input)]}).tolist()"
                zeros = np.zeros_like(input.data)
                yield code, _Fact("gradient", zeros if values is None else values, _GRADIENT)


def _parts(code: str, value: object) -> Iterator[tuple[str, object]]:
    yield code, value
    match value:
        case Fields(values=items) | (list() | tuple() as items):
            for index, item in enumerate(items):
                yield from _parts(f"{code}[{index}]", item)
        case Mapping():
            for key, item in value.items():
                yield from _parts(f"{code}[{key!r}]", item)
        case Foreign(fields=fields) | Array(attributes=fields):
            for name, item in (fields or {}).items():
                yield from _parts(f"{code}.{name}", item)


def _about(code: str, value: object) -> Iterator[tuple[str, _Fact]]:
    if isinstance(value, np.generic):
        value = Array("numpy", np.asarray(value), subclass=type(value).__name__)
    kind = type(value).__name__
    match value:
        case Array(library=library, data=data):
            kind = value.subclass or ("Tensor" if library == "torch" else "ndarray")
            dtype = "torch." * (library == "torch") + str(data.dtype)
            yield f"str({code}.dtype)", _Fact("dtype", dtype)
            yield f"tuple({code}.shape)", _Fact("shape", data.shape)
            yield f"{code}.tolist()", _Fact("value", data)
            if library == "torch":
                yield f"{code}.requires_grad", _Fact("grad", value.requires_grad)
        case Fields(values=items) | (list() | tuple() as items):
            kind = "list" if isinstance(value, list) else ""
            yield f"len({code})", _Fact("length", len(items))
        case Foreign(kind=kind):
            pass
        case None | bool() | int() | float() | complex() | str() | bytes() | np.dtype():
            yield code, _Fact("value", value)
    if kind:
        yield f"type({code}).__name__", _Fact("kind", kind.rpartition(".")[2])


def _bounds(values: Any) -> tuple[float, float]:
    """The relative and the absolute error that rounding explains."""
    relative = _TOLERANCES.get(values.itemsize // (1 + (values.dtype.kind == "c")), 1e-9)
    sizes = np.abs(values.astype(complex))
    return relative, relative / 10 * sizes.max(initial=0, where=np.isfinite(sizes))


def _same(old: _Fact, new: _Fact) -> bool:
    a, b = old.value, new.value
    if not (isinstance(a, np.ndarray) and isinstance(b, np.ndarray)):
        return repr(a) == repr(b)
    if a.shape != b.shape or a.dtype != b.dtype:
        return True  # Another fact says so more plainly.
    if a.dtype.kind in "fcV" and not a.dtype.names:
        return np.allclose(b.astype(complex), a.astype(complex), *_bounds(a), equal_nan=True)
    return np.array_equal(a, b)
