"""Bind the arguments of a call to a signature, as Python would."""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass

from codemods.model import RequestError
from codemods.python.table.template import NoFix, Template


@dataclass(frozen=True, slots=True)
class Bound:
    """For each parameter that got any, the indexes of its arguments in `arguments(call)`."""

    single: dict[str, int]
    extra: dict[str, list[int]]
    """What `*args` and `**kwargs` collect."""


def arguments(call: ast.Call, is_method: bool = False) -> list[ast.expr | ast.keyword]:
    """A call's arguments in the order in which Python evaluates them: a receiver first."""
    receiver = [call.func.value] if is_method and isinstance(call.func, ast.Attribute) else []
    return [*receiver, *call.args, *call.keywords]


class Signature:
    """A function's dotted name and parameters, from text such as `lib.norm(x, p=2)`."""

    def __init__(self, text: str) -> None:
        name, parenthesis, rest = text.strip().partition("(")
        self.function = name.strip()
        code = f"def f{parenthesis}{rest}: ..."
        try:
            compile(code, "signature", "exec")
            (definition,) = ast.parse(code).body
        except (SyntaxError, ValueError):
            raise RequestError(f"`{text}` is not a signature such as `lib.f(x, p=2)`") from None
        assert isinstance(definition, ast.FunctionDef)
        self._spec = spec = definition.args
        self._positional = [each.arg for each in (*spec.posonlyargs, *spec.args)]
        self._keywords = [each.arg for each in (*spec.args, *spec.kwonlyargs)]
        self.named = list(dict.fromkeys(self._positional + self._keywords))
        self.star = spec.vararg.arg if spec.vararg else None
        self.double_star = spec.kwarg.arg if spec.kwarg else None
        self.variadic = [each for each in (self.star, self.double_star) if each]
        pairs = [
            *zip(reversed(self._positional), reversed(spec.defaults), strict=False),
            *zip((each.arg for each in spec.kwonlyargs), spec.kw_defaults, strict=True),
        ]
        self.defaults = {
            parameter: Template(ast.get_source_segment(code, value) or "")
            for parameter, value in pairs
            if value
        }

    def parameters(self, without: str) -> str:
        """The text of the parameter list, less one keyword-only or final parameter."""
        text = re.sub(rf", {without}=\w+", "", ast.unparse(self._spec))
        return text.removesuffix(", *")

    def bind(self, call: ast.Call, is_method: bool = False) -> Bound:
        """Match arguments to parameters, or raise `NoFix`."""
        bound = Bound({}, {name: [] for name in self.variadic})
        positional = arguments(call, is_method)[: len(call.args) + is_method]
        for index, value in enumerate(positional):
            if index < len(self._positional) and not isinstance(value, ast.Starred):
                bound.single[self._positional[index]] = index
            elif index >= len(self._positional) and self.star:
                bound.extra[self.star].append(index)
            elif isinstance(value, ast.Starred):
                raise NoFix("`*` hides which arguments are passed")
            else:
                raise NoFix("the call has more arguments than the signature")
        for index, keyword in enumerate(call.keywords, len(positional)):
            self._bind_keyword(bound, index, keyword.arg)
        omitted = [name for name in self.named if name not in bound.single]
        if omitted and any(keyword.arg is None for keyword in call.keywords):
            raise NoFix("`**` hides which arguments are passed")
        if missing := [name for name in omitted if name not in self.defaults]:
            raise NoFix(f"the call does not pass `{missing[0]}`")
        return bound

    def _bind_keyword(self, bound: Bound, index: int, name: str | None) -> None:
        if name in self._keywords:
            if name in bound.single:
                raise NoFix(f"the call passes `{name}` twice")
            bound.single[name] = index
        elif self.double_star:
            bound.extra[self.double_star].append(index)
        elif name is None:
            raise NoFix("`**` hides which arguments are passed")
        else:
            raise NoFix(f"the signature has no keyword `{name}`")
