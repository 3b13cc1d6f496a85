import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from codemods.edits import Draft
from codemods.model import Finding, Safety, SourceError
from migrate.report.formats import Format, render
from migrate.results import Placer, Result
from migrate.verify.lines.verdict import Kind, LineChecks, LineVerdict, Mismatch
from migrate.verify.verdict import Difference, Location, Outcome, Verdict
from tests.commands import invoke
from tests.migrate.report.reading import sarif_run, workflow_commands
from tests.projects import write

AWKWARD = 'a,b: 100%0A\n::error::x\r ##[group]y ]]> <&" \x00\x1b\udcff {0} f[1](2) 😀'
OLD = "import numpy as np\nnp.product([1])\nnp.product([1])\n"


def _sarif(text):
    run = sarif_run(text)
    found = run["results"] + run["invocations"][0]["toolExecutionNotifications"]
    return [(each["level"] != "none", each["message"]["text"]) for each in found]


def _github(text):
    return [(name != "notice", message) for name, _, message in workflow_commands(text)]


def _gitlab(text):
    return [(each["severity"] != "info", each["description"]) for each in json.loads(text)]


def _junit(text):
    root = ElementTree.fromstring(text.encode())
    for node in (root, *root):
        counts = [len(list(node.iter(tag))) for tag in ("testcase", "failure", "error")]
        assert counts == [int(node.get(name)) for name in ("tests", "failures", "errors")]
    return [(case[0].tag != "system-out", case[0].text) for case in root.iter("testcase")]


READERS = {"sarif": _sarif, "github": _github, "gitlab": _gitlab, "junit": _junit}
"""Each gives, for every item of a report, whether it is an open problem and what it says."""
every_format = pytest.mark.parametrize("name", READERS)


def entry(path, message="Replace it"):
    return Placer(Draft("x = 1\n")).entry(Finding("a/b", path, 0, 1, message, Safety.SAFE))


def read(name, result):
    return READERS[name](render(Format(name), result))


def problems(name, *arguments):
    items = READERS[name](invoke(*arguments, "--format", name).stdout)
    return [message for is_open, message in items if is_open]


@every_format
def test_any_text_stays_text(project, name):
    path = project / AWKWARD.replace("\x00", "")
    result = Result([entry(path, AWKWARD)], [SourceError(path, AWKWARD)], root=project)
    items = read(name, result)
    assert [is_open for is_open, _ in items] == [True, True]
    assert all("a,b: 100%0A\n" in text and "😀" in text for _, text in items)
    assert len(workflow_commands(render(Format(name), result))) == (2 if name == "github" else 0)


def test_sarif_messages_hold_no_placeholder_or_link(project):
    ((_, text),) = read("sarif", Result([entry(project / "a.py", "{0} f[1](2) x[0]")]))
    assert text.startswith(r"{{0}} f\[1\](2) x[0]")


@every_format
def test_verdicts_are_shown_and_a_written_fix_is_no_problem(project, name):
    good, bad = replace(entry(project / "a.py"), chosen=True), entry(project / "b.py")
    verdicts = {
        good.id: LineVerdict(Kind.VERIFIED, 3),
        bad.id: LineVerdict(Kind.DIFFERS, mismatch=Mismatch("dtype", "int8", "int64")),
    }
    checks = LineChecks(verdicts, 1, "Traceback")
    items = read(name, Result([good, bad], line_checks=checks, written=True))
    assert [is_open for is_open, _ in items] == [False, True, True]
    expected = "verified on 3 calls", "differs: dtype: int8 became int64", "Traceback"
    assert all(words in text for words, (_, text) in zip(expected, items, strict=True))


@every_format
def test_a_failed_comparison_is_a_problem(project, name):
    differences = (
        Difference("values", "x", "1", "2", Location("a.py", 3)),
        Difference("output", "the command", "a", "b"),
    )
    items = read(name, Result(verdict=Verdict(Outcome.DIFFERS, "", differences)))
    assert [is_open and "became" in text for is_open, text in items] == [True, True]
    ((is_open, text),) = read(name, Result(verdict=Verdict(Outcome.UNPROVEN, "nothing ran")))
    assert is_open
    assert "nothing ran" in text


@every_format
def test_a_project_before_and_after_its_migration(project, name):
    (project / "a.py").write_text(OLD)
    assert len(problems(name, "check", "--select", "numpy")) == 2
    assert problems(name, "run", "--select", "numpy") == []
    assert problems(name, "check", "--select", "numpy") == []


def test_a_clean_junit_report_has_a_passing_case(project):
    assert read("junit", Result()) == [(False, "Nothing to migrate.")]


@every_format
def test_every_open_step_of_a_plan_is_a_problem(project, name):
    write(
        project,
        """
        # file: lib.py
        class A:
            def one(self): ...
        # file: plan.toml
        version = 1
        [[steps]]
        rename-method = "A.one"
        to = "two"
        [[steps]]
        rename-method = "A.two"
        to = "three"
        """,
    )
    first, second = sorted(problems(name, "check", "--plan", "plan.toml"))
    assert "Step 1: " in first
    assert "Step 2: " in second
    assert problems(name, "apply", "plan.toml") == []


def test_paths_start_at_the_repository_and_fingerprints_survive_moved_lines(project, monkeypatch):
    write(project, f"# file: .git/HEAD\n# file: sub/tensor-migrate.toml\n# file: sub/a,b.py\n{OLD}")
    monkeypatch.chdir(project / "sub")

    def report(name):
        return invoke("check", "--select", "numpy", "--format", name).stdout

    before = json.loads(report("gitlab"))
    assert before[0]["location"] == {"path": "sub/a,b.py", "lines": {"begin": 2, "end": 2}}
    place = {"file": "sub/a,b.py", "line": "2", "endLine": "2", "col": "1", "endColumn": "11"}
    assert workflow_commands(report("github"))[0][1].items() >= place.items()
    (project / "sub" / "a,b.py").write_text(f"\n\n{OLD}")
    prints = [each["fingerprint"] for each in before]
    assert prints == [each["fingerprint"] for each in json.loads(report("gitlab"))]
    assert len(set(prints)) == 2
