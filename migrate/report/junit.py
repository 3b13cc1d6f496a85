"""`--format junit`: a suite for each file, and a test case for each finding."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from migrate.fingerprint import project_path
from migrate.report.escaping import legible
from migrate.report.notices import TOOL, Level, Notice, notices
from migrate.report.paths import repository_root
from migrate.results import Result

_OUTCOMES = {Level.FIXABLE: "failure", Level.MANUAL: "failure", Level.ERROR: "error"}
_COMMAND_START = re.compile(r"^(\s*):(?=:)|(?<=##)\[", re.MULTILINE)


def render(result: Result) -> str:
    """A clean run has one passing case, since some services reject a report without any."""
    base = repository_root(result.root)
    found = notices(result) or [Notice(TOOL, Level.SETTLED, "Nothing to migrate.")]
    by_file: dict[str, list[Notice]] = defaultdict(list)
    for notice in found:
        by_file[legible(project_path(notice.path, base)) if notice.path else TOOL].append(notice)
    root = Element("testsuites", {"name": TOOL, **_counts(found)})
    root.extend(_suite(name, members) for name, members in by_file.items())
    indent(root)
    # A character reference means the same to XML, and nothing to a log of GitHub Actions.
    document = _COMMAND_START.sub(_as_reference, tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{document}'


def _as_reference(found: re.Match[str]) -> str:
    return f"{found[0][:-1]}&#{ord(found[0][-1])};"


def _counts(found: Sequence[Notice]) -> dict[str, str]:
    outcomes = Counter(_OUTCOMES.get(notice.level) for notice in found)
    counts = {"tests": len(found), "failures": outcomes["failure"], "errors": outcomes["error"]}
    return {name: str(count) for name, count in counts.items()}


def _suite(file: str, found: Sequence[Notice]) -> Element:
    suite = Element("testsuite", {"name": file, **_counts(found)})
    seen: Counter[str] = Counter()
    for notice in found:
        place = notice.entry.position if notice.entry else notice.line
        name = legible(notice.rule) + f" at {place}" * bool(place)
        seen[name] += 1  # Services merge the cases of one name.
        suite.append(_case(notice, file, name + f" ({seen[name]})" * (seen[name] > 1)))
    return suite


def _case(notice: Notice, file: str, name: str) -> Element:
    case = Element("testcase", name=name, classname=file)
    if notice.path:
        case.set("file", file)
    if notice.line:
        case.set("line", str(notice.line))
    if outcome := _OUTCOMES.get(notice.level):
        heading = legible(notice.message.partition("\n")[0])
        body = SubElement(case, outcome, message=heading, type=legible(notice.rule))
    else:
        body = SubElement(case, "system-out")
    body.text = legible("\n".join([notice.message, *(notice.entry.source if notice.entry else ())]))
    return case
