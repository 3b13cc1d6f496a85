"""The Python API: rewrite a string or a tree. It prints nothing and never exits."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from types import MappingProxyType
from typing import Literal

from codemods.model import RequestError, SourceError
from migrate.embedding import QuietWorkbench, migrate_text
from migrate.errors import UserError
from migrate.report.patch import make_patch
from migrate.results import Entry, Result
from migrate.selection import Selection
from migrate.transaction import write_all

_Names = str | Iterable[str]
_Paths = str | PathLike[str] | Iterable[str | PathLike[str]]
_Releases = str | Iterable[str] | Mapping[str, str]


class MigrateError(Exception):
    """Bad input, such as an unknown rule, a missing path or a string that cannot be parsed."""


@dataclass(frozen=True)
class Finding:
    """One site. Its position counts from 1 and refers to the text before the change."""

    rule: str
    path: Path
    line: int
    column: int
    message: str
    fix: Literal["safe", "unsafe", "manual"]
    fixed: bool
    """Whether its fix is part of the result, written or not."""
    verdict: str | None = None
    """What the line checks of `verify` say about the fix."""
    cell: int | None = None
    """In a notebook, the cell within which `line` counts."""


@dataclass(frozen=True)
class FileError:
    """A file that could not be read, parsed or written."""

    path: Path
    line: int | None
    message: str


@dataclass(frozen=True)
class SourceResult:
    """What became of a string."""

    text: str
    changed: bool
    findings: tuple[Finding, ...]


@dataclass(frozen=True)
class TreeResult:
    """What became of files and folders, or would."""

    findings: tuple[Finding, ...]
    errors: tuple[FileError, ...]
    changes: Mapping[Path, bytes]
    """The new content of each file that changes."""
    diff: str
    """A patch for `git apply`. Bytes that are not UTF-8 are kept as surrogate escapes."""
    written: bool
    verified: bool | None
    """Whether verification passed, or None if there was none."""
    notes: tuple[str, ...]


def rewrite_source(
    text: str,
    *,
    filename: str | PathLike[str] = "source.py",
    select: _Names = (),
    ignore: _Names = (),
    rules: _Paths = (),
    target: _Releases = (),
    written_for: _Releases = (),
    unsafe_fixes: bool = False,
) -> SourceResult:
    """Apply rules to a string, in the language of `filename`. No project or settings are read.

    The options are those of `tensor-migrate run`. Raises `MigrateError`.
    """
    path, selection = Path(filename), _selection(select, ignore, target, written_for)
    with _one_error():
        new, result = migrate_text(text, path, selection, _paths(rules), unsafe=unsafe_fixes)
    findings = tuple(_finding(result, entry, path) for entry in result.entries)
    return SourceResult(new, new != text, findings)


def rewrite_tree(
    paths: _Paths,
    *,
    write: bool = False,
    select: _Names = (),
    ignore: _Names = (),
    rules: _Paths = (),
    target: _Releases = (),
    written_for: _Releases = (),
    unsafe_fixes: bool | None = None,
    verify: str | None = None,
) -> TreeResult:
    """Apply rules to files and folders, with their project's settings.

    The options are those of `tensor-migrate run`. Raises `MigrateError`, but a file that cannot
    be processed is one of the result's `errors`.
    """
    given, selection = _paths(paths), _selection(select, ignore, target, written_for)
    if not given:
        raise MigrateError("no path was given")
    if verify is not None and not verify.strip():
        raise MigrateError("verify needs a command")
    with _one_error():
        bench = QuietWorkbench(given)
        bench.add_rules(_paths(rules))
        unsafe = bench.settings.unsafe_fixes if unsafe_fixes is None else unsafe_fixes
        result = bench.migrate(selection, verify, unsafe=unsafe)
    if write and result.changes and not result.is_held_back:
        try:
            write_all(result.changes, bench.codebase, bench.reader)
            result.written = True
        except SourceError as error:
            result.errors.append(error)
    return _tree_result(result, bench)


def _tree_result(result: Result, bench: QuietWorkbench) -> TreeResult:
    patch = make_patch(result.changes, bench.reader, bench.settings.root)
    evidence = [each for each in (result.verdict, result.line_checks) if each]
    return TreeResult(
        findings=tuple(_finding(result, entry, entry.path) for entry in result.entries),
        errors=tuple(FileError(e.path, e.line, e.cause) for e in (*bench.unlisted, *result.errors)),
        changes=MappingProxyType(result.changes),
        diff=patch.decode(errors="surrogateescape"),
        written=result.written,
        verified=all(each.passed for each in evidence) if evidence else None,
        notes=(*bench.notes, *(note for each in result.libraries for note in each.notes)),
    )


def _finding(result: Result, entry: Entry, path: Path) -> Finding:
    verdict = result.line_verdict(entry)
    return Finding(
        entry.rule,
        path,
        entry.line,
        entry.column,
        entry.message,
        fix=entry.safety.value,
        fixed=entry.chosen,
        verdict=verdict.kind.value if verdict else None,
        cell=entry.cell or None,
    )


def _selection(*options: _Releases) -> Selection:
    return Selection(*map(_strings, options))


def _strings(option: _Releases) -> list[str]:
    """An option as the command line would give it."""
    if isinstance(option, Mapping):
        return [f"{library}={release}" for library, release in option.items()]
    return [option] if isinstance(option, str) else list(option)


def _paths(paths: _Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | PathLike) else list(map(Path, paths))


@contextmanager
def _one_error() -> Iterator[None]:
    try:
        yield
    except (UserError, RequestError, SourceError) as error:
        raise MigrateError(str(error)) from None
