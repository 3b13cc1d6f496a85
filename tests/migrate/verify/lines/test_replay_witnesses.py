"""Who is asked about an old form, and what is said when nobody can tell."""

import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from migrate.errors import UserError
from migrate.verify.backend import check_backend
from migrate.verify.lines.observed import Array, Behaviour, Call, Foreign, Named, Observations
from migrate.verify.lines.site import Origin
from migrate.verify.lines.verdict import Kind
from reference_runtime import torch as runtime
from reference_runtime.backends import global_context
from tests.migrate.verify.lines.by_hand import judge, observe, site, verdict


def vector(size=3):
    return lambda: {"x": torch.arange(1.0, size + 1).requires_grad_()}


def refuse(error):
    def function(x):
        raise error

    return function


LIBRARY = SimpleNamespace(
    double=lambda x: x * 2,
    twice=lambda x: x + x,
    thrice=lambda x: x * 3,
    frozen=lambda x: x + x.detach(),
    stub=refuse(RuntimeError("stub was removed in 2.0")),
    strict=refuse(ValueError("x must be negative")),
    boxed=lambda x: SimpleNamespace(content=x * 2),
    miscast=lambda x: SimpleNamespace(content=x * 3),
    log=lambda x: None,
)


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("double", "twice", Kind.VERIFIED),
        ("boxed", "boxed", Kind.VERIFIED),
        ("strict", "strict", Kind.VERIFIED),
        ("double", "thrice", Kind.DIFFERS),
        ("double", "frozen", Kind.DIFFERS),
        ("boxed", "miscast", Kind.DIFFERS),
        ("strict", "twice", Kind.DIFFERS),
        ("double", "missing", Kind.DIFFERS),
        ("missing", "twice", Kind.UNSUPPORTED),
        ("missing", "missing", Kind.UNSUPPORTED),
        ("stub", "twice", Kind.UNSUPPORTED),
        ("log", "log", Kind.UNSUPPORTED),
    ],
)
def test_the_old_callable_speaks_for_a_users_library(old, new, kind):
    found = judge(f"lib.{old}(x)", f"lib.{new}(x)", vector(), fork=True, modules={"lib": LIBRARY})
    assert found.kind is kind, found


def test_a_callable_whose_meaning_changed_is_no_witness():
    options = {"fork": True, "modules": {"lib": LIBRARY}, "origin": Origin(is_changed=True)}
    found = judge("lib.double(x)", "lib.thrice(x)", vector(), **options)
    assert found.kind is Kind.UNSUPPORTED


def test_the_script_is_for_the_smallest_call_that_differs():
    old, new = "torch.symeig(x.diag())[0]", "x.clamp(max=2.5)"
    found = judge(old, new, vector(5), vector(2), vector(3), origin=Origin({}, {"torch": "1.7"}))
    _, call, was, _ = found.script
    assert (call.operands["x"].data.shape, was.result.data.shape) == ((3,), (3,))


def test_a_release_that_lacks_the_name_gives_way_to_the_rules():
    origin = Origin({"torch": "1.7"}, {"torch": "1.0"})
    found = judge("torch.potrf(x.diag())", "x.diag()", vector(), origin=origin)
    assert found.kind is Kind.DIFFERS


def test_a_site_that_never_ran():
    assert verdict(site("x", "x"), Observations()).kind is Kind.NOT_RUN
    found = verdict(site("x", "x"), Observations(True, skipped=["x is too large"]))
    assert (found.kind, found.reason) == (Kind.UNSUPPORTED, "x is too large")


class Stranger:
    def old(self):
        return 1

    def new(self):
        return 2


@pytest.mark.parametrize(("old", "kind"), [(None, Kind.UNSUPPORTED), ("x.old()", Kind.DIFFERS)])
def test_another_kind_of_receiver_refutes_the_fix(old, kind):
    call = observe("x.new()", lambda: {"x": Stranger()}, old)
    seen = Observations(True, [call], strangers=["app.Stranger"])
    found = verdict(site("x.old()", "x.new()", "x"), seen)
    assert (found.kind, found.is_refuted) == (kind, True)
    assert "app.Stranger" in found.reason


