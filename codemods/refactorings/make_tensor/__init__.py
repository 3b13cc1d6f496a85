"""The rule that builds a handle and its implementation with one helper call."""

from codemods.refactorings.make_tensor.names import MakeTensorNames
from codemods.refactorings.make_tensor.rule import MakeTensor

__all__ = ["MakeTensor", "MakeTensorNames"]
