"""Ranges, grids and the cross product, whose defaults must now be spelled out."""

from codemods.python.upgrades import (
    COMPUTED,
    Call,
    Calls,
    Decision,
    Example,
    Fate,
    Rewrite,
    upgrade,
)

_RANGE = '''
def _inclusive_range(start, end, step=1, **options):
    """Like `torch.arange`, but `end` is included if a step reaches it."""
    count = int((float(end) - float(start)) / float(step) + 1)
    margin = step / 2 if start % 1 or step % 1 else 0
    return torch.arange(start, start + count * step - margin, step, **options)
'''


def _is_int(call: Call, name: str) -> bool:
    facts = call.facts(name)
    return type(call.literal(name)) is int or (facts.family, facts.kind) == ("number", "int")


def _dtype(call: Call) -> str:
    """`range` gave the default dtype even for integers, unless `out` has another."""
    is_borrowed = getattr(call.argument("dtype"), "attr", None) == "dtype"
    if is_borrowed or (call.symbol("dtype") or "").startswith("torch."):
        return ", dtype=dtype"
    if call.literal("out") is not None:
        return call.forward("dtype")
    given = "" if call.literal("dtype") is None else "dtype or "
    return f", dtype={given}torch.get_default_dtype()"


@upgrade(
    "torch/range",
    "torch.range(start, end, step=1, *, dtype=None, out=None, **options)",
    fate=Fate.DEPRECATED,
    becomes=["torch.arange"],
    examples=[
        Example("torch.range(1, 3), torch.range(4, -1, -2), torch.range(0, 7, step=3)", "1.7"),
        Example(
            "torch.range(0, 1, 0.3), torch.range(0, 0.3, 0.1), torch.range(1, 0, -0.25)", "1.4"
        ),
        Example("[torch.range(0, n, dtype=torch.long) for n in (3, 3.5, ints[0])]", "1.7"),
        Example("[torch.range(1, len(v), dtype=d) for d in (None, torch.double)]", "1.7"),
        Example("torch.range(0.5, 2, requires_grad=True).is_leaf", "1.7"),
        Example("torch.range(1, 3, out=ints)\nints", "1.7"),
    ],
)
def inclusive_range(call: Call) -> Decision:
    """`torch.range` included its end and gave floats; `torch.arange` does neither."""
    step, end = call.literal("step"), call.literal("end")
    rest = f"{', step' * call.passed('step')}{_dtype(call)}{call.forward('out')}, **options"
    if type(step) is not int or not (_is_int(call, "start") and _is_int(call, "end")):
        return Rewrite(f"_inclusive_range(start, end{rest})", helper=_RANGE)
    if end is COMPUTED:
        return f"torch.arange(start, end {'+' if step > 0 else '-'} 1{rest})"
    return f"torch.arange(start, {end + (1 if step > 0 else -1)}{rest})"


def _spaced(word: str, example: str) -> Calls:
    """The rule for calls of `linspace` or `logspace` that bind without `steps`."""

    def decide(call: Call) -> Decision:
        is_missing = call.literal("steps") is None
        return f"torch.{word}(start, end, steps=100, **options)" if is_missing else None

    return Calls(
        name=f"torch/{word}",
        summary=f"`torch.{word}` needs `steps`, which was 100 by default.",
        calls=[f"torch.{word}(start, end, steps=None, **options)"],
        decide=decide,
        fate=Fate.REJECTED,
        examples=[Example(example, "1.4")],
    )


RULES = [
    _spaced("linspace", "torch.linspace(-1, 2), torch.linspace(0, end=1, dtype=torch.double)"),
    _spaced("logspace", "torch.logspace(-1, 1), torch.logspace(0, 1, base=2.0)"),
]


@upgrade(
    "torch/meshgrid",
    "torch.meshgrid(*tensors, indexing=None)",
    fate=Fate.REJECTED,
    needs="1.10",
    examples=[Example("torch.meshgrid(v, ties), torch.meshgrid([ties, v, w])", "1.7")],
)
def meshgrid(call: Call) -> Decision:
    """`torch.meshgrid` needs `indexing`; "ij" is what it did without."""
    return 'torch.meshgrid(*tensors, indexing="ij")' if call.literal("indexing") is None else None


def _first_of_three(call: Call) -> str:
    """Template text for the first dimension of `input` whose size is 3."""
    facts = call.facts("input")
    for dim, size in enumerate(facts.shape or ()):
        if size == 3:
            return str(dim)
        if size is None:
            break
    return "0" if facts.ndim == 1 else "input.shape.index(3)"


@upgrade(
    "torch/cross",
    "torch.cross(input, other, dim=None, *, out=None)",
    "torch.Tensor.cross(input, other, dim=None)",
    fate=Fate.REJECTED,
    examples=[
        Example("torch.cross(v, w), A.cross(SPD), torch.cross(B.t(), B.t() ** 2)", "1.7"),
        Example("[torch.cross(x, x.flip(0, 1)) for x in (A, B, B.t())]", "1.4"),
        Example("C = torch.zeros(3, 3)\ntorch.cross(A, SPD, out=C)\nC", "1.7"),
    ],
)
def cross(call: Call) -> Decision:
    """`cross` needs `dim`; without, it took the first dimension of size 3."""
    if call.literal("dim") is not None:
        return None
    dim = _first_of_three(call)
    if call.is_method:
        return f"input.cross(other, dim={dim})"
    return f"torch.cross(input, other, dim={dim}{call.forward('out')})"
