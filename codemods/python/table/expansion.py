"""Fill a template with the arguments of one call."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from codemods.edits import apply
from codemods.model import Fix
from codemods.python.precedence import as_primary, parenthesize
from codemods.python.table.call_text import CallText
from codemods.python.table.effects import disturbance, sensitive_arguments
from codemods.python.table.signature import Signature, arguments
from codemods.python.table.sites import Sites
from codemods.python.table.template import NoFix, Template, Writer


@lru_cache(maxsize=1024)
def host_call(template: Template) -> ast.Call | None:
    """The call that holds the most parameters, in the most arguments. It gets the old layout."""
    source = template.source

    def held(call: ast.Call) -> tuple[int, int]:
        counts = [
            sum(source.encloses(each, use) for use in template.parameters)
            for each in arguments(call)
        ]
        return sum(counts), sum(map(bool, counts))

    return max((each for each in source.nodes(ast.Call) if any(held(each))), key=held, default=None)


_Host = ast.Call | ast.List
"""The part of a template that is laid out like the old argument list."""


@dataclass(frozen=True, slots=True)
class _Item:
    """One argument of the new call."""

    prefix: str
    value: str
    origins: tuple[int, ...]
    """The old arguments that it evaluates, in order."""


class Expansion:
    """The rewrite of one call. Raises `NoFix` if there is none."""

    def __init__(
        self,
        sites: Sites,
        call: ast.Call,
        signature: Signature,
        template: Template,
        is_method: bool = False,
        keywords: Sequence[str] = (),
        movable: Sequence[str] = (),
    ) -> None:
        self._keywords = keywords
        self._arguments = arguments(call, is_method)
        self._sites = sites
        self._call = call
        self._signature = signature
        self._template = template
        self._bound = signature.bind(call, is_method)
        self._text = CallText(sites.module, call, is_method)
        self._writer = Writer(sites.project, sites.module, call)
        free = {self._bound.single[name] for name in movable}
        sensitive = sensitive_arguments(sites.project, sites.module, call, is_method)
        self._sensitive = [index for index in sensitive if index not in free]
        self._edits = self._writer.localise(template) + [
            template.source.replace(use, self._placed(use))
            for use in template.parameters
            if use.id in signature.named
        ]

    def _placed(self, use: ast.Name) -> str:
        source = self._template.source
        text = parenthesize(source, use, self._value(use.id))
        is_receiver = self._bound.single.get(use.id) == 0 and source.start(use) == 0
        return text + self._text.before_dot * (
            is_receiver and source.text[source.end(use) :][:1] == "."
        )

    def fix(self, target: ast.expr | None = None) -> tuple[Fix, str | None]:
        """The fix, and what it assumes if it changes how the arguments are evaluated.

        `target` is the expression around the call that the template replaces.
        """
        template = self._template
        if host := self._host():
            items = self._in_old_order(host, list(self._items(host)))
            before, after = self._around(host)
            text, order = self._with_items(host, items), (*before, *_order(items), *after)
        else:
            text, order = apply(template.text, self._edits), self._origins(template.root)
        fix = self._writer.replacement(target or self._call, self._text.completed(text))
        return fix, self._doubt(order)

    def _host(self) -> _Host | None:
        """A list that takes the place of `*args`, as in `f([*args])`, or else the main call."""
        source = self._template.source
        for use in self._template.parameters:
            match list(source.ancestors(use)):
                case [ast.Starred(), ast.List() as holder, *_] if use.id == self._signature.star:
                    return holder
        return host_call(self._template)

    def _opening(self, host: _Host) -> int:
        """Where the host's opening bracket stands in the template."""
        source = self._template.source
        if isinstance(host, ast.List):
            return source.start(host)
        return source.text.index("(", source.end(host.func))

    def _value(self, parameter: str) -> str:
        if parameter in self._bound.single:
            return self._text.arguments[self._bound.single[parameter]].value
        default = self._signature.defaults[parameter]
        return apply(default.text, self._writer.localise(default))

    def _origins(self, node: ast.AST) -> tuple[int, ...]:
        single, source = self._bound.single, self._template.source
        uses = (use for use in self._template.parameters if source.encloses(node, use))
        return tuple(single[use.id] for use in uses if use.id in single)

    def _around(self, host: _Host) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The old arguments that are evaluated before the host's own, and after them."""
        single, source = self._bound.single, self._template.source
        uses = [use for use in self._template.parameters if use.id in single]
        return (
            tuple(single[use.id] for use in uses if source.start(use) < self._opening(host)),
            tuple(single[use.id] for use in uses if source.start(use) >= source.end(host)),
        )

    def _render(self, start: int, end: int) -> str:
        inside = (edit for edit in self._edits if start <= edit.start and edit.end <= end)
        return apply(self._template.text, inside, start, end)

    def _items(self, host: _Host) -> Iterator[_Item]:
        source = self._template.source
        members = host.elts if isinstance(host, ast.List) else arguments(host)
        written = {each.arg for each in members if isinstance(each, ast.keyword) and each.arg}
        for node in members:
            value = node.value if isinstance(node, ast.keyword | ast.Starred) else node
            if isinstance(value, ast.Name) and value.id in self._bound.extra:
                for index in self._bound.extra[value.id]:
                    if (name := getattr(self._arguments[index], "arg", None)) in written:
                        raise NoFix(f"the new call would get `{name}` twice")
                    old = self._text.arguments[index]
                    # A star binds more tightly in a list than in a call.
                    is_listed = old.prefix.startswith("*") and isinstance(host, ast.List)
                    text = as_primary(old.value) if is_listed else old.value
                    yield _Item(old.prefix, text, (index,))
                continue
            prefix = "*" * isinstance(node, ast.Starred)
            if isinstance(node, ast.keyword):
                prefix = f"{node.arg}=" if node.arg else "**"
            text = self._render(*source.span(value))
            yield _Item(prefix, as_primary(text) if ":=" in text else text, self._origins(value))

    def _in_old_order(self, host: _Host, items: list[_Item]) -> list[_Item]:
        """Keep the order of side effects by passing as few arguments by keyword as will do."""
        before, after = self._around(host)
        if not disturbance(self._sensitive, (*before, *_order(items), *after)):
            return items
        positional = sum(item.prefix in ("", "*") for item in items)
        names = self._keyword_names(host)
        for split in range(positional, -1, -1):
            rest = items[split:]
            if split < positional:
                if split >= len(names) or not names[split] or items[split].prefix:
                    break
                rest[0] = replace(rest[0], prefix=f"{names[split]}=")
            items = items[:split] + rest
            candidate = items[:split] + sorted(rest, key=self._rank)
            if not disturbance(self._sensitive, (*before, *_order(candidate), *after)):
                return candidate
        return list(self._items(host))

    def _rank(self, item: _Item) -> int:
        return min(item.origins, default=len(self._text.arguments))

    def _keyword_names(self, host: _Host) -> list[str | None]:
        """The keyword for each position of the new function, if it is given or can be looked up."""
        if isinstance(host, ast.List):
            return []
        if self._keywords:
            return list(self._keywords)
        dotted = self._template.references.get(host.func)
        symbol = self._sites.project.lookup(self._sites.module, dotted) if dotted else None
        function = symbol.node if symbol else None
        if not isinstance(function, ast.FunctionDef) or function.decorator_list:
            return []
        return [None] * len(function.args.posonlyargs) + [each.arg for each in function.args.args]

    def _with_items(self, host: _Host, items: Sequence[_Item]) -> str:
        source = self._template.source
        opened = self._render(0, self._opening(host) + 1)
        listed = [(each.prefix + each.value, next(iter(each.origins), None)) for each in items]
        rest = self._render(source.end(host) - 1, len(source.text))
        return f"{opened}{self._text.argument_list(listed, len(opened) - 1)}{rest}"

    def _doubt(self, order: Sequence[int]) -> str | None:
        found = disturbance(self._sensitive, order) or self._conditional()
        if found is None:
            return None
        what, index = found
        argument = " ".join(self._text.arguments[index].value.split())
        return f"assumes that the arguments have no side effects: `{argument}` {what}"

    def _conditional(self) -> tuple[str, int] | None:
        source = self._template.source
        branches = [
            *(part for each in source.nodes(ast.IfExp) for part in (each.body, each.orelse)),
            *(part for each in source.nodes(ast.BoolOp) for part in each.values[1:]),
            *(part for each in source.nodes(ast.Compare) for part in each.comparators[1:]),
        ]
        indexes = (i for branch in branches for i in self._origins(branch) if i in self._sensitive)
        return next((("may no longer be evaluated", index) for index in indexes), None)


def _order(items: Sequence[_Item]) -> tuple[int, ...]:
    return tuple(index for item in items for index in item.origins)
