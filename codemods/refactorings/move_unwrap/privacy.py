"""Whether anyone else can see a container whose elements the caller replaces."""

from __future__ import annotations

import ast

from codemods.python import functions
from codemods.python.module import Module
from codemods.refactorings.move_unwrap.move import Move
from codemods.refactorings.move_unwrap.sites import Site


def is_private(move: Move, site: Site) -> bool:
    """Whether the caller makes the container, or every call of it makes one for the occasion."""
    module = move.caller.module
    return all(
        _is_given_fresh(move, each.node)
        if isinstance(each.node, ast.arg)
        else _is_fresh(module, module.assigned_value(each.node))
        for each in module.scopes.reaching(site.variable or "", site.node)
    )


def _is_fresh(module: Module, value: ast.expr | None) -> bool:
    match value:
        case ast.List() | ast.ListComp() | ast.Dict() | ast.DictComp() | ast.BinOp():
            return True
        case ast.Subscript(slice=ast.Slice()):
            return True
        case ast.Call():
            return functions.last_name(value) in ("list", "dict", "copy")
        case ast.Name(id=name) if owner := module.scopes.owner(name, value):
            return owner.parent is not None and _is_only_passed(module, value)
    return False


def _is_only_passed(module: Module, use: ast.Name) -> bool:
    """Whether a variable is given a new container just before its only use."""
    uses = module.scopes.references(use.id, module.scopes.owner(use.id, use))
    return (
        len(uses) == 2
        and module.statement(uses[0]) in module.block(module.statement(use))
        and _is_fresh(module, module.assigned_value(uses[0]))
    )


def _is_given_fresh(move: Move, parameter: ast.arg) -> bool:
    caller = move.caller
    if parameter is caller.node.args.kwarg:
        return True
    fresh = []
    for mention in move.calls.mentions(caller):
        is_bound = caller.has_receiver and not move.calls.is_unbound(mention, caller)
        slots = functions.positional(caller.node)[is_bound:]
        position = slots.index(parameter) if parameter in slots else None
        call = mention.module.call_of(mention.node)
        value = functions.argument_for(call, parameter.arg, position) if call else None
        fresh.append(_is_fresh(mention.module, value))
    return bool(fresh) and all(fresh)
