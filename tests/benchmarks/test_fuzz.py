"""A slice of the fuzz, and a planted fault for each way in which it can fail."""

import itertools
import json
import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from benchmarks.fuzz import __main__ as program
from benchmarks.fuzz import commands
from benchmarks.fuzz.confinement import Caps
from benchmarks.fuzz.inputs import KINDS, Input, generate
from benchmarks.fuzz.oracles import ORACLES
from benchmarks.fuzz.workers import fuzz
from codemods.model import SourceError
from migrate.cli.reporter import Reporter
from migrate.errors import UserError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The caps are Linux's.")

CODE = b"import numpy as np\nnp.NaN  # why\n"
CELL = {"cell_type": "code", "source": CODE.decode(), "metadata": {"source": "kept"}}
RUN = Input("python", {"a.py": CODE}, ("run", "--unsafe-fixes"))
CHECK = Input("python", {"a.py": CODE}, ("check", "--format", "json"))
CPP = Input("c++", {"a.cpp": b"void f(at::Tensor x) { x.type().is_cuda(); }\n"}, ("run",))
BOOK = Input(
    "notebook", {"a.ipynb": json.dumps({"nbformat": 4, "cells": [CELL]}).encode()}, ("run",)
)
PUBLISH = "migrate.cli.reporter.Reporter.publish"


@pytest.fixture(scope="module", autouse=True)
def _imported(tmp_path_factory):
    """Import what the commands need once, instead of in every child."""
    with pytest.MonkeyPatch.context() as patch:
        for case in (RUN, CHECK, CPP, BOOK):
            patch.chdir(tmp_path_factory.mktemp("warm"))
            commands.write(Path(), case.files)
            commands.run(case.command)


def failures(*cases, **limits):
    caps = Caps(**limits)
    return [each.failure for each in fuzz(cases.__getitem__, range(len(cases)), 1, caps)]


def afterwards(action):
    """A `Reporter.publish`, which is the last step of a command, that does something more."""
    publish = Reporter.publish

    def faulty(*arguments):
        publish(*arguments)
        action()

    return faulty


def replacing(old, new):
    def action():
        (file,) = Path().glob("a.*")
        file.write_bytes(file.read_bytes().replace(old, new))

    return afterwards(action)


def raising(error):
    def faulty(*arguments):
        raise error

    return faulty


def without_clues(rules, text):
    return [rule for rule in rules if not rule.clues]


PLANTED = [
    ("traceback", RUN, PUBLISH, raising(KeyError())),
    ("memory", RUN, PUBLISH, afterwards(lambda: bytes(2**31))),
    ("crash", RUN, PUBLISH, afterwards(lambda: os.kill(os.getpid(), signal.SIGKILL))),
    ("escape", RUN, PUBLISH, afterwards(lambda: subprocess.run([sys.executable, "-V"]))),
    ("escape", RUN, PUBLISH, afterwards(lambda: Path("../beside").touch())),
    ("internal error", RUN, "codemods.registry.ListedRule.find", raising(KeyError())),
    (
        "broken fix",
        RUN,
        "migrate.engine.examiner.apply_fixes",
        raising(SourceError(Path("a.py"), "not changed, since the result is broken")),
    ),
    ("exit status", RUN, PUBLISH, afterwards(lambda: sys.exit(3))),
    ("exit status", RUN, PUBLISH, afterwards(lambda: sys.exit(2))),
    ("nameless error", RUN, PUBLISH, raising(UserError("something is wrong"))),
    ("forbidden change", CHECK, PUBLISH, replacing(b"why", b"how")),
    ("forbidden change", RUN, PUBLISH, raising(UserError("a.py: cannot parse"))),
    ("worse parse", RUN, PUBLISH, replacing(b"np.nan", b"np.")),
    ("worse parse", RUN, PUBLISH, replacing(b"np.nan", b"return")),
    ("worse parse", CPP, PUBLISH, replacing(b";", b"")),
    ("worse parse", BOOK, PUBLISH, replacing(b"np.nan", b"np.")),
    ("unbound name", RUN, PUBLISH, replacing(b" as np", b"")),
    ("lost comment", RUN, PUBLISH, replacing(b"# why", b"")),
    ("lost form", RUN, PUBLISH, replacing(b"np\n", b"np\r\n")),
    ("notebook bytes", BOOK, PUBLISH, replacing(b": 4", b":4")),
    ("notebook bytes", BOOK, PUBLISH, replacing(b"kept", b"lost")),
    ("bad report", CHECK, PUBLISH, afterwards(lambda: print("]"))),
    ("cache", CHECK, "migrate.cache.findings.decode", lambda path, findings: []),
    ("second run", RUN, PUBLISH, replacing(b"why", b"why not")),
    ("screening", CHECK, "codemods.python.screening.Screen.rules_for", lambda *_: []),
    ("screening", CPP, "migrate.engine.cpp_frontend.plausible", without_clues),
    ("undo", RUN, "migrate.transaction.undo", lambda root: ()),
]


def test_a_slice_passes_and_reaches_the_writer():
    outcomes = list(fuzz(partial(generate, 0), range(300), 1, Caps()))
    assert [(each.number, each.failure, each.detail) for each in outcomes if each.failure] == []
    assert {each.kind for each in outcomes if each.is_rewritten} == set(KINDS)
    assert {each.is_accepted for each in outcomes} == {True, False}


def test_an_input_depends_only_on_its_seed_and_number():
    forwards = [generate(7, number) for number in range(40)]
    assert [generate(7, number) for number in reversed(range(40))] == forwards[::-1]
    assert [generate(8, number) for number in range(40)] != forwards


def test_without_a_fault_the_samples_pass():
    assert failures(RUN, CHECK, CPP, BOOK) == [None] * 4
    assert {name for name, *_ in PLANTED} >= set(ORACLES)


@pytest.mark.parametrize(("name", "case", "target", "fault"), PLANTED, ids=[p[0] for p in PLANTED])
def test_a_planted_fault_is_found(monkeypatch, name, case, target, fault):
    monkeypatch.setattr(target, fault)
    assert failures(case) == [name]


def test_a_hang_costs_one_input(monkeypatch):
    monkeypatch.setattr("migrate.transaction.undo", lambda root: sum(itertools.repeat(0)))
    assert failures(RUN, CHECK, seconds=1) == ["hang", None]


def test_a_failing_input_is_saved(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(PUBLISH, raising(KeyError("planted")))
    monkeypatch.setattr(program, "generate", lambda seed, number, kinds: RUN)
    options = ["--seed", "3", "--first", "5", "--count", "1", "--failures", str(tmp_path)]
    monkeypatch.setattr(sys, "argv", ["fuzz", *options])
    assert program.main() == 1
    assert (tmp_path / "3-5/project/a.py").read_bytes() == CODE
    assert "planted" in (tmp_path / "3-5/failure.txt").read_text()
    assert capsys.readouterr().out.split()[-6::5] == ["all", "1"]
