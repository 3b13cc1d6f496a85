"""Add the includes that fixes need."""

from collections.abc import Iterable
from pathlib import Path

from codemods.cpp.source import Source
from codemods.edits import Draft
from codemods.model import Edit, Import


def settle_includes(path: Path, draft: Draft, needed: Iterable[Import]) -> Draft:
    """Add the missing headers. Each `Import.module` is written as `<a/b.h>` or `"a/b.h"`."""
    source = Source(path, draft.text)
    present = {each.header for each in source.includes}
    missing = sorted({each.module for each in needed if each.module[1:-1] not in present})
    if not missing:
        return draft
    at = source.lines.next(source.includes[0].directive.end) if source.includes else 0
    newline = source.lines.newline(at)
    return draft.edited([Edit(at, at, "".join(f"#include {each}{newline}" for each in missing))])
