"""What the cells and magics of a notebook mean for its findings and errors."""

from dataclasses import replace

from codemods.model import Finding, Safety, SourceError
from migrate.sources import FileReader


def placed(error: SourceError, reader: FileReader) -> SourceError:
    """A line of a notebook's text is no line of the file, so name the cell instead."""
    if error.line and (notebook := reader.notebook(error.path)):
        cell, line = notebook.place(error.line)
        return SourceError(error.path, f"cell {cell}, line {line}: {error.cause}")
    return error


def sparing_magics(finding: Finding, reader: FileReader) -> Finding:
    """The finding with a fix that removes no import that a magic may use, or else without a fix."""
    fix, notebook = finding.fix, reader.notebook(finding.path)
    if fix is None or notebook is None or notebook.masked_words.isdisjoint(fix.releases):
        return finding
    if not fix.edits:
        message = f"{finding.message} (a magic or a shell line mentions the name)"
        return replace(finding, message=message, safety=Safety.MANUAL, fix=None)
    releases = tuple(each for each in fix.releases if each not in notebook.masked_words)
    return replace(finding, fix=replace(fix, releases=releases))
