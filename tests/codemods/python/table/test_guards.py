"""Which uses of an old form are sites. `OLD` marks the use in each snippet."""

from pathlib import Path

import pytest

from codemods.codebase import Codebase
from codemods.python.upgrades import Calls, Fate, Renamed
from codemods.python.upgrades.declaration import PackRule
from codemods.releases import Releases
from migrate.sources import FileReader

REMOVED, STUB, DEPRECATED, REJECTED = Fate.REMOVED, Fate.STUB, Fate.DEPRECATED, Fate.REJECTED
ANY = REMOVED, STUB, DEPRECATED
PRELUDE = "import sys, torch, pytest, importlib.metadata\nV = torch.__version__\n"
NEW = "torch.linalg.solve(a)"


def sites(folder, code, fate, target=(2, 13), file="case.py"):
    """How many findings a `Calls` has. A `Renamed` must agree."""
    path = Path(folder, file)
    path.write_text(PRELUDE + code.replace("OLD", "torch.solve") + "\n")
    codebase = Codebase(folder, [path], FileReader())
    common = {"name": "torch/solve", "summary": "", "fate": fate}
    new = "torch.linalg.solve"
    kinds = [Calls(calls=["torch.solve(a)"], decide=f"{new}(a)", becomes=[new], **common)]
    kinds += [] if fate is REJECTED else [Renamed(old="torch.solve", new=new, **common)]
    rules = [PackRule(each, Releases({"torch": target})) for each in kinds]
    (count,) = {len(list(rule.find(path, codebase))) for rule in rules}
    return count


@pytest.mark.parametrize(
    "test",
    [
        "V < '1.8'",
        "'1.8' > V",
        "V.startswith(('0.', '1.'))",
        "V[0] == '1'",
        "V in ('1.7.0', '1.7.1')",
        "'1.7' in V",
        "float(V[:3]) < 1.8",
        "(1, 0) <= tuple(int(x) for x in V.split('+')[0].split('.')[:2]) < (1, 8)",
        "parse(parse(V).base_version) < parse(LIMIT)",
        "parse(V).major == 1 and parse(V).minor < 8",
        "not parse(V) > parse('1.8')",
        "(major, minor) < (1, 8)",
        "importlib.metadata.version('torch') < '1.8'",
        "is_old()",
        "not NEW_BY_IF",
        "not NEW_BY_DEFAULT",
    ],
)
def test_version_checks_are_judged_for_the_target(tmp_path, test):
    code = (
        "LIMIT = '1.8'\nmajor, minor = map(int, V.split('.')[:2])\n"
        "def is_old():\n    return V < LIMIT\n"
        "if V >= LIMIT:\n    NEW_BY_IF = True\nelse:\n    NEW_BY_IF = False\n"
        "NEW_BY_DEFAULT = True\nif V < LIMIT:\n    NEW_BY_DEFAULT = False\n"
        f"if {test}:\n    OLD(a)"
    )
    assert sites(tmp_path, code, STUB) == 0
    assert sites(tmp_path, code, STUB, target=(1, 7)) == 1


def attempt(body, caught, handler):
    return f"try:\n    {body}\nexcept {caught}:\n    {handler}\n"


@pytest.mark.parametrize(
    ("code", "guarded"),
    [
        ("if hasattr(torch, 'solve'): OLD(a)", [REMOVED]),
        ("if not hasattr(torch, 'linalg'): OLD(a)", ANY),
        ("if 'torch.linalg' not in sys.modules: OLD(a)", ANY),
        ("f = getattr(torch.linalg, 'solve', None) or OLD", ANY),
        ("f = getattr(torch.linalg, 'solve', OLD)", [STUB, DEPRECATED]),
        ("f = getattr(torch.linalg, 'solve', None)\nif f is None: OLD(a)", ANY),
        ("def f():\n    if V >= '1.8': return\n    OLD(a)", ANY),
        ("def f():\n    if V < '1.8': pass\n    else: raise E\n    OLD(a)", ANY),
        (f"def f():\n try: return {NEW}\n except AttributeError: pass\n OLD(a)", ANY),
        ("@pytest.mark.skipif(V >= '1.8')\ndef test(): OLD(a)", ANY),
        ("if torch.version.cuda < '1.8': OLD(a)", []),
        ("if sys.version_info < (1, 8): OLD(a)", []),
        ("if compare('1.8', V) < 0: OLD(a)", []),
        ("if int(V.replace('.', '')) > 180: OLD(a)", []),
        ("DEBUG = False\nif DEBUG: OLD(a)", []),
        ("ON = False\nif a:\n    ON = True\nif ON: OLD(a)", []),
        (attempt("OLD(a)", "AttributeError", NEW), [REMOVED]),
        (attempt("OLD(a)", "RuntimeError", NEW), [STUB]),
        (attempt("OLD(a)", "Exception", NEW), [REMOVED, STUB]),
        (attempt("f = OLD", "Exception", "f = torch.linalg.solve"), [REMOVED]),
        (attempt("OLD(a)", "RuntimeError", "torch.pinverse(a)"), []),
        (attempt("OLD(a)", "Exception", "pass"), []),
        (attempt("OLD(a.b)", "AttributeError", "pass"), []),
        (attempt(NEW, "AttributeError", "OLD(a)"), ANY),
        (attempt(NEW, "RuntimeError", "OLD(a)"), []),
        (attempt("from torch import solve", "ImportError", "solve = mine") + "solve(a)", [REMOVED]),
        (attempt("import torch.linalg; N = 1", "ImportError", "N = 0") + "N or OLD(a)", ANY),
        ("with pytest.raises(AttributeError): OLD(a)", [REMOVED]),
        ("with pytest.raises(AttributeError): mine(OLD(a))", []),
        ("with self.assertRaisesRegex(RuntimeError, 'was removed'): OLD(a)", [STUB]),
        ("with pytest.raises(RuntimeError, match='singular'): OLD(a)", []),
        ("self.assertRaises(RuntimeError, lambda: OLD(a))", [STUB]),
        ("with pytest.warns(UserWarning): OLD(a)", [DEPRECATED]),
        ("with pytest.warns(UserWarning): mine(OLD(a))", []),
        ("with pytest.deprecated_call(): check(OLD(a))", [DEPRECATED]),
    ],
)
def test_a_guard_holds_only_for_what_the_old_form_really_does(tmp_path, code, guarded):
    assert [fate for fate in ANY if not sites(tmp_path, code, fate)] == list(guarded)


def test_a_retry_is_no_guard_but_a_retry_without_a_new_keyword_is(tmp_path):
    assert sites(tmp_path, attempt("OLD(a)", "Exception", "OLD(a + 1)"), STUB) == 2
    assert sites(tmp_path, attempt("OLD(a, new=1)", "TypeError", "OLD(a)"), REJECTED) == 0


def test_the_library_may_define_its_old_name(tmp_path):
    (tmp_path / "torch").mkdir()
    (tmp_path / "torch" / "__init__.py").touch()
    code = "def solve(a):\n    return OLD(a)\ndef other(a):\n    return OLD(a)"
    assert sites(tmp_path, code, DEPRECATED, file="torch/tensor.py") == 1
    assert sites(tmp_path, code, DEPRECATED) == 2
