"""The files that a codemod may look at, and a log of what it looked at."""

from codemods.codebase.snapshot import Reader
from codemods.codebase.view import Codebase

__all__ = ["Codebase", "Reader"]
