"""Read annotations and the classes of `isinstance` tests as facts."""

from __future__ import annotations

import ast
import re
from dataclasses import replace

from codemods.python.arrays import dtypes
from codemods.python.arrays.facts import (
    LIBRARIES,
    NONE,
    TEXT,
    Facts,
    either,
    number,
    tuple_of,
)
from codemods.python.classes import Classes
from codemods.python.declared import Declarations
from codemods.python.module import Module
from codemods.python.values import Container, Instance, Outside, Unknown, Value, Values

_TENSORS = ("Tensor", "Parameter", "Variable", *dtypes.TENSOR_TYPES)
_ARRAYS = ("ndarray", "NDArray", "matrix", "MaskedArray", "recarray")
_BUILTINS = {
    "builtins.NoneType": NONE,
    "builtins.bool": number("bool"),
    "builtins.int": number("int"),
    # Type checkers accept an `int` for either.
    "builtins.float": number(None),
    "builtins.complex": number(None),
    "builtins.str": TEXT,
    "builtins.bytes": TEXT,
}
_LOOSE_CONTAINERS = re.compile(r"Iter|Collection|Generator|Sequence|[Ss]et\b|[Dd]eque|Await|View")


def annotated(classes: Classes, module: Module, annotation: ast.expr) -> Facts:
    """What a variable with this annotation holds."""
    values = Declarations(classes, module, annotation).values(annotation)
    facts = _of_values(classes, values)
    if facts.family == "sequence" and _LOOSE_CONTAINERS.search(module.code(annotation)):
        return Facts(element=facts.element)
    return facts


def is_foreign(classes: Classes, value: Value) -> bool:
    """Whether a value of receiver inference is an object of the project, and no tensor."""
    if isinstance(value, Instance):
        return _of_value(classes, value).family == "other"
    return not isinstance(value, Outside | Container | Unknown)


def _of_values(classes: Classes, values: Values) -> Facts:
    return either(_of_value(classes, each) for each in values)


def _of_value(classes: Classes, value: Value) -> Facts:
    match value:
        case Container(items=tuple(items)):
            return tuple_of([_of_values(classes, each) for each in items])
        case Container(keys=None):
            return Facts("sequence", proven=True, element=_of_values(classes, value.elements))
        case Container():
            return Facts("other", proven=True)
        case Outside():
            return _outside(value)
        case Instance(cls=cls) if not classes.is_protocol(cls):
            bases = (
                _outside(Outside(symbol.name))
                for each in classes.lineage(cls)
                for node, _ in classes.bases(each)
                for symbol in classes.project.candidates(each.module, node)
            )
            return next((each.doubted() for each in bases if each.is_array), Facts("other", True))
    return Facts()


def _outside(value: Outside) -> Facts:
    package, last = value.name.partition(".")[0], value.name.rpartition(".")[2]
    if package == "builtins":
        return _BUILTINS.get(value.name, Facts())
    family = LIBRARIES.get(package)
    if last in (_TENSORS if family == "torch" else _ARRAYS) and family:
        match [each for argument in value.arguments for each in argument]:
            case [Outside(name=name)] if last == "NDArray":
                return dtypes.cast(Facts(family, True), name.rpartition(".")[2])
        return dtypes.typed(Facts(family, True), dtypes.TENSOR_TYPES.get(last))
    if value.name == "torch.Size":
        return Facts("sequence", proven=True, element=number("int"))
    scalar = dtypes.cast(Facts("numpy", proven=True), last)
    if family == "numpy" and scalar.kind:
        return replace(scalar.shaped(()), is_scalar=True)
    is_vague = package in ("numbers", "jaxtyping", "torchtyping") or ".typ" in value.name
    return Facts() if is_vague or last == "generic" else Facts("other")
