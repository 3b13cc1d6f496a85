"""The getters and setters that can stand in for a field that the handle may not touch."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from codemods.cpp.index import Function, Variable
from codemods.refactorings.cpp import declarations, overloads, syntax
from codemods.refactorings.cpp.move_method.move import Move
from codemods.refactorings.cpp.move_method.usage import Need, element_type, is_view


@dataclass(frozen=True)
class Accessor:
    """A method that reads or writes a field, or one of its elements."""

    method: Function
    gives: Need
    """The most that it can be used for. A setter gives `ASSIGN`."""
    is_indexed: bool
    is_view: bool = False
    """It returns the elements as another type."""
    is_given: bool = False
    """The user vouches for it."""


class Accessors:
    """Those of one field. The user's come first; the others are known by their bodies."""

    def __init__(self, move: Move, field: Variable) -> None:
        self._move = move
        self._field = field
        self.type = move.index.declared_type(field)
        owners = move.lineage if field.owner in move.lineage else [field.owner]
        self._methods = [
            each
            for cls in filter(None, owners)
            for each in cls.methods
            if move.is_open(each)
            and not move.moved(each)
            and each in move.index.members(owners[0] or cls, each.name)
        ]
        self._all = [*self._given(), *self._found()]

    def setter(self, *, indexed: bool) -> Accessor | None:
        """One that does an assignment."""
        return next(
            (e for e in self._all if e.gives is Need.ASSIGN and e.is_indexed == indexed), None
        )

    def getter(
        self, need: Need, *, indexed: bool, const: bool, view: bool = False
    ) -> Accessor | None:
        """One that meets a need, on an object that may be const, where a view may be enough."""
        is_mutable = self._field.has("mutable")
        need = min(need, Need.LOOK if const and not is_mutable else Need.BORROW)
        fitting = [
            each
            for each in self._all
            if need <= each.gives < Need.ASSIGN
            and each.is_indexed == indexed
            and (view or not each.is_view)
            and (each.method.is_const or not const or declarations.is_static(each.method))
        ]
        return min(fitting, key=lambda each: each.gives is Need.BORROW, default=None)

    def nearest(self, *, writes: bool) -> str | None:
        """The name of a method that returns or assigns the field, whatever else it does."""
        field = rf"(?:this->)?\b{self._field.name}\b"
        pattern = rf"{field}(?:\[\w+\])?\s*=\s*@\s*;" if writes else rf"return\s+{field}\s*;"
        for method in self._methods:
            for each in [method] if method.body else self._move.index.definitions(method):
                value = each.parameters[-1].name if each.parameters else None
                wanted = pattern.replace("@", rf"(?:std::move\()?{value}\)?")
                if bool(value) == writes and re.search(wanted, syntax.code(each.body)):
                    return method.name
        return None

    def _given(self) -> Iterator[Accessor]:
        for is_setter, name in enumerate(self._move.given.get(self._field.name, ())):
            for method in (each for each in self._methods if each.name == name):
                for is_indexed in (False, True):
                    if method.accepts(is_setter + is_indexed):
                        views = not (is_setter or is_indexed) and self._is_view(method)
                        gives = Need.ASSIGN if is_setter else _gives(method, views)
                        yield Accessor(method, gives, is_indexed, views, is_given=True)

    def _found(self) -> Iterator[Accessor]:
        index = self._move.index
        for method in self._methods:
            if method.is_template or len(method.parameters) > 2 or not method.name.isidentifier():
                continue
            definitions = [method] if method.body else index.definitions(method)
            value = declarations.sole_expression(definitions[0]) if len(definitions) == 1 else None
            accessor = value and self._read(method, definitions[0], syntax.code(value))
            if accessor and not index.is_virtual(method) and self._is_unrivalled(method):
                yield accessor

    def _is_unrivalled(self, method: Function) -> bool:
        """Whether no overload of other types could get its calls."""
        index, count = self._move.index, len(method.parameters)
        rivals = (e for e in self._methods if e.name == method.name and e.accepts(count))
        return all(overloads.same_parameters(index, each, method) for each in rivals)

    def _read(self, method: Function, definition: Function, body: str) -> Accessor | None:
        """It as an accessor, if its one expression is `f`, `f[i]`, `f = v` or `f[i] = v`."""
        index, name = self._move.index, self._field.name
        pattern = rf"\(?(?:this->)?{name}(?:\[(\w+)\])?\)?(?:=(?:(\w+)|std::move\((\w+)\)))?"
        match = re.fullmatch(pattern, "".join(body.split()))
        names = [each.name for each in definition.parameters]
        if not match or list(filter(None, match.groups())) != names:
            return None
        if name in names and not body.startswith("this"):
            return None
        if not method.owner or self._field not in index.members(method.owner, name):
            return None
        is_indexed = match[1] is not None
        kind = element_type(self.type) if is_indexed else self.type
        if match[2] or match[3]:
            value = method.parameters[-1]
            written = declarations.parameter_type(value)
            takes_any = "&" not in written or "const" in written
            is_alike = takes_any and overloads.is_same(index.declared_type(value.node), kind)
            return Accessor(method, Need.ASSIGN, is_indexed) if is_alike else None
        views = not is_indexed and self._is_view(method)
        is_alike = declarations.is_deduced(method) or overloads.is_same(
            index.declared_type(method), kind
        )
        accessor = Accessor(method, _gives(method, views), is_indexed, views)
        return accessor if is_alike or views else None

    def _is_view(self, method: Function) -> bool:
        returned = self._move.index.declared_type(method)
        return is_view(returned) and not overloads.is_same(returned, self.type)


def _gives(getter: Function, views: bool) -> Need:
    written = declarations.return_type(getter)
    if "&" not in written:
        return Need.LOOK if views else Need.VALUE
    return Need.LOOK if "const" in written else Need.BORROW
