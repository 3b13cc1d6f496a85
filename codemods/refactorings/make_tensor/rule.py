"""The rule: for each site, what its fix promises and what it consists of."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import Finding, Fix, Rule, Safety
from codemods.python.project import Symbol
from codemods.refactorings.make_tensor.access import Accessor
from codemods.refactorings.make_tensor.call_text import rewrite
from codemods.refactorings.make_tensor.definition import ObstacleError, define
from codemods.refactorings.make_tensor.helper import Helper, helper_for, pointer_behind
from codemods.refactorings.make_tensor.names import MakeTensorNames, plain
from codemods.refactorings.make_tensor.roles import Roles
from codemods.refactorings.make_tensor.sites import Site, site_at

_EXPLANATION = """\
Rewrites `{handle}({factory}(Impl, ...))` and `{handle}({pointer}(Impl(...)))` to \
`{helper}(Impl, ...)`, where Impl is `{impl}` or a subclass. If the library has no such helper, \
one is added beside the handle.

A pointer held in a variable that is used once is an unsafe fix, since a reference goes. \
Shared or released pointers, subclasses of the handle and other pointer targets are left alone."""


class MakeTensor(Rule):
    """Replaces hand-made constructions of a handle with calls of the helper."""

    name = "make-tensor"
    is_checked_by_line = False

    def __init__(self, names: MakeTensorNames) -> None:
        self._names = names
        self.summary = f"Build a new `{plain(names.handle)}` with `{plain(names.helper)}`"
        self.explanation = _EXPLANATION.format_map(vars(names))
        self.triggers = self.sightings = (
            plain(names.factory),
            plain(names.pointer),
            plain(names.impl),
        )

    def find(self, path: Path, codebase: Codebase) -> Iterator[Finding]:
        """Locate the constructions of one file."""
        roles, helpers = codebase.analysis(self._start)
        module = roles.project.module(path)
        for call in module.nodes(ast.Call):
            if site := site_at(roles, module, call):
                if site.handle not in helpers:
                    helpers[site.handle] = helper_for(roles, site.handle)
                helper = helpers[site.handle]
                if helper and _makes_same_pointer(roles, site, helper):
                    yield self._finding(roles, site, helper)

    def _start(self, codebase: Codebase) -> tuple[Roles, dict[Symbol, Helper | None]]:
        return Roles(codebase, self._names), {}

    def _finding(self, roles: Roles, site: Site, helper: Helper) -> Finding:
        where = self.name, site.module.path, *site.module.span(site.call)
        message = f"`{helper.name}` builds this handle in one call"
        try:
            assumptions = list(_assumptions(roles, site, helper))
            fix = _fix(roles, site, helper)
        except ObstacleError as obstacle:
            return Finding(*where, f"{message}, but {obstacle}")
        if assumptions:
            message = f"{message}, assuming that {' and that '.join(assumptions)}"
        return Finding(*where, message, Safety.UNSAFE if assumptions else Safety.SAFE, fix)


def _makes_same_pointer(roles: Roles, site: Site, helper: Helper) -> bool:
    """Whether the site uses the helper's own factory or pointer class, and not a namesake."""
    made = site.allocation
    if made.maker == helper.maker:
        return True
    if made.by_factory == roles.is_called(site.module, helper.maker, roles.names.factory):
        return False
    factory, pointer = (made.maker, helper.maker) if made.by_factory else (helper.maker, made.maker)
    behind = pointer_behind(roles, factory)
    return behind == pointer if behind else factory.path == pointer.path


def _assumptions(roles: Roles, site: Site, helper: Helper) -> Iterator[str]:
    """What has to hold for the rewrite to be faithful. Raises `ObstacleError`."""
    made = site.allocation
    if site.assignment:
        yield "nothing counts on the reference that the pointer variable holds"
    if made.maker != helper.maker and not all(
        pointer_behind(roles, each) for each in (made.maker, helper.maker)
    ):
        yield f"`{plain(roles.names.factory)}` does no more than wrap a new object in a pointer"
    keywords = [each.arg for each in made.keywords]
    if keywords and not helper.takes_keywords:
        raise ObstacleError("it takes no keyword arguments; give it `**kwargs`")
    for name in _reserved(roles, site, helper):
        if name in keywords:
            raise ObstacleError(
                f"the keyword `{name}` would collide with the parameter for the class; "
                "make that parameter positional-only"
            )
        if None in keywords and roles.may_take(site.impl, name):
            yield f"the unpacked keywords do not include `{name}`"


def _reserved(roles: Roles, site: Site, helper: Helper) -> list[str]:
    """The keywords that reach the class now, but would not get through the helper."""
    passes = (each for each in (helper.symbol, helper.maker) if each)
    names = {roles.first_keyword(s) for s in passes if isinstance(s.node, ast.FunctionDef)}
    if site.allocation.by_factory:
        names.discard(roles.first_keyword(site.allocation.maker))
    return sorted(filter(None, names))


def _fix(roles: Roles, site: Site, helper: Helper) -> Fix:
    definition = define(roles, helper)
    callee, access = Accessor(roles.project, site, helper).access()
    dropped = filter(None, (site.call.func, site.allocation.whole.func, site.assignment))
    names = (n.id for each in dropped for n in ast.walk(each) if isinstance(n, ast.Name))
    return Fix(
        (*access.edits, *rewrite(site, callee)),
        access.imports,
        tuple(dict.fromkeys(names)),
        definition + access.support,
    )
