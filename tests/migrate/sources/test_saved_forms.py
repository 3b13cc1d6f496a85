"""Files as people save them: only the bytes of an edit change, and new lines follow the file."""

import codecs
from pathlib import Path

import pytest

from codemods import limits
from codemods.python.table.template import Writer
from tests.commands import invoke, report

OLD = b"""\
# A module.
import numpy as np


def f(x):
    y = "text", np.math.factorial(x)
    return y, np.issctype(x)
"""
NEW = b"""\
# A module.
import math

import numpy as np


def _issctype(rep):
    if isinstance(rep, type) and issubclass(rep, np.generic):
        return rep is not np.object_
    return isinstance(rep, (type, np.dtype)) and np.dtype(rep).kind != "O"


def f(x):
    y = "text", math.factorial(x)
    return y, _issctype(x)
"""
A, B = Path("a.py"), Path("b.py")


def declared(encoding, text):
    return lambda data: data.replace(b"A module.", b"coding: " + encoding).replace(b"text", text)


SAVED = {
    "LF": lambda data: data,
    "CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "CR": lambda data: data.replace(b"\n", b"\r"),
    "BOM": lambda data: codecs.BOM_UTF8 + data,
    "BOM and CRLF": lambda data: codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n"),
}
FORMS = SAVED | {
    "mixed endings": lambda data: data.replace(b"x):\n", b"x):\r\n").replace(b"x)\n ", b"x)\r "),
    "BOM before code": lambda data: codecs.BOM_UTF8 + data.removeprefix(b"# A module.\n"),
    "Latin-1": declared(b"latin-1", b"d\xe9j\xe0 \x85"),
    "Latin-1 and CR": lambda data: declared(b"latin-1", b"\xe9")(data).replace(b"\n", b"\r"),
    "cp932": declared(b"cp932", b"\x87\x90\xfa\x5c\x95\x5c"),
    "tabs": lambda data: data.replace(b"    ", b"\t"),
    "two spaces": lambda data: data.replace(b"    ", b"  "),
    "form feeds": lambda data: data.replace(b"def f", b"\fdef f").replace(b"    y", b"\f    y"),
    "no final newline": bytes.rstrip,
    "non-ASCII before a site": lambda data: data.replace(b"text", "é日本😀\u2028".encode()),
    "newer syntax and CRLF": lambda data: (
        data.replace(b"f(x)", "f[É: int,\n  U](x)".encode())
        .replace(b'"text"', 'f"é{"é"\n}"'.encode())
        .replace(b"\n", b"\r\n")
    ),
}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_fix_with_an_import_and_a_helper_follows_the_file(form):
    A.write_bytes(form(OLD))
    assert report("run")[0] == 0
    assert A.read_bytes() == form(NEW)


@pytest.mark.parametrize("mode", [0o600, 0o755, 0o664], ids=oct)
def test_modes_stay(mode):
    A.write_bytes(OLD)
    A.chmod(mode)
    assert invoke("run").exit_code == 0
    assert (A.read_bytes(), A.stat().st_mode & 0o777) == (NEW, mode)


@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("l.py", "a.py"),
        ("l.py", "../out/a.py"),
        ("folder", "../out"),
        ("loop", "."),
        ("l.py", "missing.py"),
    ],
    ids=["inside", "file outside", "folder outside", "loop", "dangling"],
)
def test_links_stay_and_lead_no_write_outside(link, target):
    for folder in ("src", "out"):
        Path(folder).mkdir()
        (folder / A).write_bytes(OLD)
    Path("src", link).symlink_to(target)
    assert invoke("run", "src").exit_code == 0
    assert Path("src", link).readlink() == Path(target)
    assert (("src" / A).read_bytes(), ("out" / A).read_bytes()) == (NEW, OLD)


RULE = b'[[rules]]\nname = "lib/f"\ncall = "lib.f(x)"\nrewrite = """\nlib.g(x)"""\n'
TOML = {
    "settings": ("tensor-migrate.toml", RULE, ["run"]),
    "pyproject": ("pyproject.toml", RULE.replace(b"[[", b"[[tool.tensor-migrate."), ["run"]),
    "rule file": ("own.toml", b"version = 1\n" + RULE, ["run", "--rules", "own.toml"]),
    "plan": (
        "plan.toml",
        b'version = 1\n# A plan.\n[[step]]\nrename-method = "Lib.f"\nto = "g"\n',
        ["apply", "plan.toml"],
    ),
}


@pytest.mark.parametrize("form", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize(("name", "content", "command"), TOML.values(), ids=TOML)
def test_settings_plans_and_rule_files_are_as_tolerant(name, content, command, form):
    Path(name).write_bytes(form(content))
    start = (
        "class Lib:\n    def f(self, x): ...\nlib = Lib()" if "apply" in command else "import lib"
    )
    A.write_text(f"{start}\nlib.f(1)\n")
    assert invoke(*command).exit_code == 0
    assert A.read_text().endswith("lib.g(1)\n")


LONG = {
    "sum of 2,000": "np.NaN" + " + 1" * 2000,
    "list of 5,000": "[" + "1, " * 5000 + "np.NaN]",
    "chain of 500": "np.array(np.NaN)" + ".copy()" * 500,
}
TOO_LONG = {
    "sum of 20,000": "np.NaN" + " + 1" * 20_000,
    "chain of 10,000": "np.array(np.NaN)" + ".copy()" * 10_000,
    "brackets": "(" * 300 + "np.NaN" + ")" * 300,
    "signs": "-" * 20_000 + "np.NaN",
    "f-strings": 'f"{' * 2000 + "np.NaN" + '}"' * 2000,
}


@pytest.mark.parametrize("code", LONG.values(), ids=LONG)
def test_long_expressions_are_migrated(code):
    A.write_text(f"import numpy as np\nx = {code}\n")
    assert report("run")[0] == 0
    assert A.read_text() == f"import numpy as np\nx = {code.replace('NaN', 'nan')}\n"


def assert_only_b_fails(text, cause):
    A.write_bytes(OLD)
    B.write_text(text)
    status, found = report("run")
    [error] = found["errors"]
    assert (status, error["path"], A.read_bytes(), B.read_text()) == (2, "b.py", NEW, text)
    assert cause in error["message"]


@pytest.mark.parametrize("code", TOO_LONG.values(), ids=TOO_LONG)
def test_what_python_cannot_compile_is_refused(code):
    assert_only_b_fails(f"import numpy as np\nx = {code}\n", "nested")


def test_a_file_past_the_size_limit_is_refused_if_it_has_a_trigger(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 2000)
    Path("no_trigger.py").write_text("x = 1\n" * 400)
    assert_only_b_fails("import numpy as np\n" + "np.NaN\n" * 400, "too large")


def test_a_fault_in_a_rule_costs_one_file(monkeypatch):
    start = Writer.__init__

    def failing(self, project, module, *rest):
        if module.path.name == B.name:
            raise KeyError("lost")
        start(self, project, module, *rest)

    monkeypatch.setattr(Writer, "__init__", failing)
    assert_only_b_fails("import numpy as np\nnp.issctype(1)\n", "`numpy/issctype` failed: KeyError")
