"""The cache never changes what a command finds."""

import os
import random

import pytest

from migrate.engine import workers
from tests.commands import report
from tests.migrate.cache.support import FORMS, SETTINGS, assert_as_without_cache, put, start


def findings_in(name, *options):
    return [each for each in report("check", *options)[1]["findings"] if each["path"] == name]


@pytest.mark.parametrize(
    ("changed", "form", "affected"),
    [
        ("compat.py", 1, "app.py"),
        ("compat.py", 3, "app.py"),
        ("vendored.py", 1, "outside.py"),
        ("vendored.py", 2, "outside.py"),
        ("pkg/backend/__init__.py", 1, "pkg/relative.py"),
        ("lib/elsewhere.py", 1, "far.py"),
        ("ranges.py", 1, "method.py"),
        ("takes.py", 1, "passes.py"),
        ("saves.py", 1, "norm.py"),
        ("derived.py", 1, "base.py"),
        ("types.h", 1, "op.cpp"),
        (SETTINGS, 1, "own.py"),
        (SETTINGS, 3, "norm.py"),
        (SETTINGS, 4, "app.py"),
    ],
)
def test_a_change_to_one_file_reaches_the_findings_of_another(root, changed, form, affected):
    start(root)
    before = findings_in(affected)
    put(root / changed, FORMS[changed][form])
    assert findings_in(affected) == findings_in(affected, "--no-cache") != before
    put(root / changed, FORMS[changed][0])
    assert findings_in(affected) == before


@pytest.mark.parametrize(("seed", "jobs"), [(1, 1), (3, 2)])
def test_after_any_series_of_changes(root, monkeypatch, seed, jobs):
    monkeypatch.setattr(workers, "_BYTES_PER_WORKER", 1)
    choose = random.Random(seed).choice
    changeable = [name for name, forms in FORMS.items() if len(forms) > 1]
    commands = [("check",)] * 3 + [("run", "--diff"), ("check", "pkg", "app.py", "passes.py")]
    start(root)
    seen = set()
    for _ in range(12):
        name, other = choose(changeable), choose(changeable)
        put(root / name, choose(FORMS[name]))
        if name.endswith(".py") and other.endswith(".py") and choose([True, False, False]):
            put(root / other, (root / other).read_text() if (root / other).exists() else "")
            (root / other).replace(root / f"renamed_{name.replace('/', '_')}")
        seen.add(assert_as_without_cache(*choose(commands), "--jobs", jobs))
    assert len(seen) > 5


def test_an_edit_that_keeps_the_size_and_the_time(root):
    start(root)
    assert findings_in("app.py") == findings_in("app.py") != []
    status = (root / "compat.py").stat()
    put(root / "compat.py", FORMS["compat.py"][1])
    os.utime(root / "compat.py", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert (root / "compat.py").stat().st_size == status.st_size
    assert findings_in("app.py") == []


def test_an_edit_within_one_tick_of_a_coarse_clock(root, monkeypatch):
    real = os.stat

    def coarse(path, **options):
        times = {"st_mtime_ns": 10**18, "st_ctime_ns": 10**18}
        return os.stat_result(real(path, **options), times)

    monkeypatch.setattr(os, "stat", coarse)
    put(root / "app.py", "import numpy\nnumpy.nan\n")
    assert findings_in("app.py") == []
    put(root / "app.py", "import numpy\nnumpy.NaN\n")
    assert findings_in("app.py") != []


def test_a_link_whose_target_appears(root):
    put(root / "app.py", FORMS["app.py"][0])
    (root / "compat.py").symlink_to(root.parent / "target.py")
    assert findings_in("app.py") == []
    put(root.parent / "target.py", FORMS["compat.py"][0])
    assert findings_in("app.py") != []


def test_options_are_part_of_the_key(root):
    start(root)
    put(root / "halves.py", "import torch\ntorch.tensor([1]) / 2\n")
    requests = [
        (),
        ("--select", "numpy"),
        ("--target", "torch=1.7"),
        ("--written-for", "torch=1.4"),
    ]
    assert len({assert_as_without_cache("check", *each) for each in requests}) == len(requests)


def test_cached_findings_print_alike(root, examined):
    start(root)
    put(root / "quiet.py", FORMS["quiet.py"][2])
    put(root / "saves.py", FORMS["saves.py"][2])
    assert "nonsense" in assert_as_without_cache("check")[2]
    for form in ("text", "json", "sarif"):
        assert_as_without_cache("check", "--format", form)
