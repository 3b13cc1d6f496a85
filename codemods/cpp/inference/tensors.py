"""Whether an expression is an ATen tensor."""

from codemods.codebase import Codebase
from codemods.cpp.nodes import Node


def is_tensor(codebase: Codebase, node: Node) -> bool | None:
    """True for `at::Tensor` and its kin, False for another known type, None if unknown."""
    return None


def receiver_is_tensor(codebase: Codebase, access: Node) -> bool | None:
    """The same for the object of a `field_expression`, with `.` or `->`."""
    return None
