"""Screening and lazy parsing never change the findings."""

import ast
import io
import textwrap
import tokenize

import pytest

from codemods.packs.inputs import program
from codemods.python import parts
from codemods.registry import declarations
from migrate.engine import locate
from tests import projects
from tests.codemods.fixtures import FIXTURES
from tests.commands import report
from tests.migrate.engine.unscreened import both_ways

FILLER = '\n\ndef other():\n    """Text.\n\ndef hidden():\n    """\n'


@pytest.fixture(autouse=True)
def always_lazy(monkeypatch):
    """Also where a site is so likely that the engine would parse the whole file at once."""
    monkeypatch.setattr(locate, "_is_about_a_rare_name", lambda rule: False)


def _split(code):
    """The imports and the other statements."""
    statements = [ast.unparse(each) + "\n" for each in ast.parse(code).body]
    imports = [each for each in statements if each.startswith(("import ", "from "))]
    return "".join(imports), [each for each in statements if each not in imports]


def _function(statements):
    return "def main():\n" + textwrap.indent("".join(statements), "    ") + FILLER


def in_a_method(code):
    imports, rest = _split(code)
    return f"{imports}class Case:\n{textwrap.indent(_function(rest), '    ')}"


def over_globals(code):
    imports, rest = _split(code)
    return imports + "".join(rest[:-1]) + _function(rest[-1:])


def spaced_out(code):
    """With a space between all tokens, and a comment and a line break wherever brackets allow."""
    pieces, depth, last = [], 0, 0
    text = in_a_method(code)
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.string.strip() or token.type == tokenize.NEWLINE:
            gap = " # ] '\n" + " " * 20 if depth else " "
            pieces += gap if token.start[0] == last else " " * token.start[1], token.string
            depth += (token.string in ("(", "[", "{")) - (token.string in (")", "]", "}"))
            last = token.end[0]
    return "".join(pieces)


def _compare(root, is_old=False):
    """The number of findings, which must be the same both ways."""
    results = list(both_ways(root, sorted(root.rglob("*.py")), is_old))
    assert {path.name: found for path, wanted, found in results if found != wanted} == {}
    return sum(len(wanted) for _, wanted, _ in results)


@pytest.mark.parametrize("form", [in_a_method, over_globals, spaced_out])
def test_examples_of_rules_with_clues(form, tmp_path):
    rules = [each for each in declarations() if each.clues]
    codes = {program(x.pack, example.code): x.name for x in rules for example in x.examples}
    for number, (code, name) in enumerate(codes.items()):
        (tmp_path / f"{name.replace('/', '_')}_{number}.py").write_text(form(code))
    assert _compare(tmp_path, is_old=True) > len(codes)


@pytest.mark.parametrize("pack", ["cupy", "numpy", "numpy_silent", "torch", "torch_silent"])
def test_fixtures(pack, tmp_path):
    for fixture in (FIXTURES / pack).glob("*.py"):
        before = fixture.read_text().partition("# --- after ---")[0]
        (tmp_path / f"case_{fixture.name}").write_text(before)
    assert _compare(tmp_path, is_old=True) > 5