@pytest.mark.parametrize(
    ("kind", "old", "verdict_kind"),
    [
        ("torch.nn.Softmax", None, Kind.UNSUPPORTED),
        ("torch.nn.Softmax", 0, Kind.DIFFERS),
        ("lib.Layer", None, Kind.DIFFERS),
    ],
)
def test_a_layer_may_work_out_a_default_when_it_is_used(kind, old, verdict_kind):
    new, was = (Behaviour(Foreign(kind, {"dim": dim}), {}) for dim in (1, old))
    seen = Observations(True, [Call({}, new, was)])
    assert verdict(site("lib.a()", "lib.b()"), seen).kind is verdict_kind


def test_an_unusable_gpu_is_a_users_error(monkeypatch):
    def fail():
        raise RuntimeError("no GPU was found")

    monkeypatch.setattr(global_context(), "lazy_init_cuda", fail)
    check_backend("numpy")
    with pytest.raises(UserError, match="--backend cupy: no GPU was found"):
        check_backend("cupy")


def test_unreadable_state_is_never_verified():
    did = Behaviour(Foreign("lib.Handle"), {})
    found = verdict(site("lib.a()", "lib.b()"), Observations(True, [Call({}, did, did)]))
    assert (found.kind, found.reason) == (
        Kind.UNSUPPORTED,
        "the state of a `lib.Handle` cannot be read",
    )


@pytest.mark.parametrize(
    ("old", "reason"),
    [
        ("torch.sparse.FloatTensor(x)", "does not have `torch.sparse"),
        ("x.to_sparse()", "to_sparse"),
        ("torch.sum(x, unknown=1)", "unknown"),
        ("torch.rand_like(x)", "random"),
        ("np.random.rand(3)", "random"),
        ("x.grad", "not recorded"),
        ("torch.set_default_dtype(torch.float64)", "global setting"),
        ("np.seterr(all='raise')", "global setting"),
    ],
)
def test_what_the_runtime_cannot_do_is_unsupported(old, reason):
    before = runtime.get_rng_state().tolist(), runtime.get_default_dtype(), np.geterr()
    found = judge(old, "x * 2", vector())
    assert found.kind is Kind.UNSUPPORTED
    assert reason in found.reason
    assert (runtime.get_rng_state().tolist(), runtime.get_default_dtype(), np.geterr()) == before


def test_two_functions_that_are_not_called_are_unsupported():
    assert judge("np.alltrue", "np.any").kind is Kind.UNSUPPORTED


@pytest.mark.parametrize(
    ("old", "function"),
    [
        ("np.savetxt(path, x)", None),
        ("x.tofile(path)", None),
        ("x.dump(path)", None),
        ("open(path, 'w')", None),
        ("np.os.mkdir(path)", None),
        ("f(path, x)", "numpy.savetxt"),
        ("f(path, 'w')", "builtins.open"),
        ("f(path)", "os.mkdir"),
        ("f(path)", "numpy.os.mkdir"),
    ],
)
def test_replay_writes_no_file(old, function, tmp_path):
    operands = {"x": Array("numpy", np.ones(2)), "path": str(tmp_path / "written")}
    operands["f"] = function and Named(function)
    seen = Observations(True, [Call(operands, Behaviour(1, operands))])
    assert verdict(site(old, "1", operands), seen).kind is Kind.UNSUPPORTED
    assert not list(tmp_path.iterdir())


def test_the_settings_of_the_call_hold_during_its_replay():
    with torch.no_grad():
        call = observe("x * torch.ones(3, dtype=torch.float64)", vector())
    checked = site("x * torch.ones(3)", "x", "x")
    assert verdict(checked, Observations(True, [call])).kind is Kind.DIFFERS
    call = replace(call, grad_enabled=False, default_dtype="float64")
    assert verdict(checked, Observations(True, [call])).kind is Kind.VERIFIED
    assert (runtime.get_default_dtype(), runtime.is_grad_enabled()) == (runtime.float32, True)


@pytest.mark.parametrize(("total", "kind"), [(6.0, Kind.VERIFIED), (5.0, Kind.DIFFERS)])
def test_numpy_speaks_for_cupy(total, kind):
    operands = {"x": Array("cupy", np.array([2.0, 3.0]), "cuda:0")}
    call = Call(operands, Behaviour(Array("cupy", np.array(total), "cuda:0"), operands))
    checked = site("cp.product(x)", "cp.prod(x)", "x")
    assert verdict(checked, Observations(True, [call]), Origin({"cupy": "12"})).kind is kind


def test_replay_does_not_import_pytorch():
    code = (
        "import sys; from migrate.verify.lines.replay import warm_up;"
        "assert 'reference_runtime' not in sys.modules;"
        "warm_up(['torch', 'cupy']); assert 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
