"""The probe in programs that use no array library: control flow, loading and forks."""

import pytest

from migrate.verify.lines.observed import Fields, Foreign, Named, Raised
from tests.migrate.verify.lines.probing import Project, Spec

FLOW = '''
    """The docstring."""
    from __future__ import annotations
    import ast, asyncio, collections, inspect, os, sys, threading, traceback, warnings, weakref

    def noisy(value):
        print("evaluated", value)
        return value

    def attempt(function, *arguments):
        try:
            function(*arguments)
        except Exception:
            traceback.print_exc()

    print(divmod(noisy(7), noisy(2)))

    def factorial(n: Undefined):
        return pow(n * factorial(n - 1), 1) if n else 1

    def generator():
        return max((yield 1), (yield 2))

    async def waiting(n):
        return min(await asyncio.sleep(0, n), n + 10)

    async def both():
        return await asyncio.gather(waiting(1), waiting(2))

    barrier = threading.Barrier(2)
    def threaded(n):
        return complex(n + 0, barrier.wait() * 0 + n)

    print(factorial(3), asyncio.run(both()))
    first, second = generator(), generator()
    next(first), next(second), first.send(1), second.send(30)
    for each, value in ((first, 2), (second, 4)):
        try:
            each.send(value)
        except StopIteration as stop:
            print(stop.value)
    threads = [threading.Thread(target=threaded, args=(n,)) for n in (1, 2)]
    [thread.start() for thread in threads], [thread.join() for thread in threads]

    def parse(text):
        before = locals()
        number = int(text.strip())
        return sorted(before), sorted(locals())

    print(parse("1"))
    attempt(parse, "x"), attempt(parse, None)
    attempt(lambda word: float(word), "y")
    attempt(lambda: [chr(code) for code in (65, -1)])

    def unbound():
        print(oct(later))
        later = 1

    attempt(unbound)

    class Body:
        width = 3
        half = round(width / 2)
        twice = hex(width)
        def method(self, start=bin(width)):
            return f"{abs(-len(start)):>4}"

    print(sorted(vars(Body)), Body().method(), Body.twice)

    def statement(total, items):
        total += 1
        items[0] = total

    statement(1, [0])

    def releases(fails):
        thing = Body()
        thing.size = 2
        watcher = weakref.ref(thing)
        try:
            getattr([thing][0], "size" if not fails else fails.missing)
        except AttributeError:
            pass
        del thing
        print(watcher())

    releases(False), releases(True)
    for _ in range(3):
        warnings.warn("once")
        ascii(collections.namedtuple("Pair", "a b")({1: (int, ...)}, slice(1, 2 ** 70)))

    def never():
        return ord("a")

    print(__doc__, sorted(globals()), __file__, __spec__, sys.argv, sys.path[0], __loader__.name)
    print(inspect.getsource(parse), ast.dump(ast.parse(open(__file__).read(), __file__)))
    print(len(warnings.filters), sys.gettrace(), len(os.listdir("/dev/fd")))
    sum(noisy(["a"]))
'''
PAIR = "collections.namedtuple('Pair', 'a b')({1: (int, ...)}, slice(1, 2 ** 70))"
CHOICE = "'size' if not fails else fails.missing"
SITES = {
    "order": Spec("divmod(noisy(7), noisy(2))", ("noisy(7)", "noisy(2)"), "divmod(a1, a0)"),
    "recursion": Spec("pow(n * factorial(n - 1), 1)", ("n * factorial(n - 1)",)),
    "generator": Spec("max((yield 1), (yield 2))", ("(yield 1)", "(yield 2)")),
    "await": Spec(
        "min(await asyncio.sleep(0, n), n + 10)", ("await asyncio.sleep(0, n)", "n + 10")
    ),
    "threads": Spec("complex(n + 0, barrier.wait() * 0 + n)", ("n + 0", "barrier.wait() * 0 + n")),
    "raises": Spec("int(text.strip())", ("text.strip()",)),
    "lambda": Spec("float(word)", ("word",)),
    "comprehension": Spec("chr(code)", ("code",)),
    "unbound": Spec("oct(later)", ("later",)),
    "class": Spec("hex(width)", ("width",)),
    "default": Spec("bin(width)", ("width",)),
    "outer": Spec("abs(-len(start))", ("-len(start)",)),
    "inner": Spec("len(start)", ("start",)),
    "rebinds": Spec("total += 1", ("total",), "total -= 1"),
    "writes": Spec("items[0] = total", ("items", "total")),
    "object": Spec(f"getattr([thing][0], {CHOICE})", ("[thing][0]", CHOICE)),
    "values": Spec(f"ascii({PAIR})", (PAIR,)),
    "never": Spec("ord('a')"),
    "marked": Spec("thing.size = 2", is_unchecked=True),
    "unmarked": Spec("later = 1", is_unchecked=True),
    "uncaught": Spec("sum(noisy(['a']))", ("noisy(['a'])",)),
}


