"""Writes stay in the copy, and making the copy costs no more than it must."""

import shutil

import pytest

from migrate.verify import copier, workspace
from migrate.verify.scratch import scratch_folder
from migrate.verify.workspace import Version, Workspace
from tests.migrate.verify.conditions import launched, project
from tests.migrate.verify.support import contents, write

LINKS = {
    "relative": "data",
    "absolute": "TOP/project/data",
    "out and back": "../project/data",
    "through an alias": "../alias/data",
    "through a neighbour": "../neighbour/back/data",
    "through the parent": "up/project/data",
}


@pytest.mark.parametrize("text", LINKS.values(), ids=LINKS)
def test_a_write_through_a_link_stays_in_the_copy(tmp_path, text):
    root = project(tmp_path, {"data/file": "old"})
    (tmp_path / "alias").symlink_to(root)
    (tmp_path / "neighbour").mkdir()
    (tmp_path / "neighbour/back").symlink_to(root)
    (root / "up").symlink_to(tmp_path)
    (root / "link").symlink_to(text.replace("TOP", str(tmp_path)))
    line = "echo new > link/file; touch new ../alias/other; cat data/file; chmod 500 data"
    with launched(root, line) as run:
        assert run.stdout.read_text() == "new\n"


def test_a_command_that_runs_above_the_root_alters_nothing(tmp_path):
    top = write(tmp_path, {"log.txt": "old", ".git/HEAD": "", "project/a.py": ""})
    before = contents(top)
    with scratch_folder() as scratch:
        place = Workspace(scratch, top / "project", top)
        place.lay_out(Version(place.root))
        write(place.cwd, {"log.txt": "new", ".git/HEAD": "new", "other": ""})
    assert contents(top) == before


def test_data_is_copied_again_only_if_a_run_wrote_to_it(tmp_path, monkeypatch):
    data = "x" * 100_000
    root = write(tmp_path / "project", {"read": data, "written": data, "removed": data})
    copied, copy = [], shutil.copy2
    monkeypatch.setattr(shutil, "copy2", lambda a, b: copied.append(a.name) or copy(a, b))
    with scratch_folder() as scratch:
        place = Workspace(scratch, root, root)
        place.lay_out(Version(root))
        write(place.cwd, {"written": "y" * len(data), "new": ""})
        (place.cwd / "removed").unlink()
        place.lay_out(Version(root))
        assert {path.name: path.read_text() for path in place.cwd.iterdir()} == {
            path.name: data for path in root.iterdir()
        }
    assert [copied.count(name) for name in ("read", "written", "removed")] == [1, 2, 2]


def test_a_large_file_is_a_copy_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr(copier, "_WORTH_CLONING_BYTES", 1)
    with launched(project(tmp_path, {"data": "old"}), "echo er >> data; cat data") as run:
        assert run.stdout.read_text() == "older\n"


def test_a_crowded_folder_is_mirrored_only_near_the_project(tmp_path, monkeypatch):
    monkeypatch.setattr(workspace, "_CROWDED_ENTRIES", 3)
    write(tmp_path, {f"{folder}/{n}": "" for folder in (".", "a/b") for n in range(3)})
    with launched(project(tmp_path / "a/b"), "ls ..; ls ../../..") as run:
        assert run.stdout.read_text().split() == ["0", "1", "2", "project", "a"]


def test_the_old_tree_borrows_the_environment(tmp_path):
    root = project(tmp_path, {".venv/pyvenv.cfg": "mine"})
    old = write(tmp_path / "old", {"a.py": ""})
    with scratch_folder() as scratch:
        place = Workspace(scratch, root, root, before=old)
        assert place.build(Version(old)) == {"a.py": b""}
        assert (place.cwd / ".venv/pyvenv.cfg").read_text() == "mine"
