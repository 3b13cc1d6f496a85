"""Split a site into the operands that both forms share and the code that the rewrite changed."""

import ast
import itertools
from collections.abc import Mapping

from migrate.verify.lines.planning.history import History
from migrate.verify.lines.planning.trees import (
    children,
    descendants,
    is_literal,
    is_stored,
    is_value,
    lineage,
    outermost,
)

_LAZY = (ast.GeneratorExp, ast.Lambda)
_LOOKUPS = (ast.Attribute, ast.Subscript)


class Split:
    """The parts of an original node that are operands, with their places in its replacement.

    `roots` gives the changed nodes that each site of the file stands for.
    """

    def __init__(
        self, history: History, old: ast.AST, new: ast.AST, roots: Mapping[ast.AST, list[ast.AST]]
    ) -> None:
        self.old, self.new = old, new
        self.parts: dict[ast.AST, list[ast.AST]] = {}
        """The operands other than plain variables."""
        self.changes: list[ast.AST] = []
        """The changed nodes that are in the old form, those of inseparable sites included."""
        self.changed: set[ast.AST] = set()
        """These, and the nodes around them."""
        self._history = history
        self._roots = roots
        self._open(old)
        taken = {
            each.id for root in (old, new) for each in ast.walk(root) if type(each) is ast.Name
        }
        fresh = (name for n in itertools.count(1) if (name := f"arg{n}") not in taken)
        self.names = dict(zip(self.parts, fresh, strict=False))

    def _open(self, node: ast.AST) -> None:
        """Make a node part of the old form, and look for operands below it."""
        for change in self._roots.get(node, ()):
            self.changes.append(change)
            self.changed.update(lineage(self._history.old, change))
        for child in children(node):
            places = self._places(child)
            if places is None:
                self._open(child)
            else:
                self.parts[child] = places

    def _places(self, node: ast.AST) -> list[ast.AST] | None:
        """Where the new code evaluates an operand. None if the node is not one."""
        history = self._history
        if not self._may_be_operand(node):
            return None
        places = self._within(node)
        if node in self.changed:
            if node in history.changes and not isinstance(node, _LOOKUPS):
                return None  # The library's own behaviour may be what the fix makes up for.
            places = [each for each in places if history.is_same(node, each)]
        elif not places:
            return [] if self._is_dropped(node) else None
        places = outermost(history.new, places)
        scope = history.new.scopes.around
        is_plain = all(
            is_value(history.new, each) and each is not self.new and scope(each) is scope(self.new)
            for each in places
        )
        return places if places and is_plain else None

    def _may_be_operand(self, node: ast.AST) -> bool:
        old, names = self._history.old, self._history.old_names
        is_updated = isinstance(self.old, ast.AugAssign) and node is self.old.target
        if not (is_value(old, node) or is_updated) or isinstance(node, _LAZY):
            return False
        if old.scopes.around(node) is not old.scopes.around(self.old):
            return False
        if node in self._roots:
            return True
        if isinstance(node, ast.Subscript) and node in self.changed and names.dotted(node.value):
            return False
        if names.dotted(node):
            is_head = old.call_of(node) or isinstance(old.parent(node), ast.Attribute)
            return not (is_head or names.is_library_name(node) or node in self.changed)
        return not (isinstance(node, ast.Name) or is_literal(node))

    def _within(self, node: ast.AST) -> list[ast.AST]:
        history = self._history
        return [each for each in history.successors(node) if history.new.encloses(self.new, each)]

    def _is_dropped(self, node: ast.AST) -> bool:
        """Whether only the old code has a part, which can be evaluated without any library."""
        names = self._history.old_names
        return not is_stored(node) and not any(
            each in self._history.changes
            or isinstance(each, ast.Yield | ast.YieldFrom | ast.Await | ast.NamedExpr)
            or (isinstance(each, ast.Name) and _is_library(names.imported(each)))
            or (not is_literal(each) and self._within(each))
            for each in descendants(node)
        )


def _is_library(dotted: str | None) -> bool:
    return dotted is not None and (dotted == "builtins.super" or not dotted.startswith("builtins."))
