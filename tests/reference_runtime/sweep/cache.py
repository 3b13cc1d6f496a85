"""Keeps recorded cases on disk, one file for each name and part."""

import os
import pickle
import tempfile
import zlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

FORMAT = 1
"""Raise this with any change to what is recorded."""

NAMES = "op_db", "names"
"""The key of the list of all names."""


@cache
def _default_folder():
    name = f"tensor-migrate-op-db-{os.getuid()}-{version('torch')}-{FORMAT}"
    return Path(tempfile.gettempdir(), name)


def folder():
    """Return the cache, under `OP_SWEEP_CACHE` if that is set."""
    path = _default_folder()
    if parent := os.environ.get("OP_SWEEP_CACHE"):
        path = Path(parent, path.name)
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    status = path.lstat()
    if status.st_uid != os.getuid() or status.st_mode & 0o077:
        raise PermissionError(f"{path} holds pickles, so it must be a folder private to you")
    return path


def _path(name, part):
    # The checksum keeps `t` and `T` apart where file names ignore case.
    return folder() / f"{name}-{zlib.crc32(name.encode()):x}-{part}.pickle"


def has(name, part):
    """Return whether the part is recorded."""
    return _path(name, part).exists()


def load(name, part):
    """Return a recorded part."""
    return pickle.loads(_path(name, part).read_bytes())


def store(name, part, value):
    """Write a part, so that other processes see all of it or none."""
    with tempfile.NamedTemporaryFile(dir=folder(), delete=False) as file:
        pickle.dump(value, file)
    os.replace(file.name, _path(name, part))
