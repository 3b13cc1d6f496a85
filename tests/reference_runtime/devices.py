"""Chooses what the tests compute on: NumPy, CuPy, or the stand-in for CuPy."""

import os

from reference_runtime.backends import global_context
from reference_runtime.backends.cuda import CuPyHooks

CHOICES = ("cpu", "cuda", "stand-in")


def chosen():
    """Return the choice that the environment variable `RUNTIME_DEVICE` holds."""
    return os.environ.get("RUNTIME_DEVICE", "cpu")


def device():
    """Return the device of the chosen run, first putting the stand-in behind "cuda" if chosen."""
    if chosen() == "stand-in":
        from tests.reference_runtime.backends import stand_in

        global_context().find_cuda_hooks = lambda: CuPyHooks(stand_in.cupy, stand_in.cupyx)
        return "cuda"
    return chosen()
