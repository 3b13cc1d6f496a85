"""Reads the sites, which the tool may still be planning when the process starts."""

from __future__ import annotations

from functools import lru_cache
from importlib.machinery import SourceFileLoader
from json import loads
from os import F_OK, access
from time import sleep
from typing import Any


@lru_cache(maxsize=None)
def delivered(path: str) -> Any:
    """The `sites`, and their ids by `files`. A process that cannot read them checks nothing."""
    while access(f"{path}.draft", F_OK):
        sleep(0.005)
    try:
        return loads(SourceFileLoader("", path).get_data(path))
    except OSError:
        return {"files": {}, "sites": []}
