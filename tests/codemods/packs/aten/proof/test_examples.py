"""Every fix of the `aten` pack compiles, and the check that says so can fail."""

import pytest

from codemods.cpp.suffixes import SUFFIXES
from codemods.cpp.upgrade import Example, Site, Upgrade
from codemods.model import Edit, Fix, Import
from codemods.registry import cpp_upgrades
from tests.codemods.fixtures import FIXTURES
from tests.codemods.packs.aten.proof import checks
from tests.codemods.packs.aten.proof.compilers import Gcc, Nvcc

CASES = checks.cases_of(*cpp_upgrades())


def replacing(new, *headers, code="int f(at::Tensor x) { return OLD; }", is_cuda=False):
    """The case of a rule that writes `new` for `OLD`."""

    def find(source, codebase):
        for match in source.search(r"\bOLD\b"):
            fix = Fix((Edit(*match.span(), new),), tuple(map(Import, headers)))
            yield Site(*match.span(), fix if new else None)

    upgrade = Upgrade(name=f"test/{new}", summary="", triggers=("OLD",), find=find)
    return checks.Case(upgrade, Example(code, is_cuda))


def planted(is_cuda):
    """Cases of made-up rules, each with the complaint that it must draw."""
    ceil_div = "at::ceil_div(1, 2)"
    template = "template <class T> void g(T t) { OLD; }\nvoid f(at::Tensor x) { g(x); }"
    return {
        replacing("x.dim()", is_cuda=is_cuda): None,
        replacing("x.no_such_method()", is_cuda=is_cuda): "no_such_method",
        replacing("g()", code="[[deprecated]] int g();\nint a = OLD;", is_cuda=is_cuda): "deprec",
        replacing(ceil_div, "<ATen/ceil_div.h>", is_cuda=is_cuda): None,
        replacing(ceil_div, is_cuda=is_cuda): "ceil_div",
        replacing(ceil_div, "<vector>", "<list>", is_cuda=is_cuda): "includes declares ceil_div",
        replacing("t.lost()", code=template, is_cuda=is_cuda): "lost",
        replacing("0", "<ATen/no_such.h>", is_cuda=is_cuda): "there is no ATen/no_such.h",
        replacing("ONE", code="#define ONE 1\nint one = OLD;", is_cuda=is_cuda): None,
        replacing("ONE", is_cuda=is_cuda): "ONE",
    }


@pytest.mark.parametrize(
    ("compiler", "is_cuda"), [(Gcc(), False), (Nvcc(), True)], ids=["C++", "CUDA"]
)
def test_new_forms_compile_and_old_forms_do_not(compiler, is_cuda):
    """Made-up rules are judged along with the real ones, since each compile takes long."""
    if lacking := compiler.lacks():
        pytest.skip(lacking)
    cases, wrong = [case for case in CASES if case.example.is_cuda is is_cuda], planted(is_cuda)
    needless = replacing("needless", code="int OLD = 0;", is_cuda=is_cuda)
    problems = checks.compile_problems(compiler, [*cases, *wrong, needless], old_forms=True)
    assert problems.pop("test/needless") == "the old forms compile silently"
    for case, complaint in wrong.items():
        problem = problems.pop(case, "").partition("\n")[0]
        assert complaint in problem if complaint else not problem, f"{case}: {problem}"
    assert not problems, "\n".join(f"{case}: {problem}" for case, problem in problems.items())


def test_a_rule_without_an_example_fixes_nothing():
    """It is given every fixture and the other rules' examples."""
    bare = [each for each in cpp_upgrades() if not each.examples]
    unproved = replacing("unproved")
    fixtures = (path for path in FIXTURES.glob("aten/*") if path.suffix in SUFFIXES)
    texts = [*(path.read_text() for path in fixtures), *(case.old for case in (*CASES, unproved))]
    assert checks.fixing([*bare, unproved.upgrade], texts) == {"test/unproved"}


def test_every_example_is_rewritten_even_without_a_compiler():
    assert {str(case): why for case, why in checks.rewritten(CASES)[1].items()} == {}


@pytest.mark.parametrize(
    ("case", "complaint"),
    [(replacing(""), "a finding is left"), (replacing("1", code="int a;"), "did not fire")],
)
def test_a_rule_that_does_not_rewrite_its_example_is_caught(case, complaint):
    with pytest.raises(checks.Disproved, match=complaint):
        checks.rewrite(case)
