"""Evaluate feature and version checks as the target release would answer them."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from codemods.python.gates import Gate
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.source import Function
from codemods.python.table.guards.change import Change, is_within, last_word
from codemods.python.table.guards.handlers import Handlers
from codemods.python.table.guards.versions import MAX_HOPS, VersionReader
from codemods.releases import Version

_Holds = Callable[[Version, Version], bool]

_COMPARISONS: dict[type[ast.cmpop], _Holds] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
_SKIP_DECORATORS = {"skipif": True, "skipIf": True, "skipUnless": False}
_SKIP_CALLS = ("skip", "skipTest")
_ARRAY_CLASSES = ("Tensor", "ndarray")


@dataclass(frozen=True, slots=True)
class Conditions:
    """The tests of one file. An outcome is None where it depends on anything but the release."""

    project: Project
    module: Module
    change: Change
    hops: int = 0

    def close(self, gate: Gate) -> bool:
        """Whether a test keeps the target from passing the gate."""
        return any(self.truth(test) is value for test, value in _tests(gate))

    def truth(self, test: ast.expr) -> bool | None:
        """The outcome of a test."""
        match test:
            case ast.UnaryOp(op=ast.Not()):
                return _negated(self.truth(test.operand))
            case ast.BoolOp():
                return _combined(map(self.truth, test.values), isinstance(test.op, ast.Or))
            case ast.Compare():
                pairs = zip(pairwise([test.left, *test.comparators]), test.ops, strict=True)
                return _combined((self._compare(a, op, b) for (a, b), op in pairs), False)
            case ast.IfExp(body=ast.Constant(True), orelse=ast.Constant(False)):
                return self.truth(test.test)
            case ast.Call():
                return self._call(test)
            case ast.Name() | ast.Attribute():
                return self._flag(test)
        return None

    def has(self, owner: ast.expr, name: ast.expr) -> bool | None:
        """The outcome of `hasattr(owner, name)`."""
        if not isinstance(name, ast.Constant):
            return None
        symbol = self.project.resolve(self.module, owner)
        owners = list(symbol.names if symbol else ())
        home = self.change.old.rpartition(".")[0]
        if home.endswith(_ARRAY_CLASSES) and (symbol is None or symbol.binding):
            owners.append(home)
        answers = (self.change.has(f"{each}.{name.value!s}") for each in owners)
        return next((each for each in answers if each is not None), None)

    def _call(self, test: ast.Call) -> bool | None:
        match test.func, test.args:
            case (ast.Name("hasattr"), [owner, name]) | (
                ast.Name("getattr"),
                [owner, name, ast.Constant(None | False)],
            ):
                return self.has(owner, name)
            case ast.Name("bool"), [value]:
                return self.truth(value)
            case ast.Name("callable"), [value]:
                return False if self._became_module(value) else self.truth(value)
            case ast.Attribute(value=version, attr="startswith"), [prefixes]:
                return self._starts_with(version, prefixes)
            case function, []:
                return self._flag(function, is_called=True)
        return None

    def _became_module(self, node: ast.expr) -> bool:
        symbol = self.project.resolve(self.module, node)
        names = symbol.names if symbol else ()
        return any(new.startswith(f"{name}.") for new in self.change.new for name in names)

    def _compare(self, left: ast.expr, op: ast.cmpop, right: ast.expr) -> bool | None:
        match op, right:
            case ((ast.Is() | ast.IsNot()), ast.Constant(None)):
                present = self._flag(left, is_object=True) if last_word(left) else self.truth(left)
                return _negated(present) if isinstance(op, ast.Is) else present
            case ast.In() | ast.NotIn(), _:
                present = self._contains(right, left)
                return present if isinstance(op, ast.In) else _negated(present)
        versions, holds = self._versions(left, right), _COMPARISONS.get(type(op))
        if versions is None or holds is None:
            return None
        first, second = ((*each, 0, 0, 0)[: max(map(len, versions))] for each in versions)
        return holds(first, second)

    def _contains(self, whole: ast.expr, item: ast.expr) -> bool | None:
        match whole, item:
            case (
                (
                    ast.Call(func=ast.Name("dir" | "vars"), args=[owner])
                    | ast.Attribute(value=owner, attr="__dict__")
                ),
                _,
            ):
                return self.has(owner, item)
            case ast.Attribute(attr="modules"), ast.Constant(str() as name):
                return any(is_within(each, name) for each in self.change.new) or None
            case ast.Tuple(elts=items) | ast.List(elts=items) | ast.Set(elts=items), _:
                return _combined((self._compare(item, ast.Eq(), each) for each in items), True)
        return self._starts_with(whole, item)

    def _starts_with(self, version: ast.expr, prefixes: ast.expr) -> bool | None:
        choices = prefixes.elts if isinstance(prefixes, ast.Tuple) else [prefixes]
        pairs = (self._versions(version, each) for each in choices)
        return _combined((pair and pair[0][: len(pair[1])] == pair[1] for pair in pairs), True)

    def _versions(self, left: ast.expr, right: ast.expr) -> tuple[Version, Version] | None:
        """The numbers of both sides, if one is the library's and the other is not."""
        reader = VersionReader(self.project, self.module, self.change)
        first = reader.read(left)
        second = first and reader.read(right)
        if first and second and first.is_target != second.is_target:
            return first.parts, second.parts
        return None

    def _flag(
        self, node: ast.expr, *, is_called: bool = False, is_object: bool = False
    ) -> bool | None:
        """The truth of a variable such as `IS_OLD`, or of a function that only returns a test."""
        symbols = self.project.candidates(self.module, node) if self.hops < MAX_HOPS else []
        module = self.project.module_of(symbols[0]) if symbols else None
        nodes = [each.node for each in symbols if each.node and each.path == symbols[0].path]
        if module is None or len(nodes) < len(symbols):
            return None
        inner = replace(self, module=module, hops=self.hops + 1)
        if len(nodes) > 1:
            return None if is_called or is_object else inner._chosen(nodes)
        value = _returned(nodes[0]) if is_called else module.assigned_value(nodes[0])
        if is_object and last_word(getattr(value, "func", None)) != "getattr":
            return None
        return inner.truth(value) if value else None

    def _chosen(self, targets: list[ast.AST]) -> bool | None:
        """The truth of a flag that the branches of a guard set."""
        module = self.module
        handlers = Handlers(self.project, module, self.change)
        for target in sorted(targets, key=module.start, reverse=True):
            value, statement = module.assigned_value(target), module.statement(target)
            runs = None
            match module.parent(statement):
                case ast.If() as branch:
                    taken = self.truth(branch.test)
                    runs = taken if statement in branch.body else _negated(taken)
                case ast.Try() as attempt:
                    runs = handlers.probes(attempt)
                case ast.ExceptHandler() as handler:
                    runs = _negated(handlers.probes(module.parent(handler)))
                case ast.Module():
                    runs = True if module.end(target) < max(map(module.end, targets)) else None
            if runs is None or value is None:
                return None
            if runs:
                return bool(value.value) if isinstance(value, ast.Constant) else self.truth(value)
        return None


