"""`python -m benchmarks.speed [ROW...]` prints the table as Markdown."""

import argparse
import compileall
import sys
import tempfile
from pathlib import Path

from benchmarks import speed
from benchmarks.packages import HERE
from benchmarks.speed.rows import ROWS, Bench, Line

MOST_MEGABYTES = 500
COLUMNS = "Work", "Time", "Peer", "Peer's time", "Ratio", "Bar", "Memory", "Met"


def is_met(line: Line) -> bool:
    """Whether the ratio and the memory are within their bars."""
    return (line.bar is None or line.ratio <= line.bar) and line.ours.megabytes < MOST_MEGABYTES


def cells(line: Line) -> tuple[str, ...]:
    """The line's text for each column."""
    return (
        line.work,
        f"{line.ours.seconds:.2f} s",
        line.peer,
        f"{line.peer_seconds:.2f} s",
        f"{line.ratio:#.3g}",
        "none" if line.bar is None else f"{line.bar:g}",
        f"{line.ours.megabytes:.0f} MB",
        "yes" if is_met(line) else "**no**",
    )


def main() -> int:
    """Measure the rows that the arguments name."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=speed.__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"default: {' '.join(ROWS)}")
    names = dict.fromkeys(parser.parse_args().rows or ROWS)
    if unknown := names.keys() - ROWS.keys():
        parser.error(f"unknown row: {', '.join(sorted(unknown))}")
    for package in ("codemods", "migrate", "reference_runtime"):
        compileall.compile_dir(HERE.parent / package, quiet=1)
    print(f"| {' | '.join(COLUMNS)} |\n{'|---' * len(COLUMNS)}|", flush=True)
    missed = False
    with tempfile.TemporaryDirectory(prefix="speed-") as folder:
        bench = Bench(Path(folder).resolve())
        for line in (line for name in names for line in ROWS[name](bench)):
            print(f"| {' | '.join(cells(line))} |", flush=True)
            missed |= not is_met(line)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
