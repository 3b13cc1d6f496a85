"""Migrated modules run: their helpers are defined in time, once, and under free names."""

import subprocess
import sys

import pytest

from migrate import rewrite_source
from tests.commands import report

torch = pytest.importorskip("torch")

MATRIX = "torch.tensor([[2.0, 1.0], [0.0, 2.0]])"


def migrated(tmp_path, source):
    file = tmp_path / "case.py"
    file.write_text(source)
    assert report("run", "--unsafe-fixes", file)[0] == 0
    return file


def run(file):
    namespace = {}
    exec(file.read_text(), namespace)
    return namespace


@pytest.mark.parametrize(
    "source",
    [
        f"import torch; result = torch.symeig({MATRIX})\n",
        f"import torch\nfrom torch import symeig as s\nresult = s({MATRIX})\nimport os\n",
        f'"""Doc."""\nif True:\n    import torch\nresult = torch.symeig(*[{MATRIX}])\n',
        f"import torch\n_symeig = _SymeigResult = None\nresult = torch.symeig({MATRIX})",
        f"def f():\n\timport torch\n\treturn torch.symeig({MATRIX})\nresult = f()\n",
        f"import torch\nclass C:\n    r = torch.symeig({MATRIX})\nresult = C.r\n",
    ],
)
def test_helpers_are_ready_for_their_first_use(source, tmp_path):
    result = run(migrated(tmp_path, source))["result"]
    assert result.eigenvalues.tolist() == pytest.approx([1, 3])
    assert result.eigenvectors.shape == (0,)


def test_a_later_run_reuses_the_helpers(tmp_path):
    function = "\n\ndef {}(b, a):\n    return torch.solve(b, a)\n"
    first = migrated(tmp_path, "import torch\n" + function.format("f")).read_text()
    second = migrated(tmp_path, first + function.format("g")).read_text()
    assert second.count("def ") == first.count("def ") + 1
    assert second.count("namedtuple") == 1


def test_arguments_are_evaluated_once_and_in_order(tmp_path):
    source = f"""import torch
log = []
def noted(name):
    log.append(name)
    return {MATRIX}
x, copy = torch.triangular_solve(noted("b"), noted("a"))
y = torch.triangular_solve(noted("c"), noted("d"))[0]
"""
    namespace = run(migrated(tmp_path, source))
    assert namespace["log"] == ["b", "a", "c", "d"]
    assert namespace["x"].tolist() == namespace["y"].tolist() == [[1, 0], [0, 1]]


def test_a_library_that_is_imported_on_call_stays_optional(tmp_path):
    file = migrated(tmp_path, "def f(b, a):\n    import torch\n    return torch.lstsq(b, a)\n")
    check = f"{file.read_text()}\nimport sys\nassert 'torch' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_no_helper_names_an_optional_library_in_a_default():
    source = "def f(rows):\n    import numpy\n    return map(numpy.asfarray, rows)\n"
    result = rewrite_source(source, unsafe_fixes=True)
    assert (result.changed, [each.fix for each in result.findings]) == (False, ["manual"])
