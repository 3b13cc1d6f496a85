"""The namespaces, classes, aliases and functions of C++ files, read as they are asked for."""

from codemods.cpp.index.classes import Index
from codemods.cpp.index.model import (
    Alias,
    Class,
    Declaration,
    Function,
    Namespace,
    Parameter,
    Placeholder,
    Type,
    Use,
    Using,
    Variable,
)

__all__ = [
    "Alias",
    "Class",
    "Declaration",
    "Function",
    "Index",
    "Namespace",
    "Parameter",
    "Placeholder",
    "Type",
    "Use",
    "Using",
    "Variable",
]
