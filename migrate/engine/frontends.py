"""What the engine needs from each language beside its rules."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from codemods.codebase import Codebase
from codemods.edits import Draft
from codemods.model import Finding, Fix, Language, PartError, RequestError, Rule, SourceError
from codemods.python.imports import settle_imports
from codemods.python.parsing import ASYNC_ARGUMENT, interpreter_parses, parse, parse_strictly
from codemods.python.project import Project
from codemods.python.reexports import may_be_taken
from migrate.errors import UserError
from migrate.sources import is_notebook, language_of


def _settle_python(path: Path, draft: Draft, fixes: Sequence[Fix], codebase: Codebase) -> Draft:
    project = codebase.analysis(Project)
    return settle_imports(
        path,
        draft.edited(edit for fix in fixes for edit in fix.edits),
        (need for fix in fixes for need in fix.imports),
        (name for fix in fixes for name in fix.releases),
        stays=lambda name: may_be_taken(project, path, name),
    )


def _settle_cpp(path: Path, draft: Draft, fixes: Sequence[Fix], codebase: Codebase) -> Draft:
    from migrate.engine import cpp_frontend

    return cpp_frontend.settle(path, draft, fixes, codebase)


def _settle_cmake(path: Path, draft: Draft, fixes: Sequence[Fix], codebase: Codebase) -> Draft:
    return draft.edited(edit for fix in fixes for edit in fix.edits)


_SETTLERS: dict[Language | None, Callable[[Path, Draft, Sequence[Fix], Codebase], Draft]] = {
    Language.PYTHON: _settle_python,
    Language.CPP: _settle_cpp,
    Language.CMAKE: _settle_cmake,
}


def ask(
    rule: Rule,
    search: Callable[[Path, Codebase], Iterable[Finding]],
    path: Path,
    codebase: Codebase,
) -> list[Finding]:
    """What one of a rule's searches finds. A fault in the rule is an error of this file alone."""
    try:
        return list(search(path, codebase))
    except (SourceError, PartError, RequestError, UserError, RecursionError):
        raise
    except Exception as error:
        cause = f"the rule `{rule.name}` failed: {type(error).__name__}: {error}"
        raise SourceError(path, cause) from None


def find_sites(path: Path, rules: Sequence[Rule], codebase: Codebase) -> list[Finding]:
    """The findings of the rules whose triggers a file holds."""

    def find(rule: Rule) -> list[Finding]:
        return ask(rule, rule.find, path, codebase)

    if rules and language_of(path) is Language.CPP:
        from migrate.engine import cpp_frontend

        return cpp_frontend.sites(path, rules, find, codebase)
    return [finding for rule in rules for finding in find(rule)]


def find_guesses(path: Path, rules: Sequence[Rule], codebase: Codebase) -> list[Finding]:
    """Their guesses."""
    return [guess for rule in rules for guess in ask(rule, rule.guess, path, codebase)]


def check_final(path: Path, draft: Draft) -> None:
    """Raise `SourceError` if a result is broken, or has syntax that only the front end takes."""
    if language_of(path) is not Language.PYTHON:
        return
    text = draft.text
    if interpreter_parses(text):
        return
    with _blaming_the_fixes(path):
        parse(path, text)
    if interpreter_parses(draft.original):
        raise SourceError(path, "not changed, since the result needs a newer Python")
    if ASYNC_ARGUMENT.search(text):
        try:
            parse_strictly(path, text)
        except SourceError as error:
            cause = "not changed, since Python cannot parse `async=`; run `torch/async` first"
            raise SourceError(path, cause, None if is_notebook(path) else error.line) from None


def apply_fixes(path: Path, draft: Draft, fixes: Sequence[Fix], codebase: Codebase) -> Draft:
    """Make the edits and settle the imports. Raises `SourceError`."""
    with _blaming_the_fixes(path):
        return _SETTLERS[language_of(path)](path, draft, fixes, codebase)


@contextmanager
def _blaming_the_fixes(path: Path) -> Iterator[None]:
    try:
        yield
    except SourceError as error:
        raise SourceError(path, f"not changed, since the result is broken: {error.cause}") from None
