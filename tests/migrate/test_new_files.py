"""A refactoring may create files, as part of the same transaction and the same patch."""

import os
import subprocess

import pytest

from codemods.codebase import Codebase
from codemods.edits import Draft
from codemods.model import Edit, Outcome, SourceError
from migrate.engine import result_of
from migrate.report.patch import make_patch
from migrate.sources import FileReader
from migrate.transaction import write_all
from tests.projects import snapshot

AFTER = {"a.py": "y = 1\n", "sub/__init__.py": "", "sub/b.py": "z = 2\n"}


@pytest.fixture
def change(tmp_path):
    old, reader = tmp_path / "a.py", FileReader()
    old.write_text("x = 1\n")
    drafts = {old: Draft("x = 1\n", [Edit(0, 1, "y")])}
    created = {tmp_path / name: text for name, text in AFTER.items() if name != "a.py"}
    changes = result_of(Outcome((), drafts, created=created), reader).changes
    return changes, Codebase(tmp_path, [old], reader, folders=[tmp_path]), reader


def test_they_are_written_with_the_others(tmp_path, change):
    write_all(*change)
    assert snapshot(tmp_path) == AFTER


def test_git_applies_the_patch(tmp_path, change):
    patch = make_patch(change[0], change[2], tmp_path)
    subprocess.run(["git", "apply"], input=patch, cwd=tmp_path, check=True)
    assert snapshot(tmp_path) == AFTER


def test_they_go_again_if_a_later_file_fails(tmp_path, change, monkeypatch):
    def replace(source, target, real=os.replace):
        if target.name == "b.py":
            raise OSError(28, "No space left on device")
        real(source, target)

    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(SourceError, match="No space"):
        write_all(*change)
    assert {path.name for path in tmp_path.iterdir()} == {"a.py", ".tensor-migrate"}
    assert snapshot(tmp_path) == {"a.py": "x = 1\n"}


def test_none_is_made_outside_the_given_folders(tmp_path, change):
    changes, codebase, reader = change
    with pytest.raises(SourceError, match="outside the given paths"):
        write_all(changes, Codebase(tmp_path, codebase.paths, reader), reader)
    assert snapshot(tmp_path) == {"a.py": "x = 1\n"}
