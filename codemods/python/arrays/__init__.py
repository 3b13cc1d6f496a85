"""Inference about tensors and arrays. Get the shared instance with `codebase.analysis(Arrays)`."""

from __future__ import annotations

import ast

from codemods.codebase import Codebase
from codemods.python.arrays.facts import Facts, Family
from codemods.python.inference import Inference
from codemods.python.module import Module
from codemods.python.values import UNKNOWN, Outside

__all__ = ["Arrays", "Facts"]

_LIBRARIES: dict[str, Family] = {"torch": "torch", "numpy": "numpy", "cupy": "cupy"}


class Arrays:
    """Answers what the source shows about an expression."""

    def __init__(self, codebase: Codebase) -> None:
        self._inference = codebase.analysis(Inference)

    def facts(self, module: Module, node: ast.expr) -> Facts:
        """What is known of the expression's value."""
        if isinstance(node, ast.Constant) and isinstance(node.value, int | float | complex):
            return Facts("number", proven=True, ndim=0)
        values = self._inference.values(module, node)
        families = {
            _LIBRARIES.get(each.name.partition(".")[0], "other")
            if isinstance(each, Outside)
            else "other"
            for each in values
        }
        return Facts() if values & UNKNOWN or len(families) > 1 else Facts(families.pop(), True)
