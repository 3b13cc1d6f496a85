"""Tells the differences that start somewhere from those that only follow from them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from migrate.verify.outline import Statement
from migrate.verify.records import Call
from migrate.verify.verdict import Difference

_ATTRIBUTE = re.compile(r"\.\w+")


class Moment(NamedTuple):
    """One run of a statement in a call of the new run. Line 0 stands for the whole call."""

    call: Call
    line: int = 0
    visit: int = 0


class Found(NamedTuple):
    """A difference, and when the new run showed it."""

    time: int
    difference: Difference
    plain: bool
    moment: Moment | None = None
    """None if it cannot have started where it was seen."""
    statement: Statement | None = None


class Origins:
    """Remembers what differed when, in each call and below it."""

    def __init__(self) -> None:
        self._variables: dict[Call, dict[tuple[str, str], int]] = {}
        self._callees: dict[Moment, int] = {}

    def variable_differs(self, call: Call, name: str, path: str, since: int) -> None:
        """Note that a part of a variable differs, unless that is known from earlier."""
        attribute = _ATTRIBUTE.match(path)
        key = name, attribute[0] if attribute else ""
        self._variables.setdefault(call, {}).setdefault(key, since)

    def callee_differs(self, callers: Iterable[Moment], time: int) -> None:
        """Note a difference inside a call that these statements led to."""
        for caller in callers:
            for moment in (caller, Moment(caller.call)):
                self._callees[moment] = min(time, self._callees.get(moment, time))

    def is_origin(self, found: Found) -> bool:
        """Whether nothing that its statement read or called differed already."""
        if found.moment is None or self._callees.get(found.moment, found.time) < found.time:
            return False
        statement = found.statement
        return not any(
            since < found.time
            and (statement is None or (name in statement.reads and attribute in statement.text))
            for (name, attribute), since in self._variables.get(found.moment.call, {}).items()
        )
