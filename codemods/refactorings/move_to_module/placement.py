"""Cut the definitions out of the class and put them into the module, stubs included."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Iterator

from codemods.model import Edit
from codemods.python import fstrings, functions, hints, layout
from codemods.python.classes import Class
from codemods.python.import_graph import closes_cycle, leads_to, loaded_by
from codemods.python.imports import import_of
from codemods.python.module import Module
from codemods.python.scopes import bound_name
from codemods.python.source import Function
from codemods.refactorings.move_method.carrier import Carrier
from codemods.refactorings.move_method.dependencies import Dependencies
from codemods.refactorings.move_method.move import Method
from codemods.refactorings.move_method.placement import prelude_edits, public_definitions, style_of
from codemods.refactorings.move_to_module.callers import Callers, is_main_block
from codemods.refactorings.move_to_module.extraction import Extraction

_REGISTERS = re.compile(r"regist|route|fixture|hook|listen|subscribe", re.IGNORECASE)


def transfer(move: Extraction, callers: Callers) -> None:
    """Make the edits that move the methods."""
    if not move.methods:
        return
    source, destination = move.impl.module, move.destination
    for method in move.methods:
        _check_name(move, method)
        if destination is not source:
            _check_decorators(move, method, is_used=method.name in callers.used)
    if move.changes.blocked:
        return
    _transfer_stubs(move)
    place = _place(move, callers)
    carrier = Carrier(
        move.changes,
        source,
        destination,
        place,
        _only_through_source(move),
        is_imported_back=callers.needs_import(source),
    )
    pairs = [(method, each) for method in move.methods for each in method.definitions]
    texts = [_function(move, move.impl, *pair, carrier) for pair in pairs]
    carrier.finish()
    _insert(move, move.impl, carrier, texts)
    move.changes.edit(source, *layout.remove_definitions(source, [each for _, each in pairs]))
    for method in move.methods:
        message = f"`{method.name}` moved to `{move.target.name}.{move.names[method.name]}`"
        move.changes.report(source, method.main, message)


def _check_name(move: Extraction, method: Method) -> None:
    """The new name must mean nothing yet in the destination, not even a builtin that it uses."""
    module, name = move.destination, move.names[method.name]
    taken = [each.node for each in module.globals.get(name, ())]
    taken += module.scopes.references(name, None)
    starred = move.inference.project.meanings(module, name, module.tree)
    way = "Choose another name with --as"
    if taken:
        move.changes.block(module, taken[0], f"`{name}` already means something here", way)
    elif any(each.path for each in starred):
        move.changes.block(module, module.star_imports[0], f"This may import a `{name}`", way)


def _check_decorators(move: Extraction, method: Method, *, is_used: bool) -> None:
    """A decorator that registers the function would only run once the new module is imported."""
    module = move.impl.module
    for decorator in method.main.decorator_list:
        callee = decorator.func if isinstance(decorator, ast.Call) else decorator
        symbol = move.inference.project.resolve(module, callee)
        is_standard = symbol and symbol.name.partition(".")[0] in sys.stdlib_module_names
        if _REGISTERS.search(module.code(callee)) or not (is_used or is_standard):
            doubt = f"`@{module.code(callee)}` would only run when `{move.target.name}` is imported"
            move.changes.assume(module, decorator, doubt, "that is early enough", "Remove it")


def _place(move: Extraction, callers: Callers) -> ast.AST:
    """The statement before which the functions go, or the whole tree for its end.

    In a module that uses them, they come before any code that could reach such a use.
    """
    module, impl = move.destination, move.impl
    body = module.tree.body
    if module is impl.module:
        own = next(each for each in body if module.encloses(each, impl.node))
        for site in callers.in_destination:
            if module.encloses(own, site) and not functions.enclosing_function(module, site):
                reason = "This runs before the function would be defined"
                move.changes.block(module, site, reason, "Move it below the class")
        return next(iter(body[body.index(own) + 1 :]), module.tree)
    first_use = min(map(module.start, callers.in_destination), default=None)
    if first_use is not None:
        return next(each for each in body if module.end(each) > first_use)
    return next(filter(is_main_block, body), module.tree)


def _only_through_source(move: Extraction) -> set[str]:
    """Names from modules that can only be loaded after the old one, as a cycle with it remains."""
    project, source = move.inference.project, move.impl.module
    cyclic = [
        alias
        for alias in source.nodes(ast.alias)
        if not functions.enclosing_function(source, alias)
        and not hints.only_for_type_checkers(source, alias)
        and closes_cycle(project, source, import_of(source, alias))
    ]
    loaded = {each: [*loaded_by(project, source.path, import_of(source, each))] for each in cyclic}
    staying = [
        path
        for each in cyclic
        if not all(move.moving(source, use) for use in source.names.get(bound_name(each), ()))
        or bound_name(each) not in source.names
        for path in loaded[each]
    ]
    return {
        bound_name(each)
        for each in cyclic
        if any(leads_to(project, staying, path) for path in loaded[each][:1])
    }


def _function(
    move: Extraction, cls: Class, method: Method, definition: Function, carrier: Carrier
) -> str:
    """One definition as a function, still indented as in its class."""
    module, name = cls.module, move.names[method.name]
    start, end = layout.extent(module, definition)
    dependencies = Dependencies(move, cls, definition, carrier, name)
    is_derived = carrier.destination.is_stub and not module.is_stub
    found = list(_own_edits(move, module, definition, name))
    found += dependencies.edits(method, header_only=is_derived)
    if is_derived:
        start = module.lines.start(layout.code_start(module, definition))
        end = layout.header_end(module, definition)
        found = [each for each in found if each.end <= end]
    move.changes.edit(module, *prelude_edits(module, definition, dependencies.prelude), *found)
    text = move.changes.take(module, start, end).rstrip("\r\n")
    return text + (" ...\n" if is_derived else "\n")


def _own_edits(move: Extraction, module: Module, definition: Function, name: str) -> Iterator[Edit]:
    """Drop `@staticmethod`, rename it, and spell out the attributes that the class mangled."""
    for decorator in definition.decorator_list:
        if functions.last_name(decorator) == "staticmethod":
            move.claimed.update(ast.walk(decorator))
            yield layout.remove_lines(module, *module.span(decorator))
    head = re.compile(r"def[\s\\]+").search(module.text, module.start(definition))
    if head:
        yield Edit(head.end(), head.end() + len(definition.name), name)
    owner = module.parent(definition)
    for node in ast.walk(definition):
        if isinstance(node, ast.Attribute) and node not in move.claimed:
            around = next(e for e in module.ancestors(node) if isinstance(e, ast.ClassDef))
            real = functions.real_name(module, node, node.attr)
            if real != node.attr and around is owner:
                yield Edit(module.end(node) - len(node.attr), module.end(node), real)
                yield from fstrings.keep_labels(module, node)


def _insert(move: Extraction, cls: Class, carrier: Carrier, texts: list[str]) -> None:
    module, place = carrier.destination, carrier.place
    gap = "" if module.is_stub else "\n\n"
    has_blocks = any(hasattr(each, "body") for each in module.tree.body)
    style = style_of(cls)
    unit = layout.indent_unit(module) if has_blocks else style[1]
    newline = (module if module.text.strip() else cls.module).lines.newline(0)
    text = layout.reindent(gap.join(texts), style, ("", unit), newline)
    if not module.text.strip():
        move.changes.edit(module, Edit(0, len(module.text), text))
        return
    limit = layout.extent(module, place)[0] if isinstance(place, ast.stmt) else len(module.text)
    before = len(module.text[:limit].rstrip())
    at = module.lines.next(before) if before else 0
    blank_lines = module.text.count("\n", at, limit)
    after = gap[blank_lines:] if isinstance(place, ast.stmt) else ""
    move.changes.edit(module, layout.insert_lines(module, at, gap * bool(before) + text + after))


def _transfer_stubs(move: Extraction) -> None:
    """Keep the `.pyi` files true: the declaration moves, or is derived from the definition."""
    changes, old = move.changes, move.inference.classes.stub(move.impl)
    path = move.target.path.with_suffix(".pyi")
    declared = [
        (method, each)
        for method in move.methods
        for each in (old.functions(move.old_name(method)) if old else ())
    ]
    project = move.inference.project
    stub = project.module(path) if project.codebase.is_file(path) else None
    if stub is None and declared and move.target.missing:
        stub = Module(path, "")
        changes.create(stub)
    if stub:
        derived = [(method, each) for method in move.methods for each in public_definitions(method)]
        cls, pairs = (old, declared) if old and declared else (move.impl, derived)
        carrier = Carrier(changes, cls.module, stub, stub.tree)
        _insert(move, cls, carrier, [_function(move, cls, *pair, carrier) for pair in pairs])
    if old and declared:
        leaving = [each for _, each in declared]
        changes.edit(old.module, *layout.remove_definitions(old.module, leaving))
        for each in leaving:
            changes.release(old.module, (n.id for n in ast.walk(each) if isinstance(n, ast.Name)))
