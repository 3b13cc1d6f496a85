"""Reasons not to rename that lie in the classes themselves."""

from __future__ import annotations

import ast

from codemods.python import functions, outside
from codemods.python.classes import Class
from codemods.refactorings.rename_method.rename import Rename

_ANOTHER_NAME = "Choose another name"


def check(rename: Rename) -> None:
    """Block the renaming for each clash, and for each caller that cannot be seen."""
    for cls in rename.family.relatives:
        if not rename.is_done or rename.old in cls.members:
            _check_clash(rename, cls)
        if not rename.is_done:
            _check_bases(rename, cls)
            _check_decorators(rename, cls)
    for name in (rename.old, rename.new):
        if name.startswith("__") and name.endswith("__") and not rename.is_done:
            reason = f"`{name}` is a special name, whose uses are implicit"
            way = "Add a method that calls the other instead"
            rename.changes.block(rename.cls.module, rename.cls.members[rename.old][0], reason, way)
    for protocol, other in rename.family.shared_protocols:
        ours, theirs = rename.cls.name, other.name
        doubt = f"Both `{ours}` and `{theirs}` fit the protocol `{protocol.name}`"
        leaving = theirs if protocol in rename.family.holders else ours
        rename.doubt(protocol.module, protocol.node, doubt, f"no `{leaving}` is used as one")


def _check_clash(rename: Rename, cls: Class) -> None:
    module = cls.module
    for node in [*cls.members.get(rename.new, ()), *_slots(cls, rename.new)][:1]:
        rename.changes.block(
            module, node, f"`{cls.name}` has `{rename.new}` already", _ANOTHER_NAME
        )
    for node in _slots(cls, rename.old):
        reason = f"`{cls.name}` supplies `{rename.old}` as a slot"
        rename.changes.block(module, node, reason, "Make it a property")
    scope = module.scopes.of(cls.node)
    bound = [module.end(each.node) for each in scope.bindings.get(rename.old_written, ())]
    for use in module.names.get(rename.new_written, ()) if bound else ():
        is_later = module.scopes.around(use) is scope and module.start(use) > min(bound)
        if is_later and rename.new not in cls.members:
            reason = f"The method would hide the `{use.id}` that the body of `{cls.name}` uses"
            rename.changes.block(module, use, reason, _ANOTHER_NAME)


def _slots(cls: Class, name: str) -> list[ast.AST]:
    statements = map(cls.module.statement, cls.members.get("__slots__", ()))
    nodes = (node for each in statements for node in ast.walk(each))
    return [each for each in nodes if isinstance(each, ast.Constant) and each.value == name]


def _check_bases(rename: Rename, cls: Class) -> None:
    """A base outside the project may have either name, or call the method."""
    module, inference = cls.module, rename.inference
    for node, base in inference.classes.bases(cls):
        if base:
            continue
        symbol = inference.project.resolve(module, node)
        standard = outside.standard_class(symbol.name) if symbol and not symbol.path else None
        if standard is None and not rename.old_written.startswith("__"):
            doubt = f"The base `{module.code(node)}` is not among the project's classes"
            assumption = f"it neither has nor calls `{rename.old}` or `{rename.new}`"
            rename.doubt(module, node, doubt, assumption)
        for name, way in ((rename.old, "Keep the name"), (rename.new, _ANOTHER_NAME)):
            if standard and outside.knows(standard, name):
                reason = f"The base `{module.code(node)}` has or calls `{name}`"
                rename.changes.block(module, node, reason, way)


def _check_decorators(rename: Rename, cls: Class) -> None:
    """One that files the function under its `__name__` would file it elsewhere."""
    for node in (each for method in cls.functions(rename.old) for each in method.decorator_list):
        name = node.func if isinstance(node, ast.Call) else node
        symbol = rename.inference.project.resolve(cls.module, name)
        inside = ast.walk(symbol.node) if symbol and symbol.node else ()
        if any(functions.last_name(each) == "__name__" for each in inside):
            doubt = f"The decorator `{cls.module.code(name)}` reads a `__name__`"
            rename.doubt(cls.module, node, doubt, "nothing depends on the method's")
