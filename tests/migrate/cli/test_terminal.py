"""Colour, control codes, narrow screens, the version and completion."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import migrate
from migrate.cli import app
from migrate.report.terminal import Terminal
from tests.commands import invoke

RULE = """[[rules]]
name = "own/\u009bx"
rename = "lib.old"
rewrite = "lib.new"
message = "[/bold] :smile: \\u001b]0;title\\u0007"
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.py").write_text("import numpy\nnumpy.product(x)  # é\n", encoding="utf-8")
    return tmp_path


def start(*arguments, **environment):
    env = {**os.environ, "PYTHONPATH": str(Path(migrate.__file__).parents[1]), **environment}
    command = [sys.executable, "-m", "migrate", *arguments]
    return subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


@pytest.mark.parametrize(
    ("env", "is_coloured"),
    [
        ({}, False),
        ({"FORCE_COLOR": "1"}, True),
        ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, False),
        ({"FORCE_COLOR": "1", "TERM": "dumb"}, False),
    ],
)
def test_colour(env, is_coloured):
    for command in ("check", "rules numpy/product", "run -i"):
        assert ("\x1b" in invoke(*command.split(), env=env).output) is is_coloured
    assert "\x1b" not in invoke("run", "-h", env=env).output


def test_forced_colour_draws_no_spinner_in_a_log(monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    with Terminal().working("Verifying"):
        pass
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("command", ["check", "run -i", "rules own", "rules own/\u009bx"])
def test_text_is_neither_markup_nor_control_codes(project, command):
    (project / "tensor-migrate.toml").write_text(RULE)
    (project / "\x1b[31m.py").write_text("import lib\nlib.old  # \x1b[2J\n")
    printed = invoke(*command.split(), input="a\n").output
    assert "own/?x" in printed
    assert "[/bold] :smile:" in printed
    assert not {"\x1b", "\x07", "\x9b"} & set(printed)


def test_a_place_is_not_wrapped_on_a_narrow_screen(project):
    name = "a long name " * 6 + ".py"
    (project / "a.py").rename(project / name)
    assert invoke("check", env={"COLUMNS": "40"}).stdout.startswith(f"{name}:2:1: numpy/product")


def test_an_ascii_locale_and_a_closed_pipe_cause_no_traceback():
    with start("check", PYTHONIOENCODING="ascii") as narrow, start("rules") as cut:
        cut.stdout.close()
        assert cut.stderr.read() == b""
        assert rb"# \xe9" in narrow.communicate()[0]


def test_version():
    assert invoke("-V").stdout == invoke("--version").stdout
    assert invoke("-V").stdout.startswith("tensor-migrate ")


@pytest.mark.parametrize(
    ("words", "offer"),
    [
        ("rena", "rename-method"),
        ("run --inter", "--interactive"),
        ("check --select torch,numpy/cumprodu", "torch,numpy/cumproduct"),
        ("run --ignore make", "make-tensor"),
        ("rules numpy/cumprodu", "numpy/cumproduct"),
    ],
)
def test_completion(project, monkeypatch, capsys, words, offer):
    (project / "tensor-migrate.toml").write_text("not toml")
    monkeypatch.setenv("_TENSOR_MIGRATE_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"tensor-migrate {words}")
    monkeypatch.setenv("COMP_CWORD", str(len(words.split())))
    with pytest.raises(SystemExit):
        app([], prog_name="tensor-migrate")
    assert capsys.readouterr().out.split() == [offer]
