"""Refactor releases of other projects, and count their passing tests before and after.

The status is 1 if a refactoring changes nothing, is not idempotent, or loses a test.
"""

import argparse
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

from benchmarks.packages import HERE, download, execute, run_tests

CASES = tomllib.loads((HERE / "refactorings.toml").read_text())["cases"]
ROW = "{:<20}{:<28}{:>8}{:>8}{:>8}"


def refactor(case: dict[str, Any], top: Path) -> int:
    """Run the case's command, and return how many Python files it changed or made."""
    before = _sources(top)
    command = [sys.executable, "-m", "migrate", *case["arguments"]]
    execute(command, top, PYTHONPATH=str(HERE.parent))
    return len(_sources(top).items() - before.items())


def _sources(top: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for glob in ("*.py", "*.pyi") for path in top.rglob(glob)}


def measure(name: str, folder: Path) -> bool:
    """Print one case's row, and return whether the refactoring held."""
    case = CASES[name]
    shutil.unpack_archive(download(case["package"], case["release"]), folder)
    (top,) = folder.iterdir()
    before = run_tests(case, top, folder)
    changed = refactor(case, top)
    after = run_tests(case, top, folder)
    print(ROW.format(name, f"{case['package']} {case['release']}", changed, before, after))
    return changed > 0 and after >= before > 0 and refactor(case, top) == 0


def main() -> int:
    """Measure the cases that the arguments name."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"default: {' '.join(CASES)}")
    names = parser.parse_args().cases
    if unknown := set(names) - set(CASES):
        parser.error(f"unknown case: {', '.join(sorted(unknown))}")
    print(ROW.format("case", "package", "files", "before", "after"), flush=True)
    with tempfile.TemporaryDirectory(prefix="refactorings-") as folder:
        held = [measure(name, Path(folder, name)) for name in dict.fromkeys(names or CASES)]
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
