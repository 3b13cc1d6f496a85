"""The `verify` command, as a user runs it."""

import json
import os
import shutil
import signal
import subprocess
import time

import pytest

from tests.migrate.verify.support import CLIENT, FIXTURES, VERIFY, contents, migrated, verify


def test_against_a_git_revision(tmp_path):
    shutil.copytree(FIXTURES / "before", tmp_path, dirs_exist_ok=True)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Before"]):
        subprocess.run([*git, *arguments], cwd=tmp_path, check=True, capture_output=True)
    shutil.copytree(FIXTURES / "after", tmp_path, dirs_exist_ok=True)
    untouched = contents(tmp_path)
    done = verify(tmp_path, "--before", "HEAD", "--", *CLIENT)
    assert (done.returncode, done.stdout[:8]) == (0, "Verified"), done
    assert contents(tmp_path) == untouched


def test_a_difference_is_a_finding(tmp_path):
    after = migrated(tmp_path, "client.py", "shrink_to(2)", "shrink_to(1)")
    options = ["--before", FIXTURES / "before", "--after", after, "--format", "json"]
    done = verify(tmp_path, *options, "--", *CLIENT)
    report = json.loads(done.stdout)
    assert done.returncode == 1
    assert [(each["path"], each["line"]) for each in report["findings"]] == [("client.py", 11)]
    assert report["verification"]["passed"] is False


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--", "true"], "either --before or --reference"),
        (["--before", "nowhere", "--", "true"], "neither a folder nor a git revision"),
        (["--before", ".", "--", "no-such-program"], "cannot start"),
    ],
)
def test_bad_input(tmp_path, arguments, cause):
    done = verify(tmp_path, *arguments)
    assert done.returncode == 2
    assert cause in done.stderr


def test_ctrl_c_ends_the_command(tmp_path):
    marker = tmp_path / "pid"
    script = f"echo $$ > {marker}.new; mv {marker}.new {marker}; exec sleep 60"
    arguments = [*VERIFY, "--before", FIXTURES / "before", "--", "sh", "-c", script]
    with subprocess.Popen(
        arguments,
        cwd=FIXTURES / "after",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not marker.exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
    with pytest.raises(ProcessLookupError):
        os.kill(int(marker.read_text()), 0)
