"""Every fix of the `aten` pack compiles, and the check that says so can fail."""

import re
import shutil

import pytest

from codemods.cpp.upgrade import Example, Site, Upgrade
from codemods.model import Edit, Fix, Import
from codemods.registry import cpp_upgrades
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
    return {
        replacing("x.dim()", is_cuda=is_cuda): None,
        replacing("x.no_such_method()", is_cuda=is_cuda): "no_such_method",
        replacing("g()", code="[[deprecated]] int g();\nint a = OLD;", is_cuda=is_cuda): "deprec",
        replacing(ceil_div, "<ATen/ceil_div.h>", is_cuda=is_cuda): None,
        replacing(ceil_div, is_cuda=is_cuda): "ceil_div",
        replacing("0", "<ATen/no_such.h>", is_cuda=is_cuda): "there is no ATen/no_such.h",
        replacing("ONE", code="#define ONE 1\nint one = OLD;", is_cuda=is_cuda): None,
        replacing("ONE", is_cuda=is_cuda): "ONE",
    }


@pytest.fixture(params=["C++", "CUDA"])
def is_cuda(request):
    return request.param == "CUDA"


@pytest.fixture
def compiler(is_cuda, tmp_path):
    found = Nvcc() if is_cuda else Gcc(tmp_path / "headers")
    if lacking := found.lacks():
        pytest.skip(lacking)
    yield found
    shutil.rmtree(tmp_path)  # The precompiled header is large.


def test_new_forms_compile_and_old_forms_do_not(compiler, is_cuda):
    """It is one test so that the header is precompiled once, however tests are spread."""
    cases, wrong = [case for case in CASES if case.example.is_cuda is is_cuda], planted(is_cuda)
    problems = checks.new_form_problems(compiler, [*cases, *wrong])
    for case, complaint in wrong.items():
        problem = problems.pop(case, None)
        assert re.search(complaint, (problem or "").split("\n")[0]) if complaint else not problem
    assert not problems, "\n".join(f"{case}: {problem}" for case, problem in problems.items())
    needless = replacing("1", code="int OLD = 0;", is_cuda=is_cuda)
    assert checks.needless_rules(compiler, [*cases, needless]) == ["test/1"]


def test_every_example_is_rewritten_even_without_a_compiler():
    assert {str(case): why for case, why in checks.rewritten(CASES)[1].items()} == {}


@pytest.mark.parametrize(
    ("case", "complaint"),
    [(replacing(""), "a finding is left"), (replacing("1", code="int a;"), "did not fire")],
)
def test_a_rule_that_does_not_rewrite_its_example_is_caught(case, complaint):
    with pytest.raises(checks.Disproved, match=complaint):
        checks.rewrite(case)
