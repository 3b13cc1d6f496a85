"""What is asked of each example of the `aten` pack."""

import re
from dataclasses import dataclass

from codemods.cpp.lexing import bare_code
from codemods.cpp.upgrade import Example, Status, Upgrade, UpgradeRule
from codemods.registry import cpp_upgrades
from codemods.releases import Releases
from migrate.examples import migrate_text
from tests.codemods.packs.aten.proof.batches import errors, headers_of

_DIAGNOSED = (Status.ERROR, Status.WARNING)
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


def rewritten(cases):
    """By case, the rewritten files, and the reasons why the others have none."""
    codes, problems = {}, {}
    for case in cases:
        try:
            codes[case] = rewrite(case)
        except Disproved as problem:
            problems[case] = f"{problem}\n{case.old}"
    return codes, problems


def _borrowed(compiler, code, everything):
    """The complaint if a file uses a qualified name or a macro that only another one includes."""
    text, headers = bare_code(code)[0], headers_of(code)
    own = set(re.findall(r"(?:define|namespace|struct|class)\s+(\w+)", text))
    for word in sorted(set(_LIBRARY_NAME.findall(text)) - own):
        if not any(word in compiler.words(header) for header in headers):
            for header in (each for each in everything if word in compiler.words(each)):
                return f"none of its includes declares {word}, as <{header}> does"
    return None


def compile_problems(compiler, cases, *, old_forms):
    """By case, why its new form fails; and by a rule's name, that its old forms do not.

    Files that include nothing more come first, and so cannot lean on the headers of another file.
    The names in the later ones are looked up in their own includes.
    """
    codes, problems = rewritten(cases)
    order = sorted(codes, key=lambda case: len(headers_of(codes[case])))
    outdated = [case for case in cases if old_forms and case.upgrade.status in _DIAGNOSED]
    new, old = [codes[case] for case in order], [case.old for case in outdated]
    found = errors(compiler, new + old)
    everything = sorted({header for code in new for header in headers_of(code)})
    for case, code, error in zip(order, new, found, strict=False):
        if problem := error or _borrowed(compiler, code, everything):
            problems[case] = f"{problem}\n{code}"
    failing = {case.upgrade.name for case, e in zip(outdated, found[len(new) :], strict=True) if e}
    needless = {case.upgrade.name for case in outdated} - failing
    return problems | dict.fromkeys(sorted(needless), "the old forms compile silently")


def fixing(upgrades, texts):
    """The names of the rules that offer a fix in any of the texts."""
    rules = [UpgradeRule(each, Releases()) for each in upgrades]
    entries = (entry for text in texts for entry in _migrate(text, "example.cu", rules)[1])
    return {entry.rule for entry in entries if entry.chosen}
