"""Read a TOML file, and check its values. `where` starts the message of each error."""

import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path

from migrate.errors import UserError
from migrate.suggest import unknown

Table = Mapping[str, object]


def read_toml(file: Path) -> Table:
    """The top-level table of a file."""
    try:
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise UserError(f"{file}: cannot read: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise UserError(f"{file}: not valid TOML: {error}") from None


def check_version(version: object, newest: int, file: Path, what: str) -> None:
    """Reject a format that is newer than this tool. `what` is a noun with its article."""
    if type(version) is not int or version < 1:
        raise UserError(f"{file}: `version` must be a whole number, such as {newest}")
    if version > newest:
        raise UserError(
            f"{file}: {what} has version {version}, but this tensor-migrate reads only up to "
            f"version {newest}; upgrade it"
        )


def check_keys(table: Table, known: Collection[str], where: str) -> None:
    """Reject any other key, and suggest the nearest known one."""
    for key in table:
        if key not in known:
            raise unknown(f"{where}: unknown key", key, known, f"the keys are {', '.join(known)}")


def as_table(value: object, where: str) -> Table:
    """A table with any values."""
    if not isinstance(value, dict):
        raise UserError(f"{where} must be a table")
    return value


def as_strings(value: object, keys: Collection[str], where: str) -> dict[str, str]:
    """A table of strings, with some of the keys."""
    table = as_table(value, where)
    check_keys(table, keys, where)
    for key, item in table.items():
        if not isinstance(item, str):
            raise UserError(f"{where}: `{key}` must be a string")
    return {key: str(item) for key, item in table.items()}


def as_flag(value: object, where: str) -> bool:
    """True or false."""
    if not isinstance(value, bool):
        raise UserError(f"{where} must be true or false")
    return value


def as_names(value: object, where: str) -> tuple[str, ...]:
    """A list of strings."""
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise UserError(f"{where} must be a list of strings")
    return tuple(value)


def as_option(value: object, where: str) -> tuple[str, ...]:
    """The values of a repeatable option: a string, a list, or a table for `NAME=VALUE` pairs."""
    if isinstance(value, dict):
        return tuple(f"{key}={item}" for key, item in as_strings(value, value, where).items())
    return as_names([value] if isinstance(value, str) else value, where)
