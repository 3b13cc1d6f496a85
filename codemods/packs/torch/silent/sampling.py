"""Changes in where resampling takes its samples."""

from __future__ import annotations

import ast

from codemods.python.upgrades import COMPUTED, Call, Example, Fate
from codemods.python.upgrades.arguments import Arguments, Restate

_SCALING = 'size=None, scale_factor=None, mode="nearest", align_corners=None'
_IMAGE = "WIDE[None, None]"


def _is_whole(call: Call) -> bool:
    """Whether the scale is certainly absent or whole, so that no size was rounded."""
    scale = call.literal("scale_factor")
    if scale is COMPUTED:
        facts = call.facts("scale_factor")
        return all(each.is_integral for each in facts.items or [facts])
    scales = scale if isinstance(scale, tuple | list) else [scale]
    return not any(isinstance(each, float) and not each.is_integer() for each in scales)


def _interpolate(call: Call) -> Restate | None:
    if call.passed("recompute_scale_factor") or _is_whole(call):
        return None
    if call.literal("align_corners") is True:
        return None
    # PyTorch rejects the flag together with a size.
    size = call.argument("size")
    has_no_size = size is None or (isinstance(size, ast.Constant) and size.value is None)
    flag = "True" if has_no_size else "size is None"
    return Restate({"recompute_scale_factor": f"recompute_scale_factor={flag}"})


def _align_corners(call: Call) -> Restate | None:
    return (
        None if call.passed("align_corners") else Restate({"align_corners": "align_corners=True"})
    )


RULES = [
    Arguments(
        name="torch/scale_factor",
        summary="Interpolation derived its scale from the rounded size, and now uses the factor.",
        calls=[
            f"torch.nn.functional.interpolate(input, {_SCALING}, recompute_scale_factor=None)",
            f"torch.nn.Upsample({_SCALING}, recompute_scale_factor=None)",
        ],
        decide=_interpolate,
        fate=Fate.CHANGED,
        changed_in="1.6",
        needs="1.11",
        examples=[
            Example('F.interpolate(A[None], scale_factor=1.5, mode="linear")', "1.4"),
            Example(f'torch.nn.Upsample(None, (1.7, 1.3), "bilinear")({_IMAGE})', "1.4"),
            Example(
                "[F.interpolate(A[None], n, by, 'linear') for n, by in ((5, None), (None, 1.5))]",
                "1.4",
            ),
        ],
    ),
    Arguments(
        name="torch/align_corners",
        summary="`grid_sample` and `affine_grid` aligned corners, and now do so only if asked.",
        calls=[
            "torch.nn.functional.affine_grid(theta, size, align_corners=None)",
            'torch.nn.functional.grid_sample(input, grid, mode="bilinear", padding_mode="zeros", '
            "align_corners=None)",
        ],
        decide=_align_corners,
        fate=Fate.CHANGED,
        changed_in="1.3",
        needs="1.3",
        examples=[
            Example("F.affine_grid(B.t()[None], torch.Size([1, 1, 2, 3]))", "1.0"),
            Example(f"F.grid_sample({_IMAGE}, BATCH[None] / 7)", "1.0"),
        ],
    ),
]
