"""Rules in table form, from settings or from a rule file."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from codemods.model import RequestError, Safety
from migrate.errors import UserError
from migrate.own_rules.model import OwnRule, check_name, merged
from migrate.suggest import unknown
from migrate.tables import Table, as_names, as_strings, as_table, check_keys, read_toml

if TYPE_CHECKING:
    from codemods.api import Example

_VERSION = 1
_RULE_KEYS = ("name", "call", "rename", "rewrite", "fix", "message", "examples")
_EXAMPLE_KEYS = ("before", "after", "expected")


def configured_rules(settings: Table, file: Path) -> tuple[OwnRule, ...]:
    """The rules under the keys `rules` and `rule-files` of a settings file."""
    names = as_names(settings.get("rule-files", []), f"{file}: rule-files")
    files = [file.parent / name for name in names]
    listed = (_rule_file(read_toml(each), each) for each in files)
    return tuple(merged((), _rules(settings, file), *listed))


def read_rules(file: Path) -> tuple[OwnRule, ...]:
    """The rules of a rule file, or all that a settings file configures."""
    document = read_toml(file)
    if "tool" in document or file.name == "pyproject.toml":
        tools = as_table(document.get("tool", {}), f"{file}: tool")
        table = as_table(tools.get("tensor-migrate", {}), f"{file}: tool.tensor-migrate")
        return configured_rules(table, file)
    if file.name == "tensor-migrate.toml":
        return configured_rules(document, file)
    return tuple(merged((), _rule_file(document, file)))


def _rule_file(document: Table, file: Path) -> list[OwnRule]:
    version = document.get("version", _VERSION)
    if type(version) is not int or version != _VERSION:
        raise UserError(f"{file}: cannot read version {version!r}, only `version = {_VERSION}`")
    check_keys(document, ("version", "rules"), str(file))
    return _rules(document, file)


def _rules(table: Table, file: Path) -> list[OwnRule]:
    rows = table.get("rules", [])
    if not isinstance(rows, list):
        raise UserError(f"{file}: rules must be an array of tables, written with [[...]]")
    return [_rule(each, file, f"{file}: rule {number}") for number, each in enumerate(rows, 1)]


def _rule(value: object, file: Path, where: str) -> OwnRule:
    from codemods.python.table import Row, table_rule  # Most projects have no rules to pay for.

    table = dict(as_table(value, where))
    if isinstance(name := table.get("name"), str) and name:
        where = f"{where} ({name})"
    examples = table.pop("examples", [])
    entries = as_strings(table, _RULE_KEYS, where)
    check_name(name, where)
    fix, kinds = entries.get("fix", "safe"), [each.value for each in Safety]
    if fix not in kinds:
        raise unknown(f"{where}: unknown fix", fix, kinds, f"use one of {', '.join(kinds)}")
    rename, call, rewrite, message = map(entries.get, ("rename", "call", "rewrite", "message"))
    try:
        rule = table_rule(Row(entries["name"], rename, call, rewrite, Safety(fix), message))
    except RequestError as error:
        raise UserError(f"{where}: {error}") from None
    if not isinstance(examples, list):
        raise UserError(f"{where}: `examples` must be an array of strings or tables")
    parsed = [_example(each, f"{where}: example {n}") for n, each in enumerate(examples, 1)]
    return OwnRule(rule, Path(os.path.realpath(file)), parsed)


def _example(value: object, where: str) -> Example:
    from codemods.api import Example

    table = {"before": value} if isinstance(value, str) else dict(as_table(value, where))
    check_keys(table, _EXAMPLE_KEYS, where)
    expected = table.pop("expected", None)
    texts = as_strings(table, _EXAMPLE_KEYS, where)
    if "before" not in texts:
        raise UserError(f"{where} needs `before`")
    return Example(texts["before"], texts.get("after"), expected)
