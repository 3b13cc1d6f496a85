"""What `isinstance` tests and other uses say about a variable where it is read."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from codemods.python.module import Module

_EXITS = (ast.Return, ast.Raise, ast.Continue, ast.Break)


def tested_classes(module: Module, use: ast.Name) -> list[ast.expr]:
    """The classes of the nearest `isinstance` test that must have held for `use` to run."""
    for call in passed_tests(module, use):
        match call:
            case ast.Call(ast.Name("isinstance"), [_, classes]):
                return classes.elts if isinstance(classes, ast.Tuple) else [classes]
    return []


def passed_tests(module: Module, use: ast.Name) -> Iterator[ast.Call]:
    """The calls on the same value that must have been true for `use` to run, nearest first."""
    reaching = module.scopes.reaching
    for test, outcome in _conditions(module, use):
        for call in _implied(test, outcome):
            match call:
                case ast.Call(args=[ast.Name(name) as subject, *_]) if name == use.id:
                    if reaching(name, subject) == reaching(name, use):
                        yield call


def _conditions(module: Module, node: ast.AST) -> Iterator[tuple[ast.expr, bool]]:
    for parent in module.ancestors(node):
        if isinstance(node, ast.stmt):
            block = module.block(node)
            for earlier in block[: block.index(node)][::-1]:
                if isinstance(earlier, ast.Assert):
                    yield earlier.test, True
                elif isinstance(earlier, ast.If) and isinstance(earlier.body[-1], _EXITS):
                    yield earlier.test, False
        if isinstance(parent, ast.If) and node is not parent.test:
            yield parent.test, node in parent.body
        elif isinstance(parent, ast.IfExp) and node is not parent.test:
            yield parent.test, node is parent.body
        elif isinstance(parent, ast.BoolOp) and isinstance(node, ast.expr):
            for earlier_operand in parent.values[: parent.values.index(node)]:
                yield earlier_operand, isinstance(parent.op, ast.And)
        elif isinstance(parent, ast.ListComp | ast.SetComp | ast.GeneratorExp):
            clauses = parent.generators if node is parent.elt else []
            yield from ((test, True) for each in clauses for test in each.ifs)
        node = parent


def _implied(test: ast.expr, outcome: bool) -> Iterator[ast.expr]:
    """The parts of a test that are true when the whole has this outcome."""
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        yield from _implied(test.operand, not outcome)
    elif isinstance(test, ast.BoolOp):
        if isinstance(test.op, ast.And) == outcome:
            for each in test.values:
                yield from _implied(each, outcome)
    elif outcome:
        yield test


def always_asked(module: Module, node: ast.Name) -> Iterator[str]:
    """The attributes that are read from the same value on every path through a use."""
    scopes, around = module.scopes, set(module.ancestors(node))
    for use in scopes.references(node.id, scopes.owner(node.id, node)):
        access = module.parent(use)
        if (
            isinstance(access, ast.Attribute)
            and isinstance(access.ctx, ast.Load)
            and scopes.reaching(node.id, use) == scopes.reaching(node.id, node)
            and _runs_whenever(module, use, around)
        ):
            yield access.attr


def _runs_whenever(module: Module, node: ast.AST, around: set[ast.AST]) -> bool:
    """Whether a node stands, unconditionally, in a block that one of `around` belongs to."""
    statement = module.statement(node)
    between = [each for each in module.ancestors(node) if module.encloses(statement, each)]
    conditional = (ast.IfExp, ast.BoolOp, ast.Lambda, ast.Try)
    return not any(isinstance(each, conditional) for each in between) and any(
        each in around for each in module.block(statement)
    )
