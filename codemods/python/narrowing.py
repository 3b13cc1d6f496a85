"""What `isinstance` tests and other uses say about a variable where it is read."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from codemods.python.gates import Gate, Gates
from codemods.python.module import Module

_EXITS = (ast.Return, ast.Raise, ast.Continue, ast.Break)

_Tests = dict[str, tuple[ast.Call, ...]]
"""By the variable that is their first argument, the calls that were true, nearest first."""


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
    passed = module.analysis(Gates).fold(use, _with_tests, module.analysis(_known_tests))
    for call in passed.get(use.id, ()):
        if reaching(use.id, call.args[0]) == reaching(use.id, use):
            yield call


def _known_tests(_: Module) -> dict[Gate | None, _Tests]:
    return {None: {}}


def _with_tests(tests: _Tests, gate: Gate) -> _Tests:
    calls = [call for test, outcome in _conditions(gate) for call in _implied(test, outcome)]
    for call in reversed(calls):
        match call:
            case ast.Call(args=[ast.Name(name), *_]):
                tests = {**tests, name: (call, *tests.get(name, ()))}
    return tests


def _conditions(gate: Gate) -> Iterator[tuple[ast.expr, bool]]:
    """Tests, each with the outcome that it had if the gate was passed."""
    child = gate.child
    match gate.earlier, gate.parent:
        case ast.Assert(test), _:
            yield test, True
        case ast.If(test, [*_, last]), _ if isinstance(last, _EXITS):
            yield test, False
        case ast.expr() as operand, ast.BoolOp(operator):
            yield operand, isinstance(operator, ast.And)
        case None, ast.If(test, [first, *_]) | ast.IfExp(test, first) if child is not test:
            yield test, child is first
        case None, (
            ast.ListComp(item, clauses)
            | ast.SetComp(item, clauses)
            | ast.GeneratorExp(item, clauses)
        ) if child is item:
            yield from ((test, True) for each in clauses for test in each.ifs)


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
