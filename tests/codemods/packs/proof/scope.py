"""What the runtime lacks by design. An example that needs it is proven on the real libraries."""

import re

_LACKING = {
    "torch": {
        "nn.Module": r"\bnn\.(?!functional\b|init\b|Parameter\b)|import nn\b",
        "optimisers": r"\boptim\b",
        "amp": r"\bamp\b",
        "torchvision": r"\btorchvision\b",
    },
}


def beyond_the_runtime(case):
    """The feature that keeps an example off the runtime, or None."""
    features = _LACKING.get(case.library, {})
    return next((name for name, use in features.items() if re.search(use, case.example.code)), None)
