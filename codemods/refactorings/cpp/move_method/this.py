"""What stands for the implementation's `this` once the code is in the handle."""

from __future__ import annotations

import re

from codemods.cpp.index import Variable
from codemods.cpp.nodes import Node
from codemods.model import Edit
from codemods.refactorings.cpp import syntax
from codemods.refactorings.cpp.move_method.holder import Hold
from codemods.refactorings.cpp.move_method.move import Method, Move

_KEEPERS = re.compile(r"thread|async|bind|function|move|forward|make_\w+")
"""Functions and types of the standard library that keep what they are given."""


class This:
    """A lambda that may outlive the call captures the implementation, as it did, not the handle."""

    def __init__(self, move: Move, method: Method, impl: str, words: set[str], pin: str) -> None:
        """`impl` spells the class, `words` are the local names and `pin` is a free one."""
        self._move = move
        self._impl = impl
        self._pin = pin
        self._pinned: dict[Node, None] = {}
        field, self._hold = move.holder.reach
        self._field = f"this->{field}" if field.removesuffix("()") in words else field
        stays_const = self._hold is Hold.VALUE and method.is_const
        self.was_const = method.declaration.is_const
        self._loses_const = self.was_const and not stays_const

    def member(self, place: Node, *, const: bool = False) -> str:
        """What precedes a member's name. `const` is for where a const method must see const."""
        if const and self._loses_const:
            return f"{self.object(place, const=True)}."
        text, hold = self._at(place)
        return text + ("." if hold in (Hold.VALUE, Hold.REFERENCE) else "->")

    def object(self, place: Node, *, const: bool) -> str:
        """`*this`."""
        text, hold = self._at(place)
        text = text if hold in (Hold.VALUE, Hold.REFERENCE) else f"*{text}"
        return f"static_cast<const {self._impl}&>({text})" if const and self._loses_const else text

    def pointer(self, place: Node, *, const: bool) -> str:
        """`this`."""
        text = _as_pointer(*self._at(place))
        return f"static_cast<const {self._impl}*>({text})" if const and self._loses_const else text

    def _at(self, place: Node) -> tuple[str, Hold]:
        closure = self.lasting_lambda(place)
        if closure is None:
            return self._field, self._hold
        self._pinned[closure] = None
        return self._pin, Hold.POINTER

    def lasting_lambda(self, place: Node) -> Node | None:
        """The outermost lambda whose body holds a place and that may outlive the call."""
        around = [
            each
            for each in place.ancestors()
            if each.kind == "lambda_expression" and syntax.holds(each.field("body"), place)
        ]
        return next((each for each in reversed(around) if not self._ends_here(each, each)), None)

    def _ends_here(self, value: Node, closure: Node) -> bool:
        """Whether a lambda, or a variable that holds it, is only called before the method ends."""
        value = syntax.bracketed(value)
        if syntax.call_of(value):
            return True
        if function := syntax.call_taking(value):
            is_by_reference = syntax.code(closure.field("captures")).startswith("[&")
            is_algorithm = function.text.startswith("std::") or is_by_reference
            is_kept = _KEEPERS.fullmatch(syntax.last_name(function).text)
            return is_algorithm and not is_kept and function.kind != "field_expression"
        parent = value.parent
        name = parent.field("declarator") if parent and parent.kind == "init_declarator" else None
        found = self._move.index.resolve(name) if name and value == closure else []
        if len(found) != 1 or not isinstance(found[0], Variable) or found[0].has("static"):
            return False
        uses = (each for each in self._move.types.local_uses(found[0]) if each != name)
        return all(self._ends_here(each, closure) for each in uses)

    def settle_captures(self) -> None:
        """Make the lasting lambdas, and those inside them, capture the pointer."""
        changes = self._move.changes
        for closure in self._pinned:
            first = f"{self._pin} = {_as_pointer(self._field, self._hold)}"
            for each in closure.descendants():
                if each.kind != "lambda_capture_specifier":
                    continue
                is_outermost = each.parent == closure
                this = next((e for e in each.children if e.kind == "this"), None)
                if this:
                    changes.replace(this, first if is_outermost else self._pin)
                elif is_outermost:
                    changes.edit(each.source, Edit(each.end - 1, each.end, f", {first}]"))


def _as_pointer(text: str, hold: Hold) -> str:
    if hold is Hold.SMART_POINTER:
        return f"{text}.get()"
    return text if hold is Hold.POINTER else f"&{text}"
