"""`try` statements that choose between the old form and another, in either order."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from codemods.python.gates import Gate
from codemods.python.module import Module
from codemods.python.project import Project, from_module
from codemods.python.table.guards.change import Change, class_names, is_within, last_word
from codemods.releases import Fate

_CATCH_ALL = frozenset({"Exception", "BaseException"})
_LOOKUPS = frozenset({"AttributeError", "NameError", "ImportError", "ModuleNotFoundError"})


@dataclass(frozen=True, slots=True)
class Handlers:
    """The `try` statements of one file."""

    project: Project
    module: Module
    change: Change

    def protect(self, attempt: ast.Try, child: ast.AST, node: ast.AST) -> bool:
        """Whether a `try` is a guard for the node, which is or lies in this child of it."""
        if isinstance(child, ast.ExceptHandler):
            return self._is_for_old_releases(attempt, child, node)
        block, _ = self.module.place(child)
        if block is attempt.orelse:
            return self.probes(attempt) is False
        return block is attempt.body and self._has_fallback(attempt, child, node)

    def close(self, gate: Gate) -> bool:
        """Whether the target returns from a `try` just before the gate."""
        earlier = gate.earlier
        return (
            isinstance(earlier, ast.Try)
            and isinstance(earlier.body[-1], ast.Return)
            and gate.parent is not self.module.tree
            and any(_caught(handler) & _LOOKUPS for handler in earlier.handlers)
            and bool(self.probes(earlier))
        )

    def probes(self, attempt: ast.AST) -> bool | None:
        """Whether the target gets through a `try` that looks up the new or the old name."""
        if not isinstance(attempt, ast.Try):
            return None
        if not any(_caught(each) & (_LOOKUPS | _CATCH_ALL) for each in attempt.handlers):
            return None
        if self._reaches_new(attempt.body):
            return True
        names = (name for node in _nodes(attempt.body) for name in self._names(node))
        return self.change.has(self.change.old) if self.change.old in names else None

    def _is_for_old_releases(
        self, attempt: ast.Try, handler: ast.ExceptHandler, node: ast.AST
    ) -> bool:
        caught = _caught(handler)
        if "TypeError" in caught and self._tries_new_keyword(attempt, node):
            return True
        return bool(caught & (_LOOKUPS | _CATCH_ALL)) and (
            self._reaches_new(attempt.body) or self._tries_new_home(attempt, node)
        )

    def _tries_new_keyword(self, attempt: ast.Try, node: ast.AST) -> bool:
        """Whether the body makes the same call, with a keyword that the node's call lacks."""
        call = node if isinstance(node, ast.Call) else self.module.call_of(node)
        return call is not None and any(
            isinstance(each, ast.Call)
            and last_word(each.func) == last_word(call.func)
            and {word.arg for word in each.keywords} - {word.arg for word in call.keywords}
            for each in _nodes(attempt.body)
        )

    def _tries_new_home(self, attempt: ast.Try, node: ast.AST) -> bool:
        """Whether the body imports from another module of the library than the node does."""
        own = self.module.statement(node)
        return isinstance(own, ast.ImportFrom) and any(
            isinstance(each, ast.ImportFrom)
            and is_within(from_module(each), self.change.library)
            and each.module != own.module
            and not any(is_within(name, self.change.old) for name in self._names(each.names[0]))
            for each in attempt.body
        )

    def _has_fallback(self, attempt: ast.Try, child: ast.AST, node: ast.AST) -> bool:
        errors = self.change.errors(self.module, node)
        handler = next((h for h in attempt.handlers if _caught(h) & (errors | _CATCH_ALL)), None)
        if not errors or handler is None or isinstance(handler.body[-1], ast.Raise):
            return False
        if isinstance(node, ast.alias):
            return self._supplies(handler, node.asname or node.name) or self._sets_flag(attempt)
        if self._reaches_new(handler.body):
            return True
        # A handler meant for other failures would now swallow this one: that needs the fix.
        if self.change.fate is not Fate.REMOVED or hasattr(child, "body"):
            return False
        name = node.func if isinstance(node, ast.Call) else node
        suspects = (each for each in _nodes(attempt.body) if isinstance(each, ast.Attribute))
        is_alone = all(self.module.encloses(name, each) for each in suspects)
        is_bare = getattr(child, "value", None) is name
        is_named = bool(errors & _caught(handler))
        return (is_alone and (is_named or is_bare)) or (is_bare and is_named)

    def _sets_flag(self, attempt: ast.Try) -> bool:
        """Whether the statement only records that an import worked."""
        return len(attempt.body) + len(attempt.orelse) == 2 and any(
            isinstance(each, ast.Assign) and getattr(each.value, "value", None) is True
            for each in (*attempt.body, *attempt.orelse)
        )

    def _supplies(self, handler: ast.ExceptHandler, name: str) -> bool:
        """Whether the handler gives the name a working value."""
        module = self.module
        scope = module.scopes.owner(name, handler)
        return any(
            module.encloses(handler, binding.node)
            and getattr(module.assigned_value(binding.node), "value", ...) is not None
            for binding in (scope.bindings[name] if scope else ())
        )

    def _reaches_new(self, block: Sequence[ast.stmt]) -> bool:
        """Whether the block looks the replacement up, rather than merely sharing a word with it."""
        change = self.change
        new = [name for name in change.new if name != change.old]
        words = {name.rpartition(".")[2] for name in new} - {change.word}
        if any(isinstance(e, ast.Assign) and last_word(e.value) in words for e in block):
            return True
        for node in _nodes(block):
            is_import = isinstance(node, ast.alias)
            if isinstance(node, ast.Attribute | ast.alias) and (
                getattr(node, "attr", getattr(node, "name", "")) in words
            ):
                return True
            for name in self._names(node):
                is_home = is_import and "." in name and any(is_within(each, name) for each in new)
                if is_home or any(is_within(name, each) for each in new if _is_foreign(each)):
                    return True
        return False

    def _names(self, node: ast.AST) -> tuple[str, ...]:
        """The dotted names that an expression or an entry of an import stands for."""
        if isinstance(node, ast.alias):
            statement = self.module.parent(node)
            home = f"{from_module(statement)}." if isinstance(statement, ast.ImportFrom) else ""
            return (home + node.name,)
        if isinstance(node, ast.Name | ast.Attribute):
            symbol = self.project.resolve(self.module, node)
            return symbol.names if symbol else ()
        return ()


def _is_foreign(name: str) -> bool:
    """Whether some release may lack the name, unlike a builtin or a whole package."""
    return "." in name and not name.startswith("builtins.")


def _caught(handler: ast.ExceptHandler) -> set[str]:
    return class_names(handler.type) if handler.type else set(_CATCH_ALL)


def _nodes(block: Sequence[ast.stmt]) -> Iterator[ast.AST]:
    return (node for statement in block for node in ast.walk(statement))
