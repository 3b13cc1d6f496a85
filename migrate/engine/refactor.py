"""Take over the outcome of a refactoring, which changes all its files or none."""

from dataclasses import replace

from codemods.edits import Draft
from codemods.model import Outcome
from migrate.engine.frontends import check_final
from migrate.results import Placer, Result
from migrate.sources import FileReader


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
        check_final(path, draft)
    changes = {
        path: reader.encode(path, draft)
        for path, draft in drafts.items()
        if draft.text != draft.original
    }
    for path, text in ({} if outcome.refused else outcome.created).items():
        reader.expect_new(path)
        changes[path] = text.encode(errors="surrogateescape")
    return Result(
        sorted(entries),
        changes=changes,
        notes=outcome.notes,
        refused=outcome.refused,
        reader=reader,
    )