@pytest.fixture(scope="module")
def flow(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("flow"), FLOW, SITES).unnoticed(status=1)


def summary(seen):
    """The operands and the result, or the class of the exception, of each call."""
    return [
        (*call.operands.values(), result.classes[0] if isinstance(result, Raised) else result)
        for call in seen.calls
        for result in [call.new.result]
    ]


@pytest.mark.parametrize(
    ("label", "calls"),
    [
        ("order", [(7, 2, (3, 1))]),
        ("recursion", [(1, 1), (2, 2), (6, 6)]),
        ("generator", [(1, 2, 2), (30, 4, 30)]),
        ("await", [(1, 11, 1), (2, 12, 2)]),
        ("threads", [(1, 1, 1 + 1j), (2, 2, 2 + 2j)]),
        ("raises", [("1", 1), ("x", "ValueError")]),
        ("lambda", [("y", "ValueError")]),
        ("comprehension", [(65, "A"), (-1, "ValueError")]),
        ("class", [(3, "0x3")]),
        ("default", [(3, "0b11")]),
        ("outer", [(-4, 4)]),
        ("inner", [("0b11", 4)]),
        ("uncaught", [(["a"], "TypeError")]),
    ],
)
def test_each_call_has_its_own_operands_and_result(flow, label, calls):
    assert sorted(summary(flow[label]), key=repr) == sorted(calls, key=repr)
    assert not flow[label].skipped


def test_the_old_form_gets_the_same_operands(flow):
    assert flow["order"].calls[0].old.result == (0, 2)


def test_statements_show_their_effects(flow):
    (rebinds,), (writes,) = flow["rebinds"].calls, flow["writes"].calls
    totals = [each.operands["total"] for each in (rebinds, rebinds.new, rebinds.old)]
    assert totals == [1, 2, 0]
    assert (writes.operands["items"], writes.new.operands["items"]) == ([0], [2])


def test_values_keep_their_structure(flow):
    assert summary(flow["object"]) == [(Foreign("__main__.Body", {"size": 2}), "size", 2)]
    pair = Fields(("a", "b"), ({1: (Named("builtins.int"), ...)}, slice(1, 2**70)))
    assert flow["values"].calls[0].operands == {"a0": pair}


def test_what_did_not_run_is_told_from_what_could_not_be_checked(flow):
    assert [flow[label].ran for label in ("never", "unmarked", "marked")] == [False, False, True]
    assert (flow["unbound"].ran, flow["unbound"].calls) == (True, [])
    assert "`later`" in flow["unbound"].skipped[0]


WORK = """
    import multiprocessing, os, sys

    def work(n):
        return abs(n)

    def test_work():
        n = -5
        assert round(n) > 0

    if __name__ == "__main__":
        print(work(-1), __name__, sys.argv, sys.path[0])
        for n, method in enumerate(sys.argv[1:], 2):
            child = multiprocessing.get_context(method).Process(target=work, args=(-n,))
            child.start(), child.join()
        sys.exit(3)
"""


@pytest.mark.parametrize(
    ("arguments", "results"),
    [
        (("main.py", "fork", "spawn"), [1, 2, 3]),
        (("-m", "main"), [1]),
        (("-c", "import main; main.work(-4); exit(3)"), [4]),
        (("-c", "import runpy; runpy.run_path('main.py', run_name='__main__')"), [1]),
        (("-c", "exec(compile(open('main.py').read(), 'main.py', 'exec'))"), [1]),
    ],
)
def test_a_file_is_checked_however_it_is_run(tmp_path, arguments, results):
    project = Project(tmp_path, WORK, {"abs": Spec("abs(n)", ("n",))})
    seen = project.unnoticed(*arguments, status=3)
    assert [call.new.result for call in seen["abs"].calls] == results


