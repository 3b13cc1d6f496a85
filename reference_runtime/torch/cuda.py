"""`torch.cuda`. The runtime uses one GPU, the first that `CUDA_VISIBLE_DEVICES` leaves visible."""

from reference_runtime.backends import backend_for, global_context
from reference_runtime.core.device import CUDA, DeviceLike, as_device
from reference_runtime.ops.random.generators import default_generator_of

__all__ = [
    "current_device",
    "device_count",
    "init",
    "is_available",
    "is_initialized",
    "manual_seed",
    "manual_seed_all",
    "set_device",
    "synchronize",
]


def is_available() -> bool:
    """Return whether CuPy imports and finds a GPU. This does not start CUDA."""
    return global_context().cuda_hooks().has_cuda()


def device_count() -> int:
    """Return how many GPUs tensors can be placed on: 0 or 1. This does not start CUDA."""
    return global_context().cuda_hooks().device_count()


def init() -> None:
    """Start CUDA now, rather than at first use."""
    global_context().lazy_init_cuda()


def is_initialized() -> bool:
    """Return whether CUDA has started."""
    return global_context().cuda_started()


def current_device() -> int:
    """Start CUDA and return the index of the GPU in use."""
    init()
    return global_context().cuda_hooks().current_device()


def set_device(device: DeviceLike) -> None:
    """Start CUDA and select `device`, which must be the runtime's one GPU."""
    if as_device(device).type != "cuda":
        raise ValueError(f"expected a cuda device, got {device!r}")
    init()


def synchronize(device: DeviceLike | None = None) -> None:
    """Wait until the GPU has finished all its work."""
    if device is not None:
        set_device(device)
    backend_for("cuda").synchronize()


def manual_seed(seed: int) -> None:
    """Restart the GPU's default random stream. Without a GPU, do nothing."""
    if is_available():
        default_generator_of(CUDA).manual_seed(seed)


manual_seed_all = manual_seed
