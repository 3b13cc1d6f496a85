"""Inputs of the kinds on which `python -m benchmarks.fuzz` once failed."""

import ast
import json
import tracemalloc
from pathlib import Path

import pytest

from migrate import rewrite_source
from migrate.errors import UserError
from tests.commands import invoke, report

OLD = ("--written-for", "numpy=1.19")


@pytest.fixture(autouse=True)
def _project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def migrated(name, before, *options):
    Path(name).write_bytes(before.encode())
    assert report("run", "--unsafe-fixes", *options)[1]["errors"] == []
    return Path(name).read_bytes().decode()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("torch.qr(a \\\n, False)", 'torch.linalg.qr(a, \\\n mode="complete")'),
        ("torch.qr((a)  # all, too\n)", "torch.linalg.qr((a)  # all, too\n)"),
        ("torch.qr(m[f'{d['k']}'], False)", """torch.linalg.qr(m[f'{d['k']}'], mode="complete")"""),
        ("torch.qr(m[t'{k}'], False)", """torch.linalg.qr(m[t'{k}'], mode="complete")"""),
    ],
)
def test_arguments_keep_their_odd_layout_and_newer_syntax(before, after):
    assert migrated("a.py", f"import torch\nq, r = {before}\n") == f"import torch\nq, r = {after}\n"


def test_an_integer_with_underscores_gets_parentheses_before_a_dot():
    rule = '[[rules]]\nname = "lib/bits"\ncall = "lib.bits(x)"\nrewrite = "x.bit_length()"'
    Path("tensor-migrate.toml").write_text(rule)
    assert "(1_000).bit_length()" in migrated("a.py", "import lib\nlib.bits(1_000)\n")


def test_a_literal_of_the_wrong_type_does_not_fail_the_rule():
    assert "torch.fft.rfftn(x" in migrated("a.py", "import torch\ntorch.rfft(x, [3])\n")


@pytest.mark.parametrize(
    ("name", "code", "suffix"),
    [
        ("a.py", "class A:\n    @staticmethod\n    def make():\n        return 1\n", ""),
        ("a.h", "struct A {\n  static int make() { return 1; }\n};\n", ".h"),
    ],
)
def test_a_destination_that_is_too_long_for_a_file_is_an_error(name, code, suffix):
    Path(name).write_text(code)
    status, result = report("move-method", "A.make", "m" * 300 + suffix)
    assert status == 2
    assert "too long" in result["errors"][0]["message"]


def test_nesting_that_only_the_imports_meet_costs_one_file():
    deep = f"import numpy as np\nf = {'lambda: ' * 400}np\nnp.float\n"
    Path("deep.py").write_text(deep)
    Path("fine.py").write_text("import numpy as np\nnp.NaN\n")
    status, result = report("run")
    assert (status, [each["path"] for each in result["errors"]]) == (2, ["deep.py"])
    assert Path("deep.py").read_text() == deep
    assert Path("fine.py").read_text() == "import numpy as np\nnp.nan\n"


def test_a_baseline_with_an_impossible_path_is_an_error():
    finding = {"path": "\ud800", "rule": "numpy/in1d", "code": "", "count": 1}
    Path("old.json").write_text(json.dumps({"version": 1, "findings": [finding]}))
    with pytest.raises(UserError, match=r"old\.json: finding 1"):
        invoke("check", "--baseline", "old.json")


def test_a_flag_that_is_passed_twice_is_refused():
    Path("a.py").write_text("def f(on=True):\n    return on\n\n\nf(True, on=True)\n")
    status, result = report("remove-flag", "f.on=True", "--unsafe-fixes")
    assert status == 1
    assert "twice" in result["findings"][0]["message"]


@pytest.mark.parametrize("gap", ["\f", "\n", " \\\n", "  # why, then\n"])
@pytest.mark.parametrize("first", ["", "\n"])
@pytest.mark.parametrize("old", ["NaN", "float_ as real"])
def test_an_import_may_have_its_comma_apart(first, old, gap):
    uses = f"{old.split()[-1]}, zeros"
    after = migrated("a.py", f"from numpy import ({first}{old}{gap}, zeros)\nkept = {uses}\n")
    assert after.count("# why, then") == gap.count("#")
    exec(after, {})


