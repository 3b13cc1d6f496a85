"""Where samples were taken when resizing and warping."""

from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.forms import Function
from reference_runtime.ops.nn.conventions import PerAxis
from reference_runtime.ops.nn.interpolation import Factors
from reference_runtime.releases.history import before, predates
from reference_runtime.torch.nn import functional

_PREFIX = "torch.nn.functional"


@before("1.10", f"{_PREFIX}.interpolate", f"{_PREFIX}.upsample")
def interpolate(
    input: Tensor,
    size: PerAxis | None = None,
    scale_factor: Factors | None = None,
    mode: str = "nearest",
    align_corners: bool | None = None,
    recompute_scale_factor: bool | None = None,
) -> Tensor:
    """Resize. Blending an axis down to one element takes its first.

    Before 1.6 a factor only chose the size, and the ratio of the sizes placed the samples.
    """
    if scale_factor is not None and recompute_scale_factor is None:
        recompute_scale_factor = predates("torch", "1.6")
    options = mode, align_corners, recompute_scale_factor
    result = functional.interpolate(input, size, scale_factor, *options)
    collapsed = [axis for axis in range(2, input.ndim) if result.size(axis) == 1 < input.size(axis)]
    if not (collapsed and mode.endswith("linear")):
        return result
    for axis in collapsed:
        input = input.narrow(axis, 0, 1)
    return functional.interpolate(input, result.shape[2:], None, mode, align_corners)


@before("1.6", f"{_PREFIX}.upsample_nearest")
def upsample_nearest(
    input: Tensor, size: PerAxis | None = None, scale_factor: Factors | None = None
) -> Tensor:
    """Resize by repeating elements."""
    return interpolate(input, size, scale_factor)


def _aligning_corners(current: Function) -> Function:
    return lambda *args, **kwargs: current(*args, **kwargs, align_corners=True)


for _name in ("grid_sample", "affine_grid"):
    before("1.3", f"{_PREFIX}.{_name}")(_aligning_corners(getattr(functional, _name)))
