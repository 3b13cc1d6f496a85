"""Arithmetic whose scalar factors used to stand before the tensors, and are keywords now."""

import ast
from collections.abc import Iterator, Sequence

from codemods.python.clues import passing
from codemods.python.upgrades import Call, Calls, Decision, Example, Fate, Rewrite
from codemods.python.upgrades.searches import has_effects

_SUM = ["input, alpha, /, other"]
_PRODUCT = ["input, value, /, tensor1, tensor2"]
_SCALARS = ("beta", "alpha", "value")
_EVERYDAY_NAMES = ("add", "sub", "addr")
_NAMESAKES = ("np", "operator", "re")
"""Modules that have an `add` or a `sub` of their own."""
_PURE = ("abs", "conj", "div", "exp", "log", "mul", "neg", "pow", "sign", "sqrt", "t")


def _matrices(operands: str) -> list[str]:
    """A lone scalar is `beta`. A function takes that before `input`, and a method after it."""
    return [f"input, beta, alpha, /, {operands}", f"input, beta, /, {operands}"]


# By name: the method's old parameters, and an input with its operands for the examples.
_OVERLOADS = {
    "add": (_SUM, "A", "v"),
    "sub": (_SUM, "A", "v"),
    "addcmul": (_PRODUCT, "A", "v, w"),
    "addcdiv": (_PRODUCT, "A", "v, w"),
    "addmm": (_matrices("mat1, mat2"), "B", "A, B"),
    "addmv": (_matrices("mat, vec"), "v", "A, w"),
    "addr": (_matrices("vec1, vec2"), "A", "v, w"),
    "addbmm": (_matrices("batch1, batch2"), "BATCH[0]", "BATCH, BATCH + 1"),
    "baddbmm": (_matrices("batch1, batch2"), "BATCH", "BATCH, BATCH + 1"),
}


def _is_inert(node: ast.expr | None) -> bool:
    """Whether a number or a tensor is computed from variables by the library alone."""
    match node:
        case ast.UnaryOp(operand=inner) | ast.Attribute(inner, "data" | "grad"):
            return _is_inert(inner)
        case ast.Call(ast.Attribute(inner, name), operands, []) if name in _PURE:
            return all(map(_is_inert, (inner, *operands)))
        case ast.BinOp(left, _, right):
            return _is_inert(left) and _is_inert(right)
    return isinstance(node, ast.Name | ast.Constant)


def _movable(call: Call, operands: Sequence[str]) -> list[str]:
    """The scalars, if they can follow the operands: both only read, and one side is inert."""
    names = [each for each in call.signature.named if each in _SCALARS]
    sides = [list(map(call.argument, side)) for side in (names, operands)]
    only_read = all(_is_inert(x) or (x and not has_effects(x)) for side in sides for x in side)
    return names if only_read and any(all(map(_is_inert, side)) for side in sides) else []


def _scalars_as_keywords(call: Call) -> Decision:
    name = call.signature.function.rpartition(".")[2]
    named = call.signature.named
    operands = [each for each in named if each not in (*_SCALARS, "input", "out")]
    keywords = call.forward(*(each for each in named if each in (*_SCALARS, "out")))
    listed = ", ".join(operands) + keywords
    movable = _movable(call, operands)
    if call.signature.function.startswith("torch.Tensor."):
        return Rewrite(f"input.{name}({listed})", keywords=operands, movable=movable)
    return Rewrite(f"torch.{name}(input, {listed})", keywords=["input", *operands], movable=movable)


def _examples(name: str, forms: Sequence[str], input: str, operands: str) -> Iterator[Example]:
    for form in forms:
        scalars = "-0.5, 3" if "beta, alpha" in form else "-0.5"
        yield Example(f"x = {input}.clone()\nx.{name}({scalars}, {operands}), x", "1.4")
        if not name.endswith("_"):
            first = f"{input}, -0.5"
            if "beta" in form:
                first = f"-0.5, {input}" + ", 3" * ("alpha" in form)
            code = f"x = torch.zeros_like({input})\ntorch.{name}({first}, {operands}, out=x), x"
            yield Example(code, "1.4")


def _rule(name: str) -> Calls:
    forms, input, operands = _OVERLOADS[name.rstrip("_")]
    calls = [f"torch.Tensor.{name}({form})" for form in forms]
    if not name.endswith("_"):
        as_functions = (form.replace("input, beta", "beta, input") for form in forms)
        calls += [f"torch.{name}({form}, *, out=None)" for form in as_functions]
    keywords = " and ".join(f"`{each}=`" for each in _SCALARS if each in forms[0])
    by_keyword = forms[0].rpartition("/, ")[2].split(", ")
    return Calls(
        name=f"torch/{name}",
        summary=f"`{name}` takes its tensors first, and then {keywords}.",
        calls=calls,
        clues=[
            passing(name, *by_keyword, position=1, unless_of=("torch", *_NAMESAKES)),
            passing(name, *by_keyword, position=2, unless_of=_NAMESAKES),
        ],
        decide=_scalars_as_keywords,
        fate=Fate.REJECTED,
        distinctive=name not in _EVERYDAY_NAMES,
        examples=list(_examples(name, forms, input, operands)),
    )


RULES = [_rule(name + suffix) for name in _OVERLOADS for suffix in ("", "_")]
