"""The classes that count as the handle, and the pointers that they are built from."""

from __future__ import annotations

from dataclasses import dataclass

from codemods.cpp.index import Class, Index, Type
from codemods.refactorings.cpp.make_tensor.allocations import Allocation, homes_of
from codemods.refactorings.cpp.make_tensor.meanings import (
    constructors,
    fits,
    is_called,
    last,
)
from codemods.refactorings.make_tensor.names import MakeTensorNames, plain

ATEN = "at::Tensor"
_ATEN_POINTER = Type(
    "c10::intrusive_ptr", (Type("c10::TensorImpl"), Type("c10::UndefinedTensorImpl"))
)
_C10_EXPORTERS = frozenset(("c10", "at", "torch"))
"""The namespaces that have every name of `c10`, in PyTorch's own headers."""


@dataclass(frozen=True, slots=True)
class Handle:
    """A class with the handle's name and a constructor from the pointer."""

    name: str
    definition: Class | None
    """None for ATen's, if its headers are not in the project."""
    pointer: Type
    """What that constructor takes."""

    @property
    def null(self) -> Type | None:
        """The null type that the pointer names."""
        return self.pointer.arguments[1] if len(self.pointer.arguments) > 1 else None

    def is_type(self, found: Type | None) -> bool:
        """Whether a type is this very class."""
        return found is not None and not found.pointers and found.definition is self.definition


class Handles:
    """Tells the handle and its allocations from their namesakes."""

    def __init__(self, index: Index, names: MakeTensorNames) -> None:
        self.index = index
        self.names = names

    def of(self, built: Type) -> Handle | None:
        """The handle that a type is."""
        if built.definition:
            return self._defined(built.definition)
        is_aten = built.may_be(ATEN, "torch::Tensor") and not built.may_be("caffe2::Tensor")
        if not (is_aten and fits(ATEN, self.names.handle)):
            return None
        own = self.index.classes(ATEN)
        if not own:
            return Handle(ATEN, None, _ATEN_POINTER)
        return self._defined(own[0]) if len({each.node.source for each in own}) == 1 else None

    def rivals(self, handle: Handle) -> list[Handle]:
        """The other handles of the same implementation class."""
        classes = self.index.classes(self.names.handle.replace(".", "::"))
        others = (self._defined(each) for each in classes if each.qualified_name != handle.name)
        target = handle.pointer.arguments[:1]
        return [each for each in others if each and each.pointer.arguments[:1] == target]

    def takes(self, handle: Handle, made: Allocation) -> bool:
        """Whether an allocation is of an implementation, in the pointer of the handle's library."""
        homes = homes_of(handle.pointer)
        if not handle.pointer.definition and homes & _C10_EXPORTERS:
            homes |= _C10_EXPORTERS
        nulls = [each and last(each.name) for each in made.pointer_arguments[1:]]
        return (
            not homes.isdisjoint(made.homes)
            and (not nulls or (handle.null is not None and nulls == [last(handle.null.name)]))
            and all(map(self._may_be_impl, (made.impl_type, *made.pointer_arguments[:1])))
        )

    def _may_be_impl(self, found: Type | None) -> bool:
        """A template parameter may be. Outside the project, `SparseTensorImpl` is one by name."""
        if found is None:
            return True
        if found.is_const or found.pointers:
            return False
        if found.definition is None:
            return found.name.endswith(plain(self.names.impl))
        family = (found.definition, *self.index.ancestors(found.definition))
        outside = (x for each in family for x in self.index.bases(each) if not (x and x.definition))
        is_known = any(fits(each.qualified_name, self.names.impl) for each in family)
        return is_known or any(map(self._may_be_impl, outside))

    def _defined(self, cls: Class) -> Handle | None:
        if cls.body is None or cls.is_template or not fits(cls.qualified_name, self.names.handle):
            return None
        for constructor in constructors(self.index, cls):
            if constructor.accepts(1) and constructor.parameters:
                taken = self.index.declared_type(constructor.parameters[0].node)
                is_pointer = is_called(taken, self.names.pointer)
                if taken and is_pointer and all(map(self._may_be_impl, taken.arguments[:1])):
                    return Handle(cls.qualified_name, cls, taken)
        return None


def converts(index: Index, pointer: Type) -> bool:
    """Whether a pointer class can be made from one with other template arguments."""
    if pointer.definition is None:
        return True
    templates = (each for each in constructors(index, pointer.definition) if each.is_template)
    taken = (index.declared_type(x.node) for each in templates for x in each.parameters[:1])
    return any(each and each.name == pointer.name for each in taken)
