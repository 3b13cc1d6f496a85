"""Follow an expression to where its value is made."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from codemods.python import functions
from codemods.python.arrays import operators
from codemods.python.arrays.annotations import annotated, is_foreign
from codemods.python.arrays.calls import CallReader
from codemods.python.arrays.facts import NONE, OTHER, TEXT, Facts, Kind, number, sequence, tuple_of
from codemods.python.arrays.fields import stores
from codemods.python.arrays.fixpoint import Fixpoint, any_of
from codemods.python.arrays.library import attribute
from codemods.python.arrays.vocabulary import RESHAPING
from codemods.python.classes import Class
from codemods.python.inference import Inference
from codemods.python.module import Module
from codemods.python.narrowing import passed_tests
from codemods.python.scopes import Scope, bound_name
from codemods.python.values import Instance

Guess = Callable[[Module, ast.expr], Facts]

_METADATA = ("data", "dtype", "shape")
_NUMBERS: dict[type, Kind] = {bool: "bool", int: "int", float: "float", complex: "complex"}
_CONSTANTS = [
    f"{library}.{name}" for library in ("math", "numpy") for name in ("pi", "e", "inf", "nan")
]


class Reader:
    """Evaluates expressions to facts. `guess` is asked wherever the family stays unknown."""

    def __init__(self, inference: Inference, guess: Guess | None = None) -> None:
        self._inference = inference
        self._project = inference.project
        self._guess = guess
        self._fixpoint = Fixpoint()
        self._changing: dict[tuple[str, Scope], list[ast.expr]] = {}
        self._calls = CallReader(inference, self.facts)

    def facts(self, module: Module, node: ast.expr) -> Facts:
        """What is known of the expression's value."""
        return self._fixpoint.solve(node, partial(self._guessed, module, node))

    def _guessed(self, module: Module, node: ast.expr) -> Facts:
        found = self._evaluate(module, node)
        if found.family or not isinstance(
            node, ast.Name | ast.Attribute | ast.Call | ast.Subscript
        ):
            return found
        if self._guess is None:
            return found
        values = self._inference.values(module, node)
        if all(is_foreign(self._inference.classes, each) for each in values):
            return OTHER
        guessed = self._guess(module, node)
        return guessed if guessed.family or guessed.element else found

    def _any(self, module: Module, nodes: Iterable[ast.expr]) -> Facts:
        return any_of(partial(self.facts, module, each) for each in nodes)

    def _evaluate(self, module: Module, node: ast.expr) -> Facts:
        facts = partial(self.facts, module)
        match node:
            case ast.Name():
                return self._name(module, node)
            case ast.Attribute():
                return self._attribute(module, node)
            case ast.Call():
                return self._calls.result(module, node)
            case ast.Subscript():
                return operators.subscript(facts(node.value), node.slice, facts(node.slice))
            case ast.BinOp():
                return operators.binary(node.op, facts(node.left), facts(node.right))
            case ast.UnaryOp():
                return operators.unary(node.op, facts(node.operand))
            case ast.Compare():
                operands = [facts(each) for each in (node.left, *node.comparators)]
                return operators.comparison(node.ops, operands)
            case ast.IfExp():
                return self._any(module, (node.body, node.orelse))
            case ast.BoolOp():
                return self._any(module, node.values)
            case ast.NamedExpr():
                return facts(node.value)
        return self._display(module, node)

    def _display(self, module: Module, node: ast.expr) -> Facts:
        """A literal or a display. What a list holds may change, so it is only likely."""
        match node:
            case ast.Constant(value=None):
                return NONE
            case ast.Constant(value=str() | bytes()) | ast.JoinedStr():
                return TEXT
            case ast.Constant(value=value):
                return number(_NUMBERS[type(value)]) if type(value) in _NUMBERS else OTHER
            case ast.Tuple() if ast.Starred not in map(type, node.elts):
                return tuple_of([self.facts(module, each) for each in node.elts])
            case ast.Tuple() | ast.List():
                return sequence(self._any(module, node.elts[:3]).doubted())
            case ast.ListComp():
                return sequence(self.facts(module, node.elt).doubted())
            case ast.Dict() | ast.DictComp() | ast.Set() | ast.SetComp() | ast.GeneratorExp():
                return OTHER
            case ast.Lambda() | ast.Slice():
                return OTHER
        return Facts()

    def _name(self, module: Module, node: ast.Name) -> Facts:
        scopes = module.scopes
        bindings = scopes.reaching(node.id, node)
        found = any_of(partial(self._bound, module, each.node) for each in bindings)
        tested = self._tested(module, node)
        if tested.proven and not (found.proven and found.family == tested.family):
            return tested
        if found.is_array and (found.kind or found.shape is not None):
            return _after_changes(module, found, self._changes(module, node.id, bindings[0].scope))
        return found

    def _changes(self, module: Module, name: str, scope: Scope) -> list[ast.expr]:
        """The uses of a variable that may change its array in place."""
        if (name, scope) not in self._changing:
            uses = module.scopes.references(name, scope)
            self._changing[name, scope] = [x for x in uses if _may_change(module.parent(x))]
        return self._changing[name, scope]

    def _tested(self, module: Module, node: ast.Name) -> Facts:
        for test in passed_tests(module, node):
            symbol = self._project.resolve(module, test.func)
            match symbol and symbol.name, test.args:
                case "torch.is_tensor", _:
                    return Facts("torch", proven=True)
                case "builtins.isinstance", [_, classes]:
                    options = classes.elts if isinstance(classes, ast.Tuple) else [classes]
                    return any_of(partial(self._annotated, module, each) for each in options)
        return Facts()

    def _annotated(self, module: Module, annotation: ast.expr | None) -> Facts:
        return annotated(self._inference.classes, module, annotation) if annotation else Facts()

    def _bound(self, module: Module, target: ast.AST) -> Facts:
        """What a binding node, or an attribute that is stored to, receives."""
        parent = module.parent(target)
        if isinstance(target, ast.arg):
            declared = self._annotated(module, target.annotation)
            if target is getattr(parent, "vararg", None):
                return sequence(declared)
            return OTHER if target is getattr(parent, "kwarg", None) else declared
        if isinstance(target, ast.stmt):
            return OTHER if isinstance(target, ast.ClassDef) else Facts()
        if isinstance(target, ast.alias):
            return self._imported(module, target)
        value = module.assigned_value(target)
        made = self.facts(module, value) if value else None
        if isinstance(parent, ast.AnnAssign) and not (made and made.proven and made != NONE):
            declared = self._annotated(module, parent.annotation)
            return declared if declared.family or not made else made
        return made or self._unpacked(module, target, parent)

    def _imported(self, module: Module, alias: ast.alias) -> Facts:
        symbol = self._project.resolve(module, ast.Name(bound_name(alias)), module.tree)
        home = self._project.module_of(symbol) if symbol else None
        if symbol and home and isinstance(symbol.node, ast.Name):
            return Facts() if home is module else self._bound(home, symbol.node)
        return Facts()

    def _unpacked(self, module: Module, target: ast.AST, parent: ast.AST) -> Facts:
        match parent:
            case ast.For() | ast.comprehension():
                return self.facts(module, parent.iter).item()
            case ast.Tuple() | ast.List():
                is_starred = ast.Starred in map(type, parent.elts)
                index = next(i for i, each in enumerate(parent.elts) if each is target)
                return self._bound(module, parent).item(None if is_starred else index)
            case ast.Starred():
                return sequence()
            case ast.AugAssign():
                before = self.facts(module, parent.target)
                if before.family == "torch" or (before.is_array and before.ndim):
                    return before
                after = operators.binary(parent.op, before, self.facts(module, parent.value))
                return any_of([lambda: before, lambda: after]) if before.is_array else after
        return Facts()

    def _attribute(self, module: Module, node: ast.Attribute) -> Facts:
        symbol = self._project.resolve(module, node)
        if symbol and symbol.path is None:
            return number("float") if symbol.name in _CONSTANTS else Facts()
        owner = self.facts(module, node.value)
        if owner.is_array or owner.items:
            return attribute(owner, node.attr)
        name = functions.real_name(module, node, node.attr)
        return any_of(
            partial(self._field, each, name) if isinstance(each, Instance) else Facts
            for each in self._inference.values(module, node.value)
        )

    def _field(self, owner: Instance, name: str) -> Facts:
        return self._fixpoint.solve((owner.cls, name), partial(self._all_stored, owner.cls, name))

    def _all_stored(self, cls: Class, name: str) -> Facts:
        for with_subclasses in (False, True):  # Finding those takes a search of the project.
            places = list(stores(self._inference, cls, name, with_subclasses=with_subclasses))
            found = any_of(partial(self._stored, *each) for each in places)
            if places and found != NONE and found.family in (None, "other") and not found.element:
                break
        if found == NONE:
            return Facts()
        for module in {module for module, _ in places}:
            found = _after_changes(module, found, module.attributes.get(name, ()))
        # `Module.half()` and its kin convert the floats that a network holds.
        return replace(found, dtype=None) if found.kind == "float" else found

    def _stored(self, module: Module, place: ast.AST) -> Facts:
        if isinstance(place, ast.FunctionDef):
            is_property = functions.kind_of(place) is functions.Kind.PROPERTY
            return self._calls.returned(module, place) if is_property else OTHER
        if isinstance(place, ast.Call):
            value = self.facts(module, place.args[1])
            return value if value.proven else Facts("torch", proven=True)
        return self._bound(module, place)


def _may_change(parent: ast.AST) -> bool:
    attribute_name = getattr(parent, "attr", None)
    is_output = getattr(parent, "arg", None) == "out"
    return is_output or attribute_name in RESHAPING or attribute_name in _METADATA


def _after_changes(module: Module, value: Facts, uses: Iterable[ast.expr]) -> Facts:
    """Forget what code such as `x.resize_(...)`, `x.data = ...` or `out=x` may change."""
    for use in uses if value.is_array else ():
        parent = module.parent(use)
        if isinstance(parent, ast.Attribute) and parent.attr in _METADATA:
            if isinstance(parent.ctx, ast.Store):
                return Facts(value.family, value.proven)
            parent = module.parent(parent)
        if getattr(parent, "attr", None) in RESHAPING or getattr(parent, "arg", None) == "out":
            value = value.shaped(None)
    return value
