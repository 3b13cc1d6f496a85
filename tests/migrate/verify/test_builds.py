"""Verifying changes to C++ with a command that builds it."""

import os
import shutil
import subprocess
import sys
import time

import pytest

from migrate.verify.change import verify_change
from migrate.verify.chatter import first_error, without_chatter
from migrate.verify.settings import VerifySettings
from tests.commands import invoke, report
from tests.migrate.verify.support import contents, write

pytestmark = pytest.mark.skipif(not shutil.which("g++"), reason="g++ is not installed")

BUILD = "g++ main.cpp -o main && ./main"
MAIN = """\
#include "lib.h"
extern "C" int printf(const char*, ...);
int main() { printf("%d\\n", answer()); }
"""
GOOD = "inline int answer() { return 42; }\n"
SAME = "\ninline int answer() { return 6 * 7; }\n"
WRONG = "inline int answer() { return 41; }\n"
BROKEN = "inline int answer() { return gone(); }\n"
WARNS = "[[deprecated]] inline int old() { return 42; }\ninline int answer() { return old(); }\n"
CRASHES = "inline int answer() { __builtin_exit(3); }\n"


@pytest.fixture(autouse=True)
def _in_the_project(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "project", {"main.cpp": MAIN}))


@pytest.fixture
def root(tmp_path):
    return tmp_path / "project"


def verdict_on(root, old, new, command=BUILD):
    if old:
        write(root, {"lib.h": old})
    return verify_change(root, {root / "lib.h": new.encode()}, command, VerifySettings())


@pytest.mark.parametrize(
    ("old", "new", "command", "outcome", "words"),
    [
        (GOOD, SAME, BUILD, "same", "both trees build; exit status and output agree"),
        (WARNS, SAME, BUILD, "same", "both trees build"),
        (WARNS, SAME, f"({BUILD}) 2>&1", "same", "both trees build"),
        (GOOD, WRONG, BUILD, "differs", "the output of"),
        (WARNS, WRONG, f"({BUILD}) >&2", "differs", "the error output of"),
        (GOOD, BROKEN, BUILD, "differs", "exit status"),
        (CRASHES, GOOD, BUILD, "differs", "exit status"),
        (BROKEN, GOOD, BUILD, "builds", "a passing build and tests, not equivalence"),
        (BROKEN, GOOD, "g++ main.cpp -o main; ./main", "builds", "not equivalence"),
        (BROKEN, GOOD, f"({BUILD}) 2>/dev/null", "builds", "not equivalence"),
        (BROKEN, CRASHES, BUILD, "unproven", "the new tree fails the command"),
        (BROKEN, f"\n{BROKEN}", "g++ main.cpp || true", "unproven", "new tree does not build"),
        (GOOD, WRONG, "true", "unproven", "never compiles a changed file"),
        (GOOD, WRONG, f"{sys.executable} -c pass", "unproven", "never compiles a changed file"),
    ],
)
def test_the_verdict_says_what_the_runs_showed(root, old, new, command, outcome, words):
    verdict = verdict_on(root, old, new, command)
    assert (verdict.outcome, verdict.passed) == (outcome, outcome in ("same", "builds")), verdict
    assert words in verdict.summary


def test_a_changed_file_that_was_not_built_is_named(root):
    write(root, {"lib.h": GOOD, "kernel.cu": "int a;"})
    changes = {root / "lib.h": SAME.encode(), root / "kernel.cu": b"int b;"}
    verdict = verify_change(root, changes, BUILD, VerifySettings())
    assert verdict.passed
    assert "not checked, since the command never read them: kernel.cu" in verdict.notes


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
def test_old_build_products_are_not_trusted(root):
    """The rule forgets the header, and the program seems newer than anything."""
    write(root, {"lib.h": GOOD, "Makefile": "main: main.cpp\n\tg++ main.cpp -o main\n"})
    subprocess.run(["make"], check=True, capture_output=True)
    os.utime("main", (time.time() + 3600,) * 2)
    assert verdict_on(root, None, WRONG, "make && ./main").outcome == "differs"
    assert verdict_on(root, None, SAME, "make && ./main").outcome == "same"
    assert verdict_on(root, None, WRONG, "./main").outcome == "unproven"
    assert verdict_on(root, None, BROKEN, "make >/dev/null 2>&1; ./main").outcome == "unproven"


