"""Give a module one more name: an import beside another, an entry in `__all__`, a re-export."""

from __future__ import annotations

import ast
from pathlib import Path

from codemods.model import Edit, Fix, Import
from codemods.python import layout
from codemods.python.import_graph import closes_cycle
from codemods.python.imports import import_lines
from codemods.python.module import Module
from codemods.python.project import Project, Symbol, from_module
from codemods.python.source import Function
from codemods.python.spelling import module_name
from codemods.refactorings.make_tensor import runtime
from codemods.refactorings.make_tensor.helper import Helper
from codemods.refactorings.make_tensor.names import plain
from codemods.refactorings.make_tensor.roles import library_of

Support = tuple[tuple[Path, Fix], ...]


def stub_of(project: Project, module: Module) -> Module | None:
    """The `.pyi` file beside a module."""
    path = module.path.with_suffix(".pyi")
    return project.readable(path) if not module.is_stub and project.codebase.is_file(path) else None


def can_bind(project: Project, module: Module, name: str) -> bool:
    """Whether a new global of that name would hide nothing, here or through a star import."""
    if name in module.globals or module.scopes.references(name, None):
        return False
    if project.meanings(module, name, module.tree) or project.finder.submodule(module.path, name):
        return False
    others = (project.module_of(Symbol("", p)) for p in project.codebase.matching(name, r"\s\*"))
    return not any(other and _would_capture(project, other, module, name) for other in others)


def _would_capture(project: Project, other: Module, module: Module, name: str) -> bool:
    """Whether a star import of `other` would replace what it means by the name."""
    bound = [other.start(each.node) for each in other.globals.get(name, ())]
    if not project.meanings(other, name, other.tree):
        return False
    return any(
        other.start(star) > max(bound, default=-1) and module in _star_sources(project, other, star)
        for star in other.star_imports
    )


def _star_sources(project: Project, module: Module, star: ast.ImportFrom) -> list[Module]:
    sources: list[Module] = []
    pending = [(module, star)]
    for importer, statement in pending:
        source = project.module_of(project.imported(importer, from_module(statement)))
        if source and source not in sources:
            sources.append(source)
            pending += [(source, each) for each in source.star_imports]
    return sources


def import_beside(module: Module, anchor: ast.stmt, need: Import) -> Fix:
    """An import that runs when `anchor`, another import, does."""
    body = module.tree.body
    if anchor in body:
        earlier = body[: body.index(anchor)]
        joins = isinstance(anchor, ast.ImportFrom) and from_module(anchor) == need.module
        if joins and not any(isinstance(each, Function | ast.ClassDef) for each in earlier):
            return Fix((), (need,))
    (line,) = import_lines([need])
    start, end = module.span(anchor)
    rest = module.text[end : module.lines.end(end)].strip()
    if not layout.starts_line(module, start) or rest.startswith(";"):
        return Fix((Edit(end, end, f"; {line}"),))
    text = f"{layout.indent_at(module, start)}{line}\n"
    return Fix((layout.insert_lines(module, module.lines.next(end), text),))


def list_in_all(module: Module, helper: Helper) -> tuple[Edit, ...]:
    """Put the helper in `__all__` if the handle is there, in order if the list is sorted."""
    entry = (module.exported or {}).get(plain(helper.handle.name))
    holder = module.parent(entry) if entry else None
    if entry is None or not isinstance(holder, ast.List | ast.Tuple):
        return ()
    names = [str(getattr(each, "value", "")) for each in holder.elts]
    later = [each for each, name in zip(holder.elts, names, strict=True) if name > helper.name]
    following = later[0] if later and names == sorted(names) else None
    start, end = module.span(following or holder.elts[-1])
    text = module.code(entry).replace(plain(helper.handle.name), helper.name)
    gap = " "
    if layout.starts_line(module, start):
        gap = module.lines.newline(start) + layout.indent_at(module, start)
    if following:
        return (Edit(start, start, f"{text},{gap}"),)
    return (Edit(end, end, f",{gap}{text}"),)


def offer(project: Project, owner: Symbol, helper: Helper, depth: int = 8) -> Support | None:
    """The re-exports that make `owner.helper` the helper; None if that cannot be done.

    `depth` ends the search among modules that import the handle from each other.
    """
    module = project.module_of(owner)
    if module is not None and module is helper.home:
        return ()
    if [*map(runtime.canonical, project.member(owner, helper.name))] == [helper.symbol]:
        return ()
    if module is None or not depth or not _is_facade(project, module, helper):
        return None
    anchor = _handle_import(module, helper)
    if anchor is None:
        return None
    source = from_module(anchor)
    support = offer(project, project.imported(module, source), helper, depth - 1)
    if support is None:
        direct = module_name(project, module, helper.home.path) if helper.home else None
        if direct is None or closes_cycle(project, module, Import(direct, helper.name)):
            return None
        source, support = direct, ()
    for each in filter(None, (module, stub_of(project, module))):
        support += _reexport(each, source, helper)
    return support


def _is_facade(project: Project, module: Module, helper: Helper) -> bool:
    """Whether the module is a part of the library that passes on the handle, and may change."""
    public = module.path.stem == "__init__" or plain(helper.handle.name) in (module.exported or ())
    return (
        public
        and helper.home is not None
        and library_of(project, module.path) == library_of(project, helper.home.path)
        and module.path in project.codebase.paths
        and can_bind(project, module, helper.name)
    )


def _handle_import(module: Module, helper: Helper) -> ast.ImportFrom | None:
    match [module.parent(each.node) for each in module.globals.get(plain(helper.handle.name), ())]:
        case [ast.ImportFrom() as statement] if statement in module.tree.body:
            return statement
    return None


def _reexport(module: Module, source: str, helper: Helper) -> Support:
    anchor = _handle_import(module, helper)
    if anchor is None or helper.name in module.globals:
        return ()
    explicit = any(each.asname == each.name for each in anchor.names)
    need = Import(source, helper.name, helper.name if explicit else None)
    fix = import_beside(module, anchor, need)
    return ((module.path, Fix(fix.edits + list_in_all(module, helper), fix.imports)),)
