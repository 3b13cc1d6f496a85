"""Layers and functions of `torch.nn` whose arguments changed."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import Finding, Safety
from codemods.python.functions import last_name
from codemods.python.project import Project
from codemods.python.upgrades import Call, Calls, Decision, Example, Fate, Renamed, upgrade
from codemods.python.upgrades.arguments import Arguments, Restate
from codemods.releases import Releases

_SOFTMAXES = {"softmax": "Softmax", "log_softmax": "LogSoftmax", "softmin": "Softmin"}
_RANKS_WITH_FIRST_AXIS = (0, 1, 3)


@upgrade(
    "torch/upsample_bilinear",
    "torch.nn.functional.upsample_bilinear(input, size=None, scale_factor=None)",
    fate=Fate.DEPRECATED,
    becomes=["torch.nn.functional.interpolate"],
    examples=[
        Example("F.upsample_bilinear(WIDE[None, None], (3, 7))", "1.4"),
        Example("F.upsample_bilinear(BATCH[None], scale_factor=2)", "1.4"),
    ],
)
def upsample_bilinear(call: Call) -> Decision:
    """`interpolate` replaces `upsample_bilinear`, and must be told to align the corners."""
    sizes = call.forward("size", "scale_factor")
    return f'torch.nn.functional.interpolate(input{sizes}, mode="bilinear", align_corners=True)'


def _axis_by_rank(call: Call) -> Decision:
    if call.literal("dim") is not None:
        return None
    rank = call.facts("input").ndim
    dim = f"0 if input.dim() in {_RANKS_WITH_FIRST_AXIS} else 1"
    if rank is not None:
        dim = "0" if rank in _RANKS_WITH_FIRST_AXIS else "1"
    return f"{call.signature.function}(input, dim={dim}{call.forward('dtype')})"


def _second_axis(call: Call) -> Restate | None:
    if call.literal("dim") is not None:
        return None
    return Restate({"dim": "dim=1"}, "the layer's input has 2, 4 or more dimensions")


def _bounds(call: Call) -> Restate | None:
    changes: dict[str, str | None] = {}
    for old, new in (("min_value", "min_val"), ("max_value", "max_val")):
        if call.literal(old) is not None:
            changes |= {new: None, old: f"{new}={old}"}
    return Restate(changes) if changes else None


@dataclass(frozen=True, kw_only=True)
class _Container(Renamed):
    """A plain rename, unless the file hands layers to the constructor."""

    def find(self, path: Path, codebase: Codebase, releases: Releases) -> Iterator[Finding]:
        for finding in super().find(path, codebase, releases):
            calls = codebase.analysis(Project).module(path).nodes(ast.Call)
            if any(x.keywords and last_name(x) in ("Container", "__init__") for x in calls):
                message = f"{self.summary} (assign the layers that it is given to attributes)"
                yield replace(finding, message=message, safety=Safety.MANUAL, fix=None)
            else:
                yield finding


container = _Container(
    name="torch/Container",
    summary="`nn.Module` replaces `nn.Container`.",
    old="torch.nn.Container",
    new="torch.nn.Module",
    fate=Fate.DEPRECATED,
)

hardtanh = Arguments(
    name="torch/Hardtanh",
    summary="The bounds of `Hardtanh` are called `min_val` and `max_val`.",
    calls=[
        "torch.nn.Hardtanh(min_val=-1, max_val=1, inplace=False, min_value=None, max_value=None)"
    ],
    decide=_bounds,
    examples=[Example("torch.nn.Hardtanh(-1, min_value=-1.5, max_value=3)(A)", "1.4")],
)

RULES = [
    *(
        Calls(
            name=f"torch/{function}",
            summary=f"`{function}` needs a `dim`; it chose 0 for ranks 0, 1 and 3, and else 1.",
            calls=[f"torch.nn.functional.{function}(input, dim=None, *, dtype=None)"],
            decide=_axis_by_rank,
            fate=Fate.REJECTED,
            examples=[
                Example(f"F.{function}(v), F.{function}(B), F.{function}(BATCH)", "1.4"),
                Example(f"[F.{function}(x / 2) for x in (v, B, BATCH, BATCH[None])]", "1.4"),
            ],
        )
        for function in _SOFTMAXES
    ),
    *(
        Arguments(
            name=f"torch/{layer}",
            summary=f"`{layer}` needs a `dim`; it chose 0 for ranks 0, 1 and 3, and else 1.",
            calls=[f"torch.nn.{layer}(dim=None)"],
            decide=_second_axis,
            examples=[Example(f"layer = torch.nn.{layer}()\nlayer(B), layer(BATCH[None])", "1.4")],
        )
        for layer in _SOFTMAXES.values()
    ),
]
