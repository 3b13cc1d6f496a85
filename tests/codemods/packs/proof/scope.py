"""What the runtime lacks by design. An example that needs it is proven on the real libraries."""

import re

_LACKING = {
    "torch": {
        "nn.Module": r"\bnn\.(?!functional\b|init\b|Parameter\b)|import nn\b",
        "optimisers": r"\boptim\b",
        "amp": r"\bamp\b",
        "torch.utils": r"\btorch\.utils\b",
        "testing tools": r"\btorch\.testing\b|\bgradcheck\b",
        "sparse or meta tensors": r"\btorch\.sparse\b|\bempty_meta\b",
        "typed storages": r"\.storage\(",
        "private modules": r"\btorch\._",
        "facts about a build": r"\btorch\.has_",
        "torchvision": r"\btorchvision\b",
    },
}


def beyond_the_runtime(case):
    """The feature that keeps an example off the runtime, or None."""
    features = _LACKING.get(case.library, {})
    return next((name for name, use in features.items() if re.search(use, case.example.code)), None)
