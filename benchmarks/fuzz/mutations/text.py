"""Mutations that know no language: of bytes, tokens and lines, and of how a file is saved."""

import codecs
import re
from random import Random

from benchmarks.fuzz.mutations import FRAGMENTS

_TOKEN = re.compile(rb"\w+|\s+|.", re.DOTALL)
_BETWEEN_TOKENS = re.compile(rb"(?<=[\w)\]])(?=[.(\[,)])|(?<=[.(\[,])(?=\w)|(?<=\S) ")
_ENCODINGS = ("latin-1", "cp1252", "cp932", "euc-jp", "gbk", "utf-8", "utf-7", "iso2022_jp")
_ODD_ENCODINGS = ("utf-16", "rot13", "hex", "idna", "punycode", "unicode_escape", "undefined", "no")


def damaged(rng: Random, data: bytes, donor: bytes) -> bytes:
    """One blind change to bytes, tokens or lines, which may bring in some of the donor's."""
    split = rng.choice([_bytes, _TOKEN.findall, _TOKEN.findall, _lines, _lines])
    parts, others = split(data) or [b""], split(donor) or [b""]
    at, to = rng.randrange(len(parts)), rng.randrange(len(parts))
    token = rng.choice(FRAGMENTS["any"]["tokens"]).encode()
    match rng.randrange(10):
        case 0 | 1:
            del parts[at : at + rng.choice([1, 1, 3])]
        case 2:
            parts[at] *= rng.choice([2, 2, 2, 30])
        case 3:
            parts[at], parts[to] = parts[to], parts[at]
        case 4:
            parts[at] = rng.choice(others)
        case 5:
            parts.insert(at, rng.choice(others))
        case 6:
            parts[at:] = rng.choice([[], others[rng.randrange(len(others)) :]])
        case 7:
            parts.insert(at, rng.randbytes(1))
        case _:
            parts.insert(at, token)
    return b"".join(parts)


def _bytes(data: bytes) -> list[bytes]:
    return [data[at : at + 1] for at in range(len(data))]


def _lines(data: bytes) -> list[bytes]:
    return data.splitlines(keepends=True)


def spaced(rng: Random, data: bytes) -> bytes:
    """With blanks or a continuation line between some tokens."""
    gap = rng.choice([b" ", b"\t", b"\f", b" \\\n", b"\\\n  "])
    share = rng.choice([0.05, 0.3])
    return _BETWEEN_TOKENS.sub(lambda match: gap if rng.random() < share else match[0], data)


def saved(rng: Random, data: bytes) -> bytes:
    """As another editor might save it. Most files stay as they are."""
    if rng.random() < 0.06:
        data = data.replace(b"    ", b"\t")
    if rng.random() < 0.12:
        data = data.rstrip(b"\n")
    if rng.random() < 0.2:
        endings = rng.choice([[b"\r\n"], [b"\r\n"], [b"\r"], [b"\n", b"\r\n", b"\r"]])
        data = re.sub(rb"\n", lambda _: rng.choice(endings), data)
    if rng.random() < 0.05:
        return codecs.BOM_UTF8 + data
    if rng.random() < 0.005:
        return data.decode(errors="replace").encode(rng.choice(["utf-16", "utf-16-be", "utf-32"]))
    return data


def recoded(rng: Random, data: bytes, comment: str) -> bytes:
    """In an encoding that its first lines declare, or with a declaration that does not fit."""
    encoding = rng.choice(_ENCODINGS)
    declared = rng.choice(_ODD_ENCODINGS + _ENCODINGS) if rng.random() < 0.15 else encoding
    shebang = rng.choice(["", "", "#!/usr/bin/env python\n"]) if comment == "#" else ""
    head = f"{shebang}{comment} -*- coding: {declared} -*-\n".encode()
    return head + f"{comment} é表\n{data.decode(errors='replace')}".encode(encoding, "replace")
