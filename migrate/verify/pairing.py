"""Finds, for a call of the old run, the call of the new run that answers to it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

from migrate.verify.alignment import Pair
from migrate.verify.outline import MODULE, Statement
from migrate.verify.records import Call, Code
from migrate.verify.source_map import SourceMap, Sources

T = TypeVar("T")
CallPair = tuple[Call, Call]


def group(items: Iterable[T], key: Callable[[T], Hashable]) -> dict[Hashable, list[T]]:
    """The items by key, in their order. A key that none has gives an empty list."""
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def identity(sources: Sources, code: Code) -> tuple[str, str, str]:
    """What a function is called, whichever line it is on."""
    return code.path, sources.scope(code).name, code.name


def pair_roots(sources: SourceMap, old: list[Call], new: list[Call]) -> Iterator[CallPair]:
    """Pair the calls that have no call site, from any thread or process.

    Calls of a function with equal arguments go together, since workers take tasks in any order.
    """
    candidates = group(new, lambda call: identity(sources.after, call.code))
    for key, calls in group(old, lambda call: identity(sources.before, call.code)).items():
        by_inputs = group(reversed(candidates[key]), _inputs)
        left = []
        for call in calls:
            if twins := by_inputs[_inputs(call)]:
                yield call, twins.pop()
            else:
                left.append(call)
        right = sorted((c for twins in by_inputs.values() for c in twins), key=lambda c: c.time)
        yield from zip(sorted(left, key=lambda call: call.time), right, strict=False)


def pair_callees(
    sources: SourceMap, statement: Pair | None, old: list[Call], new: list[Call]
) -> Iterator[CallPair]:
    """Pair the calls that one run of a statement made. `statement` is None in an unchanged file."""
    rewritten = statement is not None and statement.changed
    left = group(old, lambda call: identity(sources.before, call.code))
    right = group(new, lambda call: identity(sources.after, call.code))
    paired: set[Call] = set()
    for key, calls in left.items():
        others = right.get(key) or _moved(sources, calls[0].code, right, left)
        # Once a statement calls a function more or less often, order says nothing.
        if len(others) == len(calls) or not rewritten:
            by_order = group(others, lambda call: call.site.nth)
            for call in calls:
                if twins := by_order[call.site.nth]:
                    paired |= {call, twins[0]}
                    yield call, twins.pop(0)
    # The outermost calls may do one job under two names.
    if statement and statement.certain and old and new and paired.isdisjoint((old[-1], new[-1])):
        sides = (
            (statement.before, sources.before, old[-1]),
            (statement.after, sources.after, new[-1]),
        )
        if old[-1].code.name != new[-1].code.name and all(_is_outermost(*side) for side in sides):
            yield old[-1], new[-1]


def _is_outermost(statement: Statement, sources: Sources, call: Call) -> bool:
    """Whether the value of a statement is the result of `call`."""
    name = sources.scope(call.code).name.removesuffix(".__init__")
    return statement.called == name.rpartition(".")[2]


def _moved(
    sources: SourceMap,
    code: Code,
    new: dict[Hashable, list[Call]],
    old: dict[Hashable, list[Call]],
) -> list[Call]:
    """The calls of a new or rewritten function that has the name of one that is gone."""
    name = sources.before.scope(code).name
    if name == MODULE or name in sources.after.outline(code.path).scopes:
        return []
    for key, calls in new.items():
        other = calls[0].code
        is_heir = other.name == code.name and key not in old
        if is_heir and sources.is_rewritten(other.path, sources.after.scope(other).name):
            return calls
    return []


def _inputs(call: Call) -> Hashable:
    return tuple(call.inputs.values())
