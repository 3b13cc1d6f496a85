"""A small C++ library in a temporary folder, migrated by the command line and run on both sides."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.commands import report

FIXTURES = Path(__file__).parents[5] / "fixtures"
INCLUDE = '#include "lib/tensor.h"\n'
SITE = "at::Tensor(c10::make_intrusive<at::TensorImpl>(1))"
HELPER = """
namespace at::detail {
template <class T, class... Args>
Tensor make_tensor(Args&&... args) {
  static_assert(sizeof(T) > 0, "complete");
  return Tensor(c10::make_intrusive<T>(std::forward<Args>(args)...));
}
}
"""

needs_compiler = pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")


class Library:
    def __init__(self, root, main):
        self.root = root
        shutil.copytree(FIXTURES / "make_tensor_cpp", root, dirs_exist_ok=True)
        shutil.copytree(FIXTURES / "tinyaten/c10", root / "c10")
        self["tensor-migrate.toml"] = 'select = ["make-tensor"]\n'
        self["main.cpp"] = main

    def __getitem__(self, name):
        return (self.root / name).read_bytes().decode()

    def __setitem__(self, name, text):
        (self.root / name).write_bytes(text.encode())

    def edit(self, name, old, new):
        assert old in self[name]
        self[name] = self[name].replace(old, new)

    def output(self):
        command = "g++ -std=c++17 -Wall -Werror -I. main.cpp -o main && ./main"
        result = subprocess.run(command, shell=True, cwd=self.root, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        assert result.stdout
        return result.stdout

    def findings(self, command="check", *options):
        _, found = report(command, *options, self.root)
        assert not found["errors"]
        return found["findings"]

    def migrate(self, *options):
        """Rewrite, show that the output holds, and return the findings that stay."""
        before = self.output()
        self.findings("run", *options)
        assert self.output() == before
        return self.findings()
