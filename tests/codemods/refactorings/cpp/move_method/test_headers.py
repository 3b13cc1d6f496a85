"""Moves to a header, beyond the cases in fixtures/move_method_cpp/headers.txt."""

import shutil
import subprocess
from pathlib import Path

import pytest

from codemods.model import RequestError
from tests.commands import invoke, report

FIXTURE = Path(__file__).parents[5] / "fixtures" / "tinyaten"
MOVE = ("move-method", "Type::registerCPU", "ATen/RegisterCPU.h", "--as", "register_cpu_types")
PROBE = """
#include <cstdio>
#include "ATen/Context.h"
int main() {
  for (auto each : {at::ScalarType::Double, at::ScalarType::Float, at::ScalarType::Int}) {
    std::puts(at::globalContext().getType(each).toString());
  }
}
"""


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(FIXTURE, tmp_path / "tinyaten"))
    return Path.cwd()


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_registration_leaves_the_base_type(root):
    assert report(*MOVE)[0] == 0
    (root / "probe.cpp").write_text(PROBE)
    compiler = ["g++", "-std=c++17", "-Wall", "-Werror", "-I."]
    subprocess.run([*compiler, "probe.cpp", *root.glob("ATen/*.cpp")], check=True)
    printed = subprocess.check_output(["./a.out"], text=True)
    assert printed.split() == ["CPUDoubleType", "CPUFloatType", "CPUIntType"]
    included = subprocess.check_output([*compiler, "-MM", "ATen/Type.cpp"], text=True)
    assert "ATen/Type.h" in included
    assert "CPU" not in included


def test_a_caller_of_the_old_form_that_comes_back_is_rewritten(root):
    report(*MOVE)
    late = root / "clients" / "late.cpp"
    late.write_text(
        '#include "ATen/Type.h"\nvoid f(at::Context* c) { at::Type::registerCPU(c); }\n'
    )
    assert report(*MOVE)[0] == 0
    assert "{ at::register_cpu_types(c); }" in late.read_text()
    assert '#include "ATen/RegisterCPU.h"' in late.read_text()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("Type::zeros ATen/Zeros.h", "not static"),
        ("Type::registerCpu ATen/Register.h", "Did you mean `registerCPU`"),
        ("Type::registerCPU ATen/Register.cpp", "name the header"),
        ("Type::registerCPU ../Register.h", "outside the given folders"),
        ("Type::registerCPU Contxt --as fill", "Did you mean `Context`"),
    ],
)
def test_a_request_that_does_not_fit_is_an_error(root, arguments, words):
    with pytest.raises(RequestError, match=words):
        invoke("move-method", *arguments.split())
