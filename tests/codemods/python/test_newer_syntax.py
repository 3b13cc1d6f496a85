"""Syntax that Python 3.11 lacks is migrated like any other, and broken code stays an error."""

import ast
from pathlib import Path

import pytest

from codemods.model import SourceError
from codemods.python.newer import parse_newer
from codemods.python.source import Source
from tests.commands import report

FORMS = [
    "def f[T: SITE](x: T): ...",
    "async def f[\n  É: (int, SITE),  # é ]\n  *Ts = *tuple[SITE],\n  **P,\n](x=SITE): ...",
    "class C[T = SITE]: ...",
    "@final\nclass C[T: SITE](list[T], metaclass=M):\n    def m[U](self): return SITE",
    "type A = list[SITE]",
    "if x: type A[T: SITE,\n  U] = dict[T, SITE]; y = SITE",
    'x = f"{d["é"]} {SITE}"',
    'x = ("a"  # b\n  f"{"\\n".join([f"{SITE!r:>{SITE}}"])}" "c")',
    'x = f"{\n  SITE  # }\n}\\N{DIGIT ONE}{{SAME}}"',
    "x = rf'\\{SITE, d['#']}'",
    'x = t"{SITE} {y:{SITE}}"',
    "try: ...\nexcept KeyError, SITE: ...",
    "try: ...\nexcept* SITE, KeyError, OSError: ...",
]


def migrated(folder, text):
    file = folder / "a.py"
    file.write_text(text, encoding="utf-8")
    assert report("run", file)[0] == 0
    return file.read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("form", FORMS)
def test_a_site_is_fixed(tmp_path, form):
    text = f"import numpy as np\n{form}\n".replace("SAME", "np.float_")
    old, new = (text.replace("SITE", name) for name in ("np.float_", "np.float64"))
    assert migrated(tmp_path, old) == new


@pytest.mark.parametrize("form", FORMS)
def test_a_name_used_only_there_keeps_its_import(tmp_path, form):
    text = f"import numpy as np\nz = np.int(1)\n{form}\n".replace("SITE", "np.ndarray")
    assert migrated(tmp_path, text) == text.replace("np.int(", "int(")


def test_a_label_keeps_its_text(tmp_path):
    text = 'import numpy as np\nx = f"{"a"} {np.NaN=}"\n'
    assert migrated(tmp_path, text) == text.replace("{np.NaN=}", "np.NaN={np.nan!r}")


@pytest.mark.parametrize(
    "code",
    [
        r'''"a\t" f"{x!r:>{x}} \N{DIGIT ONE}\x41\\{x = }{{é}}" r"\n{x}"''',
        r'''rf"\{x}\n{x, x}{x != 1}{x=:>4}{(lambda: x)()}"''',
        'f"""a\\\n{f\'{x:{x}d}\'}\n{ {1: x}[1] }"""',
    ],
)
def test_a_grafted_string_has_the_value_that_python_gives_it(code):
    tree = ast.Expression(parse_newer(code).body[0].value)
    assert eval(compile(tree, "", "eval"), {"x": 3}) == eval(code, {"x": 3})


@pytest.mark.parametrize(
    "code",
    [
        "print x",
        'print f"{x}"',
        "<<<<<<< HEAD\nx = 1\n=======\nx = 2\n>>>>>>> topic",
        "def f[T:](): ...",
        "def f[](): ...",
        "def f[T]: ...",
        "class C[1]: ...",
        "type B = ",
        'f"{}"',
        'f"{x"',
        'f"x}"',
        'f"{x}" = 1',
        "try: ...\nexcept A, B as error: ...",
    ],
)
def test_broken_code_is_an_error_after_newer_syntax_too(code):
    with pytest.raises(SourceError, match="cannot parse"):
        Source(Path(), f"type A = int\n{code}\n")


def test_a_handler_of_python_2_is_not_taken_for_two_exceptions():
    with pytest.raises(SyntaxError):
        parse_newer("try: pass\nexcept ValueError, error: pass\n")


def test_the_error_names_the_broken_line():
    with pytest.raises(SourceError) as raised:
        Source(Path(), "type A = int\n\nprint x\n")
    assert raised.value.line == 3
