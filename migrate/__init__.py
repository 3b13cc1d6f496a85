"""How a run goes: find files, read, rewrite, verify, write, report.

The names in `__all__` are the Python API. They are imported on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "FileError",
    "Finding",
    "MigrateError",
    "SourceResult",
    "TreeResult",
    "rewrite_source",
    "rewrite_tree",
]

if TYPE_CHECKING:
    from migrate.api import (
        FileError,
        Finding,
        MigrateError,
        SourceResult,
        TreeResult,
        rewrite_source,
        rewrite_tree,
    )
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("migrate.api"), name)

    def __dir__():
        return sorted({*globals(), *__all__})
