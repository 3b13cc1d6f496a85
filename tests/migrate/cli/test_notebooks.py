"""Notebooks under `run` and `check`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.commands import invoke, report

NB = Path("nb.ipynb")
IMPORT = "import numpy as np"
OPERATOR = "from operator import pow\n"
RULE = """[[rules]]
name = "own/root"
call = "operator.pow(x, y)"
rewrite = "math.pow(x, y)"
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def notebook(*sources, split=True, language="python", **layout):
    output = {"output_type": "stream", "name": "stdout", "text": ["np.NaN é\n"]}
    cells = [{"cell_type": "markdown", "source": "np.NaN"}] + [
        {"source": s.splitlines(True) if split else s, "cell_type": "code", "outputs": [output]}
        for s in sources
    ]
    content = {"cells": cells, "metadata": {"kernelspec": {"language": language}}, "nbformat": 4}
    return json.dumps(content, **{"indent": 1, **layout}).encode()


def migrated(*sources, select="numpy"):
    NB.write_bytes(notebook(*sources))
    result = invoke("run", "--select", select, "--unsafe-fixes")
    assert result.exit_code == 0, result.output
    new = ["".join(cell["source"]) for cell in json.loads(NB.read_bytes())["cells"][1:]]
    assert NB.read_bytes() == notebook(*new)
    return new


def execute(cells):
    names = {}
    for cell in cells:
        exec(cell.removeprefix("%%time\n"), names)
    return names


@pytest.mark.parametrize("split", [True, False])
@pytest.mark.parametrize("layout", [{}, {"indent": None}, {"indent": "\t", "ensure_ascii": False}])
def test_only_the_bytes_of_the_edit_change(split, layout):
    def saved(call):
        data = notebook(IMPORT, f"s = 'é😀/'\nx = np.{call}([len('é/')])\n", split=split, **layout)
        return b"\xef\xbb\xbf" + data.replace(b"/", rb"\/").replace(b"\n", b"\r\n")

    NB.write_bytes(saved("product"))
    assert invoke("run", "--select", "numpy").exit_code == 0
    assert NB.read_bytes() == saved("prod")


@pytest.mark.parametrize(
    "cell",
    [
        "%matplotlib inline\n!echo it's np.NaN \\\n  np.NaN (\nx = SITE",
        "for i in []:\n    !ls\n    a, b = !ls np.NaN\n    c = %pwd\nnp.NaN?\n??np.NaN\nSITE",
        "pip install numpy\nx = (5\n% SITE\n!= 2)\ns = '''\n%np.NaN'''  # why?",
        "%time x = SITE\n%timeit -n 10 -r2 SITE\ny = %time SITE\nt = %timeit -o SITE",
        "%time for i in []: SITE\n%time !echo np.NaN",
        "\n%%capture out\n%%time\nx = SITE",
        "%%timeit -n1 y = SITE\nx = SITE",
        "%%bash\necho np.NaN",
        "x = np.NaN  # tensor-migrate: ignore\ny = SITE",
    ],
)
def test_magics_keep_their_text_and_their_code_is_migrated(cell):
    new = migrated(IMPORT, cell.replace("SITE", "np.NaN"))
    assert new == [IMPORT, cell.replace("SITE", "np.nan")]


def test_imports_are_settled_within_cells():
    new = migrated("import os\nfrom numpy import product", "%%time\nx = product([2, 3])")
    assert execute(new)["x"] == 6
    assert "product" not in new[0]


def test_an_import_that_a_magic_mentions_stays():
    NB.write_bytes(notebook("from numpy import NaN", "!echo {NaN}", "x = NaN"))
    status, found = report("run")
    (left,) = (each for each in found["findings"] if not each["applied"])
    assert (status, left["fix"], left["cell"]) == (1, "manual", 2)
    assert NB.read_bytes() == notebook("from numpy import NaN, nan", "!echo {NaN}", "x = nan")


