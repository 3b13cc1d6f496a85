"""`--verify`: checks a change that is not yet written."""

from collections.abc import Mapping
from pathlib import Path

from migrate.errors import UserError
from migrate.verify.scratch import scratch_folder
from migrate.verify.settings import VerifySettings
from migrate.verify.trees import compare_versions
from migrate.verify.verdict import Verdict
from migrate.verify.workspace import Version, Workspace


def verify_change(
    root: Path, changes: Mapping[Path, bytes], command: str, settings: VerifySettings
) -> Verdict:
    """Run the shell line `command` on copies of `root`, without and with the changed files."""
    if not command.strip():
        raise UserError("--verify needs a command")
    root = root.resolve()
    real = {path.resolve(): content for path, content in changes.items()}
    others = {_import_root(path) for path in real if not path.is_relative_to(root)}
    with scratch_folder() as scratch:
        workspace = Workspace(scratch, root, Path.cwd(), others)
        return compare_versions(workspace, Version(root), Version(root, real), command, settings)


def _import_root(file: Path) -> Path:
    """The folder from which a file, perhaps a new one, is imported."""
    return next(f for f in file.parents if f.is_dir() and not (f / "__init__.py").exists())
