"""Settings, from `tensor-migrate.toml` or the `[tool.tensor-migrate]` table of `pyproject.toml`."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path

from codemods.model import RequestError
from codemods.refactorings.make_tensor import MakeTensorNames
from codemods.releases import DEFAULT_TARGETS, Releases, Version, library_named
from migrate.errors import UserError
from migrate.own_rules.model import OwnRule
from migrate.own_rules.reading import configured_rules
from migrate.sources.exclusion import FileSettings
from migrate.sources.patterns import Patterns
from migrate.suggest import unknown
from migrate.tables import (
    Table,
    as_flag,
    as_names,
    as_option,
    as_strings,
    as_table,
    check_keys,
    check_version,
    read_toml,
)
from migrate.verify.settings import VerifySettings, parse_verify_settings

_OWN_FILE = "tensor-migrate.toml"
_VERSION = 1
_KEYS = (
    "version",
    "select",
    "extend-select",
    "ignore",
    "per-file-ignores",
    "exclude",
    "extend-exclude",
    "force-exclude",
    "respect-gitignore",
    "unsafe-fixes",
    "baseline",
    "target",
    "written-for",
    "rules",
    "rule-files",
    "make-tensor",
    "verify",
)


@dataclass(frozen=True)
class FileIgnore:
    """One entry of `per-file-ignores`."""

    patterns: Patterns
    is_negated: bool
    names: tuple[str, ...]


@dataclass(frozen=True)
class Settings:
    """A project's settings."""

    root: Path
    """The folder of the settings file, else the git root, else the current folder."""
    file: Path | None = None
    folders: tuple[Path, ...] = ()
    """From the folder that the given paths share up to the root."""
    releases: Releases = field(default_factory=Releases)
    select: tuple[str, ...] = ()
    extend_select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    per_file_ignores: tuple[FileIgnore, ...] = ()
    files: FileSettings = field(default_factory=FileSettings)
    unsafe_fixes: bool = False
    baseline: Path | None = None
    rules: tuple[OwnRule, ...] = ()
    """The project's own."""
    make_tensor: MakeTensorNames = field(default_factory=MakeTensorNames)
    verify: VerifySettings = field(default_factory=VerifySettings)
    jobs: int = 1
    """How many processes may work at once. Only the command line sets this and `uses_cache`."""
    uses_cache: bool = False


def load_settings(paths: Sequence[Path], config: Path | None = None) -> Settings:
    """The settings in `config`, else the nearest above the paths or above the current folder."""
    here = Path.cwd()
    common = Path(os.path.commonpath([os.path.realpath(path) for path in paths or [here]]))
    folder = common if os.path.isdir(common) else common.parent
    found = _named(config) if config else _nearest(folder) or _nearest(here)
    git_roots = (each for each in (folder, *folder.parents) if os.path.exists(each / ".git"))
    roots = [*([found[0].parent] if found else []), *git_roots, here, folder]
    root = next(each for each in roots if folder.is_relative_to(each))
    folders = tuple(each for each in (folder, *folder.parents) if each.is_relative_to(root))
    return replace(_parse(root, *found) if found else Settings(root), folders=folders)


def parse_releases(values: Sequence[str], where: str) -> dict[str, Version]:
    """Read values such as `torch=1.7,numpy=1.19`."""
    found: dict[str, Version] = {}
    for item in (part.strip() for value in values for part in value.split(",")):
        match = re.fullmatch(r"([\w-]+)\s*==?\s*(.+)", item)
        if not match:
            raise UserError(f"{where}: `{item}` is not LIB=VERSION, such as torch=1.7")
        library = library_named(match[1])
        if library is None:
            known = f"the libraries are {', '.join(DEFAULT_TARGETS)}"
            raise unknown(f"{where}: unknown library", match[1], DEFAULT_TARGETS, known)
        release = _release(match[2], where)
        if found.setdefault(library, release) != release:
            raise UserError(f"{where}: {library} is given two versions")
    return found


