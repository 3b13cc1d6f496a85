"""Trace an expression for an implementation back to the handle that it came from."""

from __future__ import annotations

import ast
from dataclasses import dataclass, replace

from codemods.model import Edit
from codemods.python import functions
from codemods.python.classes import Class
from codemods.python.module import Module
from codemods.python.scopes import Binding
from codemods.python.values import UNKNOWN, Instance
from codemods.refactorings.move_method.move import Move, Receiver
from codemods.refactorings.move_method.rebinding import Rebinding


@dataclass(frozen=True)
class Route:
    """How to turn an expression for an implementation into one for its handle."""

    handle: ast.expr
    edits: tuple[Edit, ...] = ()
    rivals: tuple[str, ...] = ()
    """Other classes that `handle` may be, since its type is not known."""
    alias: tuple[ast.Name, Binding] | None = None
    """The local variable that the route goes through, and where it was assigned."""
    stale: bool = False
    """The alias may have outlived the handle's hold on that implementation."""


class Routes:
    """Finds routes for one move."""

    def __init__(self, move: Move) -> None:
        self._move = move
        self._classes = move.inference.classes
        self._rivals: dict[tuple[str, str], tuple[str, ...]] = {}
        self.rebinding = Rebinding(move.inference.project)

    def find(self, module: Module, node: ast.expr, wanted: str) -> Route | None:
        """The route of an expression of which the attribute `wanted` is asked."""
        move = self._move
        if move.becomes_handle(module, node):
            return Route(node)
        if base := move.holder.base(module, node):
            steps = move.holder.links(module, node)
            rivals = self._rivals_of(module, base, steps[-1], wanted)
            edits = tuple(_without(module, step) for step in steps)
            return None if rivals is None else Route(base, edits, rivals)
        if (pointer := move.holder.dereferenced(node)) and isinstance(pointer, ast.Name):
            route = self.find(module, pointer, wanted)
            tail = Edit(module.end(pointer), module.end(node), "")
            whole = module.start(pointer) == module.start(node)
            return replace(route, edits=(*route.edits, tail)) if route and whole else None
        return self._through_alias(module, node, wanted) if isinstance(node, ast.Name) else None

    def _through_alias(self, module: Module, use: ast.Name, wanted: str) -> Route | None:
        bindings = module.scopes.reaching(use.id, use)
        value = module.assigned_value(bindings[0].node) if len(bindings) == 1 else None
        if value is None or module.start(value) > module.start(use):
            return None
        route = self.find(module, value, wanted) if value is not use else None
        if route is None or module.encloses(value, use):
            return None
        handle = route.handle
        attributes = [self._move.holder.field] if handle is not value or route.alias else []
        root = handle
        while isinstance(root, ast.Attribute):
            attributes.append(functions.real_name(module, root, root.attr))
            root = root.value
        reaching = module.scopes.reaching
        steady = (
            isinstance(root, ast.Name)
            and reaching(root.id, root) == reaching(root.id, use)
            and not self._is_reassigned(module, root, value, use)
            and not any(self.rebinding.between(module, value, use, each) for each in attributes)
        )
        edits = (module.replace(use, ast.unparse(handle)),)
        return Route(handle, edits, route.rivals, (use, bindings[0]), route.stale or not steady)

    def _is_reassigned(
        self, module: Module, root: ast.Name, value: ast.expr, use: ast.Name
    ) -> bool:
        """Whether the handle's variable may change while the alias keeps its value."""
        bindings = module.scopes.reaching(root.id, use)
        deferred = module.scopes.around(use) is not module.scopes.around(value)
        loops = (ast.For, ast.AsyncFor, ast.While, ast.comprehension)
        repeated = [each for each in module.ancestors(value) if isinstance(each, loops)]
        fresh = all(module.scopes.dominates(b, use) for b in module.scopes.reaching(use.id, use))
        outlives = bool(repeated) and (deferred or not fresh)
        return any(
            each.remote
            or module.start(value) < module.start(each.node) < module.start(use)
            or (outlives and module.encloses(repeated[-1], each.node))
            for each in bindings
        )

    def _rivals_of(
        self, module: Module, base: ast.expr, link: ast.expr, wanted: str
    ) -> tuple[str, ...] | None:
        """What `base` may be other than a handle; None if it is known not to be one."""
        move = self._move
        values = move.inference.values(module, base)
        others = [
            each
            for each in values - UNKNOWN
            if not (isinstance(each, Instance) and move.handle in self._classes.lineage(each.cls))
        ]
        if len(others) == len(values):
            return None
        names = [each.cls.name if isinstance(each, Instance) else "object" for each in others]
        if values & UNKNOWN:
            names += self._fitting(
                functions.real_name(module, link, functions.last_name(link)), wanted
            )
        return tuple(sorted(set(names)))

    def _fitting(self, link: str, wanted: str) -> tuple[str, ...]:
        """The other classes of the project on which `x.link.wanted` could work."""
        if (link, wanted) not in self._rivals:
            pattern = rf"\b{link}\s*(?:[:,]|=[^=])|\bdef\s+{link}\b"
            self._rivals[link, wanted] = tuple(
                cls.name
                for module in self._move.inference.project.matching(link, pattern)
                for cls in self._classes.inside(module)
                if link in cls.members and not module.is_stub and self._fits(cls, link, wanted)
            )
        return self._rivals[link, wanted]

    def _fits(self, cls: Class, link: str, wanted: str) -> bool:
        move, classes = self._move, self._classes
        if move.handle in classes.lineage(cls):
            return False
        if cls in classes.lineage(move.handle):
            related = {*classes.lineage(move.handle), *classes.subclasses(move.handle)}
            return any(each not in related for each in classes.subclasses(cls))
        return bool(cls.functions(link)) or any(
            move.judge(value, wanted) is not Receiver.OTHER
            or (isinstance(value, Instance) and classes.owner(value.cls, wanted))
            for value in move.inference.member(cls, link)
        )


def _without(module: Module, step: ast.Attribute | ast.Call) -> Edit:
    """Remove the `.name` or `()` that a step adds, leaving parentheses and comments."""
    inner = step.func if isinstance(step, ast.Call) else step.value
    start = module.text.rindex("(" if isinstance(step, ast.Call) else ".", 0, module.end(step))
    gap = module.text[module.end(inner) : start]
    if "#" not in gap:
        start -= len(gap) - len(gap.rstrip(" \t\r\n\\"))
    return Edit(start, module.end(step), "")