def _tests(gate: Gate) -> Iterator[tuple[ast.expr, bool]]:
    """Tests, each with the outcome that closes the gate."""
    child = gate.child
    match gate.earlier, gate.parent:
        case ast.expr() as operand, ast.BoolOp(junction):
            yield operand, isinstance(junction, ast.Or)
        case ast.If(test, body, orelse), parent if not isinstance(parent, ast.Module):
            yield from (
                (test, on) for on, block in ((True, body), (False, orelse)) if _exits(block)
            )
        case None, ast.If(test, [first, *_]) | ast.IfExp(test, first) if child is not test:
            yield test, child is not first
        case None, parent if isinstance(child, ast.stmt):
            for call in getattr(parent, "decorator_list", ()):
                name = last_word(getattr(call, "func", None))
                if name in _SKIP_DECORATORS and call.args:
                    yield call.args[0], _SKIP_DECORATORS[name]


def _exits(block: list[ast.stmt]) -> bool:
    match block:
        case [*_, ast.Expr(ast.Call(func=function))]:
            return last_word(function) in _SKIP_CALLS
        case [*_, ast.Return() | ast.Raise() | ast.Continue() | ast.Break()]:
            return True
    return False


def _returned(definition: ast.AST) -> ast.expr | None:
    """What a function returns, if it does not branch."""
    if not isinstance(definition, Function):
        return None
    *steps, last = definition.body
    is_straight = not any(hasattr(each, "body") for each in steps)
    return last.value if is_straight and isinstance(last, ast.Return) else None


def _negated(outcome: bool | None) -> bool | None:
    return None if outcome is None else not outcome


def _combined(outcomes: Iterable[bool | None], decisive: bool) -> bool | None:
    """`or` if True is decisive, `and` if False is."""
    seen = set(outcomes)
    if decisive in seen:
        return decisive
    return None if None in seen else not decisive
