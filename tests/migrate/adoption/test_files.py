"""Settings, and which files a command looks at."""

import random
from pathlib import Path

import pytest
from typer.testing import CliRunner

from migrate.cli import app
from migrate.errors import UserError
from migrate.sources import discover
from migrate.sources.exclusion import Exclusion, FileSettings
from tests.commands import invoke
from tests.migrate.adoption.helpers import NEW, OLD, files, git, write

SETTINGS = "tensor-migrate.toml"


def test_ignore_files_mean_what_they_mean_to_git(project):
    git("init")
    folders = ["", "a/", "a/b/", "a/b/a/", "b/", "b/x.py.d/", "c d/"]
    write({f"{folder}{name}.py": "" for folder in folders for name in ("x", "y", "#z", "!w")})
    patterns = r"* *.py x.py /x.py a a/ /a b/ a/b a/* a/** **/b **/b/ a/**/x.py */ */x.py ** **/"
    patterns += r" [xy].py x.p[xy] [ab]/x.py \a/y.py [!x].py ?.py \#z.py #z.py \!w.py x.py/ /"
    patterns = [*patterns.split(), "c d", "y.py  ", "y.py\r", " x.py", "x\\", "a/**/", "/*"]
    chance = random.Random(0)
    for _ in range(60):
        texts = {
            name: "\n".join(
                chance.choice(["", "!"]) + each for each in chance.sample(patterns, k=3)
            )
            for name in (".gitignore", "a/.gitignore", "a/b/.gitignore", ".git/info/exclude")
        }
        write(texts)
        listed = git("ls-files", "-z", "--others", "--exclude-standard", "*.py").split("\0")[:-1]
        found = discover([project], Exclusion(project, FileSettings())).files
        assert found == sorted(project / name for name in listed), texts


def test_ignore_files_above_count_up_to_the_repository():
    write({".gitignore": "a.py", "r/.gitignore": "b.py", f"r/s/{SETTINGS}": ""})
    write({"r/s/a.py": OLD, "r/s/b.py": OLD})
    git("init", "r")
    assert files("r/s") == ["r/s/a.py"]
    assert files("r/s", "--no-respect-gitignore") == ["r/s/a.py", "r/s/b.py"]


def test_excluded_files_are_written_only_if_named():
    names = ["a.py", "gen/b.py", "ignored.py", "build/c.py"]
    write({SETTINGS: 'exclude = ["./gen"]', ".gitignore": "ignored.py"} | dict.fromkeys(names, OLD))
    Path("link.py").symlink_to("gen/b.py")
    assert invoke("run").exit_code == 0
    assert [Path(name).read_text() for name in names] == [NEW, OLD, OLD, OLD]
    assert files(*names) == sorted(names[1:])
    assert files(*names, "gen", "--force-exclude") == []


def test_options_override_the_settings():
    write({SETTINGS: 'exclude = ["a.py"]\nextend-exclude = ["b.py"]', "ci/other.toml": ""})
    write({f"{name}.py": OLD for name in "abcd"})
    assert files("--exclude", "c.py") == ["a.py", "d.py"]
    assert files("--extend-exclude", "{c,e}.py,d.py") == []
    assert len(files("--config", "ci/other.toml")) == 4


def test_selection_by_file_and_by_extension():
    ignores = '[per-file-ignores]\n"{tests,docs}/*" = ["numpy"]\n"!*a.py" = ["numpy"]'
    write({SETTINGS: f'select = ["torch"]\nextend-select = ["numpy"]\n{ignores}'})
    write(dict.fromkeys(["a.py", "b.py", "tests/deep/a.py"], OLD))
    assert files() == ["a.py"]
    assert files("--select", "torch") == []
    assert files("--select", "torch", "--extend-select", "numpy") == ["a.py"]


