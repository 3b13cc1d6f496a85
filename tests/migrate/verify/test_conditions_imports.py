"""The copy is what gets imported, in every process, or else the run says so."""

import shutil
import sys
import zipfile

import pytest

from tests.migrate.verify.conditions import (
    SHOW,
    bare_environment,
    launched,
    printed,
    problems,
    project,
)
from tests.migrate.verify.support import write

FINDER = """
    import sys
    from importlib.util import spec_from_file_location

    class Finder:
        @classmethod
        def find_spec(cls, name, path=None, target=None):
            if name == "pkg":
                return spec_from_file_location(name, "ROOT/src/pkg/__init__.py")
"""
NAMESPACE_HOOK = """
    import sys
    from importlib.machinery import ModuleSpec

    class Finder:
        @staticmethod
        def find_spec(name, target=None):
            if name == "pkg":
                spec = ModuleSpec(name, None, is_package=True)
                spec.submodule_search_locations = ["ROOT/src/pkg", "placeholder"]
                return spec

    def hook(entry):
        if entry != "placeholder":
            raise ImportError
        return Finder

    sys.path_hooks.append(hook)
    sys.path.append("placeholder")
"""
EDITABLE = {
    "path file": {"pkg.pth": "ROOT/src\n"},
    "egg link": {"easy-install.pth": "ROOT/src\n", "pkg.egg-link": "ROOT/src\n../"},
    "finder class": {"f.py": FINDER, "f.pth": "import sys, f; sys.meta_path.append(f.Finder)"},
    "finder first": {"f.py": FINDER, "f.pth": "import sys, f; sys.meta_path.insert(0, f.Finder())"},
    "namespace hook": {"f.py": NAMESPACE_HOOK, "f.pth": "import f"},
    "package imported early": {"pkg.pth": "ROOT/src\nimport pkg"},
}


def install(site, root, files):
    write(site, {name: text.replace("ROOT", str(root)) for name, text in files.items()})


@pytest.mark.parametrize("files", EDITABLE.values(), ids=EDITABLE)
def test_editable_installs(tmp_path, files):
    root = project(tmp_path)
    python, site = bare_environment(tmp_path / "env")
    install(site, root, files)
    assert printed(root, [python, "-c", SHOW]) == ["copy"]


@pytest.mark.parametrize("place", ["project/build/__editable__.pkg", "links"])
def test_a_tree_of_links(tmp_path, place):
    root = project(tmp_path)
    python, site = bare_environment(tmp_path / "env")
    (tmp_path / place / "pkg").mkdir(parents=True)
    for file in (root / "src/pkg").iterdir():
        (tmp_path / place / "pkg" / file.name).symlink_to(file)
    write(site, {"pkg.pth": str(tmp_path / place)})
    assert printed(root, [python, "-c", SHOW]) == ["copy"]


def test_a_console_script_of_an_environment_inside_the_project(tmp_path, monkeypatch):
    root = project(tmp_path)
    python, site = bare_environment(root / ".venv")
    (site / "pkg").symlink_to(root / "src/pkg")
    write(site, {"dependency.py": ""})
    write(root, {".venv/bin/show": f"#!{python}\nimport dependency; {SHOW}"})
    (root / ".venv/bin/show").chmod(0o755)
    monkeypatch.setenv("PATH", str(root / ".venv/bin"), prepend=":")
    assert printed(root, "show") == ["copy"]


def test_absolute_paths_and_a_linked_root(tmp_path, monkeypatch):
    root = project(tmp_path, {"src/main.py": SHOW + "; open(__file__, 'w')"})
    alias = tmp_path / "alias"
    alias.symlink_to(root)
    insert = f"import sys; sys.path.insert(0, {str(root / 'src')!r}); {SHOW}"
    write(root, {"insert.py": insert})
    assert printed(root, [sys.executable, "insert.py"]) == ["copy"]
    assert printed(root, [sys.executable, str(alias / "src/main.py")]) == ["copy"]
    monkeypatch.setenv("PYTHONPATH", str(alias / "src"))
    assert printed(root, [sys.executable, "-c", SHOW]) == ["copy"]


def test_the_tools_packages_are_not_on_the_path(tmp_path):
    code = "import importlib.util as u, migrate; print(migrate.SIDE, u.find_spec('codemods'))"
    root = project(tmp_path, {"migrate.py": "SIDE = 'original'"})
    python, _ = bare_environment(tmp_path / "env")
    assert printed(root, [python, "-c", code], changed="migrate.py") == ["copy", "None"]


@pytest.mark.parametrize("form", ["package", "namespace", "zip"])
def test_an_installed_copy_is_a_problem(tmp_path, form):
    root = project(tmp_path)
    python, site = bare_environment(root / ".venv")
    if form == "namespace":
        (root / "src/pkg/__init__.py").unlink()
    if form == "zip":
        with zipfile.ZipFile(site / "pkg.egg", "w") as egg:
            for file in (root / "src/pkg").iterdir():
                egg.write(file, f"pkg/{file.name}")
        write(site, {"easy-install.pth": "./pkg.egg"})
    else:
        shutil.copytree(root / "src/pkg", site / "pkg")
    problem = problems(root, [python, "-c", SHOW + "; import os; os._exit(0)"])
    assert problem.startswith(f"pkg.core was imported from {site}")
    assert f"put {root / 'src'} on PYTHONPATH" in problem


