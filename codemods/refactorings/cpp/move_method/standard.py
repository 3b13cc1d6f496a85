"""Which of a file's standard headers some moved code can do without."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from codemods.cpp.source import Source

_DECLARES = {
    "algorithm": "all_of any_of copy copy_n count_if equal fill fill_n find find_if for_each max "
    "max_element min min_element none_of reverse sort transform",
    "array": "array",
    "cassert": "assert",
    "cmath": "ceil exp fabs floor isfinite isinf isnan log pow round sqrt",
    "cstdio": "fprintf printf puts snprintf stderr stdout",
    "cstring": "memcmp memcpy memmove memset strcmp strlen",
    "functional": "function minus multiplies plus",
    "limits": "numeric_limits",
    "map": "map",
    "memory": "make_shared make_unique shared_ptr unique_ptr weak_ptr",
    "mutex": "lock_guard mutex unique_lock",
    "numeric": "accumulate inner_product iota partial_sum",
    "set": "set",
    "sstream": "istringstream ostringstream stringstream",
    "stdexcept": "invalid_argument logic_error out_of_range runtime_error",
    "string": "string to_string",
    "unordered_map": "unordered_map",
    "utility": "exchange forward make_pair move pair swap",
    "vector": "vector",
}
_HEADER_OF = {name: header for header, names in _DECLARES.items() for name in names.split()}
_FUNCTIONS_ONLY = {"algorithm", "cassert", "cmath", "cstdio", "cstring", "limits", "numeric"}


def headers_of(names: Iterable[str]) -> set[str]:
    """The standard headers that are known to declare some of these unqualified names."""
    return {_HEADER_OF[each] for each in names if each in _HEADER_OF}


def spare_headers(names: Iterable[str], old: Source, seen: Sequence[Source]) -> set[str]:
    """Those of `old` that code with these names from outside the project surely does not need.

    `seen` are the files that its new place sees. A name of unknown origin may be from any header.
    """
    present = {each.header for source in seen for each in source.includes}
    available = present | {each.header for each in old.includes}
    needed = set()
    for name in names:
        header = _HEADER_OF.get(name.removeprefix("std::"))
        word = re.compile(rf"\b{re.escape(name)}\b")
        if header in available:
            needed.add(header)
        elif not (name.startswith("std::") and any(word.search(each.code) for each in seen)):
            return set()
    # A class that the new place mentions may be incomplete there.
    mentioned = {
        header
        for header in _DECLARES.keys() - _FUNCTIONS_ONLY
        if any(f"std::{name}" in e.code for name in _DECLARES[header].split() for e in seen)
    }
    return _DECLARES.keys() - needed - mentioned
