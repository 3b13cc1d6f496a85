"""Compare random programs with PyTorch: `python -m benchmarks.runtime_programs [N]`."""

import sys

from tests.reference_runtime.programs import Program


def main(count: int = 10_000) -> int:
    """Print each program that differs, and the totals. The status is 1 if any differs."""
    steps = differing = 0
    for seed in range(count):
        try:
            steps += Program(seed).run()
        except AssertionError as error:
            differing += 1
            print(error, end="\n\n")
    print(f"{count} programs, {steps} steps: {differing} differ")
    return int(differing > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
