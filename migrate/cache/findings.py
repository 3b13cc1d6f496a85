"""Findings as JSON. Those that share a fix still do when they are read back."""

from collections.abc import Sequence
from dataclasses import astuple
from pathlib import Path
from typing import Any

from codemods.model import Edit, Finding, Fix, Import, Safety


def encode(findings: Sequence[Finding]) -> list[Any]:
    """A table of fixes, each after those that it needs, and the findings that refer to it."""
    numbers: dict[int, int] = {}
    fixes: list[Any] = []

    def number(fix: Fix) -> int:
        if id(fix) not in numbers:
            support = [(str(path), number(each)) for path, each in fix.support]
            edits = [(each.start, each.end, each.text) for each in fix.edits]
            numbers[id(fix)] = len(fixes)
            fixes.append([edits, [*map(astuple, fix.imports)], fix.releases, support])
        return numbers[id(fix)]

    rows = [
        [f.rule, str(f.path), f.start, f.end, f.message, f.safety, f.fix and number(f.fix)]
        for f in findings
    ]
    return [fixes, rows]


def decode(own: Path, document: Sequence[Any]) -> list[Finding]:
    """The findings that were encoded for the file `own`."""

    def path(name: str) -> Path:
        return own if name == str(own) else Path(name)

    fixes: list[Fix] = []
    for edits, imports, releases, support in document[0]:
        fix = Fix(
            tuple(Edit(*each) for each in edits),
            tuple(Import(*each) for each in imports),
            tuple(releases),
            tuple((path(name), fixes[number]) for name, number in support),
        )
        fixes.append(fix)
    findings = []
    for rule, name, start, end, message, safety, number in document[1]:
        own_fix = None if number is None else fixes[number]
        findings.append(Finding(rule, path(name), start, end, message, Safety(safety), own_fix))
    return findings
