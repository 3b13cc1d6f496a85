"""Which members a mention of the old name may mean."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from codemods.cpp.index import Class, Declaration, Function, Type, Use, Using
from codemods.cpp.index.model import agreed
from codemods.cpp.index.syntax import whole_name
from codemods.cpp.nodes import Node
from codemods.refactorings.cpp import macros, syntax
from codemods.refactorings.cpp.rename_method.rename import Rename

# Members of everyday classes of the standard library and ATen.
_COMMON = """
    append at back begin c_str capacity clear clone contains copy_ count cpu cuda data data_ptr
    defined device dim dtype emplace emplace_back empty end erase fill find first flush front get
    has_value insert is_contiguous is_cuda item join length load lock name numel options pop
    pop_back push push_back read release reserve reset resize scalar_type second size sizes store
    str stride strides substr swap to top type unlock use_count value view wait what write
"""


class Receivers:
    """Finds the candidates by type, and failing that by what the project declares."""

    def __init__(self, rename: Rename) -> None:
        self._rename = rename
        self._index, self._types = rename.index, rename.types

    @cached_property
    def namesakes(self) -> list[Declaration]:
        """The members of the old name that keep it."""
        rename = self._rename
        return [
            each
            for each in self._declared(rename.old)
            if each not in rename.methods and not self._is_override_in_macro(each.name_node)
        ]

    def _is_override_in_macro(self, name: Node) -> bool:
        found = self._where_expanded(name) if name.fragment.macro else None
        return any(each in self._rename.methods for each in found or ())

    @cached_property
    def is_common(self) -> bool:
        """Whether a class outside the project is known to have the old name too."""
        old = self._rename.old
        receivers = (use.receiver for use in self._types.member_uses(old))
        return old in _COMMON.split() or any(each and not self._classes(each) for each in receivers)

    def candidates(self, node: Node) -> Sequence[Declaration] | None:
        """The declarations that name lookup finds. None if the class is unknown."""
        if node.text != self._rename.old:
            return self._where_expanded(node) if node.fragment.macro else None
        use = self._types.member_use(node)
        if use and use.receiver and not syntax.is_bare(node):
            return self._members(use.receiver)
        if macros.wants_a_word(self._index, node):
            return None
        if not syntax.is_bare(node):
            return self._of_unknown(use) if use else self._qualified(node)
        if node.fragment.macro and all(isinstance(e, Function) for e in self._index.resolve(node)):
            return self._where_expanded(node)
        return self._at(node)

    def _classes(self, kind: Type) -> list[Class]:
        """Its class, or all that it may be if it is specialized or only declared at this place."""
        names = () if kind.definition else (kind.name, *kind.alternatives)
        named = [cls for name in names for cls in self._index.classes(f"::{name}")]
        return [kind.definition] if kind.definition else named

    def _members(self, receiver: Type) -> Sequence[Declaration] | None:
        """Once the method is renamed, the old name finds nothing and the new one stands in."""
        rename, index, classes = self._rename, self._index, self._classes(receiver)
        for name in (rename.old, rename.new) if rename.is_done else (rename.old,):
            found = index.names.member(receiver, name).declarations
            if members := found or [each for cls in classes for each in index.members(cls, name)]:
                return members
        if any(cls in rename.holders for cls in classes):
            return rename.methods  # Its base is one of several specializations.
        lineages = (each for cls in classes for each in (cls, *index.ancestors(cls)))
        bases = (base for each in lineages for base in index.bases(each))
        return () if all(base and base.definition for base in bases) else None

    def _at(self, place: Node) -> Sequence[Declaration] | None:
        found, cls = self._index.lookup(self._rename.old, place), self._index.class_at(place)
        if found or cls is None or cls not in self._rename.holders:
            return found
        return self._members(Type(cls.qualified_name, definition=cls))

    def _where_expanded(self, node: Node) -> Sequence[Declaration] | None:
        found = [self._at(place) for place in self._rename.expansions(node)]
        if not found or None in found or (any(found) and not all(found)):
            return None
        return [each for members in found for each in members or ()]

    def _qualified(self, node: Node) -> Sequence[Declaration] | None:
        """Such as a friend, an explicit instantiation, or a function in a namespace."""
        owner = self._index.qualifier_type(whole_name(node))
        return self._members(owner) if owner else ()

    def _of_unknown(self, use: Use) -> Sequence[Declaration] | None:
        argument = use.expression.field("argument")
        parent, is_called = use.name.parent, syntax.call_of(syntax.bracketed(use.expression))
        is_field = argument and not is_called and not use.name.fragment.macro
        if is_field or (parent and parent.kind == "field_designator"):
            return ()
        if argument and argument.kind == "this" and argument.fragment.macro:
            return self._where_expanded(use.name)
        receiver = self._guessed_receiver(use.expression)
        return self._members(receiver) if receiver and self._classes(receiver) else None

    def _guessed_receiver(self, access: Node) -> Type | None:
        argument = access.field("argument")
        found = self._types.of(argument) or self._guessed(argument) if argument else None
        return self._types.pointee(found) if syntax.operator(access) == "->" else found

    def _guessed(self, node: Node) -> Type | None:
        """For `x.field` or `x.accessor()`, the type on which all members of that name agree."""
        access = node.field("function") or node
        name = syntax.last_name(access).text
        if access.kind != "field_expression" or name in _COMMON.split():
            return None
        return agreed(map(self._index.declared_type, self._declared(name)))

    def _declared(self, name: str) -> list[Declaration]:
        classes = (self._index.class_at(node) for _, _, node in self._rename.mentions(name))
        members = (each for cls in dict.fromkeys(classes) if cls for each in cls.members)
        return [each for each in members if each.name == name and not isinstance(each, Using)]
