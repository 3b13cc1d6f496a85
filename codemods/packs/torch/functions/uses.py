"""Where the project makes instances of a function class, and how `apply` takes their place."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import Edit, Fix
from codemods.python.classes import Class, Classes, Place
from codemods.python.functions import last_name
from codemods.python.module import READABLE_SUFFIXES, Module
from codemods.python.project import Project
from codemods.python.scopes import bound_name


@dataclass
class Uses:
    """What the project does with one class."""

    fixes: list[tuple[Path, Fix]] = field(default_factory=list)
    obstacles: list[str] = field(default_factory=list)
    is_instantiated: bool = False
    is_applied: bool = False

    @classmethod
    def of(cls, project: Project, function: Class) -> "Uses":
        """Look at every reference to the class."""
        uses = cls()
        for module, node in _references(project, function):
            uses._add(project, module, node)
        return uses

    def _add(self, project: Project, module: Module, node: ast.expr) -> None:
        parent = module.parent(node)
        place = f"{module.path.name}:{node.lineno}"
        if call := module.call_of(node):
            self.is_instantiated = True
            if fix := _by_apply(project, module, call):
                self.fixes.append((module.path, fix))
            else:
                self.obstacles.append(f"{place} does more with an instance than call it")
        elif isinstance(parent, ast.Attribute):
            self.is_applied |= parent.attr == "apply"
            if parent.attr in ("forward", "backward"):
                self.obstacles.append(f"{place} uses `{parent.attr}` directly")
        elif isinstance(parent, ast.ClassDef):
            self.obstacles.append(f"`{parent.name}` derives from it; convert them together")
        elif not (isinstance(parent, ast.Call) and last_name(parent) == "super"):
            self.obstacles.append(f"{place} hands the class on, so not all its calls are visible")


def _references(project: Project, function: Class) -> Iterator[tuple[Module, ast.expr]]:
    """The expressions that mean the class, under its own name and those that imports give it."""
    codebase = project.codebase
    classes, words = codebase.analysis(Classes), [function.name]
    for word in words:
        for path in (x for x in codebase.mentioning(word) if x.suffix in READABLE_SUFFIXES):
            renamed, meant = codebase.shared(_uses_of_word, path, word)
            words += [name for name in renamed if name not in words]
            if function.place in meant:
                module = project.module(path)
                for node in _reads(module, word):
                    if function in map(classes.of, project.candidates(module, node)):
                        yield module, node


def _uses_of_word(codebase: Codebase, path: Path, word: str) -> tuple[list[str], set[Place]]:
    """The names under which a file imports a word, and the classes that it means by the word."""
    classes = codebase.analysis(Classes)
    module = classes.project.module(path)
    renamed = [bound_name(x) for x in module.holding(word).nodes(ast.alias) if x.name == word]
    symbols = (x for node in _reads(module, word) for x in classes.project.candidates(module, node))
    return renamed, {cls.place for cls in map(classes.of, symbols) if cls}


def _reads(module: Module, word: str) -> list[ast.Name | ast.Attribute]:
    nodes: list[ast.Name | ast.Attribute] = [
        *module.names.get(word, ()),
        *module.attributes.get(word, ()),
    ]
    return [each for each in nodes if isinstance(each.ctx, ast.Load)]


def _by_apply(project: Project, module: Module, call: ast.Call) -> Fix | None:
    """Replace `F()` with `F.apply`, which is the same to code that only calls it."""
    start, end = module.end(call.func), module.end(call)
    if "".join(module.text[start:end].split()) != "()":
        return None
    if getattr(module.parent(call), "attr", None) == "apply":
        return Fix((Edit(start, end, ""),))
    return Fix((Edit(start, end, ".apply"),)) if _is_only_called(project, module, call) else None


def _is_only_called(project: Project, module: Module, instance: ast.Call) -> bool:
    match module.parent(instance):
        case ast.Assign([ast.Name(name) as target]):
            scope = module.scopes.owner(name, target)
            if scope and scope.parent and not scope.is_class:
                reads = [
                    x for x in module.scopes.references(name, scope) if x in _reads(module, name)
                ]
                return all(map(module.call_of, reads))
            return _all_call(project, name)
        case ast.Assign([ast.Attribute(attr=name)]):
            return _all_call(project, name, as_attribute=True)
    return module.call_of(instance) is not None


def _all_call(project: Project, word: str, *, as_attribute: bool = False) -> bool:
    """Whether every read of that name in the project is a call."""
    return all(
        module.call_of(node)
        for module in project.mentioning(word)
        for node in _reads(module, word)
        if isinstance(node, ast.Attribute) or not (as_attribute or _is_local(module, node))
    )


def _is_local(module: Module, node: ast.Name) -> bool:
    scope = module.scopes.owner(node.id, node)
    return bool(scope and scope.parent and not scope.is_class)
