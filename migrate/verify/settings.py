"""The `[tool.tensor-migrate.verify]` table."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path

from migrate.errors import UserError

ASPECTS = (
    "values",
    "dtype",
    "sizes",
    "strides",
    "offset",
    "storage",
    "capacity",
    "use_count",
    "weak_count",
    "storage_use_count",
)
"""What an adapter can read from a tensor."""


@dataclass(frozen=True)
class VerifySettings:
    """How to read a project's tensors and run its command."""

    adapters: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For each dotted class name, an expression over the tensor `t` for each aspect."""
    names: Mapping[str, str] = field(default_factory=dict)
    """For `--reference`: the runtime's name for each name of the library that differs."""
    timeout: float | None = None
    """The seconds that one run may take."""


def parse_verify_settings(table: Mapping[str, object], source: Path) -> VerifySettings:
    """Check the table that was read from the file `source`."""
    where = f"{source}: verify"
    _reject_unknown(table, tuple(setting.name for setting in fields(VerifySettings)), where)
    adapters = _table(table.get("adapters", {}), f"{where}.adapters")
    return VerifySettings(
        adapters={
            name: _adapter(adapter, f'{where}.adapters."{name}"')
            for name, adapter in adapters.items()
        },
        names=_strings(table.get("names", {}), f"{where}.names"),
        timeout=_seconds(table.get("timeout"), f"{where}.timeout"),
    )


def _adapter(value: object, where: str) -> dict[str, str]:
    expressions = _strings(value, where)
    _reject_unknown(expressions, ASPECTS, where)
    if "values" not in expressions:
        raise UserError(f"{where} needs `values`")
    for aspect, expression in expressions.items():
        try:
            compile(expression, aspect, "eval")
        except (SyntaxError, ValueError) as error:
            raise UserError(f"{where}.{aspect} is not a Python expression: {error}") from error
    return expressions


def _table(value: object, where: str) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise UserError(f"{where} must be a table")
    return value


def _strings(value: object, where: str) -> dict[str, str]:
    table = _table(value, where)
    for key, item in table.items():
        if not isinstance(item, str):
            raise UserError(f"{where}.{key} must be a string (quote a key that contains dots)")
    return {key: str(item) for key, item in table.items()}


def _seconds(value: object, where: str) -> float | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, int | float) or not value > 0:
        raise UserError(f"{where} must be a positive number of seconds")
    return value


def _reject_unknown(table: Mapping[str, object], known: tuple[str, ...], where: str) -> None:
    for key in table:
        if key not in known:
            raise UserError(f"{where} has no key `{key}`; the keys are {', '.join(known)}")
