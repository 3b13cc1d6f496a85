"""Cut the definitions out of the implementation and put them into the handle, stubs included."""

from __future__ import annotations

import ast

from codemods import edits
from codemods.model import Edit
from codemods.python import functions, hints, layout
from codemods.python.classes import Class
from codemods.python.module import Module
from codemods.python.source import Function
from codemods.refactorings.move_method.body import Accessors, Body
from codemods.refactorings.move_method.carrier import Carrier
from codemods.refactorings.move_method.dependencies import Dependencies
from codemods.refactorings.move_method.move import Departure, Method, Move
from codemods.refactorings.move_method.uses import Uses


def transfer(move: Move, uses: Uses) -> None:
    """Make the edits that move the methods."""
    impl, handle, changes = move.impl, move.handle, move.changes
    carrier = Carrier(changes, impl.module, handle.module, handle.node)
    accessors = Accessors(move)
    for method in move.methods:
        for definition in method.definitions:
            dependencies = Dependencies(move, impl, definition, carrier)
            body = Body(move, method, definition, dependencies, accessors)
            found = [*dependencies.edits(method), *body.edits(uses.routes.rebinding)]
            prelude = [*filter(None, [body.inherited_docstring()]), *dependencies.prelude]
            changes.edit(impl.module, *prelude_edits(impl.module, definition, prelude), *found)
    if changes.blocked:
        return
    uses.finish()
    carrier.finish()
    for method in move.methods:
        texts = [
            changes.take(impl.module, *layout.extent(impl.module, d)) for d in method.definitions
        ]
        _insert(move, impl, handle, texts, method.forwarders)
        changes.report(impl.module, method.main, f"`{method.name}` moved to `{handle.name}`")
    leaving = [each for method in move.methods for each in method.definitions]
    changes.edit(impl.module, *layout.remove_definitions(impl.module, leaving))
    _transfer_stubs(move)


def prelude_edits(module: Module, definition: Function, lines: list[str]) -> list[Edit]:
    """Put statements at the top of a body, after its docstring."""
    if not lines:
        return []
    first = next(iter(functions.statements(definition)), definition.body[0])
    start = layout.code_start(module, first)
    if not layout.starts_line(module, start):
        return [Edit(start, start, "".join(f"{line}; " for line in lines))]
    indent = layout.indent_at(module, start)
    offset = layout.extent(module, first)[0]
    return [layout.insert_lines(module, offset, "".join(f"{indent}{line}\n" for line in lines))]


def style_of(cls: Class) -> tuple[str, str]:
    """The indentation of a class's members, and one level of it."""
    outer = layout.indent_at(cls.module, cls.module.start(cls.node))
    inner = layout.indent_at(cls.module, cls.module.start(cls.node.body[-1]))
    if inner == outer:
        inner += layout.indent_unit(cls.module)
    return inner, inner.removeprefix(outer)


def _insert(
    move: Move, source: Class, destination: Class, texts: list[str], replaced: list[Function]
) -> None:
    """Put one method's definitions in the place of its forwarders, or at the end of the class."""
    module, changes = destination.module, move.changes
    gap = "" if module.is_stub else "\n"
    text = gap.join(each if each.endswith(("\n", "\r")) else f"{each}\n" for each in texts)
    text = layout.reindent(text, style_of(source), style_of(destination), "\n")
    last = destination.node.body[-1]
    if replaced:
        first, *others = replaced
        start, end = layout.code_start(module, first), layout.extent(module, first)[1]
        comments = layout.remove_lines(module, start, end - 1)
        new = layout.insert_lines(module, comments.start, comments.text + text).text
        changes.edit(module, Edit(comments.start, end, new))
        changes.edit(module, *layout.remove_definitions(module, others))
        for each in replaced:
            changes.release(module, (n.id for n in ast.walk(each) if isinstance(n, ast.Name)))
            changes.release(module, (n.id for _, n in hints.quoted_names(module, each)))
    elif layout.starts_line(module, layout.code_start(module, destination.node.body[0])):
        changes.edit(
            module, layout.insert_lines(module, layout.extent(module, last)[1], gap + text)
        )
    else:
        first_start = module.start(destination.node.body[0])
        header_end = len(module.text[:first_start].rstrip())
        line_break = module.lines.newline(first_start) + style_of(destination)[0]
        changes.edit(module, Edit(header_end, first_start, line_break))
        changes.edit(
            module, layout.insert_lines(module, module.lines.next(module.end(last)), gap + text)
        )


def _transfer_stubs(move: Move) -> None:
    """Keep the `.pyi` files true: the declaration moves, or is derived from the definition."""
    classes, changes = move.inference.classes, move.changes
    old, new = classes.stub(move.impl), classes.stub(move.handle)
    carriers: dict[Class, Carrier] = {}
    leaving = []
    for method in move.methods:
        declared = old.functions(move.old_name(method)) if old else []
        leaving += declared
        present = new.functions(move.new_name(method)) if new else []
        keeps_own = present and (not declared or method.unwrapped or method.renamed)
        if new and not keeps_own and (declared or not old):
            source = old or move.impl
            carrier = carriers.setdefault(
                source, Carrier(changes, source.module, new.module, new.node)
            )
            texts = [
                _declaration(move, source, method, each, carrier)
                for each in declared or public_definitions(method)
            ]
            _insert(move, source, new, texts, present)
    if old:
        changes.edit(old.module, *layout.remove_definitions(old.module, leaving))
        for each in leaving:
            changes.release(old.module, (n.id for n in ast.walk(each) if isinstance(n, ast.Name)))


def public_definitions(method: Method) -> list[Function]:
    """The definitions that a stub declares."""
    overloads = [
        each for each in method.definitions if "overload" in functions.decorator_names(each)
    ]
    return overloads or method.definitions


def _declaration(
    move: Departure, source: Class, method: Method, definition: Function, carrier: Carrier
) -> str:
    """The lines for a stub, from the old stub or from the definition."""
    module = source.module
    dependencies = Dependencies(move, source, definition, carrier)
    found = list(dependencies.edits(method, header_only=not module.is_stub))
    if module.is_stub:
        return edits.apply(module.text, found, *layout.extent(module, definition))
    start = module.lines.start(layout.code_start(module, definition))
    return f"{edits.apply(module.text, found, start, layout.header_end(module, definition))} ...\n"
