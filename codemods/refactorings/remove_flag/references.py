"""The expressions that stand for a function, a method or a constructor."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from codemods.python import functions
from codemods.python.classes import Class
from codemods.python.functions import Kind
from codemods.python.module import Module
from codemods.python.source import Function
from codemods.python.values import ClassObject, Instance, Unknown, Value
from codemods.refactorings.remove_flag.definitions import Definition, constructor
from codemods.refactorings.remove_flag.work import Work


class Reference(NamedTuple):
    """An expression whose call leads to the definition."""

    module: Module
    node: ast.expr
    bound: int
    """How many leading parameters the expression supplies itself."""
    is_certain: bool


@dataclass(frozen=True)
class References:
    """The search for one definition. `flag` is the name of the parameter in question."""

    work: Work
    definition: Definition
    flag: str

    def find(self) -> Iterator[Reference]:
        """All references in the given paths."""
        definition, cls = self.definition, self.definition.cls
        if cls is None:
            yield from self._named({definition.node: definition.node.name}, 0)
        elif definition.is_constructor:
            yield from self._constructions(cls)
        else:
            yield from self._methods(cls, self._modules(definition.node.name))
            yield from self._named({definition.node: definition.node.name}, 0, bare=True)
            yield from self._instance_calls(cls)

    def by_name(self) -> Iterator[tuple[Module, ast.AST]]:
        """The places that look the definition up with a string."""
        name = self.definition.node.name
        for module in self._modules(name) if name != "__init__" else ():
            for node in module.nodes(ast.Constant):
                if node.value == name and functions.last_name(module.parent(node)) in (
                    "getattr",
                    "methodcaller",
                ):
                    yield module, node

    def copies(self) -> Iterator[tuple[Module, ast.Call]]:
        """The calls of `dataclasses.replace` that may make an instance."""
        for module in (
            self._modules(self.flag) if isinstance(self.definition.node, ast.ClassDef) else ()
        ):
            for call in (each for each in module.nodes(ast.Call) if each.args):
                symbol = self.work.project.resolve(module, call.func)
                if symbol and symbol.name == "dataclasses.replace":
                    values = self.work.inference.values(module, call.args[0])
                    is_own = any(isinstance(e, Instance) and self._builds(e.cls) for e in values)
                    if is_own or (Unknown() in values and not self._has_rival_field()):
                        yield module, call

    def _has_rival_field(self) -> bool:
        classes = self.work.classes
        every = (each for module in self._modules(self.flag) for each in classes.inside(module))
        return any(
            self.flag in e.members and not e.module.is_stub and not self._builds(e) for e in every
        )

    def _modules(self, *words: str) -> list[Module]:
        found = [self.definition.module, *self.work.project.mentioning(*words)]
        return [each for each in dict.fromkeys(found) if not each.is_stub]

    def _named(
        self, targets: dict[ast.AST, str], bound: int, *, bare: bool = False
    ) -> Iterator[Reference]:
        """The names and dotted names that resolve to any of the definitions, under any import."""
        names = list(dict.fromkeys(targets.values()))
        for name in names:
            for module in self._modules(name):
                aliases = {each.asname for each in module.nodes(ast.alias) if each.name == name}
                names += [each for each in aliases if each and each not in names]
                nodes: list[ast.Name | ast.Attribute] = [*module.names.get(name, ())]
                nodes += () if bare else module.attributes.get(name, ())
                for node in (each for each in nodes if isinstance(each.ctx, ast.Load)):
                    found = self.work.project.candidates(module, node)
                    if any(each.node in targets for each in found):
                        is_sole = all(
                            e.name.rpartition(".")[2] in targets.values() and e.path for e in found
                        )
                        yield Reference(
                            module, node, bound, is_sole and len({e.path for e in found}) == 1
                        )
                    elif (
                        not found
                        and isinstance(node, ast.Attribute)
                        and self._may_hold(module, node)
                    ):
                        yield Reference(module, node, bound, is_certain=False)

    def _may_hold(self, module: Module, node: ast.Attribute) -> bool:
        """Whether `unknown.name(flag=...)` may be a call of a module's function."""
        call = module.call_of(node)
        is_passed = call is not None and any(each.arg == self.flag for each in call.keywords)
        return is_passed and Unknown() in self.work.inference.values(module, node)

    def _builds(self, cls: Class) -> bool:
        found = constructor(self.work.classes, cls)
        return found is not None and found.cls == self.definition.cls

    def _constructions(self, cls: Class) -> Iterator[Reference]:
        classes = self.work.classes
        heirs = [cls, *classes.subclasses(cls)]
        built = [each for each in heirs if self._builds(each)]
        yield from self._named({each.node: each.name for each in built}, 1)
        homes = dict.fromkeys(e.module for heir in heirs for e in classes.lineage(heir))
        modules = list(dict.fromkeys([*homes, *self._modules(self.flag, *(e.name for e in built))]))
        yield from self._methods(cls, modules)
        for module, callee, value in (*self._callees(modules), *self._own_classes(homes)):
            is_named = classes.of(self.work.project.resolve(module, callee))
            if is_named or not isinstance(value, ClassObject):
                continue
            if any(each in built for each in (value.cls, *classes.subclasses(value.cls))):
                yield Reference(module, callee, 1, value.cls in built)

    def _callees(self, modules: Iterable[Module]) -> Iterator[tuple[Module, ast.expr, Value]]:
        for module in modules:
            for call in module.nodes(ast.Call):
                for value in self.work.inference.values(module, call.func):
                    yield module, call.func, value

    def _own_classes(self, modules: Iterable[Module]) -> Iterator[tuple[Module, ast.expr, Value]]:
        """Each `cls`, `type(x)` and `x.__class__` that is not called, as in `__reduce__`."""
        for module in modules:
            calls = filter(None, map(module.call_of, module.names.get("type", ())))
            names = (each for each in module.names.get("cls", ()) if isinstance(each.ctx, ast.Load))
            for node in (*calls, *names, *module.attributes.get("__class__", ())):
                if module.call_of(node) is None:
                    yield from ((module, node, e) for e in self.work.inference.values(module, node))

    def _instance_calls(self, cls: Class) -> Iterator[Reference]:
        """Calls of an instance, which lead to `__call__`, or to `forward` in a PyTorch module."""
        classes, name = self.work.classes, self.definition.node.name
        bases = [functions.last_name(b) for c in classes.lineage(cls) for b, _ in classes.bases(c)]
        if name != "__call__" and not (name == "forward" and "Module" in bases):
            return
        names = [each.name for each in (*classes.lineage(cls), *classes.subclasses(cls))]
        for module, callee, value in self._callees(self._modules(self.flag, *names)):
            call = module.call_of(callee)
            if isinstance(value, Instance) and self._reaches(value.cls, name):
                yield Reference(module, callee, 1, is_certain=True)
            elif value == Unknown() and call and any(e.arg == self.flag for e in call.keywords):
                symbol = self.work.project.resolve(module, callee)
                if symbol is None or symbol.path:
                    yield Reference(module, callee, 1, is_certain=False)

    def _reaches(self, cls: Class, name: str) -> bool:
        classes = self.work.classes
        heirs = (cls, *classes.subclasses(cls))
        return any(classes.owner(each, name) == self.definition.cls for each in heirs)

    def _methods(self, cls: Class, modules: Iterable[Module]) -> Iterator[Reference]:
        written = "__init__" if self.definition.is_constructor else self.definition.node.name
        name, kind = functions.mangle(cls.name, written), self.definition.kind
        for module in modules:
            for node in module.attributes.get(written, ()):
                if functions.real_name(module, node, written) != name:
                    continue
                verdicts = list(self._verdicts(module, node, name))
                if any(verdict is not False for verdict, _ in verdicts):
                    on_class = all(is_class for _, is_class in verdicts)
                    bound = kind is Kind.CLASS or (kind is not Kind.STATIC and not on_class)
                    yield Reference(module, node, bound, all(each for each, _ in verdicts))

    def _verdicts(
        self, module: Module, node: ast.Attribute, name: str
    ) -> Iterator[tuple[bool | None, bool]]:
        """For each thing the receiver may be: whether it leads here, and whether it is a class."""
        classes, receiver = self.work.classes, node.value
        around = classes.around(module, node)
        if around and isinstance(receiver, ast.Call) and functions.last_name(receiver) == "super":
            lineages = [classes.lineage(each) for each in (around, *classes.subclasses(around))]
            yield any(self._is_first(e[e.index(around) + 1 :], name) for e in lineages), False
        elif named := classes.of(self.work.project.resolve(module, receiver)):
            yield self._is_first(classes.lineage(named), name), True
        elif name != "__init__" or functions.last_name(receiver) == "self":
            for each in self.work.inference.values(module, receiver):
                if isinstance(each, Instance | ClassObject) and not classes.is_protocol(each.cls):
                    yield self._reaches(each.cls, name), isinstance(each, ClassObject)
                elif isinstance(each, Instance | Unknown):
                    yield self._guess(module, node, name), False
                else:
                    yield False, False

    def _is_first(self, lineage: list[Class], name: str) -> bool:
        """Whether a search through these classes ends at the definition."""
        own = self.definition.cls
        return next((each for each in lineage if name in each.members or each == own), None) == own

    def _guess(self, module: Module, node: ast.Attribute, name: str) -> bool | None:
        """Judge a call on an unknown receiver by its arguments, and by the method's namesakes."""
        call, own, function = module.call_of(node), self.definition.cls, self.definition.node
        symbols = self.work.project.candidates(module, node.value)
        if own is None or any(each.path is None or each.is_module for each in symbols):
            return False
        if call and isinstance(function, Function) and not self._fits(call, function):
            return False
        classes = self.work.classes
        kin = {
            e
            for c in classes.lineage(own)
            if name in c.members
            for e in (c, *classes.subclasses(c))
        }
        others = (each for found in self._modules(node.attr) for each in classes.inside(found))
        rivals = [each for each in others if each not in kin and name in each.members]
        if call and any(each.arg == self.flag for each in call.keywords):
            methods = [method for each in rivals for method in each.functions(name)]
            return not any(self._fits(call, each) for each in methods) or None
        return (name.startswith("_") and not rivals) or None

    def _fits(self, call: ast.Call, function: Function) -> bool:
        """Whether the method could take the call's arguments."""
        names = {None, *(each.arg for each in functions.parameters(function))}
        names |= {self.flag} if function is self.definition.node else set()
        room = len(functions.positional(function)) - bool(functions.receiver(function))
        count = sum(not isinstance(each, ast.Starred) for each in call.args)
        return bool(function.args.vararg or count <= room) and bool(
            function.args.kwarg or all(each.arg in names for each in call.keywords)
        )
