"""One step of simplifying a statement whose course a marker decides."""

from __future__ import annotations

import ast

from codemods.model import Edit
from codemods.python import layout
from codemods.python.module import Module
from codemods.refactorings.remove_flag import blocks
from codemods.refactorings.remove_flag.folding.conditions import Conditions, truth
from codemods.refactorings.remove_flag.markers import Constant, constant, marked


def simplify(conditions: Conditions, node: ast.stmt) -> list[Edit]:
    """Edits within the node's block; none if the markers decide nothing about it."""
    module = conditions.module
    match node:
        case ast.If(test) if truth(test) is not None:
            return _branch(conditions, node)
        case ast.While(test) if truth(test) is False:
            return _branch(conditions, node)
        case ast.While(test, body, [_, *_]) if truth(test):
            return [_cut(module, node, body[-1])]
        case ast.Assert(test) if marked(test) and truth(test):
            return blocks.remove(module, [node])
        case ast.Expr(value) if truth(value) is not None:
            return _replace(module, node, conditions.effects(value))
        case ast.Match(subject) if fixed := marked(subject):
            return _match(module, node, fixed)
        case (
            ast.Return(ast.IfExp() as v)
            | ast.Expr(ast.IfExp() as v)
            | ast.Assign(_, ast.IfExp() as v)
        ):
            return _hoist(conditions, node, v.test)
    return []


def _replace(module: Module, node: ast.stmt, lines: list[str]) -> list[Edit]:
    """Put lines of code in a statement's place."""
    start = module.start(node)
    if not lines:
        return blocks.remove(module, [node])
    rest = module.text[module.end(node) : module.lines.end(module.end(node))]
    if len(lines) > 1 and (not layout.starts_line(module, start) or ";" in rest):
        return []
    separator = module.lines.newline(start) + layout.indent_at(module, start)
    return [module.replace(node, separator.join(lines))]


def _hoist(conditions: Conditions, node: ast.stmt, test: ast.expr) -> list[Edit]:
    """Move the effects of a decided test, which its statement evaluates first, ahead of it."""
    module, known = conditions.module, truth(test)
    if known is None or marked(test) or not layout.starts_line(module, module.start(node)):
        return []
    decided = module.replace(test, Constant.of(known).marker)
    return [blocks.insert_before(module, node, conditions.effects(test)), decided]


def _cut(module: Module, node: ast.stmt, last: ast.stmt, keyword: int | None = None) -> Edit:
    """Remove the clauses that follow the one which ends in `last`."""
    start = module.start(node)
    end = blocks.block_end(module, start if keyword is None else keyword, last)
    return Edit(end, blocks.block_end(module, start, node), "")


def _branch(conditions: Conditions, node: ast.If | ast.While) -> list[Edit]:
    module, start = conditions.module, conditions.module.start(node)
    indent, effects = layout.indent_at(module, start), conditions.effects(node.test)
    if blocks.is_elif(module, node):
        return _nest(module, node) if effects else _decide_elif(module, node)
    kept = node.body if truth(node.test) else node.orelse
    if all(isinstance(each, ast.Pass) for each in kept):
        return _replace(module, node, effects)
    edits = [blocks.insert_before(module, node, effects)] if effects else []
    if kept is node.body:
        return [*edits, *blocks.unwrap(module, start, kept, indent), _cut(module, node, kept[-1])]
    edits.append(_drop_first_clause(module, node))
    if blocks.is_elif(module, kept[0]):
        return [*edits, Edit(module.start(kept[0]), module.start(kept[0]) + len("el"), "")]
    keyword = blocks.keyword_after(module, module.end(node.body[-1]), "else")
    return edits + blocks.unwrap(module, keyword, kept, indent)


def _drop_first_clause(module: Module, node: ast.If | ast.While) -> Edit:
    start = module.start(node)
    end = blocks.block_end(module, start, node.body[-1])
    end = blocks.past_blank_lines(module, end) if node.orelse else end
    return Edit(module.lines.start(start), end, "")


def _decide_elif(module: Module, node: ast.If | ast.While) -> list[Edit]:
    if not truth(node.test):
        return [_drop_first_clause(module, node)]
    start = module.start(node)
    header = Edit(start, blocks.colon_before(module, start, node.body), "else")
    return [header, _cut(module, node, node.body[-1])]


def _nest(module: Module, node: ast.stmt) -> list[Edit]:
    """Turn `elif` into an `if` under `else`, which makes room for the effects of its test."""
    start = module.start(node)
    indent = layout.indent_at(module, start)
    deeper = indent + layout.indent_unit(module)
    header = Edit(start, start + len("el"), f"else:{module.lines.newline(start)}{deeper}")
    lines = blocks.shift(module, start, blocks.block_end(module, start, node), indent, deeper)
    return [header, *(each for each in lines if each.start > start)]


def _match(module: Module, node: ast.Match, subject: Constant) -> list[Edit]:
    """Keep the case that matches, if literal patterns show which one that is."""
    start, previous = module.start(node), module.end(node.subject)
    for case in node.cases:
        matches = _matches(case.pattern, subject)
        if matches is None or (matches and case.guard):
            return []
        if matches:
            keyword = blocks.keyword_after(module, previous, "case")
            return [
                Edit(module.lines.start(start), module.lines.start(keyword), ""),
                *blocks.unwrap(module, keyword, case.body, layout.indent_at(module, start)),
                _cut(module, node, case.body[-1], keyword),
            ]
        previous = module.end(case.body[-1])
    return blocks.remove(module, [node])


def _matches(pattern: ast.pattern, subject: Constant) -> bool | None:
    match pattern:
        case ast.MatchSingleton(value):
            return subject.value is value
        case ast.MatchValue(value) if fixed := constant(value):
            return subject.value == fixed.value
        case ast.MatchAs(pattern=None, name=None):
            return True
        case ast.MatchOr(patterns):
            results = [_matches(each, subject) for each in patterns]
            return None if None in results else any(results)
    return None
