"""What the project says of a name: whether it has its own, and which files share it."""

import re
from collections.abc import Iterator
from pathlib import Path

from codemods.codebase import Codebase
from codemods.cpp.index import Index, Using
from codemods.cpp.source import Include, Source, Sources
from codemods.cpp.suffixes import HEADER_SUFFIXES
from codemods.packs.aten.names.words import Word, words

UMBRELLAS = ("torch/extension.h", "torch/torch.h", "torch/all.h", "torch/script.h", "torch/types.h")
"""Headers that bring all of ATen along."""
_TORCH_HEADER = re.compile(r"(?:torch|ATen|c10|TH|THC|THCUNN)/")
_RECENT = (2, 13)
"""Old names are missing from recent releases, so those decide whether a shim is compiled."""


def seen(source: Source, codebase: Codebase) -> list[Source]:
    """The file and the project's headers that it includes, directly or not."""
    sources = codebase.analysis(Sources)
    return [sources[each] for each in sorted(codebase.analysis(Index).files.seen_from(source.path))]


def includers(source: Source, codebase: Codebase) -> list[Source]:
    """The files that include this one, directly or not."""
    files = codebase.analysis(Index).files
    found, pending = {source.path: source}, [source.path]
    while pending:
        header = pending.pop()
        for other in codebase.analysis(Sources).mentioning(header.name):
            named = (each for each in other.includes if each.header.endswith(header.name))
            if other.path not in found and any(
                files.resolve(other.path, each) == header for each in named
            ):
                found[other.path] = other
                pending.append(other.path)
    return list(found.values())[1:]


def compiled_with(source: Source, codebase: Codebase) -> list[Source]:
    """The files of every translation unit that this one is a part of."""
    units = [source, *includers(source, codebase)]
    return list(dict.fromkeys(each for unit in units for each in seen(unit, codebase)))


def is_outside(source: Source, include: Include, codebase: Codebase) -> bool:
    """Whether an include names no file of the project."""
    return codebase.analysis(Index).files.resolve(source.path, include) is None


def included_in_time(source: Source, include: Include, codebase: Codebase) -> set[str]:
    """The headers that are there for whatever relies on an include, even without that one."""
    at = include.directive.start
    found = included_before(source, at, codebase)
    for later in source.includes[source.includes.index(include) + 1 :]:
        start = later.directive.start
        if source.plain[at:start].strip() or not is_outside(source, later, codebase):
            break
        if source.conditions.covers(start, at):
            found.add(later.header)
    return found


def included_before(source: Source, offset: int, codebase: Codebase) -> set[str]:
    """The headers that have surely been included, directly or not, at an offset."""
    return {
        header
        for each in source.includes
        if each.directive.start < offset and source.conditions.covers(each.directive.start, offset)
        for header in _brought_by(source, each, codebase)
    }


def _brought_by(source: Source, first: Include, codebase: Codebase) -> set[str]:
    """The headers that an include brings along, whatever the build defines."""
    files, sources = codebase.analysis(Index).files, codebase.analysis(Sources)
    pending = [(source, first)]
    found: set[str] = set()
    while pending:
        holder, include = pending.pop()
        is_sure = include is first or not holder.conditions.around(include.directive.start)
        if is_sure and include.header not in found:
            found.add(include.header)
            if path := files.resolve(holder.path, include):
                pending += [(sources[path], each) for each in sources[path].includes]
    return found


def is_compiled(source: Source, offset: int) -> bool:
    """Whether a build against a recent PyTorch may compile what is at an offset."""
    return not source.conditions.is_dead(offset, _RECENT)


def uses_torch(source: Source, codebase: Codebase) -> bool:
    """Whether one of PyTorch's headers is compiled with the file."""
    return _includes_torch([source]) or _includes_torch(compiled_with(source, codebase))


def _includes_torch(sources: list[Source]) -> bool:
    return any(_TORCH_HEADER.match(each.header) for one in sources for each in one.includes)


def defines_macro(name: str, source: Source, codebase: Codebase) -> bool:
    """Whether the project defines a macro in what a file sees, or in all that include the file."""
    if _sees_macro(name, source.path, codebase):
        return True
    if source.path.suffix not in HEADER_SUFFIXES:
        return False
    others = includers(source, codebase)
    units = [each for each in others if each.path.suffix not in HEADER_SUFFIXES] or others
    return bool(units) and all(_sees_macro(name, each.path, codebase) for each in units)


def _sees_macro(name: str, path: Path, codebase: Codebase) -> bool:
    sources = codebase.analysis(Sources)
    return any(
        is_compiled(sources[home], macro.directive.start)
        for home, macro in codebase.analysis(Index).files.macros(name, path)
    )


def is_declared(word: Word, codebase: Codebase) -> bool:
    """Whether a name, with the namespaces before it, is one that the project declares."""
    node = word.node
    found = codebase.analysis(Index).lookup(word.qualified.code, node) if node else []
    return any(not isinstance(each, Using) for each in found)


def foreign_words(source: Source, codebase: Codebase, pattern: str) -> Iterator[Word]:
    """The uses of global names and macros that the project does not have itself."""
    is_shimmed: dict[str, bool] = {}
    for word in words(source, pattern):
        if word.is_member or word.qualified is not word:
            continue
        if word.text not in is_shimmed:
            is_shimmed[word.text] = defines_macro(word.text, source, codebase)
        if not is_shimmed[word.text] and not is_declared(word, codebase):
            yield word
