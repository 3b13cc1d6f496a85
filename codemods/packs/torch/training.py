"""Schedulers, samplers, checkpointing and loading."""

import ast

from codemods.python.upgrades import Call, Example, Manual
from codemods.python.upgrades.arguments import Arguments, Restate

_MOMENTUM = "cycle_momentum base_momentum max_momentum"

# The parameters between `optimizer` and `last_epoch`.
_SCHEDULERS = {
    "_LRScheduler": "",
    "LRScheduler": "",
    "LambdaLR": "lr_lambda",
    "MultiplicativeLR": "lr_lambda",
    "StepLR": "step_size gamma",
    "MultiStepLR": "milestones gamma",
    "ConstantLR": "factor total_iters",
    "LinearLR": "start_factor end_factor total_iters",
    "ExponentialLR": "gamma",
    "SequentialLR": "schedulers milestones",
    "PolynomialLR": "total_iters power",
    "CosineAnnealingLR": "T_max eta_min",
    "CosineAnnealingWarmRestarts": "T_0 T_mult eta_min",
    "CyclicLR": "base_lr max_lr step_size_up step_size_down mode gamma scale_fn scale_mode "
    + _MOMENTUM,
    "OneCycleLR": "max_lr total_steps epochs steps_per_epoch pct_start anneal_strategy "
    f"{_MOMENTUM} div_factor final_div_factor three_phase",
}
_PLATEAU = "threshold threshold_mode cooldown min_lr eps"


def _scheduler(name: str, parameters: str) -> str:
    listed = ", ".join(f"{each}=None" for each in ("optimizer", *parameters.split()))
    return f"torch.optim.lr_scheduler.{name}({listed})"


def _is_verbose(call: Call) -> bool:
    """Whether `verbose` is passed. `ReduceLROnPlateau` once had it where `threshold` is now."""
    node, named = call.argument("verbose"), call.signature.named
    if node is None or named[-1] == "verbose":
        return node is not None
    is_flag = isinstance(call.literal("verbose"), bool) or "verbose" in ast.unparse(node).lower()
    return not call.by_keyword("verbose") and (is_flag or call.releases.predates("torch", "1.5"))


def _without_verbose(call: Call) -> Restate | None:
    if not _is_verbose(call):
        return None
    is_quiet = not call.literal("verbose")
    return Restate({"verbose": None}, None if is_quiet else "the printed rates are not needed")


verbose = Arguments(
    name="torch/verbose",
    summary="Schedulers take no `verbose`; `get_last_lr()` gives the rates that they printed.",
    calls=[
        *(_scheduler(name, f"{own} last_epoch verbose") for name, own in _SCHEDULERS.items()),
        _scheduler("ReduceLROnPlateau", f"mode factor patience {_PLATEAU} verbose"),
        _scheduler("ReduceLROnPlateau", f"mode factor patience verbose {_PLATEAU}"),
    ],
    decide=_without_verbose,
    examples=[
        Example(
            "sgd = torch.optim.SGD([v.requires_grad_()], lr=1.0)\n"
            "plan = torch.optim.lr_scheduler.ReduceLROnPlateau(sgd, 'min', 0.5, 0, False, 0.25)\n"
            "for loss in (1.0, 0.9, 0.5):\n"
            "    plan.step(loss)\n"
            "sgd.param_groups[0]['lr']",
            "1.4",
        ),
        Example(
            "sgd = torch.optim.SGD([v.requires_grad_()], lr=1.0)\n"
            "plan = torch.optim.lr_scheduler.StepLR(sgd, 1, verbose=False, gamma=0.25)\n"
            "sgd.step(), plan.step(), plan.get_last_lr()",
            "1.7",
        ),
    ],
)

sampler = Arguments(
    name="torch/Sampler",
    summary="`Sampler` no longer takes the `data_source` that it ignored.",
    calls=[f"torch.utils.data.{home}Sampler(data_source=None)" for home in ("", "sampler.")],
    decide=lambda call: Restate({"data_source": None}) if call.passed("data_source") else None,
    needs="2.1",
    examples=[
        Example(
            "class Backwards(torch.utils.data.Sampler):\n"
            "    def __init__(self, rows):\n"
            "        super().__init__(rows)\n"
            "        self.count = len(rows)\n"
            "    def __iter__(self):\n"
            "        return reversed(range(self.count))\n"
            "list(Backwards(TALL))",
            "1.7",
        )
    ],
)


def _reentrant(call: Call) -> Restate | None:
    is_unset = call.literal("use_reentrant") is None
    return Restate({"use_reentrant": "use_reentrant=True"}) if is_unset else None


checkpoint = Arguments(
    name="torch/checkpoint",
    summary="Checkpointing needs `use_reentrant`; True is what it did.",
    calls=[
        "torch.utils.checkpoint.checkpoint(*args, use_reentrant=None, **more)",
        "torch.utils.checkpoint.checkpoint_sequential"
        "(functions, segments, input, use_reentrant=None, **more)",
    ],
    decide=_reentrant,
    needs="2.0",
    examples=[
        Example(
            "from torch.utils.checkpoint import checkpoint\n"
            "modes = []\n"
            "def square(x):\n"
            "    modes.append(torch.is_grad_enabled())\n"
            "    return x * x\n"
            "checkpoint(square, v.requires_grad_()).sum().backward()\n"
            "modes, v.grad",
            "1.7",
        ),
        Example(
            "from torch.utils.checkpoint import checkpoint_sequential\n"
            "steps = [torch.sin, torch.exp]\n"
            "checkpoint_sequential(steps, 2, v.requires_grad_()).sum().backward()\n"
            "v.grad",
            "1.7",
        ),
    ],
)


def _trust(call: Call) -> Manual | None:
    if call.passed("weights_only"):
        return None
    return Manual("pass `weights_only=True`, or False if it holds other objects and you trust it")


load = Arguments(
    name="torch/load",
    summary="By default, `torch.load` now rejects a file with more than tensors and plain data.",
    calls=["torch.load(*args, weights_only=None, **more)"],
    decide=_trust,
)
