"""Rewrite the uses of the methods, and give their files an import that closes no cycle."""

from __future__ import annotations

import ast
from collections import defaultdict
from dataclasses import replace
from itertools import count

from codemods.model import Import, Outcome
from codemods.python import fstrings, functions
from codemods.python.import_graph import leads_to
from codemods.python.imports import import_lines, import_of
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.source import Function
from codemods.python.spelling import module_name, visible_name
from codemods.python.values import ClassObject, Instance, Value
from codemods.refactorings.move_method.move import Receiver
from codemods.refactorings.move_method.placement import prelude_edits
from codemods.refactorings.move_method.uses import is_plain
from codemods.refactorings.move_to_module.extraction import Extraction


class Callers:
    """Judges each `receiver.method` in the project."""

    def __init__(self, move: Extraction) -> None:
        self._move = move
        self._changes = move.changes
        self._project = move.inference.project
        self._needs: dict[Module, dict[ast.Attribute, Import]] = defaultdict(dict)
        self.in_destination: list[ast.Attribute] = []
        """The uses that the destination had before."""
        self.used: set[str] = set()
        """The methods that have a use."""

    def rewrite(self) -> None:
        """Rewrite or block each use. The imports are left to `add_imports`."""
        move = self._move
        for old, new in move.names.items():
            name = functions.mangle(move.impl.name, old)
            spellings = dict.fromkeys((name, old))
            for module in self._project.mentioning(*spellings):
                for site in (n for each in spellings for n in module.attributes.get(each, ())):
                    is_named = functions.real_name(module, site, site.attr) == name
                    if is_named and self._is_use(module, site, name):
                        self._redirect(module, site, new)
                        self.used.add(old)

    def needs_import(self, module: Module) -> bool:
        """Whether a file is going to import the destination."""
        return module in self._needs

    def _is_use(self, module: Module, site: ast.Attribute, name: str) -> bool:
        move, subject = self._move, module.brief(site.value)
        verdicts = {self._verdict(each, name) for each in move.inference.values(module, site.value)}
        is_ours = bool(verdicts & {Receiver.IMPL, Receiver.IMPL_CLASS})
        if Receiver.UNKNOWN in verdicts and is_ours:
            doubt = f"`{subject}` may be a `{move.impl.name}` or something unknown"
            self._changes.assume(module, site, doubt, f"it is always a `{move.impl.name}`")
        elif Receiver.UNKNOWN in verdicts and name in move.impl.members:
            doubt = f"The type of `{subject}` is unknown"
            self._changes.assume(module, site, doubt, f"it is no `{move.impl.name}`")
        if is_ours and Receiver.OTHER in verdicts:
            reason = f"`{subject}` may also be of another class that has its own `{name}`"
            self._changes.block(module, site, reason, "Tell the two cases apart first")
        return is_ours

    def _verdict(self, value: Value, name: str) -> Receiver | None:
        """What a value's attribute is. None if it evidently has none, as `None` does."""
        move = self._move
        verdict = move.judge(value, name)
        if not isinstance(value, Instance | ClassObject):
            return None if verdict is Receiver.OTHER else verdict
        owner = move.inference.classes.owner(value.cls, name)
        if verdict is Receiver.OTHER:
            return verdict if owner else None
        return Receiver.OTHER if owner and name not in move.impl.members else verdict

    def _redirect(self, module: Module, site: ast.Attribute, function: str) -> None:
        move, changes = self._move, self._changes
        if not isinstance(site.ctx, ast.Load):
            reason = f"`{site.attr}` is replaced here"
            changes.block(module, site, reason, "Patch it another way")
        elif not self._can_drop(module, site.value):
            reason = f"`{module.brief(site.value)}` would no longer be evaluated"
            way = f"Evaluate it in a statement of its own, and name `{move.impl.name}` here"
            changes.block(module, site, reason, way)
        else:
            edit = module.replace(site, self._spell(module, site, function))
            names = [each for each in ast.walk(site.value) if isinstance(each, ast.Name)]
            move.claimed.update(ast.walk(site))
            changes.release(module, (each.id for each in names))
            changes.edit(module, edit, *fstrings.keep_labels(module, site))
            if not move.moving(module, site):
                message = f"`{site.attr}` is now `{move.target.name}.{function}`"
                changes.report(module, site, message, [edit])

    def _can_drop(self, module: Module, receiver: ast.expr) -> bool:
        """Whether evaluating it runs no code of the project, such as a property."""
        if isinstance(receiver, ast.Call) and module.code(receiver.func) == "super":
            return all(map(is_plain, receiver.args))
        inference = self._move.inference
        return is_plain(receiver) and not any(
            owner.functions(node.attr)
            for node in ast.walk(receiver)
            if isinstance(node, ast.Attribute)
            for value in inference.values(module, node.value)
            if isinstance(value, Instance)
            and (owner := inference.classes.owner(value.cls, node.attr))
        )

    def _spell(self, module: Module, site: ast.Attribute, function: str) -> str:
        move = self._move
        is_moving = move.moving(module, site)
        if is_moving or module is move.destination:
            if module.scopes.owner(function, site) not in (None, module.scopes.module):
                reason = f"A variable hides `{function}` here"
                self._changes.block(module, site, reason, "Rename it, or choose a name with --as")
            self.in_destination += [] if is_moving else [site]
            return function
        if known := self._known(module, site, function):
            return known
        need = self._in_style(module, site, function)
        self._needs[module][site] = need
        if need.name == function and need.module == self._home(module):
            return need.bound_name
        return f"{need.bound_name if need.name or need.alias else need.module}.{function}"

    def _known(self, module: Module, site: ast.AST, function: str) -> str | None:
        """What a file that already imports the destination calls the function."""
        project, destination = self._project, self._move.destination
        if bindings := destination.globals.get(function):
            return visible_name(project, module, site, project.defined(destination, bindings[0]))
        symbol = project.imported(module, self._move.target.name)
        found = visible_name(project, module, site, symbol) if symbol.is_module else None
        return f"{found}.{function}" if found and "." not in found else None

    def _home(self, module: Module) -> str:
        """The name under which a file should import the destination."""
        target = self._move.target
        if not target.missing:
            return module_name(self._project, module, target.path) or target.name
        relative = self._project.finder.spellings(module.path, target.path)[1]
        habit = any(each.level for each in module.nodes(ast.ImportFrom))
        return relative if habit and relative else target.name

    def _in_style(self, module: Module, site: ast.Attribute, function: str) -> Import:
        """An import of the module where the class was reached through its module."""
        home, name = self._home(module), self._move.target.name
        written = self._module_import(module, site.value)
        stem = home.rpartition(".")[2]
        if written is None or not stem:
            return self._unclashing(module, Import(home, function))
        if written.name is None and not written.alias:
            top = name.partition(".")[0]
            if top == written.bound_name or _is_unused(module, top):
                return Import(name)
        package = home.removesuffix(stem)
        package = package.removesuffix(".") if package.strip(".") else package
        return self._unclashing(module, Import(package, stem) if package else Import(stem))

    def _module_import(self, module: Module, receiver: ast.expr) -> Import | None:
        """The import of the module that a receiver starts with."""
        first = next(each for each in ast.walk(receiver) if isinstance(each, ast.Name))
        symbol, bindings = (
            self._project.resolve(module, first),
            module.scopes.reaching(first.id, first),
        )
        if symbol and symbol.is_module and bindings and isinstance(bindings[0].node, ast.alias):
            return import_of(module, bindings[0].node)
        return None

    def _unclashing(self, module: Module, need: Import) -> Import:
        wanted, owner = need.bound_name, self._move.impl.name.strip("_").lower()
        if _is_unused(module, wanted):
            return need
        options = (f"{owner}_{wanted.lstrip('_')}{number or ''}" for number in count())
        return replace(need, alias=next(each for each in options if _is_unused(module, each)))

    def add_imports(self, so_far: Outcome) -> None:
        """Import at the top, or in each calling function where that would close a cycle.

        Cycles are sought in the project as the move leaves it, without the imports that go.
        """
        texts = {path: draft.text for path, draft in so_far.drafts.items()}
        after = self._project.codebase.with_texts({**texts, **so_far.created}).analysis(Project)
        path = self._move.target.path
        for module, needs in self._needs.items():
            outside = (each for each in path.parents if not module.path.is_relative_to(each))
            starts = [path, *(each / "__init__.py" for each in outside)]
            if leads_to(after, starts, module.path):
                self._import_late(module, needs)
            else:
                self._changes.require(module, *needs.values())

    def _import_late(self, module: Module, needs: dict[ast.Attribute, Import]) -> None:
        places: dict[Function, list[Import]] = defaultdict(list)
        for site, need in needs.items():
            function = _running_function(module, site)
            if function and not _runs_on_import(module, function):
                places[function].append(need)
            else:
                reason = (
                    f"This runs while the file is imported, but `{self._move.target.name}` "
                    "has to import the file first"
                )
                way = "Move this code to that module too, or run it later"
                self._changes.block(module, site, reason, way)
        for function, wanted in places.items():
            lines = import_lines(dict.fromkeys(wanted))
            self._changes.edit(module, *prelude_edits(module, function, lines))


def _is_unused(module: Module, name: str) -> bool:
    """Whether no variable of any scope has the name. Methods and attributes may."""
    arguments = (each.arg for each in module.nodes(ast.arg))
    return not (name in module.names or name in module.globals or name in arguments)


def _running_function(module: Module, node: ast.AST) -> Function | None:
    """The innermost function whose body, not signature, holds a node."""
    around = [node, *module.ancestors(node)]
    found = (each for each in around if isinstance(each, Function))
    return next((each for each in found if any(e in around for e in each.body)), None)


def _runs_on_import(module: Module, function: Function) -> bool:
    """Whether the file's own top level calls a function, directly or through others, by name."""
    pending = [function]
    for each in pending:
        is_constructor = each.name in ("__init__", "__new__", "__post_init__")
        name = getattr(module.parent(each), "name", "") if is_constructor else each.name
        for call in module.nodes(ast.Call):
            if functions.last_name(call) != name:
                continue
            caller = _running_function(module, call)
            if caller is None and not any(map(is_main_block, module.ancestors(call))):
                return True
            pending += [caller] if caller and caller not in pending else []
    return False


def is_main_block(node: ast.AST) -> bool:
    """Whether it is `if __name__ == "__main__":`."""
    return isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'"
