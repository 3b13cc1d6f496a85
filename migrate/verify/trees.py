"""`verify --before`: one command in two trees."""

from collections.abc import Sequence
from pathlib import Path

from migrate.errors import UserError
from migrate.verify import history
from migrate.verify.judge import Evidence, judge
from migrate.verify.launch import Command
from migrate.verify.runner import Run, Runner
from migrate.verify.scratch import scratch_folder
from migrate.verify.settings import VerifySettings
from migrate.verify.source_map import SourceMap, Sources
from migrate.verify.verdict import Verdict
from migrate.verify.workspace import Version, Workspace


def verify_trees(
    before: str, after: Path, command: Sequence[str], settings: VerifySettings
) -> Verdict:
    """Compare the folder `after` with `before`, which is a folder or else a git revision."""
    if not after.is_dir():
        raise UserError(f"--after: {after} is not a folder")
    after = after.resolve()
    with scratch_folder() as scratch:
        if before and Path(before).is_dir():
            root, old = after, Version(Path(before).resolve())
            workspace = Workspace(scratch, root, after, before=old.source)
        else:
            root = history.repository_root(after, before)
            old = history.check_out(root, before, scratch, [after / word for word in command])
            workspace = Workspace(scratch, root, after)
        return compare_versions(workspace, old, Version(root), command, settings)


def compare_versions(
    workspace: Workspace, old: Version, new: Version, command: Command, settings: VerifySettings
) -> Verdict:
    """Run the command in each version, and judge the runs."""
    runner = Runner(workspace, command, settings)
    after = Sources(workspace.build(new))
    sources = SourceMap(Sources(workspace.build(old)), after)

    def run(version: Version, side: Sources) -> Run:
        workspace.lay_out(version)
        return runner.run(side, sources)

    first = runner.run(sources.before, sources)
    return judge(Evidence(sources, first, run(new, after), lambda: run(old, sources.before)))
