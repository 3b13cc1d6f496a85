"""Write a new helper beside the handle."""

from __future__ import annotations

import ast

from codemods.model import Edit, Fix, Import
from codemods.python import functions, layout
from codemods.python.import_graph import closes_cycle
from codemods.python.imports import import_lines
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.source import Function
from codemods.python.spelling import free_name, module_name, visible_name
from codemods.refactorings.make_tensor import runtime
from codemods.refactorings.make_tensor.exports import Support, can_bind, list_in_all, stub_of
from codemods.refactorings.make_tensor.helper import Helper
from codemods.refactorings.make_tensor.names import plain
from codemods.refactorings.make_tensor.roles import Roles


class ObstacleError(Exception):
    """A site cannot be rewritten. The message says why, and what to do."""


def define(roles: Roles, helper: Helper) -> Support:
    """The changes that add the helper, if it is missing. Raises `ObstacleError`."""
    project, home, name = roles.project, helper.home, helper.name
    if helper.symbol or home is None:
        return ()
    if home.path not in project.codebase.paths or home.is_stub:
        raise ObstacleError(
            f"`{name}` has to be added to `{home.name}`, which is outside the given paths; "
            "add that module's source to the command"
        )
    if not can_bind(project, home, name):
        raise ObstacleError(
            f"`{name}` already means something else in `{home.name}` or its star-importers; "
            "rename that, or set another `helper` in the make-tensor settings"
        )
    support = [(home.path, _definition(project, home, helper, *_body(roles, home, helper)))]
    stub = stub_of(project, home)
    if stub and _handle_class(stub, helper) and name not in stub.globals:
        support.append((stub.path, _definition(project, stub, helper, [], ())))
    return tuple(support)


def _handle_class(module: Module, helper: Helper) -> ast.ClassDef | None:
    classes = (each for each in module.tree.body if isinstance(each, ast.ClassDef))
    return next((each for each in classes if each.name == plain(helper.handle.name)), None)


def _body(roles: Roles, home: Module, helper: Helper) -> tuple[list[str], tuple[Import, ...]]:
    """The lines of the body, and the imports that they need at the top of the file."""
    project, maker = roles.project, helper.maker
    lines = ['"""Build `cls(*args, **kwargs)` and return its only handle."""']
    imports: tuple[Import, ...] = ()
    callee = visible_name(project, home, home.tree, maker)
    if callee is None:
        source = module_name(project, home, maker.path) if maker.path else runtime.PACKAGE
        if source is None:
            raise ObstacleError(
                f"`{home.name}` cannot import `{maker.name}`; add the helper by hand"
            )
        name = plain(maker.name)
        callee = free_name(home, name)
        need = Import(source, name, None if callee == name else callee)
        if closes_cycle(project, home, need):
            lines += [*import_lines([need]), ""]
        else:
            imports = (need,)
    by_factory = roles.is_called(home, maker, roles.names.factory)
    arguments = "cls, *args, **kwargs" if by_factory else "cls(*args, **kwargs)"
    return [*lines, f"return {plain(helper.handle.name)}({callee}({arguments}))"], imports


def _definition(
    project: Project, module: Module, helper: Helper, body: list[str], imports: tuple[Import, ...]
) -> Fix:
    """The function, directly after the handle so that it exists whenever the handle does."""
    signature = "(cls, /, *args, **kwargs)"
    if module.is_stub or _is_typed(module):
        anything, needs = _any(project, module)
        handle = plain(helper.handle.name)
        signature = f"(cls: {anything}, /, *args: {anything}, **kwargs: {anything}) -> {handle}"
        imports += needs
    unit = layout.indent_unit(module)
    block = "".join(f"\n{unit}{line}".rstrip(" \t") for line in body) or " ..."
    gap = "\n" if module.is_stub else "\n\n"
    end = layout.extent(module, _handle_class(module, helper) or module.tree.body[-1])[1]
    text = f"{gap}def {helper.name}{signature}:{block}\n"
    edits: tuple[Edit, ...] = (layout.insert_lines(module, end, text), *list_in_all(module, helper))
    return Fix(edits, imports)


def _is_typed(module: Module) -> bool:
    return any(
        node.returns or any(each.annotation for each in functions.parameters(node))
        for node in ast.walk(module.tree)
        if isinstance(node, Function)
    )


def _any(project: Project, module: Module) -> tuple[str, tuple[Import, ...]]:
    """A spelling of `typing.Any`, with the import that it needs."""
    for binding in module.globals.get("Any", ()):
        at_top = module.parent(binding.node) in module.tree.body
        if at_top and [each.name for each in project.follow(module, binding)] == ["typing.Any"]:
            return "Any", ()
    name = free_name(module, "Any")
    return name, (Import("typing", "Any", None if name == "Any" else name),)
