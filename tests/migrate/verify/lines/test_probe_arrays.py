"""The probe on NumPy arrays and PyTorch tensors, and the reading of damaged records."""

import json

import ml_dtypes
import numpy as np
import pytest

from migrate.verify.lines.observed import Named
from migrate.verify.lines.records import Records
from tests.migrate.verify.lines.probing import Project, Spec

SAMPLES = {
    "reversed": "np.arange(12.0).reshape(3, 4)[::-1, ::2].T",
    "broadcast": "np.broadcast_to(np.arange(3), (2, 3))",
    "empty": "np.zeros((0, 3), 'f4')",
    "swapped": "np.arange(3, dtype='>i2')",
    "text": "np.array(['a', 'bcd'])",
    "dates": "np.array(['2020-01-02', 'NaT'], 'M8[D]')",
    "records": "np.array([(1, [2.0, 3.0])], [('a', 'i1'), ('b', 'f8', 2)])",
    "objects": "np.array([1, 'a', None, [2]], object)[::-1]",
    "column": "np.ones((3000, 4000))[:, 5]",
}
NUMPY = f"""
    import numpy as np

    class Tagged(np.ndarray):
        def __array_finalize__(self, other):
            print("finalize")
            self.unit = "m"
        def ptp(self):
            return 0

    class Other:
        def ptp(self):
            return 1

    {"; ".join(f"id({code})" for code in SAMPLES.values())}
    x = np.arange(6.0)
    np.negative(x[1:3], out=x[2:4])
    np.add(np.float32(2), 1, dtype=np.dtype("f8"))
    tagged = x.view(Tagged)
    np.shape(tagged)
    np.size(np.zeros(9_000_000))
    for receiver in [x] * 300 + [tagged, Other()]:
        isinstance(receiver, np.ndarray)
    np.random.seed(0)
    print(np.random.rand(2), np.random.rand(), x)
    grown = np.zeros(2)
    grown.resize(4)
    np.isnan(x)
"""


@pytest.fixture(scope="module")
def numpy_project(tmp_path_factory):
    sites = {
        label: Spec(f"id({code})", (code,), is_changed=True) for label, code in SAMPLES.items()
    }
    scalars = ("np.float32(2)", "np.dtype('f8')")
    sites |= {
        "out": Spec("np.negative(x[1:3], out=x[2:4])", ("x[1:3]", "x[2:4]")),
        "scalars": Spec("np.add(np.float32(2), 1, dtype=np.dtype('f8'))", scalars),
        "subclass": Spec("np.shape(tagged)", ("tagged",)),
        "large": Spec("np.size(np.zeros(9000000))", ("np.zeros(9000000)",)),
        "receiver": Spec(
            "isinstance(receiver, np.ndarray)", ("receiver",), methods=(("receiver", "ptp"),)
        ),
        "random": Spec("np.random.rand(2)"),
        "resize": Spec("grown.resize(4)", ("grown",)),
        "removed": Spec("np.isnan(x)", ("x",), "np.no_such_function(x)"),
    }
    return Project(tmp_path_factory.mktemp("numpy"), NUMPY, sites)


@pytest.fixture(scope="module")
def arrays(numpy_project):
    return numpy_project.unnoticed()


@pytest.mark.parametrize("label", SAMPLES)
def test_an_array_arrives_with_its_values_and_layout(arrays, label):
    expected, found = eval(SAMPLES[label]), arrays[label].calls[0].operands["a0"].data
    np.testing.assert_array_equal(found, expected, strict=True)
    assert found.strides == expected.strides
    assert found.flags.writeable == expected.flags.writeable


def test_overlapping_views_share_memory_before_and_after(arrays):
    (call,) = arrays["out"].calls
    source, target = (each.data for each in call.operands.values())
    assert (source.tolist(), target.tolist()) == ([1, 2], [2, 3])
    assert np.shares_memory(source[1:], target[:1])
    for behaviour in (call.new, call.old):
        assert behaviour.result is behaviour.operands["a1"]
        assert behaviour.operands["a0"].data.tolist() == [1, -1]


