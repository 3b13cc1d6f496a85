"""Right migrations pass, and wrong ones are caught at their line, in silent programs."""

import pytest

from tests.migrate.verify.support import first, migrated, verify_edit, verify_library

LIB = "minilib/tensor.py"
SHRINK = "self._impl.sizes = [rows] + self._impl.sizes[1:]"
COPY = "Storage(list(impl.storage.data), 'float32'),"
LEAK = "t = Tensor(make_intrusive(kind, *args)); t._impl.refcount += 1; return t"
WRONG = {
    "value": (LIB, "float(i)", "float(i + 1)", "values", f"{LIB}:31"),
    "dtype": (LIB, '"float32"', '"float64"', "dtype", f"{LIB}:31"),
    "shape": (LIB, "[rows] + self", "[rows + 1] + self", "shape", f"{LIB}:13"),
    "strides": (LIB, "impl.strides[::-1]", "impl.strides[:]", "strides", f"{LIB}:23"),
    "copy for view": (LIB, "impl.storage,", COPY, "storage", "client.py:13"),
    "lost mutation": (LIB, SHRINK, "sizes = [rows]", "shape", f"{LIB}:13"),
    "stray field": (LIB, SHRINK, f"{SHRINK}; self.rows = rows", "fields", f"{LIB}:13"),
    "capacity": (
        LIB,
        SHRINK,
        f"{SHRINK}; self._impl.storage.capacity = 9",
        "capacity",
        f"{LIB}:13",
    ),
    "leaked count": (
        LIB,
        "return Tensor(make_intrusive(kind, *args))",
        LEAK,
        "reference count",
        "client.py:5",
    ),
    "moved body": (LIB, "sizes[k:]", "sizes[:k]", "value", f"{LIB}:17"),
    "wrong argument": ("client.py", "shrink_to(2)", "shrink_to(1)", "shape", "client.py:11"),
    "dropped call": ("client.py", "    a.shrink_to(2)\n", "", "shape", "client.py:11"),
    "global": ("client.py", "KEPT = arange(2, 2)", "KEPT = None", "type", "client.py:5"),
    "output": ("client.py", "a.t()", "a.t(); print()", "output", "client.py:13"),
    "exit status": ("client.py", "\nmain()", "\nmain()\nsys.exit(3)", "exception", "client.py:17"),
}

ARRAYS = """
    import numpy as np

    def f(a):
        b = a.T
        a += 1
        return {"out": [b]}

    f(np.arange(3000.0).reshape(3, -1))
"""

RUNTIME = """
    from reference_runtime import *
    from reference_runtime.torch import float32

    def main():
        t = Tensor(make_intrusive(TensorImpl, Storage(float32, 6), [2, 3]))
        c = caffe2.Tensor([4, 3])
        c.mutable_data(float32)
        c.shrink_to(2)

    main()
"""


def test_moved_methods_and_a_new_helper_are_no_difference(tmp_path):
    verdict = verify_library(migrated(tmp_path))
    assert verdict.passed, verdict
    assert verdict.compared > 10
    assert not verdict.unreached
    assert not verdict.notes


@pytest.mark.parametrize(("file", "old", "new", "aspect", "place"), WRONG.values(), ids=WRONG)
def test_wrong_migration_is_caught(tmp_path, file, old, new, aspect, place):
    assert first(verify_library(migrated(tmp_path, file, old, new))) == (aspect, place)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("a.T", "a.copy().T", ("storage", "client.py:4")),
        ("a += 1", "a += 1; a[-1, -1] = 0", ("values", "client.py:5")),
    ],
)
def test_wrong_array_is_caught(tmp_path, old, new, expected):
    assert first(verify_edit(tmp_path, ARRAYS, old, new)) == expected


def test_a_local_may_differ_if_the_change_makes_up_for_it(tmp_path):
    old, new = "a.T\n        a += 1", "a\n        a += 1; b = b.T"
    assert verify_edit(tmp_path, ARRAYS, old, new).passed


def test_runtime_handles_are_read(tmp_path):
    old = "Tensor(make_intrusive(TensorImpl, Storage(float32, 6), [2, 3]))"
    right = "make_tensor(TensorImpl, Storage(float32, 6), [2, 3])"
    assert verify_edit(tmp_path / "right", RUNTIME, old, right).passed
    verdict = verify_edit(
        tmp_path / "wrong", RUNTIME, "shrink_to(2)", "resize(2, 3); c.free_memory()"
    )
    assert first(verdict) == ("values", "client.py:8")


def test_an_adapter_decides_what_is_compared(tmp_path):
    adapter = {"values": "t._impl.storage.data", "sizes": "t._impl.sizes"}
    after = migrated(tmp_path, LIB, "[rows] + self", "[rows + 1] + self")
    verdict = verify_library(after, adapters={"minilib.Tensor": adapter})
    assert first(verdict) == ("shape", f"{LIB}:13")
    assert verdict.differences[0].subject == "self"


def test_an_adapter_that_reads_nothing_is_no_pass(tmp_path):
    verdict = verify_library(migrated(tmp_path), adapters={"minilib.Tensor": {"values": "t.typo"}})
    assert verdict.outcome == "unproven"
    assert "adapter" in verdict.summary


FORWARDER = """
    class TensorImpl:
        def itemsize(self):
            return 4

        def nbytes(self):
            return 3 * self.itemsize()

    class Tensor:
        def nbytes(self):
            return TensorImpl().nbytes()

    Tensor().nbytes()
"""


def test_an_inlined_body_is_not_mistaken_for_its_last_call(tmp_path):
    old, new = "TensorImpl().nbytes()", "3 * TensorImpl().itemsize()"
    assert verify_edit(tmp_path, FORWARDER, old, new).passed


def test_calling_another_method_is_caught(tmp_path):
    client = FORWARDER + "    TensorImpl().itemsize()\n"
    verdict = verify_edit(tmp_path, client, "TensorImpl().itemsize()", "TensorImpl().nbytes()")
    assert first(verdict) == ("value", "client.py:13")


def test_calls_that_swap_places_are_paired_by_their_arguments(tmp_path):
    client = "def f(n):\n    return [n]\n\nx = sum(f(1) + f(2))\n"
    assert verify_edit(tmp_path, client, "f(1) + f(2)", "f(2) + f(1)").passed


@pytest.mark.parametrize(
    ("value", "rest", "passes"),
    [("True", "pass", True), ("True", "return self.extra", False), ("[1.5]", "pass", False)],
)
def test_only_a_plain_field_that_its_class_has_given_up_may_go(tmp_path, value, rest, passes):
    line = f"; self.extra = {value}"
    code = f"""
        class C:
            def __init__(self):
                self.size = 1{line}

            def unused(self):
                {rest}

        def make():
            return C()

        make()
    """
    assert verify_edit(tmp_path, code, line, "").passed is passes