def test_an_added_import_goes_below_the_cell_magic():
    Path("tensor-migrate.toml").write_text(RULE)
    new = migrated("y = 1", f"%%time\n{OPERATOR}x = pow(2, 3)", "z = pow(2, 2)", select="own")
    assert new[1].startswith("%%time\nimport math\n")
    assert repr(execute(new)["z"]) == "4.0"


def test_an_import_that_timeit_would_hide_is_refused():
    Path("tensor-migrate.toml").write_text(RULE)
    NB.write_bytes(old := notebook(f"%%timeit\n{OPERATOR}pow(2, 3)", "z = pow(2, 2)"))
    assert invoke("run", "--select", "own").exit_code == 2
    assert NB.read_bytes() == old


@pytest.mark.parametrize("end", ["", "\n"])
def test_a_helper_lands_in_the_cell_of_the_imports(end):
    new = migrated(IMPORT + end, "%%time\nx = np.asfarray(*[[1, 2]])")
    assert "def " in new[0]
    assert execute(new)["x"].dtype == float


def test_findings_name_the_cell():
    NB.write_bytes(notebook(IMPORT, "!ls\n%time np.NaN"))
    (finding,) = report("check")[1]["findings"]
    assert (finding["cell"], finding["line"], finding["column"]) == (3, 2, 7)
    assert "nb.ipynb:cell 3:2:7:" in (text := invoke("check").stdout)
    assert "%time np.nan" in text
    for name in ("github", "gitlab", "junit", "sarif"):
        assert "cell 3:2:7" in (text := invoke("check", "--format", name).stdout)
        assert not any(word in text for word in ("startLine", "endLine", "fixes"))
    assert "cell 3, line 2:7" in invoke("run", "--format", "html").stdout


def test_git_applies_the_diff():
    NB.write_bytes(notebook(IMPORT, "np.NaN"))
    subprocess.run(["git", "apply"], input=invoke("run", "--diff").stdout_bytes, check=True)
    assert NB.read_bytes() == notebook(IMPORT, "np.nan")


def test_damage_is_an_error_only_where_there_is_a_trigger():
    Path("cut.ipynb").write_bytes(notebook("from numpy import (\n\tNaN)", split=False)[:-5])
    Path("idle.ipynb").write_text("{")
    Path("julia.ipynb").write_bytes(notebook("x = np.NaN end", language="julia"))
    Path("py2.ipynb").write_bytes(notebook(IMPORT, "x = 1\nprint np.NaN"))
    Path(".ipynb_checkpoints").mkdir()
    Path(".ipynb_checkpoints/py2.ipynb").write_bytes(notebook("print np.NaN"))
    NB.write_bytes(notebook(IMPORT, "np.NaN"))
    status, found = report("run")
    errors = {each["path"]: each["message"] for each in found["errors"]}
    assert (status, set(errors)) == (2, {"cut.ipynb", "py2.ipynb"})
    assert errors["py2.ipynb"].startswith("cell 3, line 2: cannot parse")
    assert NB.read_bytes() == notebook(IMPORT, "np.nan")


def test_fixes_are_not_called_verified():
    NB.write_bytes(notebook(IMPORT, "np.NaN"))
    (finding,) = report("run", "--verify", f"{sys.executable} -c pass")[1]["findings"]
    assert (finding["verdict"], finding["applied"]) == ("unsupported", True)
    assert "notebook" in finding["evidence"]["reason"]


def test_a_refactoring_names_a_notebook_that_uses_the_name():
    Path("lib.py").write_text("class Box:\n    def size(self):\n        return 1\n")
    NB.write_bytes(notebook("from lib import Box\nBox().size()"))
    assert "nb.ipynb may have uses too" in invoke("rename-method", "Box.size", "count").stderr


def test_rules_know_what_an_earlier_cell_defines():
    cells = [IMPORT, 'OLD = np.__version__ < "2"', "real = np.float_ if OLD else np.float64"]
    assert migrated(*cells) == cells


def test_a_module_keeps_an_import_that_a_notebook_takes_from_it():
    Path("lib.py").write_text("from numpy import product\n")
    NB.write_bytes(notebook("import lib\nlib.product"))
    invoke("run", "lib.py", NB)
    assert "product" in Path("lib.py").read_text()
