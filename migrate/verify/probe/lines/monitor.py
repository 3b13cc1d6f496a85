"""The object that instrumented code calls. `instrument` shows where each call stands."""

from __future__ import annotations

import contextlib
import sys
from _thread import get_ident
from types import FrameType
from typing import Any, Callable, TypeVar

from .ambient import busy, is_compiling, quietly
from .execution import Execution
from .instrument import instrument
from .loading import plain_compile
from .site import Site
from .store import Store
from .variables import MISSING, Variables

T = TypeVar("T")
_IDLE = contextlib.nullcontext()


def _untraced(function: T) -> T:
    """Have torch.compile call a function for its result, and not trace into it."""
    vars(function)["_dynamo_marked_constant"] = True
    return function


class _Call:
    """Follows an `Execution` in the program's frame."""

    def __init__(self, execution: Execution, is_guarded: bool) -> None:
        self.execution = execution
        self.is_guarded = is_guarded
        """Whether a handler in the frame will report an exception."""
        self.is_in_operand = False
        self._traced: FrameType | None = None

    def watch(self, frame: FrameType) -> None:
        """See an exception in a lambda or a comprehension, unless a debugger is in the way."""
        if self.execution.is_armed and not self.is_guarded and sys.gettrace() is None:
            self._traced, frame.f_trace = frame, self._trace
            sys.settrace(lambda *_: None)

    def _trace(self, _: FrameType, event: str, argument: Any) -> Any:
        if event == "exception":
            self.finish(None, argument[1])
        return self._trace if self._traced else None

    def finish(self, result: object, error: BaseException | None) -> None:
        """End the call. An operand's exception says nothing about the site."""
        self.unwatch()
        if self.is_in_operand:
            self.execution.close()
        self.execution.step(self.execution.finish, result, error)

    def unwatch(self) -> None:
        """Undo `watch`."""
        if self._traced:
            sys.settrace(None)
            self._traced.f_trace = None
            self._traced = None


class _Ticket:
    """Lies on the frame's stack during a call, so it is destroyed however the call ends."""

    def __init__(self, calls: dict[tuple[int, int], _Call], key: tuple[int, int]) -> None:
        self.call = calls[key]
        self._calls = calls
        self._key = key

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        self.call.finish(None, error)

    def __del__(self) -> None:
        call, execution = self.call, self.call.execution
        if call.is_guarded and not (execution.is_over or call.is_in_operand):
            return  # `Monitor.failed` comes next.
        call.unwatch()
        if not (execution.is_over or call.is_in_operand):
            execution.site.skip("it raised in a lambda or a comprehension, unseen by the check")
        execution.close()
        self._calls.pop(self._key, None)


class Monitor:
    """Keeps the calls in progress by frame, which sets threads and recursion apart."""

    def __init__(self, plans: list[dict[str, Any]], records: str) -> None:
        self._plans = plans
        self._store = Store(records)
        self._sites = {
            number: Site(number, plan, self._store)
            for number, plan in enumerate(plans)
            if "new" in plan
        }
        self._calls: dict[tuple[int, int], _Call] = {}

    def attach(self, parse: Callable[[], Any], numbers: list[int]) -> Any:
        """The instrumented tree of a file, or None if it is to be compiled as it is."""
        tree = parse()

        def skip(number: int, reason: str) -> None:
            self._store.note(number, "skipped", reason)

        try:
            with quietly():
                instrument(tree, {number: self._plans[number] for number in numbers}, skip)
                plain_compile(tree, "<instrumented>", "exec", dont_inherit=True)
        except Exception as error:
            for number in numbers:
                skip(number, f"its file could not be instrumented: {error}")
            return None
        return tree

    @_untraced
    def mark(self, number: int) -> None:
        """Changed code without a site is about to run."""
        self._store.note(number, "ran")

    __call__ = mark  # torch.compile refuses a builtin that is not callable.

    @_untraced
    def wants(self, number: int) -> bool:
        """Whether `begin` has anything to do."""
        site = self._sites[number]
        if busy and get_ident() in busy:
            return False
        if not site.has_run:
            site.has_run = True
            self._store.note(number, "ran")
        if not (site.receivers or site.sampler.looks()):
            return False
        if "torch._dynamo" in sys.modules and is_compiling():
            site.skip("it ran under torch.compile")
            return False
        return True

    def begin(
        self, number: int, awaited: tuple[int, ...], is_guarded: bool, *readers: Callable[[], Any]
    ) -> _Ticket | None:
        """A site starts. `awaited` are the operands that will come through `take`."""
        site, frame = self._sites[number], sys._getframe(1)
        variables = Variables(frame, site.variables, readers)
        for index, operand in site.receivers.items():
            value = MISSING if index in awaited else variables.follow(operand["chain"])
            if value is not MISSING:
                site.meet(index, value)
        if site.receivers and not site.sampler.looks():
            return None
        execution = Execution(site, variables, awaited)
        execution.step(execution.resume)
        if execution.is_over:
            return None
        key = id(frame), number
        self._calls[key] = _Call(execution, is_guarded)
        self._calls[key].watch(frame)
        return _Ticket(self._calls, key)

    @_untraced
    def leave(self, number: int, index: int) -> tuple[Site, int, _Call | None] | None:
        """An operand is about to be evaluated. Says what `take` is to do with it."""
        site = self._sites[number]
        call = self._calls.get((id(sys._getframe(1)), number)) if self._calls else None
        if call:
            call.is_in_operand = True
            call.execution.step(call.execution.leave)
        elif index not in site.receivers or ("torch._dynamo" in sys.modules and is_compiling()):
            return None
        return site, index, call

    def take(self, order: tuple[Site, int, _Call | None] | None, value: T) -> T:
        """An operand has been evaluated."""
        if order is not None:
            site, index, call = order
            if index in site.receivers:
                site.meet(index, value)
            if call:
                call.is_in_operand = False
                call.execution.step(call.execution.take, index, value)
                call.watch(sys._getframe(1))
        return value

    def end(self, ticket: _Ticket | None, result: T) -> T:
        """An expression has been evaluated."""
        if ticket is not None:
            ticket.call.finish(result, None)
        return result

    def around(self, ticket: _Ticket | None) -> Any:
        """The context in which a statement runs."""
        return _IDLE if ticket is None else ticket

    @_untraced
    def failed(self, numbers: tuple[int, ...]) -> None:
        """The statement around some sites has raised."""
        for number in numbers:
            call = self._calls.pop((id(sys._getframe(1)), number), None)
            if call:
                call.finish(None, sys.exc_info()[1])
