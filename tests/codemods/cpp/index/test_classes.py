import pytest

from codemods.cpp.index import Index
from tests.codemods.cpp.index.projects import marked, project

FILES = {
    "impl.h": """
        namespace lib {
        using Count = long;
        class LIB_API Impl {
          friend class Handle;
          int size_, *data_;
         public:
          virtual void grow(Count n, bool keep = true);
          void grow(const Impl& other);
          int size() const;
          template <class T> static T* make();
          explicit operator bool() const;
         protected:
        #ifdef FAST
          int fast()
        #else
          int slow()
        #endif
          { return HERE(size_); }
        };
        }
        #include "impl-inl.h"
        """,
    "impl-inl.h": "namespace lib { inline int Impl::size() const { return HERE(size_); } }",
    "impl.cpp": """
        #include "impl.h"
        using namespace lib;
        void Impl::grow(const long count, bool) {}
        void lib::Impl::grow(Impl const& from) {}
        template <class U> U* Impl::make() {}""",
    "sub.h": """
        #include "impl.h"
        typedef lib::Impl Parent;
        template <class B> struct Mixin : B {};
        struct Child : Parent { void grow(long, bool); void grow(float, bool); int size() const; };
        struct Grandchild final : Child { void grow(long, bool) override; };
        struct Mixed : Mixin<lib::Impl> {};
        namespace other { struct Impl {}; struct Stranger : Impl { void grow(long, bool); }; }""",
    "forward.h": "namespace lib { class Impl; } void f(lib::Impl* p) { HERE(p); }",
    "places.cpp": """
        #include "sub.h"
        namespace lib { void f() { HERE(0); } }
        namespace other { void f() { HERE(0); } namespace lib { void g() { HERE(0); } } }
        void f() { using lib::Impl; HERE(0); }
        namespace at { namespace native { void f() { HERE(0); } } }""",
}


@pytest.fixture(scope="module")
def index():
    return project(FILES).analysis(Index)


@pytest.fixture(scope="module")
def impl(index):
    (found,) = index.classes("lib::Impl")
    return found


def test_classes_are_found_by_the_end_of_their_name(index):
    assert [each.qualified_name for each in index.classes("Impl")] == ["lib::Impl", "other::Impl"]
    assert index.classes("::Impl") == []


def test_members_of_all_branches(impl):
    assert [(each.name, each.access) for each in impl.members] == [
        *((name, "private") for name in ("size_", "data_")),
        *((name, "public") for name in ("grow", "grow", "size", "make", "operator bool")),
        *((name, "protected") for name in ("fast", "slow")),
    ]
    grow, _, size, make, conversion, *_ = impl.methods
    assert [grow.accepts(count) for count in range(4)] == [False, True, True, False]
    assert [each.is_const for each in (grow, size, conversion)] == [False, True, True]
    assert make.is_template
    assert make.has("static")
    assert [each.text for each in impl.friends] == ["friend class Handle;"]


def test_each_overload_has_its_own_definition(index, impl):
    found = [index.definitions(each) for each in impl.methods[:4]]
    names = [[parameter.name for parameter in each.parameters] for (each,) in found]
    assert names == [["count", None], ["from"], [], []]


@pytest.mark.parametrize("name", ["impl.h", "impl-inl.h"])
def test_a_field_is_found_from_a_method(index, impl, name):
    (use,) = marked(index.codebase, name, "HERE")
    assert index.class_at(use) is impl
    assert index.resolve(use) == impl.fields[:1]


def test_a_forward_declaration_leads_to_the_definition(index, impl):
    (parameter,) = index.resolve(*marked(index.codebase, "forward.h", "HERE"))
    assert index.declared_type(parameter).definition is impl


def test_subclasses_and_overrides(index, impl):
    assert {each.name for each in index.subclasses(impl)} == {"Child", "Grandchild", "Mixed"}
    assert [each.scope for each in index.overrides(impl.methods[0])] == ["Child", "Grandchild"]
    (child,) = index.classes("Child")
    assert [index.is_virtual(each) for each in child.methods] == [True, False, False]


def test_spelling_is_the_shortest_that_means_the_same(index):
    places = marked(index.codebase, "places.cpp", "HERE")
    found = [index.spelling("lib::Impl", each) for each in places]
    assert found == ["Impl", "lib::Impl", "::lib::Impl", "Impl", "lib::Impl"]
    assert index.spelling("at::Tensor", places[-1]) == "Tensor"
    assert index.spelling("at::Tensor", places[0]) == "at::Tensor"
