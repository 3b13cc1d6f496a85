"""What the rules for NumPy's silent changes must leave alone. The proof runs what they change."""

import pytest

from tests.commands import report

PRELUDE = """\
import numpy as np
import pytest

f = np.array([[1, 2], [3, 5]], np.float32)
u = np.array([200, 100], np.uint8)
stack = np.zeros((2, 2, 2)) + np.eye(2)
"""

SAME_ON_EVERY_RELEASE = """\
np.linalg.solve(f, f), np.linalg.solve(stack, stack), np.linalg.lstsq(f, f, rcond=None)
np.unique(u, return_inverse=True), np.unique(f, return_inverse=True, axis=0), np.unique([np.nan])
np.linspace(0, len(u) - 1, 4, dtype=int), np.linspace(-1, 1, 4), np.linspace(f, f, 2)
np.floor(f), int(np.floor(3)), np.ceil(u).astype(int), np.sign(f), np.fft.fft(stack)
np.percentile(f, [50]), np.quantile(f, 1), np.percentile(stack, 50)
f * 2.5, f * np.float32(2), stack * np.sqrt(2), u + 55, u / 300, u == 300, u * np.float64(2)
np.float64(1) + 1, np.float32(0.5) == 0.5, np.uint8(3) / 2, np.where(u > 1, u, 0), sum(stack)
np.array([[1], [2]]), np.array([[1], [1, 2]], object), np.array([255], "u1"), np.array([-1], "i1")
f[[0, 1]], f[[0, 1], [1, 0]], f[tuple([slice(None), 0])], f[[u[slice(1)][0] * 0]]
np.sum([x for x in u]), sum(x for x in [1]), np.vstack([u, u]), np.can_cast("i1", "i2")
int(np.where(u)[0][0]), float(u[0]), np.dtype(("S", 1)), np.zeros(2, dtype=("f4", 2)), np.nonzero(u)
x, y = np.meshgrid(u, u)
x, y = np.ogrid[[slice(0, n) for n in f.shape]]
slope = np.gradient(u)
slope[0] = 0
rows = [[1], [1, 2]]
rows[0].append(2)
np.array(rows)
"""

MEANT_FOR_NUMPY_2 = """\
f * np.sqrt(2), np.float32(3) + 3.0, np.fft.fft(f), np.floor(u), np.linalg.lstsq(f, f)
np.linalg.solve(stack, f), np.unique(f, return_inverse=True), f[[[0, 1], [1, 0]]]
with pytest.raises(OverflowError):
    u + 300
with pytest.raises(ValueError, match="inhomogeneous"):
    np.array([[1], [1, 2]])
try:
    np.array([[1], [1, 2]])
except ValueError:
    pass
pytest.raises(TypeError, lambda: np.can_cast(1, "u1"))
from numpy import *
max(u)
"""


@pytest.mark.parametrize(
    ("code", "options"),
    [
        (SAME_ON_EVERY_RELEASE, ["--written-for", "numpy=1.19"]),
        (MEANT_FOR_NUMPY_2, []),
        (MEANT_FOR_NUMPY_2, ["--written-for", "numpy=2.1"]),
    ],
    ids=["unchanged", "current", "declared-current"],
)
def test_correct_code_gets_no_finding(code, options, tmp_path):
    exec(PRELUDE + code, {})
    (tmp_path / "case.py").write_text(PRELUDE + code)
    assert report("check", tmp_path, *options)[1]["findings"] == []


def test_a_star_import_is_followed_through_the_project(tmp_path):
    (tmp_path / "common.py").write_text("from numpy import *\n")
    (tmp_path / "listed.py").write_text("from numpy import *\n__all__ = ['pi']\n")
    (tmp_path / "exposed.py").write_text("from common import *; max(-3, 0)\n")
    (tmp_path / "shielded.py").write_text("from listed import *\nmax(-3, 0)\n")

    _, result = report("run", tmp_path, "--written-for", "numpy=1.26")

    assert len(result["findings"]) == 1
    fixed = "from common import *; from builtins import max; max(-3, 0)\n"
    assert (tmp_path / "exposed.py").read_text() == fixed
