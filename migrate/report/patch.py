"""`--diff`: a patch of the files' own bytes, which `git apply` accepts."""

import difflib
import io
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from migrate.sources import FileReader

_NEEDS_QUOTING = re.compile(rb'["\\\x00-\x1f]')


def make_patch(changes: Mapping[Path, bytes], reader: FileReader, root: Path) -> bytes:
    """Paths start at the current folder if it holds all the files, else at the project's root."""
    here = Path.cwd()
    base = here if all(path.is_relative_to(here) for path in changes) else root
    return b"".join(
        line
        for path in sorted(changes)
        for line in _file_patch(path.relative_to(base), reader.original(path), changes[path])
    )


def _file_patch(path: Path, old: bytes | None, new: bytes) -> Iterator[bytes]:
    # To git only LF ends a line, and a CR is content.
    before, after = io.BytesIO(old or b"").readlines(), io.BytesIO(new).readlines()
    names = _name("a" / path), _name("b" / path)
    # An empty new file has no hunk, so only git's own header can announce it.
    yield b"diff --git %s %s\n" % tuple(name.rstrip(b"\t") for name in names)
    if old is None:
        yield b"new file mode 100644\n"
        names = b"/dev/null", names[1]
    for line in difflib.diff_bytes(difflib.unified_diff, before, after, *names):
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def _name(path: Path) -> bytes:
    name = os.fsencode(path.as_posix())
    if _NEEDS_QUOTING.search(name):
        return b'"%s"' % _NEEDS_QUOTING.sub(lambda found: b"\\%03o" % found[0][0], name)
    return name + b"\t" if b" " in name else name
