"""Python programs print the same before and after a method is renamed."""

import shutil
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codemods.model import RequestError
from tests import projects
from tests.codemods.refactorings.rename_method import cases
from tests.commands import invoke

RENAMED, REFUSED = (cases.load(f"rename_method/{each}.txt") for each in ("renamed", "refused"))
NAMESAKES = """
    # file: main.py
    class A:
        def {name}(self):
            return 1
    class B:
        def old(self):
            return 2
    def untyped(x):
        return x.old()
    print(A().old(), untyped(B()))
"""


@pytest.mark.parametrize("name", RENAMED)
def test_behaviour_is_kept(tmp_path, name):
    projects.write(tmp_path, RENAMED[name])
    printed = projects.output(tmp_path)
    cases.check_renamed(RENAMED[name], tmp_path)
    assert projects.output(tmp_path) == printed != ""


@pytest.mark.parametrize("name", RENAMED)
def test_layout_is_followed(tmp_path, name):
    cases.check_layout_is_followed(RENAMED[name], tmp_path)


@pytest.mark.parametrize("name", REFUSED)
def test_refusal_names_each_site_and_writes_nothing(tmp_path, name):
    cases.check_refused(REFUSED[name], tmp_path)


@pytest.mark.parametrize(("name", "options"), [("old", ["--unsafe-fixes"]), ("new", [])])
def test_unknown_receiver_stays_when_assumed_or_already_renamed(tmp_path, name, options):
    projects.write(tmp_path, NAMESAKES.format(name=name))
    assert invoke("rename-method", "A.old", "new", tmp_path, *options).exit_code == 0
    assert "A().new()" in projects.snapshot(tmp_path)["main.py"]
    assert projects.output(tmp_path) == "1 2\n"


@pytest.mark.parametrize(
    ("method", "new", "message"),
    [
        ("A.olde", "new", "Did you mean `old`"),
        ("A.old", "class", "cannot be the name"),
        ("A.old", "a-b", "cannot be the name"),
        ("A.old", "old", "already"),
        ("A.old,other", "new", "one at a time"),
    ],
)
def test_bad_request(tmp_path, method, new, message):
    projects.write(tmp_path, NAMESAKES.format(name="old"))
    with pytest.raises(RequestError, match=message):
        invoke("rename-method", method, new, tmp_path)


@settings(max_examples=25, deadline=None)
@given(st.lists(st.tuples(st.sets(st.integers(0, 4), max_size=2), st.booleans()), max_size=5))
def test_any_hierarchy_resolves_as_before(tmp_path_factory, shapes):
    lines, uses = ["# file: main.py"], []
    for number, (bases, defines) in enumerate([(set(), True), *shapes]):
        names = ", ".join(f"C{each}" for each in sorted(bases, reverse=True) if each < number)
        body = f"def old(self): return {number}" if defines else "pass"
        lines += [f"class C{number}({names}):", f"    {body}"]
        uses += [f"print(C{number}().old() if hasattr(C{number}, 'old') else None)"]
    root = tmp_path_factory.mktemp("hierarchy")
    projects.write(root, "\n".join([*lines, *uses, ""]))
    try:
        printed = projects.output(root)
    except TypeError:  # These bases have no consistent order.
        return
    status = invoke("rename-method", "C0.old", "new", root).exit_code
    assert ("def new" in projects.snapshot(root)["main.py"]) == (status == 0)
    assert projects.output(root) == printed


def test_fixture_library_is_verified(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(cases.FIXTURES / "tinytensor", tmp_path / "library"))
    command = f"{sys.executable} -m clients.shapes"
    result = invoke(
        "rename-method", "TensorImpl.get_device_type", "device_type", "--verify", command
    )
    assert result.exit_code == 0, result.output
    handle = (tmp_path / "library/tinytensor/handle.py").read_text()
    assert "def get_device_type(self) -> str:\n        return self._impl.device_type()" in handle
