"""Rename the method in the bodies of its classes: `def`s, aliases and decorators."""

from __future__ import annotations

import ast
import re

from codemods.python.classes import Class
from codemods.python.source import Function
from codemods.refactorings.rename_method.rename import Rename

_DEF = re.compile(r"(?:async[\s\\]+)?def[\s\\]+([^\s\\(\[]+)")


def rewrite(rename: Rename) -> None:
    """Go through the family. Attributes that methods set on `self` count as uses."""
    for cls in rename.family.holders:
        scope = cls.module.scopes.of(cls.node)
        for name, bindings in scope.bindings.items():
            if bindings and rename.is_old(cls.module, bindings[0].node, name):
                for binding in bindings:
                    _binding(rename, cls, binding.node)
                _reads(rename, cls, name)


def _binding(rename: Rename, cls: Class, node: ast.AST) -> None:
    module = cls.module
    if rename.is_done:
        doubt = f"`{cls.name}` defines `{rename.old}`, which its base calls `{rename.new}`"
        rename.changes.assume(module, node, doubt, "it is meant to override that")
    is_field = isinstance(module.parent(node), ast.AnnAssign) and cls.node.decorator_list
    if isinstance(node, Function) and (head := _DEF.match(module.text, module.start(node))):
        rename.respell(module, node, *head.span(1))
    elif isinstance(node, ast.Name) and not is_field:
        rename.respell(module, node, *module.span(node))
    else:
        reason = f"`{cls.name}` supplies `{rename.old}` as a field, a class or an import"
        rename.changes.block(module, node, reason, "Define it with `def` or a plain assignment")


def _reads(rename: Rename, cls: Class, name: str) -> None:
    """Such as `@name.setter` and `alias = name`. Before it is bound, the name is a global."""
    module, scope = cls.module, cls.module.scopes.of(cls.node)
    for use in module.names.get(name, ()):
        reaching = module.scopes.reaching(name, use) if isinstance(use.ctx, ast.Load) else ()
        if any(each.scope is scope for each in reaching):
            rename.respell(module, use, *module.span(use))
