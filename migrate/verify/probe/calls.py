"""Follows one call of the user's code, from its entry to its record."""

from __future__ import annotations

import dis
import itertools
from time import monotonic_ns
from types import CodeType, FrameType
from typing import Any, Iterator

from . import frames
from .recorder import Recorder, fingerprint
from .snapshot import Reader, Snapshot

RESULT = "return"
"""The name of a call's result among its arguments, which no parameter can have."""

FREE_WORK = 500_000
"""How many objects a process reads before it starts to sample."""
SAMPLES_IF_CHANGED = 2000
SAMPLES_OTHERWISE = 3
_BYTES_PER_OBJECT = 50
"""How many bytes of records count as one object read."""
_ENTERS_BLOCK = {"SETUP_WITH", "SETUP_ASYNC_WITH", "BEFORE_WITH", "BEFORE_ASYNC_WITH"}

_ids = itertools.count()


class Function:
    """A code object of the user's."""

    def __init__(self, code: CodeType, path: str, watched: bool, starts: dict[int, int]) -> None:
        self.code = code
        self.path = path
        self.watched = watched
        self.starts = starts
        self.reached: set[int] = set()
        self.samples: dict[object, int] = {}
        self.block_entries = dict(self._block_entries()) if watched else {}
        """For each `with` statement, the offset at which it enters its block."""

    def statement(self, line: int) -> int:
        """The first line of the statement at `line`."""
        return self.starts.get(line, line)

    def _block_entries(self) -> Iterator[tuple[int, int]]:
        lines, line = dict(dis.findlinestarts(self.code)), 0
        for instruction in dis.get_instructions(self.code):
            line = lines.get(instruction.offset) or line
            if instruction.opname in _ENTERS_BLOCK:
                yield self.statement(line), instruction.offset


