"""Whether a handle may get another implementation between two points in the code."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from codemods.python import functions
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.source import Function

_CONSTRUCTORS = ("__init__", "__new__", "__post_init__", "__setstate__", "__del__")
_LOOPS = (ast.For, ast.AsyncFor, ast.While)


class Rebinding:
    """Finds, by name, the functions that assign an attribute or call one that does."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._writers: dict[str, set[str]] = {}

    def writers(self, attribute: str) -> set[str]:
        """The names of functions after whose call the attribute may have another value."""
        if attribute not in self._writers:
            plain = attribute if attribute.startswith("__") else attribute.rpartition("__")[2]
            modules = list(
                self._project.matching(plain, rf"\._*\w*{re.escape(plain)}\b", is_part=True)
            )
            found = {
                function.name
                for module in modules
                for node in _stores(module, attribute)
                if (function := functions.enclosing_function(module, node))
                and not _is_fresh(module, node.value)
            }.difference(_CONSTRUCTORS)
            self._writers[attribute] = _with_callers(modules, found)
        return self._writers[attribute]

    def between(self, module: Module, first: ast.AST, last: ast.AST, attribute: str) -> bool:
        """Whether code that may run after `first` and before `last` may assign the attribute."""
        scope = module.scopes.around(first)
        around = list(module.ancestors(last))
        loops = [n for n in around if isinstance(n, _LOOPS) and not module.encloses(n, first)]
        deferred = any(
            isinstance(each, Function | ast.Lambda) and not module.encloses(each, first)
            for each in around
        )
        if deferred and scope.parent is None:
            return bool(self.writers(attribute)) or any(
                not functions.enclosing_function(module, each)
                for each in _stores(module, attribute)
            )
        start = module.end(first)
        end = module.end(loops[-1]) if loops else module.start(last)
        end = module.end(scope.node) if deferred else end
        if any(start <= module.start(each) < end for each in _stores(module, attribute)):
            return True
        return any(
            start <= module.start(call)
            and module.end(call) <= end
            and functions.last_name(call) in self.writers(attribute)
            for call in module.nodes(ast.Call)
        )


def _stores(module: Module, attribute: str) -> Iterator[ast.Attribute]:
    for name, nodes in module.attributes.items():
        for node in nodes if attribute.endswith(name) else ():
            is_store = not isinstance(node.ctx, ast.Load)
            if is_store and functions.real_name(module, node, name) == attribute:
                yield node


def _is_fresh(module: Module, owner: ast.expr) -> bool:
    """Whether the object was just made with `__new__`, so that the store constructs it."""
    bindings = module.scopes.reaching(owner.id, owner) if isinstance(owner, ast.Name) else []
    values = [module.assigned_value(each.node) for each in bindings]
    return bool(values) and all(each and functions.last_name(each) == "__new__" for each in values)


def _with_callers(modules: list[Module], names: set[str]) -> set[str]:
    pending = list(names)
    while pending:
        name = pending.pop()
        for module in modules:
            for use in (*module.names.get(name, ()), *module.attributes.get(name, ())):
                caller = functions.enclosing_function(module, use) if module.call_of(use) else None
                if caller and caller.name not in (*names, *_CONSTRUCTORS):
                    names.add(caller.name)
                    pending.append(caller.name)
    return names
