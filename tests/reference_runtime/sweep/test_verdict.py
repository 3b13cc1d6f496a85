"""What counts as agreeing, and how written reasons are held to account."""

import pytest

from tests.reference_runtime.sweep import __main__ as command
from tests.reference_runtime.sweep import cache, docs, known
from tests.reference_runtime.sweep.cases import MAIN_DTYPES, Case, Raised, TensorData, parts_of
from tests.reference_runtime.sweep.known import Known
from tests.reference_runtime.sweep.replay import Tally
from tests.reference_runtime.sweep.verdict import AGREE, DIFFERS, RANDOM, UNTESTED, Verdict

PARTS = parts_of(MAIN_DTYPES)


def verdict(failing=None, reasons=(), **facts):
    facts = {"total": 1, "has_tensors": True, **facts}
    tallies = {part: Tally(failures=["wrong"] * (part == failing), **facts) for part in PARTS}
    return Verdict("op", tallies, list(reasons))


@pytest.mark.parametrize(
    ("found", "main", "gradients"),
    [
        (verdict(), AGREE, AGREE),
        (verdict("bool"), DIFFERS, DIFFERS),
        (verdict("errors"), DIFFERS, DIFFERS),
        (verdict("bool", [Known("why")]), DIFFERS, DIFFERS),
        (verdict("float64-gradient"), AGREE, DIFFERS),
        (verdict(has_tensors=False), AGREE, UNTESTED),
        (verdict(random=True), RANDOM, RANDOM),
        (verdict(total=0, has_tensors=False), UNTESTED, UNTESTED),
    ],
)
def test_statuses(found, main, gradients):
    assert (found.main, found.gradients) == (main, gradients)


@pytest.mark.parametrize(
    ("failing", "reason", "unexplained", "stale"),
    [
        ("bool", Known("why"), False, False),
        ("bool", Known("why", ["bool"]), False, False),
        ("bool", Known("why", ["int64"]), True, True),
        ("bool", Known("why", gradient=True), True, True),
        ("float64-gradient", Known("why", gradient=True), False, False),
        (None, Known("why"), False, True),
        (None, Known("not swept", ["float16"]), False, False),
    ],
)
def test_reasons(failing, reason, unexplained, stale):
    found = verdict(failing, [reason])
    assert (bool(found.unexplained()), bool(found.stale())) == (unexplained, stale)


@pytest.mark.parametrize("text", ["[op]", "[op", '[op]\nreason = "x"\ndtypes = ["float"]'])
def test_a_bad_file_of_reasons_is_named(tmp_path, text):
    (tmp_path / "family.toml").write_text(text)
    with pytest.raises(ValueError, match=r"family\.toml"):
        known.load(tmp_path)


def test_the_page_gives_results_reasons_and_missing_names():
    page = docs.render([verdict("bool", [Known("It is |x|.")])], ["absent"])
    assert "| no | - | no | - | `op` |" in page
    assert r"| `op` | bool | It is \|x\|. |" in page
    assert page.endswith("## Missing\n\n`absent`\n")


def test_the_command_fails_until_a_difference_has_a_reason(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("OP_SWEEP_CACHE", str(tmp_path))
    case = Case("add", args=(TensorData.of(1.0), 1), expected=Raised("IndexError", "made up"))
    cache.store(*cache.NAMES, ["add"])
    for part in PARTS:
        cache.store("add", part, [case] if part == "errors" else [])

    monkeypatch.setattr(known, "load", dict)
    assert command.main([]) == 1
    assert "expected IndexError: made up" in capsys.readouterr().out
    monkeypatch.setattr(known, "load", lambda: {"add": [Known("why")]})
    assert command.main([]) == 0


def test_a_cache_that_others_can_write_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("OP_SWEEP_CACHE", str(tmp_path))
    cache.folder().chmod(0o777)
    with pytest.raises(PermissionError, match="private"):
        cache.load(*cache.NAMES)
