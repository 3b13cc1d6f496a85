"""Add the imports that edits need, and remove the ones they left unused."""

from __future__ import annotations

import ast
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, takewhile
from pathlib import Path
from typing import cast

from codemods.edits import Draft
from codemods.model import Edit, Import, PartError
from codemods.python import layout
from codemods.python.hints import is_type_checking_block, quoted_words
from codemods.python.lexical import occurrences
from codemods.python.module import Module
from codemods.python.project import from_module
from codemods.python.scopes import Scope, bound_name

ImportStatement = ast.Import | ast.ImportFrom

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_COMMA = re.compile(r"[ \t\f]*,[ \t\f]*")
_LATER_COMMA = re.compile(r"((?:#[^\r\n]*|[\s\\])*+),[ \t\f]*")


def settle_imports(
    path: Path,
    draft: Draft,
    imports: Iterable[Import],
    releases: Iterable[str],
    stays: Callable[[str], bool] = lambda name: False,
) -> Draft:
    """Finish a round of edits. Raises `SourceError` if that takes a parse, which fails.

    `stays` is asked about each released global that the file itself no longer uses.
    """
    settle = partial(_settled, draft, list(dict.fromkeys(imports)), set(releases), stays)
    try:
        return settle(partial(Module, path, is_lazy=True))
    except PartError:
        return settle(partial(Module, path))


def _settled(
    draft: Draft,
    needs: list[Import],
    released: set[str],
    stays: Callable[[str], bool],
    parse: Callable[[str], Module],
) -> Draft:
    if needs:
        module = parse(draft.text)
        draft = draft.edited(_Additions(module, released).edits(needs))
        released = set(map(bound_name, _unused(module, released, stays)))
    while released and (unused := _unused(module := parse(draft.text), released, stays)):
        draft = draft.edited(remove_imports(module, unused))
        emptied = (each for each in module.tree.body if _is_emptied_guard(each, unused))
        released = {"TYPE_CHECKING"} if any(emptied) else set()
    return draft


def import_of(module: Module, alias: ast.alias) -> Import:
    """What one entry of an import statement imports."""
    statement = module.parent(alias)
    if isinstance(statement, ast.ImportFrom):
        return Import(from_module(statement), alias.name, alias.asname)
    return Import(alias.name, None, alias.asname)


def import_lines(needs: Iterable[Import]) -> list[str]:
    """Import statements for the needs, one for all names of a module."""
    entries: dict[str, list[str]] = defaultdict(list)
    lines = []
    for need in needs:
        if need.name:
            entries[need.module].append(_entry(need))
        else:
            lines.append(f"import {_entry(need)}")
    return lines + [
        f"from {name} import {', '.join(sorted(entries[name], key=_name_order))}"
        for name in entries
    ]


def _entry(need: Import) -> str:
    return (need.name or need.module) + (f" as {need.alias}" if need.alias else "")


def _name_order(name: str) -> tuple[bool, bool, str]:
    """Constants, then classes, then functions, as import sorters have it."""
    return not (name.isupper() and len(name) > 1), not name[0].isupper(), name.lower()


def _package(name: str) -> str:
    return name.partition(".")[0]


