"""Rewrite the examples of the `aten` pack, and compile them against PyTorch's headers."""

import argparse
import os
import sys
from fnmatch import fnmatchcase
from pathlib import Path

from codemods.registry import cpp_upgrades
from tests.codemods.packs.aten.proof import checks
from tests.codemods.packs.aten.proof.compilers import Gcc, Nvcc

_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tensor-migrate"


def _arguments():
    parser = argparse.ArgumentParser(f"python -m {__package__}", description=__doc__)
    parser.add_argument("rules", nargs="*", default=["*"], help="rule names or globs")
    parser.add_argument("--show", action="store_true", help="print each rewritten example")
    parser.add_argument("--old", action="store_true", help="also see that the old forms fail")
    return parser.parse_args()


def _print(text):
    print(text.strip().replace("\n", "\n    "), flush=True)


def _prove(language, compiler, cases, options):
    """Report on the examples of one language, and return whether none failed."""
    if lacking := compiler.lacks():
        problems = checks.rewritten(cases)[1]
        summary = f"{len(cases)} {language} examples are rewritten but skipped: {lacking}"
    else:
        problems = checks.compile_problems(compiler, cases, old_forms=options.old)
        summary = f"{len(set(cases) - set(problems))} of {len(cases)} {language} examples compile"
    for case in (case for case in cases if options.show and case not in problems):
        _print(f"{'skip' if lacking else 'ok  '} {case}\n{checks.rewrite(case)}")
    for subject, problem in problems.items():
        _print(f"FAIL {subject}: {problem}")
    _print(summary)
    return not problems


def main():
    options = _arguments()
    chosen = [u for u in cpp_upgrades() if any(fnmatchcase(u.name, g) for g in options.rules)]
    if not chosen:
        sys.exit(f"no rule matches {' '.join(options.rules)}")
    held = []
    for language, compiler in (("C++", Gcc(_CACHE / "headers")), ("CUDA", Nvcc())):
        is_cuda = language == "CUDA"
        if cases := [c for c in checks.cases_of(*chosen) if c.example.is_cuda is is_cuda]:
            held.append(_prove(language, compiler, cases, options))
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
