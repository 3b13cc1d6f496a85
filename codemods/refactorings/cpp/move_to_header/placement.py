"""Choose the files for the declarations and definitions, and put them there with their includes."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from codemods.cpp.index import Function
from codemods.cpp.nodes import Node
from codemods.cpp.source import Source, Sources
from codemods.refactorings.cpp import declarations
from codemods.refactorings.cpp.changes import is_header
from codemods.refactorings.cpp.move_method import names
from codemods.refactorings.cpp.move_method.move import Method
from codemods.refactorings.cpp.move_to_header import layout, requirements, texts
from codemods.refactorings.cpp.move_to_header.extraction import Extraction, nodes_of

_SOURCE_SUFFIXES = (".cpp", ".cc", ".cxx", ".c++", ".cu")
_BUILD_FILES = (
    "CMakeLists.txt",
    "*.cmake",
    "[Mm]akefile*",
    "*.mk",
    "BUILD*",
    "*.bzl",
    "meson.build",
    "setup.py",
    "*.vcxproj",
    "*.pro",
    "build*.sh",
)


def transfer(move: Extraction, calling: dict[Source, Node]) -> None:
    """Make the edits that move the methods. `calling` has the files that get the header."""
    header, changes = move.header, move.changes
    avoid = {each.path for each in calling if each is not header}
    sibling = _existing_sibling(move)
    apart = [
        each
        for each in move.methods
        if _may_go_apart(each) and (sibling or _closes_cycle(move, each, avoid))
    ]
    shown = [each.declaration for each in move.methods]
    shown += (each.definition for each in move.methods if each not in apart)
    forward = _provide(move, header, shown, avoid)
    source = sibling or _new_sibling(move, apart[0]) if apart else None
    if source:
        changes.include(source, header.path)
        _provide(move, source, [each.definition for each in apart], ())
        place = layout.place_in(move.index, source, move.impl)
        blocks = [
            _commented(texts.definition(move, each, place, inline=False), each.definition)
            for each in apart
        ]
        changes.edit(source, layout.insertion(move.index, source, move.impl, _joined(blocks), None))
    text = _joined(["\n".join(forward), *_for_header(move, apart)])
    changes.edit(header, layout.insertion(move.index, header, move.impl, text, calling.get(header)))
    for each in move.leaving:
        changes.remove(each)
    for method in move.methods:
        declared = method.declaration
        message = f"Move `{declarations.label(declared)}` to {header.path.name}"
        changes.report(declared.node.source, declared.name_node, message)


def _joined(blocks: list[str]) -> str:
    return "\n\n".join(filter(None, blocks))


def _commented(text: str, *functions: Function) -> str:
    comments = (each for function in functions for each in declarations.comments_of(function))
    return "\n".join([*dict.fromkeys(comments), text])


def _for_header(move: Extraction, apart: list[Method]) -> Iterator[str]:
    """Declarations first, then definitions, each after those that it calls."""
    place = layout.place_in(move.index, move.header, move.impl)
    for each in apart:
        yield _commented(texts.declaration(move, each, place), each.declaration)
    pending = [each for each in move.methods if each not in apart]
    while pending:
        method = next((each for each in pending if not _calls_any(move, each, pending)), pending[0])
        if _calls_any(move, method, pending):
            reason = "The moved functions call each other in a circle, so none can come first"
            move.changes.refuse(method.declaration.name_node, reason, "Break the circle first")
        pending.remove(method)
        text = texts.definition(move, method, place, inline=True)
        yield _commented(text, method.declaration, method.definition)


def _calls_any(move: Extraction, method: Method, others: list[Method]) -> bool:
    wanted = [each.declaration for each in others if each is not method]
    words = (each for each in nodes_of(method) if each.text in move.renamed)
    uses = filter(None, map(move.types.member_use, words))
    return any(each in wanted for use in uses for each in move.reached(use))


def _may_go_apart(method: Method) -> bool:
    """Whether it is defined in a source file now, and callers need not see the body."""
    defined = method.definition
    is_bound = defined.is_template or defined.has("constexpr") or declarations.is_deduced(defined)
    is_inline = defined is method.declaration or is_header(defined.node.source.path)
    return not (is_bound or is_inline)


def _closes_cycle(move: Extraction, method: Method, avoid: set[Path]) -> bool:
    """Whether the body needs a file that is going to include the header, or does already."""
    files, header = move.index.files, move.header.path
    needed = requirements.of(move, [method.definition], ()).files
    return any({*avoid, header} & files.seen_from(each) for each in needed if each != header)


def _existing_sibling(move: Extraction) -> Source | None:
    """The source file with the header's name, beside it or beside an old definition."""
    header = move.header.path
    folders = [header.parent, *(each.definition.node.source.path.parent for each in move.methods)]
    paths = (folder / f"{header.stem}{each}" for folder in folders for each in _SOURCE_SUFFIXES)
    found = next((each for each in paths if each in move.index.codebase.paths), None)
    return move.index.files.source(found) if found else None


def _new_sibling(move: Extraction, method: Method) -> Source:
    """A source file beside the old one, unless the build would evidently not pick it up."""
    old, changes = method.definition.node.source, move.changes
    path = old.path.with_stem(move.header.path.stem)
    cause = f"`{method.name}` cannot be inline, since it needs a header that calls it"
    listing = _build_file_naming(old.path, move.index.codebase.root)
    if listing or path.exists():
        doubt = (
            f"{listing.name} lists the sources" if listing else "one exists outside the given paths"
        )
        reason = f"{cause}; it needs a new {path.name}, but {doubt}"
        way = f"Create an empty {path.name}, add it to the build and the paths, and run again"
        changes.refuse(method.definition.name_node, reason, way)
    source = Source(path, layout.licence(old))
    move.index.codebase.analysis(Sources).add(source)
    changes.create(source)
    changes.note(f"{cause}. Its definition is in the new {path.name}: the build must compile that.")
    return source


def _build_file_naming(source: Path, root: Path) -> Path | None:
    named = re.compile(rf"\b{re.escape(source.stem)}(?:{re.escape(source.suffix)}|\.o)\b".encode())
    folders = [each for each in source.parents if each.is_relative_to(root)] or [source.parent]
    paths = (path for folder in folders for each in _BUILD_FILES for path in folder.glob(each))
    return next(
        (each for each in paths if each.is_file() and named.search(each.read_bytes())), None
    )


def _provide(
    move: Extraction, file: Source, functions: list[Function], avoid: Collection[Path]
) -> list[str]:
    """Give a file the includes that functions need, and return the forward declarations."""
    changes, files = move.changes, move.index.files
    required = requirements.of(move, functions, avoid)
    for path in sorted(required.files, key=lambda each: -len(files.seen_from(each))):
        word = required.files[path]
        if not is_header(path) and path != file.path:
            reason = f"`{word.text}` is local to {path.name}"
            changes.refuse(word, reason, "Declare it in a header first")
        elif not files.seen_from(path).isdisjoint(avoid) or not changes.include(file, path):
            reason = f"`{word.text}` needs {path.name}, which would close a cycle of includes"
            way = "Define the method, or its callers in that header, in a source file first"
            changes.refuse(word, reason, way)
    for old, needs in required.needs:
        known = {name for name in needs.members if _is_declared(move, name, required.files)}
        needs.members -= known
        if needs.has_foreign_names or any(each.body for each in functions):
            names.carry_includes(move, old, file, needs, avoid)
    return list(required.forward)


def _is_declared(move: Extraction, member: str, paths: Collection[Path]) -> bool:
    return any(re.search(rf"\b{member}\b", move.index.files.source(each).code) for each in paths)
