"""`size_average` and `reduce`, the two flags that `reduction` replaced."""

from codemods.python.upgrades import COMPUTED, Call, Example
from codemods.python.upgrades.arguments import Arguments, Restate

_FLAGS = "size_average=None, reduce=None"
_WEIGHTED = f"weight=None, {_FLAGS}"
_MARGIN = f"margin=None, {_FLAGS}"
_CLASSIFYING = "weight=None, size_average=None, ignore_index=-100, reduce=None"

# The function, the class, the function's operands, and the options of both up to `reduction`.
_LOSSES = [
    ("l1_loss", "L1Loss", 2, _FLAGS),
    ("mse_loss", "MSELoss", 2, _FLAGS),
    ("kl_div", "KLDivLoss", 2, _FLAGS),
    ("smooth_l1_loss", "SmoothL1Loss", 2, _FLAGS),
    ("soft_margin_loss", "SoftMarginLoss", 2, _FLAGS),
    ("multilabel_margin_loss", "MultiLabelMarginLoss", 2, _FLAGS),
    ("binary_cross_entropy", "BCELoss", 2, _WEIGHTED),
    ("binary_cross_entropy_with_logits", "BCEWithLogitsLoss", 2, _WEIGHTED),
    ("multilabel_soft_margin_loss", "MultiLabelSoftMarginLoss", 2, _WEIGHTED),
    ("cross_entropy", "CrossEntropyLoss", 2, _CLASSIFYING),
    ("nll_loss", "NLLLoss", 2, _CLASSIFYING),
    ("hinge_embedding_loss", "HingeEmbeddingLoss", 2, _MARGIN),
    ("cosine_embedding_loss", "CosineEmbeddingLoss", 3, _MARGIN),
    ("margin_ranking_loss", "MarginRankingLoss", 3, _MARGIN),
    ("multi_margin_loss", "MultiMarginLoss", 2, f"p=1, margin=1, {_WEIGHTED}"),
    ("triplet_margin_loss", "TripletMarginLoss", 3, f"margin=1, p=2, eps=0, swap=False, {_FLAGS}"),
    (
        "poisson_nll_loss",
        "PoissonNLLLoss",
        2,
        "log_input=True, full=False, size_average=None, eps=1e-8, reduce=None",
    ),
]
_AFTER_REDUCTION = {
    "kl_div": ", log_target=False",
    "smooth_l1_loss": ", beta=1.0",
    "binary_cross_entropy_with_logits": ", pos_weight=None",
    "cross_entropy": ", label_smoothing=0.0",
}
_HOMES = ("torch.nn", "torch.nn.modules", "torch.nn.modules.loss")


def _signatures() -> list[str]:
    found = [f"torch.nn.modules.loss._Loss({_FLAGS}, reduction=None)"]
    found += [f"torch.nn.modules.loss._WeightedLoss({_WEIGHTED}, reduction=None)"]
    for function, cls, count, options in _LOSSES:
        rest = f"{options}, reduction=None{_AFTER_REDUCTION.get(function, '')}, **more"
        operands = "".join(f"operand{number}=None, " for number in range(count))
        found.append(f"torch.nn.functional.{function}({operands}/, {rest})")
        found += [f"{home}.{cls}({rest})" for home in _HOMES]
    return found


def _if_set(call: Call, flag: str, if_set: str, otherwise: str) -> str:
    """Template text that depends on a flag for which None counts as true."""
    value = call.literal(flag)
    if value is not COMPUTED:
        return if_set if value is None or value else otherwise
    chosen = f"({if_set})" if " if " in if_set else if_set
    return f"{chosen} if {flag} in (None, True) else {otherwise}"


def _reduction(call: Call) -> Restate | None:
    flags = [name for name in ("size_average", "reduce") if call.passed(name)]
    values = [call.literal(name) for name in flags]
    if all(value is None for value in values):
        is_old_spelling = call.literal("reduction") == "elementwise_mean"
        return Restate({"reduction": 'reduction="mean"'}) if is_old_spelling else None
    if call.passed("reduction") and all(value in (None, COMPUTED) for value in values):
        return None  # A wrapper that hands all three on. Its callers decide whether that warns.
    reduction = _if_set(call, "reduce", _if_set(call, "size_average", '"mean"', '"sum"'), '"none"')
    place = next((name for name in flags if call.literal(name) is COMPUTED), flags[0])
    return Restate({**dict.fromkeys([*flags, "reduction"]), place: f"reduction={reduction}"})


size_average = Arguments(
    name="torch/size_average",
    summary="Losses take one `reduction=` in place of `size_average` and `reduce`.",
    calls=_signatures(),
    decide=_reduction,
    examples=[
        Example("torch.nn.MSELoss(False)(A, SPD), torch.nn.L1Loss(True, False)(A, SPD)", "1.4"),
        Example("F.l1_loss(A, SPD, size_average=True, reduction='sum')", "1.4"),
        Example("F.l1_loss(A, SPD, reduction='elementwise_mean')", "1.4"),
        Example("F.cross_entropy(A, torch.tensor([2, 0, 1]), None, False, 1)", "1.4"),
        Example("F.margin_ranking_loss(v, w, v.sign(), 0.5, reduce=False)", "1.4"),
        Example("F.poisson_nll_loss(v.abs(), w.abs(), False, True, False, 0.25)", "1.4"),
        Example(
            "flags = None, True, False\n"
            "[F.mse_loss(A, SPD, size_average=a, reduce=b) for a in flags for b in flags]",
            "1.4",
        ),
        Example(
            "class Halved(torch.nn.L1Loss):\n"
            "    def __init__(self, average):\n"
            "        super().__init__(average)\n"
            "Halved(False)(A, SPD) / 2, Halved(True)(A, SPD) / 2",
            "1.4",
        ),
    ],
)
