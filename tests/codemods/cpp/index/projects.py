"""C++ projects in memory."""

from pathlib import Path

from codemods.codebase import Codebase
from codemods.cpp.source import Sources

ROOT = Path("/project")


def project(files):
    """A codebase from relative names and texts."""
    texts = {ROOT / name: text for name, text in files.items()}
    return Codebase(ROOT, texts, reader=None, overlay=texts)


def marked(codebase, name, marker):
    """The arguments of the calls of `marker` in a file."""
    calls = (each.parent for each in codebase.analysis(Sources)[ROOT / name].uses(marker))
    return [each.field("arguments").children[0] for each in calls]
