"""Writes the conversions at the top of a callee."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator, Sequence

from codemods.model import Edit
from codemods.python import functions, layout
from codemods.python.imports import import_lines, import_of
from codemods.python.module import Module
from codemods.python.source import Function
from codemods.python.spelling import free_name
from codemods.refactorings.move_method.carrier import Carrier, Phase, relocated
from codemods.refactorings.move_unwrap import literals
from codemods.refactorings.move_unwrap.conversions import Container, UnmovableError
from codemods.refactorings.move_unwrap.move import Move
from codemods.refactorings.move_unwrap.names import Converter, Definition
from codemods.refactorings.move_unwrap.parameters import Duty
from codemods.refactorings.move_unwrap.sites import Site

_WIDTH = 88


def converted_on_entry(converter: Converter, callee: Definition) -> set[str]:
    """The parameters that the callee converts before it does anything else with them."""
    module, found = callee.module, set()
    for parameter in functions.parameters(callee.node):
        for use in sorted(functions.parameter_uses(module, parameter), key=module.start)[:1]:
            first = next(each for each in callee.node.body if module.encloses(each, use))
            statements = map(module.statement, converter.references(module, first))
            if any(_changes(each, parameter.arg) for each in statements):
                found.add(parameter.arg)
    return found


def _changes(statement: ast.stmt, name: str) -> bool:
    """Whether a statement rebinds the variable or replaces its elements."""
    match statement:
        case ast.Assign(targets=[ast.Tuple(elts=targets)]) | ast.Assign(targets=targets):
            wholes = (each.value if isinstance(each, ast.Subscript) else each for each in targets)
            return name in map(ast.unparse, wholes)
    return ast.unparse(statement).startswith(f"{name}.update(")


class Entries:
    """Adds statements, and the imports that they need, to the callees."""

    def __init__(self, move: Move) -> None:
        self._move = move
        self._carriers: dict[Module, Carrier] = {}
        self._markers: dict[Module, list[ast.stmt]] = {}

    def add(self, callee: Definition, duties: Sequence[Duty], shared: Collection[Site]) -> None:
        """Make a callee convert. The containers of `shared` sites are converted in place."""
        move = self._move
        imports: list[str] = []
        lines: list[str] = []
        for duty in duties:
            try:
                spellings = {}
                for name in duty.conversion.free_names:
                    spellings[name], needed = self._spell(callee, duty, name)
                    imports += needed
            except UnmovableError as error:
                move.changes.refuse(move.caller.module, error)
                return
            code = duty.conversion.of(duty.parameter, spellings)
            lines += self._statements(callee, duty, code, in_place=duty.delivery.site in shared)
        imports = [*dict.fromkeys(imports), ""] if imports else []
        move.changes.edit(callee.module, *_insertion(callee, [*imports, *lines]))
        names = ", ".join(f"`{each.parameter}`" for each in duties)
        message = f"`{callee.name}` now applies `{move.converter.name}` to {names}"
        move.changes.report(callee.module, callee.node, message)

    def finish(self) -> None:
        """Settle what the callees of one file share."""
        for carrier in self._carriers.values():
            carrier.finish()
        for module, users in self._markers.items():
            start = layout.extent(module, min(users, key=module.start))[0]
            text = f"{_marker(module)} = object()\n\n\n"
            self._move.changes.edit(module, layout.insert_lines(module, start, text))

    def _spell(self, callee: Definition, duty: Duty, name: str) -> tuple[str, list[str]]:
        """How the callee says one of the caller's names, and the imports to run there first."""
        move, source, at = self._move, self._move.caller.module, duty.delivery.site.node
        scopes = callee.module.scopes
        around = [callee.node, *callee.module.ancestors(callee.node)]
        hidden = {n for f in around if isinstance(f, Function) for n in scopes.of(f).bindings}
        owner = source.scopes.owner(name, at)
        if owner and owner.parent:
            return name, self._local(callee, duty, name)
        if callee.module not in self._carriers:
            self._carriers[callee.module] = Carrier(
                move.changes, source, callee.module, callee.node
            )
        carried = self._carriers[callee.module].carry(name, Phase.CALL, hidden)
        if carried is None:
            reason = f"`{name}` means something else in `{callee.name}`"
            raise UnmovableError(at, reason, "Rename one of the two")
        return carried.text, import_lines(filter(None, [carried.local_import]))

    def _local(self, callee: Definition, duty: Duty, name: str) -> list[str]:
        """Imports for a local name: none if the callee shares it, else the caller's own."""
        caller, at = self._move.caller, duty.delivery.site.node
        source, own = caller.module, callee.module.scopes.owner(name, callee.node.body[0])
        if own is source.scopes.owner(name, at) or self._shares_receiver(callee, duty, name):
            return []
        project, module = self._move.calls.project, callee.module
        nodes = [each.node for each in source.scopes.reaching(name, at)]
        if len(nodes) == 1 and isinstance(nodes[0], ast.alias):
            is_same = project.meanings(module, name, module.tree) == project.meanings(
                source, name, at
            )
            if is_same and own is module.scopes.module:
                return []
            need = relocated(project, source, module, import_of(source, nodes[0]))
            is_used = any(module.encloses(callee.node, x) for x in module.names.get(name, ()))
            if need and not is_used and not (own and own.node is callee.node):
                return import_lines([need])
        reason = f"The conversion needs `{name}`, which only `{caller.name}` has"
        raise UnmovableError(at, reason, "Make it depend on the converted value alone")

    def _shares_receiver(self, callee: Definition, duty: Duty, name: str) -> bool:
        """Whether the name is `self` in both, and the call is `self.callee(...)`."""
        both = (self._move.caller, callee)
        receivers = [functions.receiver(each.node) if each.has_receiver else None for each in both]
        is_own = ast.unparse(duty.delivery.call.func) == f"{name}.{callee.node.name}"
        return is_own and all(each and each.arg == name for each in receivers)

    def _statements(
        self, callee: Definition, duty: Duty, code: str, *, in_place: bool
    ) -> Iterator[str]:
        name, move, module = duty.parameter, self._move, callee.module
        statement = f"{name} = {code}"
        if in_place:
            is_mapping = duty.conversion.container is Container.DICT
            statement = f"{name}.update({code})" if is_mapping else f"{name}[:] = {code}"
        default = functions.defaults(callee.node).get(name) if duty.may_default else None
        unit = layout.indent_unit(module)
        if default is None or literals.is_kept(move.converter, duty.conversion, default):
            yield statement
        elif ast.unparse(default) == "None":
            yield from (f"if {name} is not None:", unit + statement)
        elif literals.is_literal(default):
            top = next(each for each in module.tree.body if module.encloses(each, callee.node))
            self._markers.setdefault(module, []).append(top)
            move.changes.edit(module, module.replace(default, _marker(module)))
            yield from (
                f"if {name} is {_marker(module)}:",
                f"{unit}{name} = {module.code(default)}",
            )
            yield from ("else:", unit + statement)
        elif _is_global(callee, default):
            doubt = f"An argument that is the default `{module.code(default)}` would stay as it is"
            move.changes.assume(module, default, doubt, "no call passes it to be converted")
            yield from (f"if {name} is not {module.code(default)}:", unit + statement)
        else:
            reason = f"The default of `{name}` was never converted, and cannot be told apart"
            move.changes.block(module, default, reason, "Make the default None")


