"""What findings depend on beside the project's files: the request, and the tool itself."""

import hashlib
import os
import sys
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from codemods.model import Rule
from migrate.own_rules.model import OwnRule

_PACKAGES = ("codemods", "migrate")
_LIBRARIES = ("libcst", "numpy", "tree_sitter", "tree_sitter_cuda")
"""Those whose release may bear on a finding."""


def digest_of(value: object) -> str:
    """Stands for a value that its `repr` describes in full."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()


def request_key(rules: Sequence[Rule], *context: object) -> str:
    """Stands for the rules, given all else that they were built from. Raises `OSError`."""
    own = [each for each in rules if isinstance(each, OwnRule)]
    files = dict.fromkeys(each.source for each in own if isinstance(each.source, Path))
    # A plug-in's findings are never kept, but it matters which files it is asked about.
    screening = [{**vars(each), "rule": None, "examples": None} for each in own]
    names = [each.name for each in rules]
    return digest_of([names, screening, [each.read_bytes() for each in files], context])


def tool_key() -> str:
    """Changes with the interpreter, and with any edit or new installation of the tool."""
    home = Path(__file__).parents[2]
    files = [file for name in _PACKAGES for file in _files_under(str(home / name))]
    files += [spec.origin for spec in map(find_spec, _LIBRARIES) if spec and spec.origin]
    statuses = map(os.stat, sorted(files))
    return digest_of([sys.version, *((s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in statuses)])


def _files_under(folder: str) -> Iterator[str]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if not entry.is_dir():
                yield entry.path
            elif entry.name != "__pycache__":
                yield from _files_under(entry.path)