class _Additions:
    """Places each new import where a maintainer would."""

    def __init__(self, module: Module, released: Collection[str]) -> None:
        self._module = module
        self._released = released

    def edits(self, needs: list[Import]) -> list[Edit]:
        module = self._module
        needs = [replace(need, typing_only=False) for need in needs] if module.is_stub else needs
        guarded = [
            need
            for need in needs
            if need.typing_only and replace(need, typing_only=False) not in needs
        ]
        block = next(filter(is_type_checking_block, module.tree.body), None)
        plain = [need for need in needs if not need.typing_only]
        if guarded and not block and "TYPE_CHECKING" not in module.globals:
            plain.append(Import("typing", "TYPE_CHECKING"))
        places: dict[tuple[ast.stmt | None, bool], list[Import]] = defaultdict(list)
        for need in sorted(plain, key=lambda need: self._order(need.module, bool(need.name))):
            for place in self._places(need):
                places[place].append(need)
        # What ends a block must come before what follows that block, at the same offset.
        ordered = sorted(places, key=lambda place: place[0] is None or place[0] in module.tree.body)
        edits = [edit for place in ordered for edit in self._beside(*place, places[place])]
        return edits + self._guarded(block, guarded) if guarded else edits

    def _order(self, name: str, is_from: bool) -> tuple[int, bool, str]:
        package = _package(name)
        sections = (
            package == "__future__",
            package in sys.stdlib_module_names,
            package not in ("", _package(self._module.name)),
            package != "",
            True,
        )
        return sections.index(True), is_from, name.lower()

    def _statement_order(self, statement: ImportStatement) -> tuple[int, bool, str]:
        first = import_of(self._module, statement.names[0])
        return self._order(first.module, bool(first.name))

    def _places(self, need: Import) -> Iterator[tuple[ast.stmt | None, bool]]:
        """Statements to put the import beside, each with whether it goes before."""
        module = self._module
        uses = [
            use
            for use in module.names.get(need.bound_name, [])
            if module.scopes.owner(use.id, use) in (None, module.scopes.module)
        ]
        # An import that replaces a nested one stays as lazy or as conditional as that was.
        covered: set[ast.Name] = set()
        by_scope: dict[ast.AST, list[ast.Name]] = defaultdict(list, {module.tree: uses})
        for use in uses:
            for definition, _ in module.enclosing(use, _DEFINITIONS):
                by_scope[definition].append(use)
        for alias in module.nodes(ast.alias):
            statement = module.statement(alias)
            if (
                bound_name(alias) in self._released
                and module.parent(statement) is not module.tree
                and _package(import_of(module, alias).module) == _package(need.module)
                and not is_type_checking_block(module.parent(statement))
            ):
                inside = by_scope[module.scopes.around(statement).node]
                if inside:
                    covered.update(inside)
                    yield statement, False
        if not covered or len(covered) < len(uses):
            yield from self._top_level_place(need, uses)

    def _top_level_place(
        self, need: Import, uses: list[ast.Name]
    ) -> Iterator[tuple[ast.stmt | None, bool]]:
        module = self._module
        limit = min(map(module.start, uses), default=len(module.text))
        earlier = [each for each in self._top_imports() if module.end(each) <= limit]
        if any(import_of(module, alias) == need for each in earlier for alias in each.names):
            return
        same = [each for each in earlier if self._accepts(each, need)]
        order = self._order(need.module, bool(need.name))
        lower = [each for each in earlier if self._statement_order(each) <= order]
        peers = [each for each in earlier if self._statement_order(each)[0] == order[0]]
        if same:
            yield same[0], False
        elif peers and not set(peers) & set(lower):
            yield peers[0], True
        elif lower or not earlier:
            yield (lower[-1] if lower else None), False
        else:
            yield earlier[0], True

    def _top_imports(self) -> list[ImportStatement]:
        """The imports ahead of the first definition; later ones often break a cycle."""
        imports = []
        for statement in self._module.tree.body:
            if isinstance(statement, _DEFINITIONS):
                break
            if isinstance(statement, ImportStatement):
                imports.append(statement)
        return imports

    def _accepts(self, statement: ast.stmt | None, need: Import) -> bool:
        return (
            isinstance(statement, ast.ImportFrom)
            and need.name is not None
            and from_module(statement) == need.module
            and statement.names[0].name != "*"
        )

    def _beside(self, anchor: ast.stmt | None, before: bool, needs: list[Import]) -> Iterator[Edit]:
        module = self._module
        merged = [need for need in needs if self._accepts(anchor, need)]
        if isinstance(anchor, ast.ImportFrom):
            for entry in sorted(map(_entry, merged), key=_name_order):
                yield self._merge(anchor, entry)
        rest = [need for need in needs if need not in merged]
        lines = import_lines(rest)
        if not lines:
            return
        if anchor is None:
            yield self._at_top(lines)
        elif not _alone_on_lines(module, anchor):
            yield Edit(module.end(anchor), module.end(anchor), "".join(f"; {x}" for x in lines))
        else:
            indent = layout.indent_at(module, module.start(anchor))
            text = "".join(f"{indent}{line}\n" for line in lines)
            if isinstance(anchor, ImportStatement) and module.parent(anchor) is module.tree:
                section = self._order(rest[0].module, False)[0]
                gap = "\n" * (section != self._statement_order(anchor)[0])
                text = text + gap if before else gap + text
            if before:
                yield layout.insert_lines(module, module.lines.start(module.start(anchor)), text)
            else:
                yield layout.insert_lines(module, module.lines.next(module.end(anchor)), text)

    def _merge(self, statement: ast.ImportFrom, entry: str) -> Edit:
        module = self._module
        order = _name_order(entry)
        following = next((a for a in statement.names if _name_order(a.name) > order), None)
        neighbour = following or statement.names[-1]
        start, end = module.span(neighbour)
        comma = _COMMA.match(module.text, end)
        if comma and layout.starts_line(module, start) and _rest_is_blank(module, comma.end()):
            offset = module.lines.start(start) if following else module.lines.next(end)
            if _rest_is_blank(module, module.end(statement) - 1, ")"):
                return layout.insert_lines(
                    module, offset, f"{layout.indent_at(module, start)}{entry},\n"
                )
        return Edit(start, start, f"{entry}, ") if following else Edit(end, end, f", {entry}")

    def _at_top(self, lines: list[str]) -> Edit:
        module = self._module
        text = "".join(f"{line}\n" for line in lines)
        if docstring := layout.docstring(module.tree):
            return layout.insert_lines(
                module, module.lines.next(module.end(docstring)), "\n" + text
            )
        first = module.tree.body[0]
        gap = (
            "" if isinstance(first, ImportStatement) else "\n\n" if hasattr(first, "name") else "\n"
        )
        start = layout.extent(module, first)[0]
        if module.lines.position(start)[0] <= 2 and module.text.startswith("#"):
            start = module.lines.start(
                layout.code_start(module, first)
            )  # Keep a shebang or cookie.
        return layout.insert_lines(module, start, text + gap)

    def _guarded(self, block: ast.stmt | None, needs: list[Import]) -> list[Edit]:
        module = self._module
        if isinstance(block, ast.If):
            places: dict[ast.stmt, list[Import]] = defaultdict(list)
            present = {import_of(module, a) for a in ast.walk(block) if isinstance(a, ast.alias)}
            for need in needs:
                if replace(need, typing_only=False) not in present:
                    same = (each for each in block.body if self._accepts(each, need))
                    places[next(same, block.body[-1])].append(need)
            return [e for at, placed in places.items() for e in self._beside(at, False, placed)]
        unit = layout.indent_unit(module)
        text = "\nif TYPE_CHECKING:\n" + "".join(f"{unit}{x}\n" for x in import_lines(needs))
        if imports := self._top_imports():
            return [layout.insert_lines(module, module.lines.next(module.end(imports[-1])), text)]
        offset = self._at_top([]).start
        gap = "" if layout.docstring(module.tree) else "\n\n"
        return [layout.insert_lines(module, offset, (text.lstrip() if gap else text) + gap)]


