"""Work out the numbers in a version check, as the target release gives them."""

from __future__ import annotations

import ast
import re
import sys
from dataclasses import dataclass, replace

from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.table.guards.change import Change, last_word
from codemods.releases import Version, version

MAX_HOPS = 5
_NEWEST = (sys.maxsize,) * 3
_FIELDS = {"major": slice(0, 1), "minor": slice(1, 2), "micro": slice(2, 3)}
_SAME = ("release", "base_version", "public", "version", "parsed_version")
_SPLITS = ("split", "partition", "strip")
_LOOKUPS = ("version", "get_distribution")


@dataclass(frozen=True, slots=True)
class Numbers:
    """A version or a part of one."""

    parts: Version
    is_target: bool = False
    """It comes from the library, and not from a literal."""

    def __getitem__(self, span: slice) -> Numbers:
        return replace(self, parts=self.parts[span])


@dataclass(frozen=True, slots=True)
class VersionReader:
    """Follows the numbers through parsers, splits, slices and variables."""

    project: Project
    module: Module
    change: Change
    hops: int = 0

    def read(self, node: ast.expr) -> Numbers | None:
        """The numbers of an expression, if it is made from literals and the library's version."""
        match node:
            case ast.Constant(str() | int() | float() as value):
                found = re.match(r"\d+(\.\d+)*", str(value))
                return Numbers(version(found.group())) if found else None
            case ast.Tuple(elts=items) | ast.List(elts=items):
                return self._joined(items)
            case ast.ListComp(generators=[loop]) | ast.GeneratorExp(generators=[loop]):
                return self.read(loop.iter)
            case ast.Subscript():
                return self._item(node)
            case ast.Call():
                return self._call(node)
            case ast.Name() | ast.Attribute():
                return self._named(node)
        return None

    @property
    def _target(self) -> Numbers:
        return Numbers((*(self.change.release or _NEWEST), 0, 0)[:3], is_target=True)

    def _joined(self, items: list[ast.expr]) -> Numbers | None:
        found = [each for each in map(self.read, items) if each]
        if len(found) < len(items) or len({each.is_target for each in found}) != 1:
            return None
        parts = tuple(part for each in found for part in each.parts)
        return Numbers(parts, found[0].is_target)

    def _item(self, node: ast.Subscript) -> Numbers | None:
        whole = self.read(node.value)
        match node.slice:
            case ast.Constant(0) if _splits_off_suffix(node.value):
                return whole
            case ast.Constant(int() as index):
                return whole and whole[index : index + 1]
            case ast.Slice(lower=None | ast.Constant(0), upper=ast.Constant(int() as stop)):
                return whole and whole[:stop]
        return None

    def _call(self, node: ast.Call) -> Numbers | None:
        match node.args:
            case [ast.Constant(self.change.library)] if last_word(node.func) in _LOOKUPS:
                return self._target
        if isinstance(node.func, ast.Attribute) and (receiver := self.read(node.func.value)):
            return receiver if node.func.attr in _SPLITS else None
        if last_word(node.func) == "map":
            return self.read(node.args[-1]) if node.args else None
        return self._joined(node.args)

    def _named(self, node: ast.Name | ast.Attribute) -> Numbers | None:
        symbol = self.project.resolve(self.module, node)
        own = rf"{self.change.library}\.(\w*version\.)?(__version__|(full_|short_)?version)"
        names = set(symbol.names if symbol else ()) - {f"{self.change.library}.version"}
        if any(re.fullmatch(own, name) for name in names):
            return self._target
        if isinstance(node, ast.Attribute) and (node.attr in _FIELDS or node.attr in _SAME):
            whole = self.read(node.value)
            return whole and whole[_FIELDS.get(node.attr, slice(None))]
        module = self.project.module_of(symbol) if symbol else None
        if symbol and symbol.node and module and self.hops < MAX_HOPS:
            return replace(self, module=module, hops=self.hops + 1)._stored(symbol.node)
        return None

    def _stored(self, target: ast.AST) -> Numbers | None:
        if value := self.module.assigned_value(target):
            return self.read(value)
        targets = self.module.parent(target)
        if isinstance(targets, ast.Tuple | ast.List) and isinstance(target, ast.Name):
            whole, index = self._stored(targets), targets.elts.index(target)
            return whole and whole[index : index + 1]
        return None


def _splits_off_suffix(node: ast.expr) -> bool:
    """Whether this is a split such as `split("+")`, whose first item is the whole version."""
    match node:
        case ast.Call(func=ast.Attribute(attr="split" | "partition"), args=[ast.Constant(at), *_]):
            return at != "."
    return False
