"""A Python file with its scopes and its dotted name."""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from codemods.python.clues import GAP
from codemods.python.scopes import Binding, Scopes
from codemods.python.source import Source

SUFFIXES = (".py", ".pyi")
READABLE_SUFFIXES = (*SUFFIXES, ".ipynb")
"""Notebooks hold Python code too, though nothing imports them."""


def is_package(folder: Path, is_file: Callable[[Path], bool] = Path.is_file) -> bool:
    """Whether the folder has an `__init__` file."""
    return any(is_file(folder / f"__init__{suffix}") for suffix in SUFFIXES)


def import_root(folder: Path, is_file: Callable[[Path], bool] = Path.is_file) -> Path:
    """The folder that must be on `sys.path` for the files of `folder` to have their names."""
    while is_package(folder, is_file) and folder.parent != folder:
        folder = folder.parent
    return folder


def dotted_name(path: Path, root: Path) -> str:
    """The name under which a file is imported when `root` is on `sys.path`."""
    parts = path.relative_to(root).with_suffix("").parts
    return ".".join(parts[:-1] if parts[-1] == "__init__" else parts)


class Module(Source):
    """A source file as the import system and the compiler see it."""

    def __init__(
        self, path: Path, text: str, root: Path | None = None, is_lazy: bool = False
    ) -> None:
        """`root` is the file's import root. By default it is looked for on disk."""
        super().__init__(path, text, is_lazy=is_lazy)
        self._root = root

    @cached_property
    def scopes(self) -> Scopes:
        """The file's scopes, analysed on first use."""
        return Scopes(self)

    @cached_property
    def name(self) -> str:
        """The dotted name."""
        return dotted_name(self.path, self._root or import_root(self.path.parent))

    @property
    def is_stub(self) -> bool:
        """Whether this is a `.pyi` file."""
        return self.path.suffix == ".pyi"

    @property
    def globals(self) -> dict[str, list[Binding]]:
        """The bindings of the module's own scope."""
        return self.scopes.module.bindings

    @cached_property
    def star_imports(self) -> list[ast.ImportFrom]:
        """The `from ... import *` statements, the one that wins first."""
        imports = self.near(rf"import{GAP}\*").nodes(ast.ImportFrom)
        return [each for each in imports if each.names[0].name == "*"][::-1]

    @cached_property
    def exported(self) -> dict[str, ast.Constant] | None:
        """The strings that are put into `__all__`; None if the module has none."""
        if "__all__" not in self.globals:
            return None
        return {
            node.value: node
            for name in self.names.get("__all__", ())
            for node in ast.walk(self.statement(name))
            if isinstance(node, ast.Constant) and isinstance(node.value, str)
        }

    def assigned_value(self, target: ast.AST) -> ast.expr | None:
        """The expression that a plain assignment stores in `target`."""
        parent = self.parent(target)
        if isinstance(parent, ast.Assign | ast.AnnAssign | ast.NamedExpr):
            return parent.value if parent.value is not target else None
        if isinstance(parent, ast.Tuple | ast.List):
            whole = self.assigned_value(parent)
            if isinstance(whole, ast.Tuple | ast.List) and not any(
                isinstance(each, ast.Starred) for each in (*parent.elts, *whole.elts)
            ):
                pairs = zip(parent.elts, whole.elts, strict=False)
                return next((value for each, value in pairs if each is target), None)
        return None