def _release(text: str, where: str) -> Version:
    import packaging.version  # Slow to import.

    try:
        return packaging.version.Version(text).release
    except ValueError:  # Not only `InvalidVersion`: a number may be too long to convert.
        raise UserError(f"{where}: `{text}` is not a version, such as 1.7") from None


def _nearest(start: Path) -> tuple[Path, Table] | None:
    for folder in (start, *start.parents):
        for file in filter(os.path.isfile, (folder / _OWN_FILE, folder / "pyproject.toml")):
            if (table := _table(file)) is not None:
                return file, table
    return None


def _named(file: Path) -> tuple[Path, Table]:
    table = _table(file)
    if table is None:
        raise UserError(f"{file}: there is no [tool.tensor-migrate] table")
    return file.parent.resolve() / file.name, table


def _table(file: Path) -> Table | None:
    document = read_toml(file)
    tools = as_table(document.get("tool", {}), f"{file}: tool")
    if "tensor-migrate" in tools:
        return as_table(tools["tensor-migrate"], f"{file}: tool.tensor-migrate")
    return None if file.name == "pyproject.toml" else document


def _parse(root: Path, file: Path, table: Table) -> Settings:
    check_version(table.get("version", _VERSION), _VERSION, file, "the file")
    check_keys(table, _KEYS, str(file))
    return Settings(
        root,
        file,
        releases=Releases(*(_releases(table, key, file) for key in ("target", "written-for"))),
        select=as_names(table.get("select", []), f"{file}: select"),
        ignore=as_names(table.get("ignore", []), f"{file}: ignore"),
        extend_select=as_names(table.get("extend-select", []), f"{file}: extend-select"),
        per_file_ignores=_file_ignores(table.get("per-file-ignores", {}), root, file),
        files=_files(table, root, file),
        unsafe_fixes=as_flag(table.get("unsafe-fixes", False), f"{file}: unsafe-fixes"),
        baseline=_baseline(table.get("baseline"), file),
        rules=configured_rules(table, file),
        make_tensor=_make_tensor(table.get("make-tensor", {}), f"{file}: make-tensor"),
        verify=parse_verify_settings(as_table(table.get("verify", {}), f"{file}: verify"), file),
    )


def _files(table: Table, root: Path, file: Path) -> FileSettings:
    def patterns(key: str) -> tuple[Patterns]:
        where = f"{file}: {key}"
        return (Patterns.of_setting(root, as_names(table.get(key, []), where), where),)

    return FileSettings(
        patterns("exclude"),
        patterns("extend-exclude"),
        as_flag(table.get("force-exclude", False), f"{file}: force-exclude"),
        as_flag(table.get("respect-gitignore", True), f"{file}: respect-gitignore"),
    )


def _file_ignores(value: object, root: Path, file: Path) -> tuple[FileIgnore, ...]:
    where = f"{file}: per-file-ignores"
    return tuple(
        FileIgnore(
            Patterns.of_setting(root, [glob.removeprefix("!")], where),
            glob.startswith("!"),
            as_names(names, f"{where}: `{glob}`"),
        )
        for glob, names in as_table(value, where).items()
    )


def _baseline(value: object, file: Path) -> Path | None:
    if value is None:
        return None
    if not isinstance(value, str) or not value or "\0" in value:
        raise UserError(f"{file}: baseline must be the path of a file")
    return file.parent / value


def _releases(table: Table, key: str, file: Path) -> dict[str, Version]:
    """They may be spelled as on the command line, or as a table: `{ torch = "1.7" }`."""
    where = f"{file}: {key}"
    return parse_releases(as_option(table.get(key, []), where), where)


def _make_tensor(value: object, where: str) -> MakeTensorNames:
    keys = [each.name for each in fields(MakeTensorNames)]
    try:
        return MakeTensorNames(**as_strings(value, keys, where))
    except RequestError as error:
        raise UserError(f"{where}: {error}") from None
