"""The planner on everything that the built-in rules are known to write."""

import shutil
import tomllib
from pathlib import Path

import pytest

from codemods.registry import builtin_rules, declarations
from codemods.releases import Releases
from migrate.config import load_settings, parse_releases
from migrate.examples import migrate_example
from migrate.selection import known_rules
from migrate.verify.lines.site import Site
from tests.migrate.verify.lines.planning_oracle import checked_plan, plan

FIXTURES = Path(__file__).parents[4] / "fixtures"


def share_of_sites(entries):
    checked = {fix for each in entries if isinstance(each, Site) for fix in each.fixes}
    return len(checked) / len({fix for each in entries for fix in each.fixes})


def test_the_first_example_of_every_rule():
    entries = [
        entry
        for rule in declarations()
        for example in list(rule.examples)[:1]
        for path, steps in migrate_example(rule, example, [])[1].steps.items()
        for entry in checked_plan(path, steps)
    ]
    assert share_of_sites(entries) > 0.95


@pytest.mark.parametrize(
    "folder", sorted({x.parent for x in FIXTURES.glob("rules/*/*.py")}), ids=lambda x: x.name
)
def test_rule_fixtures(folder, tmp_path):
    for file in folder.glob("*.toml"):
        shutil.copy(file, tmp_path)
    settings = load_settings([tmp_path])
    rules = known_rules(settings, settings.releases)
    sources = [each.read_text().partition("# --- after ---")[0] for each in folder.glob("*.py")]
    assert share_of_sites([x for source in sources for x in plan(tmp_path, source, rules)]) > 0.7


def test_old_programs(tmp_path):
    entries = []
    for case in tomllib.loads((FIXTURES / "upgrades" / "cases.toml").read_text())["case"]:
        if case["outcome"] == "fixed":
            releases = Releases(written_for=parse_releases([case["written_for"]], case["name"]))
            entries += plan(tmp_path, case["source"], builtin_rules(releases=releases))
    assert share_of_sites(entries) > 0.9
