"""Reach the helper from a site: the way the handle is reached, and never before it exists."""

from __future__ import annotations

import ast
from dataclasses import replace

from codemods.model import Fix, Import
from codemods.python import functions, layout
from codemods.python.hints import only_for_type_checkers
from codemods.python.import_graph import closes_cycle
from codemods.python.imports import import_lines
from codemods.python.module import Module
from codemods.python.project import Project, Symbol, from_module
from codemods.python.scopes import bound_name
from codemods.python.spelling import free_name, module_name
from codemods.refactorings.make_tensor import runtime
from codemods.refactorings.make_tensor.definition import ObstacleError
from codemods.refactorings.make_tensor.exports import can_bind, import_beside, offer
from codemods.refactorings.make_tensor.helper import Helper
from codemods.refactorings.make_tensor.sites import Site

Access = tuple[str, Fix]
"""The callee to write, with the changes that make it mean the helper."""


class Accessor:
    """Finds the spelling of one helper at one site."""

    def __init__(self, project: Project, site: Site, helper: Helper) -> None:
        self._project = project
        self._helper = helper
        self._module = site.module
        self._call = site.call
        callee = site.call.func
        self._handle = callee.value if isinstance(callee, ast.Subscript) else callee
        self._function = functions.enclosing_function(site.module, site.call)
        if self._function and site.module.start(site.call) < site.module.start(
            self._function.body[0]
        ):
            self._function = None  # Defaults and decorators run with the `def`.

    def access(self) -> Access:
        """The most natural way that works. Raises `ObstacleError`."""
        if self._module is self._helper.home:
            return self._at_home()
        return self._qualified() or self._visible() or self._with_handle() or self._direct()

    def _at_home(self) -> Access:
        module, helper = self._module, self._helper
        if module.scopes.owner(helper.name, self._call) not in (None, module.scopes.module):
            raise ObstacleError(f"a local `{helper.name}` hides the helper; rename it")
        for needed in filter(None, (helper.symbol, helper.maker)):
            if needed.path == module.path and needed.node and self._may_run_before(needed.node):
                raise ObstacleError(
                    f"this may run before `{needed.name}` is defined; move that definition up"
                )
        return helper.name, Fix(())

    def _may_run_before(self, definition: ast.AST) -> bool:
        """Whether importing the site's module may reach the site ahead of a definition in it."""
        start, limit = self._module.start(self._call), self._module.start(definition)
        return start < limit and (
            self._function is None or self._is_entered(self._module, range(start, limit))
        )

    def _may_run_on_import(self) -> bool:
        """Whether importing the site's module, or the helper's, may reach the site."""
        modules = filter(None, (self._module, self._helper.home))
        return self._function is None or any(
            self._is_entered(each, range(len(each.text))) for each in modules
        )

    def _is_entered(self, importing: Module, offsets: range) -> bool:
        """Whether a call in that part of a file may run code of the site's module on import."""
        callees = (
            self._project.resolve(importing, call.func)
            for call in importing.nodes(ast.Call)
            if importing.start(call) in offsets
            and not functions.enclosing_function(importing, call)
        )
        return any(
            each.path == self._module.path if each else importing is self._module
            for each in callees
        )

    def _qualified(self) -> Access | None:
        """`lib.make_tensor` for `lib.Tensor`."""
        if not isinstance(self._handle, ast.Attribute):
            return None
        owner = self._project.resolve(self._module, self._handle.value)
        if owner is None or owner.binding:
            return None
        support = offer(self._project, owner, self._helper)
        if support is None or self._may_lack_helper(owner, on_import=False):
            return None
        return f"{ast.unparse(self._handle.value)}.{self._helper.name}", Fix((), support=support)

    def _visible(self) -> Access | None:
        """A name that the file already imports the helper under."""
        module = self._module
        aliases = (each for each in module.nodes(ast.alias) if each.name == self._helper.name)
        for name in dict.fromkeys([self._helper.name, *map(bound_name, aliases)]):
            meanings = self._project.meanings(module, name, self._call)
            bindings = module.scopes.reaching(name, self._call)
            if [*map(runtime.canonical, meanings)] == [self._helper.symbol] and all(
                module.start(each.node) < module.start(self._call)
                and not only_for_type_checkers(module, each.node)
                for each in bindings
            ):
                return name, Fix(())
        return None

    def _with_handle(self) -> Access | None:
        """An import from the module that the handle is imported from."""
        anchor = self._anchor()
        if not isinstance(anchor, ast.ImportFrom) or not isinstance(self._handle, ast.Name):
            return None
        owner = self._project.imported(self._module, from_module(anchor))
        support = offer(self._project, owner, self._helper)
        lazy = functions.enclosing_function(self._module, anchor)
        if support is None or self._may_lack_helper(owner, on_import=not lazy):
            return None
        need = self._import_from(from_module(anchor))
        return need.bound_name, replace(import_beside(self._module, anchor, need), support=support)

    def _direct(self) -> Access:
        """An import from the helper's own module, inside the function if it closes a cycle."""
        module, home = self._module, self._helper.home
        source = module_name(self._project, module, home.path) if home else runtime.PACKAGE
        if source is None:
            raise ObstacleError(
                "the helper's module cannot be imported from here; import it by hand"
            )
        need, anchor = self._import_from(source), self._anchor()
        if not closes_cycle(self._project, module, need):
            fix = import_beside(module, anchor, need) if anchor else Fix((), (need,))
            return need.bound_name, fix
        first = functions.statements(self._function)[0] if self._function else None
        if (
            not (first and layout.starts_line(module, module.start(first)))
            or self._may_run_on_import()
        ):
            raise ObstacleError(
                f"importing the helper from `{source}` here would close an import cycle; "
                "move it beside the handle"
            )
        start = layout.extent(module, first)[0]
        line = f"{layout.indent_at(module, module.start(first))}{import_lines([need])[0]}\n"
        return need.bound_name, Fix((layout.insert_lines(module, start, line),))

    def _anchor(self) -> ast.stmt | None:
        """The one import statement that provides the handle's spelling."""
        module = self._module
        root = next(each for each in ast.walk(self._handle) if isinstance(each, ast.Name))
        match module.scopes.reaching(root.id, root):
            case [binding] if isinstance(binding.node, ast.alias) and not binding.remote:
                return module.statement(binding.node)
        return None

    def _may_lack_helper(self, owner: Symbol, *, on_import: bool) -> bool:
        """Whether an import cycle may let the site see the owner's handle but not its helper."""
        if self._helper.symbol is None and owner.path == self._helper.handle.path:
            return False  # A new helper directly follows the handle.
        if not (on_import or self._may_run_on_import()):
            return False
        name = module_name(self._project, self._module, owner.path) if owner.path else None
        return name is not None and closes_cycle(self._project, self._module, Import(name))

    def _import_from(self, source: str) -> Import:
        module, name = self._module, self._helper.name
        taken = module.scopes.owner(name, self._call) or not can_bind(self._project, module, name)
        if not taken:
            return Import(source, name)
        return Import(source, name, free_name(module, f"{name}_from_impl"))
