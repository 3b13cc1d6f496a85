"""The types of C++ expressions, without a compiler."""

from codemods.cpp.inference.types import Types

__all__ = ["Types"]
