"""A call of a library's function or method, in one form for both."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from codemods.python.arrays import dtypes
from codemods.python.arrays.facts import Facts, Family, Shape, agreed, number
from codemods.python.arrays.operators import integer


@dataclass(frozen=True)
class Arguments:
    """A method's receiver counts as the first positional argument."""

    family: Family
    name: str
    positional: Sequence[ast.expr]
    keywords: dict[str | None, ast.expr]
    is_method: bool
    facts: Callable[[ast.expr], Facts]
    symbol: Callable[[ast.expr], str]
    """The absolute name of something outside the project, or nothing."""
    default_float: str | None

    @property
    def is_starred(self) -> bool:
        """Whether there may be arguments that the source does not show."""
        return None in self.keywords or ast.Starred in map(type, self.positional)

    def get(self, position: int, *names: str) -> ast.expr | None:
        """The argument at a position or under one of the names."""
        if position < len(self.positional):
            return self.positional[position]
        return next((self.keywords[each] for each in names if each in self.keywords), None)

    def at(self, position: int) -> Facts:
        """The facts of a positional argument."""
        node = self.get(position)
        return self.facts(node) if node else Facts()

    @property
    def fresh(self) -> Facts:
        """A value of the library, as from a constructor."""
        return Facts(self.family, self.at(0).proven or not self.is_method)

    @property
    def bare(self) -> Facts:
        """The family of the result. NumPy's functions hand a data frame back as one."""
        if self.family != "numpy" or self.is_method:
            return self.fresh
        operands = [self.data(each) for each in self.positional]
        return Facts("numpy", bool(operands) and all(map(_is_plain, operands)))

    @property
    def operand(self) -> Facts:
        """The result, if it had the type and shape of the first argument."""
        first = self.at(0)
        if first.family != self.family:
            return self.bare
        return dtypes.typed(self.bare, first.dtype, first.kind).shaped(first.shape)

    def data(self, node: ast.expr) -> Facts:
        """The facts of an argument, with the kind and shape of nested list displays."""
        if not isinstance(node, ast.List | ast.Tuple) or not node.elts:
            return self.facts(node)
        rows = [self.data(each) for each in node.elts]
        row = agreed(each.shape for each in rows)
        kind = dtypes.widest(rows) or agreed(each.kind for each in rows)
        family: Family = (
            "sequence" if any(each.dtype or each.is_array for each in rows) else "number"
        )
        return Facts(family, True, kind).shaped(None if row is None else (len(rows), *row))

    def sizes(self, nodes: Sequence[ast.expr]) -> Shape | None:
        """The shape that arguments spell, one by one or as a tuple."""
        match nodes:
            case [ast.Tuple(elts=sizes) | ast.List(elts=sizes)]:
                nodes = sizes
            case [ast.Attribute(value=owner, attr="shape")]:
                return self.facts(owner).shape
            case [only] if self.facts(only) != number("int"):
                return None
            case []:
                return None
        if ast.Starred in map(type, nodes):
            return None
        return tuple(None if size is None or size < 0 else size for size in map(integer, nodes))

    def cast(self, value: Facts, node: ast.expr) -> Facts:
        """The value with the dtype that an expression names."""
        if isinstance(node, ast.Attribute) and node.attr == "dtype":
            other = self.facts(node.value)
            return dtypes.typed(value, other.dtype, other.kind)
        spelling = node.value if isinstance(node, ast.Constant) else self.symbol(node)
        if self.family == "torch" and spelling in ("builtins.float", "builtins.int"):
            spelling = f"{spelling}64"
        return dtypes.cast(value, str(spelling).rpartition(".")[2])


def _is_plain(operand: Facts) -> bool:
    return operand.proven and operand.family in ("numpy", "number", "sequence")
