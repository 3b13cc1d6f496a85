"""Inference about tensors and arrays. Get the shared instance with `codebase.analysis(Arrays)`.

`reader` follows a value to where it is made, which is the only way to prove anything about it.
Where that fails, `usage` guesses from how the value is treated.
"""

from __future__ import annotations

import ast

from codemods.codebase import Codebase
from codemods.python.arrays.facts import Facts
from codemods.python.arrays.reader import Reader
from codemods.python.arrays.usage import Usage
from codemods.python.inference import Inference
from codemods.python.module import Module

__all__ = ["Arrays", "Facts"]


class Arrays:
    """Answers what the source shows about an expression."""

    def __init__(self, codebase: Codebase) -> None:
        inference = codebase.analysis(Inference)
        self._strict = Reader(inference)
        self._lenient = Reader(inference, Usage(inference.classes, self._strict.facts).guess)

    def facts(self, module: Module, node: ast.expr) -> Facts:
        """What is known of the expression's value."""
        found = self._strict.facts(module, node)
        if found.proven and found.kind:
            return found
        likely = self._lenient.facts(module, node)
        return found if found.proven and not likely.proven else likely
