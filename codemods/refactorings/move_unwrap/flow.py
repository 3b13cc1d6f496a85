"""Follows a converted value through the function that converts it."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field

from codemods.python.module import Module
from codemods.refactorings.move_unwrap.conversions import Container, Conversion, UnmovableError
from codemods.refactorings.move_unwrap.names import Converter
from codemods.refactorings.move_unwrap.sites import (
    Site,
    builtin,
    display_site,
    expression_site,
    repacked,
    unpacked,
    with_variable,
)
from codemods.refactorings.move_unwrap.statements import statement_site

Argument = ast.expr | ast.keyword
_LOOPS = (ast.For, ast.While, ast.ListComp, ast.GeneratorExp)


@dataclass(frozen=True)
class Delivery:
    """A converted value that is an argument of a call."""

    call: ast.Call
    argument: Argument
    conversion: Conversion
    site: Site

    @property
    def is_spread(self) -> bool:
        """Whether it is passed with `*` or `**`."""
        return is_spread(self.argument)


def is_spread(argument: ast.AST) -> bool:
    """Whether an argument has `*` or `**`."""
    return isinstance(argument, ast.Starred) or getattr(argument, "arg", "") is None


@dataclass
class Flow:
    """Where the value of one site goes."""

    site: Site
    deliveries: list[Delivery] = field(default_factory=list)
    reads: list[ast.AST] = field(default_factory=list)
    """The other places that see the converted value."""
    mixed: list[ast.Name] = field(default_factory=list)
    """Uses of the variable that may also see another value."""
    uses: list[ast.Name] = field(default_factory=list)
    """All uses of the variable."""


def flows(
    module: Module, scope: ast.AST, converter: Converter
) -> tuple[list[Flow], list[UnmovableError]]:
    """The conversions under a node, and those that have a form that cannot move."""
    inner: dict[ast.AST, Site] = {}
    errors = []
    for reference in converter.references(module, scope):
        try:
            if site := expression_site(module, converter, reference):
                inner.setdefault(site.node, site)
        except UnmovableError as error:
            errors.append(error)
    outer = [s for s in inner.values() if not _is_part(module, s, inner)]
    sites: dict[ast.AST, Site] = {}
    for site in outer:
        try:
            whole = statement_site(module, outer, site) or with_variable(
                module, display_site(module, outer, site) or site
            )
            sites.setdefault(whole.node, whole)
        except UnmovableError as error:
            errors.append(error)
    return [_follow(module, each) for each in sites.values()], errors


def _is_part(module: Module, site: Site, sites: dict[ast.AST, Site]) -> bool:
    """Whether the site belongs to what a wider one does to its subject."""
    around = (sites[each] for each in module.ancestors(site.node) if each in sites)
    return any(not module.encloses(each.subject, site.node) for each in around)


def _follow(module: Module, site: Site) -> Flow:
    flow = Flow(site)
    variables = {site.variable: site.conversion} if site.variable else {}
    if site.conversion.element:
        variables |= dict.fromkeys(unpacked(module, site), site.conversion.element)
    if not variables:
        _arrive(module, flow, site.node, site.conversion)
    for name, conversion in variables.items():
        for use, is_certain in _later_uses(module, site, name):
            flow.uses.append(use)
            flow.mixed += [] if is_certain else [use]
            _arrive(module, flow, use, conversion)
    return flow


def _arrive(module: Module, flow: Flow, node: ast.AST, conversion: Conversion) -> None:
    parent = module.parent(node)
    if new := repacked(module, node, conversion):
        _arrive(module, flow, parent, new)
        return
    if builtin(module, parent) == "len" and conversion.container not in (None, Container.ITERATOR):
        return
    is_indexed = isinstance(parent, ast.Subscript) and isinstance(parent.ctx, ast.Load)
    if is_indexed and conversion.element and node in flow.uses:
        index = getattr(parent, "slice", None)
        if isinstance(index, ast.Slice | ast.Constant):
            _arrive(
                module, flow, parent, conversion if type(index) is ast.Slice else conversion.element
            )
            return
    argument = parent if isinstance(parent, ast.Starred | ast.keyword) else node
    call = module.parent(argument)
    is_passed = isinstance(call, ast.Call) and call.func is not argument
    if is_passed and isinstance(call, ast.Call) and isinstance(argument, Argument):
        flow.deliveries.append(Delivery(call, argument, conversion, flow.site))
    else:
        flow.reads.append(node)


def _later_uses(module: Module, site: Site, name: str) -> Iterator[tuple[ast.Name, bool]]:
    """The reads of the variable that may see the converted value, and whether they must."""
    scopes, statement = module.scopes, module.statement(site.node)
    owner = scopes.owner(name, statement)
    bindings = owner.bindings[name] if owner else []
    own = {each for each in bindings if module.encloses(statement, each.node)}
    held = own if isinstance(site.node, ast.expr) else own | {*scopes.reaching(name, statement)}
    block = module.block(statement)
    following = block[block.index(statement) + 1 :]
    loops = [each for each in module.ancestors(statement) if isinstance(each, ast.For | ast.While)]
    is_repeated = bool(loops) and not any(module.encloses(loops[0], b.node) for b in held - own)
    is_shared = owner is not scopes.around(statement) or any(each.remote for each in bindings)
    for use in scopes.references(name, owner):
        if isinstance(module.parent(use), ast.AugAssign) or isinstance(use.ctx, ast.Load):
            reaching = set(scopes.reaching(name, use))
            is_later = module.start(use) >= module.end(statement)
            is_again = is_repeated and module.encloses(loops[-1], use)
            is_deferred = scopes.around(use).node is not scopes.around(statement).node and (
                not module.encloses(statement, use) and len(reaching) == len(bindings)
            )
            if reaching & held and (is_later or is_again or is_deferred):
                follows = any(module.encloses(each, use) for each in following)
                yield use, follows and reaching <= held and not is_shared


def is_passed_twice(module: Module, flow: Flow) -> bool:
    """Whether more than one call may get the value that one conversion made."""
    calls = sorted((each.call for each in flow.deliveries), key=module.start)
    going_on = [each for each in calls if not isinstance(module.statement(each), ast.Return)]
    return any(
        isinstance(each, _LOOPS) and not module.encloses(each, flow.site.node)
        for call in going_on
        for each in module.ancestors(call)
    ) or any(
        not _are_alternatives(module, call, later)
        for call in going_on
        for later in calls[calls.index(call) + 1 :]
    )


def _are_alternatives(module: Module, first: ast.AST, second: ast.AST) -> bool:
    """Whether two nodes stand in different branches."""
    shared = next(each for each in module.ancestors(first) if module.encloses(each, second))
    if isinstance(shared, ast.If):
        in_body = [any(module.encloses(s, each) for s in shared.body) for each in (first, second)]
        return in_body == [True, False]
    return isinstance(shared, ast.Match | ast.IfExp)


def results(module: Module, node: ast.AST) -> list[ast.AST]:
    """An expression, and the uses of the variables that are computed from it."""
    found = [node]
    for each in found:
        statement = module.statement(each)
        for target in statement.targets if isinstance(statement, ast.Assign) else ():
            for name in (part for part in ast.walk(target) if isinstance(part, ast.Name)):
                found += [
                    use
                    for use in module.names[name.id]
                    if use not in found
                    and isinstance(use.ctx, ast.Load)
                    and any(b.node is name for b in module.scopes.reaching(use.id, use))
                ]
    return found
