"""The aten pack turns each input of fixtures/rules/aten into its expected output."""

import pytest

from codemods.cpp.suffixes import SUFFIXES
from tests.codemods.fixtures import FIXTURES, run_fixture

CASES = sorted(each for each in FIXTURES.glob("aten/*") if each.suffix in SUFFIXES)


@pytest.mark.parametrize("fixture", CASES, ids=lambda path: path.name)
@pytest.mark.parametrize("newline", [b"\n", b"\r\n"], ids=["lf", "crlf"])
def test_fixture(fixture, newline, tmp_path):
    run_fixture(fixture, newline, tmp_path, "//")
