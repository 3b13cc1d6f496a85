"""The rule that builds a handle and its implementation with one helper call.

It is in `rule`, which reading the settings does not import.
"""

from codemods.refactorings.make_tensor.names import MakeTensorNames

__all__ = ["MakeTensorNames"]
