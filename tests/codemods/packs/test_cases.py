"""Old programs print after migration what they printed on their own release."""

import re
import shutil
import tomllib
import warnings
from pathlib import Path

import pytest
import torch

from tests.commands import report
from tests.projects import output

FOLDER = Path(__file__).parents[3] / "fixtures" / "upgrades"
CASES = tomllib.loads((FOLDER / "cases.toml").read_text(encoding="utf-8"))["case"]


@pytest.fixture
def every_warning_is_an_error():
    """PyTorch gives some warnings only once in a process."""
    before = torch.is_warn_always_enabled()
    torch.set_warn_always(True)
    with warnings.catch_warnings(action="error"):
        yield
    torch.set_warn_always(before)


@pytest.mark.usefixtures("every_warning_is_an_error")
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case, tmp_path):
    shutil.copy(FOLDER / "show.py", tmp_path)
    file = tmp_path / "main.py"
    file.write_text(case["source"])
    options = "--unsafe-fixes", "--written-for", case["written_for"]

    status, _ = report("run", file, *options)

    after = file.read_text()
    assert output(tmp_path) == case["prints"], after
    assert status == 0
    assert (after == case["source"]) == (case["outcome"] == "untouched")
    assert set(re.findall("#.*", case["source"])) <= set(re.findall("#.*", after))
    assert report("check", file, "--written-for", case["written_for"])[1]["findings"] == []