def test_unsafe_fixes_as_a_setting():
    rule = '[[rules]]\nname = "r"\nrename = "lib.old"\nrewrite = "lib.new"\nfix = "unsafe"'
    write({SETTINGS: f"unsafe-fixes = true\n{rule}", "a.py": "import lib\nlib.old()\n"})
    assert invoke("run", "--no-unsafe-fixes").exit_code == 1
    assert invoke("run").exit_code == 0
    assert "lib.new()" in Path("a.py").read_text()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("exlude = []", "did you mean `exclude`"),
        ('per-file-ignores = { "a.py" = ["nmpy"] }', "per-file-ignores: .* did you mean `numpy`"),
        ("version = 2\nfuture = 1", "version 2"),
        ('force-exclude = "yes"', "true or false"),
        ('exclude = ["!"]', "not a valid pattern"),
    ],
)
def test_bad_settings(text, message):
    write({SETTINGS: text})
    with pytest.raises(UserError, match=f"{SETTINGS}: .*{message}"):
        invoke("check")


def test_a_refactoring_names_excluded_files_with_uses():
    write({SETTINGS: 'exclude = ["b.py"]', "a.py": "class A:\n    def old(self): ...\n"})
    write({"b.py": "from a import A\nA().old()\n"})
    assert "b.py may have uses too, but is excluded" in invoke("rename-method", "A.old", "n").stderr


def test_changed_since():
    git("init", "-b", "main")
    write(dict.fromkeys(["same.py", "moved.py", "staged.py", "edited.py", "theirs.py"], OLD))
    git("add", ".")
    git("commit", "-m", "base")
    git("branch", "topic")
    write({"theirs.py": NEW})
    git("commit", "-am", "theirs")
    git("checkout", "topic")
    git("mv", "moved.py", "renamed é.py")
    git("commit", "-m", "rename")
    write({"staged.py": OLD + "\n", "edited.py": OLD + "\n", "sub/new.py": OLD})
    git("add", "staged.py")
    assert files("--changed-since=main") == ["edited.py", "renamed é.py", "staged.py", "sub/new.py"]
    assert invoke("run", "sub", "same.py", "--changed-since=main").exit_code == 0
    assert (Path("same.py").read_text(), Path("sub/new.py").read_text()) == (OLD, NEW)
    for ref in ("nowhere", "--all", ""):
        with pytest.raises(UserError, match="names no commit"):
            invoke("check", f"--changed-since={ref}")


def test_changed_since_needs_a_repository():
    with pytest.raises(UserError, match="needs a git repository"):
        invoke("check", "--changed-since=main")


def piped(data, *arguments):
    return CliRunner().invoke(app, [*arguments, "-"], input=data, catch_exceptions=False)


def test_standard_input_is_fixed_byte_for_byte(project):
    head = b"# coding: latin-1\r\n# \xe9\r\n"
    result = piped(head + OLD.encode(), "run", "--stdin-filename=no/such.py", "--format=json")
    assert (result.exit_code, result.stdout_bytes) == (0, head + NEW.encode())
    assert '"no/such.py"' in result.stderr
    assert "+x = np.float64(1)" in piped(OLD, "run", "--diff").stdout
    assert piped(OLD, "check").exit_code == 1
    assert not list(project.iterdir())


def test_standard_input_takes_the_place_of_its_file():
    write({"p/__init__.py": "", "p/compat.py": "import numpy as np\n", "p/a.py": OLD})
    text = "from .compat import np\nnp.float_(1)\n"
    assert "np.float64" in piped(text, "run", "--stdin-filename=p/a.py").stdout
    assert Path("p/a.py").read_text() == OLD


def test_standard_input_that_is_excluded_or_broken_comes_back():
    result = piped(OLD, "run", "--stdin-filename=g/a.py", "--exclude=g", "--force-exclude")
    assert (result.exit_code, result.stdout) == (0, OLD)
    result = piped(OLD + "(", "run")
    assert (result.exit_code, result.stdout) == (2, OLD + "(")


def test_c_plus_plus_suffixes_count_in_capitals_too():
    names = ["a.C", "b.CPP", "c.CU", "d.H"]
    write(dict.fromkeys([*names, "e.c"], 'void f(int n) { AT_CHECK(n, "no"); }\n'))
    assert files() == names