def test_scalars_dtypes_and_subclasses(arrays):
    scalar, dtype = arrays["scalars"].calls[0].operands.values()
    assert (type(scalar), scalar, dtype) == (np.float32, 2, np.dtype("f8"))
    tagged = arrays["subclass"].calls[0].operands["tagged"]
    assert (tagged.subclass, tagged.attributes) == ("__main__.Tagged", {"unit": "m"})
    assert "ptp" in tagged.overrides


def test_every_receiver_is_tested(arrays):
    assert sorted(arrays["receiver"].strangers) == ["__main__.Other", "__main__.Tagged"]


def test_numpy_random_numbers(arrays):
    (call,) = arrays["random"].calls
    assert call.new.is_random
    assert call.old.result.data.tolist() == call.new.result.data.tolist()


@pytest.mark.parametrize(
    ("label", "reason"), [("large", "64 MiB"), ("resize", "resize"), ("removed", "no longer")]
)
def test_what_is_left_out_has_a_reason(arrays, label, reason):
    assert reason in arrays[label].skipped[0]


@pytest.fixture(scope="module")
def record(numpy_project):
    return next(numpy_project.probed().records.glob("0-*.call")).read_bytes()


@pytest.mark.parametrize(
    "change",
    [
        {"offset": 1 << 20},
        {"offset": -8},
        {"shape": [1 << 40, 2]},
        {"strides": [8]},
        {"dtype": {"code": "O"}},
        {"dtype": {"code": "O,O"}},
        {"dtype": {"name": "finfo"}},
        {"block": 7},
    ],
)
def test_a_malformed_record_is_refused(tmp_path, record, change):
    line, _, rest = record.partition(b"\n")
    header = json.loads(line)
    header["arrays"][0] |= change
    (tmp_path / "0-1.call").write_bytes(json.dumps(header).encode() + b"\n" + rest)
    (seen,) = Records(tmp_path, 1)
    assert not seen.calls
    assert "could not be read" in seen.skipped[0]


def test_a_truncated_record_costs_only_itself(tmp_path, record):
    (tmp_path / "0-0.call").write_bytes(record)
    for size in range(0, len(record), 37):
        (tmp_path / f"0-1{size}.call").write_bytes(record[:size])
    assert len(Records(tmp_path, 1)[0].calls) == 1


TORCH = """
    import torch
    from unittest import mock
    from torch.utils.checkpoint import checkpoint

    class Loud(torch.Tensor):
        @classmethod
        def __torch_function__(cls, function, types, args=(), kwargs=None):
            print("override", function.__name__)
            return super().__torch_function__(function, types, args, kwargs)

    torch.manual_seed(0)
    w = torch.nn.Parameter(torch.arange(4.0).view(2, 2))
    w.register_hook(lambda gradient: print("hook", gradient))
    h = w * 2
    h.mul_(w.t())
    total = torch.square(w).sum() + h.sum() + w.detach().sum() + torch.rand_like(w).sum()
    total = total + checkpoint(lambda v: torch.sin(v), w, use_reentrant=False).sum()
    with mock.patch("torch.cos", wraps=torch.cos) as spy:
        total = total + torch.cos(w).sum()
    total.backward()
    print(w.grad, w._version, h._version, spy.call_count, torch.rand(1))

    half = torch.arange(6, dtype=torch.bfloat16)[1::2]
    half.to(torch.float32)
    half.resize_(100)
    z = torch.tensor([1 + 2j]).conj()
    torch.real(z)
    loud = torch.ones(2).as_subclass(Loud)
    torch.neg(loud)
    for odd in (torch.ones(2, device="meta"), torch.ones(2, 2).to_sparse_csr()):
        torch.abs(odd)
    print(torch.vmap(lambda row: torch.exp(row))(torch.zeros(2, 2)))
    torch.tensor([0.0, 3.0]).to_sparse()
    def traced(t):
        return torch.tanh(t + 1)
    print(torch.jit.trace(traced, torch.ones(1), check_trace=False).code)
    def compiled(c):
        return torch.sigmoid(c)
    print(torch.compile(compiled, backend="eager", fullgraph=True)(torch.ones(2)))
    print(torch.fx.symbolic_trace(lambda p: torch.relu(p)).code)
"""


