"""Learning rate schedulers."""

import ast
from collections.abc import Iterator

from codemods.python.clues import CLOSE, attribute
from codemods.python.inference import Inference
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.upgrades import Call, Example, Fate
from codemods.python.upgrades.arguments import Arguments, Restate
from codemods.python.upgrades.searches import Site, search
from codemods.python.values import Outside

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
_COUNTING = {
    f"torch.optim.lr_scheduler.{name}"
    for name in _SCHEDULERS
    if name != "CosineAnnealingWarmRestarts"  # It takes fractions of an epoch.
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


def _scheduler_calls(project: Project, module: Module, method: str) -> Iterator[ast.Call]:
    """The calls of a method on what is certainly one of the schedulers that count epochs."""
    inference = project.codebase.analysis(Inference)
    for node in module.attributes.get(method, ()):
        if (call := module.call_of(node)) and all(
            isinstance(each, Outside) and each.name in _COUNTING
            for each in inference.values(module, node.value)
        ):
            yield call


@search(
    "torch/scheduler.step",
    "step",
    clues=[rf"{attribute('step')}{CLOSE}\(\s*+[^)]"],
    fate=Fate.REJECTED,
)
def step_to_epoch(project: Project, module: Module) -> Iterator[Site]:
    """A scheduler counts epochs itself: call `step()` after each, and resume with `last_epoch=`."""
    calls = _scheduler_calls(project, module, "step")
    return (Site(call) for call in calls if call.args or call.keywords)


@search("torch/scheduler.get_lr", "get_lr", fate=Fate.DEPRECATED)
def get_lr(project: Project, module: Module) -> Iterator[Site]:
    """`get_lr()` is for a scheduler's own use; `get_last_lr()` gives the rates in force."""
    return map(Site, _scheduler_calls(project, module, "get_lr"))
