"""Send the calls of the moved methods to the handle."""

from __future__ import annotations

import re
from collections.abc import Iterator

from codemods.cpp import layout
from codemods.cpp.index import Function, Use, Variable
from codemods.cpp.nodes import Node
from codemods.cpp.source import Source, Sources
from codemods.model import Edit
from codemods.refactorings.cpp import macros, overloads, syntax
from codemods.refactorings.cpp.move_method.calls import Calls
from codemods.refactorings.cpp.move_method.move import Method, Move
from codemods.refactorings.cpp.move_method.receivers import Handle, Receivers

_AFTER_RECEIVER = re.compile(r"(?:\.|->|::|\btemplate)[\s\\]*\Z")
_BEFORE_ARGUMENTS = re.compile(r"[\s\\]*[(<]")


class Uses:
    """Each mention of a moved name is rewritten, proven unrelated, or blocks the move."""

    def __init__(self, move: Move) -> None:
        self._move = move
        self._changes = move.changes
        self._receivers = Receivers(move)
        self._calls = Calls(move)
        self._aliases: set[Variable] = set()

    def rewrite(self) -> None:
        """Go through all the given files."""
        move = self._move
        for source in move.index.codebase.analysis(Sources).mentioning(*move.names):
            for node in self._mentions(source):
                if not move.is_replaced(node):
                    self._visit(node)
        for alias in self._aliases:
            self._drop_if_unused(alias)

    def redirect_stragglers(self) -> None:
        """Find the uses that still look on the implementation for what has moved already."""
        move = self._move
        for old in move.arrived:
            for source in move.index.codebase.analysis(Sources).mentioning(old):
                for use in filter(None, map(move.types.member_use, source.uses(old))):
                    if not (use.members or move.moving(use.name)):
                        self._straggler(use)

    def _straggler(self, use: Use) -> None:
        move, old, new = self._move, use.name.text, self._move.arrived[use.name.text]
        cls, call = use.receiver and use.receiver.definition, syntax.call_of(use.expression)
        if not cls or move.impl not in (cls, *move.index.ancestors(cls)):
            return
        handle = self._handle(use) if use.expression.kind == "field_expression" else None
        # Where the implementation's method took an implementation, the handle's may take a handle.
        is_plain = call and not any(map(self._receivers.handle_of, layout.arguments(call)))
        if handle and handle.is_proven and is_plain:
            self._redirect(use, handle)
            self._changes.replace(use.name, new)
        else:
            reason = f"`{move.impl.name}` no longer has `{old}`"
            self._changes.refuse(use.expression, reason, f"Use `{move.handle.name}::{new}`")

    def _mentions(self, source: Source) -> Iterator[Node]:
        """The names, but for plain words in a file that has nothing to do with the classes."""
        move, code = self._move, source.code
        homes = {cls.node.source.path for cls in (move.impl, move.handle)}
        for match in source.search(rf"\b(?:{'|'.join(move.names)})\b"):
            start, end = match.span()
            is_member_like = _AFTER_RECEIVER.search(code, max(start - 80, 0), start)
            is_call_like = _BEFORE_ARGUMENTS.match(code, end)
            if not (
                is_member_like or is_call_like or homes & move.index.files.seen_from(source.path)
            ):
                continue
            node = source.node_at(start, end)
            if node and (is_member_like or is_call_like or not _is_unreadable(node, match[0])):
                yield node

    def _visit(self, node: Node) -> None:
        move = self._move
        use = move.types.member_use(node) if node.text in move.names else None
        is_unreadable = _is_unreadable(node, *move.names)
        is_called = use is not None and syntax.call_of(use.expression) is not None
        if use is not None and use.receiver is not None and (is_called or not is_unreadable):
            self._known(use)
        elif is_unreadable and not self._is_declared(node):
            doubt = "This code cannot be parsed, and it may use a method that is to move"
            self._changes.refuse(node, doubt, "Simplify its macros, or change it by hand first")
        elif macros.makes_a_member(move.index, node):
            doubt = f"A macro uses `{node.text}` as the name of a member of an unknown class"
            self._changes.assume(node.source, node, doubt, f"it is not `{move.impl.name}`")
        elif use is not None:
            self._unknown(use)
        else:
            self._calls.check_free_name(node)

    def _is_declared(self, node: Node) -> bool:
        cls = self._move.index.class_at(node)
        return cls is not None and any(each.name_node == node for each in cls.members)

    def _known(self, use: Use) -> None:
        move = self._move
        members = [each for each in use.members if isinstance(each, Function)]
        if not members and use.receiver and use.receiver.name == move.impl.qualified_name:
            members = self._overloads(use)
        if any(move.moved(each) for each in members):
            self._on_impl(use, members)
        else:
            self._calls.check_existing(use)

    def _overloads(self, use: Use) -> list[Function]:
        return [each for each in self._move.impl.methods if each.name == use.name.text]

    def _unknown(self, use: Use) -> None:
        move, call = self._move, syntax.call_of(use.expression)
        members = overloads.viable(move.types, call, self._overloads(use))
        is_access = use.expression.kind == "field_expression"
        is_bare = not is_access and use.expression.start == use.name.start
        if is_bare and not use.name.fragment.macro and not self._may_be_in_impl(use.name):
            self._calls.check_free_name(use.name)
            return
        if not any(move.moved(each) for each in members) or ((is_access or is_bare) and not call):
            return
        receiver = use.expression.field("argument")
        if receiver and move.holder.route(receiver) and self._receivers.handle_of(receiver):
            self._on_impl(use, self._overloads(use))
            return
        doubt = f"The class on which `{use.name.text}` is called here is unknown"
        self._changes.assume(
            use.name.source, use.expression, doubt, f"it is not `{move.impl.name}`"
        )

    def _may_be_in_impl(self, place: Node) -> bool:
        """Whether the class around a place is unknown, or has a base that could be anything."""
        index = self._move.index
        cls = index.class_at(place)
        lineage = (cls, *index.ancestors(cls)) if cls else ()
        return cls is None or any(None in index.bases(each) for each in lineage)

    def _on_impl(self, use: Use, members: list[Function]) -> None:
        move, site, name = self._move, use.expression, use.name.text
        call = syntax.call_of(site)
        reached = overloads.viable(move.types, call, members) or members
        methods = [method for each in reached if (method := move.moved(each))]
        if not methods:
            return
        if len(methods) < len(reached):
            reason = f"It is not clear whether this means an overload of `{name}` that moves"
            self._changes.refuse(site, reason, "Cast the arguments, or move all the overloads")
        elif all(each.is_static for each in methods) and site.kind != "field_expression":
            self._static(use)
        elif call is None:
            reason = f"`{name}` is named here without a call, as in a pointer to a member"
            self._changes.refuse(site, reason, "Use a lambda that takes the handle")
        elif handle := self._handle(use):
            self._redirect(use, handle)
            self._pass_arguments(call, methods)
            self._calls.check_redirected(use, call, handle, methods)
        else:
            self._refuse_impl_only(use)

    def _handle(self, use: Use) -> Handle | None:
        site, receivers = use.expression, self._receivers
        receiver = site.field("argument")
        if receiver is None:
            is_moved = self._move.moving(site) is not None
            return (
                Handle(None, "", self._move.handle, receivers.is_const_at(site))
                if is_moved
                else None
            )
        found = receivers.behind_arrow(receiver) if syntax.operator(site) == "->" else None
        return found or receivers.handle_of(receiver)

    def _refuse_impl_only(self, use: Use) -> None:
        move, site = self._move, use.expression
        caller, receiver = move.index.function_at(site), site.field("argument")
        if caller and (receiver is None or receiver.kind == "this"):
            reason = f"`{caller.name}` stays on the implementation and calls `{use.name.text}`"
            declared = move.index.declaration_of(caller) or caller
            is_ordinary = caller.name.isidentifier() and caller.name != move.impl.name
            way = "Keep the method there, with a forwarder on the handle"
            if declared.owner is move.impl and is_ordinary and not move.index.is_virtual(declared):
                way = "Move it in the same command, or have it call something else"
        else:
            reason = (
                f"This calls `{use.name.text}` on a `{move.impl.name}` that is not known to be "
                f"held by a `{move.handle.name}` here"
            )
            way = "Give the caller the handle, and call the method through its field"
        self._changes.refuse(site, reason, way)

    def _redirect(self, use: Use, handle: Handle) -> None:
        """Replace all that stands before the method's name, but for the handle."""
        site, source, name = use.expression, use.name.source, use.name
        text = handle.text
        if not text and self._is_shadowed(name):
            text = "this->"
        if "template" in syntax.tokens(
            source.code[(site.field("argument") or name).end : name.start]
        ):
            text = f"{text or 'this->'}template "
        edits = self._keep_handle(site, name.start, handle, text)
        self._move.claimed.append(name)
        if not handle.is_proven:
            doubt = f"The class of what `{name.text}` is reached from is unknown"
            self._changes.assume(source, site, doubt, f"it is a `{self._move.handle.name}`")
        elif not self._move.moving(site):
            self._changes.report(source, site, f"Call `{name.text}` on the handle", edits)

    def _is_shadowed(self, name: Node) -> bool:
        """Whether a bare name would mean a local, or a parameter of the forwarder."""
        method = self._move.moving(name)
        parameters = method.forwarder.definition.parameters if method and method.forwarder else []
        found = self._move.index.lookup(name.text, name)
        return any(each.name == name.text for each in parameters) or any(
            isinstance(each, Variable) and each.owner is None for each in found
        )

    def _keep_handle(self, site: Node, end: int, handle: Handle, text: str) -> list[Edit]:
        """Turn a site, up to `end`, into the handle's own expression and a text."""
        source, kept = site.source, handle.node
        gap = " " if source.code[site.start - 1].isalnum() else ""
        ranges = [(site.start, end, gap + text)]
        if kept:
            ranges = [(site.start, kept.start, gap), (kept.end, end, text)]
        edits = [
            layout.replace(source, start, stop, new)
            for start, stop, new in ranges
            if source.text[start:stop] != new
        ]
        self._changes.edit(source, *edits)
        self._move.claimed += (
            each
            for each in site.descendants()
            if each.end <= end and not each.children and not syntax.holds(kept, each)
        )
        if handle.alias:
            self._aliases.add(handle.alias)
        return edits

    def _pass_arguments(self, call: Node, methods: list[Method]) -> None:
        """Pass handles where the forwarder takes them."""
        wanted = {each.forwarder.unwrapped if each.forwarder else frozenset() for each in methods}
        if len(wanted) > 1:
            reason = "It is not clear whether this calls the overload that will take a handle"
            self._changes.refuse(call, reason, "Cast the arguments")
            return
        forwarder, given = methods[0].forwarder, layout.arguments(call)
        for position in (each for each in wanted.pop() if forwarder and each < len(given)):
            argument, handle = given[position], self._receivers.handle_of(given[position])
            route = forwarder and self._move.holder.route(forwarder.arguments[position])
            if handle and route and handle.is_proven:
                self._pass_handle(argument, handle, route.operator)
            else:
                reason = "The method will take a handle, but only its implementation is at hand"
                self._changes.refuse(argument, reason, "Give the caller that handle")

    def _pass_handle(self, argument: Node, handle: Handle, wanted: str) -> None:
        text = handle.text or "this->"
        have = "->" if text.endswith("->") else "."
        if have != wanted:
            sign = "*" if have == "->" else "&"
            self._changes.edit(argument.source, Edit(argument.start, argument.start, sign))
        self._keep_handle(argument, argument.end, handle, text.removesuffix(have))

    def _static(self, use: Use) -> None:
        move, site, source = self._move, use.expression, use.name.source
        is_inside = move.moving(site) or move.holder.is_handle(move.index.class_at(site))
        if site.enclosing("using_declaration", "friend_declaration"):
            reason = f"This declaration names `{use.name.text}`"
            self._changes.refuse(site, reason, "Remove it")
        elif not self._changes.include(source, move.handle.node.source.path):
            reason = f"This file cannot include the one that defines `{move.handle.name}`"
            self._changes.refuse(site, reason, "Move the caller too, or define it in a source file")
        else:
            scope = move.index.spelling(move.handle.qualified_name, site)
            self._redirect(use, Handle(None, "" if is_inside else f"{scope}::", move.handle, False))

    def _drop_if_unused(self, alias: Variable) -> None:
        """Remove a raw pointer or a reference that only the rewritten calls used."""
        move, declaration = self._move, alias.node
        uses = (each for each in move.types.local_uses(alias) if each != alias.name_node)
        declared = move.index.declared_type(alias)
        is_plain = syntax.code(alias.declarator)[0] in "&*" or bool(declared and declared.pointers)
        is_alone = declaration.kind == "declaration" and len(declaration.fields("declarator")) == 1
        is_statement = declaration.parent and declaration.parent.kind == "compound_statement"
        if is_plain and is_alone and is_statement and all(map(move.is_claimed, uses)):
            self._changes.edit(declaration.source, layout.remove_statement(declaration))
            move.claimed.append(declaration)


def _is_unreadable(node: Node, *names: str) -> bool:
    """Whether the parser gave up on one of the names, or on the statement around it."""
    return node.text not in names or (layout.statement_of(node) or node.parent or node).is_broken
