"""Functions that PyTorch still has by name, only to say what replaces them."""

from __future__ import annotations

from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.kinds import composite

_REPLACEMENTS = {
    "eig": "linalg.eig",
    "lstsq": "linalg.lstsq",
    "matrix_rank": "linalg.matrix_rank",
    "solve": "linalg.solve",
    "symeig": "linalg.eigh",
}


def _declare(name: str, replacement: str) -> None:
    def removed(input: Tensor, *args: object, **kwargs: object) -> Tensor:
        raise RuntimeError(f"torch.{name} has been removed: use torch.{replacement}")

    removed.__doc__ = f"Raise an error. `{replacement}` replaces this."
    composite(names=[name], method=name != "matrix_rank")(removed)


for _entry in _REPLACEMENTS.items():
    _declare(*_entry)
