"""The pack's tables against the installed NumPy, the names of old releases, and ruff."""

import json
import pkgutil
import subprocess
import sys
import warnings
from importlib.util import find_spec
from pathlib import Path

import pytest

from codemods.packs.numpy.public import PUBLIC
from codemods.python.table.template import Template
from codemods.python.upgrades import Fate, Renamed, collect
from tests.commands import report

RENAMES = [each for each in collect("codemods.packs.numpy") if isinstance(each, Renamed)]
OLD_NAMES = json.loads((Path(__file__).parents[3] / "fixtures" / "numpy_names.json").read_text())


def state(dotted):
    """What the installed libraries do when a name is looked up."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            pkgutil.resolve_name(dotted)
        except (AttributeError, ImportError):
            return "gone"
    return "warns" if any(each.category is DeprecationWarning for each in caught) else "fine"


def every_name(folder):
    """A file with a line for each name of the old releases, and those names by line."""
    names = [
        f"{module}.{name}"
        for module, members in OLD_NAMES["modules"].items()
        for name in members.split()
    ]
    file = folder / "every_name.py"
    file.write_text("\n".join(["import numpy", *names, ""]))
    return file, dict(enumerate(names, 2))


@pytest.fixture(scope="module")
def reported(tmp_path_factory):
    file, names = every_name(tmp_path_factory.mktemp("names"))
    findings = report("check", file, "--written-for", "numpy=1.19")[1]["findings"]
    return {names[each["line"]] for each in findings}


def test_every_replacement_exists():
    new = {name for each in RENAMES if each.new for name in Template(each.new).dotted_names}
    new |= {f"{module}.{name}" for module, names in PUBLIC.items() for name in names}
    assert {name for name in new if state(name) != "fine"} == set()


def test_every_removed_name_is_gone():
    removed = [each.old for each in RENAMES if each.fate is Fate.REMOVED]
    assert [name for name in removed if state(name) != "gone"] == []


def test_the_names_that_are_gone_are_reported_and_no_others(reported, tmp_path):
    names = every_name(tmp_path)[1].values()
    broken = {name for name in names if name.startswith("numpy.core") or state(name) != "fine"}
    broken.add("numpy.linalg.lapack_lite")  # It is there only once something has imported it.
    assert broken - reported == set()
    assert reported - broken == {
        "numpy.bool",
        "numpy.long",
        "numpy.random.random_integers",
        "numpy.row_stack",
        "numpy.testing.assert_warns",
        "numpy.testing.suppress_warnings",
    }


def test_all_that_ruff_flags_is_reported(reported, tmp_path):
    file, names = every_name(tmp_path)
    options = "--isolated", "--no-cache", "--select=NPY001,NPY003,NPY201", "--output-format=json"
    ruff = subprocess.run(
        [sys.executable, "-m", "ruff", "check", *options, file], capture_output=True, text=True
    )
    flagged = {names[each["location"]["row"]] for each in json.loads(ruff.stdout)}
    assert {"numpy.float", "numpy.product", "numpy.NINF"} <= flagged <= reported


def test_the_cupy_pack_fits_the_installed_cupy():
    pytest.importorskip("cupy")
    rules = [each for each in collect("codemods.packs.cupy") if isinstance(each, Renamed)]
    new = {name for each in rules if each.new for name in Template(each.new).dotted_names}
    # Modules that wrap a CUDA library can be found, but not loaded, where that is missing.
    assert {name for name in new if state(name) != "fine" and not find_spec(name)} == set()
    for rule in rules:
        assert (state(rule.old) == "gone") == (rule.fate is Fate.REMOVED), rule.old


@pytest.mark.parametrize(
    ("call", "options", "expected"),
    [
        ("np.array(x, copy=False)", [], []),
        ("np.array([1], copy=False)", [], ["safe"]),
        ("np.array(x, copy=False)", ["--written-for", "numpy=1.26"], ["safe"]),
        ("np.array([1], copy=False, ndmin=2)", ["--target", "numpy=1.26"], ["manual"]),
        ("np.bool, np.long", ["--written-for", "numpy=1.26"], []),
        ("type(x) in (np.bool, np.long)", ["--written-for", "numpy=1.19"], ["safe", "safe"]),
        ("x == np.core.numeric.inf", [], ["safe"]),
        ("np.trapz", ["--target", "numpy=1.26"], ["manual"]),
    ],
)
def test_releases_decide_what_is_a_finding(call, options, expected, tmp_path):
    file = tmp_path / "case.py"
    file.write_text(f"import numpy as np\n{call}\n")
    assert [each["fix"] for each in report("check", file, *options)[1]["findings"]] == expected