class Observer:
    """What the calls of one process share: how they read, write and ration their work."""

    def __init__(self, reader: Reader, recorder: Recorder) -> None:
        self.reader = reader
        self.recorder = recorder
        self._sampling = False

    def admits(self, function: Function, site: object, near_change: bool) -> bool:
        """Whether to look at `site` again. The longer a run, the fewer of its visits are seen."""
        seen = function.samples[site] = function.samples.get(site, 0) + 1
        spent = max(self.reader.work, self.recorder.size // _BYTES_PER_OBJECT) // FREE_WORK
        share = SAMPLES_IF_CHANGED >> 3 * max(0, spent - 1) if near_change else 0
        if not spent or seen <= max(share, SAMPLES_OTHERWISE):
            return True
        if not self._sampling:
            self._sampling = True
            self.recorder.write({"kind": "sampled"})
        return False

    def variables(self, variables: dict[str, Any]) -> dict[str, Any]:
        """The state of those variables that hold tensors or numbers, other than `_` and dunders."""
        kept = {}
        for name, value in variables.items():
            if isinstance(name, str) and name.isidentifier() and not "__".startswith(name[:2]):
                snapshot = self.reader.snapshot(value)
                node = snapshot.node
                is_number = "scalar" in node and not isinstance(node["scalar"], str)
                if snapshot.has_tensor or is_number or "data" in node:
                    kept[name] = snapshot
        return self.recorder.state(kept)


class Call:
    """A running frame. A generator makes a new call each time it resumes."""

    def __init__(
        self, observer: Observer, function: Function, frame: FrameType, parent: Call | None
    ) -> None:
        self.function = function
        self.parent = parent
        self.raised: str | None = None
        self.awaited: tuple[Call, object] | None = None
        """A callee that has just returned, with its result."""
        self._observer = observer
        self._line = function.statement(frame.f_lineno)
        self._visits: dict[int, int] = {}
        self._made: dict[Function, int] = {}
        self._started = False
        self._saw_change = False
        self._outputs: dict[str, Snapshot] = {}
        self._id = next(_ids)
        self._began = monotonic_ns()
        self._site = parent._next_site(function) if parent else None
        near_change = function.watched or (parent is not None and parent.function.watched)
        caller = parent and (parent.function, parent._line)
        self._observed = observer.admits(function, caller, near_change)
        self._inputs = self._read_inputs(frame) if self._observed else {}
        self._needed = self._observed and near_change

    def advance(self, frame: FrameType) -> None:
        """Note that the frame is about to run a line."""
        self.raised = None
        line = self.function.statement(frame.f_lineno)
        if frame.f_lasti > self.function.block_entries.get(line, frame.f_lasti):
            return  # Only newer Pythons come back to a `with` line to leave the block.
        if line != self._line or not self._started:
            self._step(frame, final=False)
            self._started = True
            self._line = line
            self._visits[line] = self._visits.get(line, 0) + 1
            self._made = {}

    def leave(self, frame: FrameType, result: object, caller_is_parent: bool) -> None:
        """Note that the frame returns. Its counts are read once its locals are gone."""
        self._step(frame, final=True)
        if self.parent and (self.function.watched or self._saw_change):
            self.parent._saw_change = True
        if not self._observed:
            self._write({})
            return
        arguments = frames.arguments(frame)
        for name, value in arguments.items():
            if name in self._inputs and self._inputs[name][0] == id(value):
                self._outputs[name] = self._observer.reader.snapshot(value)
        if frame.f_code.co_name == "__init__" and arguments and not self.raised:
            self.finish(next(iter(arguments.values())), counted=False)
        elif self.parent and caller_is_parent and result is not None:
            self.parent.awaited = (self, result)
        else:
            self.finish(result, counted=False)

    def attend(self) -> None:
        """Record the variables after the present statement, as if it ran changed code."""
        self._saw_change = True

    def settle(self) -> None:
        """Finish the callee that has returned to this frame."""
        if self.awaited:
            (callee, result), self.awaited = self.awaited, None
            callee.finish(result, counted=True)

    def finish(self, result: object, counted: bool) -> None:
        """Record the call, if it has anything to do with tensors or with the change."""
        self._outputs[RESULT] = self._observer.reader.snapshot(result)
        self._needed = self._needed or any(out.has_tensor for out in self._outputs.values())
        if self._needed:
            outputs = {
                name: out for name, out in self._outputs.items() if out.has_tensor or name == RESULT
            }
            self._write(
                {
                    "inputs": {name: key for name, (_, key) in self._inputs.items()},
                    "outputs": self._observer.recorder.state(outputs),
                    "counted": counted,
                    "raised": self.raised if result is None else None,
                }
            )

    def _read_inputs(self, frame: FrameType) -> dict[str, tuple[int, str]]:
        snapshot = self._observer.reader.snapshot
        return {
            name: (id(value), fingerprint(snapshot(value)))
            for name, value in frames.arguments(frame).items()
        }

    def _next_site(self, callee: Function) -> list[int]:
        nth = self._made[callee] = self._made.get(callee, 0) + 1
        return [self._id, self._line, self._visits.get(self._line, 0), nth]

    def _step(self, frame: FrameType, final: bool) -> None:
        """Record the variables after a statement that is changed code, or that ran some."""
        wanted = self._started and (self.function.watched or self._saw_change)
        if self._saw_change and self.parent:
            self.parent._saw_change = True
        self._saw_change = False
        if wanted and self._observer.admits(self.function, self._line, near_change=True):
            self._needed = True
            self._observer.recorder.write(
                {
                    "kind": "step",
                    "call": self._id,
                    "line": self._line,
                    "visit": self._visits[self._line],
                    "final": final,
                    "printed": self._observer.recorder.printed(),
                    "time": monotonic_ns(),
                    "state": self._observer.variables(frames.visible_variables(frame)),
                }
            )

    def _write(self, observed: dict[str, Any]) -> None:
        if self._needed:
            if self.parent:
                self.parent._needed = True
            code = self.function.code
            self._observer.recorder.write(
                {
                    "kind": "call",
                    "id": self._id,
                    "function": [self.function.path, code.co_name, code.co_firstlineno],
                    "site": self._site,
                    "line": self._line,
                    "began": self._began,
                    "time": monotonic_ns(),
                    **observed,
                }
            )
