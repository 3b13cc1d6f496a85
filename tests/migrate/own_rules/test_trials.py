import ast
import json

import pytest

from migrate.own_rules.trials.driver import describe
from migrate.own_rules.trials.reach import dependents
from migrate.own_rules.trials.values import agree
from tests.commands import invoke, report

LIBRARY = """\
def new(x, k): return x * k
def old(x): return x * 2
OLD = NEW = 3
OTHER = 4
same = lambda x: x + x
"""
KEPT = {"call": "lib.old(x)", "rewrite": "lib.new(x, 2)"}
GONE = {"call": "lib.gone(x)", "rewrite": "lib.new(x, 2)"}
MANUAL = {"call": "lib.old(x)", "fix": "manual", "message": "Think."}


@pytest.fixture
def rule_file(write):
    def rule_file(rule, code=None, **example):
        write("lib.py", LIBRARY)
        lines = [
            "[[rules]]",
            'name = "lib/r"',
            *(f"{k} = {json.dumps(v)}" for k, v in rule.items()),
        ]
        if code:
            example["before"] = f"import lib\n{code}"
            lines += "[[rules.examples]]", *(f"{k} = {json.dumps(v)}" for k, v in example.items())
        return write("r.toml", "\n".join(lines))

    return rule_file


@pytest.mark.parametrize(
    ("rule", "code", "more", "outcome", "detail"),
    [
        (GONE, "y = lib.gone(4)\nassert y == 8", {}, "passed", "asserts"),
        (GONE, "lib.gone(4)", {"expected": 9}, "failed", "does not give `expected`"),
        (GONE, "lib.gone(4)\nassert True\n1", {"expected": 1}, "unproven", "cannot be compared"),
        (GONE, "assert lib.gone(4) == 9", {}, "failed", "AssertionError"),
        (KEPT, "assert True or lib.old(4)", {}, "unproven", "never runs"),
        ({"rename": "lib.OLD", "rewrite": "lib.OTHER"}, "lib.OLD + 1", {}, "failed", "differ"),
        ({"rename": "lib.OLD", "rewrite": "lib.NEW"}, "from lib import OLD", {}, "unproven", ""),
        (
            {"rename": "lib.old", "rewrite": "lib.same"},
            "[*map(lib.old, [1])]",
            {},
            "passed",
            "old value",
        ),
        (KEPT, "lib.new(4, 2)", {}, "failed", "finds nothing"),
        (KEPT, "lib.old(4, 5)", {}, "failed", "gets no fix"),
        (KEPT, "lib.old(4)", {"after": "import lib\nlib.new(4)"}, "failed", "is not `after`"),
        (KEPT, "lib.old(4", {}, "failed", "parse"),
        (KEPT | {"rewrite": "lib.old(x + 0)"}, "lib.old(4)", {}, "failed", "never settle"),
        (MANUAL, "lib.old(4)", {}, "passed", "reported without a fix"),
    ],
)
def test_outcomes(rule_file, rule, code, more, outcome, detail):
    status, result = report("rules", "--test", rule_file(rule, code, **more))
    (example,) = result["rules"][0]["examples"]
    assert (status, example["outcome"]) == (int(outcome != "passed"), outcome), example
    assert detail in example["reason"] or example["evidence"] == [detail]


def test_a_wrong_rewrite_shows_both_results(rule_file):
    result = invoke("rules", "--test", rule_file(KEPT | {"rewrite": "lib.new(x, 3)"}, "lib.old(4)"))
    assert result.exit_code == 1
    assert "old: 8\n    new: 12\n" in result.stdout


def test_a_file_without_examples_proves_nothing(rule_file):
    result = invoke("rules", "--test", rule_file(KEPT))
    assert result.exit_code == 1
    assert "lib/r: untested" in result.stdout


@pytest.mark.parametrize(
    ("code", "is_reached"),
    [
        ("y = site(x)\nz = y + 1\nassert z", True),
        ("site(x)\nx = x\nassert x", True),
        ("y = site(x)\nx = x\nassert x", False),
        ("def f(): return site()\npass\nassert f()", True),
        ("print(site())\npass\nassert print", False),
    ],
)
def test_only_statements_that_depend_on_a_site_count(code, is_reached):
    tree = ast.parse(code)
    assert (tree.body[-1] in dependents(tree, [1], [1, 2, 3])) is is_reached
    assert dependents(tree, [1], [2, 3]) == []


@pytest.mark.parametrize(
    ("old", "new", "as_data", "with_types"),
    [
        ([0.1 + 0.2, float("nan")], [0.3, float("nan")], True, True),
        ((1, 2), [1.0, 2], True, False),
        ([1], [1, 2], False, False),
        ({"a": 1}, {"b": 1}, False, False),
        (10**9, 10**9 + 1, False, False),
        (1.0, 1.0001, False, False),
    ],
)
def test_values_agree_but_for_rounding(old, new, as_data, with_types):
    assert agree(describe(old), describe(new), by_type=False) is as_data
    assert agree(describe(old), describe(new), by_type=True) is with_types
