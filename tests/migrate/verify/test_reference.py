"""A library is compared with the runtime through a client."""

import sys

from migrate.verify.reference import verify_reference
from migrate.verify.settings import VerifySettings
from tests.migrate.verify.support import CLIENT, FIXTURES, first, write

LIB = """
    float32 = Real = "float32"

    class Storage:
        def __init__(self):
            self.data = None

    class TensorImpl:
        def __init__(self, sizes):
            self.sizes, self.strides = sizes, [sizes[1], 1]
            self.storage, self.dtype = Storage(), "uninitialized"

    class Tensor:
        def __init__(self, sizes):
            self._impl = TensorImpl(sizes)

        def mutable_data(self, dtype):
            rows, columns = self._impl.sizes
            self._impl.dtype, self._impl.storage.data = dtype, [0.0] * (rows * columns)
            return self._impl.storage.data

        def shrink_to(self, rows):
            self._impl.sizes[0] = rows
"""
USE = """
    from mylib import Tensor, float32

    t = Tensor([4, 3])
    t.mutable_data(float32)
    t.shrink_to(2)
"""


def compare(tmp_path, library=LIB, client=USE, **settings):
    write(tmp_path, {"mylib.py": library, "client.py": client})
    return verify_reference("mylib", tmp_path, CLIENT, VerifySettings(**settings))


def test_a_faithful_library_passes_and_the_gaps_are_named(tmp_path):
    verdict = compare(tmp_path)
    assert verdict.passed, verdict
    assert "reference count" in verdict.notes[0]


def test_a_library_that_frees_on_shrinking_differs(tmp_path):
    wrong = LIB + "            del self._impl.storage.data[rows * 3 :]\n"
    assert first(compare(tmp_path, wrong)) == ("capacity", "client.py:5")


def test_a_name_that_the_runtime_lacks_can_be_mapped(tmp_path):
    client = USE.replace("float32", "Real")
    assert "the runtime has no `Real`" in compare(tmp_path, client=client).summary
    assert compare(tmp_path, client=client, names={"Real": "float32"}).passed


def test_a_client_that_ignores_the_library_proves_nothing(tmp_path):
    assert "never imported mylib" in compare(tmp_path, client="pass").summary


def test_the_example_library_is_read_without_an_adapter():
    command = [sys.executable, "-m", "clients", "dataset", "layers", "shapes", "sharing", "calls"]
    verdict = verify_reference(
        "tinytensor", FIXTURES.parent / "tinytensor", command, VerifySettings()
    )
    assert verdict.passed, verdict
    assert verdict.compared > 100
