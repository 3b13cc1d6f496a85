"""Decide whether what the handle already has under a method's name merely forwards to it."""

from __future__ import annotations

import ast

from codemods.python import functions
from codemods.python.functions import Kind
from codemods.python.source import Function
from codemods.refactorings.move_method.move import Method, Move, Receiver

_STRUCTURAL = ("property", "setter", "deleter", "staticmethod", "classmethod", "overload", "wraps")


class _DiffersError(Exception):
    """Replacing the handle's definition would change what it does."""


def adopt(move: Move, method: Method) -> None:
    """Record the forwarders that the method replaces, or block the move."""
    name = move.new_name(method)
    owner = move.inference.classes.owner(move.handle, name)
    if owner is None:
        return
    for node in owner.members[name]:
        try:
            if owner != move.handle:
                raise _DiffersError(f"it is inherited from `{owner.name}`")
            if not isinstance(node, Function) or node not in owner.node.body:
                raise _DiffersError("it is not a plain method")
            method.forwarders.append(node)
            if "overload" not in functions.decorator_names(node):
                _Comparison(move, method, node).check()
        except _DiffersError as difference:
            reason = f"`{move.handle.name}` already has a different `{method.name}`: {difference}"
            move.changes.block(owner.module, node, reason, "Rename or merge one of the two first")


def _role(function: Function) -> set[str]:
    return {"setter", "deleter"}.intersection(functions.decorator_names(function))


