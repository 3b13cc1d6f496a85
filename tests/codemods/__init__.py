"""Tests of the codemods."""

import pytest

pytest.register_assert_rewrite("tests.codemods.fixtures")
