"""`torch.testing.assert_allclose`, whose successor is stricter."""

from codemods.python.upgrades import COMPUTED, Call, Decision, Example, Fate, Rewrite, upgrade

_TOLERANCES = {
    "float16": "rtol=1e-3, atol=1e-3",
    "float32": "rtol=1e-4, atol=1e-5",
    "float64": "rtol=1e-5, atol=1e-8",
}

_ASSERT_ALLCLOSE = """
def _assert_allclose(actual, expected, rtol=None, atol=None, equal_nan=True, msg=None):
    actual = torch.as_tensor(actual)
    if not isinstance(expected, torch.Tensor):
        expected = torch.tensor(expected, dtype=actual.dtype)
    if expected.shape != actual.shape:
        expected = expected.expand_as(actual)
    if rtol is None and atol is None:
        known = {
            torch.float16: (1e-3, 1e-3),
            torch.float32: (1e-4, 1e-5),
            torch.float64: (1e-5, 1e-8),
        }
        rtol, atol = max(known.get(each.dtype, (0, 0)) for each in (actual, expected))
    options = {"equal_nan": equal_nan, "check_dtype": False, "msg": msg or None}
    torch.testing.assert_close(actual, expected, rtol=rtol, atol=atol, **options)
"""

_PASSES = """\
def passes(actual, expected):
    try:
        torch.testing.assert_allclose({})
    except AssertionError:
        return False
    return True
"""


@upgrade(
    "torch/assert_allclose",
    "torch.testing.assert_allclose"
    "(actual, expected, rtol=None, atol=None, equal_nan=True, msg=None)",
    fate=Fate.DEPRECATED,
    needs="1.12",
    becomes=["torch.testing.assert_close"],
    examples=[
        Example(
            _PASSES.format("actual, expected")
            + "[passes(x, x * k) for x in (v, v.double(), v * 0 / 0) for k in (1.00005, 1.0005)]",
            "1.7",
        ),
        Example(
            _PASSES.format("actual, expected, 0, 0.1")
            + "passes(v, [3, -1.5, 0.55]), passes(v * 0, 0.05), passes(v, w)",
            "1.4",
        ),
        Example(
            _PASSES.format("torch.ones(2), torch.ones(2).fill_(expected)")
            + "passes(None, 1.00005), passes(None, 1.0005)",
            "1.7",
        ),
    ],
)
def assert_allclose(call: Call) -> Decision:
    """`assert_close` has tighter tolerances, and neither converts nor broadcasts its operands."""
    if (tolerances := _tolerances(call)) and _needs_no_conversion(call):
        nan = call.forward("equal_nan") or ", equal_nan=True"
        is_same = call.facts("actual").dtype and _dtypes(call) == {call.facts("actual").dtype}
        rest = nan + ", check_dtype=False" * (not is_same) + call.forward("msg")
        return f"torch.testing.assert_close(actual, expected, {tolerances}{rest})"
    options = call.forward("rtol", "atol", "equal_nan", "msg")
    if call.node is None:
        options = ", rtol, atol, equal_nan, msg"
    return Rewrite(f"_assert_allclose(actual, expected{options})", helper=_ASSERT_ALLCLOSE)


def _dtypes(call: Call) -> set[str | None]:
    return {call.facts(name).dtype for name in ("actual", "expected")}


def _tolerances(call: Call) -> str | None:
    """The keywords for the old tolerances, if the source shows them."""
    given = [call.literal("rtol"), call.literal("atol")]
    if given == [None, None]:
        dtype, *others = _dtypes(call)
        return None if others else _TOLERANCES.get(dtype or "")
    return None if None in given or COMPUTED in given else "rtol=rtol, atol=atol"


def _needs_no_conversion(call: Call) -> bool:
    """Whether both operands are tensors of one shape, as they have had to be since 1.10."""
    actual, expected = call.facts("actual"), call.facts("expected")
    are_tensors = all(each.family == "torch" and each.proven for each in (actual, expected))
    is_alike = bool(actual.shape and all(actual.shape) and actual.shape == expected.shape)
    return are_tensors and (is_alike or not call.releases.predates("torch", "1.10"))
