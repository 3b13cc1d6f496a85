import pytest

from codemods.cpp.inference.tensors import is_tensor, receiver_is_tensor
from tests.codemods.cpp.index.projects import marked, project

VERDICTS = {"YES": True, "NO": False, "MAYBE": None}
OLD_ATEN = """
namespace at {
namespace detail { struct TensorBase { int type() const; }; }
struct Tensor : detail::TensorBase { Tensor view(int) const; };
using TensorList = ArrayRef<Tensor>;
}"""
CASES = {
    "extension": """
        void f(at::Tensor a, const torch::Tensor& b, at::Tensor* p, at::TensorList all,
               c10::optional<at::Tensor> o, at::TensorArg arg, at::Scalar s, c10::IValue v) {
          YES(a.m); YES(b.m); YES(p->m); YES(all[0].m); YES(o->m); YES(o.value().m); YES(arg->m);
          YES((a * 2).m); YES((-a)[0].m); YES(a.contiguous().mul_(2).m); YES(v.toTensor().m);
          auto z = torch::zeros({2}, a.options());
          YES(z.m); YES(std::get<1>(a.sort()).m); YES(a.max().m); NO(a.max(0).m);
          YES(std::get<0>(at::max(a, 1)).m); YES(a.min(b).m); MAYBE(a.max(mystery).m);
          YES(at::CPU(at::kFloat).tensor({1}).m); for (auto each : {a, a}) YES(each.m);
          for (auto& each : all) YES(each.m);
          NO(a.device().m); NO(a.sizes().m); NO(a.accessor<float, 2>().m); NO(s.m); NO(v.m);
          NO(o.m); NO(all.m); MAYBE(mystery(a).m); NO(mystery(a).device().m);
        }""",
    "autograd": """
        using namespace torch::autograd;
        variable_list back(AutogradContext* ctx, variable_list grads, Variable v) {
          auto saved = ctx->get_saved_variables();
          YES(saved[0].m); YES(grads[0].m); YES(v.m); YES(ctx->saved_data["x"].toTensor().m);
        }""",
    "bare names": """
        void none(Tensor t, Other u) { MAYBE(t.m); MAYBE(u.m); }
        namespace at { namespace native {
        void f(Tensor t, float x) { YES(t.m); YES(empty({1}).m); YES(exp(t).m); MAYBE(exp(x).m); }
        } }
        namespace a { using at::Tensor; void f(Tensor t) { YES(t.m); } }
        namespace b { using namespace at; void f(Tensor t) { YES(Tensor(t).m); } }
        void g(b::Tensor t) { YES(t.m); }
        namespace caffe2 { void f(Tensor t, at::Tensor u) { NO(t.m); YES(u.m); } }
        namespace tensorflow { using namespace at; void f(Tensor t) { MAYBE(t.m); } }""",
    "other tensors": """
        using namespace at;
        namespace my { struct Tensor {}; void f(Tensor t) { NO(t.m); } }
        struct Sub : at::Tensor { int own(); };
        template <class T> struct Mixin : T { void f() { MAYBE(this->m); } };
        void f(tensorflow::Tensor t, torch::jit::Value* v, Sub s, std::decay_t<Tensor> d) {
          NO(t.m); NO(v->m); YES(s.m); NO(s.own); MAYBE(d.m);
        }""",
    "macros": """
        at::Tensor x, y;
        #define M(x) MAYBE(x.m); MAYBE(y.m); NO(x.device().m); at::Tensor z = x; YES(z.m)""",
    "inside ATen": """
        #include "Tensor.h"
        namespace at {
        Tensor Tensor::view(int) const { YES(this->type); YES(view(1).m); }
        void f(TensorList all) { YES(all[0].type); YES(at::empty({1}).m); }
        }""",
    "branches": """
        #if A
        void f(at::Tensor x) { YES(x.m);
        #else
        void f(at::Device x) { NO(x.m);
        #endif
        }""",
}


@pytest.mark.parametrize("case", CASES)
def test_receivers(case):
    files = {"Tensor.h": OLD_ATEN} if case == "inside ATen" else {}
    codebase = project({"a.cpp": CASES[case], **files})
    sites = [
        (each, VERDICTS[word]) for word in VERDICTS for each in marked(codebase, "a.cpp", word)
    ]
    assert len(sites) == sum(CASES[case].count(f"{word}(") for word in VERDICTS)
    found = [(each.text, receiver_is_tensor(codebase, each)) for each, _ in sites]
    assert found == [(each.text, verdict) for each, verdict in sites]


def test_a_pointer_or_a_number_is_no_tensor():
    codebase = project({"a.cpp": "void f(at::Tensor t, long n) { T(t); T(&t); T(n); T(u); }"})
    found = [is_tensor(codebase, each) for each in marked(codebase, "a.cpp", "T")]
    assert found == [True, False, False, None]
