"""Moves to a module, beyond the cases in fixtures/move_method/modules.txt."""

import pytest

from codemods.model import RequestError
from tests import projects
from tests.codemods.refactorings.move_method.test_cases import CASES, move
from tests.commands import invoke, report

CASE = CASES["modules/bottom-imports"]
SMALL = """
    # file: src/lib/__init__.py
    from lib.base import Type, Tensor as tensor
    # file: src/lib/base.py
    class Type:
        @staticmethod
        def one():
            return 1

        @staticmethod
        def two():
            return 2

        def plain(self):
            return 3


    class Tensor:
        pass
"""


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_base_stops_loading_the_derived_modules(root):
    projects.write(root, CASE)
    (root / "probe.py").write_text("import sys, lib.base\nprint('lib.floats' in sys.modules)\n")
    assert projects.output(root, "probe.py") == "True\n"
    move(CASE)
    assert projects.output(root, "probe.py") == "False\n"


def test_a_caller_of_the_old_form_that_comes_back_is_rewritten(root):
    projects.write(root, CASE)
    move(CASE)
    (root / "late.py").write_text(
        "from lib.context import CONTEXT\nfrom lib.floats import FloatType\n\n"
        "CONTEXT.table.clear()\nFloatType.register_cpu(CONTEXT)\nprint(len(CONTEXT.table))\n"
    )
    assert move(CASE)[0] == 0
    assert projects.output(root, "late.py") == "2\n"


def test_new_packages_go_into_the_source_folder(root):
    projects.write(root, SMALL)
    assert report("move-method", "Type.one", "lib.a.b.numbers")[0] == 0
    files = projects.snapshot(root / "src" / "lib" / "a")
    assert files == {
        "__init__.py": "",
        "b/__init__.py": "",
        "b/numbers.py": "def one():\n    return 1\n",
    }


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("Type.one Tensr", "Did you mean `Tensor`"),
        ("Type.one lib.base.Tensr", "Did you mean `Tensor`"),
        ("Type.plain lib.numbers", "no class `lib.numbers`"),
        ("Type.plain lib.base", "not static"),
        ("Type.onee lib.numbers", "Did you mean `one`"),
        ("Type.one,two lib.numbers --as both", "one at a time"),
        ("Type.one Tensor --as first", "use rename-method"),
        ("Type.one lib.numbers --as class", "not a name"),
        ("Type.one lib.numbers --via impl", "need a class"),
        ("Type.one lib/numbers.py", "dotted module"),
        ("Type.one lib.base.numbers", "not a package"),
        ("Type.one lib.tensor", "would replace"),
        ("Type.one json", "standard library"),
    ],
)
def test_a_request_that_does_not_fit_is_an_error(root, arguments, words):
    projects.write(root, SMALL)
    before = projects.snapshot(root)
    with pytest.raises(RequestError, match=words):
        invoke("move-method", *arguments.split())
    assert projects.snapshot(root) == before
