"""What becomes a site, for rules that only replace text."""

import ast

import pytest

from codemods.codebase import Codebase
from codemods.edits import Draft
from codemods.model import Edit, Finding, Fix, Safety
from codemods.registry import builtin_rules
from migrate.sources import FileReader
from migrate.steps import Step
from migrate.verify.lines.planning import plan_sites
from migrate.verify.lines.site import Site, Unchecked
from tests.migrate.verify.lines.planning_oracle import Replace, node_at, plan

HEADER = "import numpy as np, torch, lib\n"


@pytest.fixture
def rewrite(tmp_path):
    def run(source, *rules, name="case.py"):
        rules = [Replace(*each) for each in rules] or builtin_rules()
        return plan(tmp_path, f"{HEADER}{source}\n", rules, name)

    return run


def forms(entries):
    return [f"{each.old.code} -> {each.new.code}" for each in entries]


@pytest.mark.parametrize(
    ("source", "old", "new", "expected"),
    [
        ("y = lib.f(a.t(), 1) + 2", "lib.f", "lib.g", "lib.f(arg1, 1) -> lib.g(arg1, 1)"),
        ("lib.f(a, b)", "a, b", "b, a", "lib.f(a, b) -> lib.f(b, a)"),
        ("y = lib.f(a, k=1)", "k=", "n=", "lib.f(a, k=1) -> lib.f(a, n=1)"),
        ("y = a.sum((0, 1))", "1", "2", "a.sum((0, 1)) -> a.sum((0, 2))"),
        ("y = a[i + 2 : 1]", "1", "3", "a[arg1:1] -> a[arg1:3]"),
        ("y = a[i]", "[i]", "[tuple(i)]", "a[i] -> a[tuple(i)]"),
        ("y = a[ix]", "ix", "tuple(ix)", "a[ix] -> a[tuple(ix)]"),
        ("y = np.f(copy=cc)", "cc", "cc or None", "np.f(copy=cc) -> np.f(copy=cc or None)"),
        ("y = float(s.a)", "s.a", "s.a.item()", "float(arg1) -> float(arg1.item())"),
        ("print(lib.f(a))", "lib.f(a)", "lib.f(a) + 1", "lib.f(a) -> lib.f(a) + 1"),
        ("ys.append(lib.f(a))", "lib.f(a)", "-lib.f(a)", "lib.f(a) -> -lib.f(a)"),
        ("y = 2 + a / b", "a / b", "(a / b).long()", "2 + a / b -> 2 + (a / b).long()"),
        ("y = 2 * lib.f(a)", "lib.f(a)", "a + 1", "2 * lib.f(a) -> 2 * a + 1"),
        ("check(np.NaN)", "NaN", "nan", "np.NaN -> np.nan"),
        ("y = a.astype(np.int)", "np.int", "int", "a.astype(np.int) -> a.astype(int)"),
        ("y = lib.f(*a.b, **k)", "lib.f", "lib.g", "lib.f(*arg1, **k) -> lib.g(*arg1, **k)"),
        ("y = lib.f(arg1, a.b)", "lib.f", "lib.g", "lib.f(arg1, arg2) -> lib.g(arg1, arg2)"),
        ("y = lib.f(a).u", "lib.f", "lib.g", "lib.f(a).u -> lib.g(a).u"),
        ("y = lib.f(a).abs()", "lib.f", "lib.g", "lib.f(a) -> lib.g(a)"),
        ("y = lib.f(a)[0]", "f(a)[0]", "g(a)", "lib.f(a)[0] -> lib.g(a)"),
        ("s.a[mm] = v + 1", "mm", "mm.bool()", "arg2[mm] = arg1 -> arg2[mm.bool()] = arg1"),
        ("a.itemset(i, v)", ".itemset(i, v)", "[i] = v", "a.itemset(i, v) -> a[i] = v"),
        ("s.n /= 2", " /= 2", ".div_(2)", "arg1 /= 2 -> arg1.div_(2)"),
        ("n /= 2", "/=", "//=", "n /= 2 -> n //= 2"),
        ("y = f'é{lib.f(a):{lib}}'", "lib.f", "lib.g", "lib.f(a) -> lib.g(a)"),
        ("def f(x=lib.f(a)): ...", "lib.f", "lib.g", "lib.f(a) -> lib.g(a)"),
        ("async def f(): lib.f(await a)", "lib.f", "lib.g", "lib.f(arg1) -> lib.g(arg1)"),
        ("with lib.f(a) as b: ...", "lib.f", "lib.g", "lib.f(a) -> lib.g(a)"),
    ],
)
def test_the_extent_of_a_site(rewrite, source, old, new, expected):
    assert forms(rewrite(source, (old, new))) == [expected]


