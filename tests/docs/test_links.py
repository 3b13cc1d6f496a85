"""The manual hangs together."""

import re
from importlib.util import find_spec

import pytest

from migrate.cli import reference
from tests.docs.pages import PAGES, ROOT


def targets(page):
    for link in page.links:
        if "://" not in link:
            name, _, anchor = link.partition("#")
            yield link, (page.path.parent / name).resolve() if name else page.path, anchor


@pytest.mark.parametrize("page", PAGES.values(), ids=str)
def test_links_and_anchors_resolve(page):
    broken = [
        link
        for link, path, anchor in targets(page)
        if not path.exists() or (anchor and anchor not in PAGES[path].anchors)
    ]
    assert broken == []


def test_every_page_is_two_clicks_from_the_readme():
    reached = {ROOT / "README.md"}
    for _ in range(2):
        reached |= {path for each in reached & set(PAGES) for _, path, _ in targets(PAGES[each])}
    assert set(PAGES) - reached == set()


def test_the_projects_modules_that_the_manual_starts_exist():
    text = "".join(path.read_text(encoding="utf-8") for path in PAGES)
    names = re.findall(
        r"python -m ((?:benchmarks|migrate|reference_runtime|tests)\.[a-z][\w.]+)", text
    )
    assert [name for name in names if not find_spec(name)] == []
    assert "python benchmarks/" not in text


def test_the_option_reference_is_current():
    written = (ROOT / "docs" / "reference" / "options.md").read_text(encoding="utf-8")
    is_current = written == reference.page()
    assert is_current, "run: python -m migrate.cli.reference > docs/reference/options.md"
