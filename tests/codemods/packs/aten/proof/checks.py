"""What is asked of each example of the `aten` pack."""

import re
from collections import defaultdict
from dataclasses import dataclass

from codemods.cpp.lexing import bare_code
from codemods.cpp.upgrade import Example, Status, Upgrade, UpgradeRule
from codemods.registry import cpp_upgrades
from codemods.releases import Releases
from migrate.examples import migrate_text
from tests.codemods.packs.aten.proof.batches import errors, headers_of
from tests.codemods.packs.aten.proof.compilers import Nvcc

_LIBRARY_NAME = re.compile(r"(?<=::)\w+|\b(?:[A-Z][A-Z0-9_]+|gpuAtomic\w+)(?=\()")


class Disproved(Exception):
    """An example does not show what it should."""


@dataclass(frozen=True, eq=False)
class Case:
    """One example of one rule."""

    upgrade: Upgrade
    example: Example
    number: int = 1

    def __str__(self):
        return f"{self.upgrade.name}#{self.number}"

    @property
    def old(self):
        """The whole file."""
        return self.example.file


def cases_of(*upgrades):
    """Their examples."""
    return [Case(u, each, n) for u in upgrades for n, each in enumerate(u.examples, 1)]


def _migrate(text, name, rules):
    new, result = migrate_text(text, name, rules)
    if result.errors:
        raise Disproved(result.errors[0].cause)
    return new, result.entries


def rewrite(case):
    """The file after its own rule and the default ones have run on it, with unsafe fixes."""
    own = case.upgrade
    others = [u for u in cpp_upgrades() if u.name != own.name and u.status is not Status.FINE]
    rules = [UpgradeRule(each, Releases()) for each in (own, *others)]
    name = "example.cu" if case.example.is_cuda else "example.cpp"
    new, entries = _migrate(case.old, name, rules)
    if left := [f"{each.rule}: {each.message}" for each in entries if not each.chosen]:
        raise Disproved(f"a finding is left: {left[0]}")
    if not any(each.rule == own.name for each in entries):
        raise Disproved("the rule did not fire")
    if _migrate(new, name, rules) != (new, []):
        raise Disproved("a second pass finds more")
    return new


def _cpp_errors(gcc, codes):
    """Only files with the same includes are compiled together, so none borrows a header."""
    groups, found = defaultdict(list), {}
    for code in codes:
        groups[frozenset(h for h in headers_of(code) if not gcc.is_in_prelude(h))].append(code)
    for group in groups.values():
        found.update(zip(group, errors(gcc, group), strict=True))
    return [found[code] for code in codes]


def _borrowed(nvcc, code, everything):
    """The complaint if a file uses a qualified name or macro that only another file includes."""
    text = bare_code(code)[0]
    own = set(re.findall(r"(?:define|namespace|struct|class)\s+(\w+)", text))
    for word in sorted(set(_LIBRARY_NAME.findall(text)) - own):
        holders = [header for header in everything if word in nvcc.words(header)]
        if holders and not set(holders) & set(headers_of(code)):
            return f"none of its includes declares {word}, as <{holders[0]}> does"
    return None


def _cuda_errors(nvcc, codes):
    """nvcc has no precompiled headers, so all is compiled at once and includes are read."""
    everything = sorted({header for code in codes for header in headers_of(code)})
    found = zip(codes, errors(nvcc, codes), strict=True)
    return [error or _borrowed(nvcc, code, everything) for code, error in found]


def rewritten(cases):
    """By case, the rewritten files, and the reasons why the others have none."""
    codes, problems = {}, {}
    for case in cases:
        try:
            codes[case] = rewrite(case)
        except Disproved as problem:
            problems[case] = f"{problem}\n{case.old}"
    return codes, problems


def new_form_problems(compiler, cases):
    """By case, why it is not rewritten or why the result does not compile."""
    codes, problems = rewritten(cases)
    check = _cuda_errors if isinstance(compiler, Nvcc) else _cpp_errors
    found = zip(codes.items(), check(compiler, [*codes.values()]) if codes else (), strict=True)
    return problems | {case: f"{error}\n{code}" for (case, code), error in found if error}


def needless_rules(compiler, cases):
    """The rules for errors and warnings whose examples all compile silently as they are."""
    cases = [case for case in cases if case.upgrade.status is not Status.FINE]
    found = errors(compiler, [case.old for case in cases]) if cases else []
    failing = {case.upgrade.name for case, error in zip(cases, found, strict=True) if error}
    return sorted({case.upgrade.name for case in cases} - failing)
