"""Where a file calls a method of a tensor or an array."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from codemods.python.arrays import Arrays
from codemods.python.classes import Classes
from codemods.python.module import Module
from codemods.python.project import Project


def method_calls(
    project: Project, module: Module, library: str, name: str, *, distinctive: bool
) -> Iterator[tuple[ast.Call, str | None]]:
    """Each `receiver.name(...)` on the library's class, with what that assumes, if anything.

    A `distinctive` name is evidence enough, unless a class of the project has it too.
    """
    for node in module.attributes.get(name, ()):
        call = module.call_of(node)
        if call is None or _is_static(project, module, node.value):
            continue
        facts = project.codebase.analysis(Arrays).facts(module, node.value)
        is_likely = facts.family == library or (
            facts.family is None and distinctive and not _project_defines(project, name)
        )
        if is_likely:
            noun = "tensor" if library == "torch" else "array"
            receiver = " ".join(module.code(node.value).split())
            yield call, None if facts.proven else f"`{receiver}` is a {library} {noun}"


def _is_static(project: Project, module: Module, receiver: ast.expr) -> bool:
    """Whether the receiver is a module, a class or something else that was imported."""
    symbols = project.candidates(module, receiver)
    return any(each.node is None or isinstance(each.node, ast.stmt) for each in symbols)


def _project_defines(project: Project, name: str) -> bool:
    classes = project.codebase.analysis(Classes)
    return any(
        cls.functions(name)
        for path in project.codebase.matching(name, rf"def\s+{name}\b")
        if (module := project.readable(path))
        for cls in classes.inside(module)
    )
