"""Ordinary calls are taken apart by position. LibCST, which takes the others, is the oracle."""

import ast
import itertools
from pathlib import Path

import pytest

from codemods.python.module import Module
from codemods.python.table import call_pieces

CALLEES = ("f", "a.b", "(f)", "(a).b", "a .b", "a(é)\n.b")
ARGUMENTS = ("é", "(x)", "k = 1", "k=(1)", "*x", "** x", "(x for x in y)", "'a, #'", "[1,\n2]")
GAPS = ("", " ", "\n  ", "  # a, (b\n\n  ", " \\\n")


def calls():
    for callee, gap in itertools.product(CALLEES, GAPS):
        yield f"{callee}({gap})"
        yield f"{callee}({gap}x for x in y{gap})"
    for last, before, after in itertools.product(ARGUMENTS, GAPS, GAPS):
        yield f"f({after}1{before},{after}{last}{before})"
        yield f"a.b({last}{before},{after})"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_positions_give_the_pieces_that_libcst_gives(newline):
    compared = 0
    for code in calls():
        module = Module(Path("m.py"), f"(\n{code})\n".replace("\n", newline))
        call = module.nodes(ast.Call)[0]
        if pieces := call_pieces._by_position(module, call):
            assert pieces == call_pieces._by_libcst(module, call), code
            compared += 1
    assert compared > 100
