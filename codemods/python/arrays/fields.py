"""Where the attributes of a project's objects get their values."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from codemods.python.classes import Class
from codemods.python.inference import Inference
from codemods.python.module import Module

_REGISTRARS = ("register_buffer", "register_parameter")


def stores(
    inference: Inference, cls: Class, name: str, *, with_subclasses: bool
) -> Iterator[tuple[Module, ast.AST]]:
    """The targets, definitions and `register_buffer` calls of a class and its relatives."""
    classes = inference.classes
    spelling = name.rpartition("__")[2]  # A private name is written without its class.
    subclasses = classes.subclasses(cls, spelling) if with_subclasses else []
    for relative in dict.fromkeys([*classes.lineage(cls), *subclasses]):
        yield from ((relative.module, each) for each in relative.members.get(name, ()))
        yield from ((relative.module, each) for each in _registrations(relative, name))
    for node in cls.module.attributes.get(name, ()):
        if isinstance(node.ctx, ast.Store) and getattr(node.value, "id", None) != "self":
            yield cls.module, node


def _registrations(cls: Class, name: str) -> Iterator[ast.Call]:
    module = cls.module
    for registrar in _REGISTRARS:
        for node in module.attributes.get(registrar, ()):
            match call := module.call_of(node):
                case ast.Call(args=[ast.Constant(value=registered), _, *_]) if registered == name:
                    if module.encloses(cls.node, call):
                        yield call
