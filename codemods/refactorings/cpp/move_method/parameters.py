"""Fit a body to the signature of the forwarder that it replaces."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import count

from codemods import edits
from codemods.cpp.nodes import Node
from codemods.model import Edit
from codemods.refactorings.cpp import declarations, syntax
from codemods.refactorings.cpp.move_method.calls import takes_alike
from codemods.refactorings.cpp.move_method.move import Method, Move
from codemods.refactorings.cpp.move_method.usage import is_view


class Parameters:
    """A parameter gets the forwarder's name, or else becomes a local of its old type.

    Such a local starts as the forwarder's argument, or as the default if it passed none.
    """

    def __init__(self, move: Move, method: Method) -> None:
        self._move = move
        self._method = method
        definition, forwarder = method.definition, method.forwarder
        self.words = set(syntax.tokens(syntax.code(definition.outer)))
        """Every word in use."""
        self.taken = frozenset[str]()
        """The names that the forwarder declares."""
        self._renamed: dict[str, str] = {}
        self._bound: list[int] = []
        if forwarder:
            new = [each.name or "" for each in forwarder.definition.parameters]
            templates = declarations.template_names(forwarder.definition)
            self.taken = frozenset((*new, *templates))
            self.words |= self.taken
            self._renamed = dict(
                zip(declarations.template_names(definition), templates, strict=True)
            )
            for position, old in enumerate(definition.parameters):
                if old.name and position < len(new) and self._is_alike(position):
                    self._renamed[old.name] = new[position]
                elif old.name:
                    self._bound.append(position)
                    is_unwrapped = position in forwarder.unwrapped
                    self.local_name(old.name, "_impl" if is_unwrapped else "_value")

    def _is_alike(self, position: int) -> bool:
        method = self._method
        old, new = (
            declarations.parameter_type(each.parameters[position])
            for each in (method.definition, method.signature)
        )
        is_passed_alike = old.count("&") == new.count("&") and (
            ("const" in old) == ("const" in new) or ("&" not in old and "const" in old)
        )
        return is_passed_alike and takes_alike(self._move, method, position)

    def fresh(self, stem: str) -> str:
        """A name that nothing has yet."""
        names = (f"{stem}{number if number > 1 else ''}" for number in count(1))
        name = next(each for each in names if each not in self.words)
        self.words.add(name)
        return name

    def local_name(self, name: str, suffix: str = "_local") -> str:
        """The new name of a parameter or local variable."""
        if name not in self._renamed and name in self.taken:
            self._renamed[name] = self.fresh(name + suffix)
        return self._renamed.get(name, name)

    def prologue(self, used: set[str], respell: Callable[[Node], list[Edit]]) -> list[str]:
        """The declarations of the used parameters that have become locals."""
        method, lines = self._method, []
        for position in self._bound:
            old = method.definition.parameters[position]
            if old.name in used:
                start, end = declarations.without_default(old)
                inside = [each for each in respell(old.node) if each.end <= end]
                declared = edits.apply(old.node.source.text, inside, start, end)
                lines.append(f"{declared} = {self._value(position, respell)};")
        return lines

    def _value(self, position: int, respell: Callable[[Node], list[Edit]]) -> str:
        move, method = self._move, self._method
        parameter = method.declaration.parameters[position]
        passed, default = method.forwarder.arguments if method.forwarder else [], parameter.default
        if position < len(passed) or default is None:
            return passed[position].text
        kind = move.index.declared_type(parameter.node)
        may_dangle = kind is None or kind.pointers or is_view(kind)
        if may_dangle and re.search(r"[({]\s*[^\s)}]", syntax.code(default)):
            reason = "The forwarder relies on this default, whose temporaries a local would outlive"
            move.changes.refuse(default, reason, "Give the forwarder this parameter too")
        return edits.apply(default.source.text, respell(default), default.start, default.end)
