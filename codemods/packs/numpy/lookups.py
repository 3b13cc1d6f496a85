"""Removed dictionaries by type: `cast`, `nbytes`, `sctypes` and `typeDict`."""

import ast
import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from codemods.codebase import Codebase
from codemods.edits import apply
from codemods.model import Finding, Fix
from codemods.packs.numpy.dtype_strings import modern
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.table.sites import Sites, Use
from codemods.python.table.template import NoFix, Template, Writer
from codemods.python.upgrades import Declaration, Example
from codemods.python.upgrades.helpers import Helpers
from codemods.python.upgrades.searches import Site, has_effects, leftover_import
from codemods.releases import Releases


@dataclass(frozen=True, kw_only=True)
class _Lookup(Declaration):
    """A top-level dictionary. `rewrite` gives the fix for one use, or raises `NoFix`."""

    rewrite: Callable[[Project, Module, ast.expr], Fix]
    assumes: Callable[[Module, ast.expr], str | None] | None = None
    """What the fix for one use assumes."""

    @property
    def old_names(self) -> Sequence[str]:
        return (self.name.replace("/", "."),)

    @property
    def triggers(self) -> tuple[str, ...]:
        return (self.name.partition("/")[2],)

    def find(self, path: Path, codebase: Codebase, releases: Releases) -> Iterator[Finding]:
        project, old = codebase.analysis(Project), self.old_names[0]
        if not re.search(rf"\bnumpy\b|\.\s*{self.triggers[0]}\s*\[", codebase.text(path)):
            return
        sites = Sites(project, project.module(path), self.change(releases, old))
        found = [self._site(sites, use) for use in (*sites.attributes(), *sites.names())]
        found += (site for alias in sites.imports() for site in leftover_import(sites, alias))
        yield from (site.finding(self, sites.module) for site in found)

    def _site(self, sites: Sites, use: Use) -> Site:
        try:
            fix = self.rewrite(sites.project, sites.module, use.node)
        except NoFix as reason:
            return Site(use.node, advice=str(reason))
        site = Site(use.node, fix, None if use.certain else "this is NumPy's table")
        return site.assuming(self.assumes(sites.module, use.node) if self.assumes else None)


def _entry(module: Module, table: ast.expr) -> ast.Subscript | None:
    """The expression that reads one entry of the table."""
    match parent := module.parent(table):
        case ast.Subscript(value, key, ast.Load()) if value is table:
            return None if isinstance(key, ast.Slice | ast.Tuple | ast.NamedExpr) else parent
    return None


def _filled(project: Project, module: Module, node: ast.expr, text: str, **parts: ast.AST) -> Fix:
    """Replace a node with a template, whose parameters stand for parts of the node."""
    if "#" in module.code(node):
        raise NoFix("a comment stands inside the expression")
    template, writer = Template.of(text, parts), Writer(project, module, node)
    source = template.source
    values = [source.replace(use, module.code(parts[use.id])) for use in template.parameters]
    return writer.replacement(node, apply(text, [*writer.localise(template), *values]))


def _cast(project: Project, module: Module, table: ast.expr) -> Fix:
    entry = _entry(module, table)
    if entry is None:
        raise NoFix("the whole table is used here")
    match call := module.call_of(entry):
        case ast.Call(args=[value], keywords=[]) if not has_effects(entry.slice):
            text = "numpy.asarray(x).astype(t)"
            return _filled(project, module, call, text, x=value, t=entry.slice)
    return _filled(project, module, entry, "functools.partial(numpy.array, dtype=t)", t=entry.slice)


def _nbytes(project: Project, module: Module, table: ast.expr) -> Fix:
    entry = _entry(module, table)
    if entry is None:
        raise NoFix("the whole table is used here")
    return _filled(project, module, entry, "numpy.dtype(t).itemsize", t=entry.slice)


_SCTYPES = {
    "int": "[numpy.int8, numpy.int16, numpy.int32, numpy.int64]",
    "uint": "[numpy.uint8, numpy.uint16, numpy.uint32, numpy.uint64]",
    "float": "[numpy.float16, numpy.float32, numpy.float64, numpy.longdouble]",
    "complex": "[numpy.complex64, numpy.complex128, numpy.clongdouble]",
    "others": "[bool, object, bytes, str, numpy.void]",
}


def _sctypes(project: Project, module: Module, table: ast.expr) -> Fix:
    entry = _entry(module, table)
    if entry and isinstance(entry.slice, ast.Constant) and entry.slice.value in _SCTYPES:
        return _filled(project, module, entry, _SCTYPES[str(entry.slice.value)])
    rows = "".join(f'        "{kind}": {types},\n' for kind, types in _SCTYPES.items())
    source = f"def _sctypes():\n    return {{\n{rows}    }}\n"
    helpers = Helpers(project, module, "numpy.sctypes")
    fix = Writer(project, module, table).replacement(table, helpers.provide(source, "_sctypes()"))
    return replace(fix, support=tuple((module.path, each) for each in helpers.fixes))


def _type_dict(project: Project, module: Module, table: ast.expr) -> Fix:
    match entry := _entry(module, table):
        case ast.Subscript(slice=ast.Constant(str(key))):
            return _filled(project, module, entry, f"numpy.dtype({json.dumps(modern(key))}).type")
        case ast.Subscript(slice=ast.Constant()):
            raise NoFix("write the scalar type that has this number")
    return _filled(project, module, table, "numpy.sctypeDict")


def _unseen_keys(module: Module, table: ast.expr) -> str | None:
    entry = _entry(module, table)
    if entry and isinstance(entry.slice, ast.Constant):
        return None
    return 'the keys are current names such as "float32": `sctypeDict` has no codes such as "f"'


RULES = [
    _Lookup(
        name="numpy/typeDict",
        summary="`numpy.dtype(key).type` or `numpy.sctypeDict` replaces `numpy.typeDict`.",
        rewrite=_type_dict,
        assumes=_unseen_keys,
        examples=[
            Example("np.typeDict['f'](2), np.typeDict['i2'](3), np.typeDict['float_'](1)", "1.19"),
            Example("[np.typeDict[name](2) for name in ('float32', 'uint8')]", "1.19"),
        ],
    ),
    _Lookup(
        name="numpy/cast",
        summary="`numpy.asarray(x).astype(t)` replaces `numpy.cast[t](x)`.",
        rewrite=_cast,
        examples=[
            Example("np.cast[int](v), np.cast['f']([1, 2]), np.cast[float](v) is v", "1.26"),
            Example("narrow = np.cast[np.int8]\nnarrow(v), narrow(2.5)", "1.26"),
        ],
    ),
    _Lookup(
        name="numpy/nbytes",
        summary="`numpy.dtype(t).itemsize` replaces `numpy.nbytes[t]`.",
        rewrite=_nbytes,
        examples=[
            Example("np.nbytes[np.float32], np.nbytes[v.dtype] ** 2, np.nbytes['u1']", "1.26")
        ],
    ),
    _Lookup(
        name="numpy/sctypes",
        summary="`numpy.sctypes` is gone: list the types.",
        rewrite=_sctypes,
        examples=[
            Example("[np.dtype(t).name for t in np.sctypes['float'] + np.sctypes['uint']]", "1.26"),
            Example("{k: [np.dtype(t).name for t in x] for k, x in np.sctypes.items()}", "1.26"),
        ],
    ),
]
