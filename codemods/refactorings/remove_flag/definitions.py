"""The functions and dataclasses that take a flag, found again by name after each round."""

from __future__ import annotations

import ast
from dataclasses import dataclass, replace
from pathlib import Path

from codemods.python import functions
from codemods.python.classes import Class, Classes
from codemods.python.functions import Kind
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.source import Function
from codemods.python.values import Callee, ClassObject, Value

Owner = Function | ast.ClassDef
_DATACLASSES = {"dataclass", "define", "frozen", "mutable"}


def qualified(module: Module, node: ast.AST) -> tuple[str, ...]:
    """The names of the definitions that are or hold a node, from the outside in."""
    around = [node, *module.ancestors(node)][::-1]
    return tuple(each.name for each in around if isinstance(each, Owner))


def owners(module: Module) -> list[Owner]:
    """All functions and classes of a file."""
    kinds = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
    return [each for kind in kinds for each in module.nodes(kind) if isinstance(each, Owner)]


def find(module: Module, names: tuple[str, ...]) -> list[Owner]:
    """The definitions with a qualified name: several for overloads and conditional ones."""
    return [e for e in owners(module) if e.name == names[-1] and qualified(module, e) == names]


def is_overload(node: ast.AST) -> bool:
    """Whether the node is a signature for type checkers alone."""
    return isinstance(node, Function) and "overload" in functions.decorator_names(node)


def with_stub(project: Project, path: Path) -> list[Module]:
    """A file and the stub beside it."""
    stub = path.with_suffix(".pyi")
    return [
        project.module(each)
        for each in dict.fromkeys([path, stub])
        if each == path or each.is_file()
    ]


@dataclass(frozen=True)
class Slot:
    """A parameter of a function, or a field of a dataclass."""

    path: Path
    owner: tuple[str, ...]
    name: str

    def __str__(self) -> str:
        return ".".join([*self.owner, self.name])


@dataclass(frozen=True)
class Parameter:
    """How a definition takes one argument. `self` counts as a position."""

    name: str
    node: ast.arg | ast.AnnAssign
    position: int | None
    default: ast.expr | None


@dataclass(frozen=True)
class Definition:
    """A function, or a dataclass in place of its constructor."""

    module: Module
    node: Owner
    classes: Classes

    @property
    def cls(self) -> Class | None:
        """The class whose method or constructor this is."""
        node = self.node
        holder = node if isinstance(node, ast.ClassDef) else self.module.scopes.around(node).node
        return self.classes.at(self.module, holder) if isinstance(holder, ast.ClassDef) else None

    @property
    def is_constructor(self) -> bool:
        """Whether calling a class leads here."""
        return isinstance(self.node, ast.ClassDef) or self.node.name == "__init__"

    @property
    def kind(self) -> Kind:
        """How it is bound. A plain function is like a static method."""
        if isinstance(self.node, ast.ClassDef):
            return Kind.INSTANCE
        return functions.kind_of(self.node) if self.cls else Kind.STATIC

    @property
    def parameters(self) -> list[Parameter]:
        """The named parameters."""
        node = self.node
        if isinstance(node, ast.ClassDef):
            return _fields(self.classes, self.classes.at(self.module, node))
        positional, defaults = functions.positional(node), functions.defaults(node)
        return [
            Parameter(
                e.arg, e, positional.index(e) if e in positional else None, defaults.get(e.arg)
            )
            for e in (*positional, *node.args.kwonlyargs)
        ]

    def parameter(self, name: str) -> Parameter | None:
        """The parameter of that name."""
        return next((each for each in self.parameters if each.name == name), None)

    def slot(self, name: str) -> Slot:
        """A handle on a parameter that outlasts edits. A field belongs to the class that has it."""
        cls = self.cls if isinstance(self.node, ast.ClassDef) else None
        holders = [c for c in self.classes.lineage(cls) if name in _own_fields(c)] if cls else []
        module, node = (
            (holders[-1].module, holders[-1].node) if holders else (self.module, self.node)
        )
        return Slot(module.path, qualified(module, node), name)


def is_dataclass(cls: Class) -> bool:
    """Whether a decorator makes the class's constructor from its fields."""
    return not _DATACLASSES.isdisjoint(map(functions.last_name, cls.node.decorator_list))


