"""Rename each mention of the old name that is the method."""

from __future__ import annotations

from collections.abc import Sequence

from codemods.cpp.index import Declaration, Function
from codemods.cpp.index.syntax import whole_name
from codemods.cpp.nodes import Node
from codemods.cpp.source import Source
from codemods.model import Edit
from codemods.refactorings.cpp import overloads, syntax
from codemods.refactorings.cpp.rename_method import obstacles
from codemods.refactorings.cpp.rename_method.receivers import Receivers
from codemods.refactorings.cpp.rename_method.rename import Rename


class Uses:
    """Each mention is rewritten, shown to be of a namesake, or blocks the renaming."""

    def __init__(self, rename: Rename) -> None:
        self._rename, self._changes = rename, rename.changes
        self._receivers = Receivers(rename)

    def rewrite(self) -> None:
        """Go through all the given files."""
        rename = self._rename
        ours = self._places([] if rename.is_done else rename.methods)
        theirs = self._places(self._receivers.namesakes)
        for source, start, node in rename.mentions(rename.old):
            if (source, start) in ours:
                self._respell(start, node, is_bare=False)
            elif (source, start) in theirs:
                self._check_override(node)
            elif self._is_ours(node):
                self._respell(start, node, is_bare=syntax.is_bare(node))
        for source, start in ours.keys() - {each[:2] for each in rename.mentions(rename.old)}:
            self._respell(start, ours[source, start], is_bare=False)  # It blocks, being outside.

    def _places(self, members: Sequence[Declaration]) -> dict[tuple[Source, int], Node]:
        """Where members are declared and defined."""
        index = self._rename.index
        functions = (each for each in members if isinstance(each, Function))
        declared = [*members, *(one for each in functions for one in index.definitions(each))]
        return {(each.node.source, each.name_node.start): each.name_node for each in declared}

    def _respell(self, start: int, node: Node, *, is_bare: bool) -> None:
        rename = self._rename
        edit = Edit(start, start + len(rename.old), rename.new)
        obstacles.check_site(rename, node, is_bare=is_bare)
        self._changes.edit(node.source, edit)
        self._changes.report(node.source, node, f"`{rename.old}` is now `{rename.new}`", [edit])

    def _check_override(self, node: Node) -> None:
        """Report an override outside the family: a late one, or one of a specialized template."""
        rename, index = self._rename, self._rename.index
        cls = index.class_at(node)
        if cls is None or cls not in rename.holders:
            return
        for method in (each for each in cls.methods if each.name_node == node):
            if not index.overridden(method) and any(
                index.is_virtual(each) and overloads.same_parameters(index, method, each)
                for each in rename.methods
            ):
                reason = f"`{cls.name}::{rename.old}` would not override `{rename.new}`"
                self._changes.refuse(node, reason, "Rename it by hand")

    def _is_ours(self, node: Node) -> bool:
        rename, found = self._rename, self._receivers.candidates(node)
        if found is None:
            return self._is_ours_by_name(node)
        found = self._viable(node, found)
        ours = [each for each in found if each in rename.methods]
        if not ours or len(ours) == len(found):
            return bool(ours)
        if using := node.enclosing("using_declaration"):
            self._add_using(using, node)
        else:
            reason = f"This may mean the renamed `{rename.old}` or one that keeps its name"
            way = "Rename all overloads, or cast the arguments to the exact types"
            self._changes.refuse(node, reason, way)
        return False

    def _is_ours_by_name(self, node: Node) -> bool:
        """With an unknown receiver, the name and the arguments must leave no other choice."""
        rename, receivers = self._rename, self._receivers
        found = self._viable(node, [*rename.methods, *receivers.namesakes], across_classes=True)
        rivals = [each for each in found if each not in rename.methods]
        if len(rivals) == len(found):
            return False
        if node.text != rename.old:
            doubt = f"This code cannot be parsed, and it mentions `{rename.old}`"
        elif node.fragment.macro and syntax.is_bare(node):
            doubt = f"What `{rename.old}` means depends on where this macro is used"
        elif rivals or receivers.is_common:
            rival = f"`{rivals[0].scope}`" if rivals else "a library class"
            doubt = f"The class of this `{rename.old}` is unknown, and {rival} has one too"
        else:
            return True
        rename.doubt(node, doubt, f"it is not the method of `{rename.cls.name}`")
        return False

    def _viable(
        self, node: Node, found: Sequence[Declaration], *, across_classes: bool = False
    ) -> Sequence[Declaration]:
        """Those that the call may reach. Overloads compete only within one class."""
        types = self._rename.types
        use = types.member_use(node)
        call = syntax.call_of(use.expression if use else whole_name(node))
        functions = [each for each in found if isinstance(each, Function)]
        owners = dict.fromkeys(each.owner for each in functions)
        groups = [[each for each in functions if each.owner is owner] for owner in owners]
        if not (across_classes or node.fragment.macro):
            groups = [functions]
        viable = [each for group in groups for each in overloads.viable(types, call, group)]
        kept = [each for each in found if each in viable or each not in functions]
        return kept if across_classes else kept or found

    def _add_using(self, using: Node, name: Node) -> None:
        """`using Base::old;` stays for the other overloads, and gets a twin for the new name."""
        source = using.source
        indent = source.text[source.lines.start(using.start) : using.start]
        twin = source.text[using.start : name.start] + self._rename.new + ";"
        gap = source.lines.newline(using.start) + indent if indent.isspace() else " "
        edit = Edit(using.start, using.start, twin + gap)
        self._changes.edit(source, edit)
        self._changes.report(source, name, f"`{self._rename.new}` is brought in too", [edit])
