"""What the bases that a class has outside the project know of its attributes."""

from __future__ import annotations

from codemods.python.classes import Class, Classes
from codemods.python.outside import knows, standard_class

_TORCH_MODULE = ("torch.nn.Module", "torch.nn.modules.module.Module")


def is_known_outside(classes: Classes, cls: Class, name: str) -> bool | None:
    """Whether such a base has or uses the name; None if there is one whose code is not at hand."""
    verdicts: list[bool | None] = []
    for each in classes.lineage(cls):
        for node in (node for node, base in classes.bases(each) if base is None):
            symbol = classes.project.resolve(each.module, node)
            if symbol and symbol.name in _TORCH_MODULE:
                verdicts.append(name in ("training", "train", "state_dict", "load_state_dict"))
            else:
                standard = standard_class(symbol.name) if symbol else None
                verdicts.append(knows(standard, name) if standard else None)
    return True if True in verdicts else None if None in verdicts else False
