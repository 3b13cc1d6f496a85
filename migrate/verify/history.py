"""Takes the old tree from git, without touching the repository's index or files."""

from collections.abc import Sequence
from pathlib import Path

from migrate.errors import UserError
from migrate.git import git
from migrate.verify.workspace import Version


def repository_root(folder: Path, ref: str) -> Path:
    """The top of the working tree around `folder`, whose repository must have `ref`."""
    try:
        git(folder, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{tree}}")
    except UserError:
        raise UserError(f"--before: {ref} is neither a folder nor a git revision") from None
    return Path(git(folder, "rev-parse", "--show-toplevel").removesuffix("\n")).resolve()


def check_out(root: Path, ref: str, scratch: Path, named: Sequence[Path]) -> Version:
    """The files of `ref`, with what git does not track: data, builds and the scripts `named`."""
    folder, index = scratch / "revision", scratch / "index"
    folder.mkdir()
    git(root, "read-tree", "--end-of-options", ref, index=index)
    git(root, "checkout-index", "--all", f"--prefix={folder}/", index=index)
    submodules = [path for path in folder.rglob("*") if path.is_dir() and not any(path.iterdir())]
    for path in submodules:
        path.rmdir()
    ignored = _untracked(root, "--ignored", "--directory")
    untracked = [path for path in _untracked(root) if path.suffix != ".py" or path in named]
    folders = _untracked(root, "--directory")
    environments = [path for path in folders if (path / "pyvenv.cfg").exists()]
    nested = [root / path.relative_to(folder) for path in submodules]
    return Version(folder, borrowed=[*environments, *ignored, *untracked, *nested])


def _untracked(root: Path, *options: str) -> list[Path]:
    listing = git(root, "ls-files", "-z", "--others", "--exclude-standard", *options)
    return [root / name for name in listing.split("\0") if name]
