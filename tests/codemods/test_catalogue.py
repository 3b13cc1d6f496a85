"""The catalogue stands for the rules themselves."""

import pytest

from codemods.catalogue import ATTRIBUTES, FILE
from codemods.refactorings.make_tensor import MakeTensorNames
from codemods.registry import builtin_rules, loaded
from codemods.releases import Releases
from migrate.catalogue import document


def test_the_catalogue_is_current():
    assert FILE.read_text() == document(), "run `python -m migrate.catalogue`"


@pytest.mark.parametrize(
    "written_for", [{}, {"torch": (1, 4), "numpy": (1, 26)}, {"torch": (0, 3), "numpy": (1, 0)}]
)
def test_a_listed_rule_equals_the_rule_that_it_loads(written_for):
    for listed in builtin_rules(releases=Releases(written_for=written_for)):
        rule = loaded(listed)
        assert rule is not listed
        for name in ATTRIBUTES:
            ours, theirs = getattr(listed, name), getattr(rule, name)
            assert (type(ours), ours) == (type(theirs), theirs), (rule.name, name)


def test_a_project_s_own_names_replace_the_listed_ones():
    rules = builtin_rules(MakeTensorNames(factory="make_shared"))
    assert [each.name for each in rules if "make_shared" in each.triggers] == ["make-tensor"] * 2
