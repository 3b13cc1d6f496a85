"""`verify --before`: one command in two trees."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from migrate.errors import UserError
from migrate.verify import builds, history
from migrate.verify.backend import backend_variables
from migrate.verify.build_verdicts import build_report
from migrate.verify.environment import Environment, find_environment
from migrate.verify.judge import Evidence, judge
from migrate.verify.runner import Run, Runner
from migrate.verify.scratch import scratch_folder
from migrate.verify.settings import VerifySettings
from migrate.verify.source_map import SourceMap, Sources
from migrate.verify.verdict import Verdict
from migrate.verify.workspace import Version, Workspace


def verify_trees(
    before: str,
    after: Path,
    command: Sequence[str],
    settings: VerifySettings,
    before_python: Path | None = None,
    backend: str = "numpy",
) -> Verdict:
    """Compare the folder `after` with `before`, which is a folder or else a git revision."""
    if not after.is_dir():
        raise UserError(f"--after: {after} is not a folder")
    after = after.resolve()
    environment = find_environment(before_python) if before_python else None
    variables = backend_variables(backend)
    with scratch_folder() as scratch:
        if before and Path(before).is_dir():
            root, old = after, Version(Path(before).resolve())
            workspace = Workspace(scratch, root, after, before=old.source)
        else:
            root = history.repository_root(after, before)
            old = history.check_out(root, before, scratch, [after / word for word in command])
            workspace = Workspace(scratch, root, after)
        runner = Runner(workspace, command, settings, variables=variables)
        return compare_versions(runner, old, Version(root), environment)


def compare_versions(
    runner: Runner,
    old: Version,
    new: Version,
    environment: Environment | None = None,
    boundaries: Collection[str] = (),
) -> Verdict:
    """Run the command in each version, the old one in `environment`, and judge the runs."""
    workspace = runner.workspace
    after = Sources(workspace.build(new))
    is_now = builds.digests(workspace, after.files)
    sources = SourceMap(Sources(workspace.build(old)), after, environment is not None)
    was = builds.digests(workspace, sources.before.files)
    compiled = sorted(name for name in {*was, *is_now} if was.get(name) != is_now.get(name))
    is_stale = any(map(builds.is_compiled, old.changes))  # By earlier changes, not yet written.
    runner = replace(runner, compiled=compiled, is_stale=is_stale)
    old_runner = replace(runner, environment=environment)

    def repeat_before() -> Run:
        workspace.lay_out(old)
        return old_runner.run(sources.before, sources)

    first = old_runner.run(sources.before, sources)
    workspace.lay_out(new)
    second = runner.run(after, sources)
    build = build_report(compiled, first, second) if compiled else None
    return judge(
        Evidence(sources, first, second, repeat_before, build=build, boundaries=boundaries)
    )
