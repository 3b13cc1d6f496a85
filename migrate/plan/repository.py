"""The git work tree in which a plan lands."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path

from migrate.errors import UserError
from migrate.git import git

_MAX_NAMED = 5


class Repository:
    """Commits given files, and leaves all others alone."""

    def __init__(self, paths: Iterable[Path], plan: Path) -> None:
        """Raises `UserError` unless the paths lie in one clean work tree that can take commits."""
        tops = {_top(path) for path in paths}
        if len(tops) > 1:
            raise UserError("--commit: the paths lie in several git work trees")
        self.top = tops.pop()
        spared = f"?? {os.path.relpath(plan.resolve(), self.top)}"
        dirty = [
            line[3:]
            for line in self._status()
            if line != spared and not (line.startswith("??") and "__pycache__" in line.split("/"))
        ]
        if dirty:
            more = f" and {len(dirty) - _MAX_NAMED} more" * (len(dirty) > _MAX_NAMED)
            raise UserError(
                "--commit needs a clean work tree; commit, stash or ignore "
                f"{', '.join(dirty[:_MAX_NAMED])}{more}"
            )
        try:
            for role in ("AUTHOR", "COMMITTER"):
                git(self.top, "var", f"GIT_{role}_IDENT")
        except UserError:
            raise UserError(
                "--commit: git does not know who you are; set user.name and user.email "
                "with `git config`"
            ) from None

    def _status(self) -> list[str]:
        options = "--porcelain", "-z", "--no-renames", "--untracked-files=all"
        return git(self.top, "status", *options).split("\0")[:-1]

    def head(self) -> str:
        """The current commit."""
        return git(self.top, "rev-parse", "HEAD").strip()

    def check_committable(self, files: Collection[Path]) -> None:
        """Raise `UserError` if a commit of the files would hold more than a change to them."""
        for line in self._status():
            if self.top / line[3:] in files or line[0] not in " ?":
                raise UserError(f"{line[3:]} has changed since the last commit; commit or stash it")

    def commit(self, files: Iterable[Path], message: str) -> None:
        """Stage the files and commit them. The user's hooks run."""
        self._on_files("add", files)
        git(self.top, "commit", "--quiet", "--cleanup=whitespace", "--file=-", stdin=message)

    def unstage(self, files: Iterable[Path]) -> None:
        """Take the files' changes out of the index."""
        self._on_files("reset", files)

    def _on_files(self, command: str, files: Iterable[Path]) -> None:
        names = "".join(f":(literal){path.relative_to(self.top).as_posix()}\0" for path in files)
        git(self.top, command, "--pathspec-from-file=-", "--pathspec-file-nul", stdin=names)


def _top(path: Path) -> Path:
    try:
        top = git(path if path.is_dir() else path.parent, "rev-parse", "--show-toplevel")
    except UserError as error:
        raise UserError(f"--commit needs a git work tree around {path}: {error}") from None
    return Path(top.removesuffix("\n")).resolve()
