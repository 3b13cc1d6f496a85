"""Take over the outcome of a refactoring, which changes all its files or none."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from codemods.codebase import Codebase
from codemods.edits import Draft
from codemods.limits import TOO_DEEP
from codemods.model import Language, Outcome, SourceError
from migrate.engine.frontends import check_final
from migrate.results import Placer, Result
from migrate.sources import FileReader, language_of


@contextmanager
def blaming_depth(codebase: Codebase) -> Iterator[None]:
    """Turn a `RecursionError` into a `SourceError` about the file that was being analysed.

    A refactoring goes back and forth between files, so only the stack tells which one that was.
    """
    try:
        yield
    except RecursionError as error:
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        held = (value for frame in reversed(frames) for value in frame.f_locals.values())
        paths = (getattr(each, "path", None) for each in held)
        path = next((each for each in paths if isinstance(each, Path)), codebase.root)
        raise SourceError(path, TOO_DEEP) from None


def _check(path: Path, draft: Draft) -> None:
    check_final(path, draft)
    if language_of(path) is Language.CPP:
        from migrate.engine import cpp_frontend

        try:
            cpp_frontend.check_parses(path, draft.original, draft.text)
        except SourceError as error:
            raise SourceError(path, f"not changed, since {error.cause}") from None


def result_of(outcome: Outcome, reader: FileReader) -> Result:
    """The entries and new contents. Raises `SourceError` if a file cannot take its change."""
    paths = {finding.path for finding in outcome.findings}
    placers = {path: Placer(Draft(reader.text(path))) for path in paths}
    entries = {
        replace(
            placers[finding.path].entry(finding), chosen=not outcome.refused, blocks=outcome.refused
        )
        for finding in outcome.findings
    }
    drafts = {} if outcome.refused else outcome.drafts
    for path, draft in drafts.items():
        _check(path, draft)
    changes = {
        path: reader.encode(path, draft)
        for path, draft in drafts.items()
        if draft.text != draft.original
    }
    for path, text in ({} if outcome.refused else outcome.created).items():
        check_final(path, Draft(text))
        reader.expect_new(path)
        changes[path] = text.encode(errors="surrogateescape")
    return Result(
        sorted(entries),
        changes=changes,
        notes=outcome.notes,
        refused=outcome.refused,
        reader=reader,
    )