def _rest_is_blank(module: Module, offset: int, allowed: str = "") -> bool:
    rest = module.text[offset : module.lines.end(offset)].removeprefix(allowed).strip()
    return not rest or rest.startswith("#")


def _alone_on_lines(module: Module, statement: ast.stmt) -> bool:
    start, end = module.span(statement)
    return layout.starts_line(module, start) and _rest_is_blank(module, end)


def _unused(
    module: Module, released: Collection[str], stays: Callable[[str], bool]
) -> list[ast.alias]:
    return [
        alias
        for alias in module.nodes(ast.alias)
        if (name := bound_name(alias)) in released
        and (name not in (module.exported or ()) or module.scopes.around(alias).parent)
        and alias.asname != alias.name
        and not _is_used(module, name, module.scopes.owner(name, alias))
        and (module.scopes.around(alias).parent or not stays(name))
    ]


def _is_used(module: Module, name: str, scope: Scope | None) -> bool:
    """Whether code or a quoted type uses a variable. As little as can tell is parsed."""
    scopes = module.scopes
    if scope is scopes.module:
        is_named = any(scopes.owner(name, each) is scope for each in module.each_name(name))
    else:
        is_named = bool(scopes.references(name, scope))
    is_repeated = any(islice(occurrences(name, module.text), 1, None))
    return is_named or (is_repeated and name in module.analysis(quoted_words))


