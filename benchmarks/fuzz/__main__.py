"""Run mutated inputs through the commands. The status is 1 if any of them fails an oracle."""

import argparse
import shlex
import shutil
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from benchmarks.fuzz import commands
from benchmarks.fuzz.confinement import Caps
from benchmarks.fuzz.inputs import KINDS, Input, generate
from benchmarks.fuzz.workers import Outcome, fuzz

ROW = "{:<14}{:>8}{:>10}{:>11}{:>8}{:>8}"


def save(case: Input, outcome: Outcome, folder: Path) -> None:
    """Keep a failing input as a project to run the command in, beside what went wrong."""
    shutil.rmtree(folder, ignore_errors=True)
    commands.write(folder / "project", case.files)
    text = f"tensor-migrate {shlex.join(case.command)}\n\n{outcome.failure}\n{outcome.detail}\n"
    (folder / "failure.txt").write_text(text, encoding="utf-8", errors="backslashreplace")


def row(label: str, outcomes: Sequence[Outcome]) -> str:
    """One line of the table."""
    count = len(outcomes)
    return ROW.format(
        label,
        count,
        f"{sum(each.is_accepted for each in outcomes) / count:.0%}",
        f"{sum(each.is_rewritten for each in outcomes) / count:.0%}",
        f"{sum(each.seconds for each in outcomes) / count * 1000:.1f}",
        sum(each.failure is not None for each in outcomes),
    )


def main() -> int:
    """Print each failure as it comes, and then the counts by kind."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fuzz", description=__doc__)
    parser.add_argument("--count", type=int, default=100_000, help="how many inputs")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--first", type=int, default=0, help="the number of the first input")
    parser.add_argument("--kind", action="append", choices=KINDS, help="make no other kinds")
    parser.add_argument("--jobs", type=int, default=2, help="how many processes")
    failures = Path.home() / ".cache/tensor-migrate/fuzz"
    parser.add_argument("--failures", type=Path, default=failures, help="where to save them")
    options = parser.parse_args()
    if min(options.count, options.jobs) < 1:
        parser.error("--count and --jobs must be positive")

    make, outcomes = partial(generate, options.seed, kinds=options.kind), []
    numbers = range(options.first, options.first + options.count)
    for outcome in fuzz(make, numbers, options.jobs, Caps()):
        outcomes.append(outcome)
        if outcome.failure:
            folder = options.failures / f"{options.seed}-{outcome.number}"
            save(make(outcome.number), outcome, folder)
            cause = outcome.detail.rpartition("\n")[2][:150]
            print(f"{folder}: {outcome.kind}: {outcome.failure}: {cause!a}", flush=True)
    print(ROW.format("Kind", "Inputs", "Accepted", "Rewritten", "CPU ms", "Failed"))
    for kind in KINDS:
        if of_kind := [each for each in outcomes if each.kind == kind]:
            print(row(kind, of_kind))
    print(row("all", outcomes))
    return int(any(each.failure for each in outcomes))


if __name__ == "__main__":
    sys.exit(main())
