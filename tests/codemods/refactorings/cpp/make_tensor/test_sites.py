"""Each form of site, compiled and run before and after in one program."""

import re

import pytest

from tests.codemods.refactorings.cpp.make_tensor.support import Library, needs_compiler

pytestmark = needs_compiler

ALIASES = """\
#include "lib/tensor.h"
namespace mine {
using Handle = at::Tensor;
typedef at::TensorImpl Impl;
typedef c10::intrusive_ptr<Impl> Ptr;
template <class T> using Ref = c10::intrusive_ptr<T>;
}
namespace other { using Pointer = mine::Ptr; }
"""
PRELUDE = """\
#pragma once
#include "aliases.h"
using namespace mine;
using c10::intrusive_ptr;
using c10::make_intrusive;
#define SHOW(tensor) show(tensor)
inline int one() { return 1; }
inline int twin() { return 1; }
inline int twin(int) { return 2; }
struct Flags { unsigned bits : 3; static const int size = 2; };
"""
NEW = "make_intrusive<TensorImpl>(1)"
CALL = "detail::make_tensor<TensorImpl>(1)"

# Each is the body of a function in `namespace at`. `[old|new]` marks what changes.
FIXED = [
    f"show([Tensor({NEW})|{CALL}]);",
    f"show([::at::Tensor{{::c10::{NEW}}}|{CALL}]);",
    f"show([Tensor(({NEW}))|{CALL}]);",
    f"show([Tensor(std::move({NEW}))|{CALL}]);",
    f"show([static_cast<Tensor>({NEW})|{CALL}]);",
    f"show([(Tensor){NEW}|{CALL}]);",
    f"show([Tensor(make_intrusive<TensorImpl, UndefinedTensorImpl>(1))|{CALL}]);",
    f"show([Tensor(intrusive_ptr<TensorImpl>::make(1))|{CALL}]);",
    "show([Tensor(::c10::intrusive_ptr<Sparse>::make())|detail::make_tensor<Sparse>()]);",
    "show([Tensor(other::Pointer::make())|detail::make_tensor<TensorImpl>()]);",
    f"show([Tensor(ImplPtr::make(1))|{CALL}]);",
    f"show([Tensor(c10::intrusive_ptr<TensorImpl>(new TensorImpl(1)))|{CALL}]);",
    f"show([Tensor(ImplPtr{{new TensorImpl{{1}}}})|{CALL}]);",
    "show([Handle(Ptr(new Impl))|detail::make_tensor<Impl>()]);",
    "show([Handle(Ptr(new Listed(0, 0)))|detail::make_tensor<Listed>(0, 0)]);",
    "show([Handle(Ptr(new Impl(one)))|detail::make_tensor<Impl>(one)]);",
    "show([Handle(Ref<Sparse>::make(2))|detail::make_tensor<Sparse>(2)]);",
    "show([Tensor(Ptr(new at::Sparse(2, 3)))|detail::make_tensor<at::Sparse>(2, 3)]);",
    "show([Tensor(Ptr(new Opaque<int, 2>()))|detail::make_tensor<Opaque<int, 2>>()]);",
    "SHOW([Tensor(make_intrusive<Opaque<int, 2>>())|(detail::make_tensor<Opaque<int, 2>>())]);",
    "Pair p{4, 5}; show([Tensor(Ptr(new Impl(p)))|detail::make_tensor<Impl>(p)]);",
    f"Tensor t[({NEW})| = {CALL}]; show(t);",
    f"const Handle t[{{{NEW}}}| = {CALL}], u[({NEW})| = {CALL}]; show(t); show(u);",
    f"Tensor t = [ImplPtr::make(1)|{CALL}]; show(t);",
    f"auto t = [Tensor({NEW})|{CALL}]; show(t);",
    "int a = 2;"
    " Tensor t[(intrusive_ptr<Impl>(new Impl(a)))| = detail::make_tensor<Impl>(a)]; show(t);",
    "int a = 2; Tensor t[(Ptr(new Impl(a)))| = detail::make_tensor<Impl>(a)]; show(t);",
    f"struct S {{ Tensor t; S() : t([{NEW}|{CALL}]) {{}} }}; show(S().t);",
    f"struct S {{ Tensor t[{{{NEW}}}| = {CALL}]; }}; show(S().t);",
    f"struct S {{ Tensor f() {{ return [ImplPtr::make(1)|{CALL}]; }} }}; show(S().f());",
    f"struct S {{ auto f() -> Handle {{ return[{{{NEW}}}| {CALL}]; }} }}; show(S().f());",
    f"struct detail {{}}; show([Tensor({NEW})|at::{CALL}]);",
    "show([Tensor(make_intrusive<Impl>|detail::make_tensor<Impl>](\n  1, // a\n  /*b=*/2)[)|]);",
    "show([Tensor(\n  make_intrusive<Impl>(|detail::make_tensor<Impl>(\n  ]1, 2)[)|]);",
    "show([Tensor( // a\n  make_intrusive<Impl>(|detail::make_tensor<Impl>(// a\n  ]1)[)|]);",
    "show([Tensor(make_intrusive<Impl>(1) /* a */)|detail::make_tensor<Impl>(1) /* a */]);",
    "\n#define MAKE(T, ...) \\\n  [Tensor(make_intrusive<T>|::at::detail::make_tensor<T>]"
    "(__VA_ARGS__)[)|]\nshow(MAKE(Sparse, 1, 2));",
]
LEFT = [
    f"show(TensorBase({NEW}));",
    f"show(Variable({NEW}));",
    f"show(Tensor({NEW}, 2));",
    f"show(Tensor(Ptr::reclaim({NEW}.release())));",
    "show(Tensor(make_intrusive<TensorImpl, OtherNull>(1)));",
    f"auto p = {NEW}; show(Tensor(std::move(p)));",
    f"struct Tensor {{ Tensor(Ptr) {{}} }}; Tensor t({NEW});",
    f"struct S : Tensor {{ S() : Tensor({NEW}) {{}} }}; show(S());",
    f"struct S {{ ImplPtr p; S() : p({NEW}) {{}} }}; show(Tensor(S().p));",
    f"struct S {{ Tensor f() {{ auto g = []() {{ return {NEW}; }}; return {{g()}}; }} }}; S().f();",
    f'std::puts("Tensor({NEW})"); // Tensor({NEW})\n',
]
REPORTED = {
    "show(Tensor(Ptr(new Impl({1}, 2))));": ("manual", "braced argument"),
    "show(Tensor(Ptr(new Impl(Pair(), 0))));": ("manual", "no null pointer"),
    "show(Tensor(Ptr(new Impl(Pair(), NULL))));": ("manual", "no null pointer"),
    "show(Tensor(Ptr(new Impl(twin))));": ("manual", "overloaded"),
    "Flags f{1}; show(Tensor(Ptr(new Impl(f.bits, 1))));": ("manual", "bit-field"),
    "show(Tensor(Ptr(new Impl(Flags::size))));": ("manual", "no definition"),
    "show(Tensor(Ptr(new Listed{1, 2})));": ("manual", "initializer list"),
    "class P : public Impl { P() {} public: static Tensor f() { return Tensor(Ptr(new P())); } };"
    " show(P::f());": ("manual", "not public"),
    f"show(Tensor(\n#if 1\n{NEW}\n#else\nPtr()\n#endif\n));": ("manual", "directive"),
    f"Tensor t(\n#ifdef X\nPtr()\n#else\n{NEW}\n#endif\n); show(t);": ("manual", "directive"),
    "show(Tensor(\n#if 0\nmake_intrusive<Impl>(\n#else\nmake_intrusive<Sparse>(\n#endif\n1)));": (
        "manual",
        "directive",
    ),
    "show(\n#ifdef X\nTensor(f(\n#else\nTensor(make_intrusive<Impl>(\n#endif\n1)));": (
        "manual",
        "directive",
    ),
    "show(Tensor(Ptr(new Impl{one(), twin()})));": ("unsafe", "order"),
}
CASES = [*FIXED, *LEFT, *REPORTED]


