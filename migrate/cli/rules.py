"""`rules`."""

import json
from typing import Annotated

import typer
from rich.text import Text

from migrate.cli import options
from migrate.cli.completion import rule_names
from migrate.config import load_settings
from migrate.errors import UserError
from migrate.reference import explain
from migrate.report.terminal import Terminal
from migrate.selection import known_rules, matching, with_rule_files


def rules(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[RULE]",
            help="A rule to explain, or a pack to list.",
            autocompletion=rule_names,
        ),
    ] = None,
    rule_files: options.RuleFiles = None,
    test: Annotated[
        str | None,
        typer.Option(
            "--test",
            metavar="FILE_OR_PACK",
            help="Run the examples of a rule file, a settings file, or a pack of your own.",
        ),
    ] = None,
    report_format: options.ListFormat = options.PlainFormat.TEXT,
) -> None:
    """List the rules, explain one, or test your own."""
    settings = with_rule_files(load_settings([]), rule_files or ())
    if test is not None:
        if name:
            raise UserError("give either a rule to explain or --test")
        from migrate.cli.rule_tests import run_examples  # Imports NumPy.

        run_examples(test, settings, as_json=report_format is options.PlainFormat.JSON)
    known = known_rules(settings)
    selected = matching(known, [name]) if name else known
    explanations: dict[str, list[str]] = {}  # One name may have a rule for each language.
    for rule in selected:
        explanations.setdefault(rule.name, []).append(rule.explanation)
    found = list({rule.name: rule for rule in selected}.values())
    console = Terminal(soft_wrap=True)
    is_one = [rule.name for rule in found] == [name]
    details = explain(found[0]) if is_one else ""
    if report_format is options.PlainFormat.JSON:
        rows = [
            {
                "name": rule.name,
                "summary": rule.summary,
                "explanation": "\n\n".join([*explanations[rule.name], details]).strip(),
            }
            for rule in found
        ]
        print(json.dumps({"version": 1, "rules": rows}, indent=2))
    elif is_one:
        heading = Text(found[0].name, "bold cyan")
        console.print(heading, *map(Text, explanations[found[0].name]), sep="\n\n", soft_wrap=False)
        if details:
            console.print(Text(f"\n{details}"))
    else:
        width = max(len(rule.name) for rule in found)
        for rule in found:
            mark = ("" if rule.is_default else "[opt-in] ", "dim")
            console.print(Text.assemble((rule.name.ljust(width + 2), "cyan"), mark, rule.summary))
