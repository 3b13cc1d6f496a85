"""`--format json`."""

import json

from codemods.releases import dotted
from migrate.report.paths import shown
from migrate.results import Result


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
            }
            for entry in result.entries
        ],
        "errors": [
            {"path": shown(error.path), "line": error.line, "message": error.cause}
            for error in result.errors
        ],
    }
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
    if patch is not None:
        report["diff"] = patch.decode(errors="surrogateescape")
    return json.dumps(report, indent=2)
