"""Read PLAN.toml, and check all of it before any step runs."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from migrate.assumptions import Assumptions
from migrate.config import Settings
from migrate.errors import UserError
from migrate.plan.actions import KINDS, Kind
from migrate.plan.model import Step
from migrate.plan.succession import check_repeatable
from migrate.selection import Selection
from migrate.sources.discovery import is_within, real_path
from migrate.tables import Table, as_flag, as_option, as_table, check_keys, check_version, read_toml

VERSION = 1
_SHARED_KEYS = ("message", "paths", "unsafe-fixes", "verify")


@dataclass(frozen=True)
class Invocation:
    """What the command line adds to a plan."""

    file: Path
    paths: Sequence[Path]
    settings: Settings
    verify: str | None = None
    unsafe: bool = False


def read_plan(invocation: Invocation) -> list[Step]:
    """The steps, each with the paths and options that hold for it."""
    file = invocation.file
    document = read_toml(file)
    check_version(document.get("version", VERSION), VERSION, file, "the plan")
    check_keys(document, ("version", "verify", "step", "steps"), str(file))
    if "step" in document and "steps" in document:
        raise UserError(f"{file}: use either [[step]] or [[steps]], since their order matters")
    tables = document.get("step", document.get("steps"))
    if not isinstance(tables, list) or not tables:
        raise UserError(f"{file}: there are no steps; start each with a line [[step]]")
    own = _text(document, "verify", str(file))
    verify = invocation.verify or own
    steps = [_step(number, each, invocation, verify) for number, each in enumerate(tables, 1)]
    check_repeatable(steps, file)
    return steps


def _step(number: int, value: object, invocation: Invocation, verify: str | None) -> Step:
    where = f"{invocation.file}: step {number}"
    table = as_table(value, where)
    action, words, subject = _kind(table, where).parse(table, where)
    if isinstance(action, Selection):
        _check_rules(action, invocation.settings, where)
    unsafe = as_flag(table.get("unsafe-fixes", False), f"{where}: `unsafe-fixes`")
    return Step(
        number,
        action,
        words,
        message=_text(table, "message", where) or subject,
        paths=_paths(table, invocation, f"{where}: `paths`"),
        unsafe=unsafe or invocation.unsafe,
        verify=None if table.get("verify") is False else _text(table, "verify", where) or verify,
    )


def _kind(table: Table, where: str) -> Kind:
    names = [name for name in table if name in KINDS]
    names = names or ["select"] * any(key in table for key in KINDS["select"].keys)
    if len(names) > 1:
        raise UserError(f"{where} has both `{names[0]}` and `{names[1]}`; make them two steps")
    kinds = [KINDS[names[0]]] if names else KINDS.values()
    keys = dict.fromkeys(key for kind in kinds for key in kind.keys)
    check_keys(table, [*keys, *_SHARED_KEYS], where)
    if not names:
        raise UserError(f"{where} needs one of the keys {', '.join(KINDS)}")
    return KINDS[names[0]]


def _check_rules(selection: Selection, settings: Settings, where: str) -> None:
    try:
        assumptions = Assumptions.of(settings, selection.target, selection.written_for)
        selection.rules(settings, assumptions.releases)
    except UserError as error:
        raise UserError(f"{where}: {error}") from None


def _text(table: Table, key: str, where: str) -> str | None:
    value = table.get(key)
    if value is None:
        return None
    if not isinstance(value, str) or not value.strip() or "\0" in value:
        raise UserError(f"{where}: `{key}` must be a string of text")
    return value.strip()


def _paths(table: Table, invocation: Invocation, where: str) -> tuple[Path, ...]:
    """What the step's paths, which start at the plan's folder, share with the given ones."""
    given = [real_path(each) for each in invocation.paths]
    if "paths" not in table:
        return tuple(given)
    names = as_option(table["paths"], where)
    try:
        own = [real_path(invocation.file.parent / each) for each in names]
    except (UserError, ValueError) as error:
        raise UserError(f"{where}: {error}") from None
    shared = [each for each in (*own, *given) if is_within(each, own) and is_within(each, given)]
    if not shared:
        raise UserError(f"{where}: none lies in {', '.join(map(os.fspath, invocation.paths))}")
    return tuple(dict.fromkeys(shared))
