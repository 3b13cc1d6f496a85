"""What a value of unknown origin is likely to be, from how the code treats it."""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable, Iterator, Sequence

from codemods.python import functions
from codemods.python.arrays import dtypes
from codemods.python.arrays.facts import LIBRARIES, Facts, Family, agreed
from codemods.python.arrays.vocabulary import (
    ARRAY_ONLY,
    MODULES_TOO,
    NUMPY,
    TENSOR_ONLY,
    TORCH,
    Result,
)
from codemods.python.classes import Classes
from codemods.python.excerpts import Excerpt
from codemods.python.module import Module

_TENSOR = Facts("torch")
_TENSORS = Facts(element=_TENSOR)
_HOOKS = ("forward", "backward")
# Functions whose first argument is no array, or may as well be a list.
_TAKES_ANYTHING = (
    *(Result.FROM_SIZES, Result.FROM_DATA, Result.RANGE, Result.NEW, Result.NEW_FLOATS),
    *(Result.JOINED, Result.INDICES),
)
_MAX_REPEATED = 400
"""Longer code is not looked for elsewhere: each link of a chain would meet all the others."""


class Usage:
    """Guesses families. Evidence for two libraries counts for neither."""

    def __init__(self, classes: Classes, proven: Callable[[Module, ast.expr], Facts]) -> None:
        self._classes = classes
        self._project = classes.project
        self._proven = proven
        self._evidence: dict[ast.expr, Family | None] = {}
        self._guesses: dict[Hashable, Facts] = {}

    def guess(self, module: Module, node: ast.expr) -> Facts:
        """The likely family of an expression."""
        if found := self._by_origin(module, node):
            return found
        key = _identity(module, node)
        if key not in self._guesses:
            families = (self._shown_by(module, each) for each in _same_value(module, node))
            self._guesses[key] = Facts(agreed(filter(None, families)))
        return self._guesses[key]

    def _by_origin(self, module: Module, node: ast.expr) -> Facts | None:
        match node:
            case ast.Call(func=ast.Attribute(attr=name)) if name in dtypes.CASTS:
                is_tensor_cast = name in TENSOR_ONLY or "torch" in module.text
                if is_tensor_cast and not node.args and not self._is_imported(module, node.func):
                    return dtypes.typed(_TENSOR, dtypes.CASTS[name])
            case ast.Call(func=ast.Attribute(attr="parameters")):
                return _TENSORS
            case ast.Call(func=ast.Attribute(attr="numpy"), args=[]):
                return Facts("numpy")
            case ast.Attribute(attr="saved_tensors" | "saved_variables"):
                return _TENSORS
            case ast.Attribute(attr="grad") if "torch" in module.text:
                return None if module.call_of(node) or self._is_imported(module, node) else _TENSOR
            case ast.Subscript(slice=ast.Constant(value=str(key))):
                return self._optimiser_entry(module, node, key)
        return None

    def _optimiser_entry(self, module: Module, node: ast.Subscript, key: str) -> Facts | None:
        if key == "params" and "param_groups" in module.text:
            return _TENSORS
        is_state = "state" in functions.last_name(node.value) or "state[" in module.code(node.value)
        if is_state and "param_groups" in module.text and "step" not in key:
            stored = (
                self._proven(module, value)
                for each in _same_value(module, node)
                if (value := module.assigned_value(each))
            )
            return None if any(each.family == "number" for each in stored) else _TENSOR
        return None

    def _is_imported(self, module: Module, node: ast.expr) -> bool:
        return any(each.node is None for each in self._project.candidates(module, node))

    def _shown_by(self, module: Module, use: ast.expr | ast.arg) -> Family | None:
        if isinstance(use, ast.arg):
            return "torch" if self._is_network_input(module, use) else None
        if use not in self._evidence:
            self._evidence[use] = self._context(module, use)
        return self._evidence[use]

    def _context(self, module: Module, use: ast.expr) -> Family | None:
        if self._is_imported(module, use):
            return None
        match parent := module.parent(use):
            case ast.Attribute(attr=name) if name in TENSOR_ONLY - MODULES_TOO:
                return "torch"
            case ast.Attribute(attr="data" | "grad") if "torch" in module.text:
                outer = self._context(module, parent)
                return outer if outer == "torch" else None
            case ast.Attribute(attr="size" | "dim") if "torch" in module.text:
                return "torch" if module.call_of(parent) else None
            case ast.Attribute(attr=name) if name in ARRAY_ONLY:
                return "cupy" if "cupy" in module.text and "numpy" not in module.text else "numpy"
            case ast.BinOp():
                other = self._proven(module, parent.right if use is parent.left else parent.left)
                # Anything may be scaled by a number, but only arrays are multiplied as matrices.
                is_telling = isinstance(parent.op, ast.MatMult | ast.Add | ast.Sub)
                return other.family if other.is_array and other.proven and is_telling else None
            case ast.Call() if use in parent.args[:2]:
                return self._taken_by(module, parent, parent.args.index(use))
        return None

    def _taken_by(self, module: Module, call: ast.Call, position: int) -> Family | None:
        symbol = self._project.resolve(module, call.func)
        package, _, name = (symbol.name if symbol else "").partition(".")
        if name == "from_numpy":
            return "numpy"
        result = (TORCH if package == "torch" else NUMPY).get(name)
        takes_two = result in (Result.PRODUCT, Result.FACTORS) and name not in ("qr", "svd", "eig")
        if result is None or result in _TAKES_ANYTHING or name == "einsum":
            return None
        return LIBRARIES.get(package) if position == 0 or takes_two else None

    def _is_network_input(self, module: Module, parameter: ast.arg) -> bool:
        """Whether it is a required parameter of `forward` or `backward` in a class of PyTorch."""
        function, cls = (
            module.parent(module.parent(parameter)),
            self._classes.around(module, parameter),
        )
        if not (cls and isinstance(function, ast.FunctionDef) and function.name in _HOOKS):
            return False
        if parameter not in functions.positional(function)[1:]:
            return False
        return parameter.arg not in functions.defaults(function) and any(
            symbol.name.startswith("torch.")
            for each in self._classes.lineage(cls)
            for base, _ in self._classes.bases(each)
            for symbol in self._project.candidates(each.module, base)
        )


