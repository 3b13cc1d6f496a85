"""`run --interactive`."""

import json
import shlex
import sys

import pytest

from migrate.cli import prompt
from migrate.errors import UserError
from tests.commands import invoke
from tests.projects import output, snapshot, write

OLD = "import numpy as np\nprint(np.product([2]), np.alltrue([1]), np.product([3]), np.NaN)\n"
NAMES = ("product([2", "alltrue", "product([3", "NaN")
RULES = """
# file: tensor-migrate.toml
[[rules]]
name = "own/root"
call = "lib.root(x)"
rewrite = "math.sqrt(x)"
[[rules]]
name = "own/first"
call = "lib.first(x)"
rewrite = "lib.second(x)"
[[rules]]
name = "own/second"
call = "lib.second(x)"
rewrite = "lib.third(x)"
[[rules]]
name = "own/risky"
call = "lib.risky(x)"
rewrite = "lib.third(x)"
fix = "unsafe"
message = "assumes that x is [bold]small"
"""


@pytest.fixture
def main(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, RULES)
    (tmp_path / "main.py").write_text(OLD)
    return tmp_path / "main.py"


def review(answers, *options):
    result = invoke("run", "-i", *options, input="".join(f"{each}\n" for each in answers))
    return result, result.stderr.count("Apply this fix")


@pytest.mark.parametrize(
    ("answers", "asked", "fixed"),
    [
        ("ynyn", 4, "1010"),
        ("rnn", 3, "1010"),
        ("na", 2, "0111"),
        ("yqy", 2, "1000"),
        ("y", 2, "1000"),
        ("", 1, "0000"),
        (["?", "", "YES", "all"], 4, "1111"),
    ],
)
def test_answers(main, answers, asked, fixed):
    result, count = review(answers)
    assert "".join(str(int(name not in main.read_text())) for name in NAMES) == fixed
    assert (count, result.exit_code) == (asked, int("0" in fixed))


def test_a_declined_fix_leaves_no_import(main):
    main.write_text("import lib\nlib.root(4)\nlib.second(1)\n")
    result, _ = review("ny")
    assert "It needs `import math`" in result.stderr
    assert main.read_text() == "import lib\nlib.root(4)\nlib.third(1)\n"


@pytest.mark.parametrize(("answers", "name"), [("n", "first"), ("yn", "second"), ("yy", "third")])
def test_a_site_that_a_fix_creates_is_asked_about_only_then(main, answers, name):
    main.write_text("import lib\nlib.first(1)\n")
    assert review(answers)[1] == len(answers)
    assert main.read_text() == f"import lib\nlib.{name}(1)\n"


@pytest.mark.parametrize("answers", ["ny", "na"])
def test_the_outer_site_can_be_fixed_without_the_inner(main, answers):
    main.write_text("import lib\nlib.root(lib.second(1))\n")
    result, count = review(answers)
    assert "math.sqrt(lib.second(1))" in main.read_text()
    assert (count, result.stderr.count("third(1)")) == (2, 1)


def test_sites_that_share_a_fix_are_one_question(main):
    main.write_text("from numpy import product\nprint(product([2, 3]), product([4]))\n")
    result, count = review("y")
    assert (result.exit_code, count, output(main.parent)) == (0, 1, "6 4\n")


def test_an_unsafe_fix_is_offered_on_request_with_its_assumption(main):
    main.write_text("import lib\nlib.risky(1)\n")
    assert review("y")[1] == 0
    assert "assumes that x is [bold]small" in review("y", "--unsafe-fixes")[0].stderr
    assert "third" in main.read_text()


def test_prompts_stay_out_of_the_report(main):
    report = json.loads(review("y", "--diff", "--format", "json")[0].stdout)
    assert "+print(np.prod([2]), np.alltrue" in report["diff"]
    assert main.read_text() == OLD


def test_an_interrupt_writes_nothing(main, monkeypatch):
    answers = ["y"]

    def read(console):
        if not answers:
            raise KeyboardInterrupt
        return answers.pop()

    monkeypatch.setattr(prompt, "_read", read)
    before = snapshot(main.parent)
    assert review("")[0].exit_code == 130
    assert snapshot(main.parent) == before


def test_verification_runs_on_what_was_accepted(main):
    main.write_text("import numpy as np\nprint(np.product([2]))\nlambda: np.NaN\n")
    result, count = review("yn", "--verify", shlex.join([sys.executable, "main.py"]))
    assert (count, output(main.parent)) == (2, "2\n")
    assert "Line checks: 1 verified." in result.stdout
    assert "NaN" in main.read_text()


def test_the_source_cannot_come_from_stdin_too(main):
    with pytest.raises(UserError, match="answers from stdin"):
        review("y", "-")
