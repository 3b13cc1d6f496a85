"""The GitHub Action's script, run by bash as a runner would."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
STEPS = {s["id"]: s for s in yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]}


@pytest.fixture
def check(tmp_path):
    """Run the step `check` in `tmp_path`, with this checkout in place of the installed tool."""
    scripts = tmp_path / ".runner" / "tensor-migrate" / "bin"
    scripts.mkdir(parents=True)
    python = shlex.quote(sys.executable)
    for name, command in {"python": python, "tensor-migrate": f"{python} -m migrate"}.items():
        (scripts / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (scripts / name).chmod(0o755)

    def run(args):
        given = {"RUNNER_TEMP": str(tmp_path / ".runner"), "PYTHONPATH": str(ROOT), "ARGS": args}
        command = "bash", "-e", "-o", "pipefail", "-c", STEPS["check"]["run"]
        return subprocess.run(
            command, cwd=tmp_path, env=os.environ | given, capture_output=True, text=True
        )

    return run


def test_inputs_reach_the_scripts_only_through_the_environment():
    assert STEPS["check"]["env"] == {"ARGS": "${{ inputs.args }}"}
    assert not [name for name, step in STEPS.items() if "${{" in step.get("run", "")]


def test_findings_are_annotated_in_a_path_that_no_shell_has_read(check, tmp_path):
    (tmp_path / "$(echo a) b.py").write_text("import numpy as np\nx = np.NaN\ny = np.Inf\n")
    done = check("--ignore numpy/Inf\n'$(echo a) b.py'")
    (annotation,) = (line for line in done.stdout.splitlines() if line.startswith("::"))
    assert done.returncode == 1
    assert "file=$(echo a) b.py," in annotation
    assert "numpy/NaN" in annotation


def test_a_current_project_passes_without_arguments(check, tmp_path):
    (tmp_path / "a.py").write_text("x = 1\n")
    assert check("").returncode == 0


def test_an_open_quote_is_wrong_usage(check):
    done = check("'src")
    assert done.returncode == 2
    assert done.stderr == "error: the input args: No closing quotation\n"
