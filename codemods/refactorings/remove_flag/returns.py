"""A flag that is gone from its function: find what has come back of it."""

from __future__ import annotations

import ast

from codemods.python import functions
from codemods.refactorings.remove_flag.attributes import Attribute
from codemods.refactorings.remove_flag.callers import Callers, Passing
from codemods.refactorings.remove_flag.definitions import Definition, Slot, family
from codemods.refactorings.remove_flag.markers import Constant
from codemods.refactorings.remove_flag.outside import is_known_outside
from codemods.refactorings.remove_flag.work import Work


def check_calls(work: Work, slot: Slot, value: Constant) -> None:
    """Refuse for the calls that seem to pass the flag, but in no way that is certain."""
    for definition, _ in family(work.classes, slot):
        name, callers = definition.node.name, Callers(work, value)
        callers.search(definition, Passing(slot.name, _first_spare_position(definition), value))
        rest = None if isinstance(definition.node, ast.ClassDef) else definition.node.args.kwarg
        for site in (each for each in callers.sites if each.argument and each.passing.is_certain):
            if site.argument in site.call.args:
                reason = f"This call has more arguments than `{name}` takes without `{slot.name}`"
                work.block(site.module, site.call, reason, "Remove the one that was the flag")
            elif rest:
                reason = f"`{name}` has no parameter `{slot.name}`, so this goes to `**{rest.arg}`"
                way = "Remove it, or name the function that takes it"
                work.block(site.module, site.call, reason, way)


def _first_spare_position(definition: Definition) -> int | None:
    node = definition.node
    if isinstance(node, ast.ClassDef):
        return 1 + sum(each.position is not None for each in definition.parameters)
    return None if node.args.vararg else len(functions.positional(node))


def fix_reads(work: Work, slot: Slot, value: Constant) -> None:
    """Give the value to reads of `flag` and `_flag` on a class that has them no more."""
    for name in (slot.name, f"_{slot.name}"):
        definition, _ = family(work.classes, slot)[0]
        cls = definition.cls if definition.is_constructor else None
        if cls is None or work.classes.owner(cls, "__getattr__"):
            return
        attribute = Attribute(work, cls, name)
        is_missing = is_known_outside(work.classes, cls, name) is False and not attribute.writes()
        if is_missing and not attribute.is_dynamic:
            for module, node in attribute.reads():
                work.report(
                    module, node, f"Fixed `{cls.name}.{name}`, which is gone, to {value.text}"
                )
            attribute.replace_reads(value)
