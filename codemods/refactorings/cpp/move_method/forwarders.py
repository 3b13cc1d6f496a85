"""Find the handle's methods that only pass their arguments on, and settle what is `const`."""

from __future__ import annotations

import re

from codemods.cpp import layout
from codemods.cpp.index import Function, Parameter, Type
from codemods.cpp.nodes import Node
from codemods.refactorings.cpp import declarations, overloads, syntax
from codemods.refactorings.cpp.move_method.holder import Hold
from codemods.refactorings.cpp.move_method.move import Forwarder, Method, Move


def adopt(move: Move) -> None:
    """Give each method the forwarder that it replaces, and its constness on the handle."""
    for name in move.names:
        found = [
            (each, _forwarding(move, each)) for each in move.handle.methods if each.name == name
        ]
        for method in (each for each in move.methods if each.name == name):
            rivals = [
                forwarding[0]
                for candidate, forwarding in found
                if forwarding and _calls(move, candidate, forwarding[1], method)
            ]
            exact = [
                each
                for each in rivals
                if overloads.same_parameters(move.index, each.declaration, method.declaration)
            ]
            method.forwarder = max(exact or rivals, key=lambda e: len(e.arguments), default=None)
    _settle_constness(move)


def twin_of(move: Move, function: Function) -> Function | None:
    """The overload that differs only in what follows the parameters."""
    others = (e for e in move.impl.methods if e.name == function.name and e is not function)
    return next((e for e in others if overloads.same_parameters(move.index, e, function)), None)


def _forwarding(move: Move, candidate: Function) -> tuple[Forwarder, Node] | None:
    """It as a forwarder, with its call."""
    definitions = [candidate] if candidate.body else move.index.definitions(candidate)
    call = declarations.sole_expression(definitions[0]) if len(definitions) == 1 else None
    function = call.field("function") if call and call.kind == "call_expression" else None
    if not call or not function or syntax.last_name(function).text != candidate.name:
        return None
    definition, given = definitions[0], layout.arguments(call)
    explicit = re.findall(r"\w+", syntax.code(function).rpartition(candidate.name)[2])
    if explicit != declarations.template_names(definition)[: len(explicit)]:
        return None
    if not _is_on_own_impl(move, function) or len(given) != len(definition.parameters):
        return None
    unwrapped = set()
    for position, (argument, parameter) in enumerate(
        zip(given, definition.parameters, strict=True)
    ):
        if _unwraps(move, argument, parameter):
            unwrapped.add(position)
        elif not _passes(argument, parameter):
            return None
    return Forwarder(candidate, definition, given, frozenset(unwrapped)), call


def _is_on_own_impl(move: Move, function: Node) -> bool:
    receiver = function.field("argument")
    if receiver is None:
        return any(each.owner is move.impl for each in move.index.resolve(function))
    route = move.holder.route(receiver)
    return route is not None and (route.handle is None or route.handle.kind == "this")


def _passes(argument: Node, parameter: Parameter) -> bool:
    name = parameter.name
    pattern = rf"(?:{name}|(?:std::)?(?:move|forward<.*>)\({name}\))(?:\.\.\.)?"
    return bool(re.fullmatch(pattern, "".join(syntax.tokens(syntax.code(argument)))))


def _unwraps(move: Move, argument: Node, parameter: Parameter) -> bool:
    route = move.holder.route(argument)
    if not route or not route.handle or route.handle.text != parameter.name:
        return False
    start = move.holder.class_of(route, argument)
    return isinstance(start, Type) and move.holder.is_handle(start.definition)


def _calls(move: Move, candidate: Function, call: Node, method: Method) -> bool:
    """Whether a forwarder's call reaches this overload, with or without its defaults."""
    own = method.declaration
    shapes = [
        (len(declarations.template_names(each)), declarations.is_static(each))
        for each in (candidate, own)
    ]
    returns_less = declarations.return_type(candidate) == ["void"] != declarations.return_type(own)
    twin = twin_of(move, own)
    if shapes[0] != shapes[1] or returns_less or (twin and candidate.is_const != own.is_const):
        return False
    if overloads.same_parameters(move.index, candidate, own):
        return True
    count = len(candidate.parameters)
    if count > len(own.parameters) or not all(each.default for each in own.parameters[count:]):
        return False
    named = [each for each in move.impl.methods if each.name == own.name and each is not twin]
    return overloads.viable(move.types, call, named) == [own]


def _settle_constness(move: Move) -> None:
    """Behind a pointer, a const handle could call any method, so the moved one must be const."""
    is_shallow = move.holder.hold is not Hold.VALUE
    free = []
    for method in move.methods:
        method.is_const = method.signature.is_const
        is_fixed = method.forwarder or method.is_static or twin_of(move, method.declaration)
        if is_shallow and not is_fixed and not method.is_const:
            method.is_const = True
            free.append(method)
    while callers := [each for each in free if each.is_const and _needs_mutable(move, each)]:
        for each in callers:
            each.is_const = False


def _needs_mutable(move: Move, method: Method) -> bool:
    """Whether it calls a moved method that is not const on the handle."""
    words = {word for each in method.definitions for word in syntax.tokens(syntax.code(each.body))}
    return any(each.name in words for each in move.methods if not (each.is_const or each.is_static))
