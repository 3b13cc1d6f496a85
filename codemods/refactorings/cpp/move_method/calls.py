"""Check that calls mean the same once the handle has the moved methods."""

from __future__ import annotations

from collections.abc import Iterator

from codemods.cpp import layout
from codemods.cpp.index import Function, Use, Variable
from codemods.cpp.index.syntax import whole_name
from codemods.cpp.nodes import Node
from codemods.model import Edit
from codemods.refactorings.cpp import declarations, overloads, syntax
from codemods.refactorings.cpp.move_method.forwarders import twin_of
from codemods.refactorings.cpp.move_method.holder import Hold
from codemods.refactorings.cpp.move_method.move import Method, Move
from codemods.refactorings.cpp.move_method.receivers import Handle


class Calls:
    """Refuses where overload resolution, access or conversions would come out differently."""

    def __init__(self, move: Move) -> None:
        self._move = move
        self._changes = move.changes

    def check_redirected(self, use: Use, call: Node, handle: Handle, methods: list[Method]) -> None:
        """A call that went to the implementation and now goes to the handle."""
        move, name = self._move, use.name.text
        for method in methods:
            for difference in self._differences(use, call, handle, method):
                reason = f"On the handle `{name}` {difference}, so this call would not be the same"
                self._changes.refuse(call, reason, "Make the two signatures agree first")
        if any(each.owner is not move.handle for each in move.index.members(handle.cls, name)) and (
            handle.cls is not move.handle
        ):
            reason = f"`{handle.cls.name}` has its own `{name}`, which would get this call"
            self._changes.refuse(call, reason, "Rename one of the two")
        kept = move.kept(name)
        reached = overloads.viable(move.types, call, [*kept, *(e.declaration for e in methods)])
        if rival := next((each for each in reached if each in kept), None):
            reason = f"The handle's own `{declarations.label(rival)}` might get this call"
            self._changes.refuse(call, reason, "Rename one of the two, or cast the arguments")
        if len(methods) == 1:
            self._spell_defaults(call, methods[0])

    def _differences(self, use: Use, call: Node, handle: Handle, method: Method) -> Iterator[str]:
        move, old, new = self._move, method.declaration, method.signature
        if twin_of(move, old):
            was_const = bool(use.receiver and use.receiver.is_const)
            was_const |= handle.is_const and move.holder.hold is Hold.VALUE
            if handle.is_const != was_const:
                yield "is chosen by the constness of the handle, not of the implementation"
        elif handle.is_const and not (method.is_const or method.is_static):
            yield "is not const"
        if new.access != "public" and not self._may_call(call, new):
            yield f"is {new.access}"
        if not method.forwarder:
            return
        if move.index.overrides(new):
            yield "is overridden"
        if "noexcept" in set(declarations.qualifiers(new)) - set(declarations.qualifiers(old)):
            yield "is noexcept"
        is_discarded = call.parent and call.parent.kind == "expression_statement"
        if not is_discarded and not returns_alike(move, method):
            yield "returns another type"
        if len(new.parameters) < min(len(layout.arguments(call)), len(old.parameters)):
            yield "takes fewer arguments"
        for position, argument in enumerate(layout.arguments(call)[: len(new.parameters)]):
            taken = move.index.declared_type(new.parameters[position].node)
            is_kept = position in method.forwarder.unwrapped or takes_alike(move, method, position)
            if not is_kept and not overloads.is_same(move.types.of(argument), taken):
                yield f"takes another type for argument {position + 1}"

    def _may_call(self, call: Node, member: Function) -> bool:
        move, caller = self._move, self._move.index.class_at(call)
        if move.moving(call) or caller is move.handle:
            return True
        is_heir = member.access == "protected" and move.holder.is_handle(caller)
        return is_heir or (caller is not None and declarations.befriends(move.handle, caller))

    def _spell_defaults(self, call: Node, method: Method) -> None:
        """Write out the defaults that the forwarder lacks or has otherwise."""
        given, count = layout.arguments(call), len(method.signature.parameters)
        old, new = (
            [each.default for each in function.parameters[len(given) : count]]
            for function in (method.declaration, method.signature)
        )
        texts = [[each and syntax.tokens(each.text) for each in side] for side in (old, new)]
        if texts[0] == texts[1]:
            return
        values = [each for each in old if each]
        if any(inner.kind in syntax.NAMES for each in values for inner in each.descendants()):
            reason = (
                f"This call relies on a default that the handle's `{method.name}` does not share"
            )
            self._changes.refuse(call, reason, "Pass the argument")
            return
        text = ", " * bool(given) + ", ".join(each.text for each in values)
        self._changes.edit(call.source, Edit(call.end - 1, call.end - 1, text))

    def check_existing(self, use: Use) -> None:
        """A use of the handle's own overloads, beside which new ones arrive."""
        move, name = self._move, use.name.text
        own = [e for e in use.members if isinstance(e, Function) and e.owner is move.handle]
        new = [e.declaration for e in move.methods if e.name == name and not e.forwarder]
        reached = overloads.viable(move.types, syntax.call_of(use.expression), [*own, *new])
        if own and any(each in new for each in reached):
            reason = f"This use of the handle's `{name}` might reach the overload that moves in"
            self._changes.refuse(use.expression, reason, "Rename one of the two, or cast it")

    def check_free_name(self, node: Node) -> None:
        """A name that is no member's yet, such as that of a free function."""
        move, whole = self._move, whole_name(node)
        if whole.parent and whole.parent.kind in ("using_declaration", "function_declarator"):
            is_foreign = whole.enclosing("using_declaration", "friend_declaration")
            if is_foreign and any(move.moved(each) for each in move.index.resolve(whole)):
                self._changes.refuse(whole, f"This declaration names `{node.text}`", "Remove it")
            return
        is_qualified = whole.kind == "qualified_identifier"
        if is_qualified or not move.holder.is_handle(move.index.class_at(node)):
            return
        found = move.index.resolve(node)
        function = move.index.function_at(node)
        is_local = any(function and syntax.holds(function.outer, each.node) for each in found)
        is_declared = any(isinstance(each, Variable) and each.name_node == node for each in found)
        is_near = is_local or is_declared or any(each.owner for each in found)
        if not is_near and (found or syntax.call_of(whole)):
            reason = f"The moved method would hide what `{node.text}` means here"
            self._changes.refuse(node, reason, "Qualify it with its namespace")


def _template_renames(method: Method) -> dict[str, str]:
    old, new = map(declarations.template_names, (method.declaration, method.signature))
    return dict(zip(old, new, strict=True))


def returns_alike(move: Move, method: Method) -> bool:
    """Whether the forwarder hands the result on as it is."""
    old, new = method.declaration, method.signature
    renamed = _template_renames(method)
    old_words = [renamed.get(each, each) for each in declarations.return_type(old)]
    written = old_words, declarations.return_type(new)
    if written[0] == written[1] or declarations.is_deduced(new):
        return True
    return overloads.is_same(move.index.declared_type(old), move.index.declared_type(new)) and (
        written[0].count("&") == written[1].count("&")
    )


def takes_alike(move: Move, method: Method, position: int) -> bool:
    """Whether the forwarder takes an argument as the same type, by value or by reference."""
    functions = method.declaration, method.signature
    renamed = _template_renames(method)
    old, new = (each.parameters[position] for each in functions)
    return declarations.parameter_type(old, renamed) == declarations.parameter_type(new) or (
        overloads.is_same(move.index.declared_type(old.node), move.index.declared_type(new.node))
    )