def test_pytest_explains_an_assertion_without_the_probe(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    project = Project(tmp_path, WORK, {"round": Spec("round(n)", ("n",))}, "test_it.py")
    run = project.probed("-m", "pytest", "-q", "--tb=short")
    assert summary(run.seen["round"]) == [(-5, -5)]
    assert "assert -5 > 0" in run.stdout
    assert "tensor_migrate" not in run.stdout


EFFECTS = """
    import os, random, signal, lib

    os.register_at_fork(before=lambda: print("forking"), after_in_parent=lambda: print("forked"))
    random.seed(1)
    items, path, scale = [1], "written.txt", 3
    print(len(items), random.random(), str(path), abs(scale), hex(scale), oct(scale))
    for n in range(5000):
        float(n if n < 4000 else str(n))
    signal.signal(signal.SIGCHLD, lambda *_: print("a child ended"))
    print(bin(scale), items, lib.calls, random.getrandbits(30), os.path.exists(path), flush=True)
"""
LIB = """
    calls = []

    def count(items):
        print("counting", flush=True)
        calls.append(items.pop())
        return len(calls)

    def save(path):
        open(path, "w").close()
"""


@pytest.fixture(scope="module")
def effects(tmp_path_factory):
    sites = {
        "effects": Spec("len(items)", ("items",), "lib.count(items)"),
        "random": Spec("random.random()", (), "random.uniform(0, 1)"),
        "file": Spec("str(path)", ("path",), "lib.save(path)"),
        "old only": Spec("abs(scale)", ("scale", "items.pop() + 1"), "scale * a1"),
        "changed": Spec("hex(scale)", ("scale",), is_changed=True),
        "crash": Spec("oct(scale)", ("scale",), "__import__('os').abort()"),
        "hot": Spec("float(n if n < 4000 else str(n))", ("n if n < 4000 else str(n)",)),
        "handler": Spec("bin(scale)", ("scale",)),
    }
    folder = tmp_path_factory.mktemp("effects")
    return Project(folder, EFFECTS, sites, others={"lib.py": LIB}).unnoticed()


def test_the_effects_of_the_old_form_stay_in_the_fork(effects):
    (call,) = effects["effects"].calls
    assert (call.old.result, call.old.operands) == (1, {"items": []})
    assert call.new.operands == {"items": [1]}


def test_both_forms_draw_the_same_random_numbers(effects):
    (call,) = effects["random"].calls
    assert (call.old.result, call.old.is_random, call.new.is_random) == (call.new.result, 1, 1)
    assert not effects["effects"].calls[0].new.is_random


def test_an_operand_of_the_old_form_alone_is_evaluated_in_the_fork(effects):
    (call,) = effects["old only"].calls
    assert (call.operands, call.old.result) == ({"scale": 3, "a1": 2}, 6)


@pytest.mark.parametrize(
    ("label", "reason"),
    [
        ("file", "outside the process"),
        ("crash", "crashed"),
        ("handler", "SIGCHLD"),
        ("changed", ""),
    ],
)
def test_the_new_form_is_recorded_when_the_old_cannot_be_tried(effects, label, reason):
    assert [call.old for call in effects[label].calls] == [None]
    assert reason in "".join(effects[label].skipped)


def test_few_calls_are_recorded_but_late_ones_and_new_types_are_among_them(effects):
    values = [call.operands["a0"] for call in effects["hot"].calls]
    assert len(values) <= 20
    assert any(type(value) is int and value > 500 for value in values)
    assert any(type(value) is str for value in values)


def test_a_file_that_cannot_be_instrumented_runs_as_it_is(tmp_path):
    loops = "".join(" " * depth + "for n in [-1]:\n" for depth in range(20))
    project = Project(tmp_path, loops + " " * 20 + "print(abs(n))", {"abs": Spec("abs(n)", ("n",))})
    assert "could not be instrumented" in project.unnoticed()["abs"].skipped[0]
