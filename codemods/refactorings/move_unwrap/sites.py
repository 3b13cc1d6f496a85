"""Finds the conversions that are written as expressions."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from dataclasses import dataclass, replace

from codemods.model import Edit
from codemods.python.module import Module
from codemods.refactorings.move_unwrap.conversions import (
    HOLE,
    Container,
    Conversion,
    UnmovableError,
    conversion_of,
    same,
)
from codemods.refactorings.move_unwrap.names import Converter

_CONSTRUCTORS = {"list": Container.LIST, "tuple": Container.TUPLE}
_DISPLAYS = {ast.List: Container.LIST, ast.Tuple: Container.TUPLE, ast.Dict: Container.DICT}


@dataclass(frozen=True)
class Site:
    """Code that converts one value."""

    node: ast.expr | ast.stmt
    subject: ast.expr
    """The value before it is converted."""
    conversion: Conversion
    variable: str | None = None
    """The local variable that holds the result."""
    in_place: bool = False
    """The subject is a container whose elements are replaced."""
    start: ast.stmt | None = None
    """The statement that makes the empty container which a loop fills."""
    edits: tuple[Edit, ...] | None = None
    """For a display, or a loop that does other work too: what takes the conversion out of it."""


def builtin(module: Module, node: ast.AST) -> str | None:
    """The name of the built-in function that a call calls."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        return None if module.scopes.owner(node.func.id, node) else node.func.id
    return None


def repacked(module: Module, node: ast.AST, conversion: Conversion) -> Conversion | None:
    """The conversion after a `list(...)` or `tuple(...)` around the node, if there is one."""
    container = _CONSTRUCTORS.get(builtin(module, module.parent(node)) or "")
    if container and conversion.container not in (None, Container.DICT):
        return conversion.into(container)
    return None


def expression_site(module: Module, converter: Converter, reference: ast.expr) -> Site | None:
    """The widest expression around a mention of the function that only converts one value."""
    site = _innermost(module, converter, reference)
    while site and (wider := _wider(module, site)):
        site = wider
    return site


def _innermost(module: Module, converter: Converter, reference: ast.expr) -> Site | None:
    if call := module.call_of(reference):
        given = [*call.args, *(each.value for each in call.keywords if each.arg)]
        is_method = converter.definition is not None and converter.definition.has_receiver
        if is_method and isinstance(reference, ast.Attribute) and not call.args:
            given = [reference.value]
        if not given or isinstance(given[0], ast.Starred):
            return None
        return Site(call, given[0], conversion_of(module, call, given[0]))
    match module.parent(reference):
        case ast.Call(args=[function, subject], keywords=[]) as call if function is reference:
            whole = conversion_of(module, call, subject)
            if builtin(module, call) != "map":
                return Site(call, subject, whole)
            element = Conversion(f"{ast.unparse(reference)}({HOLE})")
            return Site(call, subject, element.each(Container.ITERATOR, "value").written_as(whole))
    return None


def _wider(module: Module, site: Site) -> Site | None:
    parent = module.parent(site.node)
    if isinstance(parent, ast.IfExp) and parent.test is not site.node:
        if any(same(each, site.subject) for each in ast.walk(parent.test)) or any(
            same(each, site.subject) for each in (parent.body, parent.orelse)
        ):
            return _guarded(module, parent, site.subject)
        return None
    if isinstance(parent, ast.Call) and (new := repacked(module, site.node, site.conversion)):
        return Site(
            parent, site.subject, new.written_as(conversion_of(module, parent, site.subject))
        )
    if isinstance(parent, ast.ListComp | ast.GeneratorExp) and parent.elt is site.node:
        container = Container.LIST if isinstance(parent, ast.ListComp) else Container.ITERATOR
        return _over_sequence(site, parent, container)
    if isinstance(parent, ast.DictComp) and parent.value is site.node:
        return _over_mapping(site, parent, parent.key, parent.generators)
    if isinstance(parent, ast.Tuple) and parent.elts[1:] == [site.node]:
        pairs = module.parent(parent)
        if isinstance(pairs, ast.ListComp | ast.GeneratorExp):
            call = module.parent(pairs)
            if isinstance(call, ast.Call) and builtin(module, call) == "dict" and not call.keywords:
                return _over_mapping(site, call, parent.elts[0], pairs.generators)
    return None


