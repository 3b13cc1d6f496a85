"""What dropping a branch does to the code around it."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from codemods.edits import Draft
from codemods.model import Edit
from codemods.python import functions, layout
from codemods.python.module import Module
from codemods.python.source import Function
from codemods.refactorings.remove_flag import blocks


def _ends_flow(block: list[ast.stmt]) -> bool:
    return any(map(_never_passes, block))


def _never_passes(statement: ast.stmt) -> bool:
    match statement:
        case ast.If(_, body, orelse):
            return _ends_flow(body) and _ends_flow(orelse)
        case ast.Try(body, handlers, orelse, finalbody):
            paths = [body + orelse, *(each.body for each in handlers)]
            return _ends_flow(finalbody) or all(map(_ends_flow, paths))
    return isinstance(statement, ast.Return | ast.Raise | ast.Break | ast.Continue)


def _unreachable(module: Module) -> Iterator[list[ast.stmt]]:
    """The statements at the end of each block that cannot run."""
    for kind in (ast.Return, ast.Raise, ast.Break, ast.Continue, ast.If, ast.Try):
        for statement in filter(_never_passes, module.nodes(kind)):
            block = module.block(statement)
            if rest := block[block.index(statement) + 1 :]:
                yield rest


def drop_unreachable(before: Module, draft: Draft, module: Module) -> list[Edit]:
    """Remove one run of statements that could be reached before the draft's edits."""
    old = {before.start(each) for run in _unreachable(before) for each in run}
    for run in _unreachable(module):
        if draft.original_offset(module.start(run[0])) not in old:
            previous = module.block(run[0])[-len(run) - 1]
            if not layout.starts_line(module, layout.code_start(module, run[0])):
                return blocks.remove(module, run)
            start = blocks.block_end(module, module.start(previous), previous)
            return [Edit(start, blocks.block_end(module, module.start(run[0]), run[-1]), "")]
    return []


def restore_scopes(before: Module, draft: Draft, module: Module) -> list[Edit]:
    """Keep each function a generator, and each name in its scope, if dropped code made it so."""
    old = {before.start(each): each for each in _functions(before)}
    edits = []
    for function in _functions(module):
        was = old.get(draft.original_offset(module.start(function)))
        if was is None or before.code(was) == module.code(function):
            continue
        lines = list(_declarations(before, was, module, function))
        if functions.is_generator(was) and not functions.is_generator(function):
            is_async = isinstance(function, ast.AsyncFunctionDef)
            lines.append("if False: yield" if is_async else "yield from ()")
        edits += blocks.prepend(module, function, lines) if lines else []
    return edits


def _functions(module: Module) -> list[Function]:
    return [*module.nodes(ast.FunctionDef), *module.nodes(ast.AsyncFunctionDef)]


def _declarations(before: Module, was: Function, module: Module, now: Function) -> Iterator[str]:
    old, new = before.scopes.of(was), module.scopes.of(now)
    for name, declaration in old.outer_names.items():
        is_used = name in new.bindings or any(
            module.encloses(now, each) for each in module.names.get(name, ())
        )
        if is_used and name not in new.outer_names:
            yield f"{type(declaration).__name__.lower()} {name}"
    for name in sorted(old.bindings.keys() - new.bindings.keys()):
        uses = [each for each in module.names.get(name, ()) if not module.encloses(now.args, each)]
        owners = [module.scopes.owner(name, each) for each in uses if module.encloses(now, each)]
        if any(each is None or not module.encloses(now, each.node) for each in owners):
            yield f"{name}: object"  # An annotation alone makes a name local.
