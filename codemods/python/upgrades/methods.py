"""Where a file calls a method of a tensor or an array."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from pathlib import Path

from codemods.codebase import Codebase
from codemods.python.arrays import Arrays, Facts
from codemods.python.arrays.vocabulary import ARRAY_ONLY, MODULES_TOO, TENSOR_ONLY
from codemods.python.classes import Class, Classes
from codemods.python.excerpts import Excerpt
from codemods.python.functions import last_name
from codemods.python.module import Module
from codemods.python.project import Project

_LOOKS = (TENSOR_ONLY - MODULES_TOO) | ARRAY_ONLY | {"dim", "__matmul__", "__array__"}


def method_calls(
    project: Project,
    module: Module,
    library: str,
    name: str,
    *,
    distinctive: bool,
    doubtful: bool = False,
    nearby: Excerpt | None = None,
) -> Iterator[tuple[ast.Call, str | None]]:
    """Each `receiver.name(...)` on the library's class, with what that assumes, if anything.

    A `distinctive` name is evidence enough, unless a class of the project has it too. `doubtful`
    asks for the other calls instead: those with too little evidence either way.
    """
    for node in (nearby or module).attributes.get(name, ()):
        call = module.call_of(node)
        if call is None or _is_static(project, module, node.value):
            continue
        facts = project.codebase.analysis(Arrays).facts(module, node.value)
        is_likely = _is_receiver(project, facts, library, name, distinctive=distinctive)
        if (not is_likely and facts.family in (None, library)) if doubtful else is_likely:
            noun = "tensor" if library == "torch" else "array"
            receiver = " ".join(module.code(node.value).split())
            yield call, None if facts.proven else f"`{receiver}` is a {library} {noun}"


def _is_receiver(
    project: Project, facts: Facts, library: str, name: str, *, distinctive: bool
) -> bool:
    """How a value is used says nothing where a class of the project is used the same way."""
    if facts.family is None:
        return distinctive and not project.codebase.shared(_is_defined, name)
    if facts.family != library or facts.proven:
        return facts.family == library
    return not project.codebase.shared(_is_imitated, name)


def _is_static(project: Project, module: Module, receiver: ast.expr) -> bool:
    """Whether the receiver is a module, a class or something else that was imported."""
    symbols = project.candidates(module, receiver)
    return any(each.node is None or isinstance(each.node, ast.stmt) for each in symbols)


def _is_defined(codebase: Codebase, name: str) -> bool:
    return any(True for _ in _definers(codebase, name))


def _is_imitated(codebase: Codebase, name: str) -> bool:
    return any(_definers(codebase, name))


def _definers(codebase: Codebase, name: str) -> Iterator[bool]:
    """For each class that has such a method, whether it imitates an array."""
    for path in codebase.holding(name, rf"def\s+{name}\b"):
        yield from codebase.shared(_definers_in, path, name)


def _definers_in(codebase: Codebase, path: Path, name: str) -> list[bool]:
    classes = codebase.analysis(Classes)
    module = classes.project.readable(path)
    nodes = module.holding(name).nodes(ast.ClassDef) if module else []
    found = (classes.at(module, node) for node in nodes if module)
    return [_imitates(classes, each) for each in found if each.functions(name)]


def _imitates(classes: Classes, cls: Class) -> bool:
    """Whether the class is a tensor or an array, or has the looks of one."""
    looks = (name in each.members for each in classes.lineage(cls) for name in sorted(_LOOKS))
    bases = {last_name(node) for each in classes.lineage(cls) for node, _ in classes.bases(each)}
    return bool(bases & {"Tensor", "ndarray"}) or any(looks)
