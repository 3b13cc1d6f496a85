"""The functions that a request names."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from codemods.model import RequestError
from codemods.python import functions
from codemods.python.classes import Class, Classes
from codemods.python.functions import Kind
from codemods.python.inference import Inference
from codemods.python.module import SUFFIXES, Module
from codemods.python.source import Function
from codemods.python.values import Callee
from codemods.refactorings.lookup import did_you_mean

_DEFINITION = r"\b(?:def|class)\s+"


@dataclass(frozen=True)
class Definition:
    """A `def` statement in its file."""

    module: Module
    node: Function

    @property
    def name(self) -> str:
        """The name within the module, such as `Class.method`."""
        around = [self.node, *self.module.ancestors(self.node)][::-1]
        return ".".join(each.name for each in around if isinstance(each, Function | ast.ClassDef))

    @property
    def full_name(self) -> str:
        """The name with its module."""
        return f"{self.module.name}.{self.name}"

    @property
    def has_receiver(self) -> bool:
        """Whether it is a method with `self` or `cls`."""
        is_method = self.module.scopes.around(self.node).is_class
        return is_method and functions.kind_of(self.node) is not Kind.STATIC

    def owner(self, classes: Classes) -> Class | None:
        """The class whose method it is."""
        is_method = self.module.scopes.around(self.node).is_class
        return classes.around(self.module, self.node) if is_method else None


def find_function(classes: Classes, name: str) -> Definition:
    """The one function that a plain or qualified name means. A class means its `__call__`."""
    found = _definitions(classes, name)
    if len(found) > 1:
        places = (f"{each.full_name} ({each.module.path}:{each.node.lineno})" for each in found)
        raise RequestError(f"several functions fit; qualify the name: {', '.join(places)}")
    if found:
        return found[0]
    if classes.named(name):
        raise RequestError(f"the class `{name}` defines no `__call__`; name one of its methods")
    raise unknown(classes, name)


def unknown(classes: Classes, name: str) -> RequestError:
    """The error for a function that does not exist."""
    codebase, last = classes.project.codebase, name.rpartition(".")[2]
    known = {
        each
        for path in codebase.paths
        if path.suffix in SUFFIXES
        for each in re.findall(rf"{_DEFINITION}(\w+)", codebase.text(path))
    }
    namesakes = [each.full_name for each in _definitions(classes, last)]
    hint = f" Did you mean `{namesakes[0]}`?" if namesakes else did_you_mean(last, known)
    return RequestError(f"there is no function `{name}` in the given paths.{hint}")


def _definitions(classes: Classes, name: str) -> list[Definition]:
    project, last = classes.project, name.rpartition(".")[2]
    modules = list(project.matching(last, rf"{_DEFINITION}{re.escape(last)}\b"))
    every = [each for module in modules if not module.is_stub for each in _inside(module)]
    wanted = (name, f"{name}.__call__")
    exact = [
        each
        for each in every
        if each.name in wanted
        or each.full_name in wanted
        or getattr(project.lookup(each.module, name), "node", None) is each.node
    ]
    endings = tuple(f".{each}" for each in wanted)
    return exact or [each for each in every if f".{each.full_name}".endswith(endings)]


def _inside(module: Module) -> Iterator[Definition]:
    nodes: list[Function] = [*module.nodes(ast.FunctionDef), *module.nodes(ast.AsyncFunctionDef)]
    for node in nodes:
        if "overload" not in functions.decorator_names(node):
            yield Definition(module, node)


class Converter:
    """FUNCTION: one of the project's, or an imported or built-in one."""

    def __init__(self, inference: Inference, name: str, definition: Definition | None) -> None:
        self._inference = inference
        self.name = name
        self.definition = definition

    @classmethod
    def find(cls, inference: Inference, name: str, users: Sequence[Definition]) -> Converter:
        """Among namesakes, the one that the first of the users mentions."""
        found = _definitions(inference.classes, name)
        options = [cls(inference, name, each) for each in (*found, None)]
        for user in users:
            for option in options:
                if option.references(user.module, user.node):
                    return option
        if not found:
            raise unknown(inference.classes, name)
        return options[0]

    def references(self, module: Module, root: ast.AST) -> list[ast.expr]:
        """Where the code under a node names the function, in the order of the text."""
        nodes = (each for each in ast.walk(root) if isinstance(each, ast.Name | ast.Attribute))
        return sorted((each for each in nodes if self.is_meant(module, each)), key=module.start)

    def is_meant(self, module: Module, node: ast.expr) -> bool:
        """Whether a name or attribute stands for the function."""
        if not isinstance(getattr(node, "ctx", None), ast.Load):
            return False
        symbols = self._inference.project.candidates(module, node)
        if self.definition is None:
            names = (name for each in symbols if each.path is None for name in each.names)
            is_outside = any(each.path is None for each in symbols)
            return any(f".{each}".endswith(f".{self.name}") for each in names) or (
                is_outside and module.code(node) == self.name
            )
        own = self.definition.node
        if any(each.node is own for each in symbols):
            return True
        if not self.definition.module.scopes.around(own).is_class:
            return False
        if not (isinstance(node, ast.Attribute) and node.attr == own.name):
            return False
        known = [each for each in self._inference.values(module, node) if isinstance(each, Callee)]
        return any(each.node is own for each in known) if known else not symbols
