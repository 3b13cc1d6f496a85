"""Which rules a run uses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from codemods.model import Rule
from codemods.registry import builtin_rules
from codemods.releases import Releases
from migrate.config import Settings
from migrate.own_rules.model import merged
from migrate.own_rules.plugins import installed_rules
from migrate.own_rules.reading import read_rules
from migrate.suggest import unknown


@dataclass(frozen=True)
class Selection:
    """The options that choose rules, as they were given."""

    select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    target: Sequence[str] = ()
    written_for: Sequence[str] = ()

    def rules(self, settings: Settings, releases: Releases) -> list[Rule]:
        """The chosen rules, for the releases that the options and the project come to."""
        return select_rules(settings, self.select, self.ignore, releases)


def known_rules(settings: Settings, releases: Releases | None = None) -> list[Rule]:
    """The built-in rules, the project's own and those of plug-ins."""
    rules = builtin_rules(settings.make_tensor, releases)
    return [*rules, *merged(rules, settings.rules, *installed_rules())]


def with_rule_files(settings: Settings, files: Sequence[Path]) -> Settings:
    """The settings, with the rules of `--rules` among the project's own."""
    return replace(settings, rules=tuple(merged((), settings.rules, *map(read_rules, files))))


def select_rules(
    settings: Settings, select: Sequence[str], ignore: Sequence[str], releases: Releases
) -> list[Rule]:
    """Apply `--select`, which replaces the selection in the settings, and `--ignore`."""
    rules = known_rules(settings, releases)
    wanted, unwanted = _split(select), _split(ignore)
    if not wanted:
        wanted, unwanted = list(settings.select), [*settings.ignore, *unwanted]
    chosen = {*(matching(rules, wanted) if wanted else rules)} - {*matching(rules, unwanted)}
    return [rule for rule in rules if rule in chosen and (rule.is_default or rule.name in wanted)]


def matching(rules: Sequence[Rule], names: Iterable[str]) -> list[Rule]:
    """The rules that the names of rules or packs stand for."""
    by_name: dict[str, list[Rule]] = {}
    for rule in rules:
        for name in {rule.name, rule.name.partition("/")[0]}:
            by_name.setdefault(name, []).append(rule)
    found = []
    for name in names:
        if name not in by_name:
            raise unknown(
                "unknown rule or pack", name, by_name, "`tensor-migrate rules` lists them"
            )
        found += by_name[name]
    return found


def _split(options: Sequence[str]) -> list[str]:
    return [name.strip() for option in options for name in option.split(",") if name.strip()]