def test_a_namesake_is_no_problem(tmp_path):
    root = project(tmp_path, {"scripts/other.py": "SIDE = 'original'"})
    python, site = bare_environment(tmp_path / "env")
    write(site, {"other.py": "print('unrelated')"})
    command = [python, "-c", "import other"]
    assert printed(root, command, changed="scripts/other.py") == ["unrelated"]


@pytest.mark.parametrize(
    "code",
    [
        "import importlib.machinery as m; m.SourceFileLoader('x', FILE).load_module()",
        "import subprocess, sys; subprocess.run([sys.executable, FILE])",
    ],
)
def test_an_original_file_loaded_by_its_path_is_a_problem(tmp_path, code):
    file = tmp_path / "project/src/pkg/core.py"
    root = project(tmp_path, {"main.py": code.replace("FILE", repr(str(file)))})
    assert f"loaded from {file}, not from the copy" in problems(root, [sys.executable, "main.py"])


@pytest.mark.parametrize("line", ["PY -E -c 0", "PY -I -c 0", "PY -S -c 0", "env -i PY -c 0", ":"])
def test_a_run_without_the_probe_is_a_problem(tmp_path, line):
    assert "probe saw nothing" in problems(project(tmp_path), line.replace("PY", sys.executable))


CHILDREN = """
    import multiprocessing, os, subprocess, sys, threading
    import pkg.core

    SHOW = "import pkg.core; print(pkg.core.SIDE)"
    CHILD = [sys.executable, "-c", SHOW]

    def show():
        print(pkg.core.SIDE, flush=True)

    if __name__ == "__main__":
        subprocess.run(CHILD, env={})
        subprocess.run(CHILD, env={"PYTHONPATH": "other"}, close_fds=False)
        os.environ["PYTHONPATH"] = "other"
        os.system(f"{sys.executable} -c '{SHOW}'")
        del os.environ["PYTHONPATH"]
        for method in ("fork", "spawn", "forkserver"):
            process = multiprocessing.get_context(method).Process(target=show)
            process.start()
            process.join()
        thread = threading.Thread(target=subprocess.run, args=[CHILD])
        thread.start()
        thread.join()
        os.execve(sys.executable, CHILD, {})
"""


def test_children_import_the_copy_whatever_their_environment(tmp_path):
    root = project(tmp_path, {"main.py": CHILDREN})
    python, site = bare_environment(tmp_path / "env")
    install(site, root, EDITABLE["path file"])
    assert printed(root, [python, "main.py"]) == ["copy"] * 8


def test_pythonpath_in_the_command(tmp_path):
    code = f"{SHOW}; print(dict(a=1, PYTHONPATH=2)['PYTHONPATH'])"
    line = f'PYTHONPATH=src {sys.executable} -c "{code}"'
    assert printed(project(tmp_path), line) == ["copy", "2"]


def test_pytest_with_workers(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    files = {
        "pytest.ini": f"[pytest]\npythonpath = {tmp_path}/project/src",
        "tests/conftest.py": "import pkg.core",
        "tests/test_it.py": "import pkg.core\ndef test(): assert pkg.core.SIDE == 'copy'",
    }
    command = [sys.executable, "-m", "pytest", "-q", "-p", "xdist.plugin", "-n", "1"]
    assert "passed" in printed(project(tmp_path, files), command)


@pytest.mark.parametrize("place", ["site-packages", "PYTHONPATH", "project"])
def test_the_users_own_sitecustomize(tmp_path, monkeypatch, place):
    root = project(tmp_path)
    python, site = bare_environment(tmp_path / "env")
    install(site, root, EDITABLE["path file"])
    folder = {"site-packages": site, "PYTHONPATH": tmp_path / "own", "project": root / "src"}[place]
    write(folder, {"sitecustomize.py": "print('once'); MINE = 1"})
    if place == "PYTHONPATH":
        monkeypatch.setenv("PYTHONPATH", str(folder))
    code = f"import sitecustomize; sitecustomize.MINE; {SHOW}"
    assert printed(root, [python, "-c", code]) == ["once", "copy"]


def test_the_users_own_usercustomize(tmp_path, monkeypatch):
    root = project(tmp_path, {"src/usercustomize.py": SHOW})
    monkeypatch.delenv("PYTHONNOUSERSITE", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(root / "src"))
    assert printed(root, [sys._base_executable, "-c", "0"]) == ["copy"]


def test_line_checks_leave_the_interpreter_as_it_is(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    code = "import sys; print(sys.gettrace(), sys.flags.hash_randomization)"
    assert printed(project(tmp_path), [sys.executable, "-c", code]) == ["None", "1"]


def test_only_the_probe_is_cached_as_bytecode(tmp_path):
    with launched(project(tmp_path), f'PYTHONPATH=src {sys.executable} -c "{SHOW}"') as run:
        scratch = run.records.parents[1]
        assert list(scratch.glob("site/*/lines/__pycache__/__init__.*.pyc"))
        assert not list(scratch.glob("tree/**/project/src/pkg/__pycache__"))