def _identity(module: Module, node: ast.expr) -> Hashable:
    """What expressions share if `_same_value` gives the same places for them."""
    if isinstance(node, ast.Name):
        return tuple(module.scopes.reaching(node.id, node))
    if isinstance(node, ast.Attribute | ast.Subscript):
        definitions = module.enclosing(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef))
        return next((each for each, _ in definitions), module.tree), module.code(node)
    return node


def _same_value(module: Module, node: ast.expr) -> Iterator[ast.expr | ast.arg]:
    """The places that hold the same value as an expression, itself included."""
    if isinstance(node, ast.Name):
        scopes = module.scopes
        bindings = scopes.reaching(node.id, node)
        yield from (each.node for each in bindings if isinstance(each.node, ast.arg))
        yield from (use for each in bindings for use in scopes.reads(each))
    elif isinstance(node, ast.Attribute | ast.Subscript) and len(module.code(node)) < _MAX_REPEATED:
        around = (each for each in module.ancestors(node) if isinstance(each, ast.ClassDef))
        is_field = getattr(node.value, "id", None) == "self"
        within = next(around, None) if is_field else functions.enclosing_function(module, node)
        code = module.code(node)
        for other in _namesakes(module, module.within(within or module.tree), node):
            if (within is None or module.encloses(within, other)) and module.code(other) == code:
                yield other
    else:
        yield node


def _namesakes(
    module: Module, around: Excerpt, node: ast.Attribute | ast.Subscript
) -> Sequence[ast.expr]:
    """The expressions that may have the same text, found without reading the whole file."""
    if isinstance(node, ast.Attribute):
        return around.attributes.get(node.attr, ())
    owner = node.value
    if isinstance(owner, ast.Name):
        owners: Sequence[ast.expr] = around.names.get(owner.id, ())
    else:
        owners = (
            _namesakes(module, around, owner)
            if isinstance(owner, ast.Attribute | ast.Subscript)
            else [owner]
        )
    return [each for each in map(module.parent, owners) if isinstance(each, ast.Subscript)]
