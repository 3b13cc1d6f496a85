import json
import subprocess

import pytest

from migrate.errors import UserError
from migrate.report.terminal import Terminal
from migrate.report.verdict import print_verdict
from migrate.verify.verdict import Outcome, Verdict
from tests.commands import invoke
from tests.migrate.report.reading import workflow_commands

OLD = 'import numpy as np\n"""\n::error::é\n"""\nnp.product([1])  # ##[error]é\n'
NUMPY = "--select", "numpy"


@pytest.fixture
def source(project):
    path = project / "a.py"
    path.write_bytes(OLD.encode())
    return path


def test_the_report_goes_to_the_file_and_a_summary_to_the_terminal(project, source):
    done = invoke("check", *NUMPY, "-o", "new/folder/report.txt")
    assert (done.exit_code, done.stdout) == (1, "")
    assert "1 finding left" in done.stderr
    assert "error]é" in (project / "new/folder/report.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["a.py", "link.json", "pyproject.toml", "a.py/r.json", "."])
def test_a_bad_place_is_refused_before_any_source_changes(project, source, name):
    (project / "link.json").symlink_to(source)
    with pytest.raises(UserError, match=f"--output {name}: "):
        invoke("run", *NUMPY, "--format", "json", "--output", name)
    assert source.read_bytes() == OLD.encode()


def test_diff_keeps_the_patch_and_the_report_apart(project, source):
    patch = invoke("run", *NUMPY, "--diff").stdout
    assert invoke("run", *NUMPY, "--diff", "--format", "gitlab", "-o", "r.json").stdout == patch
    alone = invoke("run", *NUMPY, "--diff", "--format", "gitlab").stdout
    assert json.loads(alone) == json.loads((project / "r.json").read_text())
    invoke("run", *NUMPY, "--diff", "-o", "r.patch")
    assert (project / "r.patch").read_bytes() == patch.encode()


def test_verify_reports_its_error_in_the_format(project):
    with pytest.raises(UserError):
        invoke("verify", "--format", "junit", "-o", "r.xml", "--", "true")
    assert "<error " in (project / "r.xml").read_text()


@pytest.mark.parametrize("name", ["text", "json"])
def test_file_names_and_source_are_no_workflow_commands(project, source, name):
    source.rename("::error::a.py")
    done = invoke("check", *NUMPY, "--format", name)
    assert "numpy/product" in done.output
    assert workflow_commands(done.output) == []


def test_a_command_s_output_is_no_workflow_command(capsys):
    print_verdict(Terminal(), Verdict(Outcome.UNPROVEN, "x", stderr="::error::a\n b ##[error]c"))
    printed = capsys.readouterr().out
    assert "error::a" in printed
    assert workflow_commands(printed) == []


def test_in_actions_a_patch_turns_commands_off_and_still_applies(project, source, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    patch = invoke("run", *NUMPY, "--diff").stdout_bytes
    first, *_, last = workflow_commands(patch.decode())
    assert (first[0], first[2]) == ("stop-commands", last[0])
    subprocess.run(["git", "apply"], input=patch, check=True)
    assert b"np.prod(" in source.read_bytes()