@pytest.fixture(scope="module")
def tensors(tmp_path_factory):
    sites = {
        "in place": Spec("h.mul_(w.t())", ("h", "w.t()")),
        "square": Spec("torch.square(w)", ("w",), "w * w.detach()"),
        "detach": Spec("w.detach()", ("w",)),
        "random": Spec("torch.rand_like(w)", ("w",)),
        "checkpoint": Spec("torch.sin(v)", ("v",)),
        "mocked": Spec("torch.cos(w)", ("w",)),
        "half": Spec("half.to(torch.float32)", ("half", "torch.float32")),
        "conjugate": Spec("torch.real(z)", ("z",), is_changed=True),
        "subclass": Spec("torch.neg(loud)", ("loud",)),
        "odd": Spec("torch.abs(odd)", ("odd",)),
        "sparse": Spec("torch.tensor([0.0, 3.0]).to_sparse()", ("torch.tensor([0.0, 3.0])",)),
        "vmap": Spec("torch.exp(row)", ("row",)),
        "trace": Spec("torch.tanh(t + 1)", ("t + 1",)),
        "compile": Spec("torch.sigmoid(c)", ("c",)),
        "fx": Spec("torch.relu(p)", ("p",)),
    }
    return Project(tmp_path_factory.mktemp("torch"), TORCH, sites).unnoticed()


W = np.arange(4.0).reshape(2, 2)


@pytest.mark.parametrize(
    ("label", "side", "derivatives"),
    [
        ("square", "new", [2 * W]),
        ("square", "old", [W]),
        ("in place", "new", [W.T, 2 * W]),
        ("in place", "old", [W.T, 2 * W]),
        ("checkpoint", "new", [np.cos(W)]),
        ("mocked", "new", [-np.sin(W)]),
    ],
)
def test_gradients_are_those_of_calculus(tensors, label, side, derivatives):
    call = tensors[label].calls[0]
    (gradient,) = getattr(call, side).gradients
    assert gradient.cotangent.tolist() == call.new.gradients[0].cotangent.tolist()
    assert not np.allclose(gradient.cotangent, gradient.cotangent.T)
    np.testing.assert_allclose(gradient.inputs, gradient.cotangent * derivatives, rtol=1e-5)


def test_a_lost_gradient_shows(tensors):
    assert tensors["detach"].calls[0].new.gradients[0].inputs == [None]


def test_tensors_keep_their_values_and_flags(tensors):
    half, dtype = tensors["half"].calls[0].operands.values()
    assert (half.data.dtype, half.data.strides) == (ml_dtypes.bfloat16, (4,))
    assert (half.data.tolist(), dtype) == ([1, 3, 5], Named("torch.float32"))
    assert tensors["conjugate"].calls[0].operands["z"].data.tolist() == [1 - 2j]
    w, h = tensors["square"].calls[0].operands["w"], tensors["in place"].calls[0].operands["h"]
    assert (w.subclass, w.requires_grad, w.is_leaf, h.is_leaf) == (None, True, True, False)
    assert tensors["subclass"].calls[0].operands["loud"].subclass == "__main__.Loud"


def test_a_sparse_tensor_is_recorded_by_its_parts(tensors):
    parts = tensors["sparse"].calls[0].new.result.fields
    assert (parts["indices"].data.tolist(), parts["values"].data.tolist()) == ([[1]], [3])


def test_torch_random_numbers(tensors):
    (call,) = tensors["random"].calls
    assert call.new.is_random
    assert call.old.result.data.tolist() == call.new.result.data.tolist()


@pytest.mark.parametrize(
    ("label", "reason"),
    [
        ("odd", "meta"),
        ("odd", "sparse"),
        ("vmap", "transform"),
        ("trace", "trace"),
        ("fx", "fx"),
        ("compile", "compile"),
    ],
)
def test_tensors_without_plain_values_are_skipped(tensors, label, reason):
    assert not tensors[label].calls
    assert reason in " ".join(tensors[label].skipped)
