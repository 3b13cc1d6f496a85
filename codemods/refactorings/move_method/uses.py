"""Find every use of the moved methods, and rewrite it to go through the handle."""

from __future__ import annotations

import ast
from collections import defaultdict

from codemods.model import Edit, Import
from codemods.python import calls, fstrings, functions, layout
from codemods.python.functions import Kind
from codemods.python.import_graph import closes_cycle
from codemods.python.module import Module
from codemods.python.scopes import Binding
from codemods.python.spelling import free_name, module_name, visible_name
from codemods.python.values import ClassObject
from codemods.refactorings.move_method.move import Method, Move, Receiver
from codemods.refactorings.move_method.routes import Route, Routes


class Uses:
    """Judges each `receiver.method` in the project."""

    def __init__(self, move: Move) -> None:
        self._move = move
        self._changes = move.changes
        self._classes = move.inference.classes
        self.routes = Routes(move)
        self._bypassed: dict[tuple[Module, Binding], set[ast.Name]] = defaultdict(set)
        self._unbound_calls: list[tuple[Module, ast.Call]] = []

    def rewrite(self) -> None:
        """Rewrite or block each use. Calls through the class are completed by `finish`."""
        move = self._move
        for method in move.methods:
            name = move.old_name(method)
            spellings = dict.fromkeys((name, method.name))
            for module in move.inference.project.mentioning(*spellings):
                for site in (
                    node for each in spellings for node in module.attributes.get(each, ())
                ):
                    is_ours = functions.real_name(module, site, site.attr) == name
                    if is_ours and not move.is_replaced(module, site):
                        self._site(module, site, method)
        self._drop_unused_aliases()

    def finish(self) -> None:
        """Turn `Impl.method(handle, ...)` around, once all edits inside such calls are made."""
        for module, call in sorted(self._unbound_calls, key=lambda each: each[0].end(each[1])):
            text = self._changes.take(module, *module.span(call))
            self._changes.edit(module, module.replace(call, calls.as_method_call(text)))

    def _site(self, module: Module, site: ast.Attribute, method: Method) -> None:
        move, name = self._move, self._move.old_name(method)
        if route := self.routes.find(module, site.value, name):
            if self._follow(module, site, site.value, route):
                self._through_handle(module, site, method, route)
            return
        receiver = move.receiver(module, site.value, name)
        if receiver is Receiver.IMPL_CLASS:
            self._through_class(module, site, method)
        elif receiver is Receiver.IMPL and method.kind is Kind.STATIC and is_plain(site.value):
            self._to_handle_class(module, site, method)
        elif receiver is Receiver.IMPL:
            self._block_without_handle(module, site, site.value)
        elif receiver is Receiver.UNKNOWN:
            doubt = f"The type of `{module.brief(site.value)}` is unknown"
            self._changes.assume(module, site, doubt, f"it is no `{move.impl.name}`")

    def _block_without_handle(self, module: Module, site: ast.AST, subject: ast.expr) -> None:
        move = self._move
        function = functions.enclosing_function(module, site)
        owner = self._classes.around(module, site)
        way = f"Give this code the `{move.handle.name}` instead"
        if function and owner == move.impl and not move.moving(module, site):
            way = f"Move `{function.name}` in the same command"
        place = f" in `{function.name}`" if function else ""
        reason = f"`{module.brief(subject)}`{place} is only a `{move.impl.name}`, with no handle"
        self._changes.block(module, site, reason, way)

    def _follow(self, module: Module, site: ast.AST, subject: ast.expr, route: Route) -> bool:
        """Make `subject` the handle, unless something stands in the way."""
        move, handle = self._move, module.brief(route.handle)
        if route.stale:
            reason = f"`{module.brief(subject)}` may no longer be what `{handle}` holds here"
            self._changes.block(module, site, reason, "Keep the handle in a variable and use that")
            return False
        if route.rivals:
            doubt = f"The type of `{handle}` is unknown, and `{route.rivals[0]}` would fit too"
            self._changes.assume(module, site, doubt, f"it is a `{move.handle.name}`")
        if route.alias:
            self._bypassed[module, route.alias[1]].add(route.alias[0])
        elif route.handle is subject:
            move.claimed.add(subject)
        if route.edits:
            self._changes.edit(module, *route.edits, *fstrings.keep_labels(module, subject))
        return True

    def _through_handle(
        self, module: Module, site: ast.Attribute, method: Method, route: Route
    ) -> None:
        if method.kind is Kind.CLASS and self._depends_on_subclass(method):
            reason = f"`{method.name}` gets the class of the implementation, maybe a subclass"
            self._changes.block(module, site, reason, "Make it a plain or a static method first")
        self._check_kept_reference(module, site, method)
        self._settle(module, site, method, route.edits, bound=True)

    def _through_class(self, module: Module, site: ast.Attribute, method: Method) -> None:
        move, call = self._move, module.call_of(site)
        if method.kind in (Kind.STATIC, Kind.CLASS):
            self._to_handle_class(module, site, method)
            return
        first = call.args[0] if call and call.args and method.kind is Kind.INSTANCE else None
        route = self.routes.find(module, first, move.old_name(method)) if first else None
        if not (call and first and route and is_plain(site.value)):
            if first:
                self._block_without_handle(module, site, first)
            else:
                reason = f"`{module.code(site)}` is taken from the class, to be given anything"
                way = f"Use `{move.handle.name}.{method.name}` here, with handles"
                self._changes.block(module, site, reason, way)
        elif self._follow(module, site, first, route):
            self._forget(module, site.value)
            self._changes.edit(module, *fstrings.keep_labels(module, site))
            self._unbound_calls.append((module, call))
            self._settle(module, site, method, (), bound=False)

    def _to_handle_class(self, module: Module, site: ast.Attribute, method: Method) -> None:
        move = self._move
        found = move.moving(module, site)
        if found and functions.is_parameter(module, site.value, functions.receiver(found[1])):
            move.claimed.add(site.value)
            self._settle(module, site, method, (), bound=True)
            return
        symbol = move.inference.project.resolve(module, site.value)
        exact = move.inference.values(module, site.value) == {ClassObject(move.impl)} and symbol
        if not is_plain(site.value) or (
            method.kind is Kind.CLASS and not exact and self._depends_on_subclass(method)
        ):
            reason = f"`{method.name}` is reached through a class that is computed or derived"
            self._changes.block(module, site, reason, f"Name `{move.impl.name}` itself here")
        elif name := self._handle_name(module, site, moving=bool(found)):
            edit = module.replace(site.value, name)
            self._forget(module, site.value)
            self._changes.edit(module, edit, *fstrings.keep_labels(module, site))
            self._settle(module, site, method, (edit,), bound=True)
        else:
            reason = f"`{move.handle.name}` cannot be imported or is not yet defined here"
            self._changes.block(module, site, reason, "Move this caller too, or keep the method")

    def _handle_name(self, module: Module, site: ast.AST, *, moving: bool) -> str | None:
        """How to name the handle class at a site, importing it if that is harmless."""
        move, project = self._move, self._move.inference.project
        handle = move.handle
        if moving:
            owner = module.scopes.owner(handle.name, site)
            return handle.name if owner in (None, module.scopes.module) else None
        if name := visible_name(project, module, site, self._classes.symbol(handle)):
            return name
        home = module_name(project, module, handle.module.path)
        if home is None or module is handle.module or handle.node not in handle.module.tree.body:
            return None
        name = free_name(module, handle.name)
        need = Import(home, handle.name, name if name != handle.name else None)
        if closes_cycle(project, module, need):
            return None
        self._changes.require(module, need)
        return name

    def _forget(self, module: Module, gone: ast.expr) -> None:
        """Note that the names in an expression are about to be removed."""
        names = [each for each in ast.walk(gone) if isinstance(each, ast.Name)]
        self._move.claimed.update(names)
        self._changes.release(module, (each.id for each in names))

    def _depends_on_subclass(self, method: Method) -> bool:
        module, receiver = self._move.impl.module, functions.receiver(method.main)
        uses_class = receiver and functions.parameter_uses(module, receiver)
        return bool(uses_class and self._classes.subclasses(self._move.impl))

    def _check_kept_reference(self, module: Module, site: ast.Attribute, method: Method) -> None:
        """`f = t._impl.m` keeps that implementation; `f = t.m` follows the handle."""
        parent = module.parent(site)
        if method.kind is not Kind.INSTANCE or not isinstance(parent, ast.Assign):
            return
        for target in parent.targets:
            name = getattr(target, "id", "")
            for use in module.scopes.references(name, module.scopes.owner(name, target)):
                if self.routes.rebinding.between(module, parent, use, self._move.holder.field):
                    reason = "The handle may get another implementation before this is called"
                    self._changes.block(module, site, reason, "Call the method right away")

    def _settle(
        self,
        module: Module,
        site: ast.Attribute,
        method: Method,
        edits: tuple[Edit, ...],
        *,
        bound: bool,
    ) -> None:
        """What every rewritten use needs, however it reached the method."""
        move, changes = self._move, self._changes
        if not isinstance(site.ctx, ast.Load) and method.kind is not Kind.PROPERTY:
            changes.block(module, site, f"`{method.name}` is replaced here", "Patch it another way")
        new = move.new_name(method)
        for other in self._classes.overriders(move.handle, new) if method.forwarders else ():
            reason = f"This would start to reach the override `{other.name}.{method.name}`"
            changes.block(module, site, reason, "Call the handle's method here if that is wanted")
        if new != method.name:
            inside = move.moving(module, site) or self._classes.around(module, site) == move.handle
            end = module.end(site)
            changes.edit(module, Edit(end - len(site.attr), end, method.name if inside else new))
        self._arguments(module, site, method, bound=bound)
        if not move.moving(module, site):
            changes.report(module, site, f"`{method.name}` is now used on the handle", edits)

    def _arguments(
        self, module: Module, site: ast.Attribute, method: Method, *, bound: bool
    ) -> None:
        """Follow the signature of the forwarder that the method replaces."""
        if not (method.unwrapped or method.renamed):
            return
        call = module.call_of(site)
        if call is None or any(each.arg is None for each in call.keywords):
            reason = (
                f"The handle's `{method.name}` takes other arguments, which are not visible here"
            )
            self._changes.block(module, site, reason, "Call it with explicit arguments")
            return
        for keyword in call.keywords:
            if keyword.arg and keyword.arg in method.renamed:
                start = module.start(keyword)
                edit = Edit(start, start + len(keyword.arg), method.renamed[keyword.arg])
                self._changes.edit(module, edit)
        skipped = bound and functions.receiver(method.main) is not None
        names = [each.arg for each in functions.positional(method.main)[skipped:]]
        for name in method.unwrapped:
            argument = functions.argument_for(
                call, name, names.index(name) if name in names else None
            )
            route = (
                self.routes.find(module, argument, self._move.old_name(method))
                if argument
                else None
            )
            if argument and route:
                self._follow(module, site, argument, route)
            else:
                self._block_without_handle(module, site, argument or call)

    def _drop_unused_aliases(self) -> None:
        """Remove `impl = t._impl` from functions that no longer read it."""
        doomed: dict[Module, list[ast.stmt]] = defaultdict(list)
        for (module, binding), bypassed in self._bypassed.items():
            statement = module.statement(binding.node)
            uses = set(module.scopes.references(binding.name, binding.scope)) - {binding.node}
            targets = getattr(statement, "targets", [getattr(statement, "target", None)])
            if (
                uses <= bypassed
                and targets == [binding.node]
                and binding.scope.parent
                and not binding.scope.is_class
                and not self._move.moving(module, statement)
                and "locals" not in module.names
            ):
                doomed[module].append(statement)
                self._forget(module, getattr(statement, "annotation", ast.Constant(None)))
        for module, statements in doomed.items():
            self._changes.edit(module, *layout.remove_statements(module, statements))


def is_plain(node: ast.expr) -> bool:
    """Whether an expression can be dropped: names, attributes, and `type()` of such."""
    match node:
        case ast.Attribute(value=inner) | ast.Call(ast.Name("type"), [inner]):
            return is_plain(inner)
    return isinstance(node, ast.Name)
