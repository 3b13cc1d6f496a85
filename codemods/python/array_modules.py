"""Variables such as `xp`, which hold NumPy or CuPy depending on the machine or the data."""

from __future__ import annotations

import ast

from codemods.python.module import Module
from codemods.python.project import Project, Symbol

LIBRARIES = frozenset({"numpy", "cupy"})
_SHARED_SUBMODULES = frozenset({"exceptions", "fft", "linalg", "random"})


def either_library(project: Project, module: Module, node: ast.AST) -> ast.expr | None:
    """The `xp` that a dotted name, a call or a subscript starts with, if it does."""
    while isinstance(node, ast.Call | ast.Subscript):
        node = node.func if isinstance(node, ast.Call) else node.value
    while isinstance(node, ast.Attribute):
        node = node.value
        if isinstance(node, ast.Name):
            is_either = libraries(project, project.candidates(module, node)) == LIBRARIES
            return node if is_either else None
    return None


def is_shared(dotted: str) -> bool:
    """Whether a name of one library stands where the other has its counterparts."""
    library, *path = dotted.split(".")
    return library in LIBRARIES and (len(path) == 1 or path[0] in _SHARED_SUBMODULES)


def libraries(project: Project, symbols: list[Symbol]) -> set[str]:
    """All that a variable may hold, by dotted name, given what its name stands for."""
    found = set()
    for symbol in symbols:
        home = project.module_of(symbol)
        value = home.assigned_value(symbol.node) if home and symbol.node else None
        found |= _values(project, home, value) if home and value else {symbol.name}
    return found


def _values(project: Project, module: Module, value: ast.expr) -> set[str]:
    match value:
        case ast.IfExp(_, first, second):
            return _values(project, module, first) | _values(project, module, second)
        case ast.Call(function):
            chooser = project.resolve(module, function)
            return set(LIBRARIES if chooser and "cupy.get_array_module" in chooser.names else [""])
    return {each.name for each in project.candidates(module, value)} or {""}
