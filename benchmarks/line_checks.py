"""Run old releases' tests under `run --verify`: the verdicts, and the cost against a plain run.

The status is 1 if a fix differs, too few are verified, or the checks cost too much.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from benchmarks.packages import FACTS, SEEDING, download, environment

MEASURED = ("gpytorch", "nflows", "quantities")
LEAST_VERIFIED = 0.9
MOST_COST = 1.5
NO_COMPUTATION = ("the fix changes a definition", "the fix changes no expression")
ROW = "{:<20}{:>9}{:>8}{:>12}{:>8}{:>10}{:>10}{:>11}{:>6}"


def unpacked(name: str, folder: Path) -> Path:
    """A fresh copy of the release."""
    shutil.unpack_archive(download(name, FACTS["packages"][name]["release"]), folder)
    (top,) = folder.iterdir()
    shutil.copy(SEEDING, top)
    return top


def timed(command: Sequence[str], folder: Path, env: dict[str, str]) -> tuple[float, str]:
    """The seconds that a command takes, and what it prints."""
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=os.environ | env, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        sys.exit(f"{shlex.join(command)} failed:\n{done.stderr or done.stdout}")
    return time.perf_counter() - start, done.stdout


def measure(name: str, folder: Path, rounds: int) -> bool:
    """Print one package's row, and return whether it meets the bars."""
    package = FACTS["packages"][name]
    python = environment(package.get("needs", ()), inherit=True) / "python"
    seeding = ["-p", SEEDING.stem] * package.get("seeded", False)
    tests = [str(python), "-m", "pytest", "-q", *seeding, *package["tests"]]
    tool = [sys.executable, "-m", "migrate", "run", "--unsafe-fixes", "--format=json"]
    tool += ["--written-for", package["written-for"]]
    env = package.get("env", {})
    times = []
    for number in range(rounds):
        plain, checked = (unpacked(name, folder / f"{side}-{number}") for side in "ab")
        rewriting, testing = timed(tool, plain, env)[0], timed(tests, plain, env)[0]
        both, printed = timed([*tool, "--verify", shlex.join(tests)], checked, env)
        times.append((rewriting, testing, both))
    rewriting, testing, both = map(min, zip(*times, strict=True))
    fixes = [each for each in json.loads(printed)["findings"] if each["fix"] != "manual"]
    counts = Counter(each["verdict"] for each in fixes)
    inert = sum(each["evidence"]["reason"].startswith(NO_COMPUTATION) for each in fixes)
    share = counts["verified"] / max(len(fixes) - counts["not run"] - inert, 1)
    cost = (both - rewriting) / testing
    verdicts = (counts[kind] for kind in ("verified", "differs", "unsupported", "not run"))
    figures = f"{share:.0%}", f"{testing:.1f} s", f"{both - rewriting:.1f} s", f"{cost:.2f}"
    print(ROW.format(f"{name} {package['release']}", *verdicts, *figures), flush=True)
    for each in fixes:
        if each["verdict"] in ("differs", "unsupported"):
            why = each["evidence"].get("aspect") or each["evidence"]["reason"]
            print(f"    {each['path']}:{each['line']} {each['rule']}: {each['verdict']}: {why}")
    return not counts["differs"] and share >= LEAST_VERIFIED and cost <= MOST_COST


def main() -> int:
    """Measure the packages that the arguments name."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="*", help=f"default: {' '.join(MEASURED)}")
    parser.add_argument("--rounds", type=int, default=3, help="the best time of these counts")
    options = parser.parse_args()
    if unknown := set(options.packages) - set(FACTS["packages"]):
        parser.error(f"unknown package: {', '.join(sorted(unknown))}")
    verdicts = "verified", "differs", "unsupported", "not run"
    print(ROW.format("package", *verdicts, "of run", "plain", "checked", "cost"), flush=True)
    with tempfile.TemporaryDirectory() as folder:
        names = options.packages or MEASURED
        met = [measure(name, Path(folder, name), options.rounds) for name in names]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
