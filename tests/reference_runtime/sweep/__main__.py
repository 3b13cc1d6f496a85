"""Compare the runtime with PyTorch on the samples of `op_db`."""

import argparse
import sys
from fnmatch import fnmatchcase

from tests.reference_runtime.sweep import docs, known, replay, report
from tests.reference_runtime.sweep.cases import DTYPES, MAIN_DTYPES, parts_of
from tests.reference_runtime.sweep.verdict import Verdict


def _dtypes(text):
    dtypes = {"main": MAIN_DTYPES, "all": DTYPES}.get(text, text.split(","))
    if unknown := set(dtypes) - set(DTYPES):
        raise argparse.ArgumentTypeError(f"unknown dtypes: {', '.join(sorted(unknown))}")
    return dtypes


def _parser():
    parser = argparse.ArgumentParser("python -m tests.reference_runtime.sweep", description=__doc__)
    parser.add_argument("patterns", nargs="*", metavar="NAME_OR_GLOB", help="default: every name")
    parser.add_argument("--dtypes", type=_dtypes, default="main", help="main, all, or a,b")
    parser.add_argument("--verbose", action="store_true", help="show known and stride differences")
    parser.add_argument("--missing", action="store_true", help="only list what is not implemented")
    parser.add_argument(
        "--write-docs",
        action="store_true",
        help="sweep everything and write docs/reference/runtime-ops.md",
    )
    return parser


def _select(patterns):
    names = replay.all_names()
    for pattern in patterns:
        if not any(fnmatchcase(name, pattern) for name in names):
            print(f"no name in op_db matches {pattern!r}", file=sys.stderr)
    return [name for name in names if any(fnmatchcase(name, each) for each in patterns or ["*"])]


def main(argv=None):
    """Run the sweep. Return 1 if a difference lacks a reason, or a reason a difference."""
    parser = _parser()
    options = parser.parse_intermixed_args(argv)
    if options.write_docs and (options.patterns or replay.Runtime().device != "cpu"):
        parser.error("--write-docs sweeps every name, on the CPU")
    try:
        reasons, names = known.load(), _select(options.patterns)
    except (ValueError, PermissionError) as error:
        parser.error(str(error))
    if not names:
        parser.error("nothing to sweep")
    implemented = list(filter(replay.is_implemented, names))
    missing = [name for name in names if name not in implemented]
    if options.missing:
        print(*missing, sep="\n")
        return 0
    return _sweep(implemented, missing, reasons, options)


def _sweep(implemented, missing, reasons, options):
    parts = parts_of(DTYPES if options.write_docs else options.dtypes)
    replay.ensure_recorded(implemented, parts)
    verdicts = []
    for name in implemented:
        verdicts.append(Verdict(name, replay.sweep(name, parts), reasons.get(name, [])))
        print(report.describe(verdicts[-1], options.verbose), flush=True)
    if options.patterns and missing:
        print("missing:", *missing)
    print(", ".join(f"{label}: {n}" for label, n in report.totals(verdicts, missing).items() if n))
    if options.write_docs:
        docs.PATH.write_text(docs.render(verdicts, missing), encoding="utf-8")
    wrong = [verdict.name for verdict in verdicts if verdict.unexplained() or verdict.stale()]
    if wrong:
        print("fix, or correct the reasons in known/*.toml:", *wrong)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
