import shutil
import subprocess
from pathlib import Path

import pytest

from codemods.cpp.inference import Types
from tests.codemods.cpp.index.projects import marked, project

FIXTURES = Path(__file__).parents[4] / "fixtures" / "inference"
PRELUDE = """#include <type_traits>
#define UNKNOWN(...)
#define KNOWN(value, ...) \\
  static_assert(std::is_same_v<std::remove_reference_t<decltype((value))>, __VA_ARGS__>)
#line 1
"""


@pytest.fixture(scope="module")
def codebase():
    return project({path.name: path.read_text() for path in FIXTURES.iterdir()})


def spelled(found):
    arguments = f"<{', '.join(map(spelled, found.arguments))}>" if found.arguments else ""
    root = "::" if found.definition else ""
    return f"{'const ' * found.is_const}{root}{found.name}{arguments}{'*' * found.pointers}"


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_the_compiler_agrees(codebase):
    types = codebase.analysis(Types)
    nodes = marked(codebase, "expressions.cpp", "KNOWN")
    assert len(nodes) > 70
    assert [each.text for each in nodes if types.of(each) is None] == []
    text = nodes[0].source.text
    for node in reversed(nodes):
        text = f"{text[: node.end]}, {spelled(types.of(node))}{text[node.end :]}"
    command = ["g++", "-std=c++17", "-fsyntax-only", f"-I{FIXTURES}", "-xc++", "-"]
    result = subprocess.run(command, input=PRELUDE + text, text=True, capture_output=True)
    assert result.returncode == 0, result.stderr


def test_what_depends_on_a_template_or_macro_is_unknown(codebase):
    types = codebase.analysis(Types)
    nodes = marked(codebase, "expressions.cpp", "UNKNOWN")
    assert len(nodes) == 10
    assert [each.text for each in nodes if types.of(each)] == []


@pytest.mark.parametrize(
    "code",
    [
        "struct B; struct A : B {}; struct B : A {}; void f(A a) { T(a.x); }",
        "struct A { using X = Y; using Y = X; X x; }; void f(A a) { T(a.x); }",
        "template <int N> struct A : A<N - 1> {}; void f(A<3> a) { T(a.x); }",
        "struct A { A operator->(); }; void f(A a) { T(a->x); }",
        "auto g() { return g(); } void f() { auto x = x; T(x); T(g()); }",
        "namespace a { using namespace b; } namespace b { using namespace a; } int y = T(a::x);",
        "void f() {\n#if A\nint x;\n#else\nfloat x;\n#endif\nT(x); }",
        f"void f(int x) {{ T({' + '.join('x' * 3000)}); }}",
    ],
    ids=range(8),
)
def test_cycles_and_conflicts_are_unknown(code):
    codebase = project({"a.cpp": code})
    assert {codebase.analysis(Types).of(each) for each in marked(codebase, "a.cpp", "T")} == {None}
