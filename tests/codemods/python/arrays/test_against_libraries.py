"""Whatever is claimed as proven is what the real libraries give."""

import sys
from contextlib import suppress
from itertools import product
from textwrap import indent

import numpy as np
import pytest

from codemods.python.arrays.dtypes import CASTS
from codemods.python.arrays.vocabulary import NUMPY, TORCH
from tests.codemods.python.arrays.support import IMPORTS, seen

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.filterwarnings("ignore")

FAMILIES = {
    "torch": torch.Tensor,
    "numpy": (np.ndarray, np.generic),
    "number": (int, float, complex),
    "sequence": (list, tuple),
}
KINDS = {"bool": "bool", "int": "int", "uint": "int", "float": "float", "bfloat": "float"}
OPERANDS = """\
f = {0}([[4.0, 1.0], [2.0, 5.0]])
i = {0}([1, 0])
b = {0}([True, False])
c = {0}([1j, 2])
s = {0}(2.0)
"""
MAKERS = {"torch": "torch.tensor", "np": "np.array"}
ARGUMENTS = ["f", "i", "b", "c", "s", "f, 0", "i, 2.5", "f, i", "i, i", "f, (4, 1)", "b, i, f"]
NEED_MORE = {"fromfile", "loadtxt", "genfromtxt", "pin_memory", "cuda"}  # files or a GPU
OPERATORS = ["+", "-", "*", "/", "//", "%", "**", "@", "&", "<", "=="]
INDICES = ["0", "0, 1", ":, 0", "None", "1:", "..., 0", "i", "b", "True", "[0]", "()"]
PROGRAM = """\
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = nn.Parameter(torch.ones(2, 3))
        self.layer = nn.Linear(3, 2)
        self.steps = 0
        self.register_buffer("order", torch.arange(3))

    @property
    def flipped(self):
        return self.weight.t()

    def forward(self, x: "Tensor", scale: typing.Optional[npt.NDArray[np.float32]] = None):
        self.steps += 1
        see(self.weight.data)
        see(self.order)
        see(self.flipped)
        see(self.steps)
        see(x.size(0))
        see(scale)
        return x

def halves(n):
    return torch.zeros(n, 2), np.zeros(n, int)

def check(value):
    if torch.is_tensor(value):
        see(value)
    elif isinstance(value, np.ndarray):
        see(value)

Net().double()(torch.ones(3), np.ones(1, np.float32))
check(torch.ones(1)), check(np.ones(1)), check("text")
left, right = halves(3)
see(left)
see(right)
values, indices = left.max(1)
see(values)
see(indices.numpy())
see(torch.from_numpy(right))
see(left.sort().indices)
see(torch.LongTensor(2, 3))
see(torch.ByteTensor([[1], [0]]))
see(left.to(torch.int16))
see(left.type_as(indices))
see(left.view(torch.int32))
see(right.astype("float32"))
grown = torch.zeros(2, dtype=torch.long)
for step in range(3):
    see(grown)
    grown = (grown + 0.5)[None]
changed = torch.zeros(2)
changed.unsqueeze_(0)
see(changed)
changed.data = torch.ones(1).long()
see(changed)
for row in np.zeros((2, 3)):
    see(row)
    see(row[0])
"""


def contradictions(facts, value):
    """The names of the facts that the value refutes."""
    if not facts.proven:
        return []
    family = next((name for name, kind in FAMILIES.items() if isinstance(value, kind)), "other")
    if family != facts.family or family == "other":
        return [] if family == facts.family else ["family"]
    if family == "sequence":
        pairs = zip(facts.items, value, strict=True) if facts.items else ()
        pairs = [*pairs, *((facts.element, each) for each in value if facts.element)]
        return [name for pair in pairs for name in contradictions(*pair)]
    dtype = str(getattr(value, "dtype", type(value).__name__)).removeprefix("torch.")
    shape = tuple(getattr(value, "shape", ()))
    checks = {
        "kind": facts.kind in (None, KINDS.get(kind := dtype.rstrip("0123456789"), kind)),
        "dtype": facts.dtype in (None, dtype),
        "ndim": facts.ndim in (None, len(shape)),
        "shape": all(a in (None, b) for a, b in zip(facts.shape or (), shape, strict=False)),
        "is_scalar": isinstance(value, np.generic) or not facts.is_scalar,
    }
    return [name for name, holds in checks.items() if not holds]


def run(folder, code):
    """The facts of each line that ran, and the lines whose facts were wrong."""
    claims, lines = seen(folder, code), (IMPORTS + code).splitlines()
    ran, wrong = [], []

    def see(value):
        line = sys._getframe(1).f_lineno
        ran.append(claims[line])
        if names := contradictions(claims[line], value):
            wrong.append(f"{lines[line - 1]}: {names}")

    exec(IMPORTS + code, {"see": see, "attempt": suppress(Exception)})
    return ran, wrong


def expressions(library):
    """Every known function and method, operator and subscript, on operands of every kind."""
    names = [*TORCH, *CASTS] if library == "torch" else NUMPY
    for name, arguments in product(sorted(set(names) - NEED_MORE), ARGUMENTS):
        first, _, rest = arguments.partition(", ")
        yield f"{library}.{name}({arguments})"
        yield f"{first}.{name}({rest})"
    for left, operator, right in product("fibs", OPERATORS, [*"fibc", "2", "2.5"]):
        yield f"{left} {operator} {right}"
    yield from (f"{owner}[{index}]" for owner, index in product("fi", INDICES))
    yield from (f"{owner}.{name}" for owner in "fics" for name in ("T", "real", "shape", "ndim"))


def valid(definitions, candidates):
    """The expressions that have a value."""
    names, found = {}, []
    exec(IMPORTS + definitions, names)
    for each in candidates:
        with suppress(Exception):
            eval(each, names)
            found.append(each)
    return found


@pytest.mark.parametrize("library", MAKERS)
def test_results_of_the_library(tmp_path, library):
    definitions = OPERANDS.format(MAKERS[library])
    operands = indent(definitions, "    ")
    lines = [
        f"    with attempt: see({each})\n" for each in valid(definitions, expressions(library))
    ]
    batches = ["".join(lines[start : start + 30]) for start in range(0, len(lines), 30)]
    code = "".join(f"def batch():\n{operands}{each}batch()\n" for each in batches)
    ran, wrong = run(tmp_path, code)
    assert not wrong, "\n".join(wrong)
    assert sum(each.proven for each in ran) > 0.9 * len(ran) > 500


def test_values_are_followed_through_a_program(tmp_path):
    ran, wrong = run(tmp_path, PROGRAM)
    assert not wrong, "\n".join(wrong)
    assert all(each.proven for each in ran)
