"""The main job in C++: apply the plan of `fixtures/tinyaten`, and show that results hold."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.commands import invoke
from tests.migrate import tinyaten_model as model
from tests.migrate.plan.helpers import states

pytestmark = pytest.mark.skipif(
    not (shutil.which("g++") and shutil.which("make")), reason="needs g++ and make"
)

FIXTURE = Path(__file__).parents[2] / "fixtures/tinyaten"
METHODS = (
    *("ShrinkTo", "ExtendTo", "ResizeLike", "nbytes", "IsType", "DebugString", "dim32"),
    *("size_from_dim", "size_to_dim", "size_between_dim", "canonical_axis_index"),
)
MOVE = ("move-method", f"TensorImpl::{','.join(METHODS)}", "caffe2::Tensor")
SCRIPTS = {
    "tour": "",
    "random": "\n".join(line for seed in range(100) for line in model.random_script(seed)),
}


def build(root):
    """The Makefile compiles with -Wall -Werror."""
    result = subprocess.run(["make", "-j2"], cwd=root, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return root


def output(root, script):
    command = [root / "build/driver"]
    return subprocess.run(command, input=script, capture_output=True, text=True, check=True).stdout


def copy(tmp_path_factory):
    root = tmp_path_factory.mktemp("cpp") / "tinyaten"
    return shutil.copytree(FIXTURE, root, ignore=shutil.ignore_patterns("build"))


@pytest.fixture(scope="module")
def before(tmp_path_factory):
    return build(copy(tmp_path_factory))


@pytest.fixture(scope="module")
def after(tmp_path_factory):
    """The plan's result. It is built once and compared below, not twice for each step."""
    root = copy(tmp_path_factory)
    plan = root / "plan.toml"
    plan.write_text(re.sub(r"(?m)^verify = .*", "", plan.read_text()))
    assert states("apply", plan, root) == (0, ["written"] * 5)
    return build(root)


def test_a_setter_that_does_more_has_to_be_named(tmp_path_factory):
    result = invoke(*MOVE, copy(tmp_path_factory))
    assert result.exit_code == 1
    assert "`sizes_` is private" in result.output


def test_the_library_has_its_new_shape(after):
    impl = (after / "ATen/TensorImpl.h").read_text() + (after / "ATen/TensorImpl.cpp").read_text()
    assert [name for name in METHODS if re.search(rf"\b{name}\b", impl)] == []
    calls = {each.name: each.read_text().count("make_tensor<") for each in after.glob("[Ac]*/*")}
    assert {name: count for name, count in calls.items() if count} == {
        "Type.cpp": 1,
        "Functions.h": 2,
        "ops.h": 2,
    }
    assert "GetDeviceType" not in impl
    assert "CPU" not in (after / "ATen/Type.cpp").read_text()
    assert states("check", "--plan", after / "plan.toml", after) == (0, ["done"] * 5)


@pytest.mark.parametrize("name", SCRIPTS)
def test_results_are_as_before_and_as_on_the_reference_runtime(before, after, name):
    printed = output(after, SCRIPTS[name]).splitlines()
    assert printed == output(before, SCRIPTS[name]).splitlines()
    script = [line.partition(" -> ")[0] for line in printed if " -> " in line]
    assert {line.split()[0] for line in script} >= {*model.CREATORS, *model.METHODS}
    assert [re.sub("-> error: .*", "-> error", line) for line in printed] == list(model.run(script))