def _guarded(module: Module, choice: ast.IfExp, subject: ast.expr) -> Site:
    if any(isinstance(each, ast.Call | ast.Await | ast.NamedExpr) for each in ast.walk(subject)):
        reason = f"`{module.code(subject)}` is evaluated more than once here"
        raise UnmovableError(choice, reason, "Put it in a variable first")
    return Site(choice, subject, conversion_of(module, choice, subject))


def _sole(generators: list[ast.comprehension], node: ast.expr) -> ast.comprehension | None:
    if any(each.ifs for each in generators):
        raise UnmovableError.filter(node)
    return generators[0] if len(generators) == 1 and not generators[0].is_async else None


def _over_sequence(
    site: Site, node: ast.ListComp | ast.GeneratorExp, container: Container
) -> Site | None:
    loop = _sole(node.generators, node)
    if loop is None or not isinstance(loop.target, ast.Name):
        return None
    if same(loop.target, site.subject):
        return Site(node, loop.iter, site.conversion.each(container, loop.target.id))
    return None


def _over_mapping(
    site: Site, node: ast.expr, key: ast.expr, generators: list[ast.comprehension]
) -> Site | None:
    match _sole(generators, node), site.subject:
        case ast.comprehension(
            target=ast.Tuple(elts=[first, ast.Name(id=item) as second]),
            iter=ast.Call(func=ast.Attribute(value=mapping, attr="items")),
        ), subject if same(first, key) and same(second, subject):
            pass
        case ast.comprehension(target=first, iter=mapping), ast.Subscript(value=of, slice=at) if (
            same(first, key) and same(first, at) and same(mapping, of)
        ):
            item = "value"
        case _:
            return None
    if ast.unparse(key) in site.conversion.free_names:
        raise UnmovableError(node, "This conversion depends on the key", "Move it by hand")
    return Site(node, mapping, site.conversion.each(Container.DICT, item))


def display_site(module: Module, inner: Sequence[Site], site: Site) -> Site | None:
    """The list, tuple or dict display around a site, if all its elements are converted alike."""
    display, found = module.parent(site.node), {each.node: each for each in inner}
    if assignment_target(module, site.node) or not isinstance(
        display, ast.List | ast.Tuple | ast.Dict
    ):
        return None
    values = display.values if isinstance(display, ast.Dict) else display.elts
    parts = [found[v] for v in values if v in found and found[v].conversion == site.conversion]
    if len(parts) < len(values) or None in getattr(display, "keys", ()):
        return None
    conversion = site.conversion.each(_DISPLAYS[type(display)], "value")
    edits = tuple(module.replace(each.node, module.code(each.subject)) for each in parts)
    return Site(display, display, conversion, edits=edits)


def unpacked(module: Module, site: Site) -> list[str]:
    """The variables among which an assignment shares out the converted elements."""
    target = assignment_target(module, site.node)
    if site.conversion.container in (None, Container.DICT) or not isinstance(target, ast.Tuple):
        return []
    names = [each.id for each in target.elts if isinstance(each, ast.Name)]
    return names if len(names) == len(target.elts) else []


def with_variable(module: Module, site: Site) -> Site:
    """The site together with the variable that it is assigned to, if any."""
    match assignment_target(module, site.node):
        case ast.Name(id=name):
            return replace(site, variable=name)
        case ast.Subscript(
            value=ast.Name(id=name) as whole, slice=ast.Slice(lower=None, upper=None, step=None)
        ) if same(whole, site.subject) and site.conversion.element:
            statement, conversion = module.statement(site.node), site.conversion
            return Site(statement, whole, conversion.into(Container.LIST), name, in_place=True)
    return site


def assignment_target(module: Module, node: ast.AST) -> ast.expr | None:
    """Where a statement stores an expression, also as one of several side by side."""
    parent = module.parent(node)
    match parent:
        case ast.Assign(targets=[target]) | ast.AnnAssign(target=target) if parent.value is node:
            return target
        case ast.Tuple(elts=values) if isinstance(node, ast.expr):
            outer = assignment_target(module, parent)
            targets = outer.elts if isinstance(outer, ast.Tuple) else []
            if len(targets) == len(values) and ast.Starred not in map(type, [*targets, *values]):
                return targets[values.index(node)]
    return None