def test_operands_that_are_dropped_repeated_or_new(rewrite):
    change = "f(a.t(), upper=self.flag)", "g(a.t(), a.t(), eps)"
    (site,) = rewrite("y = lib.f(a.t(), upper=self.flag)", change)
    found = [(each.source, len(each.at)) for each in site.operands]
    assert found == [("a.t()", 2), ("self.flag", 0), ("eps", 1)]


def test_equal_operands_pair_in_order(rewrite):
    (site,) = rewrite("y = lib.f(next(it), next(it))", ("lib.f(", "lib.g(0, "))
    assert [[at[-1] for at in each.at] for each in site.operands] == [[1], [2]]


def test_nothing_escapes_a_comprehension(rewrite):
    (site,) = rewrite("y = lib.f(g(x.t(), s.k) for x in s.xs)", ("lib.f", "lib.g"))
    assert {each.source for each in site.operands} == {"g", "s", "s.xs"}


def test_imports_are_absolute_and_imported_objects_are_operands(rewrite):
    source = "from torch import qr as q, float32\nfrom conf import EPS\ny = q(EPS, float32, 1)"
    (site,) = rewrite(source, (", 1)", ", 2)"))
    assert site.old.imports == {"q": "torch.qr", "float32": "torch.float32"}
    assert [each.source for each in site.operands] == ["EPS"]


def test_a_changed_import_is_checked_at_each_call(rewrite):
    source = "from lib import old\nold(a)\ndef f(old): return old(b)\ny = old(c)"
    sites = rewrite(source, ("from lib import old", "from other import new as old"))
    assert forms(sites) == ["old(a) -> old(a)", "old(c) -> old(c)"]
    assert (sites[0].old.imports, sites[0].new.imports) == (
        {"old": "lib.old"},
        {"old": "other.new"},
    )
    assert [each.is_discarded for each in sites] == [True, False]


@pytest.mark.parametrize("outer", [("lib.f", "lib.F"), ("lib.f(lib.G(a))", "lib.F(lib.G(a), 1)")])
def test_nested_sites_are_separate(rewrite, outer):
    first, second = rewrite("y = lib.f(lib.g(a))", outer, ("lib.g", "lib.G"))
    assert (first.old.code, second.old.code) == ("lib.f(arg1)", "lib.g(a)")
    assert first.operands[0].at == (second.at,)
    assert [len(first.fixes), len(second.fixes)] == [1, 1]


def test_fixes_that_share_an_import_keep_their_own_sites(rewrite):
    source = "from torch.cuda.amp import GradScaler, autocast\nGradScaler()\nwith autocast(): ..."
    site, unchecked = rewrite(source)
    assert [fix.rule for fix in site.fixes] == ["torch/GradScaler"]
    assert [fix.rule for fix in unchecked.fixes] == ["torch/autocast"]


def test_successive_rewrites_share_a_site(rewrite):
    (site,) = rewrite("y = lib.f(a)", ("lib.f(a)", "lib.g(a).T"), ("lib.g", "lib.h"))
    assert (forms([site]), len(site.fixes)) == (["lib.f(a) -> lib.h(a).T"], 2)


def test_a_site_that_the_outer_rewrite_drops_joins_it(rewrite):
    rules = ("lib.g", "lib.G"), ("lib.f(a, lib.G(b))", "lib.F(a)")
    (site,) = rewrite("y = lib.f(a, lib.g(b))", *rules)
    assert (forms([site]), len(site.fixes)) == (["lib.f(a, lib.g(b)) -> lib.F(a)"], 2)


@pytest.mark.parametrize(
    ("body", "also", "expected"),
    [
        ("x, _ = lib.f(a)", [("x, _", "x")], ["lib.f(a)[0]"]),
        ("*_, x = lib.f(a)", [("*_, x", "x")], ["lib.f(a)[-1]"]),
        ("r = lib.f(a); r[1]; r.u", [("r[1]", "r"), ("r.u", "r")], ["lib.f(a)[1]", "lib.f(a).u"]),
        ("r = lib.f(a); r[0]; r[1]", [("r[0]", "r")], ["lib.f(a)[0]", "lib.f(a)"]),
        (
            "q, r = lib.f(a)",
            [("q, r", "r, q")],
            ["(lambda items: (items[1], items[0]))(lib.f(a))"],
        ),
    ],
)
def test_projections(rewrite, body, also, expected):
    sites = rewrite(f"def f(a):\n    {body}", ("lib.f", "lib.g", also))
    assert forms(sites) == [f"{each} -> lib.g(a)" for each in expected]


def test_dropping_a_live_target_is_no_projection(rewrite):
    source = "def f(a):\n    x, y = lib.f(a)\n    return x + y"
    (entry,) = rewrite(source, ("lib.f", "lib.g", [("x, y", "x")]))
    assert "which variables" in entry.reason