def _marker(module: Module) -> str:
    """The name of the default that stands for an argument which is left out."""
    return free_name(module, "_OMITTED")


def _is_global(callee: Definition, default: ast.expr) -> bool:
    """Whether a default is a dotted name that means the same in the body."""
    scopes, root = callee.module.scopes, default
    while isinstance(root, ast.Attribute):
        root = root.value
    return isinstance(root, ast.Name) and (
        scopes.owner(root.id, root) is scopes.owner(root.id, callee.node.body[0])
    )


def _insertion(callee: Definition, lines: Sequence[str]) -> Iterator[Edit]:
    """Put lines after the docstring. A body on the line of the `def` gets lines of its own."""
    module, node = callee.module, callee.node
    unit, newline = layout.indent_unit(module), module.lines.newline(module.start(node))
    docstring, body = layout.docstring(node), functions.statements(node)
    start = layout.code_start(module, node.body[0])
    is_block = layout.starts_line(module, start)
    indent = layout.indent_at(module, start if is_block else module.start(node)) + unit * (
        not is_block
    )
    text = "".join(
        f"{indent}{x}\n" if x else "\n" for line in lines for x in _wrapped(line, indent, unit)
    )
    after = module.end(docstring) if docstring else layout.header_end(module, node)
    if docstring and not is_block:
        yield Edit(layout.header_end(module, node), start, newline + indent)
    following = layout.code_start(module, body[0]) if body else None
    if following is None or layout.starts_line(module, following):
        yield layout.insert_lines(module, module.lines.next(after), text)
    else:
        yield Edit(after, following, f"\n{text}{indent}".replace("\n", newline))


def _wrapped(line: str, indent: str, unit: str) -> list[str]:
    """Break a long assignment inside its outermost brackets."""
    target, _, code = line.partition(" = ")
    if len(indent + line) <= _WIDTH or not code or line.startswith(unit):
        return [line]
    value = ast.parse(code, mode="eval").body
    if isinstance(value, ast.ListComp | ast.DictComp | ast.GeneratorExp):
        opening, inner, closing = code[0], code[1:-1], code[-1]
    elif isinstance(value, ast.Call) and isinstance(value.func, ast.Name):
        opening, inner, closing = f"{value.func.id}(", code[len(value.func.id) + 1 : -1], ")"
    else:
        opening, inner, closing = "(", code, ")"
    return [f"{target} = {opening}", unit + inner, closing]
