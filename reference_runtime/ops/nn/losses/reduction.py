"""How the losses of single elements become the loss that is returned."""

import warnings

from reference_runtime.core.tensor import Tensor


def chosen(reduction: str, size_average: bool | None = None, reduce: bool | None = None) -> str:
    """Return "none", "mean" or "sum". The two deprecated flags override `reduction`."""
    if size_average is not None or reduce is not None:
        reduction = "mean" if size_average is None or size_average else "sum"
        reduction = reduction if reduce is None or reduce else "none"
        message = f"size_average and reduce are deprecated: pass reduction={reduction!r}"
        warnings.warn(message, stacklevel=3)
    elif reduction == "elementwise_mean":
        warnings.warn("reduction='elementwise_mean' is deprecated: pass 'mean'", stacklevel=3)
        reduction = "mean"
    if reduction not in ("none", "mean", "sum"):
        raise ValueError(f"{reduction!r} is not a valid value for reduction")
    return reduction


def reduced(losses: Tensor, reduction: str) -> Tensor:
    """Apply a `chosen` reduction."""
    if reduction == "none":
        return losses
    return losses.mean() if reduction == "mean" else losses.sum()
