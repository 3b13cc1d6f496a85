"""Samplers, checkpointing and loading."""

from codemods.python.upgrades import Call, Example, Manual
from codemods.python.upgrades.arguments import Arguments, Restate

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
