"""One call as a rule sees it: with its arguments bound to the old signature."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from typing import Any

from codemods.python.arrays import Arrays, Facts
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.table.signature import Bound, Signature, arguments
from codemods.releases import Releases

COMPUTED: Any = object()
"""Stands for an argument whose value is known only at run time."""


@dataclass(frozen=True)
class Call:
    """The answers that a rule needs.

    Without a `node` it stands for any call: the function is passed around, or gets starred
    arguments. Every parameter but `out` then counts as passed and computed.
    """

    project: Project
    module: Module
    releases: Releases
    signature: Signature
    node: ast.Call | None = None
    bound: Bound | None = None
    is_method: bool = False
    """Whether the first parameter is the receiver, as in `x.add(y)`."""

    def argument(self, name: str) -> ast.expr | None:
        """The expression passed for a parameter."""
        if self.bound is None or name not in self.bound.single:
            return None
        found = self._arguments[self.bound.single[name]]
        return found.value if isinstance(found, ast.keyword) else found

    def extras(self, name: str) -> list[ast.expr | ast.keyword]:
        """What `*name` or `**name` collects."""
        return [self._arguments[index] for index in self.bound.extra[name]] if self.bound else []

    def passed(self, name: str) -> bool:
        """Whether the call gives the parameter a value."""
        return name in self.bound.single if self.bound else name != "out"

    def by_keyword(self, name: str) -> bool:
        """Whether the call names the parameter."""
        return bool(self.node and any(each.arg == name for each in self.node.keywords))

    def literal(self, name: str) -> Any:
        """The value of a literal argument or of an omitted one's default, else `COMPUTED`."""
        node = self.argument(name) if self.passed(name) else self.signature.defaults[name].root
        try:
            return ast.literal_eval(node) if node else COMPUTED
        except (ValueError, TypeError):
            return COMPUTED

    def symbol(self, name: str) -> str | None:
        """The absolute name that an argument is, such as `numpy.float32` or `builtins.int`."""
        node = self.argument(name)
        found = self.project.resolve(self.module, node) if node else None
        return found.name if found else None

    def facts(self, name: str) -> Facts:
        """What the source shows about an argument."""
        node = self.argument(name)
        return self.project.codebase.analysis(Arrays).facts(self.module, node) if node else Facts()

    def choose(self, name: str, if_true: str, if_false: str) -> str:
        """Template text that depends on a flag: decided now for a literal, else at run time."""
        value = self.literal(name)
        if value is COMPUTED:
            return f"{if_true} if {name} else {if_false}"
        return if_true if value else if_false

    def forward(self, *names: str, **renamed: str) -> str:
        """Template text such as `, out=out`, for those parameters that are passed."""
        pairs = {**{name: name for name in names}, **renamed}
        return "".join(f", {new}={old}" for new, old in pairs.items() if self.passed(old))

    @property
    def _arguments(self) -> list[ast.expr | ast.keyword]:
        return arguments(self.node, self.is_method) if self.node else []
