"""Journals that are damaged, too new, or not the project's own."""

import pytest

from codemods.codebase import Codebase
from codemods.model import SourceError
from migrate.sources import FileReader
from migrate.transaction import Journal, recover, undo, write_all
from migrate.transaction.journal import Entry, encode
from tests.migrate.transaction.support import OLD, is_killed, prepared, replacing, tree

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "damaged"),
        (lambda data: b"\xff" + data, "damaged"),
        (lambda data: data[:-9], "damaged"),
        (lambda data: data.replace(b"a.py", b"x.py"), "damaged"),
        (lambda data: data.replace(b'"version": 1', b'"version": 2'), "newer"),
    ],
)
def test_a_spoilt_journal_loses_nothing(root, spoil, cause):
    assert is_killed(prepared(root), replacing("b.py"))
    file = root / ".tensor-migrate/pending"
    data, before = file.read_bytes(), tree(root)
    file.write_bytes(spoil(data))
    with pytest.raises(SourceError, match=cause):
        recover(root)
    assert (tree(root), file.read_bytes()) == (before, spoil(data))


def plant(root, path):
    """A journal from elsewhere, whose rollback would create the file."""
    (root / ".tensor-migrate").mkdir()
    journal = Journal(root, (Entry(path, b"planted", 0o4755, None),))
    (root / ".tensor-migrate/pending").write_bytes(encode(journal, "elsewhere"))


@pytest.mark.parametrize("name", ["../x.py", "{outside}/x.py", ".git/hooks/x", "sub/.GIT/config"])
def test_a_foreign_journal_stays_in_the_project(root, name):
    plant(root, root / name.format(outside=root.parent))
    before = tree(root.parent)
    with pytest.raises(SourceError, match="not among the project's files"):
        recover(root)
    assert tree(root.parent) == before


def test_a_journal_leads_through_no_link(root):
    (root / "link").symlink_to(root.parent)
    plant(root, root / "link/x.py")
    assert "stays as it is" in recover(root)[1]
    assert not (root.parent / "x.py").exists()


def test_a_journal_grants_no_special_mode(root):
    plant(root, root / "x.py")
    recover(root)
    assert tree(root)["x.py"] == (b"planted", 0o755)


@pytest.mark.parametrize("name", [".tensor-migrate", ".tensor-migrate/lock"])
def test_the_folder_leads_through_no_link(root, name):
    (root / name).parent.mkdir(exist_ok=True)
    (root / name).symlink_to(root.parent / "elsewhere")
    with pytest.raises(SourceError, match="link"):
        prepared(root)()
    assert (tree(root), list(root.parent.iterdir())) == (OLD, [root])


def test_a_given_file_outside_the_root_is_restored(root):
    file, reader = root.parent / "baseline.json", FileReader()
    file.write_bytes(b"old")
    write_all({file: b"new"}, Codebase(root, [file], reader), reader)
    undo(root)
    assert file.read_bytes() == b"old"
