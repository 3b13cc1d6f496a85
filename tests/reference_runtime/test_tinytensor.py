"""The old-shape fixture library and the runtime are independent, so each checks the other."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
FIXTURE = ROOT / "fixtures" / "tinytensor"

ON_THE_RUNTIME = f"""
import runpy, sys, types
sys.path.append({str(ROOT)!r})
import reference_runtime as runtime
stand_in = sys.modules["tinytensor"] = types.ModuleType("tinytensor")
vars(stand_in).update(vars(runtime.torch), caffe2=runtime.caffe2)
runpy.run_module("clients")
"""

TRACED = """
import runpy, sys
def trace(frame, event, arg):
    print(f"{frame.f_code.co_filename}:{frame.f_lineno}", frame.f_code.co_qualname, file=sys.stderr)
    return trace
import tinytensor
sys.settrace(lambda frame, *rest: trace if "tinytensor" in frame.f_code.co_filename else None)
runpy.run_module("clients")
"""


def python(*arguments):
    command = [sys.executable, "-B", *arguments]
    return subprocess.run(command, cwd=FIXTURE, capture_output=True, text=True, check=True)


def test_clients_print_the_same_on_the_runtime():
    clients = "dataset", "layers", "shapes", "sharing", "calls"
    own = python("-m", "clients", *clients).stdout
    assert own.count("capacity=") > 10
    assert python("-c", ON_THE_RUNTIME, *clients).stdout == own


def test_clients_reach_every_movable_method_and_construction_site():
    reached = python("-c", TRACED).stderr
    movable = re.findall(r"^\| `(\w+)`", (FIXTURE / "README.md").read_text(), re.MULTILINE)
    sites = [
        f"{path.name}:{number} "
        for path in (FIXTURE / "tinytensor").glob("*.py")
        for number, line in enumerate(path.read_text().splitlines(), 1)
        if re.search(r"(=|return) Tensor\(", line)
    ]
    assert movable
    assert sites
    wanted = [*(f" TensorImpl.{name}\n" for name in movable), *sites]
    assert [each for each in wanted if each not in reached] == []
