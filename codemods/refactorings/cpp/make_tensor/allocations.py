"""Expressions that make a new object and the first pointer to it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from codemods.cpp.index import Index, Type
from codemods.cpp.index.syntax import segments, whole_name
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


@dataclass(frozen=True)
class Allocation:
    """One such expression. Its names are looked up only when they are asked for."""

    index: Index
    form: Form
    maker: Node
    """The name that it starts with."""
    end: int
    impl: Node | None
    """The object's class. None if an alias of the pointer hides it."""
    arguments: Brackets | None
    """None for a bare `new Impl`."""
    pointer: Type | None = None
    """None for the factory."""

    @property
    def span(self) -> Span:
        """Its range."""
        return self.maker.start, self.end

    @property
    def homes(self) -> set[str]:
        """The namespaces that the factory or the pointer may be from."""
        if self.pointer:
            return homes_of(self.pointer)
        return set(map(scope_of, self.index.qualified_names(self.maker)))

    @cached_property
    def pointer_arguments(self) -> tuple[Type | None, ...]:
        """The pointer's target, and its null type if it names one."""
        if self.pointer:
            return self.pointer.arguments
        return tuple(type_of(self.index, each) for each in brackets.template_arguments(self.maker))

    @property
    def impl_type(self) -> Type | None:
        """The object's class. None if it is unknown, as for a template parameter."""
        return type_of(self.index, self.impl) if self.impl else self.pointer_arguments[0]


def allocations(index: Index, names: MakeTensorNames, source: Source) -> Iterator[Allocation]:
    """Those of one file, whatever they allocate."""
    found = [_by_factory(index, each) for each in source.uses(plain(names.factory))]
    found += (_by_make(index, source, each) for each in source.search(_MAKE))
    found += (_by_new(index, source, each) for each in source.search(_NEW))
    return (x for x in found if x and (x.pointer is None or is_called(x.pointer, names.pointer)))


def homes_of(pointer: Type) -> set[str]:
    """The namespaces that a type may be from."""
    return set(map(scope_of, (pointer.name, *pointer.alternatives)))


def _by_factory(index: Index, word: Node) -> Allocation | None:
    name = brackets.name_ending_in(word)
    if name is None:
        return None
    written, arguments = brackets.template_arguments(name), brackets.after(name.source, name.end)
    if not written or not arguments:
        return None
    return Allocation(index, Form.FACTORY, name, arguments.span[1], written[0], arguments)


def _by_make(index: Index, source: Source, match: re.Match[str]) -> Allocation | None:
    name = brackets.name_ending_in(source.node_at(*match.span(1)))
    arguments = brackets.after(source, match.end(1))
    pointer = index.qualifier_type(name) if name else None
    if not (name and arguments and pointer and pointer.arguments):
        return None
    written = segments(name)[-2]
    impl = (
        written.arguments[0] if written.word == last(pointer.name) and written.arguments else None
    )
    return Allocation(index, Form.MAKE, name, arguments.span[1], impl, arguments, pointer)


def _by_new(index: Index, source: Source, match: re.Match[str]) -> Allocation | None:
    outer = brackets.after(source, match.start())
    maker = outer.head if outer else None
    word = source.node_at(*match.span(2))
    if not (outer and maker and word):
        return None
    impl = whole_name(word)
    arguments = brackets.after(source, impl.end)
    if brackets.following(source, arguments.span[1] if arguments else impl.end) != outer.closing:
        return None
    pointer = type_of(index, maker)
    if pointer is None:
        return None
    return Allocation(index, Form.NEW, maker, outer.span[1], impl, arguments, pointer)
