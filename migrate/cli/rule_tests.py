"""`rules --test`."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import typer

from codemods.registry import builtin_rules
from migrate.config import Settings
from migrate.errors import Status, UserError
from migrate.own_rules.model import OwnRule, merged
from migrate.own_rules.reading import read_rules
from migrate.own_rules.trials.judging import try_rule
from migrate.own_rules.trials.model import all_passed
from migrate.report import rule_tests as report
from migrate.report.terminal import Terminal
from migrate.selection import known_rules, matching


def run_examples(subject: str, settings: Settings, *, as_json: bool) -> NoReturn:
    """Run the examples of a file, a pack or a rule, report, and exit with the status."""
    rules, company = _rules(subject, settings)
    if not rules:
        raise UserError(f"{subject} has no rules of your own to test")
    console, tested = Terminal(soft_wrap=True), []
    for rule in rules:
        tested.append(try_rule(rule, company, settings.verify.timeout))
        if not as_json:
            console.print(report.rule_text(tested[-1]))
    if as_json:
        print(report.to_json(tested))
    else:
        console.print(report.summary(tested))
    raise typer.Exit(Status.DONE if all_passed(tested) else Status.REMAINS)


def _rules(subject: str, settings: Settings) -> tuple[Sequence[OwnRule], Sequence[OwnRule]]:
    """The rules to test, and those that rewrite their examples."""
    if subject.endswith(".toml") or os.path.isfile(subject):
        rules = merged(builtin_rules(), read_rules(Path(subject)))
        return rules, rules
    known = known_rules(settings)
    rules = [each for each in matching(known, [subject]) if isinstance(each, OwnRule)]
    pack = matching(known, [subject.partition("/")[0]])
    return rules, [each for each in pack if isinstance(each, OwnRule)]
