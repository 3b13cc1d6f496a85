"""Sees through a function that converts a whole container, as in `kernel(*unwrap(args))`."""

from __future__ import annotations

import ast
from dataclasses import replace

from codemods.python import functions
from codemods.refactorings.move_unwrap.conversions import HOLE, Container, Conversion
from codemods.refactorings.move_unwrap.flow import Delivery
from codemods.refactorings.move_unwrap.move import Move
from codemods.refactorings.move_unwrap.names import Converter, Definition

_COMPREHENSIONS = (ast.ListComp, ast.GeneratorExp, ast.DictComp)


def element_by_element(move: Move, delivery: Delivery) -> Delivery:
    """The delivery with what happens to each spread element, if the function's code shows it."""
    conversion, definition = delivery.conversion, move.converter.definition
    if not delivery.is_spread or conversion.element or definition is None:
        return delivery
    match ast.parse(conversion.code, mode="eval").body:
        case ast.Call(func=func, args=[ast.Name(id=name), *_]) if name == HOLE:
            if functions.last_name(func) != definition.node.name:
                return delivery
        case _:
            return delivery
    is_mapping = isinstance(delivery.argument, ast.keyword)
    container = Container.DICT if is_mapping else Container.TUPLE
    if _descends(move.converter, definition, {"dict"} if is_mapping else {"list", "tuple"}):
        return replace(delivery, conversion=conversion.each(container, "value"))
    if _maps(definition) and not is_mapping:
        single = Conversion(f"{conversion.of(f'[{HOLE}]')}[0]")
        return replace(delivery, conversion=single.each(container, "value"))
    return delivery


def _descends(converter: Converter, definition: Definition, kinds: set[str]) -> bool:
    """Whether the function calls itself on every element of containers of these kinds."""
    module, found = definition.module, set()
    for reference in converter.references(module, definition.node):
        around = list(module.ancestors(reference))
        loops = [each for each in around if isinstance(each, _COMPREHENSIONS)]
        is_mapped = functions.last_name(around[0]) == "map"
        if is_mapped or (loops and not any(each.ifs for each in loops[0].generators)):
            tests = (each.test for each in around if isinstance(each, ast.If | ast.IfExp))
            found |= {functions.last_name(each) for test in tests for each in ast.walk(test)}
    return kinds <= found


def _maps(definition: Definition) -> bool:
    """Whether the function returns a list or tuple with one result for each element."""
    value = functions.sole_return(definition.node)
    match value:
        case ast.Call(func=ast.Name(id="list" | "tuple"), args=[ast.GeneratorExp() as inner]):
            loops = inner.generators
        case ast.ListComp(generators=loops):
            pass
        case _:
            return False
    first = functions.positional(definition.node)[definition.has_receiver :][:1]
    uses = [use for each in first for use in functions.parameter_uses(definition.module, each)]
    return uses == [each.iter for each in loops] and not loops[0].ifs
