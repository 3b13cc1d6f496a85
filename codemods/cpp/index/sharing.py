"""What one C++ file's examination leaves to the next."""

import gc

from codemods.codebase import Codebase
from codemods.cpp.index.files import Files
from codemods.cpp.index.namespaces import Declarations
from codemods.cpp.index.screening import Screen
from codemods.cpp.source import Sources

_PARSED_CHARACTERS = 3_000_000
"""A tree with its outline takes dozens of times the memory of its text."""
_LEXED_CHARACTERS = 40_000_000


def start_afresh(codebase: Codebase) -> None:
    """Keep only the analyses that follow from the files alone, and only while there is room.

    Lookup and inference cut cycles short, so what they remember depends on what was asked first.
    """
    sources = codebase.analysis(Sources)
    if sources.lexed > _LEXED_CHARACTERS:
        codebase.forget()
    elif sources.parsed > _PARSED_CHARACTERS:
        sources.drop_trees()
        codebase.forget(keeping=(Sources, Files, Screen))
    else:
        codebase.forget(keeping=(Sources, Files, Screen, Declarations))
        return
    del sources
    gc.collect()  # The collector does not see how much memory trees hold, and would wait too long.
