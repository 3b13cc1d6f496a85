"""Settings, from `tensor-migrate.toml` or the `[tool.tensor-migrate]` table of `pyproject.toml`."""

import os
import tomllib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from migrate.errors import UserError
from migrate.suggest import unknown
from migrate.verify.settings import VerifySettings, parse_verify_settings

Table = Mapping[str, object]

_OWN_FILE = "tensor-migrate.toml"
_KEYS = ("select", "ignore", "rules", "make-tensor", "verify")


@dataclass(frozen=True)
class Settings:
    """A project's settings."""

    root: Path
    """The folder of the settings file, else the git root, else the current folder."""
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    verify: VerifySettings = field(default_factory=VerifySettings)


def load_settings(paths: Sequence[Path]) -> Settings:
    """The settings nearest above the paths, or else above the current folder."""
    here = Path.cwd()
    common = Path(os.path.commonpath([os.path.realpath(path) for path in paths or [here]]))
    folder = common if os.path.isdir(common) else common.parent
    found = _nearest(folder) or _nearest(here)
    git_roots = (each for each in (folder, *folder.parents) if os.path.exists(each / ".git"))
    roots = [*([found[0].parent] if found else []), *git_roots, here, folder]
    root = next(each for each in roots if folder.is_relative_to(each))
    return _parse(root, *found) if found else Settings(root)


def _nearest(start: Path) -> tuple[Path, Table] | None:
    for folder in (start, *start.parents):
        for file in filter(os.path.isfile, (folder / _OWN_FILE, folder / "pyproject.toml")):
            document = _read(file)
            tools = _table(document.get("tool", {}), f"{file}: tool")
            if "tensor-migrate" in tools:
                return file, _table(tools["tensor-migrate"], f"{file}: tool.tensor-migrate")
            if file.name == _OWN_FILE:
                return file, document
    return None


def _read(file: Path) -> Table:
    try:
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise UserError(f"{file}: cannot read: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise UserError(f"{file}: not valid TOML: {error}") from None


def _parse(root: Path, file: Path, table: Table) -> Settings:
    _check_keys(table, _KEYS, str(file))
    return Settings(
        root,
        select=_names(table.get("select", []), f"{file}: select"),
        ignore=_names(table.get("ignore", []), f"{file}: ignore"),
        verify=parse_verify_settings(_table(table.get("verify", {}), f"{file}: verify"), file),
    )


def _check_keys(table: Table, known: Collection[str], where: str) -> None:
    for key in table:
        if key not in known:
            raise unknown(f"{where}: unknown key", key, known, f"the keys are {', '.join(known)}")


def _table(value: object, where: str) -> Table:
    if not isinstance(value, dict):
        raise UserError(f"{where} must be a table")
    return value


def _names(value: object, where: str) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise UserError(f"{where} must be a list of strings")
    return tuple(value)
