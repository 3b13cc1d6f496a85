"""The names that examples may use. They run unchanged on every release that is recorded.

The values tell wrong from right: matrices are neither symmetric nor square unless named so.
"""

import re

_VALUES = {
    "A": "[[4.0, 1.0, -2.0], [2.0, 5.0, 0.5], [-1.0, 3.0, 6.0]]",
    "SPD": "[[9.0, 3.0, 1.0], [3.0, 5.0, -2.0], [1.0, -2.0, 6.0]]",
    "B": "[[1.0, 0.0], [2.0, -4.0], [0.5, 3.0]]",
    "TALL": "[[1.0, 2.0], [-3.0, 1.0], [0.5, 4.0], [2.0, -1.0]]",
    "WIDE": "[[1.0, -2.0, 3.0, 0.5], [4.0, 0.0, -1.0, 2.0]]",
    "BATCH": "[[[4.0, 1.0], [2.0, 3.0]], [[5.0, -2.0], [1.0, 6.0]]]",
    "v": "[3.0, -1.5, 0.5]",
    "w": "[0.5, 2.0, -4.0]",
    "ints": "[5, -5, 7]",
    "ties": "[2.0, 7.0, 7.0, 1.0]",
}


def _prelude(imports: str, maker: str) -> dict[str, str]:
    lines = {name: f"{name} = {maker}({values})" for name, values in _VALUES.items()}
    return {"": imports, **lines}


INPUTS = {
    "torch": _prelude("import torch\nimport torch.nn.functional as F", "torch.tensor"),
    "numpy": _prelude("import numpy as np", "np.array"),
    "cupy": _prelude("import cupy as cp", "cp.array"),
}
"""By pack, the statement that defines each name. The imports are under the empty name."""


def program(pack: str, code: str) -> str:
    """An example's code, after the imports and the definitions of the names that it uses."""
    used = {"", *re.findall(r"(?<![\w.])\w+", code)}
    prelude = [statement for name, statement in INPUTS[pack].items() if name in used]
    return "\n".join([*prelude, code.strip("\n"), ""])
