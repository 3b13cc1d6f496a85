"""Which rules a run uses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from codemods.model import Rule
from codemods.registry import builtin_rules
from codemods.releases import Releases
from migrate.config import Settings
from migrate.errors import UserError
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
    extend_select: Sequence[str] = ()

    def rules(self, settings: Settings, releases: Releases) -> list[Rule]:
        """The chosen rules, for the releases that the options and the project come to."""
        rules = known_rules(settings, releases)
        _check_names(settings, rules)
        select = _split(self.select)
        chosen = _selected(rules, select) if select else _configured(rules, settings)
        chosen |= _selected(rules, _split(self.extend_select))
        chosen -= {*matching(rules, _split(self.ignore))}
        return [rule for rule in rules if rule in chosen]


def known_rules(settings: Settings, releases: Releases | None = None) -> list[Rule]:
    """The built-in rules, the project's own and those of plug-ins."""
    rules = builtin_rules(settings.make_tensor, releases)
    return [*rules, *merged(rules, settings.rules, *installed_rules())]


def with_rule_files(settings: Settings, files: Sequence[Path]) -> Settings:
    """The settings, with the rules of `--rules` among the project's own."""
    return replace(settings, rules=tuple(merged((), settings.rules, *map(read_rules, files))))


def _selected(rules: Sequence[Rule], names: Sequence[str]) -> set[Rule]:
    return {rule for rule in matching(rules, names) if rule.is_default or rule.name in names}


def _configured(rules: Sequence[Rule], settings: Settings) -> set[Rule]:
    defaults = () if settings.select else (rule for rule in rules if rule.is_default)
    named = _selected(rules, [*settings.select, *settings.extend_select])
    return {*defaults, *named} - {*matching(rules, settings.ignore)}


def _check_names(settings: Settings, rules: Sequence[Rule]) -> None:
    for key, names in {
        "select": settings.select,
        "extend-select": settings.extend_select,
        "ignore": settings.ignore,
        "per-file-ignores": [name for each in settings.per_file_ignores for name in each.names],
    }.items():
        try:
            matching(rules, names)
        except UserError as error:
            raise UserError(f"{settings.file}: {key}: {error}") from None


def matching(rules: Sequence[Rule], names: Iterable[str]) -> list[Rule]:
    """The rules that the names of rules or packs stand for."""
    found: list[Rule] = []
    for name in names:
        named = [rule for rule in rules if name in _names(rule)]
        if not named:
            known = [each for rule in rules for each in _names(rule)]
            raise unknown("unknown rule or pack", name, known, "`tensor-migrate rules` lists them")
        found += named
    return found


def _names(rule: Rule) -> tuple[str, str]:
    """Its own name and that of its pack."""
    return rule.name, rule.name.partition("/")[0]


def _split(options: Sequence[str]) -> list[str]:
    return [name.strip() for option in options for name in option.split(",") if name.strip()]
