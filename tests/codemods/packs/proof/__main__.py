"""Record the missing examples on the real old releases, then prove each rule."""

import argparse
import os
import sys
import textwrap
from fnmatch import fnmatchcase

from tests.codemods.packs.proof import recordings
from tests.codemods.packs.proof.cases import cases_of, declarations
from tests.codemods.packs.proof.checks import Disproved, prove, rewrite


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
    rules = [
        rule for rule in declarations() if any(fnmatchcase(rule.name, x) for x in options.rules)
    ]
    if not rules:
        sys.exit(f"no rule matches {' '.join(options.rules)}")
    for file in recordings.orphans(declarations()):
        file.unlink()
    errors = recordings.update(rules, options.old_pythons)
    cases, failed = cases_of(*rules), 0
    for case in cases:
        try:
            if str(case) in errors:
                raise Disproved(f"on the old release: {errors[str(case)]}\n{case.example.code}")
            prove(case, recordings.recorded(case))
            if options.show:
                print(f"ok   {case}\n{textwrap.indent(rewrite(case), '    ')}")
        except Disproved as problem:
            failed += 1
            print(f"FAIL {case}: " + str(problem).strip().replace("\n", "\n    "))
    print(f"{len(cases) - failed} of {len(cases)} examples hold, for {len(rules)} rules")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
