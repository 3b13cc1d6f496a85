"""Functions that stay, but no longer take some of their arguments."""

from itertools import pairwise

from codemods.python.clues import passing, word
from codemods.python.upgrades import Call, Calls, Decision, Example, Fate, Manual
from codemods.python.upgrades.arguments import Arguments, Restate


def _method(call: Call) -> Restate | None:
    if not call.by_keyword("interpolation"):
        return None
    is_default = call.literal("interpolation") is None
    return Restate({"interpolation": None if is_default else "method=interpolation"})


INTERPOLATION = {
    name: Arguments(
        name=f"numpy/{name}-interpolation",
        summary=f"`numpy.{name}` takes `method` in place of `interpolation`.",
        needs="1.22",
        calls=[f"numpy.{name}(*args, interpolation=None, **kwargs)"],
        clues=[word("interpolation")],
        decide=_method,
        examples=[Example(f"np.{name}(WIDE, 0.4, interpolation='higher', axis=1)", "1.19")],
    )
    for name in ("percentile", "quantile", "nanpercentile", "nanquantile")
}


_UNEVEN = (
    "for unequal bins, `normed` gave `counts / (counts * numpy.diff(edges)).sum()`, which is no "
    "density: compute that, or accept the other values of `density=True`"
)


def _has_even_bins(call: Call) -> bool | None:
    """Whether the bins are equally wide, if the source shows it."""
    bins = call.literal("bins")
    if isinstance(bins, list | tuple) and all(isinstance(each, int | float) for each in bins):
        return len({round(high - low, 12) for low, high in pairwise(bins)}) == 1
    return True if isinstance(bins, int | str) or call.facts("bins").ndim == 0 else None


def _density(call: Call) -> Restate | Manual | None:
    """By position, `density` has simply taken the place of `normed`."""
    if call.passed("normed") and call.passed("density"):
        if isinstance(call.literal("density"), bool):
            return Restate({"normed": None})
        return Manual("keep only `density`, which took precedence unless it was None")
    was_wrong = call.signature.function == "numpy.histogram" and call.literal("normed")
    agrees = _has_even_bins(call) if was_wrong else True
    if not call.by_keyword("normed"):
        return Manual(_UNEVEN) if not agrees and call.releases.predates("numpy", "1.24") else None
    if agrees is False:
        return Manual(_UNEVEN)
    return Restate({"normed": "density=normed"}, None if agrees else "the bins are equally wide")


def _histogram(name: str, data: str, example: str) -> Arguments:
    return Arguments(
        name=f"numpy/{name}-normed",
        summary=f"`numpy.{name}` takes `density` in place of `normed`.",
        calls=[
            f"numpy.{name}({data}, bins=10, range=None, normed=None, weights=None, density=None)"
        ],
        decide=_density,
        examples=[Example(example, "1.19")],
    )


def _positional(function: str, parameters: str, example: str) -> Calls:
    """A function whose first parameters were renamed, or lost their names."""
    names = parameters.split(", ")

    def decide(call: Call) -> Decision:
        is_named = any(map(call.by_keyword, names))
        return f"numpy.{function}({parameters}, **kwargs)" if is_named else None

    return Calls(
        name=f"numpy/{function}-{names[-1]}",
        summary=f"`numpy.{function}` has no keyword `{names[-1]}` any more: pass it by position.",
        fate=Fate.REJECTED,
        calls=[f"numpy.{function}({parameters}, **kwargs)"],
        clues=[passing(function.rpartition(".")[2], *names)],
        decide=decide,
        examples=[Example(example, "1.19")],
    )


def _extremum(name: str) -> Calls:
    return Calls(
        name=f"numpy/{name}-out",
        summary=f"`numpy.{name}` takes its output as `out=`, not as a third argument.",
        fate=Fate.REJECTED,
        calls=[f"numpy.{name}(x1, x2, out, /, **kwargs)"],
        clues=[passing(name, position=2)],
        decide=f"numpy.{name}(x1, x2, out=out, **kwargs)",
        examples=[Example(f"np.{name}(v, 1, w) is w, w", "1.26")],
    )


def _ignored(function: str, parameters: str, keyword: str, example: str) -> Arguments:
    return Arguments(
        name=f"numpy/{function}-{keyword}",
        summary=f"`numpy.{function}` has no `{keyword}` any more, which had no effect.",
        calls=[f"numpy.{function}({parameters})"],
        decide=lambda call: Restate({keyword: None}) if call.passed(keyword) else None,
        examples=[Example(example, "1.19")],
    )


_CORRCOEF = "x, y=None, rowvar=True, bias=None, ddof=None, *, dtype=None"

CORRCOEF = [
    _ignored("corrcoef", _CORRCOEF, "bias", "np.corrcoef(WIDE, None, False, 1)"),
    _ignored("corrcoef", _CORRCOEF, "ddof", "np.corrcoef(WIDE, ddof=1, rowvar=False)"),
]

qr_mode = Arguments(
    name="numpy/linalg.qr-mode",
    summary='The mode "full" of `numpy.linalg.qr` is deprecated: it meant "reduced".',
    calls=["numpy.linalg.qr(a, mode='reduced')"],
    decide=lambda x: Restate({"mode": 'mode="reduced"'}) if x.literal("mode") == "full" else None,
    examples=[Example("abs(np.linalg.qr(TALL, mode='full')[0])", "1.26")],
)

RULES = [
    *INTERPOLATION.values(),
    *CORRCOEF,
    _histogram(
        "histogram",
        "a",
        "np.histogram(ties, 4, normed=True, weights=[1, 2, 3, 4]), "
        "np.histogram(ties, [0, 4, 8], normed=True)",
    ),
    _histogram("histogram2d", "x, y", "np.histogram2d(v, w, [-5, 1, 4], normed=True)[0]"),
    _histogram("histogramdd", "sample", "np.histogramdd(TALL, 2, normed=True)[0]"),
    _positional("reshape", "a, newshape", "np.reshape(WIDE, newshape=(4, 2), order='F')"),
    _positional("linalg.matrix_rank", "M", "np.linalg.matrix_rank(M=WIDE, tol=4)"),
    _positional("testing.assert_array_equal", "x, y", "np.testing.assert_array_equal(v, y=v)"),
    _positional(
        "testing.assert_array_almost_equal",
        "x, y",
        "np.testing.assert_array_almost_equal(x=v, y=v + 0.01, decimal=1)",
    ),
    _extremum("maximum"),
    _extremum("minimum"),
    _ignored(
        "save",
        "file, arr, allow_pickle=True, fix_imports=True",
        "fix_imports",
        "import io\nf = io.BytesIO()\nnp.save(f, v, fix_imports=False)\nf.seek(0)\nnp.load(f)",
    ),
    _ignored(
        "array2string", "*args, style=None, **kwargs", "style", "np.array2string(v, style=str)"
    ),
]
