"""`--changed-since`: the files that differ from where the present branch left another."""

from collections.abc import Iterable
from pathlib import Path

from migrate.errors import UserError
from migrate.git import git


def changed_files(paths: Iterable[Path], ref: str) -> set[Path]:
    """Committed, staged, unstaged and untracked changes in the repositories of the paths."""
    folders = {path if path.is_dir() else path.parent for path in map(Path.resolve, paths)}
    return {file for top in set(map(_top, folders)) for file in _changed(top, ref)}


def _top(folder: Path) -> Path:
    try:
        return Path(git(folder, "rev-parse", "--show-toplevel").removesuffix("\n")).resolve()
    except UserError as error:
        raise UserError(f"--changed-since needs a git repository at {folder}: {error}") from None


def _changed(top: Path, ref: str) -> list[Path]:
    base = _merge_base(top, ref)
    names = git(top, "diff", "--name-only", "--no-renames", "-z", base, "--")
    names += git(top, "ls-files", "--others", "--exclude-standard", "-z")
    return [top / name for name in names.split("\0") if name]


def _merge_base(top: Path, ref: str) -> str:
    try:
        commit = git(top, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
    except UserError:
        raise UserError(f"--changed-since: `{ref}` names no commit in {top}") from None
    try:
        return git(top, "merge-base", commit.strip(), "HEAD").strip()
    except UserError:
        raise UserError(
            f"--changed-since: `{ref}` and HEAD have no common ancestor; "
            "in a shallow clone, fetch more history"
        ) from None
