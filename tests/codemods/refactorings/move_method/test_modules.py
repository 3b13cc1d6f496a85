"""Moves to a module, beyond the cases in fixtures/move_method/modules.txt."""

import random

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


def generated(rng):
    """A base class whose static method builds derived ones, imported late or at the bottom."""
    derived = ["a", "b", "c"]
    imports = {each: f"from lib.{each} import {each.upper()}" for each in derived}
    local = [each for each in derived if rng.random() < 0.5]
    kept = rng.choice([None, *derived])

    def method(head, names):
        lines = [imports[each] for each in names if each in local]
        lines.append(f"return [{', '.join(f'{each.upper()}.__name__' for each in names)}]")
        return f"    {head}:\n" + "".join(f"        {each}\n" for each in lines)

    text = "# file: lib/__init__.py\n# file: lib/base.py\nclass Type:\n    @staticmethod\n"
    text += method("def names()", derived) + method("def other(self)", [kept] if kept else [])
    text += rng.choice(["", "    def own(self):\n        return self.names()\n"])
    text += "".join(f"{imports[each]}\n" for each in derived if each not in local)
    for each in derived:
        body = rng.choice(["self.names()", "Type.names()", f"{each.upper()}.names()", "0"])
        text += f"# file: lib/{each}.py\nfrom lib.base import Type\nclass {each.upper()}(Type):\n"
        text += f"    def get(self):\n        return {body}\n"
    text += "# file: main.py\nfrom lib.base import Type\nprint(Type.names())\n"
    for each in rng.sample(derived, 3):
        text += f"{imports[each]}\nprint({each.upper()}().get(), {each.upper()}().other())\n"
    return text


@pytest.mark.parametrize("seed", range(20))
def test_generated_hierarchies_run_alike(root, seed):
    projects.write(root, generated(random.Random(seed)))
    printed = projects.output(root)
    assert report("move-method", "Type.names", "lib.listing")[0] == 0
    assert projects.output(root) == printed
