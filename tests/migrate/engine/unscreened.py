"""The findings of a file without the screen and without lazy parsing, as an oracle for both."""

from functools import cache

from codemods.codebase import Codebase
from codemods.model import Language, SourceError
from codemods.registry import builtin_rules
from codemods.releases import DEFAULT_TARGETS, Releases
from migrate.engine.frontends import find_sites
from migrate.engine.locate import Locator
from migrate.engine.triggers import Triggers
from migrate.sources import FileReader


@cache
def _indexes(is_old):
    releases = Releases(written_for=dict.fromkeys(DEFAULT_TARGETS, (0,)) if is_old else {})
    rules = [x for x in builtin_rules(releases=releases) if x.language is Language.PYTHON]
    return Triggers(rules), Locator(rules)


def both_ways(root, paths, is_old=False):
    """For each file that parses: its path, the oracle's findings, and the engine's."""
    triggers, locator = _indexes(is_old)
    reader = FileReader()
    plain, screened = Codebase(root, paths, reader), Codebase(root, paths, reader)
    for path in paths:
        data = reader.data(path)
        try:
            wanted = find_sites(path, triggers.rules_for(path, data, plain), plain.view())
        except SourceError:
            continue
        yield path, wanted, locator.locate(path, data, screened.view())
