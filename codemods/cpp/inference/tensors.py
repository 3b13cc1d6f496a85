"""Whether an expression is an ATen tensor."""

from codemods.codebase import Codebase
from codemods.cpp.index import Index, Type
from codemods.cpp.index.syntax import segments
from codemods.cpp.inference import aten
from codemods.cpp.inference.library import words
from codemods.cpp.inference.types import Types
from codemods.cpp.nodes import Node

_BUILT_IN = words(
    """void bool char short int long signed unsigned float double size_t int8_t int16_t int32_t
    int64_t uint8_t uint16_t uint32_t uint64_t"""
)


def is_tensor(codebase: Codebase, node: Node) -> bool | None:
    """True for `at::Tensor` and its kin, False for another known type, None if unknown."""
    verdict = is_tensor_type(codebase, codebase.analysis(Types).of(node))
    return False if verdict is None and _is_description(node) else verdict


def receiver_is_tensor(codebase: Codebase, access: Node) -> bool | None:
    """The same for the object of a `field_expression`, with `.` or `->`.

    It is False where a subclass of the tensor has a member of that name itself.
    """
    receiver = codebase.analysis(Types).receiver(access)
    verdict = is_tensor_type(codebase, receiver)
    if verdict is None and _is_description(access.field("argument")):
        return False
    is_subclass = verdict and receiver and not aten.is_tensor_class(receiver)
    if is_subclass and (name := segments(access.field("field"))):
        members = codebase.analysis(Index).names.member(receiver, name[-1].word).declarations
        return all(aten.is_tensor_class(Type(each.scope)) for each in members)
    return verdict


def is_tensor_type(codebase: Codebase, found: Type | None) -> bool | None:
    """The same for a type. A class with an unknown base is unknown."""
    if found is None:
        return None
    if found.pointers or found.name.partition(" ")[0] in _BUILT_IN:
        return False
    verdict = aten.is_tensor_class(found)
    if verdict or found.definition is None:
        return verdict
    index = codebase.analysis(Index)
    family = [found.definition, *index.ancestors(found.definition)]
    bases = [base for each in family for base in index.bases(each)]
    if any(base and aten.is_tensor_class(base) for base in bases):
        return True
    return None if None in bases else False


def _is_description(node: Node | None) -> bool:
    """Whether it is a call such as `x.device()`, which is no tensor whatever `x` is."""
    callee = node.field("function") if node else None
    name = segments(callee.field("field")) if callee else []
    return bool(name) and aten.describes_tensor(name[-1].word)
