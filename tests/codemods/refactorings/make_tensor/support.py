"""A small library in a temporary folder, migrated by the command line and run on both sides."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.commands import invoke, report

ROOT = Path(__file__).parents[4]
IMPORTS = "from lib import SparseImpl, Tensor, TensorImpl, intrusive_ptr, make_intrusive\n"
SITE = "Tensor(make_intrusive(TensorImpl, 1))"
HELPER = """
def make_tensor(kind, *args, **kwargs):
    assert issubclass(kind, TensorImpl)
    pointer = make_intrusive(kind, *args, **kwargs)
    return Tensor(pointer)
"""


class Library:
    def __init__(self, root, main, **files):
        """Each keyword names a module of the library, and gives text to append to it."""
        self.root = root
        shutil.copytree(ROOT / "fixtures/make_tensor", root, dirs_exist_ok=True)
        self.append("tensor-migrate.toml", 'select = ["make-tensor"]\n')
        self.append("main.py", main)
        for name, text in files.items():
            self.append(f"lib/{name}.py", text)

    def append(self, name, text):
        with (self.root / name).open("a", newline="") as file:
            file.write(text)

    def __getitem__(self, name):
        return self.texts()[name]

    def texts(self):
        files = (each for each in self.root.rglob("*.py*") if each.suffix != ".pyc")
        return {
            each.relative_to(self.root).as_posix(): each.read_bytes().decode() for each in files
        }

    def output(self):
        command = [sys.executable, "-B", "main.py"]
        result = subprocess.run(command, cwd=self.root, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        assert result.stdout
        return result.stdout

    def migrate(self, *options):
        """Rewrite every site, and show that the output holds and that nothing is left to do."""
        before = self.output()
        result = invoke("run", *options, self.root)
        assert result.exit_code == 0, result.output
        assert self.output() == before
        assert self.untouched(*options) == []
        return self["main.py"]

    def untouched(self, *options, path=""):
        """The findings of a run that must change nothing."""
        texts = self.texts()
        _, found = report("run", *options, self.root / path)
        assert self.texts() == texts
        assert not found["errors"]
        return found["findings"]
