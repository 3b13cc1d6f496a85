import os

import pytest

from tests.migrate.transaction.support import project


@pytest.fixture(autouse=True)
def _quick_disk(monkeypatch):
    """A kill loses nothing that the kernel has, so waiting for the disk would show nothing."""
    monkeypatch.setattr(os, "fsync", lambda _: None)
    previous = os.umask(0o022)
    yield
    os.umask(previous)


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.chdir(project(tmp_path / "project"))
    return tmp_path / "project"
