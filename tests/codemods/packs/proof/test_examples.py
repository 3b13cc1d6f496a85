"""Every example against the committed recordings. No old release is needed."""

import json
from dataclasses import replace
from importlib.util import find_spec

import pytest

from codemods.python.upgrades import Calls, Example, Manual
from codemods.registry import declarations
from tests.codemods.packs.proof import recordings
from tests.codemods.packs.proof.behaviours import topics
from tests.codemods.packs.proof.cases import Case, cases_of
from tests.codemods.packs.proof.checks import Disproved, hold_the_runtime_to, prove


@pytest.mark.parametrize("case", cases_of(*declarations()), ids=str)
def test_the_rewrite_keeps_the_recorded_value(case, record_property):
    if case.pack == "cupy" and not find_spec("cupy"):
        pytest.skip("the stand-in takes its names from CuPy, which is not installed")
    record_property("beyond_the_runtime", prove(case, recordings.recorded(case)))


@pytest.mark.parametrize("topic", topics(), ids=lambda topic: topic.name)
def test_the_runtime_answers_like_the_old_releases(topic):
    for case in cases_of(topic):
        hold_the_runtime_to(case, recordings.recorded(case))


def test_no_recording_is_stale():
    assert recordings.orphans(declarations()) == []
    for rule in (*declarations(), *topics()):
        if rule.examples:
            entries = json.loads(recordings.file_of(rule).read_text(encoding="utf-8"))["examples"]
            assert entries == [recordings.recorded(case) for case in cases_of(rule)]


def test_no_two_recordings_differ_only_in_case():
    files = [str(recordings.file_of(rule)).lower() for rule in declarations() if rule.examples]
    assert len(set(files)) == len(files)


@pytest.mark.parametrize(
    ("decide", "complaint"),
    [
        ("torch.linalg.solve(A.mT, input), A", r"rewritten: result.values\[0\]\[0\] was 0.12"),
        ("torch.linalg.solve(A, input).double(), A", 'was "float32" and is "float64"'),
        ("torch.linalg.solve(A, input)[None], A", r"result.shape was \[3, 2\]"),
        ("torch.linalg.solve(A, input).numpy(), A", 'and is {"array"'),
        ("torch.linalg.solve(A, torch.tensor(input)), A", "UserWarning"),
        (lambda call: Manual("by hand"), "a finding is left"),
        (lambda call: None, "did not fire"),
    ],
)
def test_a_wrong_rule_is_caught(decide, complaint):
    example = Example("torch.solve(B, A)[0]", "1.7")
    rule = Calls(name="torch/solve", summary="", calls=["torch.solve(input, A)"], decide=decide)
    values = [[0.1226415, 1.0], [0.3584906, -1.3333334], [-0.0754717, 1.3333334]]
    recording = {"value": {"tensor": "float32", "shape": [3, 2], "values": values}}
    prove(Case(replace(rule, decide="torch.linalg.solve(A, input), A"), example), recording)
    with pytest.raises(Disproved, match=complaint):
        prove(Case(rule, example), recording)


def test_an_example_without_a_recording_fails():
    rule = next(each for each in declarations() if each.name == "torch/solve")
    case = Case(rule, Example("torch.solve(B * 17, A)", "1.7"))
    with pytest.raises(Disproved, match="no recording"):
        prove(case, recordings.recorded(case))
