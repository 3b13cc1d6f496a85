"""The names that a moved definition takes from its old surroundings."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator

from codemods import edits
from codemods.model import Edit, Import
from codemods.python import fstrings, functions, hints, layout
from codemods.python.classes import Class
from codemods.python.imports import import_lines
from codemods.python.project import from_module
from codemods.python.source import Function
from codemods.refactorings.move_method.carrier import Carrier, Phase, relocated
from codemods.refactorings.move_method.move import Departure, Method


class Dependencies:
    """Rewrites one definition's globals, annotations and local imports for their new home.

    `function` is its new name if it becomes a function; otherwise the carrier's place is its class.
    """

    def __init__(
        self,
        move: Departure,
        source: Class,
        definition: Function,
        carrier: Carrier,
        function: str | None = None,
    ) -> None:
        self._move = move
        self._class = source
        self._module = source.module
        self._destination = carrier.destination
        self._function = function
        self._siblings = (
            {function} if function else set(self._destination.scopes.of(carrier.place).bindings)
        )
        self._definition = definition
        self._carrier = carrier
        self.prelude: list[str] = []
        """Statements to put at the top of the body."""
        self._locals = {
            name
            for node in ast.walk(definition)
            if isinstance(node, Function | ast.Lambda | ast.comprehension)
            for name in self._bound_by(node)
        }

    def _bound_by(self, node: Function | ast.Lambda | ast.comprehension) -> Iterable[str]:
        scope = self._module.parent(node) if isinstance(node, ast.comprehension) else node
        return self._module.scopes.of(scope).bindings

    def local_name(self, wanted: str) -> str:
        """A name for a new local variable."""
        used = {getattr(each, "id", None) for each in ast.walk(self._definition)} | self._locals
        while wanted in used:
            wanted += "_"
        self._locals.add(wanted)
        return wanted

    def implementation(self, at: ast.AST, phase: Phase = Phase.CALL) -> str:
        """Code for the implementation class."""
        return self._required(self._class.name, at, phase)

    def edits(self, method: Method, *, header_only: bool = False) -> Iterator[Edit]:
        """All edits; with `header_only`, those for the decorators and the signature."""
        module, definition = self._module, self._definition
        skipped = {n for each in definition.body for n in ast.walk(each)} if header_only else set()
        nodes = [each for each in ast.walk(definition) if each not in skipped]
        for node in nodes:
            annotation = getattr(node, "annotation", None) or getattr(node, "returns", None)
            if annotation:
                skipped.update(ast.walk(annotation))
                yield from self._annotation(method, node, annotation)
        for node in nodes:
            if node in skipped or node in self._move.claimed:
                continue
            if isinstance(node, ast.Name) and (text := self._name(node)) != node.id:
                yield from (module.replace(node, text), *fstrings.keep_labels(module, node))
            elif isinstance(node, ast.Constant) and hints.is_quoted_type(module, node):
                yield from self._type_edits(node, Phase.NEVER) or ()
            elif isinstance(node, ast.ImportFrom) and node.level:
                yield from self._local_import(node)
        if module is not self._destination:
            yield from layout.remove_statements(
                module, (each for each in nodes if isinstance(each, ast.Global))
            )
        used = [each.id for each in nodes if isinstance(each, ast.Name)]
        used += [name.id for _, name in hints.quoted_names(module, definition)]
        self._move.changes.release(module, used)

    def _phase(self, node: ast.AST) -> Phase:
        in_body = self._module.start(node) >= layout.code_start(
            self._module, self._definition.body[0]
        )
        return Phase.CALL if in_body else Phase.DEFINITION

    def _name(self, node: ast.Name) -> str:
        phase = self._phase(node)
        spelled = self._spell(node.id, node, Phase.NEVER if self._destination.is_stub else phase)
        return spelled or self._refuse(node.id, node)

    def _required(self, name: str, at: ast.AST, phase: Phase) -> str:
        is_global = self._class.node in self._module.tree.body
        return (self._global(name, at, phase) if is_global else None) or self._refuse(name, at)

    def _refuse(self, name: str, at: ast.AST) -> str:
        reason = (
            f"`{name}` cannot be had in `{self._destination.name}` when this runs: "
            "it would be hidden, not yet defined, or part of an import cycle"
        )
        self._move.changes.block(self._module, at, reason, "Move it to a module that both import")
        return name

    def _spell(self, name: str, at: ast.AST, phase: Phase) -> str | None:
        module = self._module
        bindings = module.scopes.reaching(name, at)
        owner = bindings[0].scope if bindings else module.scopes.owner(name, at)
        if owner and owner.node is self._class.node and bindings:
            moved = {each.name for each in self._move.methods}
            prefix = None if name in moved else self._global(self._class.name, at, phase)
            attribute = functions.mangle(self._class.name, name)
            return (self._function or name) if name in moved else prefix and f"{prefix}.{attribute}"
        if owner and owner.parent and owner.node is not self._class.node:
            is_own = module.encloses(self._definition, owner.node)
            is_shared = module is self._destination and module.encloses(
                owner.node, self._carrier.place
            )
            return name if is_own or is_shared else None
        symbols = self._move.inference.project.meanings(module, name, at)
        if any(each.name in ("typing.Self", "typing_extensions.Self") for each in symbols):
            name = self._class.name
        return self._global(functions.mangle(self._class.name, name), at, phase)

    def _global(self, name: str, at: ast.AST, phase: Phase) -> str | None:
        hidden = self._locals if self._phase(at) is Phase.CALL else set()
        if self._module.scopes.owner(name, at) in (None, self._module.scopes.module):
            hidden = hidden - {name}
        if self._function or phase is not Phase.CALL:
            hidden = hidden | self._siblings
        carried = self._carrier.carry(name, phase, hidden)
        if carried and carried.local_import:
            lines = import_lines([carried.local_import])
            self.prelude += [line for line in lines if line not in self.prelude]
        return carried.text if carried else None

    def _annotation(self, method: Method, holder: ast.AST, node: ast.expr) -> Iterator[Edit]:
        module = self._module
        is_parameter = holder in functions.parameters(self._definition)
        if is_parameter and isinstance(holder, ast.arg):
            outer = method.unwrapped.get(holder.arg)
            if outer or holder is functions.receiver(self._definition):
                yield self._retyped(holder, outer.annotation if outer else None)
                return
        is_evaluated = not (
            hints.postpones_annotations(self._destination)
            or isinstance(holder, ast.AnnAssign)
            or isinstance(node, ast.Constant)
        )
        # What was never evaluated may be a form that only type checkers accept.
        is_simple = isinstance(node, ast.Name | ast.Attribute)
        if is_evaluated and (is_simple or not hints.postpones_annotations(module)):
            found = self._type_edits(node, self._phase(node))
            if found is not None:
                yield from found
                return
        found = self._type_edits(node, Phase.NEVER) or []
        if not is_evaluated:
            yield from found
            return
        text = edits.apply(module.text, found, *module.span(node))
        quoted = ast.unparse(ast.parse(f"({text}\n)", mode="eval"))
        yield module.replace(node, f'"{quoted}"' if '"' not in quoted else repr(quoted))

    def _retyped(self, parameter: ast.arg, annotation: ast.expr | None) -> Edit:
        """Give a parameter that becomes a handle the forwarder's annotation, or none."""
        start, end = self._module.span(parameter)
        text = f": {self._destination.code(annotation)}" if annotation else ""
        return Edit(start + len(parameter.arg), end, text)

    def _type_edits(self, root: ast.expr, phase: Phase) -> list[Edit] | None:
        """Edits for the names in a type; None if one of them cannot be had in that phase."""
        module = self._module
        found = []
        for node in ast.walk(root):
            if isinstance(node, ast.Name):
                text = self._spell(node.id, node, phase)
                if text is None and phase is not Phase.NEVER:
                    return None
                found += [module.replace(node, text)] if text and text != node.id else []
        renames: dict[ast.Constant, dict[str, str]] = {}
        for string, name in hints.quoted_names(module, root):
            text = self._spell(name.id, string, Phase.NEVER)
            if text and text != name.id:
                renames.setdefault(string, {})[name.id] = text
        for string, names in renames.items():
            words = re.split(r"(?<![\w.])(\w+)", module.code(string))
            found.append(module.replace(string, "".join(names.get(word, word) for word in words)))
        return found

    def _local_import(self, statement: ast.ImportFrom) -> Iterator[Edit]:
        module, written = self._module, from_module(statement)
        need = Import(written, statement.names[0].name)
        new = relocated(self._move.inference.project, module, self._destination, need)
        if new is None:
            self._refuse(written, statement)
        elif new != need:
            start = module.text.index(".", module.start(statement))
            end = re.compile(r"\s*\bimport\b").search(module.text, start)
            yield Edit(start, end.start() if end else start, new.module)
