import importlib
import sys

import pytest


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file in the current folder, which is a fresh one."""
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write


@pytest.fixture
def install(write, tmp_path, monkeypatch):
    """Makes the current folder a place of installed packages, with `mylib` and its entry point."""

    def install(value):
        write("mylib-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: mylib\nVersion: 1.0\n")
        write("mylib-1.0.dist-info/entry_points.txt", f"[tensor_migrate.rules]\nmylib = {value}\n")
        monkeypatch.syspath_prepend(tmp_path)
        importlib.invalidate_caches()

    yield install
    for name in [name for name in sys.modules if name.partition(".")[0] == "mylib"]:
        del sys.modules[name]
