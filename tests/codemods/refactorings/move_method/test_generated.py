"""Generated programs: a move keeps what they print, or is refused with nothing written."""

import tempfile
import textwrap
from contextlib import chdir
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from tests import projects
from tests.commands import report

ATOMS = [
    "SELF.a",
    "SELF._b",
    "SELF.__c",
    "SELF.helper()",
    "SELF.b()",
    "len(SELF.items)",
    "x",
    "LIMIT",
    "scale(x)",
    "math.floor(2.5)",
    "floor(SELF.a / 2)",
    "sum(SELF.items)",
    "Impl.BASE",
    "type(SELF).BASE",
    "isinstance(SELF, Impl)",
    "peek(SELF)",
    "max(v + SELF.a for v in SELF.items)",
    "sum([SELF for SELF in (1, 2)])",
    "(lambda SELF=3: SELF)()",
]
STATEMENTS = [
    "SELF.a = {} % 97",
    "SELF.__c += {} % 5",
    "SELF.items.append({} % 7)",
    "x = {}",
    "def inner():\n    return {}\nprint(inner())",
    "print(f'{{{}=}}')",
    "me = SELF\nprint(me.a, {})",
    "if {} % 2:\n    SELF._b -= 1  # comment",
    "for k in range(2):\n    print({})",
]
USES = [
    "print(H.FIELD.target(1))",
    "print(H.raw().target(x=2))",
    "alias = H.FIELD\nprint(alias.target(3))",
    "print(Impl.target(H.FIELD, 4))",
    "bound = H.FIELD.target\nprint(bound(5))",
    "print([each.FIELD.target(6) for each in [H, g]])",
    "print(Other().target(7))",
    "print((lambda t: t.FIELD.target(8))(H))",
    "print(H.FIELD.target(g.FIELD.target(1) % 3))",
]
HAZARDS = [
    "print(Impl().target(1))",
    "print(getattr(h.FIELD, 'target')(1))",
    "print(getattr(h.FIELD, 'tar' + 'get')(1))",
    "alias = h.FIELD\nh.swap()\nprint(alias.target(1), alias.a)",
    "alias = h.FIELD\nh = g\nprint(alias.target(1), alias.a)",
    "bound = h.FIELD.target\nh.swap()\nprint(bound(1))",
    "print((lambda i: i.target(1))(h.FIELD))",
    "class S(Impl):\n    def target(self, x): return 0\nh.FIELD = S()\nprint(h.FIELD.target(1))",
    "pile = [Other()]\npile.append(h.FIELD)\nprint([p.target(1) for p in pile])",
    "thing = Other()\nfor _ in range(2):\n    print(thing.target(1))\n    thing = h.FIELD",
]
FORWARDERS = [
    "",
    "def target(self, x):\n    return self.FIELD.target(x)",
    "def target(self, *a, **k):\n    return self.raw().target(*a, **k)",
]
CLASHES = [
    "",
    "LIMIT = -1",
    "def scale(v): return 0",
    "def sum(v): return 0",
    "from math import ceil as floor",
]

IMPL = """\
import math
from math import floor

LIMIT = 11


def scale(v):
    return v * 3


def peek(impl):
    return impl._b


class Impl:
    BASE = 5

    def __init__(self):
        self.a, self._b, self.__c, self.items = 1, 2, 3, [4]

    def b(self):
        return self._b

    def target(SELF, x):
{body}

    def helper(self):
        return self.a + self.__c
"""
HANDLE = """\
class Handle:
    def __init__(self, impl):
        self.FIELD = impl

    def raw(self):
        return self.FIELD

    def swap(self):
        self.FIELD = type(self.FIELD)()

{forwarder}
"""
MAIN = """\
class Other:
    def target(self, x):
        return -x


def main():
    h, g = Handle(Impl()), Handle(Impl())
{uses}
    print(vars(h.FIELD), vars(g.FIELD))


main()
"""

expressions = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: (
        st.builds("({} + {})".format, inner, inner)
        | st.builds("(lambda: {})()".format, inner)
        | st.builds("[{} for _ in range(1)][0]".format, inner)
    ),
    max_leaves=4,
)


@st.composite
def programs(draw):
    """The text of a project, and whether it holds anything that may block the move."""
    lines = [
        each.format(draw(expressions))
        for each in draw(st.lists(st.sampled_from(STATEMENTS), max_size=4))
    ]
    body = textwrap.indent("\n".join([*lines, f"return {draw(expressions)}"]), " " * 8)
    uses = draw(st.lists(st.sampled_from(USES), min_size=1, max_size=4))
    uses = [each.replace("H", draw(st.sampled_from("hg"))) for each in uses]
    hazards = draw(st.lists(st.sampled_from(HAZARDS), max_size=1))
    impl = IMPL.format(body=body)
    handle = HANDLE.format(forwarder=textwrap.indent(draw(st.sampled_from(FORWARDERS)), " " * 4))
    clash = draw(st.sampled_from(CLASHES))
    main = MAIN.format(uses=textwrap.indent("\n".join(uses + hazards), " " * 4))
    imports = "from pkg.handle import Handle\nfrom pkg.impl import Impl\n"
    package = (
        "# file: pkg/__init__.py\n# file: pkg/impl.py\n{}# file: pkg/handle.py\n{}# file: main.py\n"
    )
    text = draw(
        st.sampled_from(
            [
                f"# file: main.py\n{impl}\n\n{handle}\n\n",
                package.format(impl, f"{clash}\n{handle}") + imports,
                package.format(impl, f"from .impl import Impl\n{clash}\n{handle}") + imports,
                package.format(f"from . import handle\n{impl}", f"{clash}\n{handle}") + imports,
            ]
        )
    )
    text = (text + main).replace("SELF", draw(st.sampled_from(["self", "this"])))
    return text.replace("FIELD", draw(st.sampled_from(["_impl", "core"]))), bool(hazards)


@settings(max_examples=200)
@given(programs())
def test_moved_or_refused(program):
    text, is_hazardous = program
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        root = Path(folder)
        projects.write(root, text)
        before, printed = projects.snapshot(root), projects.output(root)
        status, result = report("move-method", "Impl.target", "Handle")
        after = projects.snapshot(root)
        if status == 0:
            assert after != before
            assert projects.output(root) == printed, "\n".join(after.values())
        else:
            assert (status, is_hazardous, after) == (1, True, before), str(result)
