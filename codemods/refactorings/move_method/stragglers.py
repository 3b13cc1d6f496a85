"""Uses that still look on the implementation for a method that has moved already."""

from __future__ import annotations

import ast

from codemods.model import Edit
from codemods.python import fstrings
from codemods.python.module import Module
from codemods.refactorings.move_method.move import Move, Receiver
from codemods.refactorings.move_method.routes import Routes

_ON_IMPL = (Receiver.IMPL, Receiver.IMPL_CLASS)


def redirect(move: Move) -> None:
    """Rewrite or block each such use. One whose receiver is unknown is taken to be right."""
    classes, routes = move.inference.classes, Routes(move)
    family = [move.impl, *classes.subclasses(move.impl)]
    for old in move.arrived:
        if any(classes.owner(cls, name) for cls in family for name in (old, "__getattr__")):
            continue  # Some implementation still answers to the name.
        for module in move.inference.project.mentioning(old):
            for site in module.attributes.get(old, ()):
                if not move.moving(module, site):
                    _site(move, routes, module, site)


def _site(move: Move, routes: Routes, module: Module, site: ast.Attribute) -> None:
    old, new = site.attr, move.arrived[site.attr]
    route = routes.find(module, site.value, old)
    if (route and route.rivals) or not (
        route or move.receiver(module, site.value, old) in _ON_IMPL
    ):
        return
    if route and not route.stale and _is_plain_call(move, routes, module, site):
        end = module.end(site)
        edits = [*route.edits, *[Edit(end - len(old), end, new)] * (new != old)]
        move.changes.edit(module, *edits, *fstrings.keep_labels(module, site))
        move.changes.report(module, site, f"`{old}` has moved to the handle", edits)
    else:
        reason = f"`{move.impl.name}` no longer has `{old}`"
        move.changes.block(module, site, reason, f"Use `{move.handle.name}.{new}`")


def _is_plain_call(move: Move, routes: Routes, module: Module, site: ast.Attribute) -> bool:
    """The handle's method may name its parameters otherwise, and take handles."""
    call = module.call_of(site)
    return (
        call is not None
        and not call.keywords
        and not any(
            routes.find(module, each, site.attr)
            or move.receiver(module, each, site.attr) in _ON_IMPL
            for each in call.args
        )
    )