def test_dead_targets_are_unused(rewrite):
    (site,) = rewrite("def f(a):\n    q, r, _ = lib.f(a)\n    return r", ("lib.f", "lib.g"))
    assert site.unused == {0, 2}


@pytest.mark.parametrize(
    ("source", "old", "new", "expected"),
    [
        ("y = s.a.ptp(b.max())", "s.a.ptp(", "np.ptp(s.a, ", [("arg1", "ptp")]),
        ("y = x.add(2, y)", "2, y", "y, alpha=2", [("x", "add")]),
        ("y = x / n", "/", "//", [("x", "__truediv__")]),
        ("y = 1 - x", "1 - x", "~x", [("x", "__rsub__")]),
        ("x[mm] = 0", "mm", "mm.bool()", [("x", "__setitem__")]),
        ("y = x.astype(np.int)", "np.int", "int", []),
    ],
)
def test_methods(rewrite, source, old, new, expected):
    (site,) = rewrite(source, (old, new))
    assert list(site.methods) == expected


def test_the_forms_run_with_their_helpers(rewrite):
    (site,) = rewrite("y = np.issctype(kinds[0])")
    scope = {name: __import__(module) for name, module in site.new.imports.items()}
    exec(site.new.definitions, scope)
    assert [eval(site.new.code, scope | {"arg1": each}) for each in (int, list)] == [True, False]


def test_the_old_async_keyword_parses(rewrite):
    (site,) = rewrite("y = torch.ones(2).cuda(async=True)")
    assert site.old.code == "arg1.cuda(**{'async': True})"


@pytest.mark.parametrize(
    ("source", "old", "new", "reason"),
    [
        ("def f(aa): ...", "(aa)", "(aa, b=1)", "definition"),
        ("from lib import old", "import old", "import new", "only an import"),
        ("def f(a: list[np.int]): ...", "np.int", "int", "annotation"),
        ("with lib.f(a): ...", "lib.f", "lib.g", "`with` item"),
        ("def f(): lib.f(a)", "lib.f(a)", "lib.g((yield a))", "`yield`"),
        ("y = lib.f((n := g()), n)", "lib.f", "lib.g", "`:=`"),
        ("@torch.jit.script\ndef f(a): lib.f(a)", "lib.f", "lib.g", "compiles"),
        ("from numba import njit\n@njit()\ndef f(a): lib.f(a)", "lib.f", "lib.g", "compiles"),
        ("match a:\n    case np.NaN: ...", "NaN", "nan", "pattern"),
        ("y = map(lib.f, a)", "lib.f", "lambda x: x", "passed on"),
        ("kind = 'Int32'", "Int32", "int32", "where it is used"),
        ("print(mm)", "mm", "mm.bool()", "where it is used"),
        ("a = 1; y = lib.f(a)", "y = lib.f(a)", "t = a.t(); y = lib.g(t)", "adds or removes"),
        ("y = 1  # old", "old", "new", "no expression"),
    ],
    ids=lambda value: value[:20],
)
def test_unchecked(rewrite, source, old, new, reason):
    (entry,) = rewrite(source, (old, new))
    assert isinstance(entry, Unchecked)
    assert reason in entry.reason


def test_a_deep_expression_is_unchecked(tmp_path):
    before = Draft("y = lib.f(a)" + " + a" * 600)
    edit, path = Edit(8, 9, "g"), tmp_path / "case.py"
    finding = Finding("rule", path, 4, 12, "", Safety.SAFE, Fix((edit,)))
    codebase = Codebase(tmp_path, [path], FileReader(), {path: before.text})
    (entry,) = plan_sites(path, [Step(before, (finding,), before.edited([edit]))], codebase)
    assert "too deeply" in entry.reason


def test_a_field_that_keeps_its_label_is_an_ordinary_site(rewrite):
    assert forms(rewrite("y = f'{np.alltrue(a)=}'")) == ["np.alltrue(a) -> np.all(a)"]


def test_a_stub_is_unchecked(rewrite):
    (entry,) = rewrite("y = np.NaN", ("NaN", "nan"), name="case.pyi")
    assert "stub" in entry.reason


def test_a_changed_signature_points_at_the_first_statement_of_the_body(rewrite):
    (entry,) = rewrite("def f(aa):\n    'Text.'\n    return 1", ("(aa)", "(aa, b=1)"))
    tree = ast.parse(f"{HEADER}def f(aa, b=1):\n    'Text.'\n    return 1")
    assert isinstance(node_at(tree, entry.at), ast.Return)


def test_a_removed_statement_leaves_its_neighbours_checked(rewrite):
    entries = rewrite("lib.f(a)\nx.v = 1\nlib.f(b)", ("x.v = 1\n", ""), ("lib.f", "lib.g"))
    assert [type(each) for each in entries] == [Site, Site, Unchecked]
