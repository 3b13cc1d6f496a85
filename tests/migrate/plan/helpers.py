"""A small library, steps that fit it, and git."""

import json
import os
import subprocess
from pathlib import Path

from tests.commands import report

LIBRARY = """
# file: lib/__init__.py
# file: lib/core.py
class Impl:
    def __init__(self, size):
        self.size = size

    def doubled(self):
        return 2 * self.size

    def plus(self, other):
        return self.size + other

    @staticmethod
    def unit(scale):
        return Impl(scale).size


class Handle:
    def __init__(self, size):
        self._impl = Impl(size)
# file: main.py
from lib.core import Handle, Impl

handle = Handle(3)
print(handle._impl.doubled(), handle._impl.plus(1), Impl.unit(5))
"""
PRINTED = "6 4 5\n"


def move(method, to="Handle", **keys):
    return {"move-method": method, "to": to, **keys}


def rename(method, to, **keys):
    return {"rename-method": method, "to": to, **keys}


def plan(*steps, **top):
    """Write plan.toml. These values are spelled in TOML as in JSON."""

    def lines(table):
        return "".join(f"{key} = {json.dumps(value)}\n" for key, value in table.items())

    Path("plan.toml").write_text(lines(top) + "".join(f"[[step]]\n{lines(s)}" for s in steps))


def states(*arguments):
    """The exit status of a command, and the state of each step."""
    status, result = report(*arguments)
    return status, [each["state"] for each in result["steps"]]


def isolate_git(monkeypatch, top):
    """Keep git from the machine's settings, and from any repository above `top`."""
    for name in [each for each in os.environ if each.startswith("GIT_") or each == "EMAIL"]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(top))


def git(*arguments):
    return subprocess.run(["git", *arguments], capture_output=True, text=True, check=True).stdout


def start_repository():
    git("init", "-q")
    git("config", "user.name", "Test")
    git("config", "user.email", "test@example.invalid")
    git("add", "-A")
    git("commit", "-qm", "Start")


def subjects():
    """Those of the commits after the first."""
    return git("log", "--reverse", "--format=%s").splitlines()[1:]
