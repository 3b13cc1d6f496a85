"""Reads what the probe recorded about each site."""

import json
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, overload

from migrate.verify.damage import MALFORMED
from migrate.verify.lines.decoding import Section
from migrate.verify.lines.observed import Behaviour, Call, Gradient, Observations, arrays

VERSION = 1

Stamp = tuple[tuple[str, int], ...]


class Records(Sequence[Observations]):
    """What was seen at each of `count` sites. A site is read anew whenever it is asked for."""

    def __init__(self, folder: Path, count: int) -> None:
        self._folder = folder
        self._numbers = range(count)
        self._sizes: dict[str, dict[str, int]] = defaultdict(dict)
        with os.scandir(folder) as entries:
            for entry in sorted(entries, key=lambda each: each.name):
                if entry.name.endswith((".note", ".call")) and entry.is_file(follow_symlinks=False):
                    self._sizes[entry.name.partition("-")[0]][entry.name] = entry.stat().st_size

    def stamp(self, number: int) -> Stamp:
        """The names and sizes of a site's files. They only grow, so equal stamps mean no news."""
        return tuple(self._sizes[str(number)].items())

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> Observations: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Observations]: ...
    def __getitem__(self, index: int | slice) -> Observations | Sequence[Observations]:
        if isinstance(index, slice):
            return [self[number] for number in self._numbers[index]]
        seen = Observations()
        for path in map(self._folder.joinpath, self._sizes[str(self._numbers[index])]):
            try:
                if path.suffix == ".note":
                    _add_note(seen, _versioned(path.read_bytes()))
                else:
                    seen.calls.append(_call(_sections(path)))
            except MALFORMED as error:
                seen.skipped.append(f"a record could not be read: {error}")
        seen.ran |= bool(seen.calls)
        seen.skipped = list(dict.fromkeys(seen.skipped))
        return seen


def _versioned(line: bytes) -> Any:
    header = json.loads(line)
    if header["version"] != VERSION:
        raise ValueError("it has another version")
    return header


def _add_note(seen: Observations, note: Mapping[str, Any]) -> None:
    if note["kind"] == "ran":
        seen.ran = True
    else:
        {"skipped": seen.skipped, "stranger": seen.strangers}[note["kind"]].append(
            str(note["text"])
        )


def _sections(path: Path) -> dict[str, Section]:
    """The parts of a call's record. Of two with one name the later, from the fork, counts."""
    sections = {}
    with path.open("rb") as file:
        while line := file.readline():
            header = _versioned(line)
            chunks = [file.read(size) for size in header["chunks"]]
            if list(map(len, chunks)) != header["chunks"]:
                raise ValueError("it is cut short")
            sections[header["section"]] = Section(header, chunks)
    return sections


def _call(sections: Mapping[str, Section]) -> Call:
    before = sections["before"]
    operands = dict(before.value(before.header["operands"]))
    return Call(
        operands,
        new=_behaviour(sections, "new", operands),
        old=_behaviour(sections, "old", operands) if "old" in sections else None,
        grad_enabled=bool(before.header["grad_enabled"]),
        default_dtype=str(before.header["default_dtype"]),
    )


def _behaviour(sections: Mapping[str, Section], side: str, before: dict[str, Any]) -> Behaviour:
    section = sections[side]
    result = section.value(section.header["result"])
    # An operand that only the fork evaluated is one that the new form left alone.
    operands = before | section.value(section.header["operands"])
    taken = sections.get(f"{side} gradients")
    gradients = _gradients(taken, result, before) if taken else None
    return Behaviour(result, operands, gradients, bool(section.header["is_random"]))


def _gradients(section: Section, result: object, operands: object) -> list[Gradient] | None:
    """The gradients, unless they do not fit the call's arrays."""
    found = [
        Gradient(output, cotangent.data, [each and each.data for each in inputs])
        for output, cotangent, inputs in section.value(section.header["gradients"])
    ]
    shapes, count = dict(enumerate(a.data.shape for a in arrays(result))), len(arrays(operands))
    fits = all(shapes.get(g.output) == g.cotangent.shape and len(g.inputs) == count for g in found)
    return found if fits else None
