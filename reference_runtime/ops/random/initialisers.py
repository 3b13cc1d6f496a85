"""`torch.nn.init`: filling parameters in place, unseen by autograd."""

from __future__ import annotations

import math
from collections.abc import Callable
from statistics import NormalDist
from typing import TypeVar

from reference_runtime.autograd.mode import no_grad
from reference_runtime.core import dtypes
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation import eye
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.results import fresh, spec
from reference_runtime.ops.random import draws
from reference_runtime.ops.random.generators import Generator

F = TypeVar("F", bound=Callable[..., object])

_LINEAR = ["linear", *(f"conv{kind}{n}d" for kind in ("", "_transpose") for n in (1, 2, 3))]
_GAINS = dict.fromkeys([*_LINEAR, "sigmoid"], 1.0) | {"tanh": 5 / 3, "relu": 2**0.5, "selu": 0.75}


def _initialiser(body: F) -> F:
    return composite(names=[f"nn.init.{body.__name__}"])(body)


def _copy(tensor: Tensor, values: Tensor) -> Tensor:
    with no_grad():
        return tensor.copy_(values)


def _fans(tensor: Tensor) -> dict[str, int]:
    """Return how many inputs feed each output of a weight, and the reverse."""
    if tensor.ndim < 2:
        raise ValueError("a weight needs at least two dimensions")
    outputs, inputs, *kernel = tensor.sizes()
    return {"fan_in": inputs * math.prod(kernel), "fan_out": outputs * math.prod(kernel)}


@_initialiser
def calculate_gain(nonlinearity: str, param: float | None = None) -> float:
    """Return the factor on a weight's scale that makes up for a nonlinearity."""
    if nonlinearity == "leaky_relu":
        return math.sqrt(2 / (1 + (0.01 if param is None else param) ** 2))
    if nonlinearity not in _GAINS:
        raise ValueError(f"there is no gain for {nonlinearity!r}")
    return _GAINS[nonlinearity]


@_initialiser
def constant_(tensor: Tensor, val: float) -> Tensor:
    """Fill with one number."""
    with no_grad():
        return tensor.fill_(val)


@_initialiser
def zeros_(tensor: Tensor) -> Tensor:
    """Fill with zeros."""
    return constant_(tensor, 0)


@_initialiser
def ones_(tensor: Tensor) -> Tensor:
    """Fill with ones."""
    return constant_(tensor, 1)


@_initialiser
def eye_(tensor: Tensor) -> Tensor:
    """Fill a matrix with the identity."""
    if tensor.ndim != 2:
        raise ValueError("eye_() needs a matrix")
    return _copy(tensor, eye(*tensor.sizes(), device=tensor.device))


@_initialiser
def uniform_(
    tensor: Tensor, a: float = 0.0, b: float = 1.0, generator: Generator | None = None
) -> Tensor:
    """Fill evenly from [a, b)."""
    with no_grad():
        return tensor.uniform_(a, b, generator=generator)


@_initialiser
def normal_(
    tensor: Tensor, mean: float = 0.0, std: float = 1.0, generator: Generator | None = None
) -> Tensor:
    """Fill from a normal distribution."""
    with no_grad():
        return tensor.normal_(mean, std, generator=generator)


@_initialiser
def trunc_normal_(
    tensor: Tensor,
    mean: float = 0.0,
    std: float = 1.0,
    a: float = -2.0,
    b: float = 2.0,
    generator: Generator | None = None,
) -> Tensor:
    """Fill from the part of a normal distribution that lies in [a, b]."""
    low, high = (2 * NormalDist(mean, std).cdf(bound) - 1 for bound in (a, b))
    levels = tensor.new_empty(tensor.sizes(), dtype=dtypes.float64)
    standard = levels.uniform_(low, high, generator=generator).erfinv() * math.sqrt(2)
    return _copy(tensor, (standard * std + mean).clamp(a, b))


