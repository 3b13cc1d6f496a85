"""`--format sarif`: a SARIF 2.1.0 log with one run."""

import os
import re
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from codemods.edits import Lines
from codemods.model import Edit
from migrate.engine.repairs import Repair, repairs
from migrate.report.escaping import legible
from migrate.report.json import Data, dumps
from migrate.report.notices import TOOL, VERIFY_RULE, Level, Notice, notices
from migrate.report.paths import repository_root
from migrate.results import Result

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_BASE_ID = "%SRCROOT%"
_LEVELS = {
    Level.SETTLED: "none",
    Level.FIXABLE: "warning",
    Level.MANUAL: "error",
    Level.ERROR: "error",
}
_LINK = re.compile(r"\[([^\[\]]*)\](?=\()")
_STRAY_BYTE = re.compile(r"[\ud800-\udfff]")


def render(result: Result) -> str:
    """The log. Errors are notifications of the invocation, and all else is a result."""
    return dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [_Run(result).data()]})


class _Run:
    """Builds the `run` object."""

    def __init__(self, result: Result) -> None:
        self._result = result
        self._base = repository_root(result.root)
        self._repairs = repairs(result)
        self._lines = cache(Lines)

    def data(self) -> Data:
        found = notices(self._result)
        errors = [each for each in found if each.level is Level.ERROR]
        results = [each for each in found if each.level is not Level.ERROR]
        rules = {name: index for index, name in enumerate(sorted({each.rule for each in results}))}
        invocation = {
            "executionSuccessful": not errors,
            "toolExecutionNotifications": list(map(self._notification, errors)),
        }
        return {
            "tool": {"driver": {"name": TOOL, **_version(), "rules": list(map(self._rule, rules))}},
            "invocations": [invocation],
            "originalUriBaseIds": {_BASE_ID: {"uri": self._base.as_uri().removesuffix("/") + "/"}},
            "columnKind": "unicodeCodePoints",
            "newlineSequences": ["\r\n", "\n", "\r"],
            "results": [self._finding(each, rules[each.rule]) for each in results],
        }

    def _rule(self, name: str) -> Data:
        if name == VERIFY_RULE:
            summary = "A command must behave the same before and after the change."
        else:
            summary = self._result.summaries.get(name) or f"A site that `{name}` concerns."
        description = _message(summary)
        return {
            "id": legible(name),
            "shortDescription": description,
            "fullDescription": description,
            "help": description,
        }

    def _notification(self, notice: Notice) -> Data:
        return {
            "level": _LEVELS[notice.level],
            "message": _message(notice.message),
            "locations": [self._location(notice)],
        }

    def _finding(self, notice: Notice, rule_index: int) -> Data:
        data: Data = {
            "ruleId": legible(notice.rule),
            "ruleIndex": rule_index,
            "kind": "pass" if notice.level is Level.SETTLED else "fail",
            **self._notification(notice),
            "partialFingerprints": {"tensorMigrate/v1": notice.fingerprint},
        }
        if entry := notice.entry:
            verdict = {"verdict": notice.verdict.kind} if notice.verdict else {}
            applied = self._result.is_applied(entry)
            data["properties"] = {"fix": entry.safety, "applied": applied, **verdict}
            repair = self._repairs.get(entry.id)
            # JSON cannot hold the bytes of a C++ file that are not UTF-8.
            if repair and not any(_STRAY_BYTE.search(each.edit.text) for each in repair):
                changes = self._changes(repair)
                data["fixes"] = [
                    {"description": _message(entry.message), "artifactChanges": changes}
                ]
        return data

    def _location(self, notice: Notice) -> Data:
        """GitHub rejects a result without a location, so one about the run is at the root."""
        place: Data = {"artifactLocation": self._artifact(notice.path or self._result.root)}
        if notice.line and (entry := notice.entry):
            place["region"] = _region((entry.line, entry.column), entry.end)
        elif notice.line:
            place["region"] = {"startLine": notice.line}
        return {"physicalLocation": place}

    def _artifact(self, path: Path) -> Data:
        if not path.is_relative_to(self._base):
            return {"uri": path.as_uri()}
        relative = path.relative_to(self._base).as_posix()
        return {"uri": quote(os.fsencode(relative)), "uriBaseId": _BASE_ID}

    def _changes(self, repair: Repair) -> list[Data]:
        """The last edit comes first, so that making them one by one moves no other."""
        return [
            {
                "artifactLocation": self._artifact(path),
                "replacements": [self._replacement(each.original, each.edit) for each in edits],
            }
            for path, edits in groupby(reversed(repair), key=lambda each: each.path)
        ]

    def _replacement(self, original: str, edit: Edit) -> Data:
        lines = self._lines(original)
        return {
            "deletedRegion": _region(lines.position(edit.start), lines.position(edit.end)),
            "insertedContent": {"text": edit.text},
        }


def _region(start: tuple[int, int], end: tuple[int, int]) -> Data:
    return {"startLine": start[0], "startColumn": start[1], "endLine": end[0], "endColumn": end[1]}


def _message(text: str) -> Data:
    """A message in which nothing reads as a placeholder, `{0}`, or as a link, `[text](0)`."""
    return {"text": _LINK.sub(r"\\[\1\\]", legible(text).replace("{", "{{").replace("}", "}}"))}


def _version() -> Data:
    try:
        return {"version": version(TOOL)}
    except PackageNotFoundError:  # It runs from a checkout.
        return {}
