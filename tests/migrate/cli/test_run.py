"""`run`, `check` and `rules`, from files to exit status."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from migrate.errors import UserError
from tests.commands import invoke, report

OLD = b"import numpy as np\nx = np.NaN\n"
NEW = OLD.replace(b"NaN", b"nan")
A, B = Path("a.py"), Path("b.py")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    A.write_bytes(OLD)


def add_rule(**row):
    lines = [f"{key} = {value!r}" for key, value in {"name": "lib/f", **row}.items()]
    Path("pyproject.toml").write_text("\n".join(["[[tool.tensor-migrate.rules]]", *lines]))


def test_check_shows_the_site_and_writes_nothing():
    result = invoke("check")
    assert (result.exit_code, A.read_bytes()) == (1, OLD)
    assert "a.py:2:5: numpy/NaN" in result.stdout
    assert "x = np.nan" in result.stdout
    assert invoke("check", "--ignore", "numpy").exit_code == 0
    assert "numpy.nan" in invoke("rules", "numpy/NaN").stdout


@pytest.mark.parametrize(
    "old",
    [
        b"\xef\xbb\xbf" + OLD.replace(b"\n", b"\r\n"),
        OLD.replace(b"\n", b"\r"),
        OLD.rstrip(),
        b"# coding: latin-1\n" + OLD.replace(b"x =", b"x = '\xe9',"),
        b"# coding: cp932\n" + OLD.replace(b"x =", b"x = '\x87\x90',"),
    ],
)
def test_run_and_its_patch_change_only_the_site(old):
    A.write_bytes(old)
    B.write_bytes(old)
    result = invoke("run", "--diff", A)
    assert (result.exit_code, A.read_bytes()) == (1, old)
    subprocess.run(["git", "apply"], input=result.stdout_bytes, check=True)
    assert invoke("run", B).exit_code == 0
    assert A.read_bytes() == B.read_bytes() == old.replace(b"NaN", b"nan")


def test_nested_sites_are_reported_once_at_their_original_place():
    A.write_text("import numpy as np\nnp.msort(np.msort([np.NaN]))\n")
    assert [(f["line"], f["column"]) for f in report("run")[1]["findings"]] == [
        (2, 1),
        (2, 10),
        (2, 20),
    ]


def test_a_broken_file_costs_only_itself():
    B.write_text("print np.NaN\n")
    Path("no_trigger.py").write_text("print int(1)\n")
    status, found = report("run")
    assert (status, [each["path"] for each in found["errors"]]) == (2, ["b.py"])
    assert A.read_bytes() == NEW


def test_a_rule_that_never_settles_leaves_its_file_alone():
    add_rule(call="lib.f(a, b)", rewrite="lib.f(b, a)")
    B.write_text("import lib\nlib.f(1, 2)\n")
    assert report("run")[0] == 2
    assert (A.read_bytes(), B.read_text()) == (NEW, "import lib\nlib.f(1, 2)\n")


def test_links_modes_and_foreign_files_stay():
    for folder in ("src", "src/build", "src/.hidden"):
        Path(folder).mkdir()
        Path(folder, "m.py").write_bytes(OLD)
    Path("src/m.py").chmod(0o751)
    Path("src/inside.py").symlink_to("m.py")
    Path("src/outside.py").symlink_to("../a.py")
    assert invoke("run", "src").exit_code == 0
    assert Path("src/m.py").stat().st_mode & 0o777 == 0o751
    assert (Path("src/inside.py").is_symlink(), Path("src/inside.py").read_bytes()) == (True, NEW)
    assert {Path(each).read_bytes() for each in (A, "src/build/m.py", "src/.hidden/m.py")} == {OLD}


def test_a_failed_write_restores_the_other_files(monkeypatch):
    B.write_bytes(OLD)
    replace = os.replace

    def failing(source, target):
        if target.name == B.name:
            raise OSError(28, "No space left on device")
        replace(source, target)

    monkeypatch.setattr(os, "replace", failing)
    assert report("run")[0] == 2
    files = set(Path().iterdir()) - {Path(".tensor-migrate")}
    assert {path: path.read_bytes() for path in files} == {A: OLD, B: OLD}


def test_a_file_edited_meanwhile_is_not_overwritten(monkeypatch):
    def edit_meanwhile(*_):
        A.write_text("edited = 1\n")
        return []

    monkeypatch.setattr("migrate.assumptions.Assumptions.report", edit_meanwhile)
    assert report("run")[0] == 2
    assert A.read_text() == "edited = 1\n"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"call": "lib.f(x)", "rewirte": "x"}, "did you mean `rewrite`"),
        ({"call": "lib.f(x", "rewrite": "x"}, "not a signature"),
        ({"call": "lib.f(x)", "rewrite": "lib.g(y)"}, "`y` is neither"),
        ({"call": "lib.f(*a)", "rewrite": "lib.g()"}, "must pass `a` on"),
    ],
)
def test_bad_rules_are_explained(row, message):
    add_rule(**row)
    with pytest.raises(UserError, match=message):
        invoke("check")


def test_a_misspelt_pack_is_a_usage_error():
    command = [sys.executable, "-m", "migrate", "check", "--select", "numpi"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 2
    assert "did you mean `numpy`" in result.stderr