def side(case, which):
    return re.sub(r"\[([^|\[\]]*)\|([^\]]*)\]", lambda match: match[which], case)


def source(case, which):
    return f'#include "prelude.h"\nnamespace at {{\nvoid case{CASES.index(case)}() {{ ' + (
        f"{side(case, which)} }}\n}}\n"
    )


@pytest.fixture(scope="module")
def migrated(tmp_path_factory):
    numbers = range(len(CASES))
    includes = "".join(f'#include "case{each}.h"\n' for each in numbers)
    calls = "".join(f"at::case{each}();" for each in numbers)
    library = Library(tmp_path_factory.mktemp("sites"), f"{includes}int main() {{ {calls} }}\n")
    library["aliases.h"], library["prelude.h"] = ALIASES, PRELUDE
    for number, case in enumerate(CASES):
        library[f"case{number}.h"] = source(case, 1)
    return library, library.migrate()


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_site(migrated, case):
    library, findings = migrated
    name = f"case{CASES.index(case)}.h"
    assert library[name] == source(case, 2)
    stay = [each for each in findings if each["path"].endswith(name)]
    if case in REPORTED:
        safety, reason = REPORTED[case]
        assert [(each["fix"], reason in each["message"]) for each in stay] == [(safety, True)]
    else:
        assert stay == []
