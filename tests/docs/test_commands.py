"""The manual's command lines are run, or else parsed, by the real command line."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

import pytest
from typer.main import get_group

from migrate.cli import app
from migrate.cli.commands import SUMMARIES, build
from tests.commands import invoke
from tests.docs.pages import PAGES, ROOT

ONLY_PARSED = {
    "needs a second tree or environment": r"^tensor-migrate verify ",
    "needs an installed pack": r"--select mylib",
    "needs a terminal": r"--interactive|-completion",
    "is slow, and the tests of the main job run it": r"apply plan\.toml",
}
RUN_WITHOUT_VERIFY = {
    "needs a compiler": r"build_ext|'make ",
    "is slow, and the tests of the main job verify it": r"shrink_to Tensor|remove-flag",
}


class Command(NamedTuple):
    line: str
    output: list[str]
    """What the page shows under it."""

    @property
    def arguments(self):
        words = shlex.split(self.line, comments=True)[1:]
        ends = (at for at, word in enumerate(words) if word in ("|", "<", ">", ">>", "&&"))
        return words[: next(ends, None)]

    def is_among(self, patterns):
        return any(re.search(each, self.line) for each in patterns.values())


def commands(block):
    if block.language == "console":
        runs = (each.splitlines() for each in re.split(r"(?m)^\$ ", block.text)[1:])
        found = [Command(line, output) for line, *output in runs]
    elif block.language in ("sh", "yaml"):
        found = [Command(line.lstrip(" -"), []) for line in block.text.splitlines()]
    else:
        found = []
    return [each for each in found if each.line.startswith("tensor-migrate ")]


def fixture_for(page, command):
    if not re.search("docs/refactoring|two-trees", page.name):
        return "first_run"
    return "tinyaten" if "::" in command.line else "tinytensor"


WALKS = {
    f"{page}, {fixture_for(page, command)}": (page, fixture_for(page, command))
    for page in PAGES.values()
    for block in page.blocks
    for command in commands(block)
}


def parse(arguments):
    group = get_group(app)
    if arguments[0] in SUMMARIES:
        build(arguments[0]).make_context(arguments[0], arguments[1:])
    else:
        assert arguments[0] in {name for option in group.params for name in option.opts}


def shows(printed, lines):
    """Whether the lines were printed, in this order. `...` stands for any lines."""
    parts = (r"(?:.*\n)*" if line == "..." else re.escape(line) + r"\n" for line in lines)
    return re.search("(?m)^" + "".join(parts), printed)


def run(command):
    arguments = command.arguments
    if command.is_among(RUN_WITHOUT_VERIFY) and "--verify" in arguments:
        at = arguments.index("--verify")
        del arguments[at : at + 2]
    result = invoke(*arguments)
    only_reports = arguments[0] == "check" or "--diff" in arguments
    assert result.exit_code in ((0, 1) if only_reports else (0,)), (command.line, result.output)
    assert shows(result.stdout, command.output), (command.line, result.stdout)


@pytest.mark.parametrize(("page", "fixture"), WALKS.values(), ids=WALKS)
def test_a_page_can_be_followed(page, fixture, project):
    project.start(fixture)
    for block in page.blocks:
        project.save(block)
        for command in commands(block):
            parse(command.arguments)
            if fixture_for(page, command) == fixture and not command.is_among(ONLY_PARSED):
                run(command)
                project.git("checkout", ".")  # A page's commands are often alternatives.


def test_the_readme_shows_the_change_that_is_made(project):
    (diff,) = (each for each in PAGES[ROOT / "README.md"].blocks if each.language == "diff")
    project.start("first_run")
    before = Path("spread.py").read_text().splitlines()
    invoke("run")
    pairs = zip(before, Path("spread.py").read_text().splitlines(), strict=True)
    assert diff.text == "".join(f"-{old}\n+{new}\n" for old, new in pairs if old != new)
