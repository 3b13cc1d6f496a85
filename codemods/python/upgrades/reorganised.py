"""Modules whose members now live in other modules."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import Edit, Finding, Fix
from codemods.python import clues, layout
from codemods.python.imports import import_of
from codemods.python.module import Module
from codemods.python.project import Project, from_module
from codemods.python.scopes import bound_name
from codemods.python.table.sites import Sites
from codemods.python.upgrades.decisions import Manual, Rewrite
from codemods.python.upgrades.declaration import Declaration
from codemods.python.upgrades.renamed import Renamed
from codemods.python.upgrades.searches import Site, leftover_import
from codemods.releases import Releases

Place = str | Rewrite | Manual | None
"""What to write for a member. None if it has not moved."""


@dataclass(frozen=True, kw_only=True)
class Reorganised(Declaration):
    """Each member that a file uses is renamed, and the imports of the old modules go."""

    package: str
    """The dotted name that all the modules start with."""
    gone: Mapping[str, str | None]
    """The modules not to use any more, each with the one that a star import should name."""
    thinned: Collection[str] = ()
    """The modules that stay, but have lost members."""
    locate: Callable[[str, str], Place]
    """Given a module and the name of a member, says where that is now."""

    @property
    def triggers(self) -> tuple[str, ...]:
        """The last part of the package's name."""
        return (self.package.rpartition(".")[2],)

    @property
    def sightings(self) -> tuple[str, ...]:
        """The package."""
        return (self.package,)

    def find(self, path: Path, codebase: Codebase, releases: Releases) -> Iterator[Finding]:
        """Locate the sites of one file."""
        if not self._may_hold(codebase.text(path)):
            return
        project = codebase.analysis(Project)
        module = project.module(path)
        moved = list(self._whole_statements(project, module, releases))
        yield from (site.finding(self, module) for site in moved)
        for old in sorted(set(self._mentioned(project, module))):
            if old in self.gone:
                found = _module_uses(self._sites(project, module, old, releases), old)
                yield from (site.finding(self, module) for site in found)
            elif member := self._member(old):
                findings = member.find(path, codebase, releases)
                yield from (each for each in findings if not _inside(module, moved, each))

    def _may_hold(self, text: str) -> bool:
        """Words such as `utils` are common, so the file must name the parent package too."""
        parent, _, word = self.package.rpartition(".")
        return parent in text or f"{parent.partition('.')[2]}.{word}." in text

    def _sites(self, project: Project, module: Module, old: str, releases: Releases) -> Sites:
        new = tuple(filter(None, [self.gone.get(old)]))
        return Sites(project, module, self.change(releases, old, new))

    def _mentioned(self, project: Project, module: Module) -> Iterator[str]:
        """The old modules, and the members of any affected module, that the file names."""
        word = self.triggers[0]
        nearby = module.holding(word)
        names = [alias.name for each in nearby.nodes(ast.Import) for alias in each.names]
        for statement in nearby.nodes(ast.ImportFrom):
            origin = from_module(statement)
            names += (f"{origin}.{each.name}" for each in statement.names if each.name != "*")
        roots = {
            bound_name(alias)
            for alias in nearby.nodes(ast.alias)
            if word in (*import_of(module, alias).module.split("."), alias.name)
        }
        for node in module.near(*map(clues.word, sorted({word, *roots} - {"*"}))).nodes(
            ast.Attribute
        ):
            root, *rest = _path(node)
            if root in roots or word in rest:
                names += (x for each in project.candidates(module, node) for x in each.names)
        owners = {*self.gone, *self.thinned}
        return (name for name in names if name in self.gone or name.rpartition(".")[0] in owners)

    def _member(self, old: str) -> Renamed | None:
        owner, _, name = old.rpartition(".")
        place = self.locate(owner, name)
        if place is None or place == old:
            return None
        if isinstance(place, Manual):
            summary = f"`{old}` is {self.fate.value}: {place.advice}"
            return Renamed(name=self.name, summary=summary, fate=self.fate, old=old, new=None)
        rewrite = Rewrite(place) if isinstance(place, str) else place
        return Renamed(
            name=self.name,
            summary=f"Replace `{old}` with `{rewrite.template}`",
            fate=self.fate,
            old=old,
            new=rewrite.template,
            assumes=rewrite.assumes,
            is_alias=True,
        )

    def _whole_statements(
        self, project: Project, module: Module, releases: Releases
    ) -> Iterator[Site]:
        """The `from` imports of old modules in which only the module has to change."""
        for statement in module.holding(self.triggers[0]).nodes(ast.ImportFrom):
            old = from_module(statement)
            if old not in self.gone:
                continue
            if statement not in self._sites(project, module, old, releases).module_imports():
                continue
            if statement.names[0].name == "*":
                yield self._star(module, statement)
            elif home := self._common_home(project, module, statement, releases):
                yield Site(statement, _moved(module, statement, home))

    def _star(self, module: Module, statement: ast.ImportFrom) -> Site:
        home = self.gone[from_module(statement)]
        if home is None:
            return Site(statement, advice="import the names that you use one by one")
        assumes = f"the further names of `{home}` hide none that this file uses"
        return Site(statement, _moved(module, statement, home), assumes)

    def _common_home(
        self, project: Project, module: Module, statement: ast.ImportFrom, releases: Releases
    ) -> str | None:
        """The module that has all the imported names now, if none stands in a version guard."""
        old, homes = from_module(statement), set()
        for alias in statement.names:
            dotted = f"{old}.{alias.name}"
            place = None if dotted in self.gone else self.locate(old, alias.name)
            if not isinstance(place, str) or not place.endswith(f".{alias.name}"):
                return None
            change = self.change(releases, dotted, [place])
            if alias not in Sites(project, module, change).imports():
                return None
            homes.add(place.rpartition(".")[0])
        return homes.pop() if len(homes) == 1 else None