def test_new_imports_at_the_end_of_a_block_and_below_it_do_not_cross():
    imports = "if c:\n    import torch\nimport torch.nn as nn\ntorch = 0\n"
    after = migrated("a.py", f"{imports}def f(b, a):\n    return torch.solve(b, a)\n")
    assert "    import torch as torch_2\nimport collections\n" in after


def test_a_dispatch_macro_without_arguments_gets_no_stray_comma():
    assert "(at::kHalf)" in migrated("a.cpp", "void f() { AT_DISPATCH_ALL_TYPES_AND_HALF(); }\n")


def test_nesting_that_stops_a_refactoring_names_the_file():
    Path("a.py").write_text("class A:\n    def old(self): ...\n")
    Path("deep.py").write_text(f"from a import A\nf = {'lambda: ' * 900}A().old()\n")
    status, result = report("rename-method", "A.old", "new")
    assert (status, [each["path"] for each in result["errors"]]) == (2, ["deep.py"])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("def f():\n    {}\n", "def f():\n    pass  # why\n"),
        ("x = 1; {}\n", "x = 1  # why\n"),
        ('{}; x = """\n"""\n', 'x = """\n"""  # why\n'),
    ],
)
def test_the_comment_inside_a_removed_import_stays(before, after):
    removed = "from torch.autograd.gradcheck import (  # why\n    zero_gradients)"
    assert migrated("a.py", before.format(removed)) == after


def test_a_local_import_goes_although_its_name_is_exported():
    before = "__all__ = ['product']\ndef f(x):\n    from numpy import product\n"
    assert "import product" not in migrated("a.py", f"{before}    return product(x)\n")


def test_a_test_beside_code_that_does_not_parse_does_not_fail_the_rule():
    code = "void f(at::Tensor x) { if (x.is_variable() && p->q uires_grad()) g(); }\n"
    migrated("a.cpp", code, "--select", "aten/is_variable")


def test_a_receiver_of_a_nameless_type_does_not_fail_the_rule():
    migrated("a.cpp", "void f() { if ({}.is_variable()) g(); }\n", "--select", "aten/is_variable")


def test_a_method_without_a_definition_is_refused_beside_an_unclear_use():
    handle = "struct Box {\n  void b() {}\n  Impl* impl_;\n};\n"
    Path("a.h").write_text(f"struct Impl {{ void a(); }};\n{handle}void f() {{ unknown.b(); }}\n")
    assert report("move-method", "Impl::a,b", "Box")[0] == 1


def test_a_pattern_with_endless_alternatives_is_an_error():
    Path("tensor-migrate.toml").write_text(f"exclude = ['{'{a,b}' * 60}']")
    with pytest.raises(UserError, match=r"tensor-migrate\.toml: exclude: .* too many"):
        invoke("check")


def test_a_long_dotted_name_takes_little_memory():
    code = f"import numpy as np\nnp.array([300], dtype=np{'.T' * 600}.int8)\n"
    migrated("a.py", "import numpy as np\nnp.array([300], dtype=np.T.int8)\n", *OLD)  # Imports.
    Path("a.py").write_text(code)
    tracemalloc.start()
    try:
        report("check", *OLD)
        assert tracemalloc.get_traced_memory()[1] < 30 * 2**20
    finally:
        tracemalloc.stop()


def test_a_list_among_the_lengths_of_a_sparse_tensor_does_not_end_the_run():
    assert "size=[[], 3]" in migrated("a.py", "import torch\ntorch.sparse.DoubleTensor([], 3)\n")


@pytest.mark.parametrize(("kind", "destination"), [("static", "make.h"), ("", "Box")])
def test_a_method_that_is_too_deep_to_move_is_refused(kind, destination):
    method = f"{kind} int make() {{ return {'f(' * 600}1{')' * 600}; }}"
    Path("a.h").write_text(f"struct Impl {{ {method} }};\nstruct Box {{ Impl* impl_; }};\n")
    status, result = report("move-method", "Impl::make", destination)
    assert status == 1
    assert "nested too deeply" in result["findings"][0]["message"]


