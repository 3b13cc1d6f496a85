"""The pack against the installed NumPy."""

import pkgutil
import warnings

import numpy as np
import pytest

from codemods.packs.numpy.names import RULES
from codemods.python.table.template import Template
from codemods.python.upgrades import Renamed
from tests.commands import report


def test_every_replacement_exists_and_every_old_name_is_gone_or_deprecated():
    for rule in RULES:
        (word,) = rule.triggers
        new = rule.new if isinstance(rule, Renamed) else None
        with warnings.catch_warnings(action="error"):
            for name in Template(new).dotted_names if new else ():
                pkgutil.resolve_name(name)
        with warnings.catch_warnings(action="ignore"):
            assert hasattr(np, word) == (word in ("row_stack", "chararray"))


@pytest.mark.parametrize(
    ("old", "expected"),
    [
        ("np.NINF ** 2", np.array(np.inf)),
        ("np.in1d(np.eye(2), [1], invert=True)", np.array([False, True, True, False])),
        ("np.msort([[2, 1], [0, 3]])", np.array([[0, 1], [2, 3]])),
        ("np.asfarray(np.float32([1]))", np.array([1.0])),
        ("np.fastCopyAndTranspose([[1, 2], [3, 4]])", np.array([[1, 3], [2, 4]])),
        ("np.asscalar(np.array([2]) + 1) * np.math.factorial(3)", np.array(18)),
    ],
)
def test_rewritten_code_gives_the_documented_old_result(old, expected, tmp_path):
    file = tmp_path / "case.py"
    file.write_text(f"import numpy as np\nresult = {old}\n")
    assert report("run", file)[0] == 0
    namespace = {}
    exec(file.read_text(), namespace)
    np.testing.assert_array_equal(namespace["result"], expected, strict=True)
