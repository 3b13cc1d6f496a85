"""`verify --reference`: one client on the user's library, then on the runtime."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from migrate.errors import UserError
from migrate.verify.backend import backend_variables
from migrate.verify.judge import Evidence, judge
from migrate.verify.probe.tree import RUNTIME
from migrate.verify.runner import Run, Runner
from migrate.verify.scratch import scratch_folder
from migrate.verify.settings import VerifySettings
from migrate.verify.source_map import SourceMap, Sources
from migrate.verify.verdict import Verdict
from migrate.verify.workspace import Version, Workspace


def verify_reference(
    library: str,
    folder: Path,
    command: Sequence[str],
    settings: VerifySettings,
    backend: str = "numpy",
) -> Verdict:
    """Run `command` in a copy of `folder` twice, the second time with the runtime as `library`."""
    parts = library.split(".")
    if not all(part.isidentifier() for part in parts):
        raise UserError(f"--reference: {library} is not the name of a module")
    if parts[0] in (RUNTIME, "numpy"):
        raise UserError(f"--reference: the runtime cannot stand in for {library}, which it needs")
    if not folder.is_dir():
        raise UserError(f"--after: {folder} is not a folder")
    version = Version(folder.resolve())
    with scratch_folder() as scratch:
        workspace = Workspace(scratch, version.source, version.source)
        runner = Runner(workspace, command, settings, library, backend_variables(backend))
        files = Sources(workspace.build(version))
        sources = SourceMap(files, files)

        def run_again(stand_in: dict[str, object] | None = None) -> Run:
            workspace.lay_out(version)
            return runner.run(files, sources, stand_in)

        own = runner.run(files, sources)
        stand_in: dict[str, object] = {
            "runtime": str(_expose_runtime(scratch)),
            "modules": own.trace.library,
            "names": settings.names,
        }
        return judge(Evidence(sources, own, run_again(stand_in), run_again, library))


def _expose_runtime(scratch: Path) -> Path:
    """A folder from which the runtime, and nothing else of ours, can be imported."""
    spec = find_spec(RUNTIME)
    assert spec is not None
    assert spec.origin is not None
    folder = scratch / "runtime"
    folder.mkdir()
    (folder / RUNTIME).symlink_to(Path(spec.origin).parent)
    return folder
