"""Tells the probe where the sites are, and what it may do with their forms."""

import ast
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from migrate.verify.lines.site import Form, Operand, Origin, Site, Unchecked
from migrate.verify.workspace import Workspace

_PURE_MODULES = {"torch", "numpy", "cupy", "math", "operator"}
_IMPURE_BUILTINS = {"print", "open", "input", "exec", "eval", "next", "setattr", "delattr"}
_IMPURE_ATTRIBUTES = {
    *("backward", "register_hook", "share_memory_", "distributed", "hub"),
    *("save", "savez", "savez_compressed", "savetxt", "tofile", "dump", "memmap"),
    *("load", "loadtxt", "genfromtxt", "fromfile"),
    *("seed", "manual_seed", "seterr", "use_deterministic_algorithms"),
}


class ProbePlan:
    """The plan for `probe.lines.start`, in two parts so that the command can start early.

    The outline names the files that may have sites. A process that loads one waits for the sites.
    """

    def __init__(self, workspace: Workspace, paths: Iterable[Path]) -> None:
        self._copies = {
            path: os.path.realpath(workspace.copy_of(workspace.root / path)) for path in paths
        }
        self._file = workspace.scratch / "sites.json"
        self._draft = workspace.scratch / "sites.json.draft"
        self._draft.touch()
        self.outline = {"files": list(self._copies.values()), "sites": str(self._file)}

    def deliver(self, sites: Sequence[Site | Unchecked], origins: Sequence[Origin]) -> None:
        """Hand over the sites. A site's id is its index, and that of its origin."""
        files: dict[str, list[int]] = {}
        for number, site in enumerate(sites):
            if site.at is not None:
                files.setdefault(self._copies[site.path], []).append(number)
        plans = [
            _site(site, origin) if isinstance(site, Site) else {"at": site.at}
            for site, origin in zip(sites, origins, strict=True)
        ]
        self._draft.write_text(json.dumps({"files": files, "sites": plans}), encoding="utf-8")
        self._draft.replace(self._file)


def _site(site: Site, origin: Origin) -> dict[str, object]:
    new = list(ast.walk(_parse(site.new.code)))
    variables = [
        node.id
        for operand in site.operands
        if _chain(operand.source) or not operand.at
        for node in ast.walk(_parse(operand.source))
        if isinstance(node, ast.Name)
    ]
    return {
        "at": site.at,
        "old": _form(site.old),
        "new": _form(site.new),
        "operands": [_operand(operand, site) for operand in site.operands],
        "variables": list(dict.fromkeys(variables)),
        "tries_old": not origin.is_changed,
        "family": ",".join(sorted({fix.rule for fix in site.fixes})) if origin.is_built_in else "",
        "is_stepwise": any(isinstance(node, ast.Call) for node in new[2:]),
        "counts_references": any(
            isinstance(node, ast.Attribute)
            and node.attr == "resize"
            and ast.unparse(node.value) not in site.new.imports
            for node in new
        ),
    }


def _operand(operand: Operand, site: Site) -> dict[str, object]:
    chain = _chain(operand.source)
    return {
        "name": operand.name,
        "source": operand.source,
        "at": operand.at,
        "chain": chain,
        "is_variable": len(chain) == 1,
        "methods": [attribute for name, attribute in site.methods if name == operand.name],
    }


def _form(form: Form) -> dict[str, object]:
    tree = _parse(form.code)
    nodes = [*ast.walk(tree), *ast.walk(ast.parse(form.definitions))]
    return {
        "code": form.code,
        "imports": dict(form.imports),
        "definitions": form.definitions,
        "is_statement": isinstance(tree, ast.Module),
        "names": sorted(set(_imported_names(nodes, form))),
        "is_pure": all(name.partition(".")[0] in _PURE_MODULES for name in form.imports.values())
        and not any(map(_has_effects, nodes)),
    }


def _has_effects(node: ast.AST) -> bool:
    """Whether a node may do more than compute with the operands."""
    match node:
        case ast.Name(id=name):
            return name in _IMPURE_BUILTINS
        case ast.Attribute(attr=name):
            return name in _IMPURE_ATTRIBUTES or (name.startswith("set_") and name != "set_")
    return False


def _imported_names(nodes: Sequence[ast.AST], form: Form) -> Iterator[str]:
    for node in nodes:
        first, *rest = _links(node) or [""]
        if first in form.imports:
            yield ".".join([form.imports[first], *rest])


def _parse(code: str) -> ast.Expression | ast.Module:
    """An expression, which may span lines, or else a statement."""
    for text in (f"({code}\n)", f"({code}\n,)"):
        try:
            return ast.parse(text, mode="eval")
        except SyntaxError:
            continue
    return ast.parse(code)


def _chain(source: str) -> list[str]:
    """The names in `a.b.c`, or none for other code."""
    try:
        return _links(ast.parse(f"({source}\n)", mode="eval").body)
    except SyntaxError:
        return []


def _links(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(id=name):
            return [name]
        case ast.Attribute(value=value, attr=name) if links := _links(value):
            return [*links, name]
    return []
