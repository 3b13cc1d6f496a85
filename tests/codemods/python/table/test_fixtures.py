"""The Python rules turn each input of fixtures/rules into its expected output."""

import ast

import pytest

from tests.codemods.fixtures import FIXTURES, run_fixture


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("*/*.py")), ids=lambda path: path.stem)
@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_fixture(fixture, newline, tmp_path):
    ast.parse(run_fixture(fixture, newline, tmp_path, "#"))