def _centred(tensor: Tensor, std: float, generator: Generator | None) -> Tensor:
    """Fill evenly around zero, with a given standard deviation."""
    return uniform_(tensor, -math.sqrt(3) * std, math.sqrt(3) * std, generator)


def _xavier_std(tensor: Tensor, gain: float) -> float:
    return gain * math.sqrt(2 / max(sum(_fans(tensor).values()), 1))


def _kaiming_std(tensor: Tensor, a: float, mode: str, nonlinearity: str) -> float:
    fan = _fans(tensor).get(mode.lower())
    if fan is None:
        raise ValueError(f'mode must be "fan_in" or "fan_out", got {mode!r}')
    return calculate_gain(nonlinearity, a) / math.sqrt(max(fan, 1))


@_initialiser
def xavier_uniform_(
    tensor: Tensor, gain: float = 1.0, generator: Generator | None = None
) -> Tensor:
    """Fill evenly, with a variance of `gain**2` over the mean of the two fans."""
    return _centred(tensor, _xavier_std(tensor, gain), generator)


@_initialiser
def xavier_normal_(tensor: Tensor, gain: float = 1.0, generator: Generator | None = None) -> Tensor:
    """Like `xavier_uniform_`, from a normal distribution."""
    return normal_(tensor, 0, _xavier_std(tensor, gain), generator)


@_initialiser
def kaiming_uniform_(
    tensor: Tensor,
    a: float = 0,
    mode: str = "fan_in",
    nonlinearity: str = "leaky_relu",
    generator: Generator | None = None,
) -> Tensor:
    """Fill evenly, with a variance of the nonlinearity's squared gain over one fan."""
    return _centred(tensor, _kaiming_std(tensor, a, mode, nonlinearity), generator)


@_initialiser
def kaiming_normal_(
    tensor: Tensor,
    a: float = 0,
    mode: str = "fan_in",
    nonlinearity: str = "leaky_relu",
    generator: Generator | None = None,
) -> Tensor:
    """Like `kaiming_uniform_`, from a normal distribution."""
    return normal_(tensor, 0, _kaiming_std(tensor, a, mode, nonlinearity), generator)


@_initialiser
def orthogonal_(tensor: Tensor, gain: float = 1, generator: Generator | None = None) -> Tensor:
    """Fill with `gain` times a random matrix whose rows, or else columns, are orthonormal."""
    rows, columns = tensor.size(0), _fans(tensor)["fan_in"]
    tall = spec(dtypes.float64, tensor.device, (max(rows, columns), min(rows, columns)))
    xp = tall.backend.xp
    q, r = xp.linalg.qr(draws.gaussian(tall, generator))
    basis = fresh(q * xp.sign(r.diagonal()) * gain, tall)  # The signs make it evenly distributed.
    return _copy(tensor, (basis if rows >= columns else basis.t()).reshape(tensor.sizes()))


@_initialiser
def dirac_(tensor: Tensor, groups: int = 1) -> Tensor:
    """Fill with the convolution weights that pass on as many channels as they can."""
    if tensor.ndim not in (3, 4, 5) or tensor.size(0) % groups:
        raise ValueError("dirac_ needs 3 to 5 dimensions, and groups that divide the first")
    outputs, inputs, *window = tensor.sizes()
    identity = eye_(tensor.new_empty(outputs // groups, inputs)).repeat(groups, 1)
    values = tensor.new_zeros(tensor.sizes())
    values[..., *(size // 2 for size in window)] = identity
    return _copy(tensor, values)


@_initialiser
def sparse_(
    tensor: Tensor, sparsity: float, std: float = 0.01, generator: Generator | None = None
) -> Tensor:
    """Fill from a normal distribution, but for a random share of zeros in each column."""
    if tensor.ndim != 2:
        raise ValueError("sparse_ needs a matrix")
    values = normal_(tensor.new_empty(tensor.sizes()), 0, std, generator)
    ranks = uniform_(tensor.new_empty(tensor.sizes()), generator=generator).argsort(0)
    return _copy(tensor, values.masked_fill(ranks < math.ceil(sparsity * tensor.size(0)), 0))
