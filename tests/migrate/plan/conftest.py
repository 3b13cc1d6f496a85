import pytest

from tests import projects
from tests.migrate.plan.helpers import LIBRARY, isolate_git


@pytest.fixture
def root(tmp_path, monkeypatch):
    """A small project as the current folder."""
    root = tmp_path / "project"
    projects.write(root, LIBRARY)
    monkeypatch.chdir(root)
    isolate_git(monkeypatch, tmp_path)
    return root
