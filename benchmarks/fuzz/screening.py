"""The findings of a project with the screens and lazy parsing, and without them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import cache
from pathlib import Path

from benchmarks.fuzz.grammar import flaws
from codemods.codebase import Codebase
from codemods.model import Finding, Language, Rule, SourceError
from codemods.python.parsing import parse
from codemods.registry import builtin_rules
from migrate.engine.locate import Locator
from migrate.sources import FileReader, language_of
from tests.migrate.engine.unscreened import both_ways

_Findings = Sequence[Finding]


def differences(root: Path, names: Sequence[str]) -> Iterator[str]:
    """The findings that only one of the two ways has, in a project that both can analyse."""
    paths = [root / name for name in names]
    is_cpp = language_of(paths[0]) is Language.CPP
    with suppress(SourceError, RecursionError):
        for path in () if is_cpp else paths:
            parse(path, FileReader().text(path))  # Lazily, parts of a broken neighbour would count.
        for _, plain, screened in _cpp(root, paths) if is_cpp else both_ways(root, paths, True):
            for label, found, other in (("lost", plain, screened), ("added", screened, plain)):
                for each in found:
                    if each not in other:
                        yield f"screening {label} {each.rule} at {each.start}: {each.message}"


def _cpp(root: Path, paths: Sequence[Path]) -> Iterator[tuple[Path, _Findings, _Findings]]:
    """Clues describe valid code, so broken files are left out."""
    reader = FileReader()
    for path in (each for each in paths if not any(flaws(each.name, reader.data(each)))):
        plain, screened = (
            locator.locate(path, reader.data(path), Codebase(root, paths, reader))
            for locator in _cpp_locators()
        )
        yield path, plain, screened


@cache
def _cpp_locators() -> tuple[Locator, Locator]:
    rules = [rule for rule in builtin_rules() if rule.language is Language.CPP]
    return Locator(list(map(_without_clues, rules))), Locator(rules)


def _without_clues(rule: Rule) -> Rule:
    bare = copy(rule)
    bare.clues = ()
    return bare
