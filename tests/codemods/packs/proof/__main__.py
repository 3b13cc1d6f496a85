"""Record the missing examples on the real old releases, then prove each rule."""

import argparse
import os
import sys
from collections import defaultdict
from fnmatch import fnmatchcase

from codemods.registry import declarations
from tests.codemods.packs.proof import recordings
from tests.codemods.packs.proof.behaviours import topics
from tests.codemods.packs.proof.cases import cases_of
from tests.codemods.packs.proof.checks import Disproved, hold_the_runtime_to, prove, rewrite


def _arguments():
    parser = argparse.ArgumentParser("python -m tests.codemods.packs.proof", description=__doc__)
    parser.add_argument("rules", nargs="*", default=["*"], help="rule names or globs")
    parser.add_argument(
        "--old-pythons",
        metavar="DIR",
        default=os.environ.get("OLD_PYTHONS"),
        help="holds environments named like torch-1.7 and numpy-1.19 (default: $OLD_PYTHONS)",
    )
    parser.add_argument("--show", action="store_true", help="print each rewritten example")
    return parser.parse_args()


def main():
    options = _arguments()
    rules, asked = (
        [each for each in group if any(fnmatchcase(each.name, glob) for glob in options.rules)]
        for group in (declarations(), topics())
    )
    if not rules and not asked:
        sys.exit(f"no rule matches {' '.join(options.rules)}")
    for file in recordings.orphans(declarations()):
        file.unlink()
    errors = recordings.update([*rules, *asked], options.old_pythons)
    failed, apart = 0, defaultdict(list)
    for check, group, noun in ((prove, rules, "examples"), (hold_the_runtime_to, asked, "answers")):
        cases, held = cases_of(*group), 0
        for case in cases:
            try:
                if str(case) in errors:
                    raise Disproved(f"on the old release: {errors[str(case)]}\n{case.example.code}")
                apart[check(case, recordings.recorded(case))].append(str(case))
                held += 1
                if options.show and check is prove:
                    _print(f"ok   {case}\n{rewrite(case)}")
            except Disproved as problem:
                _print(f"FAIL {case}: {problem}")
        failed += len(cases) - held
        if cases:
            print(f"{held} of {len(cases)} {noun} hold")
    for lacking in filter(None, apart):
        names = apart[lacking]
        print(f"{len(names)} on the real libraries alone, for {lacking}: {' '.join(names)}")
    return int(failed > 0)


def _print(text):
    print(text.strip().replace("\n", "\n    "))


if __name__ == "__main__":
    sys.exit(main())
