"""A step is verified against what the earlier, unwritten steps made of the C++."""

import os
import shutil
import subprocess
import sys
import time

import pytest

from tests.migrate.plan.helpers import plan, rename, states

pytestmark = pytest.mark.skipif(not shutil.which("g++"), reason="g++ is not installed")

FILES = {
    "lib.h": "struct Body {\n  const char* twice() const { return __func__; }\n};\n",
    "main.cpp": '#include "lib.h"\nextern "C" int puts(const char*);\n'
    "int main() { Body body; puts(body.twice()); }\n",
    "Makefile": "main: main.cpp\n\tg++ main.cpp -o main\n",
    "old.py": "import numpy as np\n\nprint(np.product([2, 3]))\n",
}


@pytest.mark.parametrize(
    ("step", "script"),
    [({"select": "numpy"}, "old.py"), (rename("Impl.doubled", "double"), "main.py")],
    ids=["line checks", "two trees"],
)
def test_a_python_step_rebuilds_what_an_earlier_step_changed(root, step, script):
    """The program says which name it was built with, and seems newer than any source."""
    for name, text in FILES.items():
        (root / name).write_text(text)
    subprocess.run(["make"], check=True, capture_output=True)
    os.utime("main", (time.time() + 3600,) * 2)
    command = f"make -s && ./main | grep -qx two && {sys.executable} {script}"
    plan(rename("Body::twice", "two"), {**step, "verify": command})
    assert states("apply", "plan.toml") == (0, ["written", "written"])
