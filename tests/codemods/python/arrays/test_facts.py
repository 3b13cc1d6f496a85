"""How much is known, and what stays unknown."""

import pytest

from tests.codemods.python.arrays.support import seen

NETWORK = "class Net(nn.Module):\n    def forward(self, x, mode=None):\n        {}"
STEP = """\
def step(self):
    for group in self.param_groups:
        for p in group["params"]:
            state = self.state[p]
            state["step"] = 0
            mean, square = state["mean"], state["square"]
            {}
"""


def facts(folder, code):
    (only,) = seen(folder, code).values()
    return only


@pytest.mark.parametrize(
    ("code", "dtype", "shape"),
    [
        ("see(torch.tensor([[1, 2, 3]]))", "int64", (1, 3)),
        ("x = torch.ones(2, 3)\nsee(x.t() > 0)", "bool", (3, 2)),
        ("see(torch.ones(2, 3).argmax(1))", "int64", (2,)),
        ("x = torch.ones(4)\nwhile go():\n    x = x * 2\nsee(x)", "float32", (4,)),
        ("see(np.zeros((2, 5), dtype=np.uint8)[:, 0])", "uint8", (2,)),
        ("torch.set_default_dtype(torch.double)\nsee(torch.ones(2))", None, (2,)),
        ("see(torch.tensor([1]) / 2)", None, (1,)),
    ],
)
def test_type_and_shape(tmp_path, code, dtype, shape):
    found = facts(tmp_path, code)
    assert (found.proven, found.dtype, found.shape) == (True, dtype, shape)


@pytest.mark.parametrize(
    ("code", "family"),
    [
        ("def f(x):\n    x.unsqueeze(0)\n    see(x)", "torch"),
        ("def f(x):\n    torch.mm(x, x)\n    see(x.t())", "torch"),
        ("def f(x):\n    see(x.contiguous().view(-1))", "torch"),
        ("def f(x):\n    np.zeros(2) + x\n    see(x)", "numpy"),
        ("def f(frame):\n    see(np.exp(frame))", "numpy"),
        ("def f(x):\n    see(np.asarray(x)[0])", "numpy"),
        ("def f(x, flag):\n    see(torch.ones(1) if flag else x)", "torch"),
        ("def f(bound: int | None):\n    see(bound)", "number"),
        (NETWORK.format("see(x)"), "torch"),
        (STEP.format("see(p.grad.data)"), "torch"),
        (STEP.format("see(mean.mul_(0.9))"), "torch"),
    ],
)
def test_likely(tmp_path, code, family):
    found = facts(tmp_path, code)
    assert (found.family, found.proven) == (family, False)


@pytest.mark.parametrize(
    "code",
    [
        "def f(solver, b):\n    solver.solve(torch.ones(2))\n    see(solver)",
        "def f(image):\n    np.asarray(image), image.size\n    see(image)",
        "def f(model):\n    model.cuda()\n    see(model)",
        "def f(x: npt.ArrayLike):\n    see(x)",
        "see(nn.Linear(2, 2))",
        "see(np.dtype(int))",
        "see(torch.ones(2).shape)",
        "see(torch.ones(2).tolist())",
        "see(torch.load(path))",
        "x = torch.ones(2)\nx = x.sum().item()\nsee(x)",
        "def f():\n    return f()\nsee(f())",
        "class Lazy:\n    pass\nx = Lazy()\nx.unsqueeze(0)\nsee(x)",
        NETWORK.format("see(mode)"),
        STEP.format('see(state["step"])'),
    ],
)
def test_not_an_array(tmp_path, code):
    assert not facts(tmp_path, code).is_array
