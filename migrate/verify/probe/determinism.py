"""Removes the chance from a run: random seeds and uninitialised memory."""

from __future__ import annotations

from typing import Any, Callable


def _seed(namespace: dict[str, Any]) -> None:
    namespace["seed"](0)


def _seed_numpy(namespace: dict[str, Any]) -> None:
    _seed(namespace)
    generators = namespace.get("bit_generator")
    if hasattr(generators, "randbits"):
        import random

        # `default_rng()` draws its entropy through this name.
        vars(generators)["randbits"] = random.Random(0).getrandbits


def _zero_fill(namespace: dict[str, Any]) -> None:
    namespace["empty"] = namespace["zeros"]
    namespace["empty_like"] = namespace["zeros_like"]


AFTER_IMPORT: dict[str, Callable[[dict[str, Any]], None]] = {
    "random": _seed,
    "numpy": _zero_fill,
    "numpy.random": _seed_numpy,
}
"""What to do to the namespace of a module once it is imported."""