def remove_imports(module: Module, aliases: Iterable[ast.alias]) -> list[Edit]:
    """Remove entries of import statements, and statements and guards that this empties."""
    unused: dict[ImportStatement, list[ast.alias]] = defaultdict(list)
    removed = dict.fromkeys(aliases)
    for alias in removed:
        unused[cast("ImportStatement", module.parent(alias))].append(alias)
    whole: list[ast.stmt] = [each for each in unused if len(unused[each]) == len(each.names)]
    edits = [
        edit
        for statement, entries in unused.items()
        if len(entries) < len(statement.names)
        for edit in remove_entries(module, statement, entries)
    ]
    for block in module.holding("TYPE_CHECKING").nodes(ast.If):
        if _is_emptied_guard(block, removed):
            whole = [each for each in whole if each not in block.body]
            edits += layout.remove_definitions(module, [block])
    paragraphs = [each for each in _paragraphs(module) if set(each) <= set(whole)]
    apart = [statement for each in paragraphs for statement in each]
    edits += layout.remove_definitions(module, apart)
    return edits + layout.remove_statements(module, (each for each in whole if each not in apart))


def _is_emptied_guard(node: ast.stmt, removed: Collection[ast.alias]) -> bool:
    """Whether this is an `if TYPE_CHECKING:` that holds nothing but these imports."""
    return (
        isinstance(node, ast.If)
        and is_type_checking_block(node)
        and not node.orelse
        and all(
            isinstance(each, ImportStatement) and all(alias in removed for alias in each.names)
            for each in node.body
        )
    )


def _paragraphs(module: Module) -> Iterator[list[ast.stmt]]:
    """The imports that end a file, or start its text, whose blank lines are theirs alone.

    So are the comments above those at the end, which explain why they stand there.
    """
    body = module.tree.body

    def is_import(statement: ast.stmt) -> bool:
        return isinstance(statement, ImportStatement) and _alone_on_lines(module, statement)

    first, last = list(takewhile(is_import, body)), list(takewhile(is_import, reversed(body)))
    if len(first) == len(body):
        return
    if first and "#" not in module.text[: module.lines.end(module.end(first[-1]))]:
        yield first
    yield last[::-1]


def remove_entries(
    module: Module, statement: ImportStatement, aliases: list[ast.alias]
) -> Iterator[Edit]:
    """An edit for each of these entries of a statement that keeps others."""
    kept = [alias for alias in statement.names if alias not in aliases]
    previous_end = 0
    for index, alias in enumerate(statement.names):
        start, end = module.span(alias)
        comma = _COMMA.match(module.text, end)
        after = comma.end() if comma else end
        is_leading = index < statement.names.index(kept[-1])
        if alias not in aliases:
            pass
        elif is_leading and not comma and (later := _LATER_COMMA.match(module.text, end)):
            yield Edit(start, later.end(), later[1] if "#" in later[1] else "")
        elif (
            layout.starts_line(module, start)
            and _rest_is_blank(module, after)
            and (after < module.end(statement))
        ):
            yield layout.remove_lines(module, start, after)
        elif is_leading or "#" in module.text[previous_end:start]:
            yield Edit(start, after, "")
        else:
            yield Edit(previous_end, end, "")
        previous_end = end
