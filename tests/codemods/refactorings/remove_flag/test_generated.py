"""Generated programs leave the same trace with and without their flag."""

import tempfile
import textwrap
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from tests import projects
from tests.commands import report

ATOMS = [
    "flag",
    "flag",
    "flag",
    "copy",
    "self._flag",
    "a",
    "say(a)",
    "say(0)",
    "_pick(a, flag)",
    "flag == 1",
    "flag is None",
]
OPERATORS = [
    "not {}",
    "({} and {})",
    "({} or {})",
    "({} and {} and {})",
    "({} if {} else {})",
    "bool({})",
    "say({})",
]
SIMPLE = [
    "say({})",
    "{}",
    "return {}",
    "a = {}",
    "copy = {}",
    "say([x for x in (1, 2) if {}])",
    "say(1); {}  # note",
]
COMPOUND = [
    "if {0}:\n{2}",
    "if {0}:\n{2}\nelse:\n{3}",
    "if {0}:\n{2}\nelif {1}:\n{3}",
    "if {0}:  # note\n{2}\n\nelif {1}:\n{3}\nelse: say(9)",
    "while {0}:\n{2}\n    break\nelse:\n{3}",
    "for _ in (1, 2):\n{2}\n    if {0}: continue\n{3}",
    "try:\n    assert {0}\n{2}\nexcept AssertionError:\n{3}",
]
PROGRAM = """\
def say(x):
    print(repr(x))
    return x
def _pick(a, on):
    return say(a) if on else say(-1)
class C:
    def __init__(self, flag):
        self._flag = flag
        for a in (0, 2):
            say(self._run(a, flag))
    def _run(self, a, flag):
        copy = flag
{body}
C({value})
say(0)
"""


def filled(templates, *parts):
    return st.builds(str.format, st.sampled_from(templates), *parts)


def indented(statements, depth=1):
    lines = st.lists(statements, min_size=1, max_size=3).map("\n".join)
    return lines.map(lambda text: textwrap.indent(text, "    " * depth))


EXPRESSIONS = st.recursive(
    st.sampled_from(ATOMS), lambda inner: filled(OPERATORS, inner, inner, inner), max_leaves=6
)
STATEMENTS = st.recursive(
    filled(SIMPLE, EXPRESSIONS),
    lambda inner: filled(COMPOUND, EXPRESSIONS, EXPRESSIONS, indented(inner), indented(inner)),
    max_leaves=6,
)


@settings(max_examples=20, deadline=None)
@given(indented(STATEMENTS, 2), st.sampled_from(["True", "False", "None", "2", "''"]))
def test_the_trace_stays(body, value):
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        (root / "main.py").write_text(PROGRAM.format(body=body, value=value))
        printed = projects.output(root)
        assert report("remove-flag", f"C.flag={value}", root)[0] == 0
        assert "flag" not in projects.snapshot(root)["main.py"]
        assert projects.output(root) == printed
