"""What a call may call, and where the project mentions a function."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from codemods.python import functions
from codemods.python.classes import Class
from codemods.python.functions import Kind
from codemods.python.inference import Inference
from codemods.python.module import Module
from codemods.python.source import Function
from codemods.python.values import Callee, ClassObject, Instance, Unknown, Value
from codemods.refactorings.move_unwrap.names import Definition

PLAIN_DECORATORS = ("staticmethod", "classmethod", "abstractmethod", "override", "final", "wraps")
_BY_CLASS = ("__call__", "__init__")


@dataclass(frozen=True)
class Targets:
    """The project functions that a call visibly calls."""

    known: tuple[Definition, ...] = ()
    is_indirect: bool = False
    """The function is data, so it may be any that was handed around."""


@dataclass(frozen=True)
class Mention:
    """An expression that gives a function, or an object that is called through it."""

    module: Module
    node: ast.expr


class Calls:
    """Relates calls and functions."""

    def __init__(self, inference: Inference) -> None:
        self.inference = inference
        self.classes = inference.classes
        self.project = inference.project

    def targets(self, module: Module, call: ast.Call) -> Targets:
        """What a call calls."""
        func = call.func
        symbols = self.project.candidates(module, func)
        if symbols and all(each.path is None for each in symbols):
            return Targets()
        known = self.functions(module, func)
        if symbols and all(isinstance(each.node, Function | ast.ClassDef) for each in symbols):
            return Targets(known)
        if not isinstance(func, ast.Attribute):
            return Targets(known, is_indirect=True)
        if Unknown() in self.inference.values(module, func):
            known += tuple(self._methods_named(func.attr))
        elif all(each.node.name == func.attr for each in known):
            return Targets(self._with_overrides(known))
        return Targets(tuple(dict.fromkeys(known)), self._is_field(func.attr))

    def functions(self, module: Module, node: ast.expr) -> tuple[Definition, ...]:
        """The project functions that run when the value of an expression is called."""
        values = self.inference.values(module, node)
        found = {each for value in values for each in self._run_by(value)}
        return tuple(sorted(found, key=lambda each: each.full_name))

    def _run_by(self, value: Value) -> Iterator[Definition]:
        if isinstance(value, Callee) and isinstance(value.node, Function):
            yield Definition(value.module, value.node)
        elif isinstance(value, Instance | ClassObject):
            name = "__call__" if isinstance(value, Instance) else "__init__"
            below = self.classes.subclasses(value.cls) if isinstance(value, Instance) else []
            for owner in filter(None, (self.classes.owner(c, name) for c in [value.cls, *below])):
                yield from _methods(owner, name)

    def _with_overrides(self, known: tuple[Definition, ...]) -> tuple[Definition, ...]:
        return tuple(dict.fromkeys(x for each in known for x in [each, *self.overrides(each)]))

    def overrides(self, method: Definition) -> list[Definition]:
        """The methods that replace one in subclasses."""
        owner, name = method.owner(self.classes), method.node.name
        others = self.classes.overriders(owner, name) if owner else []
        return [each for cls in others for each in _methods(cls, name)]

    def _methods_named(self, name: str) -> Iterator[Definition]:
        for module in self.project.matching(name, rf"def\s+{name}\b"):
            for cls in [] if module.is_stub else self.classes.inside(module):
                yield from _methods(cls, name)

    def _is_field(self, name: str) -> bool:
        """Whether the project keeps data in an attribute of this name."""
        pattern = rf"\b{re.escape(name)}\s*[:=,]|[\"'][\w, ]*\b{re.escape(name)}\b[\w, ]*[\"']"
        for module in self.project.matching(name, pattern):
            stored = any(type(each.ctx) is ast.Store for each in module.attributes.get(name, ()))
            declared = (cls.members.get(name, ()) for cls in self.classes.inside(module))
            made = (
                ast.unparse(call)
                for call in module.nodes(ast.Call)
                if functions.last_name(call) in ("namedtuple", "NamedTuple", "SimpleNamespace")
            )
            if (
                stored
                or any(_is_data(each) for nodes in declared for each in nodes)
                or any(re.search(rf"\b{name}\b", each) for each in made)
            ):
                return True
        return False

    def mentions(self, function: Definition) -> Iterator[Mention]:
        """Every expression that may give the function."""
        owner, name = function.owner(self.classes), function.node.name
        words = [name]
        if owner and name in _BY_CLASS:
            words += [each.name for each in (owner, *self.classes.subclasses(owner))]
        seen = set()
        for word in words:
            for module in self.project.mentioning(word):
                aliases = [a.asname for a in module.nodes(ast.alias) if a.name == word and a.asname]
                words += [each for each in aliases if each not in words]
                if not module.is_stub:
                    for node in self._candidates(module, word, is_class=name in _BY_CLASS):
                        if node not in seen and self._may_be(module, node, function):
                            seen.add(node)
                            yield Mention(module, node)

    def _candidates(self, module: Module, word: str, *, is_class: bool) -> Iterator[ast.expr]:
        named: list[ast.Name | ast.Attribute] = [*module.names.get(word, ())]
        named += module.attributes.get(word, ())
        yield from (each for each in named if isinstance(each.ctx, ast.Load))
        for call in module.nodes(ast.Call):
            if is_class and functions.last_name(call) == word:
                yield call
            if is_class or self._is_alias(module, call.func, word):
                yield call.func

    def _is_alias(self, module: Module, node: ast.expr, word: str) -> bool:
        """Whether the node is a variable that was assigned `word` or `something.word`."""
        bindings = module.scopes.reaching(node.id, node) if isinstance(node, ast.Name) else []
        values = filter(None, (module.assigned_value(each.node) for each in bindings))
        return any(functions.last_name(each) == word for each in values)

    def _may_be(self, module: Module, node: ast.expr, function: Definition) -> bool:
        if function in self.functions(module, node):
            return True
        if not isinstance(node, ast.Attribute) or node.attr != function.node.name:
            return False
        owner = function.owner(self.classes)
        if owner and functions.last_name(node.value) == "super":
            around = self.classes.around(module, node)
            return around is not None and owner in self.classes.lineage(around)[1:]
        is_unknown = Unknown() in self.inference.values(module, node.value)
        return bool(owner) and is_unknown and not self.project.candidates(module, node)

    def is_unbound(self, mention: Mention, function: Definition) -> bool:
        """Whether the mention gives a method whose `self` is still to be passed."""
        node = mention.node
        if not function.has_receiver or functions.kind_of(function.node) is Kind.CLASS:
            return False
        symbol = self.project.resolve(mention.module, node)
        if symbol and symbol.node is function.node:
            return True
        return isinstance(node, ast.Attribute) and any(
            isinstance(each, ClassObject)
            for each in self.inference.values(mention.module, node.value)
        )


def _methods(cls: Class, name: str) -> list[Definition]:
    return [Definition(cls.module, each) for each in cls.functions(name)[-1:]]


def _is_data(member: ast.AST) -> bool:
    return not isinstance(member, Function) or functions.kind_of(member) is Kind.PROPERTY


def registrations(function: Definition) -> list[ast.expr]:
    """The decorators that may put a function somewhere."""
    decorators = function.node.decorator_list
    return [each for each in decorators if functions.last_name(each) not in PLAIN_DECORATORS]
