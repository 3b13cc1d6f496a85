"""Each file of fixtures/rules is an input, a marker line and the expected output."""

import re
import shutil
from pathlib import Path

from tests.commands import report

FIXTURES = Path(__file__).parents[2] / "fixtures" / "rules"


def run_fixture(fixture, newline, folder, comment):
    """Check the findings that stay, the exact output, and that a second run changes nothing.

    A line `select: NAME...` names the rules to run. Returns the output.
    """
    marker = f"{comment} --- after ---".encode() + newline
    before, after = fixture.read_bytes().replace(b"\n", newline).split(marker)
    for settings in fixture.parent.glob("*.toml"):
        shutil.copy(settings, folder)
    file = folder / f"case{fixture.suffix}"
    file.write_bytes(before)
    expected = [
        (number, *mark)
        for number, line in enumerate(before.decode().splitlines(), 1)
        for mark in re.findall(r"(?:#|//|/\*) expect: (\S+) (\w+)", line)
    ]
    selected = " ".join(re.findall(rf"(?m)^{comment} select: (.*)", before.decode())).split()
    command = ["run", file, *(["--select", ",".join(selected)] if selected else [])]

    status, first = report(*command)

    left = [(f["line"], f["rule"], f["fix"]) for f in first["findings"] if not f["applied"]]
    assert (status, left) == (int(bool(expected)), expected)
    assert file.read_bytes().decode() == after.decode()
    assert not any(each["applied"] for each in report(*command)[1]["findings"])
    assert file.read_bytes() == after
    return after
