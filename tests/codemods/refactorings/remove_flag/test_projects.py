"""Signatures, callers, attributes and leftovers, in projects that run before and after."""

import sys

import pytest

from codemods.model import RequestError
from tests import projects
from tests.commands import report

CHAIN = '''
# file: lib.py
import math
import random
from util import _noise, shared

_SEED = 3
_DEAD_BEFORE = 4


def _fake(x):
    return _even(x) + _noise() + random.Random(_SEED).random()


def _even(x):
    return x and _odd(x - 1)


def _odd(x):
    return x and _even(x - 1)


def _shapes(x, exact):
    return math.floor(x) if exact else _fake(x)


class Transformer:
    """Transforms.

    Args:
        size: How many.
        infer (bool): Whether to infer,
            or to run.
    """

    def __init__(self, size, infer=False, name="t"):
        self._infer = bool(infer)
        self.size, self.name = size, name

    @property
    def infers(self):
        return self._infer

    @classmethod
    def small(cls):
        return cls(1, True, "small")

    def run(self, x):
        if not self.infers:
            return self._slowly(x)
        return _shapes(x, self._infer), shared(x, self._infer), self.name

    def _slowly(self, x):
        return _fake(x)


class Child(Transformer):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)


def make(size, *, infer=False):
    """Make one.

    :param size: How many.
    :param infer: Whether to infer.
    :type infer: bool
    """
    return Transformer(
        size,
        infer=infer,  # passed on
    )
# file: lib.pyi
def make(size: int, *, infer: bool = ...) -> object: ...
# file: util.py
def _noise():
    return 0


def shared(x, loud):
    return x if loud else -x
# file: main.py
from functools import partial
import lib
from lib import Child as Kid
from util import shared

def peek(t):
    return t._infer

build = partial(lib.Transformer, infer=True)
for t in (lib.make(2, infer=True), Kid(2, True, "kid"), lib.Transformer.small(), build(3)):
    print(t.run(2.5), peek(t), t.infers, shared(1, False))
'''
KINDS = {
    "overrides": (
        "A.m.flag=True",
        """
        class A:
            def m(self, x, flag=False, y=0):
                return x + y if flag else 0
        class B(A):
            def m(self, x, quick=False, y=0):
                return super().m(x, quick, y) + 1
        class Other:
            def m(self, x, other):
                return other
        def use(a):
            return a.m(1, flag=True)
        bound = B().m
        print(A.m(A(), 1, True, 2), bound(1, True, 3), use(A()), Other().m(1, True))
        """,
    ),
    "dataclass": (
        "Options.flag=true",
        """
        from dataclasses import dataclass, replace
        @dataclass
        class Options:
            size: int
            flag: bool = False
            def cost(self):
                return self.size if self.flag else 0
        @dataclass
        class More(Options):
            extra: int = 0
        print(More(1, True, 5).extra, replace(Options(2, flag=True), flag=True).cost())
        """,
    ),
    "stored forwarder": (
        "f.flag=True",
        """
        def f(flag, /, x):
            return x if flag else 0
        class Holder:
            def __init__(self, flag):
                self._flag = flag
            def __call__(self):
                return f(self._flag, 3)
        ON = True
        print(Holder(ON)())
        """,
    ),
    "tuple assignment": (
        "C.flag=True",
        """
        class C:
            def __init__(self, size, flag=True):
                self.size, self.__flag = size, flag
            def cost(self):
                return self.size if self.__flag else 0
        print(C(3).cost())
        """,
    ),
    "slots": (
        "C.flag=True",
        """
        class C:
            __slots__ = ("_flag", "size")
            def __init__(self, flag=True):
                self._flag = flag
                self.size = 1 if self._flag else 2
        print(C().size)
        """,
    ),
    "attribute of a standard base": (
        "Job.flag=True",
        """
        from threading import Thread
        class Job(Thread):
            def __init__(self, flag=True):
                super().__init__()
                self.daemon = flag
        print("daemon" in repr(Job()))
        """,
    ),
    "recursion": (
        "main.f.flag=False",
        """
        def f(x, flag=False):
            if flag:
                return f(x, flag=True)
            return x and f(x - 1, flag)
        print(sorted([2, 1], key=f), list(map(f, [1])))
        """,
    ),
}
BASE = """
# file: main.py
def f(x, flag=False):
    return x if flag else -x
class C:
    def __init__(self, flag=True):
        self._flag = flag
    def m(self, flag=False):
        return flag
"""
REFUSALS = [
    ("f", "f(1, False)", "passes False"),
    ("f", "f(1)", "relies on the default, False"),
    ("f", "def g(on):\n    print(on)\n    f(1, on)", "value is not known"),
    ("f", "def g(on=False):\n    f(1, on)\ng()", "default, False, for `g.on`"),
    ("f", "options = {}\nf(1, **options)", "may hold"),
    ("f", "table = [f]", "handed on"),
    ("C.m", "def g(c):\n    c.m(True)", "not known what `c.m` is"),
    ("C", "class D(C):\n    def __reduce__(self): return type(self), (True,)", "handed on"),
    ("C", "C()._flag = False", "also set here"),
]


