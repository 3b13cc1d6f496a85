"""The manual's TOML is loaded by the parser that it is meant for."""

import tomllib
from pathlib import Path

import pytest

from migrate.config import load_settings
from migrate.own_rules.plugins import GROUP
from migrate.plan.reading import Invocation, read_plan
from migrate.selection import known_rules, matching
from tests.docs.pages import PAGES, ROOT, blocks


@pytest.mark.parametrize("block", blocks("toml"), ids=str)
def test_a_block_is_accepted(block, project):
    for each in PAGES[ROOT / block.page].blocks:
        project.save(each)
    document = tomllib.loads(block.text)
    if "step" in document:
        Path("plan.toml").write_text(block.text)
        assert read_plan(Invocation(Path("plan.toml"), [Path()], load_settings([])))
    elif "project" in document:
        assert list(document["project"]["entry-points"]) == [GROUP]
    else:  # A rule file is also valid as settings.
        file = Path("pyproject.toml" if "tool" in document else "tensor-migrate.toml")
        file.write_text(block.text)
        settings = load_settings([])
        assert settings.file == file.resolve()
        matching(known_rules(settings), [*settings.select, *settings.ignore])
