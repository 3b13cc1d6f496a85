"""Mutations of JSON and TOML documents, and notebooks made from Python code."""

import json
import re
import tomllib
from collections.abc import Iterator
from copy import deepcopy
from datetime import date
from random import Random
from typing import Any

from benchmarks.fuzz.mutations import FRAGMENTS, syntax
from benchmarks.fuzz.mutations.text import damaged

_VALUES = (0, 1, 2, -1, 2**70, 1.5, float("inf"), float("nan"), True, False, [], [[]], [1], {})
_Place = tuple[Any, str | int]
"""A table or a list, and one of its keys."""


def mutated_toml(rng: Random, data: bytes, donor: bytes) -> bytes:
    """Valid TOML with other types, keys or values."""
    document, other = (tomllib.loads(each.decode()) for each in (data, donor))
    _mutate(rng, document, other, odd=[date(2020, 1, 1)])
    return "".join(f"{_toml(key)} = {_toml(value)}\n" for key, value in document.items()).encode()


def mutated_json(rng: Random, data: bytes) -> bytes:
    """Valid JSON with other types, keys or values."""
    document = json.loads(data)
    _mutate(rng, document, json.loads(data), odd=[None, "\ud800", "\udc80"])
    return _json(rng, document)


def _mutate(rng: Random, document: object, donor: object, odd: list[object]) -> None:
    """Change one or two places. `odd` are the values that only this format has."""
    for _ in range(rng.choice([1, 1, 2])):
        if not (places := list(_places(document))):
            return
        holder, key = rng.choice(places)
        other, other_key = rng.choice(list(_places(donor)))
        value, donated = holder[key], deepcopy(other[other_key])
        match rng.randrange(12):
            case 0:
                del holder[key]
            case 1 | 2:
                holder[key] = deepcopy(rng.choice([*_VALUES, *odd, *odd]))
            case 3:
                holder[key] = rng.choice([[value], {"a": value}, donated])
            case 4 | 5 if isinstance(holder, list):
                holder.append(rng.choice([deepcopy(value), donated]))
            case 4:
                holder[str(other_key)] = donated
            case 5:
                holder[_string(rng, str(key), str(other_key))] = holder.pop(key)
            case _ if isinstance(value, str):
                holder[key] = _string(rng, value, str(donated))


def _places(value: object) -> Iterator[_Place]:
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def _string(rng: Random, value: str, donor: str) -> str:
    data, other = (each.encode(errors="replace") for each in (value, donor))
    if rng.random() < 0.25:
        return rng.choice([*FRAGMENTS["any"]["strings"], value * 200, "9" * 5000])
    if "(" in value:  # A rule's signature or template.
        return syntax.mutated(rng, "python", data, data).decode(errors="replace")
    return damaged(rng, data, other).decode(errors="replace")


def _toml(value: object) -> str:
    match value:
        case dict():
            return "{" + ", ".join(f"{_toml(k)} = {_toml(v)}" for k, v in value.items()) + "}"
        case list():
            return "[" + ", ".join(map(_toml, value)) + "]"
        case str() | bool():
            return json.dumps(value, ensure_ascii=False)
    return str(value)


def _json(rng: Random, document: object) -> bytes:
    text = json.dumps(
        document,
        indent=rng.choice([None, 1, 1, "\t"]),
        separators=rng.choice([(",", ": "), (",", ":"), (" , ", " : ")]),
        ensure_ascii=rng.random() < 0.4,
        sort_keys=rng.random() < 0.5,
    )
    if rng.random() < 0.1:
        text = text.replace("/", "\\/").replace("(", "\\u0028")
    return text.encode(errors="backslashreplace") + b"\n"


def notebook(rng: Random, code: bytes) -> bytes:
    """A valid notebook with the code cut into cells, among magics, prose and outputs."""
    sources = [b""]
    for part in re.split(rb"(?m)^(?=\w)", code):
        if rng.random() < 0.5:
            sources.append(b"")
        sources[-1] += part
    cells = [_cell(rng, source) for source in sources]
    prose = {"cell_type": rng.choice(["markdown", "raw"]), "source": ["é np.float_ torch.qr(a)"]}
    cells.insert(rng.randrange(len(cells)), prose)
    metadata = {"kernelspec": {"language": "python"}, "scale": 1.0e-7}
    return _json(rng, {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5})


def _cell(rng: Random, source: bytes) -> dict[str, object]:
    if rng.random() < 0.8:
        source = source.removesuffix(b"\n")
    if rng.random() < 0.2:
        magic = rng.choice(FRAGMENTS["notebook"]["blocks"]).encode()
        source = syntax.wrapped(source, slice(0, len(source)), magic)
    text = source.decode(errors="replace").replace("\n", rng.choice(["\n"] * 9 + ["\r\n"]))
    lines = text.splitlines(keepends=True)
    return {
        "cell_type": "code",
        "metadata": {"source": "np.float_"},
        "outputs": [{"output_type": "stream", "text": ["😀 np.NaN\n"]}] * rng.randrange(2),
        "source": rng.choice([lines, lines, lines, text, ["", text[:7], text[7:], ""]]),
    }
