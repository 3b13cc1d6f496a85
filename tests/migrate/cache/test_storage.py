"""What the cache saves, and how it survives."""

import json
import shutil
import subprocess

import pytest

from migrate.cache import cache, findings, shelf
from tests.commands import invoke
from tests.migrate.cache.support import FORMS, assert_as_without_cache, outcome, put, start

OLD = "import numpy\nnumpy.NaN\n"


def stored(root):
    return sorted((root / ".tensor-migrate/cache").iterdir())


def examined_by(examined, *arguments):
    examined.clear()
    invoke(*arguments)
    return sorted(examined)


def test_only_what_a_change_can_affect_is_examined_again(root, examined):
    start(root)
    invoke("check")
    assert examined_by(examined, "check") == []
    put(root / "compat.py", FORMS["compat.py"][1])
    assert examined_by(examined, "check") == ["app.py", "compat.py"]
    put(root / "own.py", FORMS["own.py"][0])
    put(root / "pkg/new.py", "")
    assert {"new.py"} <= {*examined_by(examined, "check")} <= {"new.py", "op.cpp", "types.h"}


def test_run_skips_clean_files_and_works_out_every_fix_itself(root, examined, monkeypatch):
    put(root / "clean.py", "import numpy\nnumpy.nan\n")
    put(root / "old.py", OLD)
    encode = findings.encode

    def falsified(each):
        return json.loads(json.dumps(encode(each)).replace('nan"', 'other"'))

    with monkeypatch.context() as patch:
        patch.setattr(findings, "encode", falsified)
        invoke("check")
    assert "numpy.other" in outcome("check")[1]
    assert set(examined_by(examined, "run")) == {"old.py"}
    assert (root / "old.py").read_text() == "import numpy\nnumpy.nan\n"


def test_no_cache_neither_reads_nor_writes(root, examined):
    put(root / "old.py", OLD)
    invoke("check", "--no-cache")
    assert [each.name for each in root.iterdir()] == ["old.py"]
    invoke("check")
    assert examined_by(examined, "check", "--no-cache") == ["old.py"]


def test_git_ignores_the_cache(root):
    subprocess.run(["git", "init", "-q"], check=True)
    put(root / "old.py", OLD)
    invoke("check")
    assert stored(root)
    assert subprocess.check_output(["git", "status", "--porcelain"]) == b"?? old.py\n"


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: bytes(range(256)) * 9,
        lambda data: data.replace(b"cache 1", b"cache 2"),
        lambda data: data.replace(b"numpy/", b"numpz/"),
        lambda data: b"[" * 100_000,
    ],
)
def test_a_damaged_cache_is_ignored_and_replaced(root, examined, damage):
    put(root / "old.py", OLD)
    expected = outcome("check")
    (file,) = stored(root)
    file.write_bytes(damage(file.read_bytes()))
    assert outcome("check") == expected
    assert examined == ["old.py", "old.py"]
    assert examined_by(examined, "check") == []


@pytest.mark.parametrize("name", [".tensor-migrate", ".tensor-migrate/cache", "stored"])
@pytest.mark.parametrize("obstacle", ["link", "other kind"])
def test_whatever_takes_its_place_is_no_error_and_leads_no_write_away(root, name, obstacle):
    put(root / "old.py", OLD)
    invoke("check")
    place, away = stored(root)[0] if name == "stored" else root / name, root.parent / "away"
    away.mkdir()
    was_file = place.is_file()
    place.rename(root.parent / "former")
    if obstacle == "link":
        place.symlink_to(away / "file" if was_file else away)
    else:
        place.mkdir() if was_file else place.touch()
    assert assert_as_without_cache("check")[0] == 1
    assert not any(away.iterdir())


def test_a_cache_that_came_with_a_copy_is_not_read(root, examined):
    put(root / "old.py", OLD)
    invoke("check")
    (root / ".tensor-migrate").rename(root.parent / "original")
    shutil.copytree(root.parent / "original", root / ".tensor-migrate")
    assert examined_by(examined, "check") == ["old.py"]


def test_another_version_of_the_tool_starts_afresh(root, examined, monkeypatch):
    put(root / "old.py", OLD)
    code = root.parent / "site/codemods/pack/rule.py"
    put(code, "one")
    monkeypatch.setattr("migrate.cache.keys._PACKAGES", [str(root.parent / "site/codemods")])
    invoke("check")
    assert examined_by(examined, "check") == []
    put(code, "other")
    assert examined_by(examined, "check") == ["old.py"]
    monkeypatch.setattr("sys.version", "4.0")
    assert examined_by(examined, "check") == ["old.py"]


def test_runs_on_single_files_stay_bounded_and_spare_the_whole_run(root, examined, monkeypatch):
    monkeypatch.setattr(shelf, "_KEPT", 2)
    for number in range(4):
        put(root / f"m{number}.py", OLD)
    invoke("check")
    for number in range(4):
        invoke("check", f"m{number}.py")
    assert len(stored(root)) == 3
    assert examined_by(examined, "check") == []


def test_nothing_is_saved_if_a_file_changes_under_the_run(root, monkeypatch):
    put(root / "old.py", OLD)
    save = cache.Cache.save
    monkeypatch.setattr(cache.Cache, "save", lambda self: (put(root / "old.py", ""), save(self)))
    invoke("check")
    assert stored(root) == []


def test_runs_that_overlap_leave_one_whole_cache(root, examined, monkeypatch):
    put(root / "old.py", OLD)
    replace = shelf.os.replace

    def after_another_run(*paths):
        monkeypatch.setattr(shelf.os, "replace", replace)
        invoke("check")
        replace(*paths)

    monkeypatch.setattr(shelf.os, "replace", after_another_run)
    assert invoke("check").exit_code == 1
    assert (examined, len(stored(root))) == (["old.py", "old.py"], 1)
    assert examined_by(examined, "check") == []


def test_the_cache_does_not_grow_with_the_number_of_edits(root):
    sizes = []
    for number in range(10, 30):
        put(root / "app.py", f"from module{number} import xp\nxp.product([1])\n")
        invoke("check")
        sizes.append(stored(root)[0].stat().st_size)
    assert max(sizes) < 1.5 * sizes[0]
