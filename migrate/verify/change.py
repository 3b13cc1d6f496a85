"""`--verify`: checks a change that is not yet written."""

from collections.abc import Collection, Mapping
from pathlib import Path

from migrate.verify.runner import Runner
from migrate.verify.settings import VerifySettings
from migrate.verify.trees import compare_versions
from migrate.verify.verdict import Verdict
from migrate.verify.workspace import Version, workspace_for


def verify_change(
    root: Path,
    changes: Mapping[Path, bytes],
    command: str,
    settings: VerifySettings,
    base: Mapping[Path, bytes] | None = None,
    boundaries: Collection[str] = (),
) -> Verdict:
    """Run the shell line `command` on copies of `root`: with the `base` files, then the changed."""
    with workspace_for(root, changes) as workspace:
        old, new = (Version(workspace.root, _real(files)) for files in (base or {}, changes))
        return compare_versions(
            Runner(workspace, command, settings), old, new, boundaries=boundaries
        )


def _real(files: Mapping[Path, bytes]) -> dict[Path, bytes]:
    return {path.resolve(): content for path, content in files.items()}
