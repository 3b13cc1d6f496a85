"""A named callee: how the caller reaches it, and which parameters it has to convert."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import NamedTuple

from codemods.python import functions
from codemods.python.module import Module
from codemods.refactorings.move_unwrap import parameters
from codemods.refactorings.move_unwrap.conversions import UnmovableError
from codemods.refactorings.move_unwrap.flow import Delivery, is_spread
from codemods.refactorings.move_unwrap.move import Move
from codemods.refactorings.move_unwrap.names import Definition
from codemods.refactorings.move_unwrap.parameters import Binding, Duty
from codemods.refactorings.move_unwrap.targets import Mention, registrations

_UNCOUNTED = -1


class Callee:
    """One of the functions after `--to`."""

    def __init__(self, move: Move, definition: Definition) -> None:
        self._move = move
        self.definition = definition
        mentions = list(move.calls.mentions(definition))
        self.called = [(m.module, call) for m in mentions if (call := m.module.call_of(m.node))]
        """The calls that name it."""
        self.handed = [each for each in mentions if not each.module.call_of(each.node)]
        """Where it is used as a value."""
        self.reaching: list[ast.Call] = []
        """The caller's calls that may pass it converted values, once `duties` has run."""

    def duties(self, deliveries: Sequence[Delivery]) -> list[Duty]:
        """What it takes over from the caller. Blocks unless all calls agree on that."""
        move, name, module = self._move, self.definition.name, self._move.caller.module
        found: dict[ast.Call, list[Duty]] = {}
        try:
            for call in dict.fromkeys(each.call for each in deliveries):
                binding = self.bind(module, call) if self._is_reached_by(call) else None
                if binding and (duties := parameters.duties(binding, deliveries)):
                    found[call] = duties
        except UnmovableError as error:
            move.changes.refuse(module, error)
            return []
        self.reaching = list(found)
        if not found:
            reason = f"No call in `{move.caller.name}` can pass a converted value to `{name}`"
            way = "Leave it out, or add the path of the file that registers it"
            move.changes.block(self.definition.module, self.definition.node, reason, way)
        merged = {each.parameter: each for duties in found.values() for each in duties}
        for call, duties in found.items():
            if not self.agrees(module, call, duties, list(merged.values())):
                reason = f"The calls that may reach `{name}` convert its arguments differently"
                move.changes.block(module, call, reason, "Make them convert alike")
        return [self._over_all_calls(each, found) for each in merged.values()]

    def _over_all_calls(self, duty: Duty, found: dict[ast.Call, list[Duty]]) -> Duty:
        same = [
            [each for each in own if each.parameter == duty.parameter] for own in found.values()
        ]
        may_default = any(not each or each[0].may_default for each in same)
        rival = next((each[0].rival for each in same if each and each[0].rival), None)
        return Duty(duty.parameter, duty.conversion, duty.delivery, may_default, rival)

    def agrees(self, module: Module, call: ast.Call, own: list[Duty], wanted: list[Duty]) -> bool:
        """Whether a call converts just what is wanted, as far as it passes it at all."""
        binding = self.bind(module, call)
        passed = [each for each in wanted if binding and binding.sources.get(each.parameter)]
        return {(d.parameter, d.conversion) for d in own} == {
            (each.parameter, each.conversion) for each in passed
        }

    def _is_reached_by(self, call: ast.Call) -> bool:
        module, definition = self._move.caller.module, self.definition
        targets = self._move.calls.targets(module, call)
        if definition in targets.known:
            return True
        is_data = self.handed or registrations(definition) or definition.node.name == "__call__"
        return targets.is_indirect and bool(is_data or self._is_looked_up())

    def _is_looked_up(self) -> bool:
        """Whether the caller's file gets functions by computed names."""
        lookups = ("getattr", "globals", "vars", "getmembers")
        nodes = self._move.caller.module.nodes(ast.Call)
        return any(functions.last_name(each) in lookups for each in nodes)

    def bind(self, module: Module, call: ast.Call) -> Binding | None:
        """Match a call's arguments to the parameters, after `self` and those of a `partial`."""
        calls, definition = self._move.calls, self.definition
        mentions = [Mention(module, call.func)]
        if calls.targets(module, call).is_indirect:
            mentions = self.handed
        ways = {
            _Preset.of(each, definition.has_receiver and not calls.is_unbound(each, definition))
            for each in mentions
        }
        if len(ways) > 1 or any(each.leading == _UNCOUNTED for each in ways):
            reason = f"`{definition.name}` is handed around with varying arguments already bound"
            raise UnmovableError(call, reason, "Register it in one way")
        is_bound = definition.has_receiver and not registrations(definition)
        preset = ways.pop() if ways else _Preset(is_bound)
        given = {each.arg for each in call.keywords}
        keywords = [ast.keyword(name, ast.Name(name)) for name in sorted(preset.names - given)]
        whole = ast.Call(call.func, call.args, [*call.keywords, *keywords])
        return parameters.bind(whole, definition.node, preset.leading)


class _Preset(NamedTuple):
    """The parameters that are bound before a call: so many leading ones, and these by name."""

    leading: int
    names: frozenset[str] = frozenset()

    @classmethod
    def of(cls, mention: Mention, has_receiver: bool) -> _Preset:
        call = mention.module.parent(mention.node)
        if not isinstance(call, ast.Call) or call.args[:1] != [mention.node]:
            return cls(has_receiver)
        if functions.last_name(call) not in ("partial", "partialmethod"):
            return cls(has_receiver)
        names = frozenset(filter(None, (each.arg for each in call.keywords)))
        is_open = any(map(is_spread, [*call.args, *call.keywords]))
        return cls(_UNCOUNTED if is_open else has_receiver + len(call.args) - 1, names)
