"""The steps of removing one parameter: fix its value, fold, judge the callers, drop it."""

from __future__ import annotations

import ast
from collections import defaultdict
from dataclasses import dataclass, field

from codemods.codebase import Codebase
from codemods.model import Edit
from codemods.python import functions
from codemods.python.module import Module
from codemods.python.source import Function
from codemods.refactorings.remove_flag import (
    arguments,
    attributes,
    blocks,
    docstrings,
    leftovers,
    lists,
)
from codemods.refactorings.remove_flag.attributes import Attribute
from codemods.refactorings.remove_flag.callers import (
    Callers,
    Passing,
    is_implicit,
    opaque_decorators,
)
from codemods.refactorings.remove_flag.definitions import (
    Definition,
    Parameter,
    Slot,
    family,
    is_overload,
)
from codemods.refactorings.remove_flag.folding import fold, variables
from codemods.refactorings.remove_flag.markers import Constant
from codemods.refactorings.remove_flag.outside import is_known_outside
from codemods.refactorings.remove_flag.work import Work


@dataclass
class Removal:
    """Removes a parameter, and with `follows_callers` those that only pass it on."""

    work: Work
    value: Constant
    follows_callers: bool
    _slots: list[Slot] = field(default_factory=list)
    _stored: set[str] = field(default_factory=set)
    """The attributes in which a constructor stores the parameter as it is."""

    def run(self, slot: Slot) -> None:
        """Make the change. The signatures stay until every caller is known."""
        pending: Slot | None = slot
        while pending:
            self._slots.append(pending)
            self._fix(pending)
            found = {each: self._callers(each) for each in self._slots}
            pending = self._next_forwarder(found) if self.follows_callers else None
        for attribute, place, fixed in attributes.holders(self.work):
            if attribute.name in self._stored and not isinstance(place, Function):
                attributes.check_writes(attribute, fixed)
        sites = [site for callers in found.values() for site in callers.sites]
        for each, callers in found.items():
            self._judge(each, callers, {site.call for site in sites if site.passing.is_certain})
        edits = arguments.remove(self.work, sites)
        if not self.work.blocked:
            before = self.work.codebase
            self._drop_parameters(edits)
            for each in self._slots:
                self._drop_fields(each)
            self._settle(before)

    def _members(self, slot: Slot) -> list[tuple[Definition, Parameter]]:
        return [(each, found) for each, found in family(self.work.classes, slot) if found]

    def _fix(self, slot: Slot) -> None:
        """Put the value in place of the parameter, and fold."""
        work, before = self.work, self.work.codebase
        edits: dict[Module, list[Edit]] = defaultdict(list)
        members = self._members(slot)
        for definition, parameter in members:
            if isinstance(definition.node, Function) and isinstance(parameter.node, ast.arg):
                self._check(definition, definition.node, parameter.name)
                edits[definition.module] += self._substitute(
                    definition, definition.node, parameter.node
                )
        if members and isinstance(members[0][1].node, ast.AnnAssign):
            self._fix_field(*members[0])
        work.apply(edits)
        self._settle(before)

    def _substitute(
        self, definition: Definition, function: Function, parameter: ast.arg
    ) -> list[Edit]:
        module = definition.module
        uses = functions.parameter_uses(module, parameter)
        for use in uses if definition.is_constructor else ():
            is_cast = functions.last_name(module.parent(use)) == "bool"
            target = attributes.target_of(module, module.parent(use) if is_cast else use)
            if isinstance(target, ast.Attribute):
                self._stored.add(target.attr)
        if len(module.scopes.of(function).bindings[parameter.arg]) == 1:
            return variables.substitute(module, uses, self.value)
        return blocks.prepend(module, function, [f"{parameter.arg} = {self.value.marker}"])

    def _fix_field(self, definition: Definition, parameter: Parameter) -> None:
        module, node = definition.module, parameter.node
        if "InitVar" in module.code(node):
            reason = f"`{parameter.name}` is an `InitVar`"
            self.work.block(module, node, reason, "Make it a field, or write an `__init__`")
        elif definition.cls:
            attribute = Attribute(self.work, definition.cls, parameter.name)
            attributes.check_writes(attribute, self.value, node)
            attribute.replace_reads(self.value)

    def _check(self, definition: Definition, function: Function, name: str) -> None:
        """Refuse for what makes the function's calls, or its use of the parameter, invisible."""
        work, module, cls = self.work, definition.module, definition.cls
        if is_implicit(definition):
            reason = f"The calls of `{function.name}` are implicit"
            work.block(module, function, reason, "Move its work to an ordinary method")
        for each in cls.functions("__new__") if cls and definition.is_constructor else ():
            if any(parameter.arg == name for parameter in functions.parameters(each)):
                work.block(
                    module, each, f"`__new__` takes `{name}` too", "Make it take `*args, **kwargs`"
                )
        if (
            cls
            and not definition.is_constructor
            and is_known_outside(work.classes, cls, function.name)
        ):
            reason = f"A base outside the project has or calls `{function.name}` too"
            work.risk(
                module, function, reason, "Keep the parameter", "assume that it never passes it"
            )
        for decorator in opaque_decorators(definition):
            reason = f"The decorator `{functions.last_name(decorator)}` may pass or read `{name}`"
            work.risk(module, decorator, reason, "Decorate a wrapper", "assume that it does not")
        for call in variables.inspections(module, module.scopes.of(function)):
            reason = f"`{module.code(call)}` may read `{name}`"
            work.risk(module, call, reason, "Name the variables", "assume that it does not")

    def _settle(self, before: Codebase) -> None:
        """Fold, follow the value into attributes, and delete what has died since `before`."""
        work = self.work
        while True:
            work.apply({each: fold(work.project, each) for each in work.marked_modules()})
            leftovers.prune(work, before)
            before = work.codebase
            if not attributes.fix_one(work, self._stored):
                return

    def _callers(self, slot: Slot) -> Callers:
        callers = Callers(self.work, self.value)
        is_gone = not self._members(slot)
        for definition, parameter in family(self.work.classes, slot):
            if definition.module.is_stub or is_overload(definition.node):
                continue
            if parameter:
                default = arguments.known_value(self.work, definition.module, parameter.default)
                callers.search(definition, Passing(parameter.name, parameter.position, default))
            elif is_gone:
                callers.search(definition, Passing(slot.name, None, self.value))
        return callers

    def _next_forwarder(self, found: dict[Slot, Callers]) -> Slot | None:
        sites = [site for callers in found.values() for site in callers.sites]
        slots = (
            arguments.forwarded(self.work, e, sites)
            for e in sites
            if e.passing.is_certain or self.work.is_unsafe
        )
        return next((each for each in slots if each and each not in self._slots), None)

    def _judge(self, slot: Slot, callers: Callers, certain: set[ast.Call]) -> None:
        work, members = self.work, self._members(slot)
        if members:
            arguments.check_lost_tracks(callers, slot)
        passed: dict[ast.Call, ast.expr | None] = {}
        for site in callers.sites:
            arguments.judge(work, site, slot, self.value, is_certain=site.call in certain)
            if passed.setdefault(site.call, site.argument) is not site.argument:
                reason = f"The methods that this may call take `{slot.name}` in different ways"
                work.block(site.module, site.call, reason, "Give them the same signature")

    def _drop_parameters(self, edits: dict[Module, list[Edit]]) -> None:
        doomed: dict[Definition, set[ast.arg]] = defaultdict(set)
        documented: dict[tuple[Module, Function | ast.ClassDef], set[str]] = defaultdict(set)
        for slot in self._slots:
            for definition, parameter in self._members(slot):
                documented[definition.module, definition.node].add(parameter.name)
                if definition.is_constructor and definition.cls:
                    documented[definition.module, definition.cls.node].add(parameter.name)
                if isinstance(parameter.node, ast.arg):
                    doomed[definition].add(parameter.node)
                    message = f"Fixed `{definition.slot(parameter.name)}` to {self.value.text}"
                    self.work.report(definition.module, parameter.node, message)
        for each, parameters in doomed.items():
            if isinstance(each.node, Function):
                edits[each.module] += lists.remove_parameters(each.module, each.node, parameters)
        for (module, owner), names in documented.items():
            edits[module] += docstrings.remove_entries(module, owner, names)
        self.work.apply(edits)

    def _drop_fields(self, slot: Slot) -> None:
        """Remove a dataclass's field. It becomes a class attribute if it may still be read."""
        while own := [
            (each, found.node)
            for each, found in self._members(slot)
            if isinstance(each.node, ast.ClassDef) and found.node in each.node.body
        ]:
            definition, node = own[-1]
            module, cls = definition.module, definition.cls
            self.work.report(module, node, f"Fixed `{slot}` to {self.value.text}")
            if cls and Attribute(self.work, cls, slot.name).may_be_read:
                edits = [module.replace(node, f"{slot.name} = {self.value.marker}")]
            else:
                edits = blocks.remove(module, [module.statement(node)])
            self.work.apply({module: edits})
