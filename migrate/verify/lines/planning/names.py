"""What the names of one version of a file stand for."""

import ast
import sys
from pathlib import Path

from codemods.codebase import Codebase
from codemods.python.project import Project
from codemods.python.scopes import bound_name
from migrate.verify.lines.planning.trees import head

_ARRAY_LIBRARIES = frozenset({"numpy", "torch", "cupy", "cupyx"})


class Names:
    """Tells imports and builtins from the user's own variables."""

    def __init__(self, codebase: Codebase, path: Path) -> None:
        self._project = codebase.analysis(Project)
        self.module = self._project.module(path)
        aliases = self.module.nodes(ast.alias)
        self._imports = {
            (self.module.scopes.owner(bound_name(each), each), bound_name(each)) for each in aliases
        }
        self._known: dict[ast.Name, str | None] = {}

    def imported(self, name: ast.Name) -> str | None:
        """The absolute dotted name behind an import or a builtin. None for a variable."""
        if name not in self._known:
            self._known[name] = self._imported(name)
        return self._known[name]

    def _imported(self, name: ast.Name) -> str | None:
        if not isinstance(name.ctx, ast.Load) or self._is_reassigned(name):
            return None
        bindings = self.module.scopes.reaching(name.id, name)
        symbols = self._project.meanings(self.module, name.id, name)
        if not bindings and len(symbols) > 1:  # Several star imports.
            symbols = [each for each in symbols if _package(each.name) in _ARRAY_LIBRARIES]
        if len(symbols) != 1:
            return None
        is_import = not bindings or any(isinstance(each.node, ast.alias) for each in bindings)
        is_alias = _package(symbols[0].name) in _ARRAY_LIBRARIES and symbols[0].path is None
        return symbols[0].name if is_import or is_alias else None

    def _is_reassigned(self, name: ast.Name) -> bool:
        """Whether a name has several bindings and no import, which spares following each."""
        scope = self.module.scopes.owner(name.id, name)
        if scope is None or scope.is_class:
            return False
        return len(scope.bindings[name.id]) > 1 and (scope, name.id) not in self._imports

    def dotted(self, node: ast.AST) -> str | None:
        """The absolute form of a dotted name that starts with an import or a builtin."""
        first = head(node)
        base = self.imported(first) if first else None
        return base + ast.unparse(node).removeprefix(first.id) if first and base else None

    def is_array_name(self, node: ast.AST) -> bool:
        """Whether a node is a dotted name in an array library."""
        return _package(self.dotted(node) or "") in _ARRAY_LIBRARIES

    def is_library_name(self, node: ast.AST) -> bool:
        """Whether a node is a dotted name in an array library or in Python's own."""
        package = _package(self.dotted(node) or "")
        return package in _ARRAY_LIBRARIES or package in sys.stdlib_module_names


def _package(dotted: str) -> str:
    return dotted.partition(".")[0]
