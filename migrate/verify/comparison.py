"""Walks two traces together and collects what differs."""

from bisect import bisect_left
from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace

from migrate.verify.alignment import Pair
from migrate.verify.origins import Found, Moment, Origins
from migrate.verify.outcomes import passing
from migrate.verify.outline import MODULE, Statement
from migrate.verify.pairing import group, identity, pair_callees, pair_roots
from migrate.verify.probe.calls import RESULT
from migrate.verify.records import Call, Globals, State, Step, Trace, Value
from migrate.verify.source_map import SourceMap
from migrate.verify.values import Comparer, Mismatch, narrow, sharing
from migrate.verify.verdict import Difference, Location

_MAX_CALLERS = 5


@dataclass(frozen=True)
class _Frames:
    """A call of the old run with its counterpart, and what surrounds them."""

    old: Call
    new: Call
    callers: tuple[Moment, ...] = ()
    """The statements of the new run that led to it, innermost first."""
    counts: bool = True
    """False while a caller has a local, on one side only, that may hold a reference."""
    is_exempt: bool = False
    """A caller is meant to pass on other values, and no rewritten function has had them since."""


class Comparison:
    """The differences between two runs.

    `found` is keyed by the place in the old run, so that comparing the old run with a repeat of
    itself gives the keys that mean nothing. The rewritten functions named in `boundaries` are
    compared from outside only, and of what they call, only what is rewritten too.
    """

    def __init__(
        self,
        sources: SourceMap,
        old: Trace,
        new: Trace,
        across_libraries: bool,
        boundaries: Collection[str] = (),
    ) -> None:
        self._boundaries = boundaries
        self.found: dict[Hashable, Found] = {}
        self.comparer = Comparer(
            across_libraries, sources.across_environments, sources.dropped_names()
        )
        self._sources = sources
        self._origins = Origins()
        self._sightings: list[tuple[Hashable, Mismatch, Found]] = []
        comparable = {"", *passing(old)}
        roots = [call for call in old.roots if call.test in comparable]
        pending = [_Frames(*pair) for pair in pair_roots(sources, roots, new.roots)]
        while pending:
            pending += self._compare_frames(pending.pop())
        if not old.tests:  # What tests leave behind depends on which of them ran where.
            by_path = group(new.globals, lambda left: left.path)
            for left in old.globals:
                if by_path[left.path]:
                    self._compare_globals(left, by_path[left.path].pop(0))
        for key, mismatch, found in sorted(self._sightings, key=lambda each: each[2].time):
            if not self.comparer.excuses(mismatch, found.time):
                self.found.setdefault(key, found)

    def origins(self, keys: Iterable[Hashable]) -> list[Difference]:
        """Of some that were found, the first, and one for each statement at which others start."""
        found = sorted((self.found[key] for key in keys), key=lambda each: each.time)
        by_place: dict[Location | None, Difference] = {}
        for each in found[:1] + list(filter(self._origins.is_origin, found)):
            by_place.setdefault(each.difference.location, each.difference)
        return list(by_place.values())

    def _compare_frames(self, frames: _Frames) -> Iterator[_Frames]:
        """Compare one pair of calls, and give the pairs of calls that they made."""
        old, new = frames.old, frames.new
        scopes = self._sources.before.scope(old.code), self._sources.after.scope(new.code)
        rewritten = scopes[1].is_function and self._sources.is_rewritten(
            new.code.path, scopes[1].name
        )
        is_exempt = frames.is_exempt and not rewritten
        if old.outputs and new.outputs and not is_exempt:
            self._compare_outputs(frames)
            self._compare_inputs(frames)
        if old.code.name != new.code.name:
            return
        edited = self._sources.is_changed(old.code.path) or old.code.path != new.code.path
        pairs = self._sources.pairs(*scopes) if edited else None
        statements = None if pairs is None else {pair.before.line: pair for pair in pairs}
        counts = frames.counts and not (rewritten and _holders(old) != _holders(new))
        if is_exempt or (rewritten and self._function(new) in self._boundaries):
            is_exempt, counts = True, False
        else:
            self._compare_steps(_Frames(old, new, frames.callers, counts), statements)
        made = group(new.calls, lambda call: call.site[:2])
        for calls in group(old.calls, lambda call: call.site[:2]).values():
            line, visit, _ = calls[0].site
            pair = statements.get(line) if statements else None
            if pair or statements is None:
                here = Moment(new, pair.after.line if pair else line, visit)
                for callees in pair_callees(self._sources, pair, calls, made[here.line, visit]):
                    yield _Frames(*callees, (here, *frames.callers), counts, is_exempt)

    def _compare_inputs(self, frames: _Frames) -> None:
        """Note the arguments that differ on entry, which only a new environment is blamed for."""
        old, new = frames.old, frames.new
        left, right = self._comparable_outputs(old, new)
        mutated = _mutated(old) | _mutated(new)
        for name in left:
            if name == RESULT or name in mutated or old.inputs.get(name) == new.inputs.get(name):
                continue
            for mismatch in self.comparer.values(left[name], right[name], new.began, counts=False):
                self._origins.variable_differs(new, name, mismatch.path, 0)
                if self._sources.across_environments and frames.callers:
                    subject = f"argument {name}{mismatch.path} of {self._title(new)}"
                    place = old.code, old.site.line, name
                    self._add(place, new.began, subject, mismatch, frames.callers)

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
                left[name], right[name], new.time, counts=counts and name == RESULT
            )
        ]
        if left:
            mismatches += [m for m in self._sharing(left, right) if RESULT in left or mutated]
        if old.raised != new.raised and old.code.name == new.code.name:
            raised = Mismatch("", "exception", old.raised or "none", new.raised or "none")
            mismatches = [("", raised)]
        last = new.steps[-1] if new.steps else None
        inside = Moment(new, last.line, last.visit) if last else Moment(new)
        # Seen from outside, a rewritten function is one step of the statement that calls it.
        hidden = bool(frames.callers) and not self._sources.across_environments
        for name, mismatch in mismatches:
            subject = {RESULT: "the result", "": "the call"}.get(name, f"argument {name}")
            self._add(
                (old.code, old.site.line, name),
                new.time,
                f"{subject}{mismatch.path} of {self._title(new)}",
                mismatch,
                (inside, *frames.callers),
                shown_from=int(hidden),
                fresh=not last or (name in (RESULT, "") and old.code.name != "__init__"),
            )

    def _title(self, call: Call) -> str:
        return f"{self._function(call)} ({call.code.path}:{call.code.line})"

    def _function(self, call: Call) -> str:
        return self._sources.after.scope(call.code).name.partition("#")[0]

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
        known: set[tuple[str, Mismatch]] = set()
        for before, after, name, mismatch in seen:
            judged_elsewhere = mismatch.plain or name not in lasting or _yields_tensor(new)
            if not (after.time < adapted_at and judged_elsewhere):
                chain = (Moment(new, after.line, after.visit), *frames.callers)
                fresh = self._is_fresh(new, after, name, (name, mismatch) in known)
                known.add((name, mismatch))
                self._origins.variable_differs(new, name, mismatch.path, after.time if fresh else 0)
                key, subject = (old.code, before.line, name), name + mismatch.path
                self._add(key, after.time, subject, mismatch, chain, fresh=fresh)

    def _is_fresh(self, call: Call, step: Step, name: str, known: bool) -> bool:
        """Whether a step's statement made a variable differ, as it may be `known` to already."""
        statement = self._statement(Moment(call, step.line))
        if statement is not None and name in statement.binds:
            return True
        if known:
            return False
        index = bisect_left(call.steps, step.time, key=lambda each: each.time)
        earlier = call.steps[index - 1].state.get(name) if index else None
        return step.state[name].key != (earlier.key if earlier else call.inputs.get(name))

    def _statement(self, moment: Moment) -> Statement | None:
        statements = self._sources.after.scope(moment.call.code).statements
        return next((each for each in statements if each.line == moment.line), None)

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
                sides = left[name], right[name]
                for mismatch in self.comparer.values(*sides, new.time, counts=frames.counts):
                    yield name, mismatch
        yield from self._sharing(
            *({n: v for n, v in s.items() if v.has_tensor} for s in (left, right))
        )

    def _sharing(self, old: State, new: State) -> Iterator[tuple[str, Mismatch]]:
        return sharing(old, new, loosely=self._sources.across_environments)

    def _computed(self, call: Call, line: int, statements: dict[int, Pair] | None) -> set[str]:
        """The names whose plain values count: those that the statement under test computes."""
        if statements is None:
            under_test = not (self._sources.changed_files or self._sources.across_environments)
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
            for mismatch in self.comparer.values(left[name], right[name], new.time, counts=True)
        ]
        for name, mismatch in [*mismatches, *self._sharing(left, right)]:
            statements = self._sources.after.outline(new.path).scopes[MODULE].statements
            line = max((s.line for s in statements if name in s.binds), default=1)
            subject = f"the global {name}{mismatch.path} at exit"
            difference = _difference(subject, mismatch, Location(new.path, line))
            key = (old.path, name, mismatch.path, mismatch.aspect)
            self._sightings.append((key, mismatch, Found(new.time, difference, mismatch.plain)))

    def _add(
        self,
        place: Hashable,
        time: int,
        subject: str,
        mismatch: Mismatch,
        moments: tuple[Moment, ...],
        *,
        shown_from: int = 0,
        fresh: bool = True,
    ) -> None:
        """Note a difference in the first of `moments`, to which the others led."""
        shown = moments[shown_from : shown_from + 2 + _MAX_CALLERS]
        here, *callers = (Location(m.call.code.path, m.line or m.call.last_line) for m in shown)
        function, test = self._function(shown[0].call), moments[0].call.test
        difference = replace(
            _difference(subject, mismatch, here),
            callers=tuple(callers),
            function=None if function == MODULE else function,
            test=test or None,
        )
        moment = moments[0] if fresh else None
        found = Found(time, difference, mismatch.plain, moment, self._statement(moments[0]))
        self._sightings.append(((place, test, mismatch.path, mismatch.aspect), mismatch, found))
        self._origins.callee_differs(moments[1:], time)


def _difference(subject: str, mismatch: Mismatch, location: Location) -> Difference:
    return Difference(mismatch.aspect, subject, mismatch.before, mismatch.after, location)


def _is_another_object(old: Value, new: Value) -> bool:
    """Whether a variable, or the receiver in a decorator's `*args`, has changed its class."""
    nodes = [
        node["items"].get("[0]", node) if node["type"] == "tuple" and "items" in node else node
        for node in (old.node, new.node)
    ]
    objects = all("fields" in node or "aspects" in node for node in nodes)
    return (
        objects and nodes[0]["type"] != nodes[1]["type"] and any("aspects" not in n for n in nodes)
    )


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
