"""Expressions that make a new object and the first pointer to it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from codemods.cpp.index import Index, Type
from codemods.cpp.nodes import Node
from codemods.cpp.source import Source
from codemods.refactorings.cpp.make_tensor import brackets
from codemods.refactorings.cpp.make_tensor.brackets import Brackets, Span
from codemods.refactorings.cpp.make_tensor.meanings import is_called, last, scope_of, type_of
from codemods.refactorings.make_tensor.names import MakeTensorNames, plain

_GAP = r"[\s\\]*"
_NEW = rf"[({{]{_GAP}(new)\b{_GAP}(?:typename\b{_GAP})?(?:::{_GAP})?(\w+)"
_MAKE = rf"::{_GAP}(?:template\b{_GAP})?(make){_GAP}\("


class Form(Enum):
    """How an allocation is written."""

    FACTORY = auto()
    """`make_intrusive<Impl>(...)`"""
    MAKE = auto()
    """`intrusive_ptr<Impl>::make(...)`"""
    NEW = auto()
    """`intrusive_ptr<Impl>(new Impl(...))`"""


@dataclass(frozen=True, slots=True)
class Allocation:
    """One such expression."""

    form: Form
    maker: Node
    """The name that it starts with."""
    homes: frozenset[str]
    """The namespaces that the factory or the pointer may be from."""
    end: int
    impl: Node | None
    """The object's class. None if an alias of the pointer hides it."""
    impl_type: Type | None
    pointer_arguments: tuple[Type | None, ...]
    """The pointer's target, and its null type if it names one."""
    arguments: Brackets | None
    """None for a bare `new Impl`."""

    @property
    def span(self) -> Span:
        """Its range."""
        return self.maker.start, self.end


def allocations(index: Index, names: MakeTensorNames, source: Source) -> Iterator[Allocation]:
    """Those of one file, whatever they allocate."""
    found = [_by_factory(index, each) for each in source.uses(plain(names.factory))]
    found += (_by_make(index, names, source, each) for each in source.search(_MAKE))
    found += (_by_new(index, names, source, each) for each in source.search(_NEW))
    return filter(None, found)


def _by_factory(index: Index, word: Node) -> Allocation | None:
    name = brackets.whole_name(word)
    if name is None or name.source.code[brackets.previous(name.source, name.start)] == ".":
        return None
    written, arguments = brackets.template_arguments(name), brackets.after(name.source, name.end)
    if not written or not arguments:
        return None
    types = tuple(type_of(index, each) for each in written)
    homes, end = frozenset(map(scope_of, index.qualified_names(name))), arguments.span[1]
    return Allocation(Form.FACTORY, name, homes, end, written[0], types[0], types, arguments)


def _by_make(
    index: Index, names: MakeTensorNames, source: Source, match: re.Match[str]
) -> Allocation | None:
    name = brackets.whole_name(source.node_at(*match.span(1)))
    arguments = brackets.after(source, match.end(1))
    if not (name and arguments):
        return None
    scope = _last_scope(name)
    pointer = type_of(index, scope)
    if not (pointer and is_called(pointer, names.pointer) and pointer.arguments):
        return None
    is_spelled_out = scope.text.startswith(last(pointer.name))
    impl = next(iter(brackets.template_arguments(scope)), None) if is_spelled_out else None
    homes, types = _homes(pointer), pointer.arguments
    return Allocation(Form.MAKE, name, homes, arguments.span[1], impl, types[0], types, arguments)


def _by_new(
    index: Index, names: MakeTensorNames, source: Source, match: re.Match[str]
) -> Allocation | None:
    outer = brackets.after(source, match.start())
    maker = outer.head if outer else None
    pointer = type_of(index, maker) if maker else None
    if not (outer and maker and pointer and is_called(pointer, names.pointer)):
        return None
    impl = source.node_at(*match.span(2))
    while impl and (parent := impl.parent) and parent.start >= match.end(1):
        if parent.kind != "dependent_type" and not brackets.whole_name(parent):
            break
        impl = parent
    if impl is None:
        return None
    arguments = brackets.after(source, impl.end)
    if brackets.following(source, arguments.span[1] if arguments else impl.end) != outer.closing:
        return None
    homes, end, made = _homes(pointer), outer.span[1], type_of(index, impl)
    return Allocation(Form.NEW, maker, homes, end, impl, made, pointer.arguments, arguments)


def _homes(pointer: Type) -> frozenset[str]:
    return frozenset(map(scope_of, (pointer.name, *pointer.alternatives)))


def _last_scope(name: Node) -> Node:
    scope = name
    while name.kind == "qualified_identifier":
        scope, name = name.field("scope") or scope, name.children[-1]
    return scope
