"""Walks two traces together and collects what differs."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from migrate.verify.alignment import Pair
from migrate.verify.outline import MODULE
from migrate.verify.pairing import group, identity, pair_callees, pair_roots
from migrate.verify.probe.calls import RESULT
from migrate.verify.records import Call, Globals, State, Step, Trace, Value
from migrate.verify.source_map import SourceMap
from migrate.verify.values import Comparer, Mismatch, narrow, sharing
from migrate.verify.verdict import Difference, Location

_MAX_CALLERS = 5


class Found(NamedTuple):
    """A difference, and when the new run first showed it."""

    time: int
    difference: Difference
    plain: bool


@dataclass(frozen=True)
class _Frames:
    """A call of the old run with its counterpart, and what surrounds them."""

    old: Call
    new: Call
    callers: tuple[Location, ...] = ()
    counts: bool = True
    """False while a caller has a local, on one side only, that may hold a reference."""


class Comparison:
    """The differences between two runs.

    `found` is keyed by the place in the old run, so that comparing the old run with a repeat of
    itself gives the keys that mean nothing.
    """

    def __init__(self, sources: SourceMap, old: Trace, new: Trace, across_libraries: bool) -> None:
        self.found: dict[Hashable, Found] = {}
        self.comparer = Comparer(across_libraries)
        self._sources = sources
        pending = [_Frames(*pair) for pair in pair_roots(sources, old.roots, new.roots)]
        while pending:
            pending += self._compare_frames(pending.pop())
        by_path = group(new.globals, lambda left: left.path)
        for left in old.globals:
            if by_path[left.path]:
                self._compare_globals(left, by_path[left.path].pop(0))

    def _compare_frames(self, frames: _Frames) -> Iterator[_Frames]:
        """Compare one pair of calls, and give the pairs of calls that they made."""
        old, new = frames.old, frames.new
        if old.outputs and new.outputs:
            self._compare_outputs(frames)
        if old.code.name != new.code.name:
            return
        scopes = self._sources.before.scope(old.code), self._sources.after.scope(new.code)
        edited = self._sources.is_changed(old.code.path) or old.code.path != new.code.path
        pairs = self._sources.pairs(*scopes) if edited else None
        statements = None if pairs is None else {pair.before.line: pair for pair in pairs}
        rewritten = scopes[1].is_function and self._sources.is_rewritten(
            new.code.path, scopes[1].name
        )
        counts = frames.counts and not (rewritten and _holders(old) != _holders(new))
        self._compare_steps(_Frames(old, new, frames.callers, counts), statements)
        made = group(new.calls, lambda call: call.site[:2])
        for calls in group(old.calls, lambda call: call.site[:2]).values():
            line, visit, _ = calls[0].site
            pair = statements.get(line) if statements else None
            if pair or statements is None:
                here = Location(new.code.path, pair.after.line if pair else line)
                callers = (here, *frames.callers[:_MAX_CALLERS])
                for callees in pair_callees(self._sources, pair, calls, made[here.line, visit]):
                    yield _Frames(*callees, callers, counts)

    def _compare_outputs(self, frames: _Frames) -> None:
        """Compare the result of a call, and the arguments that it changed."""
        old, new = frames.old, frames.new
        left, right = self._comparable_outputs(old, new)
        mutated = _mutated(old) | _mutated(new)
        counts = frames.counts and old.counted and new.counted
        mismatches = [
            (name, mismatch)
            for name in left
            if name == RESULT or name in mutated
            for mismatch in self.comparer.values(
                left[name], right[name], counts=counts and name == RESULT
            )
        ]
        if left:
            mismatches += [m for m in sharing(left, right) if RESULT in left or mutated]
        if old.raised != new.raised and old.code.name == new.code.name:
            raised = Mismatch("", "exception", old.raised or "none", new.raised or "none")
            mismatches = [("", raised)]
        function = self._sources.after.scope(new.code).name.partition("#")[0]
        origin = Location(new.code.path, new.last_line)
        for name, mismatch in mismatches:
            subject = {RESULT: "the result", "": "the call"}.get(name, f"argument {name}")
            self._add(
                (old.code, old.site.line, name),
                new.time,
                f"{subject}{mismatch.path} of {function} ({new.code.path}:{new.code.line})",
                mismatch,
                frames.callers or (origin,),
            )

    def _comparable_outputs(self, old: Call, new: Call) -> tuple[State, State]:
        """The outputs that mean the same on both sides, the arguments first."""
        left: State = {}
        right: State = {}
        moved = identity(self._sources.before, old.code) != identity(self._sources.after, new.code)
        renamed = old.code.name != new.code.name
        for name, value in old.outputs.items():
            other = new.outputs.get(name)
            if other and name != RESULT:
                kind = value.node["type"]
                other = None if renamed else narrow(other, kind) if moved else other
                if other and not self.comparer.across_libraries:
                    retyped = other.node["type"] != kind or _is_another_object(value, other)
                    other = None if retyped else other
            elif other and renamed and value.node["type"] != other.node["type"]:
                other = None
            if other:
                left[name], right[name] = value, other
        return left, right

    def _compare_steps(self, frames: _Frames, statements: dict[int, Pair] | None) -> None:
        """Compare the variables after each statement that both sides ran, and at the end."""
        old, new = frames.old, frames.new
        steps = {(step.line, step.visit): step for step in new.steps}
        moments: list[tuple[Step, Step]] = []
        for step in old.steps:
            pair = statements.get(step.line) if statements else None
            line = step.line if statements is None else pair and pair.after.line
            if line and (other := steps.get((line, step.visit))):
                moments.append((step, other))
        if old.steps and new.steps and old.steps[-1].final and new.steps[-1].final:
            moments.append((old.steps[-1], new.steps[-1]))
        seen = [
            (before, after, name, mismatch)
            for before, after in moments
            for name, mismatch in self._variables(frames, before, after, statements)
        ]
        if not seen:
            return
        differing = {name for _, _, name, _ in seen}
        lasting = {name for _, after, name, _ in seen if after.final}
        adapted_at = self._last_adaptation(new, statements, differing)
        for before, after, name, mismatch in seen:
            judged_elsewhere = mismatch.plain or name not in lasting or _yields_tensor(new)
            if not (after.time < adapted_at and judged_elsewhere):
                places = (Location(new.code.path, after.line), *frames.callers)
                key = (old.code, before.line, name)
                self._add(key, after.time, name + mismatch.path, mismatch, places)

    def _last_adaptation(
        self, call: Call, statements: dict[int, Pair] | None, names: set[str]
    ) -> int:
        """When a changed statement last read one of `names`, and so may have made up for it."""
        if statements is None:
            return 0
        kept = {pair.after.line for pair in statements.values() if not pair.changed}
        scope = self._sources.after.scope(call.code)
        readers = {s.line for s in scope.statements if s.reads & names} - kept
        return max((step.time for step in call.steps if step.line in readers), default=0)

    def _variables(
        self, frames: _Frames, old: Step, new: Step, statements: dict[int, Pair] | None
    ) -> Iterator[tuple[str, Mismatch]]:
        computed = self._computed(frames.old, old.line, statements)
        names = [
            name
            for name, value in old.state.items()
            if name in new.state and self._is_comparable(value, new.state[name], name in computed)
        ]
        left, right = ({name: step.state[name] for name in names} for step in (old, new))
        for name in names:
            inputs = frames.old.inputs.get(name), frames.new.inputs.get(name)
            if inputs != (left[name].key, right[name].key) or inputs[0] == inputs[1]:
                for mismatch in self.comparer.values(left[name], right[name], counts=frames.counts):
                    yield name, mismatch
        yield from sharing(*({n: v for n, v in s.items() if v.has_tensor} for s in (left, right)))

    def _computed(self, call: Call, line: int, statements: dict[int, Pair] | None) -> set[str]:
        """The names whose plain values count: those that the statement under test computes."""
        if statements is None:
            under_test = not self._sources.changed_files
        else:
            under_test = line in statements and statements[line].changed
        candidates = self._sources.before.scope(call.code).statements if under_test else []
        return {name for s in candidates if s.line == line and s.computes for name in s.binds}

    def _is_comparable(self, old: Value, new: Value, computed: bool = False) -> bool:
        """Whether a variable holds a tensor, and is not now the name of another class's object."""
        return not _is_another_object(old, new) and (old.has_tensor or new.has_tensor or computed)

    def _compare_globals(self, old: Globals, new: Globals) -> None:
        names = [
            name
            for name, value in old.state.items()
            if name in new.state and self._is_comparable(value, new.state[name])
        ]
        left, right = ({name: side.state[name] for name in names} for side in (old, new))
        mismatches = [
            (name, mismatch)
            for name in names
            for mismatch in self.comparer.values(left[name], right[name], counts=True)
        ]
        for name, mismatch in [*mismatches, *sharing(left, right)]:
            statements = self._sources.after.outline(new.path).scopes[MODULE].statements
            line = max((s.line for s in statements if name in s.binds), default=1)
            subject = f"the global {name}{mismatch.path} at exit"
            self._add((old.path, name), new.time, subject, mismatch, (Location(new.path, line),))

    def _add(
        self,
        place: Hashable,
        time: int,
        subject: str,
        mismatch: Mismatch,
        locations: tuple[Location, ...],
    ) -> None:
        key = (place, mismatch.path, mismatch.aspect)
        if key not in self.found or time < self.found[key].time:
            difference = Difference(
                mismatch.aspect,
                subject,
                mismatch.before,
                mismatch.after,
                locations[0],
                locations[1:],
            )
            self.found[key] = Found(time, difference, mismatch.plain)


def _is_another_object(old: Value, new: Value) -> bool:
    """Whether a variable, or the receiver in a decorator's `*args`, has changed its class."""
    nodes = [
        node["items"].get("[0]", node) if node["type"] == "tuple" and "items" in node else node
        for node in (old.node, new.node)
    ]
    objects = all("fields" in node or "aspects" in node for node in nodes)
    return objects and nodes[0]["type"] != nodes[1]["type"] and any("fields" in n for n in nodes)


def _holders(call: Call) -> set[tuple[str, str]]:
    """The variables of a call that ever held a tensor, with their classes."""
    return {
        (name, value.node["type"])
        for step in call.steps
        for name, value in step.state.items()
        if value.has_tensor
    }


def _mutated(call: Call) -> set[str]:
    return {
        name
        for name, key in call.inputs.items()
        if name in call.outputs
        if call.outputs[name].key != key
    }


def _yields_tensor(call: Call) -> bool:
    return bool(_mutated(call)) or (RESULT in call.outputs and call.outputs[RESULT].has_tensor)
