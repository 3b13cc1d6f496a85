"""What must hold for any input at all."""

import codecs
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from random import Random
from xml.etree import ElementTree

from benchmarks.fuzz import commands, screening
from benchmarks.fuzz.commands import Run
from benchmarks.fuzz.grammar import comments, flaws, read_too_early, unbound_names
from benchmarks.fuzz.inputs import Input
from benchmarks.fuzz.mutations.text import damaged
from benchmarks.fuzz.seeds import Files
from migrate.transaction.journal import FOLDER

_STRING = rb'"(?:[^"\\]|\\.)*+"'
_SOURCE = re.compile(rb'"source"\s*:\s*(?:%b|\[(?:[\s,]|%b)*+\])' % (_STRING, _STRING))
_LINE_BREAK = re.compile(rb"\r\n?|\n")
_GIVEN_UP = re.compile(r"error: [^:]*: (not changed.*)")
_READERS: dict[str, Callable[[bytes], object]] = {
    **dict.fromkeys(("json", "sarif", "gitlab"), json.loads),
    "junit": ElementTree.fromstring,
}


@dataclass(frozen=True)
class Trial:
    """An input, the project as it was, and what the input's command did."""

    input: Input
    before: Files
    run: Run

    @property
    def changed(self) -> list[str]:
        """The files that were edited, created or removed."""
        after = self.run.files
        return [name for name in self.before | after if self.before.get(name) != after.get(name)]

    @property
    def errors(self) -> list[str]:
        """The error messages."""
        return re.findall(r"(?m)^error: (.*)", self.run.stderr)

    def rewrites(self) -> Iterator[tuple[str, bytes, bytes]]:
        """The name, old content and new content of each file in which code was rewritten."""
        for name in self.changed if self.is_rewriting else ():
            yield name, self.before.get(name, b""), self.run.files[name]

    @property
    def is_unsafe(self) -> bool:
        """True for half of the inputs, which is how two slow oracles share them out."""
        return "--unsafe-fixes" in self.input.command

    @property
    def is_rewriting(self) -> bool:
        """Whether the command is one that edits code."""
        return self.input.command[0] not in ("check", "undo") and "--diff" not in self.input.command


def _internal_error(trial: Trial) -> Iterator[str]:
    yield from re.findall(r"the rule `[^`]*` failed: .*|cannot process: .*", trial.run.stderr)


def _broken_fix(trial: Trial) -> Iterator[str]:
    """The tool keeps such a file as it was, but a built-in rule should get valid code right."""
    for cause in _GIVEN_UP.findall(trial.run.stderr):
        is_valid = not any(any(flaws(*each)) for each in trial.before.items())
        if is_valid and trial.input.kind in ("python", "cmake"):
            yield cause


def _status(trial: Trial) -> Iterator[str]:
    if trial.run.status not in (0, 1, 2) or (trial.run.status == 2) != bool(trial.errors):
        yield f"status {trial.run.status} with {len(trial.errors)} errors"


def _nameless_error(trial: Trial) -> Iterator[str]:
    """A refactoring's error may be about the names on the command line instead."""
    if trial.input.kind not in ("refactoring", "journal"):
        yield from (e for e in trial.errors if not any(name in e for name in trial.input.files))


def _forbidden_change(trial: Trial) -> Iterator[str]:
    command = trial.input.command
    may_write = trial.is_rewriting or command[0] == "undo" or "--write-baseline" in command
    for name in trial.changed:
        if not may_write:
            yield f"{name} was changed by a command that only reads"
        elif any(re.match(rf"(\S*/)?{re.escape(name)}:", error) for error in trial.errors):
            yield f"{name} was changed despite its error"


def _worse_parse(trial: Trial) -> Iterator[str]:
    """Code that moves takes its flaws along, so a file may have those of all that changed."""
    inherited = (flaws(name, old) for name, old, _ in trial.rewrites())
    before = list(map(sum, zip_longest(*inherited, fillvalue=0)))
    for name, _, new in trial.rewrites():
        after = flaws(name, new)
        if any(a > b for b, a in zip_longest(before, after, fillvalue=0)):
            yield f"{name} had the flaws {before} and has {after}"


