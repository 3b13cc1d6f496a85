"""`--format json`."""

import json
from dataclasses import asdict

from codemods.releases import dotted
from migrate.report.paths import shown
from migrate.results import Result
from migrate.verify.lines.verdict import LineVerdict

Data = dict[str, object]


def render(result: Result) -> str:
    """The report, with the patch of `--diff` if there is one."""
    return dumps(document(findings(result), errors(result), details(result), result.patch))


def dumps(data: object) -> str:
    """JSON in ASCII, in which a log of GitHub Actions sees no `##[command]`."""
    return json.dumps(data, indent=2).replace("##[", r"##\u005b")


def document(findings: list[Data], errors: list[Data], details: Data, patch: bytes | None) -> Data:
    """A whole report from its parts."""
    diff = {} if patch is None else {"diff": patch.decode(errors="surrogateescape")}
    return {"version": 1, "findings": findings, "errors": errors, **details, **diff}


def findings(result: Result) -> list[Data]:
    """The sites."""
    return [
        {
            "rule": entry.rule,
            "path": shown(entry.path),
            **({"cell": entry.cell} if entry.cell else {}),
            "line": entry.line,
            "column": entry.column,
            "message": entry.message,
            "fix": entry.safety,
            "applied": result.is_applied(entry),
            **_verdict(result.line_verdict(entry)),
        }
        for entry in result.entries
    ]


def errors(result: Result) -> list[Data]:
    """The files that could not be processed."""
    return [
        {"path": shown(error.path), "line": error.line, "message": error.cause}
        for error in result.errors
    ]


def details(result: Result) -> Data:
    """The notes, the releases and the evidence, as far as there are any."""
    report: Data = {}
    if result.notes:
        report["notes"] = result.notes
    if result.libraries:
        report["releases"] = {
            each.name: {
                "target": dotted(each.target),
                "written_for": each.written_for and dotted(each.written_for),
                "needs": each.needs and dotted(each.needs),
                "notes": each.notes,
            }
            for each in result.libraries
        }
    if result.verdict:
        report["verification"] = result.verdict.to_json()
    if checks := result.line_checks:
        report["line_checks"] = {
            "passed": checks.passed,
            "runs": checks.runs,
            "status": checks.status,
            "output": checks.output,
            "problems": checks.problems,
            "notes": checks.notes,
        }
    return report


def _verdict(verdict: LineVerdict | None) -> dict[str, object]:
    if verdict is None:
        return {}
    evidence: dict[str, object] = {"calls": verdict.calls, "reason": verdict.reason}
    if verdict.mismatch:
        evidence |= {**asdict(verdict.mismatch), "script": verdict.script}
    return {"verdict": verdict.kind, "evidence": evidence}
