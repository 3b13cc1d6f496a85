"""Whether two declarations are of the same overload."""

from collections.abc import Sequence
from dataclasses import replace

from codemods.cpp.index.model import Function, Parameter, Type
from codemods.cpp.index.syntax import child, shape, word
from codemods.cpp.index.written import WrittenTypes


def may_match(types: WrittenTypes, first: Function, second: Function) -> bool:
    """Whether nothing that is known tells their parameters and qualifiers apart."""
    if _qualifiers(first) != _qualifiers(second) or len(first.parameters) != len(second.parameters):
        return False
    return all(
        _reference(one) == _reference(other)
        and _may_be_same(_type(types, one), _type(types, other))
        for one, other in zip(first.parameters, second.parameters, strict=True)
    )


def best_match(
    types: WrittenTypes, definition: Function, overloads: Sequence[Function]
) -> Function | None:
    """The overload that a definition belongs to. Among several, the spelling decides."""
    declared = [each for each in overloads if each.body is None]
    fitting = [each for each in declared if may_match(types, definition, each)]
    if len(fitting) > 1:
        fitting = [each for each in fitting if _spelling(each) == _spelling(definition)]
    if not fitting:
        fitting = [
            each
            for each in declared
            if len(each.parameters) == len(definition.parameters)
            and _qualifiers(each) == _qualifiers(definition)
        ]
    return fitting[0] if len(fitting) == 1 else None


def _qualifiers(function: Function) -> tuple[bool, str]:
    reference = child(function.declarator, "ref_qualifier")
    return function.is_const, word(reference) if reference else ""


def _reference(parameter: Parameter) -> int:
    declarator = parameter.node.field("declarator")
    return word(declarator).count("&") if declarator else 0


def _type(types: WrittenTypes, parameter: Parameter) -> Type | None:
    """The `const` of a parameter that is passed by value is no part of the signature."""
    found = types.declared(parameter.node, parameter.node.field("declarator"), {})
    if found and not found.pointers and not _reference(parameter):
        return replace(found, is_const=False)
    return found


def _may_be_same(one: Type | None, other: Type | None) -> bool:
    if one is None or other is None:
        return True
    return (
        (one.pointers, one.is_const) == (other.pointers, other.is_const)
        and one.may_be(other.name, *other.alternatives)
        and all(map(_may_be_same, one.arguments, other.arguments))
    )


def _spelling(function: Function) -> list[tuple[str, int]]:
    return [
        (word(written), shape(each.node.field("declarator")).pointers)
        for each in function.parameters
        for written in each.node.fields("type")
    ]
