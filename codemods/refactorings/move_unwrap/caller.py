"""The shared caller: which of its conversions go, and who notices."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from codemods.refactorings.move_unwrap import registries, removal
from codemods.refactorings.move_unwrap.callee import Callee
from codemods.refactorings.move_unwrap.conversions import Container
from codemods.refactorings.move_unwrap.flow import Delivery, Flow, flows, is_passed_twice, results
from codemods.refactorings.move_unwrap.move import Move
from codemods.refactorings.move_unwrap.privacy import is_private
from codemods.refactorings.move_unwrap.sites import Site, builtin
from codemods.refactorings.move_unwrap.wholes import element_by_element


class Caller:
    """The conversions whose results are passed on. Those for the caller's own use stay."""

    def __init__(self, move: Move) -> None:
        self._move = move
        self._module = module = move.caller.module
        found, errors = flows(module, move.caller.node, move.converter)
        for error in errors:
            move.changes.refuse(module, error)
        found = [self._sorted_out(each) for each in found]
        self._flows = [each for each in found if each.deliveries]
        self._kept = [each.site.node for each in found if not each.deliveries]
        self.deliveries = [
            element_by_element(move, each) for flow in self._flows for each in flow.deliveries
        ]
        self.shared: set[Site] = set()
        """The sites whose container a callee must convert in place, as it is read afterwards."""
        for flow in self._flows:
            self._check(flow)

    def _sorted_out(self, flow: Flow) -> Flow:
        """Count as reads the calls, such as `print`, that hand no work on."""
        passed = [each for each in flow.deliveries if self._is_for_callee(each)]
        reads = [each.argument for each in flow.deliveries if each not in passed]
        return replace(flow, deliveries=passed, reads=[*flow.reads, *reads])

    @cached_property
    def _dispatches(self) -> list[ast.Call]:
        """The calls that may reach a named callee."""
        move, module = self._move, self._module
        inside = (each for each in ast.walk(move.caller.node) if isinstance(each, ast.Call))
        found = {call: move.calls.targets(module, call) for call in inside}
        return [
            call
            for call, targets in found.items()
            if targets.is_indirect or {*targets.known} & {*move.callees}
        ]

    def _is_for_callee(self, delivery: Delivery) -> bool:
        module, move, call = self._module, self._move, delivery.call
        if move.converter.is_meant(module, call.func):
            return False
        if call in self._dispatches:
            return True
        known = [each.node.name for each in move.calls.targets(module, call).known]
        is_handed_on = isinstance(module.parent(call), ast.Return) and not builtin(module, call)
        is_callee = "__init__" not in known if known else is_handed_on
        return is_callee and not self._steers(call) and not self._is_result(delivery.site.subject)

    def _steers(self, call: ast.Call) -> bool:
        """Whether the result of a helper decides what is called, or with what."""
        module = self._module
        last = max(map(module.end, self._dispatches), default=0)
        return any(
            outer in self._dispatches or module.encloses(getattr(outer, "test", call.func), use)
            for use in results(module, call)
            if module.start(use) < last
            for outer in module.ancestors(use)
        )

    def _is_result(self, value: ast.expr) -> bool:
        """Whether a value comes from what a callee returned."""
        returned = (each for call in self._dispatches for each in results(self._module, call))
        return any(self._module.encloses(value, each) for each in returned)

    def _check(self, flow: Flow) -> None:
        module, changes, site = self._module, self._move.changes, flow.site
        for use in flow.mixed:
            reason = f"`{use.id}` is converted on only some of the paths that lead here"
            changes.block(module, use, reason, "Convert it just before each call that needs it")
        reads = flow.reads
        if self._is_stack(flow):
            end = max(module.end(each.call) for each in flow.deliveries)
            reads = [each for each in reads if module.start(each) < end]
            self.shared |= {site} if site.in_place or reads != flow.reads else set()
            if is_passed_twice(module, flow):
                doubt = f"`{site.variable}` may go to several calls, and each would convert it anew"
                changes.assume(
                    module, site.node, doubt, "no callee leaves anything in it for the next"
                )
        elif site.in_place and not is_private(self._move, site):
            doubt = f"The elements of `{site.variable}` are replaced where others may see them"
            changes.assume(module, site.node, doubt, "nothing reads them after the call")
        for read in reads:
            reason = f"`{self._move.caller.name}` itself uses the converted value here"
            way = f"Give this use a call of `{self._move.converter.name}` of its own"
            changes.block(module, read, reason, way)
        is_iterator = site.variable and site.conversion.container is Container.ITERATOR
        if is_iterator and len(flow.uses) > 1:
            reason = f"The iterator `{site.variable}` is used more than once"
            changes.block(module, site.node, reason, "Make it a list")

    def _is_stack(self, flow: Flow) -> bool:
        """Whether the callee gets the very list or dict that the variable holds."""
        is_mutable = flow.site.conversion.container in (Container.LIST, Container.DICT)
        arguments = (each.argument for each in flow.deliveries)
        passed = (each.value if isinstance(each, ast.keyword) else each for each in arguments)
        is_spread = not flow.site.variable or any(each.is_spread for each in flow.deliveries)
        return is_mutable and not is_spread and all(each in flow.uses for each in passed)

    def stop_converting(self, callees: Sequence[Callee]) -> None:
        """Remove the conversions, and say who else gets other values for it."""
        move = self._move
        message = f"`{move.caller.name}` no longer applies `{move.converter.name}`"
        removal.remove(move.changes, self._module, self._flows, message)
        for each in self.deliveries:
            for note in self._notes(each, callees):
                move.changes.note(note)
        for node in self._kept:
            place = f"line {node.lineno} of `{move.caller.name}`"
            move.changes.note(f"The conversion on {place} stays, as no callee visibly gets it.")

    def _notes(self, delivery: Delivery, callees: Sequence[Callee]) -> Iterator[str]:
        move, module, call = self._move, self._module, delivery.call
        targets, written = move.calls.targets(module, call), ast.unparse(call.func)
        others = [*targets.known]
        for callee in callees if targets.is_indirect else ():
            source = registries.channel(module, call.func)
            others += registries.peers(move.calls, callee.definition, callee.handed, source)
        unaffected = (*move.callees, move.caller, move.converter.definition)
        names = {each.full_name for each in others if each not in unaffected}
        origin = f"unconverted values from `{move.caller.name}`"
        for name in sorted(names) if targets.known or targets.is_indirect else [written]:
            yield f"`{name}` now receives {origin}."
        if targets.is_indirect:
            yield f"Any other target of the call `{written}(...)` now receives {origin}."
