from codemods.cpp.inference import Types
from tests.codemods.cpp.index.projects import marked, project

CODE = """
struct A { int size() const; int twice() { return size(); } };  // A
struct B : A { int f() { return A::size(); } };  // A
struct C { int size(); };
int size(int);
int A::size() const { return 0; }
int f(B b, C* c) {
  b.size();  // B
  c->size();  // C
  auto member = &C::size;  // C
  return size(1) + ::size(2);
}
struct D : A { int g(int size) { return size; } };
template <class T> int g(T t) { return t.size(); }  // ?
struct E : Outside { int h() { return size(); } };  // ?
#define SIZE(x) x.size()  // ?
"""


def test_member_uses_name_their_class():
    uses = project({"a.cpp": CODE}).analysis(Types).member_uses("size")
    found = [
        (CODE.count("\n", 0, each.name.start), each.receiver.name if each.receiver else "?")
        for each in uses
    ]
    lines = enumerate(CODE.split("\n"))
    assert found == [(number, line[-1]) for number, line in lines if "//" in line]
    assert [each.members[0].scope for each in uses if each.members] == ["A", "A", "A", "C", "C"]


def test_local_uses_respect_shadowing_and_cross_branches():
    code = """void f(S x, S s) {
      T(x/*!*/); s.x; { int x; x++; } S copy(x/*!*/); S other(W(x/*!*/));
      [&](int x) { x; }; [x = x/*!*/] { x; };
      s =
    #if A
      x/*!*/;
    #else
      -x/*!*/;
    #endif
    }"""
    codebase = project({"a.cpp": code})
    types = codebase.analysis(Types)
    (variable,) = types.index.resolve(*marked(codebase, "a.cpp", "T"))
    assert [code[each.end :][:5] for each in types.local_uses(variable)] == ["/*!*/"] * 6
