"""Record findings, and fail only on new ones."""

import json
from pathlib import Path

import pytest

from migrate.errors import UserError
from tests.commands import invoke
from tests.migrate.adoption.helpers import NEW, OLD, files, lines, write


def record(*arguments):
    assert invoke("check", "--write-baseline", "b.json", *arguments).exit_code == 0
    return [each["path"] for each in json.loads(Path("b.json").read_text())["findings"]]


def test_sites_may_move_but_not_multiply(monkeypatch):
    write({"src/a.py": OLD})
    record()
    moved = "import numpy as np\r\n\r\nif np:\r\n\tx = np.float_(1)\r\n"
    write({"src/a.py": moved})
    monkeypatch.chdir("src")
    result = invoke("check", "--baseline", "../b.json")
    assert (result.exit_code, "hides 1 finding" in result.stdout) == (0, True)
    write({"a.py": moved + "x = np.float_(1)\r\n"})
    assert lines("--baseline", "../b.json") == [5]


def test_only_what_was_examined_is_replaced_or_gone():
    write({"tensor-migrate.toml": 'baseline = "b.json"'} | {f"{n}.py": OLD for n in "abc"})
    assert record() == ["a.py", "b.py", "c.py"]
    assert (files(), len(files("--no-baseline"))) == ([], 3)
    write({"a.py": NEW, "c.py": OLD + "("})
    Path("b.py").unlink()
    assert "2 findings of the baseline are gone" in invoke("check").stdout
    write({"c.py": OLD})
    assert "gone" not in invoke("check", "c.py").stdout
    assert record("--select", "torch") == ["a.py", "b.py", "c.py"]
    assert record("a.py") == ["b.py", "c.py"]
    assert record() == ["c.py"]


def test_run_fixes_known_sites_and_accepts_known_leftovers():
    manual = "y = np.set_string_function(f)\n"
    write({"a.py": OLD + manual})
    record()
    assert invoke("run", "--baseline", "b.json").exit_code == 0
    assert Path("a.py").read_text() == NEW + manual
    assert invoke("run").exit_code == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<<<<<<<", "not valid JSON"),
        ("[]", "no `version`"),
        ('{"version": 2}', "version 2"),
        ('{"version": 1, "findings": [{"path": 1}]}', "finding 1"),
    ],
)
@pytest.mark.parametrize("option", ["--baseline", "--write-baseline"])
def test_other_files_are_refused_and_kept(option, text, message):
    write({"b.json": text})
    with pytest.raises(UserError, match=rf"b\.json: .*{message}"):
        invoke("check", option, "b.json")
    assert Path("b.json").read_text() == text


def test_a_missing_baseline():
    with pytest.raises(UserError, match="--write-baseline"):
        invoke("check", "--baseline", "b.json")
