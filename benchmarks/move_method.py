"""Move methods in the pandas 3.0.0 wheel: one move that works, and one that must be refused."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.packages import execute, passed_in

TESTS = "pandas/tests/series/test_api.py"


def passing(top: Path) -> int:
    """How many of the tests pass."""
    report = top.parent / "tests.xml"
    execute([sys.executable, "-B", "-m", "pytest", TESTS, f"--junitxml={report}"], top, (0, 1))
    return passed_in(report)


def move(top: Path, method: str) -> tuple[int, list[str], float]:
    """The exit status, the places reported and the seconds taken."""
    command = ["migrate", "move-method", f"SingleBlockManager.{method}", "Series", "pandas"]
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", *command, "--format", "json"], cwd=top, capture_output=True
    )
    seconds = time.perf_counter() - start
    places = [f"{each['path']}:{each['line']}" for each in json.loads(done.stdout)["findings"]]
    return done.returncode, places, seconds


def main() -> int:
    """Print what happened. The status is 1 if it is not what should."""
    with tempfile.TemporaryDirectory() as folder:
        top = Path(folder, "source")
        wanted = "pandas==3.0.0", "python-dateutil", "six"
        execute([sys.executable, "-m", "pip", "download", "--no-deps", *wanted], Path(folder))
        for wheel in Path(folder).glob("*.whl"):
            shutil.unpack_archive(wheel, top, "zip")
        before = passing(top)
        refused, blockers, _ = move(top, "external_values")
        status, places, seconds = move(top, "array_values")
        after = passing(top)
    print(f"external_values: status {refused}, blocked by {', '.join(blockers)}")
    print(f"array_values: status {status} in {seconds:.1f} s, changed {', '.join(places)}")
    print(f"{TESTS}: {before} passed before, {after} after")
    return int((refused, status, len(places)) != (1, 0, 2) or not 0 < before == after)


if __name__ == "__main__":
    sys.exit(main())
