"""Which overload a call or a command line means."""

from __future__ import annotations

import re
from collections.abc import Sequence

from codemods.cpp import layout
from codemods.cpp.index import Function, Index, Parameter, Type
from codemods.cpp.inference import Types
from codemods.cpp.nodes import Node
from codemods.refactorings.cpp.declarations import parameter_type
from codemods.refactorings.cpp.syntax import tokens

_ARITHMETIC = re.compile(
    r"(?:(?:un)?signed|short|long|int|char|bool|float|double| )+"
    r"|(?:\w+::)*(?:u?int\w+|s?size|ptrdiff)_t"
)
_SCOPED_ENUM = re.compile(r"enum\s+(?:class|struct)\b")
_EXACT, _STANDARD, _OTHER = range(3)


def is_arithmetic(kind: Type | None) -> bool:
    """Whether it is a built-in number."""
    return kind is not None and not kind.pointers and bool(_ARITHMETIC.fullmatch(kind.name))


def is_same(one: Type | None, other: Type | None) -> bool:
    """Whether two types are known and equal, but for references and a `const` on the value."""
    if one is None or other is None or one.pointers != other.pointers:
        return False
    is_named_alike = one.may_be(other.name, *other.alternatives)
    is_as_const = not one.pointers or one.is_const == other.is_const
    return is_named_alike and is_as_const and one.arguments == other.arguments


def same_parameters(index: Index, one: Function, other: Function) -> bool:
    """Whether two functions take the same types in the same way."""
    return len(one.parameters) == len(other.parameters) and all(
        _passing(a) == _passing(b)
        and (
            parameter_type(a) == parameter_type(b)
            or is_same(index.declared_type(a.node), index.declared_type(b.node))
        )
        for a, b in zip(one.parameters, other.parameters, strict=True)
    )


def _passing(parameter: Parameter) -> tuple[int, bool]:
    written = parameter_type(parameter)
    return written.count("&"), "&" in written and "const" in written


def is_selected(function: Function, types: str) -> bool:
    """Whether the `TYPES` of `METHOD(TYPES)` are its own. Namespaces may be left out."""

    def plain(words: list[str]) -> list[str]:
        return tokens(re.sub(r"\w+ : : ", "", " ".join(words)))

    wanted = [] if types.strip() == "void" else plain(tokens(types))
    written = [parameter_type(each) for each in function.parameters]
    by_value = [each[each[0] == "const" and not {"&", "*"} & set(each) :] for each in written]
    return any(
        wanted == plain(tokens(",".join(map(" ".join, form)))) for form in (written, by_value)
    )


def viable(types: Types, call: Node | None, candidates: Sequence[Function]) -> list[Function]:
    """The overloads that a call may reach. Only those that surely lose are left out."""
    return taking(types, layout.arguments(call), candidates) if call else list(candidates)


def taking(types: Types, given: list[Node], candidates: Sequence[Function]) -> list[Function]:
    """The overloads that some arguments may reach."""
    if any(each.kind == "parameter_pack_expansion" for each in given):
        return list(candidates)
    fitting = [each for each in candidates if each.accepts(len(given))]
    if len(fitting) < 2:
        return fitting
    known = [types.of(each) for each in given]
    fitting = [each for each in fitting if not _cannot_take(types, each, given)] or fitting
    ranks = {each: _ranks(types.index, each, known) for each in fitting}
    return [each for each in fitting if not any(_beats(ranks[b], ranks[each]) for b in fitting)]


def _cannot_take(types: Types, function: Function, given: list[Node]) -> bool:
    """Whether a number would have to become a pointer or a copy, or a pointer a number."""
    for argument, parameter in zip(given, function.parameters, strict=False):
        have, wanted = types.of(argument), types.index.declared_type(parameter.node)
        is_number = is_arithmetic(have) or argument.kind == "number_literal"
        is_pointer = bool(have and have.pointers) or argument.kind == "string_literal"
        if wanted and wanted.pointers and is_number and argument.text.rstrip("uUlL") != "0":
            return True
        cls = wanted.definition if wanted and not wanted.pointers else None
        if is_number and cls and cls is function.owner and cls.name == function.name:
            return True
        if wanted and is_arithmetic(wanted) and wanted.name != "bool" and is_pointer:
            return True
        if is_arithmetic(wanted) and _is_scoped_enumerator(types.index, argument):
            return True
    return False


def _is_scoped_enumerator(index: Index, node: Node) -> bool:
    """Whether it is a constant of an `enum class`, which never becomes a number by itself."""
    owner = index.qualifier_type(node) if node.kind == "qualified_identifier" else None
    return bool(owner and owner.definition and _SCOPED_ENUM.match(owner.definition.node.text))


def _ranks(index: Index, function: Function, known: list[Type | None]) -> list[int] | None:
    """How well each argument fits, if that is known."""
    wanted = [index.declared_type(each.node) for each in function.parameters][: len(known)]
    if function.is_template or len(wanted) < len(known) or None in (*wanted, *known):
        return None
    return [
        _EXACT if is_same(a, b) else _STANDARD if is_arithmetic(a) and is_arithmetic(b) else _OTHER
        for a, b in zip(known, wanted, strict=True)
    ]


def _beats(one: list[int] | None, other: list[int] | None) -> bool:
    if one is None or other is None or one == other or _OTHER in one:
        return False
    return all(a <= b for a, b in zip(one, other, strict=True))
