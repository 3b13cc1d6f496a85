"""What the engine needs from each language once a round of edits is made."""

from collections.abc import Callable, Sequence
from pathlib import Path

from codemods.codebase import Codebase
from codemods.cpp.includes import settle_includes
from codemods.edits import Draft
from codemods.model import Fix, Language, SourceError
from codemods.python.imports import settle_imports
from codemods.python.project import Project
from codemods.python.reexports import is_reexported
from codemods.python.source import ASYNC_ARGUMENT, parse_strictly
from migrate.sources import language_of


def _settle_python(path: Path, draft: Draft, fixes: Sequence[Fix], codebase: Codebase) -> Draft:
    project = codebase.analysis(Project)
    return settle_imports(
        path,
        draft,
        (need for fix in fixes for need in fix.imports),
        (name for fix in fixes for name in fix.releases),
        stays=lambda name: is_reexported(project, project.module(path), name),
    )


def _settle_cpp(path: Path, draft: Draft, fixes: Sequence[Fix], codebase: Codebase) -> Draft:
    return settle_includes(path, draft, (need for fix in fixes for need in fix.imports))


_SETTLERS: dict[Language | None, Callable[[Path, Draft, Sequence[Fix], Codebase], Draft]] = {
    Language.PYTHON: _settle_python,
    Language.CPP: _settle_cpp,
}


def check_final(path: Path, text: str) -> None:
    """Raise `SourceError` if a result still has syntax that only the front end lets through."""
    if language_of(path) is Language.PYTHON and ASYNC_ARGUMENT.search(text):
        try:
            parse_strictly(path, text)
        except SourceError as error:
            cause = "not changed, since Python cannot parse `async=`; run `torch/async` first"
            raise SourceError(path, cause, error.line) from None


def apply_fixes(path: Path, draft: Draft, fixes: Sequence[Fix], codebase: Codebase) -> Draft:
    """Make the edits and settle the imports. Raises `SourceError` unless the result parses."""
    edited = draft.edited(edit for fix in fixes for edit in fix.edits)
    try:
        return _SETTLERS[language_of(path)](path, edited, fixes, codebase)
    except SourceError as error:
        raise SourceError(path, f"not changed, since the result is broken: {error.cause}") from None
