"""The results of calls: of the libraries, of builtins and of the project's functions."""

from __future__ import annotations

import ast
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial

from codemods.python import functions
from codemods.python.arrays import library
from codemods.python.arrays.annotations import annotated, is_foreign
from codemods.python.arrays.arguments import Arguments
from codemods.python.arrays.facts import (
    LIBRARIES,
    NONE,
    OTHER,
    TEXT,
    Facts,
    Family,
    either,
    number,
    sequence,
    tuple_of,
)
from codemods.python.arrays.fixpoint import any_of
from codemods.python.inference import Inference
from codemods.python.module import Module
from codemods.python.values import Callee, ClassObject, Instance, Value

_FIXED = {
    **dict.fromkeys(("builtins.int", "builtins.len", "math.floor", "math.ceil"), number("int")),
    **dict.fromkeys(
        ("builtins.float", "math.sqrt", "math.log", "math.exp", "math.sin", "math.cos", "math.pow"),
        number("float"),
    ),
    **dict.fromkeys(("builtins.bool", "builtins.isinstance"), number("bool")),
    **dict.fromkeys(("builtins.list", "builtins.tuple", "builtins.sorted"), sequence()),
    **dict.fromkeys(("builtins.str", "builtins.repr", "builtins.bytes"), TEXT),
    **dict.fromkeys(
        ("builtins.dict", "builtins.set", "builtins.open", "numpy.dtype", "torch.device"), OTHER
    ),
    "builtins.complex": number("complex"),
    "builtins.range": replace(OTHER, element=number("int")),
    "torch.Size": sequence(number("int")),
}
_HARMLESS_DECORATORS = {"staticmethod", "classmethod", "property", "cached_property", "no_grad"}


class CallReader:
    """Evaluates calls, given a way to evaluate their parts."""

    def __init__(self, inference: Inference, facts: Callable[[Module, ast.expr], Facts]) -> None:
        self._inference = inference
        self._project = inference.project
        self._facts = facts
        self._returns: dict[ast.FunctionDef, list[ast.expr] | None] = {}

    def result(self, module: Module, node: ast.Call) -> Facts:
        """What the call returns."""
        if name := self._outside_name(module, node.func):
            package, _, rest = name.partition(".")
            if name not in _FIXED and package in LIBRARIES:
                found = self._library(module, node, LIBRARIES[package], rest, None)
                if found.family:
                    return found
            return _FIXED.get(name) or self._standard(module, node, name)
        if isinstance(node.func, ast.Attribute):
            owner = self._facts(module, node.func.value)
            if owner.family and owner.is_array:
                return self._library(module, node, owner.family, node.func.attr, node.func.value)
            arguments = (*node.args, *(each.value for each in node.keywords))
            if node.func.attr == "view" and any(
                self._outside_name(module, each) == "numpy.ndarray" for each in arguments
            ):
                return Facts("numpy", proven=True)
        callees = self._inference.values(module, node.func)
        return any_of(partial(self._project_result, each) for each in callees)

    def returned(self, module: Module, function: ast.FunctionDef) -> Facts:
        """What a function of the project returns."""
        if function not in self._returns:
            self._returns[function] = _returned_values(function)
        values = self._returns[function]
        if values is None:
            return Facts()
        if function.returns:
            return annotated(self._inference.classes, module, function.returns)
        found = any_of(partial(self._facts, module, each) for each in values)
        return Facts() if found == NONE else found

    def _outside_name(self, module: Module, node: ast.expr) -> str:
        symbol = self._project.resolve(module, node)
        return symbol.name if symbol and symbol.path is None else ""

    @cached_property
    def _default_float(self) -> str | None:
        setters = ("set_default_dtype", "set_default_tensor_type")
        return None if any(self._project.codebase.mentioning(*setters)) else "float32"

    def _library(
        self, module: Module, node: ast.Call, family: Family, name: str, receiver: ast.expr | None
    ) -> Facts:
        call = Arguments(
            family,
            name,
            [receiver, *node.args] if receiver else node.args,
            {each.arg: each.value for each in node.keywords},
            is_method=receiver is not None,
            facts=partial(self._facts, module),
            symbol=partial(self._outside_name, module),
            default_float=self._default_float if family == "torch" else "float64",
        )
        return library.result(call)

    def _standard(self, module: Module, node: ast.Call, name: str) -> Facts:
        arguments = (self._facts(module, each) for each in node.args)
        match name:
            case "builtins.zip" if ast.Starred not in map(type, node.args):
                return replace(OTHER, element=tuple_of([each.item() for each in arguments]))
            case "builtins.enumerate" if node.args:
                return replace(OTHER, element=tuple_of([number("int"), next(arguments).item()]))
            case "copy.copy" | "copy.deepcopy" if node.args:
                return next(arguments)
            case "builtins.min" | "builtins.max" if len(node.args) > 1:
                return either(arguments)
            case "builtins.abs" if node.args:
                value = next(arguments)
                return value if value.kind in ("int", "float") else value.doubted()
        # A class of another library, or a layer, is hardly ever a tensor or an array.
        is_class = name.rpartition(".")[2][:1].isupper()
        return Facts("other") if is_class or name.startswith("PIL.") else Facts()

    def _project_result(self, callee: Value) -> Facts:
        classes = self._inference.classes
        match callee:
            case ClassObject(cls=cls) if is_foreign(classes, Instance(cls)):
                return OTHER
            case Callee(module=module, node=ast.FunctionDef() as node, receiver=receiver):
                found = self.returned(module, node)
                is_open = not node.returns and found.family not in (None, "other")
                if receiver and is_open and classes.is_overridden(receiver.cls, node.name):
                    return found.doubted()
                return found
        return Facts()


def _returned_values(function: ast.FunctionDef) -> list[ast.expr] | None:
    """What the `return` statements give. None if the caller may get something else."""
    is_plain = _HARMLESS_DECORATORS.issuperset(functions.decorator_names(function))
    if not is_plain or functions.is_generator(function):
        return None
    returns = (each for each in functions.own_nodes(function) if isinstance(each, ast.Return))
    return [each.value for each in returns if each.value]
