"""Finding, adding and naming the helper."""

import pytest

from tests.codemods.refactorings.cpp.make_tensor.support import (
    HELPER,
    INCLUDE,
    SITE,
    Library,
    needs_compiler,
)
from tests.commands import invoke, report

MAIN = f"{INCLUDE}int main() {{ show({SITE}); }}\n"
CALL = "make_tensor<at::TensorImpl>(1)"


@needs_compiler
def test_one_helper_is_added_and_named_for_each_place(tmp_path):
    main = f"""{INCLUDE}
namespace at {{ Tensor a() {{ return {SITE}; }} }}
namespace at::ops {{ Tensor b() {{ return {SITE}; }} }}
namespace at::native {{ namespace detail {{}} Tensor c() {{ return {SITE}; }} }}
namespace mine {{ namespace at {{}}
  ::at::Tensor d() {{ return {SITE.replace("at::", "::at::")}; }} }}
namespace at {{ template <class T> Tensor e() {{ return Tensor(c10::make_intrusive<T>()); }} }}
struct Kinds {{ using Impl = at::Sparse; }};
template <class K> at::Tensor h() {{ return at::Tensor(at::ImplPtr(new typename K::Impl(2))); }}
#define FRESH() Tensor(c10::make_intrusive<TensorImpl>())
namespace at {{ Tensor f() {{ return FRESH(); }} }}
namespace caffe2 {{
struct Tensor {{ Tensor(at::ImplPtr) {{}} }};
Tensor g() {{ return Tensor(c10::make_intrusive<at::TensorImpl>()); }}
}}
int main() {{
  for (auto make : {{at::a, at::ops::b, at::native::c, mine::d, at::e<at::Sparse>, at::f}})
    show(make());
  show(h<Kinds>());
}}
"""
    library = Library(tmp_path, main)
    library["lib/tensor.h"] = library["lib/tensor.h"].replace("\n", "\r\n")
    assert library.migrate() == []
    for expected in (
        f"a() {{ return detail::{CALL}",
        f"b() {{ return detail::{CALL}",
        f"c() {{ return at::detail::{CALL}",
        "d() { return ::at::detail::make_tensor<::at::TensorImpl>(1)",
        "e() { return detail::make_tensor<T>()",
        "h() { return at::detail::make_tensor<typename K::Impl>(2)",
        "FRESH() ::at::detail::make_tensor<TensorImpl>()",
        "g() { return Tensor(c10::make_intrusive",
    ):
        assert expected in library["main.cpp"]
    header = library["lib/tensor.h"]
    assert header.count("make_tensor") == header.count("#include <utility>") == 1
    assert "}; // Tensor\r\n\r\nnamespace detail {" in header
    assert "\n" not in header.replace("\r\n", "")


@needs_compiler
def test_a_helper_in_another_header_is_included(tmp_path):
    library = Library(tmp_path, MAIN)
    library["lib/make.h"] = INCLUDE + HELPER
    assert library.migrate() == []
    assert '#include "lib/make.h"' in library["main.cpp"]
    assert library["lib/make.h"] == INCLUDE + HELPER
    assert "make_tensor" not in library["lib/tensor.h"]


@needs_compiler
def test_a_new_namespace_does_not_hide_another(tmp_path):
    other = "namespace detail { int x; }\nnamespace at { int f() { return detail::x; } }\n"
    library = Library(tmp_path, MAIN + other)
    assert library.migrate() == []
    assert f"at::{CALL}" in library["main.cpp"]


@needs_compiler
def test_a_pointer_without_a_factory_or_conversions(tmp_path):
    site = "at::Tensor(at::ImplPtr(new at::TensorImpl(1)))"
    library = Library(tmp_path, MAIN.replace(SITE, site))
    library.edit("c10/intrusive_ptr.h", "make_intrusive", "unrelated")
    converting = (
        "template <class From, class FromNull>\n  intrusive_ptr(intrusive_ptr<From, FromNull>"
    )
    library.edit("c10/intrusive_ptr.h", converting, "intrusive_ptr(intrusive_ptr")
    assert library.migrate() == []
    assert f"at::detail::{CALL}" in library["main.cpp"]


@needs_compiler
def test_the_settings_name_the_roles(tmp_path):
    library = Library(tmp_path, MAIN.replace("at::Tensor(", "at::TensorBase("))
    library["tensor-migrate.toml"] += (
        '[make-tensor]\nhandle = "at::TensorBase"\nhelper = "at.new_base"'
    )
    assert library.migrate() == []
    assert "show(at::new_base<at::TensorImpl>(1))" in library["main.cpp"]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("// members", f"static Tensor fresh() {{ return {SITE}; }}", "declared too late"),
        ("inline void show", HELPER.replace("static_assert", "log") + "void show", "is taken"),
        ("inline void show", f"#ifdef NEW{HELPER}#endif\nvoid show", "under an `#if`"),
    ],
)
def test_sites_out_of_the_helpers_reach_are_manual(tmp_path, old, new, reason):
    library = Library(tmp_path, MAIN)
    library.edit("lib/tensor.h", old, new)
    library.findings("run")
    [finding] = library.findings()
    assert finding["fix"] == "manual"
    assert reason in finding["message"]


def test_a_factory_that_does_more_makes_a_fix_of_new_unsafe(tmp_path):
    library = Library(tmp_path, MAIN.replace(SITE, "at::Tensor(at::ImplPtr(new at::Sparse))"))
    library.edit(
        "c10/intrusive_ptr.h", "  return intrusive_ptr<Target, Null>::", "  log(); return P::"
    )
    assert [each["fix"] for each in library.findings()] == ["unsafe"]


def test_namesakes_of_the_factory_are_left(tmp_path):
    own = "namespace own { template <class T> at::ImplPtr make_intrusive(int); }\n"
    library = Library(
        tmp_path, MAIN.replace("c10::", "own::").replace("int main", own + "int main")
    )
    assert library.findings() == []


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("auto t = torch::Tensor(c10::make_intrusive<at::SparseTensorImpl>(k));", "at::detail::"),
        ("namespace at { Tensor t(c10::make_intrusive<TensorImpl>(k)); }", "detail::"),
        ("namespace at::native { Tensor t(make_intrusive<TensorImpl>(k)); }", "at::detail::"),
        (
            "using namespace at; Tensor t(make_intrusive<TensorImpl, UndefinedTensorImpl>(k));",
            "at::detail::",
        ),
        ("struct M : c10::TensorImpl {}; at::Tensor t(c10::make_intrusive<M>(k));", "at::detail::"),
        ("at::Tensor t(c10::make_intrusive<c10::StorageImpl>(k));", None),
        ("at::Tensor t(boost::make_intrusive<c10::TensorImpl>(k));", None),
        ("namespace caffe2 { Tensor t(c10::make_intrusive<TensorImpl>(k)); }", None),
    ],
)
def test_atens_own_helper_is_known_without_its_headers(tmp_path, code, expected):
    path = tmp_path / "op.cu"
    path.write_text(before := f"#include <torch/extension.h>\n{code}\n")
    assert invoke("run", "--select", "make-tensor", tmp_path).exit_code == 0
    if expected:
        assert f"t = {expected}make_tensor<" in path.read_text()
    else:
        assert path.read_text() == before


def test_the_rule_is_listed_once_and_explained_for_both_languages():
    _, listed = report("rules")
    [rule] = [each for each in listed["rules"] if each["name"] == "make-tensor"]
    assert "make_tensor(Impl, ...)" in rule["explanation"]
    assert "make_tensor<Impl>(...)" in rule["explanation"]
    assert "In C++" in invoke("rules", "make-tensor").output
