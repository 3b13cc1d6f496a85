"""Code that is full of macros parses, and with the structure that a compiler sees."""

from pathlib import Path

import pytest

from codemods.cpp.source import Source

METHOD = "int method() const { return site(); }"
MEMBERS = [
    "C10_DISABLE_COPY_AND_ASSIGN(Box)\n",
    "MY_OPTION(std::vector<int>, sizes) = {};",
    "MY_HOST Box(int n) : n_(n) {}",
    "MAYBE_VIRTUAL const Storage& storage() const MY_NOEXCEPT;",
    "template <class T> __no_overflow__ T* data(float* RESTRICT p);",
    'MY_DEPRECATED("why") void to(Options o = {}, Pool p = {0, 0});',
    "template <class T> View<T> view() && = delete;",
    "template <class T, std::enable_if_t<A<T>>* = nullptr> void f();",
    "using typename Base::Item;",
    "\n#define hot __attribute__((hot))\nhot int f();",
    "\n#ifdef A\nvirtual\n#else\ninline\n#endif\nvoid f();",
]
STATEMENTS = [
    "CUDA_1D_KERNEL_LOOP(i, n) { site(); }",
    "CUDA_KERNEL_LOOP(i, n) site();",
    'if (a) AT_CHECK(a, "")\nelse AT_CHECK(site(), "")\n',
    "MY_UNROLL\nfor (;;) site();",
    "APPLY(scalar_t, int64_t, const char*, +, , { for (;;) site(); });",
    "kernel<T> << <a, b >> > (site());",
    "make<A<B<C>>>(site());",
    "x.template data<T>(site());",
    "(x->*f)(typename T::type(), site());",
    "run([=] __device__ (int i) { site(); });",
    "\n#if A\nif (a) {\n#else\nif (site()) {\n#endif\n}",
    "\n#if 0\nnot code (\n#endif\nsite();",
]
FILES = [
    *(f"struct MY_DLL Box final : Base {{ {each} {METHOD} }};" for each in MEMBERS),
    *(f"struct Box {{ void method() {{ {each} }} }};" for each in STATEMENTS),
    *(
        f"{before}\nstruct Box {{ {METHOD} }};\n{after}\n"
        for before, after in [
            ('C10_DIAGNOSTIC_PUSH_AND_IGNORED_IF_DEFINED("-W")', "C10_DIAGNOSTIC_POP()"),
            ("LIB_BEGIN_NAMESPACE", "LIB_END_NAMESPACE"),
            ("NAMESPACE_BEGIN(a)", "NAMESPACE_END(a)"),
            ("enum E { FORALL(DEFINE) Last };", 'TORCH_LIBRARY(ops, m) { m.def("f"); }'),
        ]
    ),
]


@pytest.mark.parametrize("text", FILES)
def test_the_class_stays_whole(text):
    source = Source(Path("a.cu"), text)
    (site,) = source.uses("site")
    method = site.enclosing("function_definition")
    assert not site.fragment.root.is_broken
    assert not source.main.root.is_broken
    assert site.parent.text == "site()"
    assert method.field("declarator").field("declarator").text == "method"
    assert method.enclosing("struct_specifier").field("name").text == "Box"


def test_types_and_constants_in_capitals_are_kept():
    text = "static DTYPE f(const DTYPE* p, DTYPE const N_MAX) { DTYPE x = A_B * N_MAX; }"
    uses = Source(Path("a.cu"), text).uses("DTYPE", "A_B", "N_MAX")
    assert [each.text for each in uses] == [*["DTYPE"] * 3, "N_MAX", "DTYPE", "A_B", "N_MAX"]


def test_a_statement_does_not_own_the_semicolon_that_it_lacks():
    (name,) = Source(Path("a.cu"), "void f() {\n  CHECK(a)\n  g();\n}").uses("CHECK")
    assert name.enclosing("expression_statement").text == "CHECK(a)"


@pytest.mark.parametrize(
    ("statement", "kind"),
    [
        ("CHECK(site && b);", "binary_expression"),
        ("CHECK(site * b);", "binary_expression"),
        ("CHECK(new site);", "new_expression"),
        ("g(a, Shape{CEIL(site)});", "argument_list"),
        ("g({{ CEIL(site) }});", "argument_list"),
        ("struct RNN_Cell { RNN_Cell(int site); };", "parameter_declaration"),
    ],
)
def test_plain_code_that_looks_like_a_macro_is_kept(statement, kind):
    source = Source(Path("a.cu"), f"void f() {{ {statement} }}")
    assert [each.parent.kind for each in source.uses("site")] == [kind]
    assert not source.main.root.is_broken