@pytest.mark.skipif(not shutil.which("cmake"), reason="CMake is not installed")
def test_a_configured_cmake_folder_builds_the_copy(root):
    lists = "cmake_minimum_required(VERSION 3.16)\nproject(p CXX)\nadd_executable(main main.cpp)\n"
    write(root, {"lib.h": GOOD, "CMakeLists.txt": lists})
    command = "cmake --build build && build/main"
    subprocess.run(f"cmake -B build && {command}", shell=True, check=True, capture_output=True)
    before = contents(root)
    assert verdict_on(root, None, WRONG, command).differences[0].after == "'41'"
    assert contents(root) == before


def test_tensors_of_a_python_client_are_compared(root):
    client = """
        import ctypes
        import numpy as np

        def scaled():
            return np.ones(2) * ctypes.CDLL("./lib.so").get()

        scaled()
    """
    library = '#include "lib.h"\nextern "C" int get() { return answer(); }'
    write(root, {"client.py": client, "lib.cpp": library})
    command = f"g++ -shared -fPIC lib.cpp -o lib.so && {sys.executable} client.py"
    assert verdict_on(root, GOOD, WRONG, command).differences[0].aspect == "values"
    assert verdict_on(root, GOOD, SAME, command).compared


def test_verify_before_takes_a_build_command(root, tmp_path):
    old = write(tmp_path / "old", {"main.cpp": MAIN, "lib.h": BROKEN})
    write(root, {"lib.h": GOOD})
    result = invoke("verify", "--before", old, "--", "sh", "-c", BUILD)
    assert result.exit_code == 0
    assert "Builds and passes: this shows a passing build and tests, not equiv" in result.stdout
    assert "Verified" not in result.stdout


EXTENSION = {
    "main.cpp": 'int main() { static_assert(__cplusplus >= 201703, "too old"); }',
    "setup.py": """
        import subprocess
        flags = ["-std=c++14"]
        if __name__ != "__main__":  # Importing PyTorch would be slow.
            from torch.utils.cpp_extension import CppExtension
            CppExtension("a", ["main.cpp"], extra_compile_args=flags)
        build = subprocess.check_call
        build(["g++", *flags, "main.cpp"])
    """,
    "client.py": "import numpy as np\nassert np.product([2, 3]) == 6\n",
}


@pytest.mark.parametrize("passes", [True, False])
def test_a_mixed_change_gets_both_checks_and_is_written_only_if_it_passes(root, passes):
    before = contents(write(root, EXTENSION))
    python = sys.executable
    command = f"{python} setup.py && ./a.out && {python} client.py && {str(passes).lower()}"
    status, found = report("run", "--verify", command)
    verification = found["verification"]
    assert (status, verification["passed"]) == (int(not passes), passes)
    assert not verification["equivalent"]
    assert not verification["build"]["old_builds"]
    assert [each.get("verdict") for each in found["findings"]] == ["verified", None]
    changed = {path.name for path, data in contents(root).items() if before[path] != data}
    assert changed == ({"client.py", "setup.py"} if passes else set())


CHATTER = """\
[1/2] c++ -MMD -std=c++14 -c a.cpp -o a.o
In file included from /x/b.h:3,
                 from a.cpp:1:
a.cpp: In instantiation of 'void f() [with T = int]':
a.cpp:9:3:   required from here
a.cpp:4:10: warning: 'int g()' is deprecated [-Wdeprecated-declarations]
    4 |   return g();
      |          ^~~
1 warning generated.
k.cu(12): warning #1444-D: function "g" was declared deprecated
    return g();
           ^

[ 50%] Building CXX object a.o
"""


def test_only_the_programs_own_lines_are_left(tmp_path):
    own = ["  1 | 2\n", "warning: low\n", "failed at a.cpp:12\n"]
    lines = [(line, 0) for line in (*CHATTER.splitlines(keepends=True), *own)]
    assert [line for line, _ in without_chatter(lines)] == [*own[:2], "failed at a.cpp:...\n"]
    (tmp_path / "log").write_text(CHATTER)
    assert first_error([tmp_path / "log"]) is None
