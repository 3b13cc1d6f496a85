"""Seeds and the state of a random stream."""

from __future__ import annotations

import operator
import secrets
import struct
from functools import cache
from typing import Any

from reference_runtime.backends import backend_for, global_context
from reference_runtime.backends.stream import Stream
from reference_runtime.core import dtypes
from reference_runtime.core.device import CPU, Device, DeviceLike, as_device
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation import tensor
from reference_runtime.ops.framework.kinds import composite

_STATE = struct.Struct("<BQQ")  # The format's version, the seed and the number of draws.
_STATE_VERSION = 1


class Generator:
    """A random stream on one device."""

    def __init__(self, device: DeviceLike = "cpu") -> None:
        self.device = as_device(device)
        self._stream = Stream()

    def manual_seed(self, seed: int) -> Generator:
        """Restart the stream from a 64-bit seed."""
        if not -(2**63) <= operator.index(seed) < 2**64:
            raise ValueError(f"the seed {seed} does not fit in 64 bits")
        self._stream.restart(operator.index(seed) % 2**64)
        return self

    def seed(self) -> int:
        """Restart the stream from an unpredictable seed, and return that."""
        return self.manual_seed(secrets.randbits(64)).initial_seed()

    def initial_seed(self) -> int:
        """Return the seed that the stream started from."""
        return self._stream.seed

    def get_state(self) -> Tensor:
        """Return the state as bytes on the CPU."""
        state = _STATE.pack(_STATE_VERSION, self._stream.seed, self._stream.draws)
        return tensor(list(state), dtype=dtypes.uint8, device=CPU)

    def set_state(self, new_state: Tensor) -> Generator:
        """Go back to a state that `get_state` returned."""
        if not isinstance(new_state, Tensor) or new_state.dtype is not dtypes.uint8:
            raise TypeError("the state must be a tensor of uint8")
        valid = new_state.sizes() == (_STATE.size,) and int(new_state[0]) == _STATE_VERSION
        enforce(valid, "this is not the state of one of the reference runtime's generators")
        _, self._stream.seed, self._stream.draws = _STATE.unpack(bytes(new_state.tolist()))
        return self


@cache
def default_generator_of(device: Device) -> Generator:
    """Return the generator of a device's default stream, starting CUDA if needed."""
    generator = Generator(device)
    generator._stream = global_context().default_generator(device.type)
    return generator


default_generator = default_generator_of(CPU)


def next_source(generator: Generator | None, device: Device) -> Any:
    """Advance a generator, or the device's default one, and return an `xp.random.Generator`."""
    generator = default_generator_of(device) if generator is None else generator
    if not isinstance(generator, Generator):
        raise TypeError(f"expected a torch.Generator, got {type(generator).__name__}")
    if generator.device is not device:
        raise RuntimeError(f"a generator on {generator.device} cannot draw on {device}")
    return backend_for(device.type).xp.random.default_rng(generator._stream.advance())


@composite()
def manual_seed(seed: int) -> Generator:
    """Restart the default stream of every device, and return the generator of the CPU."""
    global_context().manual_seed(default_generator.manual_seed(int(seed)).initial_seed())
    return default_generator


@composite()
def seed() -> int:
    """Restart the default stream of every device from an unpredictable seed, and return that."""
    return manual_seed(default_generator.seed()).initial_seed()


@composite()
def initial_seed() -> int:
    """Return the seed of the CPU's default stream."""
    return default_generator.initial_seed()


@composite()
def get_rng_state() -> Tensor:
    """Return the state of the CPU's default stream."""
    return default_generator.get_state()


@composite()
def set_rng_state(new_state: Tensor) -> None:
    """Restore the state of the CPU's default stream."""
    default_generator.set_state(new_state)


seed()  # As in PyTorch, a program that sets no seed differs from run to run.
