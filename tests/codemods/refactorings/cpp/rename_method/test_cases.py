"""C++ programs print the same before and after a method is renamed. All are built as one."""

import re
import shutil
import subprocess

import pytest

from codemods.model import RequestError
from tests import projects
from tests.codemods.refactorings.rename_method import cases
from tests.commands import invoke

RENAMED, REFUSED = (cases.load(f"rename_method_cpp/{each}.txt") for each in ("renamed", "refused"))
PRELUDE = """
#include <iostream>
#include <memory>
template <class T> void show(const T& value) { std::cout << value << ' '; }
"""


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_behaviour_is_kept(tmp_path):
    program, calls = PRELUDE, ""
    for number, case in enumerate(RENAMED.values()):
        for name in (f"before{number}", f"after{number}"):
            projects.write(tmp_path / name, case)
            program += f'namespace {name} {{\n#include "{name}/main.cpp"\n}}\n'
            program += "".join(f"#undef {each}\n" for each in re.findall(r"#define (\w+)", case))
            calls += f"{name}::run(); show('\\n');"
        cases.check_renamed(case, tmp_path / f"after{number}")
    (tmp_path / "all.cpp").write_text(f"{program}int main() {{ {calls} }}")
    subprocess.run(["g++", "-std=c++17", "-Wall", "-Werror", "all.cpp"], cwd=tmp_path, check=True)
    lines = subprocess.check_output([tmp_path / "a.out"], text=True).strip().splitlines()
    assert len(lines) == 2 * len(RENAMED)
    assert [each.split() for each in lines[::2]] == [each.split() for each in lines[1::2]]


@pytest.mark.parametrize("name", RENAMED)
def test_layout_is_followed(tmp_path, name):
    cases.check_layout_is_followed(RENAMED[name], tmp_path)


@pytest.mark.parametrize("name", REFUSED)
def test_refusal_names_each_site_and_writes_nothing(tmp_path, name):
    cases.check_refused(REFUSED[name], tmp_path)


def test_old_name_that_has_come_back_is_renamed(tmp_path):
    text = "struct A { int fresh(); int f() { return Old(); } };\nint g(A a) { return a.Old(); }\n"
    (tmp_path / "a.cpp").write_text(text)
    assert invoke("rename-method", "A::Old", "fresh", tmp_path).exit_code == 0
    assert (tmp_path / "a.cpp").read_text() == text.replace("Old", "fresh")


@pytest.mark.parametrize(
    ("method", "new", "message"),
    [
        ("A::Olde", "fresh", "Did you mean `Old`"),
        ("A::Old(int)", "fresh", "only"),
        ("A::Old", "delete", "cannot be the name"),
        ("A::A", "fresh", "constructor"),
    ],
)
def test_bad_request(tmp_path, method, new, message):
    (tmp_path / "a.h").write_text("struct A { A(); int Old(); };")
    with pytest.raises(RequestError, match=message):
        invoke("rename-method", method, new, tmp_path)


def test_handle_in_the_fixture_library_keeps_its_name(tmp_path):
    root = shutil.copytree(cases.FIXTURES / "tinyaten", tmp_path / "library")
    assert invoke("rename-method", "TensorImpl.GetDeviceType", "device_type", root).exit_code == 0
    files = [each for each in root.rglob("*") if each.suffix in (".h", ".cpp")]
    kept = {each.name for each in files if "GetDeviceType" in each.read_text()}
    assert kept == {"tensor.h", "tensor.cpp", "driver.cpp"}
    assert "impl_.get()->device_type()" in (root / "caffe2/tensor.h").read_text()
