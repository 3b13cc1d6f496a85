"""Functions whose results changed in dtype, or in value for some dtypes."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from codemods.packs.numpy.silent.numbers import DOUBLED, integer_dtype
from codemods.packs.numpy.silent.sites import File, argument, expressions
from codemods.python.arrays import Facts
from codemods.python.upgrades import Call, Decision, Example, Fate, Manual, Rewrite, upgrade
from codemods.python.upgrades.searches import Site

_TRANSFORMS = "fft ifft rfft irfft hfft ihfft fft2 ifft2 rfft2 irfft2 fftn ifftn rfftn irfftn"
_QUANTILES = ("percentile", "quantile", "nanpercentile", "nanquantile")
_ROUNDINGS = {"floor": "floor", "ceil": "ceil", "trunc": "trunc", "fix": "trunc"}
_SMALLEST_FLOAT = {"bool": 16, "int8": 16, "uint8": 16, "int16": 32, "uint16": 32}
"""The width of the float that a small integer was rounded in. For the others it was 64."""

_SIGN = """
def _sign(x):
    x = numpy.asanyarray(x)
    return numpy.sign(numpy.where(x.real != 0, x.real, x.imag)).astype(x.dtype)
"""


@upgrade(
    "numpy/fft-precision",
    *(f"numpy.fft.{name}(a, *args, **kwargs)" for name in _TRANSFORMS.split()),
    fate=Fate.CHANGED,
    changed_in="2.0",
    examples=[
        Example("np.fft.rfft(WIDE.astype(np.float32), 3, axis=0)", "1.26"),
        Example("np.fft.ifft2(np.array([[1, 2j, 3], [-1j, 0, 5]], dtype=np.complex64))", "1.19"),
    ],
)
def fft_precision(call: Call) -> Decision:
    """`numpy.fft` no longer computes in double precision for a narrower input: convert it."""
    facts = call.facts("a")
    if facts.family != "numpy" or facts.dtype not in DOUBLED:
        return None
    return f"{call.signature.function}(a.astype(numpy.{DOUBLED[facts.dtype]}), *args, **kwargs)"


@expressions(
    "numpy/percentile-precision",
    words=_QUANTILES,
    fate=Fate.CHANGED,
    changed_in="2.0",
    examples=[
        Example("np.percentile(WIDE.astype(np.float32), 30, axis=1)", "1.26"),
        Example("np.nanquantile(q=0.3, a=np.array([1, np.nan, -4], dtype=np.float32))", "1.19"),
    ],
)
def percentile_precision(file: File) -> Iterator[Site]:
    """One percentile or quantile of a narrow float array is no longer a float64: convert it."""
    for call in file.calls(*_QUANTILES):
        values, q = argument(call, 0, "a"), argument(call, 1, "q")
        options = {each.arg for each in call.keywords}
        if not (values and q) or len(call.args) > 3 or options & {"out", "method", "interpolation"}:
            continue
        facts, position = file.facts(values), file.facts(q)
        picks_an_end = position.kind == "int" and "quantile" in (file.callee(call) or "")
        is_narrow = facts.family == "numpy" and facts.dtype in ("float16", "float32")
        if is_narrow and position.family in ("number", None) and not picks_an_end:
            yield file.site(call, file.converted(values, "float64"))


@expressions(
    "numpy/linspace-precision",
    words=("linspace", "logspace"),
    fate=Fate.CHANGED,
    changed_in="2.0",
    examples=[
        Example("np.linspace(np.float32(0.1), np.float32(-2), 4)", "1.26"),
        Example("x = v.astype(np.float32)\nnp.logspace(0, x.max(), num=3)", "1.19"),
    ],
)
def linspace_precision(file: File) -> Iterator[Site]:
    """Points between narrow float scalars are no longer float64: pass Python floats."""
    for call in file.calls("linspace", "logspace"):
        ends = [x for x in (argument(call, 0, "start"), argument(call, 1, "stop")) if x]
        facts = {end: file.facts(end) for end in ends}
        narrow = [end for end in ends if facts[end].dtype in ("float16", "float32")]
        are_weak = all(
            each.family == "number" or (end in narrow and each.family == "numpy" and each.ndim == 0)
            for end, each in facts.items()
        )
        if narrow and are_weak and not argument(call, 5, "dtype"):
            yield file.site(call, *(file.passed_to(end, "builtins.float") for end in narrow))


@upgrade(
    "numpy/linspace-integer",
    "numpy.linspace(start, stop, num=50, endpoint=True, retstep=False, dtype=None, axis=0)",
    fate=Fate.CHANGED,
    changed_in="1.20",
    examples=[
        Example("np.linspace(-5, 0, 4, dtype=int)", "1.19"),
        Example("n = 7\nnp.linspace(n, -n, 4, False, dtype='i2')", "1.19"),
    ],
)
def linspace_integer(call: Call) -> Decision:
    """`numpy.linspace` now rounds integer points down, not towards zero: convert afterwards."""
    file = File(call.project, call.module)
    ends = [file.origin(end) for end in map(call.argument, ("start", "stop")) if end]
    has_minus = any(isinstance(each, ast.USub) for end in ends for each in ast.walk(end))
    if not has_minus or not integer_dtype(file, call.argument("dtype")):
        return None
    if call.literal("retstep"):
        return Manual("drop `dtype` and apply `astype` to the first result")
    count = ", num" * call.passed("num")
    return f"numpy.linspace(start, stop{count}{call.forward('endpoint', 'axis')}).astype(dtype)"


@upgrade(
    "numpy/round-integers",
    *(f"numpy.{name}(x)" for name in _ROUNDINGS),
    fate=Fate.CHANGED,
    changed_in="2.1",
    examples=[
        Example("np.floor(ints), np.ceil(3), np.fix(ints), np.trunc([1, -2])", "1.26"),
        Example("np.floor(ints.astype(np.int8)), np.ceil(ints.astype(np.int16))", "1.19"),
        Example("np.floor(v > 0)", "1.26"),
    ],
)
def round_integers(call: Call) -> Decision:
    """`floor`, `ceil`, `trunc` and `fix` of integers now return integers: ask for floats."""
    facts = call.facts("x")
    if isinstance(values := call.literal("x"), list | tuple) and {*map(type, values)} == {int}:
        facts = Facts("sequence", proven=True, kind="int")
    if facts.kind not in ("bool", "int") or facts.family == "torch" or _is_converted(call):
        return None
    function = _ROUNDINGS[call.signature.function.removeprefix("numpy.")]
    bits = _SMALLEST_FLOAT.get(facts.dtype or facts.kind, 64)
    is_open = facts.family == "numpy" and facts.kind == "int" and facts.dtype is None
    assumes = "the integers have at least 32 bits" if is_open else None
    return Rewrite(f"numpy.{function}(x, dtype=numpy.float{bits})", assumes)


def _is_converted(call: Call) -> bool:
    """Whether the result is converted at once, so that its dtype does not matter."""
    assert call.node is not None
    parent = call.module.parent(call.node)
    return getattr(parent, "attr", None) == "astype" or (
        File(call.project, call.module).callee(parent) in ("builtins.int", "builtins.float")
    )


@upgrade(
    "numpy/sign",
    "numpy.sign(x, out=None)",
    fate=Fate.CHANGED,
    changed_in="2.0",
    examples=[
        Example("np.sign(np.array([3 + 4j, -2j, 0, -1 + 5j], dtype=np.complex64))", "1.26"),
        Example("np.sign(-3 + 4j)", "1.19"),
    ],
)
def sign(call: Call) -> Decision:
    """`numpy.sign` of a complex number is now `z / abs(z)`, not the sign of its leading part."""
    if call.facts("x").kind != "complex":
        return None
    if call.passed("out"):
        return Manual("store the sign of the real part, or where that is 0 of the imaginary part")
    return Rewrite("_sign(x)", helper=_SIGN)


@upgrade(
    "numpy/text-to-bool",
    "numpy.ndarray.astype(a, dtype)",
    fate=Fate.CHANGED,
    changed_in="2.0",
    examples=[Example("np.array(['0', '1', '-2']).astype(bool)", "1.26")],
)
def text_to_bool(call: Call) -> Decision:
    """Casting text to `bool` now tests for emptiness, so "0" is true: go through `int`."""
    is_bool = call.symbol("dtype") in ("builtins.bool", "numpy.bool", "numpy.bool_")
    if (is_bool or call.literal("dtype") in ("?", "bool")) and call.facts("a").kind == "text":
        return "a.astype(int).astype(dtype)"
    return None
