"""Comments that keep rules off a line or a file."""

from pathlib import Path

import pytest

from tests.commands import invoke
from tests.migrate.adoption.helpers import OLD, lines, write

IGNORE = "tensor-migrate: ignore"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_python_lines(newline):
    text = f"""import numpy as np
np.float_(1)  # {IGNORE}
np.float_(2)  # noqa: E1  # {IGNORE}[torch, numpy] because
# {IGNORE}[numpy]

# why
np.float_(3)
np.float_(left)
np.float_(left, "# {IGNORE}")
np.float_(left)  # {IGNORE}[torch]
np.float_(left)  # {IGNORE}[numpy
np.asfarray(
    x,  # {IGNORE}
)
""".replace("\n", newline)
    write({"a.py": text})
    assert lines() == [8, 9, 10, 11]
    assert "a.py:11: this ignores nothing" in invoke("run").stderr
    assert Path("a.py").read_bytes().decode() == text.replace("float_(left", "float64(left")


def test_cpp_and_cmake_lines():
    cpp = f"""#define M(x) /* {IGNORE} */ AT_CHECK(x); \\
  AT_CHECK(x)
void f() {{
  AT_CHECK(a);  // {IGNORE}[aten]
  /* {IGNORE} */
  AT_CHECK(b);
  AT_CHECK(c, "// {IGNORE}");
}}
"""
    cmake = "find_package(Torch)\nset(CMAKE_CXX_STANDARD 11)"
    write({"a.cpp": cpp, "a/CMakeLists.txt": cmake, "b/CMakeLists.txt": f"{cmake} # {IGNORE}"})
    assert (lines("a.cpp"), lines("a"), lines("b")) == ([2, 7], [2], [])


def test_whole_files():
    write({"a.py": f"{OLD}# {IGNORE}-file[numpy]\n", "b.py": f"# {IGNORE}-file\n{OLD}print 1 (\n"})
    write({"c.py": f"# {IGNORE}-file[nmpy]\n{OLD}"})
    assert lines("a.py", "b.py") == []
    result = invoke("check", "c.py")
    assert result.exit_code == 1
    assert "warning: c.py:1: unknown rule or pack `nmpy`; did you mean `numpy`?" in result.stderr


def test_a_site_stays_when_the_one_around_it_is_fixed():
    rules = "".join(
        f'[[rules]]\nname = "{name}"\ncall = "lib.{name}(x)"\nrewrite = "lib.new_{name}(x)"\n'
        for name in ("outer", "inner")
    )
    text = f"import lib\nlib.outer(\n    lib.inner(1)  # {IGNORE}[inner]\n)\n"
    write({"tensor-migrate.toml": rules, "a.py": text})
    invoke("run")
    assert "lib.inner(1)" in Path("a.py").read_text()
    assert "new_outer" in Path("a.py").read_text()


def test_imports_and_includes_that_a_site_needs_stay():
    python = f"from numpy import alltrue\nalltrue(a)  # {IGNORE}\nalltrue(b)\n"
    cpp = f"#include <THC/THC.h>\nvoid f() {{\n  THCudaCheck(g());  // {IGNORE}\n}}\n"
    write({"a.py": python, "a.cpp": cpp})
    assert invoke("run", "--unsafe-fixes").exit_code == 1
    assert (Path("a.py").read_text(), Path("a.cpp").read_text()) == (python, cpp)