def _module_uses(sites: Sites, old: str) -> Iterator[Site]:
    """Where a module itself, and not a member, is the site."""
    module, uses = sites.module, [*sites.attributes(), *sites.names()]
    for use in uses:
        if not isinstance(module.parent(use.node), ast.Attribute):
            yield Site(use.node, advice="the module is used as a value here")
    for alias in sites.imports():
        yield from leftover_import(sites, alias)
    for node in sites.module_imports():
        if isinstance(node, ast.alias) and node.name == old:
            if node.asname:
                yield from leftover_import(sites, node)
            elif not uses:
                yield Site(node, _package_import(module, node))


def _path(node: ast.expr) -> list[str]:
    """The parts of a dotted name. The first is empty if it starts with another expression."""
    if isinstance(node, ast.Attribute):
        return [*_path(node.value), node.attr]
    return [node.id if isinstance(node, ast.Name) else ""]


def _inside(module: Module, sites: Collection[Site], finding: Finding) -> bool:
    return any(module.start(each.node) <= finding.start < module.end(each.node) for each in sites)


def _moved(module: Module, statement: ast.ImportFrom, home: str) -> Fix:
    start = module.start(statement)
    keyword = re.compile(r"\bimport\b").search(module.text, start)
    assert keyword is not None
    return Fix((Edit(start, keyword.start(), f"from {home} "),))


def _package_import(module: Module, alias: ast.alias) -> Fix:
    """Turn `import lib.old` into `import lib`, unless that line is there already."""
    package, statement = bound_name(alias), module.statement(alias)
    block = module.block(statement)
    earlier = {ast.unparse(each) for each in block[: block.index(statement)]}
    if f"import {package}" in earlier and module.code(statement).endswith(f"import {alias.name}"):
        return Fix(tuple(layout.remove_statements(module, [statement])))
    return Fix((module.replace(alias, package),), releases=(package,))
