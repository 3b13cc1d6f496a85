"""Maps the converted arguments of a call onto the parameters of a callee."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from codemods.python import functions
from codemods.python.source import Function
from codemods.refactorings.move_unwrap.conversions import Container, Conversion, UnmovableError
from codemods.refactorings.move_unwrap.flow import Argument, Delivery, is_spread


@dataclass(frozen=True)
class Duty:
    """What a callee has to do to one parameter."""

    parameter: str
    conversion: Conversion
    delivery: Delivery = field(compare=False)
    may_default: bool = False
    """The call may leave the parameter out."""
    rival: Argument | None = field(default=None, compare=False)
    """A spread argument that may give the parameter too, but unconverted."""


@dataclass(frozen=True)
class Binding:
    """The arguments that may end up in each parameter."""

    function: Function
    sources: Mapping[str, Sequence[Argument]]


def bind(call: ast.Call, function: Function, skipped: int) -> Binding | None:
    """Match a call to a function whose first `skipped` parameters are bound. None for a misfit."""
    spec, defaults = function.args, functions.defaults(function)
    named = {each.arg: each for each in call.keywords if each.arg}
    slots = [each.arg for each in functions.positional(function)][skipped:]
    preset = [ast.Constant(None)] * (skipped - len(functions.positional(function)))
    by_name = [each.arg for each in (*spec.args, *spec.kwonlyargs)]
    open_slots = slots[
        : next((i for i, s in enumerate(slots) if s in named and s in by_name), None)
    ]
    takes_more = spec.vararg is not None and open_slots == slots
    is_exact = not takes_more and not set(open_slots) & set(defaults)
    given, extra = _by_position(call.args, len(open_slots), is_exact=is_exact)
    if not takes_more and not all(map(is_spread, extra)):
        return None
    sources: dict[str, list[Argument]] = dict(zip(open_slots, given, strict=True))
    spreads = [each for each in call.keywords if each.arg is None]
    for name in [*slots, *(each.arg for each in spec.kwonlyargs)]:
        found = sources.setdefault(name, [])
        if name in by_name and all(map(is_spread, found)):
            found += [named[name]] if name in named else spreads
        if not found and name not in defaults:
            return None
    unknown = [each for name, each in named.items() if name not in by_name]
    if unknown and not spec.kwarg:
        return None
    if spec.vararg:
        sources[spec.vararg.arg] = [*preset, *extra] if takes_more else []
    if spec.kwarg:
        sources[spec.kwarg.arg] = [*unknown, *spreads]
    return Binding(function, sources)


def _by_position(
    arguments: Sequence[ast.expr], count: int, *, is_exact: bool
) -> tuple[list[list[Argument]], list[Argument]]:
    """What may fill each of `count` positions, and what may be left over."""
    stars = [index for index, each in enumerate(arguments) if is_spread(each)]
    fixed = stars[0] if stars else len(arguments)
    head, tail = arguments[:fixed], arguments[fixed:]
    if is_exact and len(stars) == 1 and len(arguments) - 1 <= count:
        filled = [*head, *[tail[0]] * (count - len(arguments) + 1), *tail[1:]]
        return [[each] for each in filled], []
    given: list[list[Argument]] = [[head[i]] if i < fixed else [*tail] for i in range(count)]
    is_over = fixed >= count or not is_exact or len(arguments) - len(stars) > count
    return given, [*head[count:], *(tail if is_over else ())]


def duties(binding: Binding, deliveries: Sequence[Delivery]) -> list[Duty]:
    """The conversions that a callee takes over from a call, in the order in which they ran."""
    converted = {each.argument: each for each in deliveries}
    found = list(_duties(binding, converted))
    return sorted(found, key=lambda each: _position(each.delivery.site.node))


def _position(node: ast.expr | ast.stmt) -> tuple[int, int]:
    return node.lineno, node.col_offset


def _duties(binding: Binding, converted: Mapping[Argument, Delivery]) -> Iterator[Duty]:
    spec, defaults = binding.function.args, functions.defaults(binding.function)
    packs = {
        each.arg: container
        for each, container in ((spec.vararg, Container.TUPLE), (spec.kwarg, Container.DICT))
        if each
    }
    for name in (each.arg for each in functions.parameters(binding.function)):
        sources = binding.sources.get(name, ())
        given = [converted[each] for each in sources if each in converted]
        if not given:
            continue
        first, plain = given[0], [each for each in sources if each not in converted]
        if name in packs and sources == [first.argument] and _is_opaque(first):
            yield Duty(name, _whole(first, packs[name]), first)
            continue
        conversions = {_per_value(each) for each in given}
        is_settled = name not in packs and all(map(is_spread, sources)) and len(sources) == 2
        if len(conversions) > 1 or (
            plain and not (is_settled and type(plain[0]) is not type(first.argument))
        ):
            reason = f"`{name}` of `{binding.function.name}` may get converted and other values"
            raise UnmovableError(first.call, reason, "Give each of them a parameter of its own")
        duty = Duty(name, _per_value(first), first)
        if name in packs:
            item = first.conversion.item if first.is_spread else "value"
            yield replace(duty, conversion=duty.conversion.each(packs[name], item))
        else:
            may_default = name in defaults and any(map(is_spread, sources))
            yield replace(duty, may_default=may_default, rival=next(iter(plain), None))


def _is_opaque(delivery: Delivery) -> bool:
    """Whether a function converts a container as a whole before it is spread."""
    return delivery.is_spread and delivery.conversion.element is None


def _whole(delivery: Delivery, container: Container) -> Conversion:
    return Conversion(container.copy(delivery.conversion.code))


def _per_value(delivery: Delivery) -> Conversion:
    """What happened to each value that the argument passes."""
    if not delivery.is_spread:
        return delivery.conversion
    is_mapping = delivery.conversion.container is Container.DICT
    if delivery.conversion.element is None or is_mapping != isinstance(
        delivery.argument, ast.keyword
    ):
        reason = "This is converted as a whole, so what happens to each argument is unknown"
        raise UnmovableError(delivery.argument, reason, "Convert the elements one by one")
    return delivery.conversion.element