def test_a_namespace_with_a_continuation_line_is_opened_anew_without_it():
    Path("a.h").write_text("namespace lib\\\n{\nstruct A { static int f() { return 1; } };\n}\n")
    assert report("move-method", "A::f", "f.h")[0] == 0
    assert "namespace lib {" in Path("f.h").read_text()


def test_an_alias_counts_as_python_normalises_it():
    assert migrated("a.py", "import numpy as \ufb01\nfi.NaN\n").endswith("fi.nan\n")


def test_a_global_made_by_a_renamed_import_is_followed_into_a_function():
    head = "import torch\nfrom torch import ByteTensor as old\nmask = old([1, 0])\n"
    Path("a.py").write_text(f"{head}v = torch.ones(2)\n\n\ndef f():\n    return v[mask]\n")
    findings = report("check", "--written-for", "torch=1.0")[1]["findings"]
    assert "torch/uint8-mask" in [each["rule"] for each in findings]


def test_a_folder_whose_name_is_no_identifier_is_not_imported():
    Path("my-code").mkdir()
    method = "class A:\n    @staticmethod\n    def make():\n        return size\n"
    Path("my-code/a.py").write_text(f"from . import *\n\n\n{method}")
    report("move-method", "A.make", "factory", "my-code")
    for file in Path().rglob("*.py"):
        ast.parse(file.read_text())


def test_a_site_at_the_start_of_a_long_chain_is_fixed():
    chain = ".real" * 100
    assert migrated("a.py", f"import numpy as np\nnp.NaN{chain}\n").endswith(f"np.nan{chain}\n")


def test_an_undecodable_file_that_calls_a_method_does_not_hold_up_its_neighbour():
    Path("b.py").write_bytes(b"x.ptp()  # \xc3\n")
    Path("a.py").write_text("import numpy as np\n\n\ndef f(x):\n    return x.ptp()\n")
    assert {each["path"] for each in report("run", "--unsafe-fixes")[1]["errors"]} <= {"b.py"}
    assert "np.ptp(x)" in Path("a.py").read_text()


def test_a_default_on_a_continuation_line_becomes_a_local():
    handle = "struct Box {\n  int add() { return impl_->add(); }\n  Impl* impl_;\n};\n"
    Path("a.h").write_text(f"struct Impl {{ int add(int n = \\\n2) {{ return n; }} }};\n{handle}")
    assert report("move-method", "Impl::add", "Box")[0] == 0
    assert "int n = 2;" in Path("a.h").read_text()


@pytest.mark.parametrize(
    ("name", "before", "kept"),
    [
        ("a.py", "import torch\nmatch x:\n    case v.volatile: pass\n", "case v.volatile"),
        ("a.py", "import torch\ntorch.testing.assert_allclose(a, b, 0, {})\n", "{}"),
        ("a.py", "import torch\ntorch.chain_matmul(a, b, *c or d)\n", "[a, b, *(c or d)]"),
        ("a.py", "import numpy\n(numpy  # why\n).sctypes.items()\n", "# why"),
        ("a.cpp", "extern THCState* state; extern THCState* state;\nint n;\n", "int n;"),
        ("a.cpp", "int n = THCRoun\xa0 + 1;\n", "THCRoun\xa0"),
    ],
)
def test_a_site_in_an_odd_place_is_no_error(name, before, kept):
    assert kept in migrated(name, before)


def test_an_import_of_six_stays_while_another_file_takes_it():
    Path("b.py").write_text("from a import old\nkept = old\n")
    assert "_six" in migrated("a.py", "from torch import _six as old\n")


def test_a_release_of_thousands_of_digits_is_no_traceback():
    Path("requirements.txt").write_text(f"numpy=={'9' * 5000}\n")
    assert "np.nan" in migrated("a.py", "import numpy as np\nnp.NaN\n")
    with pytest.raises(UserError, match="is not a version"):
        invoke("check", "--target", f"numpy={'9' * 5000}")


def test_an_old_name_that_one_import_lists_twice():
    result = rewrite_source("from numpy import (\n    NaN,  # a\n    NaN,  # b\n)\nx = NaN\n")
    names = {}
    exec(result.text, names)
    assert (names["x"] != names["x"], result.text.count("#")) == (True, 2)
