"""The Python API."""

import dataclasses
import inspect
import shlex
import sys
from pathlib import Path

import pytest

import migrate
from migrate import MigrateError, rewrite_source, rewrite_tree
from tests.projects import output

OLD = "import numpy as np\nprint(np.product([2, 3]))\n"
NEW = OLD.replace("product", "prod")


def test_the_public_names_and_signatures():
    def shape(name):
        signature = inspect.signature(getattr(migrate, name))
        bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
        return str(inspect.Signature(bare))

    options = "select=(), ignore=(), rules=(), target=(), written_for=()"
    assert {name: shape(name) for name in migrate.__all__ if name != "MigrateError"} == {
        "FileError": "(path, line, message)",
        "Finding": "(rule, path, line, column, message, fix, fixed, verdict=None, cell=None)",
        "SourceResult": "(text, changed, findings)",
        "TreeResult": "(findings, errors, changes, diff, written, verified, notes)",
        "rewrite_source": f"(text, *, filename='source.py', {options}, unsafe_fixes=False)",
        "rewrite_tree": f"(paths, *, write=False, {options}, unsafe_fixes=None, verify=None)",
    }
    with pytest.raises(dataclasses.FrozenInstanceError):
        rewrite_source("").text = "x"


def test_a_string_owes_nothing_to_the_current_project(tmp_path, monkeypatch):
    (tmp_path / "tensor-migrate.toml").write_text('ignore = ["numpy"]')
    (tmp_path / "numpy.py").write_text("def product(x): ...")
    monkeypatch.chdir(tmp_path)
    result = rewrite_source(OLD, filename="pkg/a.py")
    assert (result.text, result.changed) == (NEW, True)
    (finding,) = result.findings
    assert (finding.path, finding.line, finding.column) == (Path("pkg/a.py"), 2, 7)
    assert (finding.rule, finding.fix, finding.fixed) == ("numpy/product", "safe", True)


@pytest.mark.parametrize("start", ["\ufeff", "# coding: latin-1\r\n# é語\r\n"])
def test_a_string_keeps_every_other_character(start):
    assert rewrite_source(start + OLD).text == start + NEW


def test_a_comment_suppresses_a_site_in_a_string():
    assert not rewrite_source(OLD.rstrip() + "  # tensor-migrate: ignore[numpy]\n").findings


def test_options_take_a_string_or_a_collection():
    old = "import torch\ntorch.ger(a, b)\ntorch.cholesky(a)\n"
    assert "linalg.cholesky" in rewrite_source(old, select=["torch"]).text
    assert not rewrite_source(old, ignore="numpy,torch").changed
    for target in ("torch=1.4", {"torch": "1.4"}):
        assert not rewrite_source(old, target=target).changed


def test_the_filename_chooses_the_language():
    old = '#include <torch/extension.h>\nvoid f(int n) { AT_CHECK(n, "n"); }\n'
    assert rewrite_source(old, filename="op.cu").text == old.replace("AT_", "TORCH_")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rewrite_source(OLD + "(", filename="a.py"), "^a.py:3: "),
        (lambda: rewrite_source(OLD, filename="a.txt"), "a.txt"),
        (lambda: rewrite_source(OLD, select="nunpy"), "numpy"),
        (lambda: rewrite_source(OLD, target={"torch": "new"}), "not a version"),
        (lambda: rewrite_tree("no/such/folder"), "no/such/folder"),
        (lambda: rewrite_tree([]), "no path"),
    ],
)
def test_bad_input_raises_one_type(call, message):
    with pytest.raises(MigrateError, match=message):
        call()


def test_a_tree_is_written_only_when_asked_and_in_silence(tmp_path, capfd):
    main = tmp_path / "main.py"
    main.write_text(OLD)
    (tmp_path / "broken.py").write_text(OLD + "(")
    (tmp_path / "link.py").symlink_to(__file__)
    result = rewrite_tree(tmp_path)
    assert (main.read_text(), result.written, result.verified) == (OLD, False, None)
    assert result.changes == {main: NEW.encode()}
    assert "+print(np.prod([2, 3]))\n" in result.diff
    assert [(each.path.name, each.line) for each in result.errors] == [("broken.py", 3)]
    assert "link.py" in result.notes[0]
    assert rewrite_tree([str(main)], write=True).written
    assert output(tmp_path) == "6\n"
    assert capfd.readouterr() == ("", "")


def test_a_tree_can_be_verified(tmp_path, monkeypatch, capfd):
    (tmp_path / "main.py").write_text(OLD)
    monkeypatch.chdir(tmp_path)
    result = rewrite_tree(".", write=True, verify=shlex.join([sys.executable, "main.py"]))
    assert (result.verified, result.written, result.findings[0].verdict) == (True, True, "verified")
    assert capfd.readouterr() == ("", "")
