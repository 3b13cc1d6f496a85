"""Follow a method through the steps that move and rename it.

A finished step recognises itself by its result. Once a later step has taken that result
elsewhere, only the plan knows that the step is done, and not misspelt.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from codemods.codebase import Codebase
from codemods.refactorings import lookup
from codemods.refactorings.lookup import Selector
from codemods.refactorings.requests import MoveMethod, MoveUnwrap, RemoveFlag, RenameMethod, Request
from migrate.errors import UserError
from migrate.plan.model import Action, Step


@dataclass(frozen=True)
class _Place:
    """A method's name in a class, or a function's in a module."""

    owner: str
    selector: Selector

    def __str__(self) -> str:
        return f"{self.owner}.{self.selector.name}"

    @property
    def spelling(self) -> str:
        """As a command line selects it."""
        return str(self) if self.selector.types is None else f"{self}({self.selector.types})"

    def shares_owner(self, other: "_Place") -> bool:
        """Whether the owners may be one, since either may be qualified further."""
        short, long = sorted((f".{self.owner}", f".{other.owner}"), key=len)
        return long.endswith(short)

    def matches(self, other: "_Place") -> bool:
        """Whether the two may be one."""
        overloads = {self.selector.types, other.selector.types} - {None}
        is_named_alike = self.selector.name == other.selector.name
        return is_named_alike and self.shares_owner(other) and len(overloads) <= 1

    def is_in(self, codebase: Codebase) -> bool | None:
        """Whether the class has the method. None if the owner is no class."""
        return lookup.defines(codebase, self.owner, self.selector)


def _hops(actions: Sequence[Action]) -> Iterator[tuple[_Place, _Place]]:
    """From where to where the steps take methods, in order."""
    for action in actions:
        if isinstance(action, MoveMethod | RenameMethod):
            owner, selectors = lookup.split_selectors(action.method)
            for each in selectors:
                if isinstance(action, MoveMethod):
                    home, name = action.to.replace("::", ".").lstrip("."), action.name or each.name
                else:
                    home, name = owner, action.to
                yield _Place(owner, each), _Place(home, Selector(name, each.types))


def _trail(place: _Place, later: Sequence[Action]) -> list[_Place]:
    """A place, and those to which later steps take what is there."""
    places = [place]
    for source, target in _hops(later):
        if source.matches(places[-1]):
            places.append(target)
    return places


def _whereabouts(place: _Place, later: Sequence[Action], codebase: Codebase) -> _Place:
    """The first place on the trail that has the method, else the start."""
    trail = _trail(place, later)
    found = (each for each in trail if len(trail) > 1 and each.is_in(codebase) is not False)
    return next(found, place)


def as_of_now(request: Request, later: Sequence[Action], codebase: Codebase) -> Request | None:
    """A step's request in terms of where later steps have put the methods that it names.

    It still finds the old forms that have come back. None if nothing is left to look for.
    """

    def follow(name: str) -> str:
        return _followed(name.strip(), later, codebase)

    match request:
        case MoveMethod():
            return _move_now(request, later, codebase)
        case RenameMethod():
            return _rename_now(request, later, codebase)
        case MoveUnwrap(function, caller, callees):
            return MoveUnwrap(follow(function), follow(caller), tuple(map(follow, callees)))
        case RemoveFlag(flag):
            name, sign, value = flag.partition("=")
            function, dot, parameter = name.rpartition(".")
            return RemoveFlag(f"{follow(function)}{dot}{parameter}{sign}{value}")
    return request


def _move_now(request: MoveMethod, later: Sequence[Action], codebase: Codebase) -> Request | None:
    kept, renamed = [], []
    for source, target in _hops([request]):
        now = _whereabouts(target, later, codebase)
        if now == target or source.is_in(codebase):
            kept.append(source.spelling)
        elif now.shares_owner(target):
            kept.append(source.spelling)
            renamed.append((source.selector.name, now.selector.name))
    return replace(request, method=",".join(kept), renamed=tuple(renamed)) if kept else None


def _rename_now(
    request: RenameMethod, later: Sequence[Action], codebase: Codebase
) -> Request | None:
    source, target = next(_hops([request]))
    now = _whereabouts(target, later, codebase)
    if now == target or source.is_in(codebase):
        return request
    if now.shares_owner(source):
        return replace(request, to=now.selector.name)
    for move in (each for each in later if isinstance(each, MoveMethod)):
        if any(old.shares_owner(source) and new.shares_owner(now) for old, new in _hops([move])):
            if now.is_in(codebase) is None:
                return replace(move, method=request.method, name=now.selector.name)
            renamed = ((source.selector.name, now.selector.name),)
            return replace(move, method=request.method, renamed=renamed)
    return None


def _followed(name: str, later: Sequence[Action], codebase: Codebase) -> str:
    """The present name of a function, which may be a method that is named without its class."""
    owner, _, last = name.replace("::", ".").rpartition(".")
    places = [_Place(owner, Selector(last, None))] if owner else []
    places = places or [source for source, _ in _hops(later) if source.selector.name == last]
    for place in places:
        if (found := _whereabouts(place, later, codebase)) != place:
            return str(found)
    return name


def check_repeatable(steps: Sequence[Step], file: Path) -> None:
    """Reject a plan that brings back a name which it has retired: no rerun could skip that."""
    for index, step in enumerate(steps):
        for later in steps[index + 1 :]:
            for source, _ in _hops([step.action]):
                if any(source.matches(target) for _, target in _hops([later.action])):
                    raise UserError(
                        f"{file}: step {later.number} brings back `{source}`, the old form of "
                        f"step {step.number}, which would never be done; make them two plans"
                    )
