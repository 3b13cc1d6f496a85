"""What must hold for one example."""

import warnings
from functools import cache
from importlib import import_module

import reference_runtime as runtime
from codemods.registry import declarations
from migrate.examples import migrate_example
from tests.codemods.packs.proof.comparison import difference
from tests.codemods.packs.proof.recorder import run
from tests.codemods.packs.proof.scope import beyond_the_runtime


class Disproved(AssertionError):
    """An example does not show what it should."""


def prove(case, recording):
    """Raise `Disproved` unless the example has its recorded value, before and after the rewrite.

    Return what keeps it off the runtime, if anything does.
    """
    value, after = _value(recording), rewrite(case)
    _expect(value, after, {case.pack: _installed(case.pack)}, "rewritten")
    if lacking := beyond_the_runtime(case):
        return lacking
    hold_the_runtime_to(case, recording)
    if case.pack == "torch":
        _expect(value, after, {"torch": runtime.torch}, "rewritten, on the runtime")
    return None


def hold_the_runtime_to(case, recording):
    """Raise `Disproved` unless the old form has its recorded value under `release`."""
    libraries = {case.pack: getattr(runtime, case.library)}
    with runtime.release(**{case.library: case.example.written_for}):
        _expect(_value(recording), case.program, libraries, "old, on the runtime", "ignore")


def _value(recording):
    if recording is None:
        raise Disproved("no recording: run the proof with --old-pythons DIR, or set OLD_PYTHONS")
    return recording["value"]


def rewrite(case):
    """The program after every rule has run on it, with unsafe fixes."""
    after, result = migrate_example(case.rule, case.example, declarations())
    if result.errors:
        raise Disproved(result.errors[0].cause)
    if left := [f"{each.rule}: {each.message}" for each in result.entries if not each.chosen]:
        raise Disproved(f"a finding is left: {left[0]}")
    if not any(each.rule == case.rule.name for each in result.entries):
        raise Disproved("the rule did not fire")
    return after


def _expect(value, program, libraries, label, on_warning="error"):
    try:
        with warnings.catch_warnings(action=on_warning):
            problem = difference(value, run(program, libraries))
    except Exception as error:
        problem = f"{type(error).__name__}: {error}"
    if problem:
        raise Disproved(f"{label}: {problem}\n{program}")


@cache
def _installed(pack):
    if pack == "cupy":
        return import_module("tests.reference_runtime.backends.stand_in").cupy
    library = import_module(pack)
    if pack == "torch":
        library.set_warn_always(True)
    return library
