"""The uses of members and local variables."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codemods.cpp.index import Declaration, Function, Type, Use, Variable
from codemods.cpp.index.syntax import WORD_KINDS, segments, whole_name, word
from codemods.cpp.nodes import Node

if TYPE_CHECKING:
    from codemods.cpp.inference.types import Types


def member_use(types: Types, name: Node) -> Use | None:
    """See `Types.member_use`."""
    if name.kind not in WORD_KINDS:
        return None
    whole = whole_name(name)
    parts, parent = segments(whole), whole.parent
    if parent is None or not parts or parts[-1].node != name or _is_declared(whole, parent):
        return None
    expression = parent if _is_field(whole, parent) else whole
    names = types.index.names
    if len(parts) > 1:
        qualifier = names.qualifier(whole)
        if qualifier.is_namespace and (qualifier.declarations or qualifier.names == ("",)):
            return None
        receiver = names.types.denoted(qualifier, parts[-2], {})
    elif expression is parent:
        receiver = types.receiver(parent)
    elif parent.kind == "field_designator":
        receiver = None
    else:
        return _bare_use(types, name, whole)
    return Use(name, expression, receiver, names.member(receiver, word(name)).declarations)


def local_uses(types: Types, variable: Variable) -> list[Node]:
    """See `Types.local_uses`."""
    declared = variable.name_node
    source, size = declared.source, len(variable.name)
    scope = declared.enclosing("compound_statement", "function_definition")
    end = (scope or declared.fragment.root).end
    return [
        each
        for at in source.offsets(variable.name, declared.end, end)
        if (each := source.node_at(at, at + size))
        and each.kind in ("identifier", "type_identifier")
        and not (each.parent and _is_declared(each, each.parent))
        and variable in types.index.resolve(each)
    ]


def _bare_use(types: Types, name: Node, whole: Node) -> Use | None:
    index = types.index
    parent = whole.parent
    cls = index.class_at(name)
    found: tuple[Declaration, ...] = tuple(index.resolve(name))
    if cls and parent and parent.kind == "field_initializer":
        found = tuple(index.members(cls, word(name)))
    owner = found[0].owner if found else None
    if owner:
        is_inherited = cls is not None and owner in index.ancestors(cls)
        seen_in = cls if cls and is_inherited else owner
        return Use(name, whole, Type(seen_in.qualified_name, definition=seen_in), found)
    may_be_hidden = all(isinstance(each, Function) for each in found)
    return Use(name, whole, None, ()) if may_be_hidden and _may_be_member(types, name) else None


def _may_be_member(types: Types, name: Node) -> bool:
    """Whether the name stands in a macro, or in a method of a class not fully known."""
    index = types.index
    if name.fragment.macro or name.enclosing("ERROR"):
        return True
    if cls := index.class_at(name):
        bases = [base for each in (cls, *index.ancestors(cls)) for base in index.bases(each)]
        return not all(each and each.definition for each in bases)
    function = index.function_at(name)
    if function is None or not function.qualifier:
        return False
    qualifier = index.names.qualifier(whole_name(function.name_node))
    return not (qualifier.is_namespace and qualifier.declarations)


def _is_field(whole: Node, parent: Node) -> bool:
    return parent.kind == "field_expression" and parent.field("field") == whole


def _is_declared(whole: Node, parent: Node) -> bool:
    return (
        whole in parent.fields("declarator")
        or parent.kind in ("reference_declarator", "structured_binding_declarator")
        or (parent.kind.endswith(("_specifier", "enumerator")) and parent.field("name") == whole)
    )
