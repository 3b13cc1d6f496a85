"""The work grows in step with the sites of a file. Calls are counted, since times vary."""

import ast
import cProfile
import pstats

import pytest

from benchmarks.speed.trees import LAYOUTS, layout
from migrate import rewrite_source

SHAPES = LAYOUTS | {
    "early returns": layout("    if k == {n}:\n        return {site}\n", "def f(k):\n"),
    "a `try`": layout("    v = {site}\n", "try:\n", "except Exception:\n    pass\n"),
    "ignored lines": layout("np.Inf  # tensor-migrate: ignore\nv{n} = {site}\n"),
    "one import": layout("v{n} = product(x)\n", "from numpy import product\n"),
    "an import each": layout("def f{n}():\n    from numpy import product\n    product(x)\n"),
    "a new import": layout("def f{n}(a):\n    return np.math.factorial(a)\n"),
    "a helper": layout("def f{n}(a, b):\n    return torch.solve(a, b)\n"),
    "a parameter's methods": layout("    a.add_(0.5, a.mul_(2)), np.NaN\n", "def f(a):\n"),
    "a field's methods": layout("    a.b.add_(0.5, a.b.mul_(2)), np.NaN\n", "def f(a):\n"),
    "a parameter assigned again": layout(
        "    a = a.mul(2).ptp() + a.ptp() + np.NaN\n", "def f(a):\n"
    ),
}


def calls_to_fix(source):
    with cProfile.Profile() as profile:
        assert rewrite_source(source).changed
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("shape", SHAPES)
def test_each_further_site_costs_the_same(shape):
    rewrite_source(SHAPES[shape](5))  # Imports the rules.
    few, more, most = (calls_to_fix(SHAPES[shape](count)) for count in (10, 35, 60))
    assert most - more < 1.03 * (more - few)


@pytest.mark.parametrize("line", ["np.NaN", "np.msort(x)"])
def test_a_file_whose_imports_stay_is_not_parsed_for_them(monkeypatch, line):
    """The parses find the sites, look for more, and approve the result."""
    texts, parse = [], ast.parse

    def counting(text, *arguments, **options):
        texts.append(text)
        return parse(text, *arguments, **options)

    monkeypatch.setattr(ast, "parse", counting)
    rewrite_source(f"import numpy as np\n\nMARK = {line}\n")
    assert 2 <= sum("MARK" in text for text in texts) <= 3
