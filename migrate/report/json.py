"""`--format json`."""

import json
from dataclasses import asdict

from codemods.releases import dotted
from migrate.report.paths import shown
from migrate.results import Result
from migrate.verify.lines.verdict import LineVerdict


def to_json(result: Result, patch: bytes | None = None) -> str:
    """The report, with the patch of `--diff` if there is one."""
    report: dict[str, object] = {
        "version": 1,
        "findings": [
            {
                "rule": entry.rule,
                "path": shown(entry.path),
                "line": entry.line,
                "column": entry.column,
                "message": entry.message,
                "fix": entry.safety,
                "applied": result.is_applied(entry),
                **_verdict(result.line_verdict(entry)),
            }
            for entry in result.entries
        ],
        "errors": [
            {"path": shown(error.path), "line": error.line, "message": error.cause}
            for error in result.errors
        ],
    }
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
    if patch is not None:
        report["diff"] = patch.decode(errors="surrogateescape")
    return json.dumps(report, indent=2)


def _verdict(verdict: LineVerdict | None) -> dict[str, object]:
    if verdict is None:
        return {}
    evidence: dict[str, object] = {"calls": verdict.calls, "reason": verdict.reason}
    if verdict.mismatch:
        evidence |= {**asdict(verdict.mismatch), "script": verdict.script}
    return {"verdict": verdict.kind, "evidence": evidence}