def constructor(classes: Classes, cls: Class) -> Definition | None:
    """What calling the class runs, if the project defines it."""
    for each in classes.lineage(cls):
        if found := each.functions("__init__"):
            return Definition(each.module, found[-1], classes)
        if is_dataclass(each):
            return Definition(each.module, each.node, classes)
    return None


def definition_of(classes: Classes, callee: Value) -> Definition | None:
    """What calling a value runs, if the project defines it."""
    if isinstance(callee, Callee) and isinstance(callee.node, Function):
        return Definition(callee.module, callee.node, classes)
    return constructor(classes, callee.cls) if isinstance(callee, ClassObject) else None


def _own_fields(cls: Class) -> dict[str, ast.AnnAssign]:
    return {
        each.target.id: each
        for each in (cls.node.body if is_dataclass(cls) else ())
        if isinstance(each, ast.AnnAssign) and isinstance(each.target, ast.Name)
        if "ClassVar" not in cls.module.code(each.annotation)
    }


def _option(call: ast.expr | None, name: str) -> ast.expr | None:
    return functions.argument_for(call, name, None) if isinstance(call, ast.Call) else None


def _fields(classes: Classes, cls: Class) -> list[Parameter]:
    fields: dict[str, Parameter] = {}
    for each in classes.lineage(cls)[::-1]:
        by_keyword = any(
            getattr(_option(d, "kw_only"), "value", 0) for d in each.node.decorator_list
        )
        for name, node in _own_fields(each).items():
            call = node.value if node.value and functions.last_name(node.value) == "field" else None
            if functions.last_name(node.annotation) == "KW_ONLY":
                by_keyword = True
            elif getattr(_option(call, "init"), "value", True):
                default = (
                    _option(call, "default") or _option(call, "default_factory")
                    if call
                    else node.value
                )
                is_named = getattr(_option(call, "kw_only"), "value", by_keyword)
                fields[name] = Parameter(name, node, None if is_named else 0, default)
    ordered = [name for name, each in fields.items() if each.position is not None]
    return [
        replace(each, position=ordered.index(name) + 1) if name in ordered else each
        for name, each in fields.items()
    ]


def family(classes: Classes, slot: Slot) -> list[tuple[Definition, Parameter | None]]:
    """The definitions that must change together, each with its form of the parameter, if any.

    They are the overloads, stubs, overrides and overridden methods, or the derived dataclasses.
    """
    module = classes.project.module(slot.path)
    own = [Definition(module, each, classes) for each in find(module, slot.owner)]
    places = [(slot.path, slot.owner), *(_relatives(own[-1]) if own else ())]
    members = [
        Definition(each, node, classes)
        for path, names in dict.fromkeys(places)
        for each in with_stub(classes.project, path)
        for node in find(each, names)
    ]
    model = own[-1] if own else None
    return [(each, each.parameter(slot.name) or _renamed(each, model, slot)) for each in members]


def _renamed(override: Definition, model: Definition | None, slot: Slot) -> Parameter | None:
    """The parameter that an override has in the flag's position, under a name of its own."""
    flag = model.parameter(slot.name) if model else None
    if model is None or flag is None or flag.position is None or override.cls == model.cls:
        return None
    found = next((each for each in override.parameters if each.position == flag.position), None)
    return found if found and not model.parameter(found.name) else None


def _relatives(definition: Definition) -> list[tuple[Path, tuple[str, ...]]]:
    classes, cls, name = definition.classes, definition.cls, definition.node.name
    if cls is None or name == "__init__":
        return []
    if isinstance(definition.node, ast.ClassDef):
        derived = [each for each in classes.subclasses(cls) if is_dataclass(each)]
        return [(each.module.path, qualified(each.module, each.node)) for each in derived]
    related = [cls]
    for known in related if functions.mangle(cls.name, name) == name else ():
        for each in (c for s in (known, *classes.subclasses(known)) for c in classes.lineage(s)):
            if each not in related and each.functions(name):
                related.append(each)
    return [(each.module.path, (*qualified(each.module, each.node), name)) for each in related]