RELAYS = """
# file: lib/__init__.py
# file: lib/compat.py
import numpy as backend
from numpy import *
from torch import qr
class Holder:
    module = backend
# file: lib/either.py
import cupy, numpy
xp = cupy if cupy.is_available() else numpy
"""
SPELLINGS = [
    "import numpy as n\nn.NaN",
    "import os, numpy as n; n.NaN",
    "if True: import numpy as n\nn.NaN",
    "import \\\n numpy \\\n as n\nn.NaN",
    "import numpy as n\n(n).NaN",
    "import numpy as n\n(n  # first\n  .  # second\n  NaN)",
    "import numpy as n\nn \\\n .NaN",
    "import numpy as n\nx = ...\nn.NaN",
    "import numpy as n\nx = 1.\nn.NaN",
    "import numpy as n\nf'''\n{n.NaN}\n'''",
    'import numpy as n\ns = \'"""\'; n.NaN; t = \'"""\'',
    "import numpy as n\ns = '#'; n.NaN",
    "import numpy as n\ndef f(x: 'n.float'): pass",
    "import numpy as n\na = b = n\nb.NaN",
    "import numpy as n\ndef f():\n    b = a\n    return b.NaN\na=n",
    "import numpy as n\na: object = (\n    n\n)\na.NaN",
    "import numpy as n\nsize, a = len('x'), n\na.NaN",
    "import numpy as n\n(a, size) = (\n    n,\n    1,\n)\na.NaN",
    "import numpy as n\nif (a := n): a.NaN",
    "import numpy as n\nclass A:\n    m = n\nA.m.NaN",
    "import numpy as n\ndef f():\n    global a\n    a = n\ndef g():\n    return a.NaN",
    "import cupy as c\ndef f(x):\n    xp = c.get_array_module(x)\n    return xp.float",
    "from numpy import (  # (names)\n    nan,\n    NaN as bad,\n)",
    "from numpy import*\ndef f():\n    return NaN",
    "from numpy import *\ndef f(a):\n    return linalg.matrix_rank(M=a)",
    "from numpy import array as make\ndef f():\n    return make([1], copy=False)",
    "import numpy as n\narray = n.array\ndef f():\n    return array([1], copy=False)",
    "import numpy as n\nn.array([1], \\\n copy=False)",
    "import numpy as n\nn.maximum(a, b, c==d)",
    "import numpy as n\nn.dstack([a].values())",
    "from numpy.dual import inv",
    "from lib import compat\ncompat.backend.NaN",
    "from lib.compat import Holder\nHolder.module.NaN",
    "from lib.compat import *\nbackend.NaN",
    "import lib.compat\nlib.compat.NaN",
    "from .compat import backend as b\nb.NaN",
    "from . import compat\nm = compat.backend\nm.NaN",
    "from .compat import qr\nqr(x)",
    "from .either import xp\nxp.float",
]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_every_way_to_reach_an_old_name(newline, tmp_path):
    projects.write(tmp_path, RELAYS)
    paths = [tmp_path / "lib" / f"case{number}.py" for number in range(len(SPELLINGS))]
    for path, code in zip(paths, SPELLINGS, strict=True):
        path.write_bytes((code + FILLER).replace("\n", newline).encode())
    results = zip(SPELLINGS, both_ways(tmp_path, paths), strict=True)
    assert [code for code, (_, wanted, found) in results if not wanted or found != wanted] == []


def test_only_what_can_matter_is_parsed(tmp_path, monkeypatch):
    parsed, parse = [], parts.parse
    monkeypatch.setattr(parts, "parse", lambda *given: parsed.append(given[1]) or parse(*given))
    projects.write(
        tmp_path,
        """
        # file: everyday.py
        import math, numpy as np, torch
        def everyday(x, seen):
            "np.NaN was gone."  # torch.symeig(x)
            seen.add(x.float())
            return np.array(x.y), math.inf, torch.int
        # file: candidate.py
        import numpy as np
        def near():
            return float(np.zeros(1).sum())
        def far():
            return 'distant'
        """.replace('"np.NaN was gone."', '"""Once np.NaN\n            stood here."""'),
    )
    assert report("check", tmp_path, "--no-cache")[0] == 0
    text = "".join(parsed)
    assert ("zeros" in text, "distant" in text, "seen" in text) == (True, False, False)


@pytest.mark.parametrize("site", ["np.NaN", "float(np.zeros(1))", "np.array(x, copy=0"])
def test_a_file_with_a_site_must_parse_as_a_whole(site, tmp_path):
    code = f"import numpy as np\ndef a():\n    {site}\ndef b():\n    print 'old'\n"
    (tmp_path / "old.py").write_text(code)
    status, found = report("check", tmp_path, "--no-cache")
    assert (status, found["findings"], len(found["errors"])) == (2, [], 1)


def test_a_broken_definition_in_another_file_costs_no_finding(tmp_path):
    projects.write(
        tmp_path,
        """
        # file: maker.py
        def make():
            print 'old'
        # file: user.py
        import torch, maker
        def use(x: torch.Tensor):
            return maker.make().add_(2, x), x.add_(2, x)
        """,
    )
    assert _compare(tmp_path) == 2
