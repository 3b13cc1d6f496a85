"""Recognise code that exists only for old releases, and so may keep using old names."""

from __future__ import annotations

import ast
import operator
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from codemods.python.module import Module
from codemods.python.project import Project

Version = tuple[int, ...]

_NEWEST = (sys.maxsize,) * 3
_COMPARISONS: dict[type[ast.cmpop], Callable[[Version, Version], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
_RAISED: dict[type[ast.AST], str] = {ast.Attribute: "AttributeError", ast.Name: "NameError"}
_CATCH_ALL = frozenset({"Exception", "BaseException"})
_EXITS = (ast.Return, ast.Raise, ast.Continue, ast.Break)
_MAX_HOPS = 4


@dataclass(frozen=True, slots=True)
class Change:
    """What differs between an old release of a library and the one that code is moved to."""

    old: str
    new: tuple[str, ...]
    """The dotted names that the replacement uses."""
    release: Version | None = None

    @property
    def word(self) -> str:
        """The last part of the old name."""
        return self.old.rpartition(".")[2]

    @property
    def packages(self) -> set[str]:
        """The top-level packages of the replacement."""
        return {name.partition(".")[0] for name in self.new}


def is_old_branch(project: Project, module: Module, node: ast.AST, change: Change) -> bool:
    """Whether the new release never gets to the node, or has a fallback ready if it fails."""
    judge = _Judge(project, module, change)
    child = node
    for parent in module.ancestors(node):
        if any(judge.truth(test) is value for test, value in _skips(module, parent, child)):
            return True
        if isinstance(parent, ast.Try) and _is_fallback(module, parent, child, node, change):
            return True
        child = parent
    return False


def _skips(module: Module, parent: ast.AST, child: ast.AST) -> Iterator[tuple[ast.expr, bool]]:
    """Tests, each with the outcome that keeps `child` from running."""
    if isinstance(parent, ast.If | ast.IfExp) and child is not parent.test:
        in_body = child in parent.body if isinstance(parent, ast.If) else child is parent.body
        yield parent.test, not in_body
    if isinstance(parent, ast.BoolOp) and isinstance(child, ast.expr):
        for earlier in parent.values[: parent.values.index(child)]:
            yield earlier, isinstance(parent.op, ast.Or)
    if isinstance(child, ast.stmt) and parent is not module.tree:
        block = module.block(child)
        for statement in block[: block.index(child)]:
            if isinstance(statement, ast.If) and isinstance(statement.body[-1], _EXITS):
                yield statement.test, True


def _is_fallback(
    module: Module, attempt: ast.Try, child: ast.AST, node: ast.AST, change: Change
) -> bool:
    """Whether a `try` chooses between the old name and another way, in either order."""
    error = _RAISED.get(type(node), "ImportError")
    if isinstance(child, ast.ExceptHandler):
        lookups = {*_RAISED.values(), "ImportError", "ModuleNotFoundError", *_CATCH_ALL}
        return bool(_caught(child) & lookups) and _reaches_new(attempt.body, change)
    handler = next((h for h in attempt.handlers if _caught(h) & {error, *_CATCH_ALL}), None)
    if handler is None or child not in attempt.body or isinstance(handler.body[-1], ast.Raise):
        return False
    if isinstance(node, ast.alias):
        return _supplies(module, handler, node.asname or node.name)
    # A handler meant for other failures would now swallow this one: that needs the fix.
    whole_value = getattr(child, "value", None) is node
    attributes = [each for each in ast.walk(child) if isinstance(each, ast.Attribute)]
    only_suspect = error in _caught(handler) and all(module.encloses(node, a) for a in attributes)
    short = len(attempt.body) == 1 and not hasattr(child, "body")
    return _reaches_new(handler.body, change) or (short and (whole_value or only_suspect))


def _caught(handler: ast.ExceptHandler) -> set[str]:
    return _words([handler.type]) if handler.type else set(_CATCH_ALL)


def _reaches_new(block: Sequence[ast.stmt], change: Change) -> bool:
    """Whether the block looks the replacement up, rather than merely sharing a word with it."""
    wanted = {name.rpartition(".")[2] for name in change.new}
    nodes = [node for statement in block for node in ast.walk(statement)]
    found = _words(node for node in nodes if isinstance(node, ast.Attribute | ast.alias))
    found |= _words(each.value for each in block if isinstance(each, ast.Assign) and _is_name(each))
    return bool(wanted & found)


def _is_name(assignment: ast.Assign) -> bool:
    return isinstance(assignment.value, ast.Name)


def _supplies(module: Module, handler: ast.ExceptHandler, name: str) -> bool:
    """Whether the handler gives the name a working value."""
    scope = module.scopes.owner(name, handler)
    return any(
        module.encloses(handler, binding.node)
        and getattr(module.assigned_value(binding.node), "value", ...) is not None
        for binding in (scope.bindings[name] if scope else ())
    )


def _words(trees: Iterable[ast.AST]) -> set[str]:
    nodes = (node for tree in trees for node in ast.walk(tree))
    return {getattr(node, field, "") for node in nodes for field in ("id", "attr", "name")}


@dataclass(frozen=True, slots=True)
class _Judge:
    """Evaluates feature and version checks as the new release would answer them."""

    project: Project
    module: Module
    change: Change
    hops: int = 0

    def truth(self, test: ast.expr) -> bool | None:
        """The outcome of a test, or None if it depends on anything else."""
        match test:
            case ast.UnaryOp(op=ast.Not()):
                return _negated(self.truth(test.operand))
            case ast.BoolOp():
                decisive = isinstance(test.op, ast.Or)
                outcomes = {self.truth(value) for value in test.values}
                if decisive in outcomes:
                    return decisive
                return None if None in outcomes else not decisive
            case (
                ast.Call(func=ast.Name("hasattr"), args=[owner, name])
                | ast.Call(func=ast.Name("getattr"), args=[owner, name, ast.Constant(None)])
            ):
                return self._has(owner, name)
            case ast.Call(func=ast.Attribute(value=version, attr="startswith"), args=[prefix]):
                return self._compare(version, operator.eq, prefix)
            case ast.Compare(ops=[op], comparators=[right]):
                return self._comparison(test.left, op, right)
        found = self._definition(test)
        return found[0].truth(found[1]) if found else None

    def _comparison(self, left: ast.expr, op: ast.cmpop, right: ast.expr) -> bool | None:
        match op, right:
            case ((ast.Is() | ast.IsNot()), ast.Constant(None)) if isinstance(left, ast.Call):
                present = self.truth(left)
                return _negated(present) if isinstance(op, ast.Is) else present
            case ((ast.In() | ast.NotIn()), ast.Call(func=ast.Name("dir" | "vars"), args=[owner])):
                present = self._has(owner, left)
                return present if isinstance(op, ast.In) else _negated(present)
        holds = _COMPARISONS.get(type(op))
        if holds is None:
            return None
        outcome = self._compare(left, holds, right)
        return self._compare(right, lambda a, b: holds(b, a), left) if outcome is None else outcome

    def _has(self, owner: ast.expr, name: ast.expr) -> bool | None:
        symbol = self.project.resolve(self.module, owner)
        if symbol is None or not isinstance(name, ast.Constant):
            return None
        asked = {f"{each}.{name.value!s}" for each in symbol.names}
        if any(f"{new}.".startswith(f"{each}.") for new in self.change.new for each in asked):
            return True
        return False if self.change.old in asked else None

    def _compare(
        self, version: ast.expr, holds: Callable[[Version, Version], bool], bound: ast.expr
    ) -> bool | None:
        limit = _literal_version(bound)
        release = self._version(version) if limit else None
        return holds((*release, 0, 0)[: len(limit)], limit) if release else None

    def _version(self, expression: ast.expr) -> Version | None:
        """The library's version, or the part of it, that an expression is made from."""
        library = self.change.old.partition(".")[0]
        part = 0
        for node in ast.walk(expression):
            match node:
                case ast.Attribute(attr="minor") | ast.Subscript(slice=ast.Constant(1)):
                    part = 1
                case ast.Name() | ast.Attribute():
                    symbol = self.project.resolve(self.module, node)
                    names = symbol.names if symbol else ()
                    if any(re.fullmatch(rf"{library}\.(\w+\.)?\w*version_*", n) for n in names):
                        return (self.change.release or _NEWEST)[part:]
                    if (found := self._definition(node)) and (whole := found[0]._version(found[1])):
                        return whole[part:]
        return None

    def _definition(self, node: ast.expr) -> tuple[_Judge, ast.expr] | None:
        """The value of a variable such as `IS_OLD`, with a judge for the file that sets it."""
        symbol = self.project.resolve(self.module, node) if self.hops < _MAX_HOPS else None
        module = self.project.module_of(symbol) if symbol else None
        if symbol and symbol.node and module and (value := module.assigned_value(symbol.node)):
            return _Judge(self.project, module, self.change, self.hops + 1), value
        return None


def _negated(outcome: bool | None) -> bool | None:
    return None if outcome is None else not outcome


def _literal_version(node: ast.expr) -> Version:
    """The numbers in `"1.20"`, `(1, 20)`, `2` or `Version("1.20")`; empty for anything else."""
    match node:
        case ast.Constant(str() | int() as value):
            numbers = re.match(r"\d+(\.\d+)*", str(value))
            return tuple(map(int, numbers.group().split("."))) if numbers else ()
        case ast.Tuple(elts=parts) | ast.List(elts=parts) | ast.Call(args=parts):
            versions = list(map(_literal_version, parts))
            return sum(versions, ()) if all(versions) else ()
    return ()
