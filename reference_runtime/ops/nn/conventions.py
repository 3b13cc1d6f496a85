"""What the neural network ops share: dtype policies, names and per-axis arguments."""

from collections.abc import Sequence
from typing import TypeAlias

from reference_runtime.core.dtypes import Kind
from reference_runtime.core.geometry import Ints, as_ints
from reference_runtime.core.memory_format import contiguous_format, suggest_format
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.promotion import Policy, excluding, promote, same_dtype
from reference_runtime.ops.pointwise.declaring import tensors

PerAxis: TypeAlias = int | Sequence[int]
"""One number for every spatial axis, or one for each."""


def only_real(policy: Policy) -> Policy:
    """Like `policy`, for an op on integers and real floating-point numbers."""
    return tensors(excluding(Kind.BOOL, excluding(Kind.COMPLEX, policy)))


def only_floating(policy: Policy) -> Policy:
    """Like `policy`, for an op on real floating-point numbers."""
    return excluding(Kind.INTEGER, only_real(policy))


real = only_real(same_dtype)
floating = only_floating(same_dtype)
promoted_floating = only_floating(promote)
summable = tensors(excluding(Kind.BOOL, same_dtype))


def functional(*names: str) -> list[str]:
    """Return the names of an op in `torch.nn.functional`."""
    return [f"nn.functional.{name}" for name in names]


def everywhere(name: str) -> list[str]:
    """Return the names of an op that has one signature in `torch` and `torch.nn.functional`."""
    return [name, *functional(name)]


def per_axis(name: str, value: PerAxis, rank: int, least: int) -> Ints:
    """Return an argument with a number for each of `rank` axes, none of them below `least`."""
    values = (value,) if type(value) is int else as_ints([value])
    if len(values) not in (1, rank):
        raise RuntimeError(f"{name} must be one number or {rank} of them, got {value}")
    if min(values) < least:
        raise RuntimeError(f"{name} must be at least {least}, got {value}")
    return values * rank if len(values) == 1 else values


def require_spatial(title: str, sizes: Ints, rank: int) -> None:
    """Require channels and `rank` spatial axes, none empty, after an optional batch axis."""
    if len(sizes) not in (rank + 1, rank + 2) or 0 in sizes[-rank - 1 :]:
        raise RuntimeError(
            f"{title} expects {rank + 1} or {rank + 2} dimensions, "
            f"of which only the batch may be empty, got shape {sizes}"
        )


def formatted_like(result: Tensor, *operands: Tensor) -> Tensor:
    """Return a contiguous result with its channels last, if an operand has them there."""
    for operand in operands:
        memory_format = suggest_format(operand.sizes(), operand.strides())
        if memory_format is not contiguous_format:
            return result.clone(memory_format=memory_format)
    return result
