"""However a run ends, its processes end, the scratch folder goes and the original stays."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from migrate.verify import launch
from migrate.verify.scratch import scratch_folder, uninterrupted
from tests.migrate.verify.conditions import launched, problems, project
from tests.migrate.verify.support import contents, verify_edit, write

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux adopts orphans")

STUBBORN = """
    import os, signal, sys, time
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if os.fork() == 0:
        os.setsid()
        if os.fork():
            os._exit(0)
        open(sys.argv[1] + ".new", "w").write(str(os.getpid()))
        os.rename(sys.argv[1] + ".new", sys.argv[1])
        time.sleep(60)
    while not os.path.exists(sys.argv[1]):
        time.sleep(0.01)
    time.sleep(float(sys.argv[2]))
"""
TOOL = """
import signal, sys
from pathlib import Path
from migrate.verify.launch import launch
from migrate.verify.scratch import scratch_folder
from migrate.verify.workspace import Version, Workspace

for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
    signal.signal(number, signal.SIG_DFL)
root = Path(sys.argv[1])
try:
    with scratch_folder() as scratch:
        workspace = Workspace(scratch, root, root)
        workspace.lay_out(Version(root))
        launch(workspace, sys.argv[2:], {"lines": {"files": [], "sites": ""}}, None)
except KeyboardInterrupt:
    sys.exit(130)
"""


def is_alive(marker):
    try:
        os.kill(int(marker.read_text()), 0)
    except ProcessLookupError:
        return False
    return True


def wait_for(path):
    for _ in range(3000):
        if path.exists():
            return
        time.sleep(0.01)
    raise TimeoutError(path)


@linux_only
def test_a_daemon_ends_with_the_command_and_a_bystander_lives(tmp_path):
    root, marker = project(tmp_path, {"main.py": STUBBORN}), tmp_path / "pid"
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        with launched(root, [sys.executable, "main.py", str(marker), "0"]) as run:
            assert run.status == 0
            assert not is_alive(marker)
        assert bystander.poll() is None


def test_the_timeout_holds_while_the_tool_is_busy(tmp_path):
    marker = tmp_path / "ended"
    line = f"trap ': > {marker}' TERM EXIT; sleep 60 & wait"
    with launched(
        project(tmp_path), line, timeout=0.5, meanwhile=lambda _: wait_for(marker) or ()
    ) as run:
        assert run.status is None


@linux_only
@pytest.mark.parametrize(
    ("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129), ("SIGKILL", -9)]
)
def test_a_signal_to_the_tool(tmp_path, name, status):
    root, marker = project(tmp_path, {"main.py": STUBBORN}), tmp_path / "pid"
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    before = contents(root)
    with subprocess.Popen(
        [sys.executable, "-c", TOOL, root, sys.executable, "main.py", marker, "60"],
        cwd=Path(launch.__file__).parents[2],
        env={**os.environ, "TMPDIR": str(temporary)},
        stderr=subprocess.PIPE,
    ) as tool:
        wait_for(marker)
        tool.send_signal(signal.Signals[name])
        assert (tool.communicate(timeout=30)[1], tool.returncode) == (b"", status)
    assert not is_alive(marker)
    assert not list(temporary.iterdir())
    assert contents(root) == before


def test_a_signal_between_runs_waits_for_what_must_be_finished():
    folders = []

    def work():
        with scratch_folder() as scratch, uninterrupted():
            signal.raise_signal(signal.SIGTERM)
            folders.append(write(scratch, {"a/b": ""}))

    handler = signal.getsignal(signal.SIGTERM)
    with pytest.raises(SystemExit, match="143"):
        work()
    assert not folders[0].exists()
    assert signal.getsignal(signal.SIGTERM) == handler


LOUD = [
    sys.executable,
    "-c",
    "import time; print('x' * 3_000_000, flush=True); time.sleep(0.3); print('the end')",
]
"""The pause lets the supervisor clip the file first: what is written just then may be lost."""


def test_only_the_end_of_long_output_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(launch, "_MAX_OUTPUT_BYTES", 1 << 20)
    with launched(project(tmp_path), LOUD) as run:
        assert (run.status, run.problems, run.tail()) == (0, (), "the end")
        assert run.stdout.stat().st_size <= 1 << 20
    verdict = verify_edit(tmp_path, "print(1 + 1)", "1 + 1", "2", LOUD)
    assert "too much to compare" in verdict.summary


RECORDS = """"$(ls -dt "$TMPDIR"/../run-* | head -1)"/records"""


def test_too_many_records_stop_the_command(tmp_path, monkeypatch):
    monkeypatch.setattr(launch, "_MAX_RECORD_BYTES", 1000)
    line = f"head -c 2000 /dev/zero > {RECORDS}/big; sleep 50"
    assert "run less at once" in problems(project(tmp_path), line)


@pytest.mark.parametrize(
    "damage",
    [
        "mkfifo R/pipe",
        "mkdir R/folder",
        "ln -s /dev/zero R/link",
        "rm R/../stdout",
        "rm -r R",
        "echo '[1, \"failed\", {}]' > R/../notes",
        "echo 'cos\nsystem' > R/../notes",
    ],
)
def test_damaged_records_are_a_problem(tmp_path, damage):
    with launched(project(tmp_path), damage.replace("R", RECORDS)) as run:
        assert "records are damaged" in run.problems[0]
        assert (list(run.records.iterdir()), run.tail()) == ([], "")


RECORD_DAMAGE = {
    "deep": ("head -c 100000 /dev/zero | tr '\\0' '['; echo", ""),
    "not text": ("printf '\\200\\004K\\001.\\n'", ""),
    "wrong form": (":", 's/"function": \\[[^]]*\\]/"function": [[], [], []]/'),
}


@pytest.mark.parametrize(("extra", "edit"), RECORD_DAMAGE.values(), ids=RECORD_DAMAGE)
def test_records_of_the_wrong_form_prove_nothing(tmp_path, extra, edit):
    rewrite = f"""{{ sed '{edit}' "$f"; {extra}; }} > new; mv new "$f" """
    line = f"{sys.executable} client.py; for f in {RECORDS}/*; do {rewrite}; done"
    verdict = verify_edit(tmp_path, "print(1 + 1)", "1 + 1", "2", ["sh", "-c", line])
    assert "records are damaged" in verdict.summary
