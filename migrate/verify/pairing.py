"""Finds, for a call of the old run, the call of the new run that answers to it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

from migrate.verify.alignment import Pair
from migrate.verify.records import Call, Code
from migrate.verify.source_map import SourceMap, Sources

T = TypeVar("T")
CallPair = tuple[Call, Call]
_ATTRIBUTE_HOOKS = ("__getattr__", "__getattribute__", "__setattr__")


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
    """Pair the calls that have no call site, from any thread or process, test by test.

    Calls of a function with equal arguments go together, since workers take tasks in any order.
    """
    candidates = group(new, lambda call: (call.test, identity(sources.after, call.code)))
    for key, calls in group(old, lambda c: (c.test, identity(sources.before, c.code))).items():
        pairs, left, right = _match(calls, candidates[key], _inputs)
        yield from pairs
        yield from zip(left, right, strict=False)


def pair_callees(
    sources: SourceMap, statement: Pair | None, old: list[Call], new: list[Call]
) -> list[CallPair]:
    """Pair the calls that one run of a statement made. `statement` is None in an unchanged file."""
    left = group(old, lambda call: identity(sources.before, call.code))
    right = group(new, lambda call: identity(sources.after, call.code))
    heirs = {
        key: _heir(sources, calls[0], right, left)
        for key, calls in left.items()
        if key not in right and _is_gone(sources, calls[0].code)
    }
    # A statement that took in the body of its callee makes that body's calls, not its own.
    same_calls = statement is not None and statement.certain and all(heirs.values())
    pairs: list[CallPair] = []
    for key, calls in left.items():
        if key in heirs or statement is None or not statement.changed:
            pairs += _match(calls, heirs.get(key) or right[key], lambda call: call.site.nth)[0]
        else:
            pairs += _in_rewritten(calls, right[key], same_calls)
    if statement and statement.certain and old and new:
        unpaired = all(old[-1] not in pair and new[-1] not in pair for pair in pairs)
        if unpaired and _do_one_job(sources, statement, old[-1], new[-1]):
            pairs.append((old[-1], new[-1]))
    return pairs


def _in_rewritten(old: list[Call], new: list[Call], same_calls: bool) -> list[CallPair]:
    """Pair calls of one function by their arguments, then by order if order still tells."""
    pairs, left, right = _match(old, new, _inputs)
    if same_calls and len(left) == len(right) and old[0].code.name not in _ATTRIBUTE_HOOKS:
        pairs += zip(left, right, strict=True)
    return pairs


def _match(
    old: list[Call], new: list[Call], key: Callable[[Call], Hashable]
) -> tuple[list[CallPair], list[Call], list[Call]]:
    """The pairs with equal keys, and the calls left over on each side."""
    waiting = group(reversed(new), key)
    partners = {call: waiting[key(call)].pop() for call in old if waiting[key(call)]}
    taken = set(partners.values())
    left = [call for call in old if call not in partners]
    return list(partners.items()), left, [call for call in new if call not in taken]


def _do_one_job(sources: SourceMap, statement: Pair, old: Call, new: Call) -> bool:
    """Whether two functions of different names each give the statement its whole value."""
    sides = (statement.before, sources.before, old), (statement.after, sources.after, new)
    return old.code.name != new.code.name and all(
        own.called == side.scope(call.code).name.removesuffix(".__init__").rpartition(".")[2]
        for own, side, call in sides
    )


def _is_gone(sources: SourceMap, code: Code) -> bool:
    return sources.before.scope(code).name not in sources.after.outline(code.path).scopes


def _heir(
    sources: SourceMap,
    gone: Call,
    new: dict[Hashable, list[Call]],
    old: dict[Hashable, list[Call]],
) -> list[Call]:
    """The calls of a new or rewritten function that has the name of one that is gone.

    A property's getter and setter share a name, but not their number of arguments.
    """
    for key, calls in new.items():
        other = calls[0].code
        alike = other.name == gone.code.name and len(calls[0].inputs) == len(gone.inputs)
        namesake = alike and key not in old
        if namesake and sources.is_rewritten(other.path, sources.after.scope(other).name):
            return calls
    return []


def _inputs(call: Call) -> Hashable:
    return tuple(call.inputs.values())
