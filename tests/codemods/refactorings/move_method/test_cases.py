"""Each case under fixtures/move_method is a small project with a command.

The header gives `# move: ARGUMENTS`, and any number of `# has FILE: TEXT` and `# lacks FILE: TEXT`
about the result. A line that ends in `# blocks: WORDS` must be reported, and the move refused.
"""

import re
import sys
from pathlib import Path

import pytest

from tests import projects
from tests.commands import report

FOLDER = Path(__file__).parents[4] / "fixtures" / "move_method"
CASES = {
    f"{path.stem}/{name}": text
    for path in sorted(FOLDER.glob("*.txt"))
    for name, text in re.findall(r"(?ms)^# case: (\S+)\n(.*?)(?=^# case: |\Z)", path.read_text())
}
MOVED = [name for name, text in CASES.items() if "# blocks: " not in text]
REFUSED = [name for name in CASES if name not in MOVED]


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def move(text, *options):
    return report("move-method", *re.search(r"# move: (.*)", text)[1].split(), *options)


@pytest.mark.parametrize("name", MOVED)
def test_move_keeps_behaviour(root, name):
    projects.write(root, CASES[name])
    before, printed = projects.snapshot(root), projects.output(root)
    status, result = move(CASES[name])
    assert status == 0, result
    after = projects.snapshot(root)
    assert printed
    assert after != before
    assert projects.output(root) == printed
    for verb, file, text in re.findall(r"(?m)^# (has|lacks) (\S+): (.*)", CASES[name]):
        assert (text.replace("\\n", "\n") in after[file]) == (verb == "has"), after[file]
    assert move(CASES[name])[0] == 0
    assert projects.snapshot(root) == after


@pytest.mark.parametrize("name", MOVED)
def test_line_endings_and_tabs_are_followed(root, name):
    projects.write(root, CASES[name])
    for file, text in projects.snapshot(root).items():
        (root / file).write_bytes(
            text.replace("    ", "\t").replace("\n", "\r\n").rstrip().encode()
        )
    before, printed = projects.snapshot(root), projects.output(root)
    assert move(CASES[name])[0] == 0
    assert projects.output(root) == printed
    for file, text in projects.snapshot(root).items():
        if "\r" in before.get(file, "\r"):
            assert text.count("\n") == text.count("\r\n") == text.count("\r")


@pytest.mark.parametrize("name", MOVED)
def test_verification_raises_no_false_alarm(root, name):
    projects.write(root, CASES[name])
    status, result = move(CASES[name], "--verify", f"{sys.executable} main.py")
    assert status == 0, result["verification"]


@pytest.mark.parametrize("name", REFUSED)
def test_refusal_names_each_site_and_writes_nothing(root, name):
    projects.write(root, CASES[name])
    before = projects.snapshot(root)
    expected = {
        (file, number): line.partition("# blocks: ")[2]
        for file, text in before.items()
        for number, line in enumerate(text.splitlines(), 1)
        if "# blocks: " in line
    }
    status, result = move(CASES[name])
    found = {}
    for each in result["findings"]:
        found[each["path"], each["line"]] = found.get((each["path"], each["line"]), "")
        found[each["path"], each["line"]] += each["message"]
    assert status == 1
    assert found.keys() == expected.keys(), result
    assert all(words in found[place] for place, words in expected.items()), found
    assert projects.snapshot(root) == before
