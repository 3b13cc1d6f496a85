import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.docs.pages import ROOT


class Project:
    """The current folder: a git repository in which a reader follows a page."""

    def start(self, fixture):
        """Commit a copy of a fixture."""
        shutil.copytree(ROOT / "fixtures" / fixture, ".", dirs_exist_ok=True)
        self.git("init", "--initial-branch=main")
        self.git("add", "--all")
        self.git("commit", "--no-gpg-sign", "--message=Start")
        self.git("update-ref", "refs/remotes/origin/main", "HEAD")

    def save(self, block):
        """Write a block that the page says is a file."""
        if block.file:
            Path(block.file).parent.mkdir(parents=True, exist_ok=True)
            Path(block.file).write_text(block.text, encoding="utf-8")

    def git(self, *arguments):
        identity = "-c", "user.name=reader", "-c", "user.email=reader@example.invalid"
        subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")  # For speed.
    return Project()
