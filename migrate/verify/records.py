"""Reads what the probe wrote, as trees of calls."""

import json
from collections.abc import Set
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from migrate.verify.damage import MALFORMED, damaged
from migrate.verify.elements import Elements
from migrate.verify.probe.recorder import VERSION

Node = dict[str, Any]
"""A value as plain data; `probe.snapshot` describes the form."""
_RANKS = {"passed": 0, "skipped": 1, "failed": 2, "error": 3}


class Value(NamedTuple):
    """The value of one name at one moment."""

    key: str
    """Equal for equal values."""
    node: Node
    has_tensor: bool
    memory: dict[str, int]
    """A label for each part, by its path. Within a state, equal labels mean shared memory."""


State = dict[str, Value]


class Code(NamedTuple):
    """A function, lambda, comprehension, class body or module, as the interpreter names it."""

    path: str
    name: str
    line: int


class Step(NamedTuple):
    """The variables of a frame after the `visit`th run of a statement."""

    line: int
    visit: int
    final: bool
    printed: int
    """How many bytes the command had printed."""
    time: int
    state: State


class Site(NamedTuple):
    """Where a call was made: the `nth` call of its function in one run of a statement."""

    line: int
    visit: int
    nth: int


@dataclass(eq=False)
class Call:
    """One call. It has no outputs if it was only recorded for the sake of those it made."""

    code: Code
    site: Site
    last_line: int
    time: int
    inputs: dict[str, str]
    """The key of each argument's value on entry."""
    outputs: State
    """The result, and the arguments on exit."""
    counted: bool
    """Whether the result was read after the locals were gone."""
    raised: str | None
    steps: list[Step]
    calls: list["Call"]
    began: int
    test: str
    """The test that was running when it ended, if any."""


class TestEnd(NamedTuple):
    """How one of pytest's tests ended, and where it is defined."""

    outcome: str
    reason: str
    path: str
    line: int


class Globals(NamedTuple):
    """What was left in a module when its process ended."""

    path: str
    time: int
    state: State


@dataclass
class Trace:
    """The records of all the processes of one run."""

    processes: int = 0
    roots: list[Call] = field(default_factory=list)
    """The modules, and the calls that came from outside the user's code."""
    globals: list[Globals] = field(default_factory=list)
    lines: dict[tuple[str, str], set[int]] = field(default_factory=dict)
    """The lines that ran, by test and changed file."""
    tests: dict[str, TestEnd] = field(default_factory=dict)
    muted: list[range] = field(default_factory=list)
    """The bytes of standard output that are pytest's own."""
    refusal: str | None = None
    """Why the command could not run in the old environment."""
    problems: list[str] = field(default_factory=list)
    sampled: bool = False
    library: dict[str, list[str]] = field(default_factory=dict)
    """With `--reference`: the library's modules, and their names for a Caffe2-style handle."""

    def reached(self, tests: Set[str]) -> dict[str, set[int]]:
        """The lines that ran in each changed file, in one of `tests` or outside any test."""
        reached: dict[str, set[int]] = {}
        for (test, path), lines in self.lines.items():
            if not test or test in tests:
                reached.setdefault(path, set()).update(lines)
        return reached


def read_trace(folder: Path) -> Trace:
    """Read the records in `folder`, in the order that their processes started."""
    trace = Trace()
    for path in sorted(folder.iterdir()):
        process = _Process(trace)
        try:
            with path.open(encoding="utf-8") as lines:
                for line in lines:
                    if line.endswith("\n"):  # A killed process may leave half a line.
                        process.add(json.loads(line, object_hook=process.resolve))
        except MALFORMED as error:
            trace.problems.append(damaged(error))
        process.close()
    trace.muted.sort(key=lambda muted: muted.start)
    return trace


class _Process:
    """Assembles the records of one process, in which a call follows its steps and callees."""

    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._values: dict[str, dict[str, Any]] = {}
        self._steps: dict[int, list[Step]] = {}
        self._calls: dict[int | None, list[Call]] = {}
        self._elements: dict[str, Elements] = {}
        self._test = ""
        self._muted_from: int | None = None

    def resolve(self, part: dict[str, Any]) -> object:
        """The elements that a part of a record refers to, or else the part itself."""
        return self._elements[part["elements of"]] if "elements of" in part else part

    def add(self, record: dict[str, Any]) -> None:
        match record["kind"]:
            case "start" if record["version"] == VERSION:
                self._trace.processes += 1
            case "elements":
                self._elements[record["id"]] = Elements(record)
            case "value":
                self._values[record["id"]] = record
            case "step":
                record["state"] = self._state(record["state"])
                step = Step(*(record[key] for key in Step._fields))
                self._steps.setdefault(record["call"], []).append(step)
            case "call":
                self._add_call(record)
            case "globals":
                state = self._state(record["state"])
                self._trace.globals.append(Globals(record["path"], record["time"], state))
            case "line":
                key = self._test, record["path"]
                self._trace.lines.setdefault(key, set()).add(record["line"])
            case "test":
                self._test = record["name"]
            case "outcome":
                self._add_outcome(
                    record["test"], TestEnd(*map(record.__getitem__, TestEnd._fields))
                )
            case "mute":
                self._mute(record["muted"], record["printed"])
            case "refusal":
                self._trace.refusal = record["message"]
            case "library":
                self._trace.library.update(record["modules"])
            case "sampled":
                self._trace.sampled = True
            case "problem":
                self._trace.problems.append(record["message"])
            case _:
                raise ValueError(f"unknown record or version: {record['kind']}")

    def close(self) -> None:
        """Make roots of the calls whose caller never returned here, as after a fork."""
        for calls in self._calls.values():
            self._trace.roots += calls

    def _add_outcome(self, test: str, end: TestEnd) -> None:
        """Keep the worst of a test's phases and repeats."""
        known = self._trace.tests.get(test, end)
        self._trace.tests[test] = max(known, end, key=lambda each: _RANKS.get(each.outcome, -1))

    def _mute(self, muted: bool, printed: int) -> None:
        if self._muted_from is not None:
            self._trace.muted.append(range(self._muted_from, printed))
        self._muted_from = printed if muted else None

    def _add_call(self, record: dict[str, Any]) -> None:
        parent, *site = record["site"] or (None, 0, 0, 0)
        call = Call(
            code=Code(*record["function"]),
            site=Site(*site),
            last_line=record["line"],
            time=record["time"],
            inputs=record.get("inputs", {}),
            outputs=self._state(record.get("outputs", {})),
            counted=record.get("counted", False),
            raised=record.get("raised"),
            steps=self._steps.pop(record["id"], []),
            calls=self._calls.pop(record["id"], []),
            began=record["began"],
            test="" if record["function"][1] == "<module>" else self._test,
        )
        self._calls.setdefault(parent, []).append(call)

    def _state(self, state: dict[str, Any]) -> State:
        return {name: self._value(**entry) for name, entry in state.items()}

    def _value(self, value: str, memory: list[int]) -> Value:
        record = self._values[value]
        slots = dict(zip(record["slots"], memory, strict=True))
        return Value(value, record["node"], record["has_tensor"], slots)
