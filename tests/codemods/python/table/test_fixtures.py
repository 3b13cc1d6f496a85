"""Each file of fixtures/rules is an input, a marker line and the expected output."""

import ast
import re
import shutil
from pathlib import Path

import pytest

from tests.commands import report

FIXTURES = Path(__file__).parents[4] / "fixtures" / "rules"


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("*/*.py")), ids=lambda path: path.stem)
@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_fixture(fixture, newline, tmp_path):
    before, after = fixture.read_bytes().replace(b"\n", newline).split(b"# --- after ---" + newline)
    for settings in fixture.parent.glob("*.toml"):
        shutil.copy(settings, tmp_path)
    file = tmp_path / "case.py"
    file.write_bytes(before)
    expected = [
        (number, *mark.groups())
        for number, line in enumerate(before.decode().splitlines(), 1)
        if (mark := re.search(r"# expect: (\S+) (\w+)", line))
    ]

    status, first = report("run", file)

    left = [(f["line"], f["rule"], f["fix"]) for f in first["findings"] if not f["applied"]]
    assert (status, left) == (int(bool(expected)), expected)
    assert file.read_bytes() == after
    ast.parse(after)
    assert not any(each["applied"] for each in report("run", file)[1]["findings"])
    assert file.read_bytes() == after
