"""What keeps a method from moving, whoever calls it."""

from __future__ import annotations

from collections.abc import Iterator

from codemods.cpp.index import Class, Declaration, Function
from codemods.cpp.nodes import Node
from codemods.limits import MAX_MOVED_DEPTH
from codemods.refactorings.cpp import declarations, overloads, syntax
from codemods.refactorings.cpp.move_method.forwarders import twin_of
from codemods.refactorings.cpp.move_method.holder import Hold
from codemods.refactorings.cpp.move_method.move import Method, Move

Obstacle = tuple[Node, str, str]
"""A site, the reason and the way forward."""


def check(move: Move) -> None:
    """Refuse for each obstacle. A method of the wrong kind gets that reason alone."""
    for method in move.methods:
        own = next(_own(move, method), None)
        for obstacle in [own] if own else (*_twins(move, method), *_namesakes(move, method)):
            move.changes.refuse(*obstacle)


def _own(move: Move, method: Method) -> Iterator[Obstacle]:
    declared, name = method.declaration, f"`{declarations.label(method.declaration)}`"
    site = declared.name_node
    if method.name.lstrip("~") == move.impl.name:
        yield site, "Constructors and destructors belong to their class", "Move an ordinary method"
    if not method.name.isidentifier():
        yield site, f"{name} is an operator, whose uses are implicit", "Give it an ordinary name"
    if move.index.is_virtual(declared):
        reason = f"{name} is virtual, and a method of the handle cannot dispatch on the subclass"
        yield site, reason, "Keep a forwarder, or fold the overrides into one non-virtual method"
    if move.impl.is_template:
        reason = f"`{move.impl.name}` is a class template, whose specializations may differ"
        yield site, reason, "Move the method by hand"
    if declarations.ref_qualifier(declared) == "&&":
        reason = f"{name} is for temporaries, but the implementation may outlive a temporary handle"
        yield site, reason, "Give that overload another name"
    if not method.definitions:
        reason = f"{name} is declared here, but its definition is not in the given paths"
        yield site, reason, "Add the file that defines it to the command"
    if len(method.definitions) > 1:
        reason = f"{name} has several definitions or specializations"
        yield method.definitions[1].name_node, reason, "Merge them into one body"
    for each in (declared, *method.definitions):
        if each.outer.is_broken or not (each.body or each is declared):
            yield each.name_node, f"{name} cannot be parsed", "Simplify its macros and `#if`s"
        if each.outer.is_deeper_than(MAX_MOVED_DEPTH):
            yield each.name_node, f"{name} is nested too deeply", "Move it by hand"
        if len(each.node.fields("declarator")) > 1:
            yield each.name_node, f"{name} shares its declaration", "Declare it by itself"
    for cls, each in ((move.impl, declared), (move.handle, method.signature)):
        if each.owner is cls and is_conditional(cls, each):
            reason = f"{name} is declared under an `#if`, so only some builds have it"
            yield each.name_node, reason, "Put the `#if` inside its body"


def is_conditional(cls: Class, member: Declaration) -> bool:
    """Whether some builds have the class without the member."""
    return not cls.node.source.conditions.covers(member.node.start, cls.node.start)


def _twins(move: Move, method: Method) -> Iterator[Obstacle]:
    """Behind a pointer, a const handle reaches the overload that is not const."""
    own, twin = method.declaration, twin_of(move, method.declaration)
    other = twin and move.moved(twin)
    if not other or not own.is_const or not method.forwarder or move.holder.hold is Hold.VALUE:
        return
    bodies = [
        [syntax.tokens(e.body.text) for e in m.definitions if e.body] for m in (method, other)
    ]
    if bodies[0] != bodies[1] or not other.forwarder:
        reason = (
            f"`{method.name}` has a const and a non-const overload, and this const forwarder "
            "calls the non-const one through the pointer"
        )
        yield method.signature.name_node, reason, "Give the two overloads different names"


def _namesakes(move: Move, method: Method) -> Iterator[Obstacle]:
    index, name = move.index, method.name
    for cls in (*move.lineage[1:], *index.subclasses(move.impl)):
        for each in _named(cls, name):
            reason = f"`{cls.name}`, a relative of `{move.impl.name}`, declares `{name}` too"
            yield each.name_node, reason, "Fold the variants into one method, or rename one"
    for each in _named(move.handle, name):
        if _clashes(move, method, each):
            reason = f"`{move.handle.name}` has its own `{name}`, which is not a plain forwarder"
            yield each.name_node, reason, "Rename one of the two, or merge them"
    if not method.forwarder:
        for cls in (*move.holder.lineage[1:], *index.subclasses(move.handle)):
            for each in _named(cls, name):
                reason = (
                    f"`{cls.name}`, a relative of `{move.handle.name}`, declares `{name}`, "
                    "so that one would hide the other"
                )
                yield each.name_node, reason, "Rename one of the two, or merge them"


def _named(cls: Class, name: str) -> list[Declaration]:
    return [each for each in cls.members if each.name == name]


def _clashes(move: Move, method: Method, member: Declaration) -> bool:
    """Whether a member of the handle could not stand beside the moved method."""
    if not isinstance(member, Function):
        return True
    return (
        not method.forwarder
        and member in move.kept(method.name)
        and overloads.same_parameters(move.index, member, method.declaration)
    )
