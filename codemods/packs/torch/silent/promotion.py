"""Operations whose result kept a tensor's dtype, or took the default one, and now promote."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from codemods.packs.torch.silent.file import File
from codemods.python.evidence import Evidence
from codemods.python.excerpts import Excerpt
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.upgrades import Call, Example, Fate
from codemods.python.upgrades.arguments import Arguments, Restate
from codemods.python.upgrades.searches import Site, focused, search

_POWER = '''
def _power(base, exponent):
    """Raise an integer tensor to a power as PyTorch 1.4 did, dropping the fraction."""
    return (base.double() ** exponent).to(base.dtype)
'''


def _is_integer_tensor(file: File, node: ast.expr) -> bool:
    facts = file.facts(node)
    return facts.family == "torch" and facts.kind == "int"


def _is_python_float(file: File, node: ast.expr) -> bool:
    facts = file.facts(node)
    return facts.family == "number" and facts.kind == "float"


def _literal(node: ast.expr | None) -> float | None:
    match node:
        case ast.Constant(value=int() | float() as value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(value=int() | float() as value)):
            return -value
    return None


def _truncations(file: File, scalar: ast.expr, tensor: ast.expr) -> Iterator[Site]:
    """Drop the fraction of a Python float, if that is what stands beside an integer tensor."""
    if _is_python_float(file, scalar) and _is_integer_tensor(file, tensor):
        value = _literal(scalar)
        new = str(int(value)) if value is not None and abs(value) < 2**63 else "int(x)"
        yield file.rewritten(scalar, new, x=scalar).assuming(file.doubt(tensor))


@search(
    "torch/float-scalar",
    "torch",
    fate=Fate.CHANGED,
    changed_in="1.3",
    examples=[Example("rate = 2.5\nints * rate, ints + 1.5, -1.5 - ints, ints / 2.5", "1.0")],
)
def float_scalar(project: Project, module: Module) -> Iterator[Site]:
    """Arithmetic with an integer tensor truncated a Python float, and now gives floats."""
    file = File(project, module)
    for node in module.nodes(ast.BinOp):
        yield from _truncations(file, node.left, node.right)
        yield from _truncations(file, node.right, node.left)
    for statement in module.nodes(ast.AugAssign):
        yield from _truncations(file, statement.value, statement.target)


@search(
    "torch/integer-power",
    "torch",
    fate=Fate.CHANGED,
    changed_in="1.5",
    examples=[
        Example("n = ints * ints + 3\nn ** 0.5, n.int().pow(1.5), torch.pow(n, 0.5)", "1.4"),
        Example("2.5 ** (ints + 5), -17.5 / ints", "1.4"),
        Example(
            "ints.abs() ** 0.5, torch.abs(ints) ** 1.5, abs(ints) ** 0.5, v.abs() ** 2.0", "1.4"
        ),
    ],
)
def integer_power(project: Project, module: Module) -> Iterator[Site]:
    """`ints ** 0.5`, `2.5 ** ints` and `2.5 / ints` gave integers, and now give floats."""
    file = File(project, module)
    powers: list[tuple[ast.expr, ast.expr, ast.expr]] = [
        (call.node, call.operands[0], call.operands[1])
        for call in file.operations("pow")
        if len(call.operands) == 2 and not call.node.keywords
    ]
    for node in module.nodes(ast.BinOp):
        if isinstance(node.op, ast.Pow):
            powers.append((node, node.left, node.right))
        if isinstance(node.op, ast.Pow | ast.Div):
            yield from _truncations(file, node.left, node.right)
    for power, base, exponent in powers:
        if _is_python_float(file, exponent) and _is_integer_tensor(file, base):
            site = file.rewritten(power, "_power(a, b)", _POWER, a=base, b=exponent)
            yield site.assuming(file.doubt(base))


_CLAMPS = {"clamp": ("min", "max"), "clamp_min": ("min",), "clamp_max": ("max",)}


@search(
    "torch/clamp",
    *(f"{name}{suffix}" for name in _CLAMPS for suffix in ("", "_")),
    fate=Fate.CHANGED,
    changed_in="1.12",
    examples=[
        Example("ints.clamp(min=0.5), torch.clamp(ints, -2.5, 6.5), ints.clamp_max(1.5)", "1.7"),
        Example("top = 13 / 2\nints.clamp_(0, top)\nints", "1.4"),
    ],
)
def clamp(project: Project, module: Module) -> Iterator[Site]:
    """`clamp` truncated float bounds for an integer tensor, and now gives floats."""
    file = File(project, module)
    for call in file.operations(*_CLAMPS, *(f"{name}_" for name in _CLAMPS)):
        tensor = call.argument(0, "input")
        for position, name in enumerate(_CLAMPS[call.name.removesuffix("_")], 1):
            bound = call.argument(position, name)
            if tensor and bound:
                yield from _truncations(file, bound, tensor)


@search("torch/clamp-crossed", "clamp", "clamp_", fate=Fate.CHANGED, changed_in="1.8")
def crossed_clamp(project: Project, module: Module) -> Iterator[Site]:
    """With `min` above `max`, `clamp` gave `min` to values below it, and now always gives `max`."""
    for call in File(project, module).operations("clamp", "clamp_"):
        low, high = _literal(call.argument(1, "min")), _literal(call.argument(2, "max"))
        if low is not None and high is not None and low > high:
            yield Site(call.node, advice="swap the bounds, or say what is meant with `torch.where`")


_SHIFTS = [rf"{shift}(?<![=(,] 1 {shift})(?<!\(1 {shift})(?!=)" for shift in ("<<", ">>")]


@focused(
    "torch/float-shift",
    "torch",
    clues=_SHIFTS,
    evidence=Evidence(),
    fate=Fate.REJECTED,
    examples=[Example("n = 2\nv << n, v >> n + 1", "1.7")],
)
def float_shift(project: Project, module: Module, nearby: Excerpt) -> Iterator[Site]:
    """Shifting a float tensor scaled it by a power of two, and is now an error."""
    file = File(project, module)
    for node in nearby.nodes(ast.BinOp):
        if isinstance(node.op, ast.LShift | ast.RShift) and not isinstance(node.left, ast.Constant):
            facts = file.facts(node.left)
            if facts.family == "torch" and facts.kind == "float":
                new = "a * 2**b" if isinstance(node.op, ast.LShift) else "a / 2**b"
                site = file.rewritten(node, new, a=node.left, b=node.right)
                yield site.assuming(file.doubt(node.left))


@search("torch/angle", "angle", fate=Fate.CHANGED, changed_in="1.8")
def angle(project: Project, module: Module) -> Iterator[Site]:
    """The `angle` of a negative real number was 0, and is now pi."""
    file = File(project, module)
    for call in file.operations("angle"):
        if call.operands and file.facts(call.operands[0]).kind in ("int", "float"):
            yield Site(call.node, advice="`torch.zeros_like` gives the old result")


def _full(call: Call) -> Restate | None:
    is_inexact = call.facts("fill_value").kind in ("float", "complex")
    if is_inexact or call.passed("dtype") or call.passed("out"):
        return None
    return Restate({"dtype": "dtype=torch.get_default_dtype()"})


FULL = Arguments(
    name="torch/full",
    summary="`torch.full` gave floats by default, and now takes its dtype from the fill value.",
    calls=["torch.full(size, fill_value, *, out=None, dtype=None, **kwargs)"],
    decide=_full,
    fate=Fate.CHANGED,
    changed_in="1.6",
    examples=[
        Example('torch.full((2,), 7), torch.full((1, 2), True, device="cpu")', "1.4"),
        Example("[torch.full((2,), x) for x in (1, 2.5)]", "1.4"),
    ],
)