def _unbound_name(trial: Trial) -> Iterator[str]:
    for name, old, new in trial.rewrites() if trial.input.kind == "python" else ():
        before, after = unbound_names(old), unbound_names(new)
        if before is not None and after and (lost := after - before - read_too_early(old)):
            yield f"{name} no longer binds {lost}"


def _lost_comment(trial: Trial) -> Iterator[str]:
    for name, old, new in trial.rewrites() if trial.input.kind == "python" else ():
        if b"#" in old and (before := comments(old)):
            after = "\n".join(comments(new) or ())
            yield from (f"{name} lost {each}" for each in before if each not in after)


def _lost_form(trial: Trial) -> Iterator[str]:
    """A string that moves may bring its line endings from another file."""
    before = {each for _, old, _ in trial.rewrites() for each in _LINE_BREAK.findall(old)}
    for name, old, new in trial.rewrites():
        if old.startswith(codecs.BOM_UTF8) != new.startswith(codecs.BOM_UTF8):
            yield f"{name} lost or gained a byte order mark"
        if before and (gained := {*_LINE_BREAK.findall(new)} - before):
            yield f"{name} gained the line endings {gained}"


def _notebook_bytes(trial: Trial) -> Iterator[str]:
    for name, old, new in trial.rewrites():
        if name.endswith(".ipynb") and (
            _SOURCE.sub(b"", old) != _SOURCE.sub(b"", new) or _prose(old) != _prose(new)
        ):
            yield f"{name} changed outside its code"


def _prose(notebook: bytes) -> str:
    """All but the code, including whatever else has the key `source`."""
    document = json.loads(notebook)
    for cell in document["cells"]:
        if cell["cell_type"] == "code":
            del cell["source"]
    return repr(document)


def _bad_report(trial: Trial) -> Iterator[str]:
    for name, read in _READERS.items():
        if name in trial.input.command and trial.run.stdout:
            try:
                read(trial.run.stdout)
            except (ValueError, ElementTree.ParseError) as error:
                yield f"the {name} report cannot be read: {error}"


def _cached_run(trial: Trial) -> Iterator[str]:
    """The report is the same from the cache, and after the cache is damaged."""
    command = trial.input.command
    if command[0] != "check" or trial.changed:
        return
    if commands.run(command) != trial.run:
        yield "the report differs with the cache"
    for file in Path(FOLDER).glob("cache/*"):
        file.write_bytes(damaged(Random(trial.run.stdout), file.read_bytes(), b""))
    if commands.run(command) != trial.run:
        yield "the report differs with a damaged cache"


def _second_run(trial: Trial) -> Iterator[str]:
    if any(trial.rewrites()):
        again = Trial(trial.input, trial.run.files, commands.run(trial.input.command))
        yield from _internal_error(again)
        yield from (f"{name} changed again" for name in again.changed)


def _undo(trial: Trial) -> Iterator[str]:
    if any(trial.rewrites()) and trial.is_unsafe:
        undone = Trial(trial.input, trial.before, commands.run(["undo"]))
        yield from (f"{name} was not restored" for name in undone.changed)


def _screened(trial: Trial) -> Iterator[str]:
    if trial.input.kind in ("python", "c++", "notebook") and not trial.is_unsafe:
        commands.write(Path(), trial.before)
        yield from screening.differences(Path.cwd(), list(trial.before))


ORACLES: dict[str, Callable[[Trial], Iterator[str]]] = {
    "internal error": _internal_error,
    "broken fix": _broken_fix,
    "exit status": _status,
    "nameless error": _nameless_error,
    "forbidden change": _forbidden_change,
    "worse parse": _worse_parse,
    "unbound name": _unbound_name,
    "lost comment": _lost_comment,
    "lost form": _lost_form,
    "notebook bytes": _notebook_bytes,
    "bad report": _bad_report,
    "cache": _cached_run,
    "second run": _second_run,
    "undo": _undo,
    "screening": _screened,
}
"""Each yields what is wrong. The last ones run further commands, so the order matters."""