def remove(root, flag, *options):
    return report("remove-flag", flag, root, *options)


def test_a_flag_is_followed_through_a_library(tmp_path):
    projects.write(tmp_path, CHAIN)
    printed = projects.output(tmp_path)
    assert remove(tmp_path, "Transformer.infer=True")[0] == 0
    assert projects.output(tmp_path) == printed
    after = projects.snapshot(tmp_path)
    text = "".join(after.values()).replace("infers", "")
    for gone in (
        "infer",
        "exact",
        "_fake",
        "_even",
        "_odd",
        "_noise",
        "_slowly",
        "_SEED",
        "random",
    ):
        assert gone not in text
    for kept in ("_DEAD_BEFORE", "import math", "shared(x, True)", 'size: How many.\n    """'):
        assert kept in text
    assert remove(tmp_path, "Transformer.infer=True")[0] == 0
    assert projects.snapshot(tmp_path) == after


@pytest.mark.parametrize(("flag", "code"), KINDS.values(), ids=KINDS)
def test_kinds_of_function(tmp_path, flag, code):
    projects.write(tmp_path, "        # file: main.py" + code)
    printed = projects.output(tmp_path)
    status, found = remove(tmp_path, flag)
    assert status == 0, found
    assert "flag" not in projects.snapshot(tmp_path)["main.py"]
    assert projects.output(tmp_path) == printed


@pytest.mark.parametrize(("function", "code", "reason"), REFUSALS)
def test_refusal(tmp_path, function, code, reason):
    projects.write(tmp_path, BASE + code)
    before = projects.snapshot(tmp_path)
    status, found = remove(tmp_path, f"{function}.flag=True")
    assert status == 1
    assert reason in str(found)
    assert projects.snapshot(tmp_path) == before


def test_unsafe_fixes_list_the_callers_and_keep_effects(tmp_path):
    projects.write(tmp_path, BASE + "print(f(1))\ny = f(2, print('effect'))\nprint(y)\n")
    status, found = remove(tmp_path, "f.flag=True", "--unsafe-fixes")
    assert (status, str(found).count("going on to give it True")) == (0, 2)
    assert projects.output(tmp_path) == "1\neffect\n2\n"


@pytest.mark.parametrize(
    ("call", "status"), [("f(1, flag=True)", 0), ("f(1, flag=False)", 1), ("f(1, True)", 1)]
)
def test_a_flag_that_came_back(tmp_path, call, status):
    projects.write(tmp_path, f"# file: main.py\ndef f(x):\n    return x\n{call}\n")
    assert remove(tmp_path, "f.flag=True")[0] == status
    assert projects.snapshot(tmp_path)["main.py"].endswith(f"{call}\n" if status else "f(1)\n")


def test_a_read_that_came_back(tmp_path):
    code = "class C:\n    def __init__(self): pass\nc = C()\nprint(1 if c._flag else 2, end='')\n"
    projects.write(tmp_path, "# file: main.py\n" + code)
    assert remove(tmp_path, "C.flag=True")[0] == 0
    assert projects.output(tmp_path) == "1"


def test_verify_accepts_the_result_and_catches_a_changed_caller(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    verify = "--verify", f"{sys.executable} main.py"
    projects.write(tmp_path, BASE + "print(f(1))\n")
    assert remove(tmp_path, "f.flag=True", "--unsafe-fixes", *verify)[0] == 1
    assert "flag=False" in projects.snapshot(tmp_path)["main.py"]
    assert remove(tmp_path, "f.flag=False", *verify)[0] == 0


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("f.flga=True", "Did you mean `flag`"),
        ("ff.flag=True", "Did you mean `f`"),
        ("f.flag=[]", "immutable"),
        ("flag=True", "not of the form"),
    ],
)
def test_bad_request(tmp_path, flag, message):
    projects.write(tmp_path, BASE)
    with pytest.raises(RequestError, match=message):
        remove(tmp_path, flag)
