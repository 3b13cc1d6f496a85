"""From an op's arguments to the arrays that its kernel sees.

All that depends only on dtypes, shapes and devices is worked out once, as a cached `Plan`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias

from reference_runtime.autograd.graph import requires_grad
from reference_runtime.backends import Array, Backend, backend_for
from reference_runtime.core.device import CPU, Device
from reference_runtime.core.dtypes import DType, cast, complex_dtype, compute_dtype
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Geometry, Ints
from reference_runtime.core.handle import TensorHandle
from reference_runtime.ops.framework import layout, results
from reference_runtime.ops.framework.promotion import (
    SCALAR_DTYPES,
    Casts,
    Operand,
    Policy,
    Priority,
    as_number,
)

Summary: TypeAlias = tuple[DType, Ints, Ints, Device | None]
"""An operand's dtype, sizes, strides and device. A Python number has no device."""

_NUMBER_SUMMARIES = {kind: (dtype, (), (), None) for kind, dtype in SCALAR_DTYPES.items()}


def read(operands: Sequence[object]) -> tuple[list[Any], tuple[Summary, ...], bool]:
    """Return each operand's array (or number) and summary, and whether any requires gradients."""
    tracked = False
    values: list[Any] = []
    summaries: list[Summary] = []
    for operand in operands:
        if isinstance(operand, TensorHandle):
            impl = operand._impl._target
            values.append(impl.array())
            if impl._autograd is not None or impl._view is not None:
                tracked = tracked or requires_grad(impl)
            summaries.append((impl._dtype, impl._sizes, impl._strides, impl._storage._device))
        else:
            number = operand if type(operand) in _NUMBER_SUMMARIES else as_number(operand)
            values.append(number)
            summaries.append(_NUMBER_SUMMARIES[type(number)])
    return values, tuple(summaries), tracked


@dataclass(frozen=True, slots=True)
class Plan:
    """Where and in which dtypes one call computes."""

    device: Device
    backend: Backend
    casts: Casts
    conversions: tuple[tuple[int, tuple[DType, ...]], ...]
    """The operands that the kernel cannot take as they are, with the casts that each needs."""

    def convert(self, values: Sequence[Any]) -> list[Array]:
        """Return the operands as the kernel takes them. Call it under `Backend.run`."""
        arrays = list(values)
        for position, steps in self.conversions:
            array = self.backend.xp.asarray(arrays[position])
            for dtype in steps:
                array = cast(array, dtype)
            arrays[position] = array
        return arrays


@lru_cache(maxsize=4096)
def plan(
    policy: Policy, summaries: tuple[Summary, ...], dtype: DType | None, raw: tuple[int, ...]
) -> Plan:
    """Plan a call. An explicit `dtype` overrides the policy. `raw` operands keep their dtypes."""
    cooked = [each for position, each in enumerate(summaries) if position not in raw] or summaries
    operands = [Operand(own, _priority(sizes, device)) for own, sizes, _, device in cooked]
    casts = policy(operands) if dtype is None else Casts(dtype, dtype)
    device, wide = _common_device(summaries), compute_dtype(casts.common)
    conversions: list[tuple[int, tuple[DType, ...]]] = []
    for position, (own, sizes, _, own_device) in enumerate(summaries):
        if position in raw:
            conversions += [] if own_device is device else [(position, (own,))]
        elif not (own is casts.common is wide and own_device is device):
            unrounded = casts.wide_scalars and not sizes and position == len(summaries) - 1
            steps = (wide,) if unrounded or wide is casts.common else (casts.common, wide)
            conversions.append((position, steps))
    return Plan(device, backend_for(device.type), casts, tuple(conversions))


@lru_cache(maxsize=4096)
def plan_elementwise(
    policy: Policy, summaries: tuple[Summary, ...], raw: tuple[int, ...]
) -> tuple[Plan, results.Spec]:
    """Plan an elementwise call, and describe its result."""
    sizes = layout.broadcast_sizes(*(summary[1] for summary in summaries))
    call = plan(policy, summaries, None, raw)
    # PyTorch first casts the operands, so the strides of those copies are what counts.
    geometries = [
        Geometry(own, steps if dtype is call.casts.common else layout.preserved_strides(own, steps))
        for dtype, own, steps, _ in summaries
    ]
    strides = layout.elementwise_strides(sizes, geometries)
    return call, results.spec(call.casts.result, call.device, sizes, strides)


def set_default_dtype(d: DType) -> None:
    """Set the dtype of Python floats, and of new tensors that name none."""
    if not isinstance(d, DType) or not d.is_floating_point:
        raise TypeError("only a floating-point dtype can be the default")
    wide = complex_dtype(compute_dtype(d))
    for kind, dtype in ((float, d), (complex, wide)):
        SCALAR_DTYPES[kind] = dtype
        _NUMBER_SUMMARIES[kind] = dtype, (), (), None
    plan.cache_clear()
    plan_elementwise.cache_clear()


def _priority(sizes: Ints, device: Device | None) -> Priority:
    if device is None:
        return Priority.SCALAR
    return Priority.DIMENSIONED if sizes else Priority.ZERO_DIM


def _common_device(summaries: Sequence[Summary]) -> Device:
    """Return the one device of the operands. Single values on the CPU go anywhere."""
    devices = {device for _, sizes, _, device in summaries if device and (sizes or device != CPU)}
    enforce(len(devices) <= 1, f"the operands are on several devices: {sorted(map(str, devices))}")
    return devices.pop() if devices else CPU
