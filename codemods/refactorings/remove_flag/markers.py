"""Names that stand in the text for what the flag made constant, until all folding is done.

They tell those constants from the literals that were there before, which are left alone.
"""

from __future__ import annotations

import ast
from dataclasses import dataclass
from typing import cast

from codemods.python.module import Module

PREFIX = "fixed_by_remove_flag_"


@dataclass(frozen=True)
class Constant:
    """An immutable value. It is held as text, so that `1` differs from `True`."""

    text: str

    @classmethod
    def of(cls, value: object) -> Constant:
        """The constant for a value that has a literal."""
        return cls(ast.unparse(ast.Constant(cast("str", value))))

    @property
    def value(self) -> object:
        """The value itself."""
        return ast.literal_eval(self.text)

    @property
    def marker(self) -> str:
        """The name that stands for it."""
        return PREFIX + self.text.encode().hex()


def marked(node: ast.AST | None) -> Constant | None:
    """The constant that the node is a marker of."""
    if isinstance(node, ast.Name) and node.id.startswith(PREFIX):
        return Constant(bytes.fromhex(node.id.removeprefix(PREFIX)).decode())
    return None


def constant(node: ast.AST | None) -> Constant | None:
    """The value of a marker or of an immutable literal."""
    if node is None or isinstance(node, ast.Name):
        return marked(node)
    try:
        value = ast.literal_eval(node)
        hash(value)
    except (ValueError, TypeError):
        return None
    return Constant.of(value)


def markers(module: Module) -> list[tuple[ast.Name, Constant]]:
    """The markers of a file."""
    return [(node, found) for node in module.nodes(ast.Name) if (found := marked(node))]


def literal(module: Module, node: ast.AST, fixed: Constant) -> str | None:
    """The constant as it can be written at a node; None if an f-string there cannot hold it."""
    text = fixed.text
    doubled = text if '"' in text or "\\" in text else text.replace("'", '"')
    spellings = (
        [doubled, text] if module.text.count('"') >= module.text.count("'") else [text, doubled]
    )
    strings = [each for each in module.ancestors(node) if isinstance(each, ast.JoinedStr)]
    taken = {"\\", *(module.code(each)[-1] for each in strings)} if strings else set()
    return next((each for each in spellings if taken.isdisjoint(each)), None)
