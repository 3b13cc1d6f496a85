"""Write a change as one transaction, and tell LibCST's workers what each file is to hold."""

import hashlib
import os
import pickle
import re
import subprocess
import sys
import tempfile
import weakref
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from libcst.codemod import gather_files

from codemods.model import Language, SourceError
from migrate.embedding import QuietWorkbench
from migrate.engine.batch import needed
from migrate.report.paths import shown
from migrate.report.terminal import harmless
from migrate.report.text import counted, heading
from migrate.results import Result
from migrate.sources import is_notebook, language_of
from migrate.transaction import write_all


class Refused(Exception):
    """The change cannot be made as a whole. The message has a line for each reason."""


@dataclass
class _Part:
    """What concerns one file."""

    warnings: list[str] = field(default_factory=list)
    change: tuple[bytes, bytes] | None = None
    """The old content and the new."""
    error: SourceError | None = None


class Handover:
    """The parts of a change, in a private folder: LibCST copies this object for every file."""

    def __init__(self, parts: dict[Path, _Part]) -> None:
        folder = tempfile.TemporaryDirectory(prefix="tensor-migrate-")
        weakref.finalize(self, folder.cleanup)
        self._folder = Path(folder.name)
        for path, part in parts.items():
            self._file(path).write_bytes(pickle.dumps(part))

    def _file(self, path: Path) -> Path:
        return self._folder / hashlib.sha256(os.fsencode(path)).hexdigest()

    def take(self, path: Path) -> tuple[bytes, list[str]]:
        """The content that a file is to have, and its warnings. Raises `SourceError`."""
        file, data = self._file(path), path.read_bytes()
        part: _Part = pickle.loads(file.read_bytes()) if file.exists() else _Part()
        if part.error:
            raise part.error
        if part.change and data not in part.change:
            raise SourceError(path, "changed since it was read")
        return part.change[1] if part.change else data, part.warnings


def hand_over(result: Result, bench: QuietWorkbench, options: Namespace) -> Handover:
    """Raises `Refused` and `SourceError`, in which case nothing is written."""
    if result.refused:
        raise Refused("\n".join(heading(entry).plain for entry in result.entries))
    for note in (*bench.notes, *result.notes, *(n for e in result.libraries for n in e.notes)):
        print(harmless(f"note: {note}"), file=sys.stderr)
    changes = result.changes
    if result.steps:  # Rules treat each language by itself, and LibCST is about Python.
        changes = {path: data for path, data in changes.items() if _is_python(path)}
    if changes:
        changes = changes | _write(changes, bench, options, is_indivisible=_is_indivisible(result))
    parts: dict[Path, _Part] = defaultdict(_Part)
    for path, data in changes.items():
        parts[path].change = bench.reader.data(path), data
    for entry in result.entries:
        if not entry.chosen:
            parts[entry.path].warnings.append(heading(entry).plain)
    for error in result.errors:
        parts[error.path].error = error
    return Handover(parts)


def _write(
    changes: dict[Path, bytes], bench: QuietWorkbench, options: Namespace, *, is_indivisible: bool
) -> dict[Path, bytes]:
    """Write ahead of LibCST's workers, whose writes are not atomic. Returns what was written."""
    obstacles = dict(_obstacles(changes, bench, options))
    if obstacles and is_indivisible:
        raise Refused("\n".join(obstacles.values()))
    allowed = {path: data for path, data in changes.items() if path not in obstacles}
    if options.unified_diff or not allowed:
        return {}
    if not (is_indivisible or options.no_format) and (formatter := _config()["formatter"]):
        allowed = {path: _formatted(path, data, formatter) for path, data in allowed.items()}
    write_all(allowed, bench.codebase, bench.reader)
    print(f"Wrote {counted(len(allowed), 'file')} together.", file=sys.stderr)
    return allowed


def _config() -> dict[str, Any]:
    from libcst.tool import _find_and_load_config  # Commands are not given the configuration.

    return _find_and_load_config("libcst.tool")


def _formatted(path: Path, data: bytes, formatter: list[str]) -> bytes:
    try:
        return subprocess.check_output(formatter, input=data)
    except (OSError, subprocess.CalledProcessError) as error:
        raise SourceError(path, f"the formatter failed (try --no-format): {error}") from None


def _is_python(path: Path) -> bool:
    return language_of(path) is Language.PYTHON and not is_notebook(path)


def _is_indivisible(result: Result) -> bool:
    """Whether it is a refactoring, or some fix needs a change to another file."""
    return not result.steps or any(
        other != path
        for path in filter(_is_python, result.steps)
        for step in result.steps[path]
        for finding in step.findings
        if finding.fix
        for other, _ in needed(finding.fix)
    )


def _obstacles(
    changes: dict[Path, bytes], bench: QuietWorkbench, options: Namespace
) -> Iterator[tuple[Path, str]]:
    """The files of a change that LibCST would not show, or has been told to leave alone."""
    config = _config()
    gathered = gather_files(options.path, include_stubs=options.include_stubs)
    names = {Path(name).resolve(): os.path.abspath(name) for name in gathered}
    for path in changes:
        old = bench.reader.original(path)
        if old is None or not _is_python(path):
            reason = "LibCST only changes existing Python files; use `tensor-migrate` itself"
        elif path not in names:
            reason = "LibCST leaves it out; for a stub, pass --include-stubs"
        elif any(re.fullmatch(each, names[path]) for each in config["blacklist_patterns"]):
            reason = "it is among the blacklist_patterns"
        elif config["generated_code_marker"].encode() in old and not options.include_generated:
            reason = "it is marked as generated; pass --include-generated"
        else:
            continue
        yield path, f"{shown(path)} would have to change, but {reason}"
