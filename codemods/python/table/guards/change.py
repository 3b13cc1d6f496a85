"""What a guard has to know about one change in a library."""

from __future__ import annotations

import ast
from dataclasses import dataclass

from codemods.python.module import Module
from codemods.releases import Fate, Version


@dataclass(frozen=True, slots=True)
class Change:
    """What differs between an old release of a library and the one that code is moved to."""

    old: str
    """A dotted name, or the library alone if the change is not about one name."""
    new: tuple[str, ...]
    """The dotted names that the replacement uses."""
    release: Version | None = None
    """The target. None stands for one newer than any."""
    fate: Fate = Fate.REMOVED
    is_alias: bool = False
    """Whether the old name stood for the very object that replaces it."""

    @property
    def library(self) -> str:
        """The first part of the old name."""
        return self.old.partition(".")[0]

    @property
    def word(self) -> str:
        """The last part of the old name."""
        return self.old.rpartition(".")[2]

    @property
    def packages(self) -> set[str]:
        """The top-level packages of the replacement."""
        return {name.partition(".")[0] for name in self.new}

    def has(self, name: str) -> bool | None:
        """Whether the target has a dotted name, or None if this change does not tell."""
        if any(is_within(each, name) for each in self.new):
            return True
        return self.fate is not Fate.REMOVED if name == self.old != self.library else None

    def errors(self, module: Module, node: ast.AST) -> set[str]:
        """The exception classes, without their bases, that this use certainly raises."""
        if self.fate is Fate.REMOVED:
            if isinstance(module.parent(node), ast.ImportFrom):
                return {"ImportError"}
            if isinstance(node, ast.alias | ast.ImportFrom):
                return {"ImportError", "ModuleNotFoundError"}
            return {"NameError" if isinstance(node, ast.Name) else "AttributeError"}
        is_called = isinstance(node, ast.Call) or module.call_of(node)
        return {"RuntimeError"} if self.fate is Fate.STUB and is_called else set()


def is_within(name: str, outer: str) -> bool:
    """Whether a dotted name is `outer` or lies under it."""
    return f"{name}.".startswith(f"{outer}.")


def last_word(node: ast.AST | None) -> str:
    """The `c` of the expression `a.b.c` or `c`; empty for anything else."""
    return str(getattr(node, "attr", getattr(node, "id", "")))


def class_names(node: ast.expr) -> set[str]:
    """The classes that an `except` clause or the like lists."""
    return set(map(last_word, node.elts if isinstance(node, ast.Tuple) else [node]))
