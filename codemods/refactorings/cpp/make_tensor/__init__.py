"""The C++ side of the rule that builds a handle and its implementation with one helper call."""

from codemods.refactorings.cpp.make_tensor.rule import CppMakeTensor

__all__ = ["CppMakeTensor"]
