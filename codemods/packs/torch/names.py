"""Functions and attributes that only have another name now."""

from codemods.python.upgrades import Calls, Example, Fate, Renamed

_INITIALISERS = (
    "uniform normal constant eye dirac xavier_uniform xavier_normal kaiming_uniform "
    "kaiming_normal orthogonal sparse"
)
_TRANSFORMS = "vmap grad grad_and_value vjp jvp jacrev jacfwd hessian functionalize"

# The old name without `torch.`, the new expression, and the first release that has it.
_DEPRECATED = [
    *((f"nn.init.{x}", f"torch.nn.init.{x}_", None) for x in _INITIALISERS.split()),
    ("nn.utils.clip_grad_norm", "torch.nn.utils.clip_grad_norm_", None),
    ("nn.utils.clip_grad.clip_grad_norm", "torch.nn.utils.clip_grad.clip_grad_norm_", None),
    ("nn.functional.upsample", "torch.nn.functional.interpolate", None),
    ("nn.functional.upsample_nearest", "torch.nn.functional.interpolate", None),
    ("nn.NLLLoss2d", "torch.nn.NLLLoss", None),
    ("nn.utils.stateless.functional_call", "torch.func.functional_call", "2.0"),
    ("cuda.memory_cached", "torch.cuda.memory_reserved", "1.4"),
    ("cuda.max_memory_cached", "torch.cuda.max_memory_reserved", "1.4"),
    ("cuda.reset_max_memory_allocated", "torch.cuda.reset_peak_memory_stats", "1.4"),
    ("cuda.reset_max_memory_cached", "torch.cuda.reset_peak_memory_stats", "1.4"),
    ("distributed.reduce_op", "torch.distributed.ReduceOp", None),
    ("has_cuda", "torch.backends.cuda.is_built()", "1.7"),
    ("has_cudnn", "torch.backends.cudnn.is_available()", None),
    ("has_mkldnn", "torch.backends.mkldnn.is_available()", "1.4"),
    ("has_mps", "torch.backends.mps.is_built()", "1.12"),
]
_REMOVED = [
    ("set_deterministic", "torch.use_deterministic_algorithms", "1.8"),
    ("is_deterministic", "torch.are_deterministic_algorithms_enabled", "1.8"),
    ("Assert", "torch._assert", "1.8"),
    ("testing.rand_like", "torch.rand_like", None),
    ("testing.randn_like", "torch.randn_like", None),
    ("_utils._accumulate", "itertools.accumulate", None),
    ("utils.data.dataloader.string_classes", "(str, bytes)", None),
    ("utils.data.dataloader.int_classes", "int", None),
    ("utils.data.dataloader.container_abcs", "collections.abc", None),
]

_EXAMPLES = {
    "nn.init.constant": ("torch.nn.init.constant(A, val=-2), A", "1.4"),
    "nn.functional.upsample": ("F.upsample(BATCH[None], (3, 5), None, 'bilinear', True)", "1.4"),
    "nn.functional.upsample_nearest": ("F.upsample_nearest(BATCH[None], None, 2)", "1.4"),
    "nn.NLLLoss2d": ("torch.nn.NLLLoss2d()(BATCH[None], torch.eye(2)[None].long())", "1.4"),
    "has_cuda": ("isinstance(torch.has_cuda, bool)", "1.7"),
    "has_cudnn": ("isinstance(torch.has_cudnn, bool)", "1.7"),
    "has_mkldnn": ("isinstance(torch.has_mkldnn, bool)", "1.7"),
    "utils.data.dataloader.string_classes": (
        "[isinstance(x, torch.utils.data.dataloader.string_classes) for x in ('a', b'a', 1)]",
        "1.4",
    ),
}
_NAMED_WITH_MODULE = ("init", "testing", "dataloader", "clip_grad")


def _renamed(old: str, new: str, needs: str | None, fate: Fate) -> Renamed:
    parts = old.split(".")
    is_qualified = len(parts) > 1 and parts[-2] in _NAMED_WITH_MODULE
    return Renamed(
        name=f"torch/{'.'.join(parts[-1 - is_qualified :])}",
        summary=f"`{new}` replaces `torch.{old}`.",
        old=f"torch.{old}",
        new=new,
        fate=fate,
        needs=needs,
        examples=[Example(*_EXAMPLES[old])] if old in _EXAMPLES else (),
    )


empty_meta = Calls(
    name="torch/empty_meta",
    summary='`torch.empty` with `device="meta"` replaces `empty_meta`.',
    calls=["torch.empty_meta(*size, **options)"],
    decide='torch.empty(*size, device="meta", **options)',
    needs="1.9",
    examples=[Example("x = torch.empty_meta(2, 3)\ntuple(x.shape), x.is_meta", "1.7")],
)

RULES = [
    *(_renamed(*row, Fate.DEPRECATED) for row in _DEPRECATED),
    *(_renamed(*row, Fate.REMOVED) for row in _REMOVED),
    *(
        Renamed(
            name=f"torch/functorch.{name}",
            summary=f"`functorch.{name}` moved to `torch.func`.",
            old=f"functorch.{name}",
            new=f"torch.func.{name}",
            fate=Fate.DEPRECATED,
            needs="2.0",
        )
        for name in _TRANSFORMS.split()
    ),
]
