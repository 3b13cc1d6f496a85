"""The whole history of the bundled library, checked by `verify`."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests import projects
from tests.commands import invoke, report
from tests.migrate.plan.helpers import git, isolate_git, start_repository, states

LIBRARY = Path(__file__).parents[2] / "fixtures" / "tinytensor"
METHODS = re.findall(r"(?m)^\| `(\w+)` \|", (LIBRARY / "README.md").read_text())
CLIENTS = [sys.executable, "-m", "clients"]


@pytest.fixture
def root(tmp_path, monkeypatch):
    shutil.copytree(LIBRARY, tmp_path / "copy", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.chdir(tmp_path / "copy")
    return tmp_path / "copy"


def test_the_plan_lands_as_verified_commits_and_the_result_agrees_with_the_runtime(
    root, monkeypatch
):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    isolate_git(monkeypatch, root.parent)
    start_repository()
    assert states("apply", "plan.toml", "--commit") == (0, ["committed"] * 7)
    assert git("log", "--format=%b").count("\nVerified: ") == 7
    assert git("status", "--porcelain") == ""
    assert states("check", "--plan", "plan.toml") == (0, ["done"] * 7)
    assert invoke("verify", "--reference", "tinytensor", "--", *CLIENTS).exit_code == 0

    after = {Path(name).stem: text for name, text in projects.snapshot(root).items()}
    gone = {
        "tensor_impl": [f"def {name}(" for name in METHODS],
        "handle": ["get_device_type"],
        "factories": ["make_intrusive"],
        "type": ["CPU", "#"],
        "dispatch": ["unwrap"],
        "transform": ["infer_shapes", "random"],
    }
    assert [(name, word) for name in gone for word in gone[name] if word in after[name]] == []
    assert "unwrap(" in after["kernels"]

    handle = root / "tinytensor" / "handle.py"
    handle.write_text(handle.read_text().replace("[0], growth_pct, context)", "[0], 0, context)"))
    assert invoke("verify", "--before", LIBRARY, "--", *CLIENTS, "dataset").exit_code == 1


def test_move_is_written_only_if_verified(root):
    before = projects.snapshot(root)
    move = "move-method", "TensorImpl.shrink_to", "Tensor", "--verify"
    assert invoke(*move, f"{sys.executable} -c pass").exit_code == 1
    assert projects.snapshot(root) == before
    assert invoke(*move, " ".join([*CLIENTS, "sharing"])).exit_code == 0
    assert projects.snapshot(root) != before


def test_uses_outside_the_given_paths_are_pointed_out(root):
    result = invoke("move-method", "TensorImpl.shrink_to", "Tensor", "tinytensor", "--diff")
    assert "clients/sharing.py may have uses too" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["TensorImp.shrink_to", "Tensor"], "Did you mean `TensorImpl`?"),
        (["TensorImpl.shrinkto", "Tensor"], "Did you mean `shrink_to`?"),
        (["TensorImpl.shrink_to", "Tensor", "--via", "impl"], "Did you mean `_impl`?"),
        (["TensorImpl.shrink_to", "Context"], "--via"),
        (["shrink_to", "Tensor"], "CLASS.METHOD"),
    ],
)
def test_request_that_does_not_fit(root, arguments, words):
    command = [sys.executable, "-m", "migrate", "move-method", *arguments]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 2
    assert words in result.stderr
    assert "Traceback" not in result.stderr


def test_unparsable_file_that_names_the_method_stops_the_move(root):
    (root / "broken.py").write_text("t._impl.shrink_to(\n")
    before = projects.snapshot(root)
    status, result = report("move-method", "TensorImpl.shrink_to", "Tensor")
    assert (status, result["errors"][0]["path"]) == (2, "broken.py")
    assert projects.snapshot(root) == before
