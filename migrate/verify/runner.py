"""One run of a two-tree comparison."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from migrate.errors import UserError
from migrate.verify import builds
from migrate.verify.environment import Environment
from migrate.verify.launch import Command, Launched, launch
from migrate.verify.provenance import NOT_LOADED
from migrate.verify.records import Trace, read_trace
from migrate.verify.settings import VerifySettings
from migrate.verify.source_map import SourceMap, Sources
from migrate.verify.workspace import Workspace

_REPEATABLE = {"PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "1"}


@dataclass(frozen=True)
class Run(Launched):
    """What one run of the command did."""

    trace: Trace
    built: builds.Built | None = None
    """None unless compiled files changed."""


@dataclass(frozen=True)
class Runner:
    """Runs one command in whatever copy the workspace holds."""

    workspace: Workspace
    command: Command
    settings: VerifySettings
    library: str = ""
    """The module that is compared with the runtime, if any."""
    variables: Mapping[str, str] = field(default_factory=dict)
    environment: Environment | None = None
    """Where the command runs, unless that is the user's present environment."""
    compiled: Sequence[str] = ()
    """The changed files that the command has to build, by their paths from the root."""
    is_stale: bool = False
    """Whether the copy's build products are out of date, even if it has no such file."""

    def run(
        self, side: Sources, sources: SourceMap, stand_in: Mapping[str, object] | None = None
    ) -> Run:
        """Run the copy, whose files are `side`."""
        plan = {
            "adapters": self.settings.adapters,
            "library": self.library,
            "stand_in": stand_in,
            "environment": self.environment and asdict(self.environment),
            **_watch_list(side, sources),
        }
        paths = side.files if sources.across_environments else sources.changed_files
        changed = [Path(os.path.normpath(self.workspace.root / path)) for path in paths]
        activation = self.environment.variables() if self.environment else {}
        variables = {**_REPEATABLE, **self.variables, **activation}
        timeout, watch = self.settings.timeout, None
        if self.compiled or self.is_stale:
            variables |= builds.prepare(self.workspace)
        if self.compiled:
            watch = builds.Watch(self.workspace, self.compiled)
        launched = launch(self.workspace, self.command, plan, timeout, None, variables, changed)
        trace = read_trace(launched.records)
        trace.problems += (each for each in launched.problems if not watch or each != NOT_LOADED)
        if trace.refusal:
            raise UserError(f"--before-python: {trace.refusal}")
        if self.environment:
            self.environment.require_modules(launched)
        return Run(**vars(launched), trace=trace, built=watch.outcome(launched) if watch else None)


def _watch_list(side: Sources, sources: SourceMap) -> dict[str, object]:
    """The part of the probe's plan that says where the change is."""
    statements, watched = {}, {}
    everywhere = sources.across_environments
    paths = [path for path in side.files if everywhere or sources.is_changed(path)]
    for path in paths:
        scopes = side.outline(path).scopes.values()
        statements[path] = [
            (line, statement.line)
            for scope in scopes
            for statement in scope.statements
            for line in statement.lines[1:]
        ]
        watched[path] = [
            (scope.name.rpartition(".")[2].partition("#")[0], scope.lines.start)
            for scope in scopes
            if scope.is_function and (everywhere or sources.is_rewritten(path, scope.name))
        ]
    return {"statements": statements, "watched": watched}
