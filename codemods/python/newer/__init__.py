"""Read syntax that is newer than the running interpreter."""

from codemods.python.newer.lowering import parse_newer

__all__ = ["parse_newer"]
