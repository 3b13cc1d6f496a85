"""A conversion as an expression with a hole, free of the place where it was written."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from pathlib import Path

from codemods import edits
from codemods.python.module import Module

HOLE = "_converted_value_"


class UnmovableError(Exception):
    """A site that blocks the move."""

    def __init__(self, node: ast.AST, reason: str, way_forward: str) -> None:
        super().__init__(reason)
        self.node = node
        self.reason = reason
        self.way_forward = way_forward

    @classmethod
    def filter(cls, node: ast.AST) -> UnmovableError:
        """For a loop or comprehension that leaves elements out."""
        return cls(node, "This drops elements while it converts", "Filter in a step of its own")


class Container(Enum):
    """What a conversion of each element builds, with the comprehension that does so."""

    LIST = "[{element} for {item} in {whole}]"
    TUPLE = "tuple({element} for {item} in {whole})"
    ITERATOR = "({element} for {item} in {whole})"
    DICT = "{{{key}: {element} for {key}, {item} in {whole}.items()}}"

    def copy(self, code: str) -> str:
        """Code for such a container with the same elements."""
        return f"{'iter' if self is Container.ITERATOR else self.name.lower()}({code})"


@dataclass(frozen=True)
class Conversion:
    """What is done to one value."""

    code: str
    """An expression in which `HOLE` stands for the value."""
    element: Conversion | None = None
    """For a container that is converted element by element, what is done to each."""
    container: Container | None = None
    item: str = field(default="value", compare=False)
    """What the author calls an element."""

    def each(self, container: Container, item: str) -> Conversion:
        """This conversion applied to every element of a container."""
        while item in self.free_names:
            item += "_"
        key = "key_" if "key" in (item, *self.free_names) else "key"
        code = container.value.format(element=self.of(item), item=item, key=key, whole=HOLE)
        return Conversion(code, self, container, item)

    def into(self, container: Container) -> Conversion:
        """The same elements in another container."""
        if container is self.container or self.element is None:
            return self
        return self.element.each(container, self.item)

    def written_as(self, other: Conversion) -> Conversion:
        """The same conversion in its author's words."""
        return replace(self, code=other.code)

    @cached_property
    def parsed(self) -> Module:
        """The code, as a file of one expression."""
        return Module(Path("conversion.py"), self.code)

    @cached_property
    def free_names(self) -> list[str]:
        """The names that it takes from its surroundings."""
        parsed = self.parsed
        return [
            name for name in parsed.names if name != HOLE and parsed.scopes.references(name, None)
        ]

    def of(self, value: str, spellings: Mapping[str, str] | None = None) -> str:
        """Code that converts a name or a display, with new spellings for the free names."""
        parsed, outer = self.parsed, {**(spellings or {}), HOLE: value}
        taken = {each.partition(".")[0] for each in outer.values()}
        renames = []
        for node in parsed.nodes(ast.Name):
            is_free = parsed.scopes.owner(node.id, node) is None
            inner = f"{node.id}_" if node.id in taken else node.id
            renames.append(parsed.replace(node, outer.get(node.id, node.id) if is_free else inner))
        return edits.apply(self.code, renames)


def same(first: ast.AST, second: ast.AST) -> bool:
    """Whether two expressions read alike, be they loaded or stored to."""
    return type(first) is type(second) and ast.unparse(first) == ast.unparse(second)


def abstracted(module: Module, node: ast.expr, values: Mapping[str, ast.expr]) -> ast.expr:
    """A copy for `ast.unparse` with the expressions in `values`, given by their text, replaced."""

    def copy(part: object) -> object:
        if isinstance(part, list):
            return [copy(each) for each in part]
        if not isinstance(part, ast.AST):
            return part
        is_inner = isinstance(part, ast.Name) and _is_inner(module, part, node)
        if isinstance(part, ast.expr) and not is_inner and (new := values.get(ast.unparse(part))):
            return new
        if isinstance(part, ast.Constant) and ast.JoinedStr not in map(
            type, module.ancestors(part)
        ):
            return ast.Name(module.code(part)) if part.lineno == part.end_lineno else part
        return type(part)(**{name: copy(value) for name, value in ast.iter_fields(part)})

    result = copy(node)
    assert isinstance(result, ast.expr)
    return result


def _is_inner(module: Module, name: ast.Name, root: ast.expr) -> bool:
    """Whether a comprehension or lambda under `root` binds the name."""
    owner = module.scopes.owner(name.id, name)
    return owner is not None and module.encloses(root, owner.node)


def conversion_of(module: Module, node: ast.expr, subject: ast.expr) -> Conversion:
    """What an expression does to a part of itself."""
    return from_tree(abstracted(module, node, {ast.unparse(subject): ast.Name(HOLE)}))


def from_tree(tree: ast.expr) -> Conversion:
    """The conversion that a tree with holes stands for."""
    code = ast.unparse(tree)
    match tree:
        case ast.Call(func=ast.Name(id=name), args=[ast.GeneratorExp() as inner], keywords=[]):
            code = name + ast.unparse(inner)
    return Conversion(code)
