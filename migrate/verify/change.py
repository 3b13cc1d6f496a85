"""`--verify`: checks a change that is not yet written."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from migrate.verify.runner import Runner
from migrate.verify.scratch import scratch_folder
from migrate.verify.settings import VerifySettings
from migrate.verify.trees import compare_versions
from migrate.verify.verdict import Verdict
from migrate.verify.workspace import Version, Workspace


def verify_change(
    root: Path,
    changes: Mapping[Path, bytes],
    command: str,
    settings: VerifySettings,
    base: Mapping[Path, bytes] | None = None,
) -> Verdict:
    """Run the shell line `command` on copies of `root`: with the `base` files, then the changed."""
    with workspace_for(root, changes) as workspace:
        old, new = (Version(workspace.root, _real(files)) for files in (base or {}, changes))
        return compare_versions(Runner(workspace, command, settings), old, new)


@contextmanager
def workspace_for(root: Path, changes: Mapping[Path, bytes]) -> Iterator[Workspace]:
    """A place for copies of the project, and of any other folders that the change reaches."""
    root = root.resolve()
    others = {_import_root(path) for path in _real(changes) if not path.is_relative_to(root)}
    with scratch_folder() as scratch:
        yield Workspace(scratch, root, Path.cwd(), others)


def _real(files: Mapping[Path, bytes]) -> dict[Path, bytes]:
    return {path.resolve(): content for path, content in files.items()}


def _import_root(file: Path) -> Path:
    """The folder from which a file, perhaps a new one, is imported."""
    return next(f for f in file.parents if f.is_dir() and not (f / "__init__.py").exists())
