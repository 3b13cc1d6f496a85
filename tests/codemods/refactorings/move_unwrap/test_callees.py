"""The kinds of callee, who else calls them, and who else is called."""

import pytest

from codemods.model import RequestError
from tests import projects
from tests.codemods.refactorings.move_unwrap.library import (
    BOXES,
    build,
    move,
    move_faithfully,
    refusal,
)

SPREAD = "return kernel(*[unwrap(a) for a in args])"
OPERATORS = """
    # file: lib/__init__.py
    from . import kernels
    # file: lib/dispatch.py
    from boxes import unwrap

    TABLE = {}


    class Operator:
        def __init__(self, kernel):
            self.kernel = kernel


    def register(name):
        def store(function):
            TABLE[name] = Operator(function)
            return function

        return store


    class Dispatcher:
        def call(self, name, *args):
            return TABLE[name].kernel(*map(unwrap, args))
    # file: lib/kernels.py
    from functools import partial

    from .dispatch import register


    @register("decorated")
    def decorated(unwrap): return unwrap


    class Wrapper:
        def __call__(self, x):
            return x

        def run(self, x):
            # Runs it.
            return x

        @staticmethod
        def static(x):
            return x


    def make(label):
        def nested(x):
            return label, x

        return nested


    def curried(label, x, scale=1):
        return label, x, scale


    register("instance")(Wrapper())
    register("bound")(Wrapper().run)
    register("static")(Wrapper.static)
    register("closure")(make("made"))
    register("partial")(partial(curried, "label", scale=2))
"""


@pytest.mark.parametrize(
    ("key", "callee"),
    [
        ("decorated", "lib.kernels.decorated"),
        ("instance", "Wrapper"),
        ("instance", "Wrapper.__call__"),
        ("bound", "Wrapper.run"),
        ("static", "static"),
        ("closure", "make.nested"),
        ("partial", "curried"),
    ],
)
def test_kinds_of_callee(tmp_path, key, callee):
    projects.write(tmp_path, OPERATORS)
    (tmp_path / "boxes.py").write_text(BOXES)
    (tmp_path / "main.py").write_text(
        f"from lib.dispatch import Dispatcher\nprint(Dispatcher().call({key!r}, 1))\n"
    )
    notes = " ".join(move_faithfully(tmp_path, "boxes.unwrap", "Dispatcher.call", callee).notes)
    assert ("lib.kernels.decorated" in notes) == (key != "decorated")
    assert ("lib.kernels.Wrapper.run" in notes) == (key != "bound")


def test_direct_calls_and_an_import_cycle(tmp_path):
    projects.write(
        tmp_path,
        """
        # file: dispatch.py
        from kernels import first, native, second

        def unwrap(x):
            return -x

        def call(name, x, y):
            x = unwrap(x)
            if name == "first":
                return first(x, y)
            if name == "second":
                return second(y, b=x)
            return native(x)
        # file: kernels.py
        def first(a, b): "Doc."; return a, b
        def second(a, b):
            return a, b
        def native(a):
            return a
        # file: main.py
        from dispatch import call
        print(call("first", 1, 2), call("second", 1, 2))
        """,
    )
    outcome = move_faithfully(tmp_path, "unwrap", "call", "first,second")
    assert outcome.notes == ("`kernels.native` now receives unconverted values from `call`.",)


def test_a_function_from_outside_the_project(tmp_path):
    build(tmp_path, "import math\nreturn kernel(*map(math.floor, args))", arguments="1.5, 2.5")
    kernels = tmp_path / "kernels.py"
    kernels.write_text(kernels.read_text().replace("sorted(locals().items())", "x, y"))
    move_faithfully(tmp_path, "math.floor")
    assert "math" not in (tmp_path / "dispatch.py").read_text()


def test_other_callers_that_convert_stop_doing_so(tmp_path):
    more = "from boxes import unwrap\nprint(legacy(unwrap(1), y=unwrap(2)))\n"
    build(tmp_path, SPREAD, more=more)
    move_faithfully(tmp_path)
    assert "print(legacy(1, y=2))" in (tmp_path / "kernels.py").read_text()


@pytest.mark.parametrize(
    "more",
    [
        "def direct(a): return legacy(a, a)",
        "alias = legacy\ndef direct(a): return alias(a, a)",
        "def second_dispatcher(a): return KERNELS['legacy'](a, a)",
        "def mapped(a): return map(legacy, a, a)",
    ],
)
def test_other_callers_are_an_assumption(tmp_path, more):
    build(tmp_path, SPREAD, more=more)
    assert "--unsafe-fixes" in refusal(tmp_path)
    move_faithfully(tmp_path, unsafe=True)


@pytest.mark.parametrize(
    ("more", "callee", "reason"),
    [
        ("def lonely(x, y): pass", "lonely", "No call in `call`"),
        ("def lazy(x, y): yield x\nKERNELS['k'] = lazy", "lazy", "first iterated"),
        ("async def late(x, y): pass\nKERNELS['k'] = late", "late", "first awaited"),
        ("def deep(x, y): deep(y, x)\nKERNELS['k'] = deep", "deep", "may reach `deep` too"),
        ("def odd(x, y=[]): pass\nKERNELS['k'] = odd", "odd", "never converted"),
        ("import functools\n@functools.cache\ndef kept(x, y): pass", "kept", "is unknown"),
        (
            "def log(f):\n    return lambda *a: f(*a)\n@log\ndef seen(x, y): pass",
            "seen",
            "wraps `seen`",
        ),
        (
            "class A:\n    def __call__(s, x): pass\nclass B(A):\n    def __call__(s, x): pass",
            "A",
            "`B.__call__` overrides",
        ),
    ],
)
def test_callees_that_cannot_take_over(tmp_path, more, callee, reason):
    build(tmp_path, SPREAD, more=more)
    assert reason in refusal(tmp_path, "unwrap", "call", callee)


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (("unwarp", "call", "legacy"), "Did you mean `unwrap`"),
        (("unwrap", "cal", "legacy"), "Did you mean `call`"),
        (("unwrap", "call", "legacy,nativ"), "Did you mean `native`"),
        (("unwrap", "call", "Box"), "no `__call__`"),
        (("unwrap", "call", "legacy,"), "not of the form"),
        (("unwrap", "call", "call"), "different"),
        (("soft", "call", "legacy"), "does not use `soft`"),
    ],
)
def test_wrong_names(tmp_path, names, message):
    build(tmp_path, SPREAD)
    with pytest.raises(RequestError, match=message):
        move(tmp_path, *names)
