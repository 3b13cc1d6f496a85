"""The pre-commit hooks. `python -m benchmarks.installation` runs them under pre-commit itself."""

import re
import shlex
from pathlib import Path

import pytest
import yaml

from codemods.cpp.suffixes import SUFFIXES
from migrate.sources.discovery import language_of
from tests.commands import invoke

MANIFEST = Path(__file__).parents[2] / ".pre-commit-hooks.yaml"
HOOKS = {hook["id"]: hook for hook in yaml.safe_load(MANIFEST.read_text())}
OLD = "import numpy as np\nx = np.NaN\n"


@pytest.mark.parametrize("hook", HOOKS)
def test_a_hook_is_given_exactly_the_files_that_the_tool_reads(hook):
    suffixes = *SUFFIXES, ".py", ".pyi", ".cmake", ".pyx", ".ipynb", ".c", ".txt", ".h.in", ""
    names = [f"a{suffix}" for suffix in suffixes]
    names += "CMakeLists.txt", "a/CMakeLists.txt", "OldCMakeLists.txt"
    given = [name for name in names if re.search(HOOKS[hook]["files"], name)]
    assert given == [name for name in names if language_of(Path(name))]


@pytest.mark.parametrize(
    ("hook", "status", "result"),
    [("tensor-migrate-check", 1, OLD), ("tensor-migrate-fix", 0, OLD.replace("NaN", "nan"))],
)
def test_a_hook_keeps_out_of_excluded_files(hook, status, result, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tensor-migrate.toml").write_text('exclude = ["vendored.py"]')
    Path("own.py").write_text(OLD)
    Path("vendored.py").write_text(OLD)
    _, *arguments = shlex.split(HOOKS[hook]["entry"])
    assert invoke(*arguments, "vendored.py").exit_code == 0
    assert invoke(*arguments, "own.py", "vendored.py").exit_code == status
    assert (Path("own.py").read_text(), Path("vendored.py").read_text()) == (result, OLD)