class _Comparison:
    """Holds one definition on the handle against its counterpart on the implementation."""

    def __init__(self, move: Move, method: Method, forwarder: Function) -> None:
        self._move = move
        self._method = method
        self._module = move.handle.module
        self._forwarder = forwarder
        peers = [each for each in method.definitions if _role(each) == _role(forwarder)]
        self._target = peers[-1] if peers else method.main

    def check(self) -> None:
        forwarder, target = self._forwarder, self._target
        if functions.kind_of(forwarder) is not self._method.kind:
            kinds = functions.kind_of(forwarder).value, self._method.kind.value
            raise _DiffersError("it is a {}, not a {}".format(*kinds))
        if extra := set(functions.decorator_names(forwarder)) - set(_STRUCTURAL):
            raise _DiffersError(f"it is decorated with `{min(extra)}`")
        self._check_statement(functions.statements(forwarder))
        if _role(forwarder) != _role(target):
            raise _DiffersError("the implementation has no such part of the property")

    def _check_statement(self, body: list[ast.stmt]) -> None:
        parameters = functions.positional(self._forwarder)
        is_property = self._method.kind is Kind.PROPERTY
        match body:
            case [ast.Return(value)] if is_property and self._is_target(value):
                return
            case [ast.Delete([place])] if is_property and self._is_target(place):
                return
            case [ast.Assign([place], value)] if is_property and self._is_target(place):
                if functions.is_parameter(self._module, value, parameters[-1]):
                    return
            case [ast.Return(value) | ast.Expr(value) as statement] if value:
                call = self._unwrapped(value)
                if isinstance(call, ast.Call) and self._is_target(call.func):
                    if isinstance(statement, ast.Expr) and self._has_result(value):
                        raise _DiffersError("it discards the result")
                    self._check_arguments(call)
                    return
        raise _DiffersError("it does more than forward the call")

    def _unwrapped(self, value: ast.expr) -> ast.expr | None:
        """The call under the `await` or `yield from` that its kind of function needs."""
        is_async = isinstance(self._forwarder, ast.AsyncFunctionDef)
        if isinstance(value, ast.Await):
            return value.value if isinstance(self._target, ast.AsyncFunctionDef) else None
        if isinstance(value, ast.YieldFrom):
            return value.value if functions.is_generator(self._target) else None
        return None if is_async else value

    def _has_result(self, value: ast.expr) -> bool:
        target = self._target
        is_lazy = functions.is_generator(target) or isinstance(target, ast.AsyncFunctionDef)
        return (is_lazy and isinstance(value, ast.Call)) or any(
            isinstance(node, ast.Return)
            and node.value
            and getattr(node.value, "value", 1) is not None
            for node in functions.own_nodes(target)
        )

    def _is_target(self, node: ast.expr | None) -> bool:
        move, module, name = self._move, self._module, self._move.old_name(self._method)
        if not isinstance(node, ast.Attribute) or node.attr != name:
            return False
        base = move.holder.base(module, node.value)
        if base and functions.is_parameter(module, base, functions.receiver(self._forwarder)):
            return True
        is_shared = self._method.kind in (Kind.STATIC, Kind.CLASS)
        return is_shared and move.receiver(module, node.value, name) is Receiver.IMPL_CLASS

    def _check_arguments(self, call: ast.Call) -> None:
        outer, inner = _Signature(self._forwarder), _Signature(self._target)
        passed = {id(each) for each in (*call.args, *(k.value for k in call.keywords))}
        for position, parameter in enumerate(outer.positional):
            if position >= len(inner.positional):
                raise _DiffersError("their parameters differ")
            twin = inner.positional[position]
            argument = functions.argument_for(call, twin.arg, position)
            self._check_parameter(parameter, twin, argument)
            passed.discard(id(argument))
        for parameter in outer.keyword_only:
            twins = [each for each in inner.named if each.arg == parameter.arg]
            if not twins:
                raise _DiffersError("their parameters differ")
            argument = functions.argument_for(call, parameter.arg, None)
            self._check_parameter(parameter, twins[0], argument)
            passed.discard(id(argument))
        starred = [each.value for each in call.args if isinstance(each, ast.Starred)]
        starred += [each.value for each in call.keywords if each.arg is None]
        if len(passed) != len(starred) or [getattr(each, "id", None) for each in starred] != [
            each.arg for each in outer.variadic
        ]:
            raise _DiffersError("it does not pass its arguments on as they are")

    def _check_parameter(self, outer: ast.arg, inner: ast.arg, argument: ast.expr | None) -> None:
        move, module = self._move, self._module
        base = move.holder.base(module, argument) if argument else None
        if not argument or not functions.is_parameter(module, base or argument, outer):
            raise _DiffersError("it does not pass its arguments on as they are")
        default = functions.defaults(self._forwarder).get(outer.arg)
        if default and not self._same(default, functions.defaults(self._target).get(inner.arg)):
            raise _DiffersError(f"the default of `{outer.arg}` differs")
        if base:
            if inner.arg in functions.defaults(self._target):
                raise _DiffersError(f"`{inner.arg}` is a handle in one, and optional in the other")
            self._method.unwrapped[inner.arg] = outer
        if outer.arg != inner.arg and outer not in self._forwarder.args.posonlyargs:
            names = (getattr(n, "id", getattr(n, "arg", None)) for n in ast.walk(self._target))
            if outer.arg in names or len(self._method.definitions) > 1:
                raise _DiffersError(f"it calls the parameter `{inner.arg}` `{outer.arg}`")
            self._method.renamed[inner.arg] = outer.arg

    def _same(self, outer: ast.expr, inner: ast.expr | None) -> bool:
        """Whether two defaults, each in its own file, have the same value."""
        if inner is None:
            return False
        project, source = self._move.inference.project, self._move.impl.module
        if symbol := project.resolve(self._module, outer):
            return symbol == project.resolve(source, inner)
        return ast.dump(outer) == ast.dump(inner) and all(
            project.resolve(self._module, ours) == project.resolve(source, theirs)
            for ours, theirs in zip(ast.walk(outer), ast.walk(inner), strict=True)
            if isinstance(ours, ast.Name) and isinstance(theirs, ast.Name)
        )


class _Signature:
    """A method's parameters, without its receiver."""

    def __init__(self, function: Function) -> None:
        receiver = functions.receiver(function)
        self.positional = [each for each in functions.positional(function) if each is not receiver]
        self.keyword_only = function.args.kwonlyargs
        self.named = [*self.positional, *self.keyword_only]
        self.variadic = list(filter(None, (function.args.vararg, function.args.kwarg)))
