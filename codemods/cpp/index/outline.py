"""Read the declarations of one file, class or block. Nothing is resolved here."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypedDict, TypeVar, cast

from codemods.cpp.index.model import (
    Access,
    Alias,
    Class,
    Declaration,
    Function,
    Namespace,
    Placeholder,
    Using,
    Variable,
)
from codemods.cpp.index.syntax import CLASS_KINDS, child, join, keywords, segments, shape, word
from codemods.cpp.nodes import Fragment, Node

D = TypeVar("D", bound=Declaration)
Table = dict[str, list[Declaration]]
"""Declarations by their name, in the order of the text."""

_TRANSPARENT = (
    "template_declaration",
    "linkage_specification",
    "declaration_list",
    "condition_clause",
    "init_statement",
    "case_statement",
    "labeled_statement",
    "parameter_list",
    "lambda_declarator",
    "lambda_capture_specifier",
)
_DECLARING = (
    "declaration",
    "field_declaration",
    "function_definition",
    "type_definition",
    "parameter_declaration",
    "optional_parameter_declaration",
    "variadic_parameter_declaration",
)


class _Membership(TypedDict):
    owner: Class | None
    access: Access


@dataclass(frozen=True, slots=True)
class _Where:
    scope: str
    owner: Class | None = None
    access: Access = "public"
    is_local: bool = False

    @property
    def membership(self) -> _Membership:
        return {"owner": self.owner, "access": self.access}


class Outline:
    """The declarations of a file's views, or of a macro's body. Blocks are read on demand.

    What several views hold is one object, whose nodes are those of the first view.
    """

    def __init__(self, fragments: Iterable[Fragment]) -> None:
        self.classes: dict[Node, Class] = {}
        self.functions: dict[Node, Function] = {}
        """The definitions, by their node."""
        self._locals: dict[Node, Table] = {}
        self._first: dict[tuple[type, str, int], Declaration] = {}
        roots = (node for each in fragments for node in each.root.children)
        self.top = _table(dict.fromkeys(self._all(roots, _Where(""))))
        """What is declared outside classes and functions, in whichever namespace."""
        self.outer_classes = list(dict.fromkeys(self.classes.values()))
        """Those outside functions, whichever blocks are read later."""

    def locals(self, node: Node) -> Table:
        """What a block, statement, function, lambda or template declares for its inside."""
        if node not in self._locals:
            self._locals[node] = _table(self._local(node))
        return self._locals[node]

    def _local(self, node: Node) -> Iterable[Declaration]:
        where = _Where("", is_local=True)
        match node.kind:
            case "template_declaration":
                return filter(None, map(_placeholder, template_parameters(node)))
            case "for_range_loop":
                return [*self._all(node.fields("initializer"), where), *self._named(node, where)]
            case "function_definition":
                function = shape(node.field("declarator")).function
                return self._all(function.fields("parameters") if function else (), where)
            case "function_declarator" if node.enclosing("compound_statement"):
                return ()
            case "function_declarator":
                return self._all(node.fields("parameters"), where)
        return self._all(node.children, where)

    def _all(self, nodes: Iterable[Node], where: _Where) -> Iterator[Declaration]:
        for node in nodes:
            yield from map(self._shared, self._one(node, where))

    def _shared(self, declaration: D) -> D:
        key = type(declaration), declaration.scope, declaration.name_node.start
        return cast("D", self._first.setdefault(key, declaration))

    def _one(self, node: Node, where: _Where) -> Iterator[Declaration]:
        kind = node.kind
        if kind in _DECLARING:
            yield from self._named(node, where)
        elif kind in _TRANSPARENT:
            yield from self._all(node.children, where)
        elif kind in CLASS_KINDS:
            yield from self._class(node, where)
        elif kind == "namespace_definition":
            yield from self._namespace(node, where)
        elif kind in ("alias_declaration", "namespace_alias_definition"):
            for name in node.fields("name"):
                yield Alias(word(name), where.scope, node, name, **where.membership)
        elif kind == "using_declaration":
            yield from _using(node, where)
        elif kind == "lambda_capture_initializer":
            for name in node.fields("left"):
                yield Variable(word(name), where.scope, node, name, None)
        elif kind == "ERROR":
            # What looks like a variable here may be a local of a function that did not parse.
            found = self._all(node.children, where)
            yield from (each for each in found if where.is_local or not isinstance(each, Variable))

    def _namespace(self, node: Node, where: _Where) -> Iterator[Declaration]:
        scope = where.scope
        for each in segments(node.field("name")):
            is_inline = "inline" in keywords(node)
            yield Namespace(each.word, scope, node, each.node or node)
            scope = scope if is_inline else join(scope, each.word)
        yield from self._all(node.fields("body"), _Where(scope))

    def _named(self, node: Node, where: _Where) -> Iterator[Declaration]:
        """What the type and the declarators of a declaration bring in."""
        declarators, written = node.fields("declarator"), node.field("type")
        if written and written.kind in CLASS_KINDS and (written.field("body") or not declarators):
            yield from self._class(written, where)
        for declarator in declarators:
            yield from self._declarator(node, declarator, where)

    def _declarator(self, node: Node, declarator: Node, where: _Where) -> Iterator[Declaration]:
        found = shape(declarator)
        if found.name and found.name.kind == "structured_binding_declarator":
            for each in found.name.children:
                yield Variable(word(each), where.scope, node, each, declarator)
        parts = segments(found.name)
        if not parts or parts[-1].node is None:
            return
        head = parts[-1].word, where.scope, node, parts[-1].node
        qualifier = tuple(each.word for each in parts[:-1])
        if node.kind == "type_definition":
            yield Alias(*head, declarator, **where.membership)
        elif found.function and not (where.is_local and _constructs(node, found.function)):
            function = Function(*head, found.function, qualifier, **where.membership)
            if node.kind == "function_definition":
                self.functions[node] = self._shared(function)
            yield function
        elif not qualifier:
            yield Variable(*head, declarator, **where.membership)

    def _class(self, node: Node, where: _Where) -> Iterator[Declaration]:
        parts = segments(node.field("name"))
        name_node = (parts[-1].node if parts else None) or node
        scope = join(where.scope, *(each.word for each in parts[:-1]))
        name = parts[-1].word if parts else _unnamed(node)
        cls = self._shared(Class(name, scope, node, name_node, **where.membership))
        self.classes[node] = cls
        yield cls
        if (body := node.field("body")) is None:
            return
        if node.kind == "enum_specifier":
            self._extend(cls, _enumerators(body, _Where(cls.qualified_name, cls)))
            if not keywords(node) & {"class", "struct"}:
                yield from _enumerators(body, where)
            return
        self._extend(cls, self._members(cls, body))
        if not parts and (parent := node.parent) and not parent.field("declarator"):
            yield from (replace(each, scope=where.scope, **where.membership) for each in cls.fields)

    def _extend(self, cls: Class, members: Iterable[Declaration]) -> None:
        merged = dict.fromkeys([*cls.members, *map(self._shared, members)])
        cls.members[:] = sorted(merged, key=lambda each: each.name_node.start)

    def _members(self, cls: Class, body: Node) -> Iterator[Declaration]:
        default: Access = "private" if cls.node.kind == "class_specifier" else "public"
        where = _Where(cls.qualified_name, cls, default)
        for each in body.children:
            inner = each.children[-1] if each.kind == "template_declaration" else each
            if each.kind == "access_specifier":
                where = replace(where, access=cast("Access", word(each)))
            elif inner.kind != "friend_declaration":
                yield from self._one(each, where)
            elif all(inner.start != friend.start for friend in cls.friends):
                cls.friends.append(inner)


def template_parameters(template: Node) -> list[Node]:
    """The parameters of a `template_declaration`."""
    return [each for listed in template.fields("parameters") for each in listed.children]


def _placeholder(parameter: Node) -> Placeholder | None:
    inner = child(parameter, "type_parameter_declaration") or parameter
    if "type_parameter" in inner.kind:
        name = (
            inner.field("name") if inner.field("default_type") else child(inner, "type_identifier")
        )
    else:
        name = shape(inner.field("declarator")).name
    return Placeholder(word(name), "", parameter, name) if name else None


def _unnamed(node: Node) -> str:
    """A name that nothing refers to, for a class without one."""
    return f"(unnamed at {node.source.path.name}:{node.start})"


def _using(node: Node, where: _Where) -> Iterator[Using]:
    parts = segments(node.children[-1]) if node.children else []
    if parts and parts[-1].node:
        name = "" if "namespace" in keywords(node) else parts[-1].word
        yield Using(name, where.scope, node, parts[-1].node, **where.membership)


def _enumerators(body: Node, where: _Where) -> Iterator[Variable]:
    for each in body.children:
        for name in each.fields("name"):
            yield Variable(word(name), where.scope, each, name, None, **where.membership)


def _constructs(node: Node, function: Node) -> bool:
    """Whether something in a block that parses as a function is rather `Tensor x(a);`."""
    parameters = [each for listed in function.fields("parameters") for each in listed.children]
    return (
        node.kind == "declaration"
        and bool(parameters)
        and not any(child(each, "primitive_type", "type_qualifier") for each in parameters)
    )


def _table(declarations: Iterable[Declaration]) -> Table:
    table = defaultdict(list)
    for each in declarations:
        table[each.name].append(each)
    return dict(table)
