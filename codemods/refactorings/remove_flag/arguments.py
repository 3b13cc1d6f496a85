"""Judge what each caller passes for the flag, and take it out of the call."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterable

from codemods.model import Edit
from codemods.python import functions, layout
from codemods.python.module import Module
from codemods.python.source import Function
from codemods.refactorings.remove_flag import blocks, lists
from codemods.refactorings.remove_flag.attributes import self_attribute
from codemods.refactorings.remove_flag.callers import Callers, Site, is_called_plainly
from codemods.refactorings.remove_flag.definitions import Definition, Slot, definition_of
from codemods.refactorings.remove_flag.folding.conditions import standalone
from codemods.refactorings.remove_flag.folding.variables import sole_target
from codemods.refactorings.remove_flag.markers import Constant, constant
from codemods.refactorings.remove_flag.purity import is_inert
from codemods.refactorings.remove_flag.work import Work


def known_value(work: Work, module: Module, node: ast.expr | None) -> Constant | None:
    """The value of a literal, or of a variable that is only ever given that literal."""
    symbol = work.project.resolve(module, node) if node else None
    home = work.project.module_of(symbol) if symbol else None
    if not (symbol and symbol.binding and home) or symbol.binding.scope.is_class:
        return constant(node)
    name, scope = symbol.binding.name, symbol.binding.scope
    users = work.project.mentioning(name) if scope.parent is None else ()
    uses = [each for user in users for each in user.attributes.get(name, ())]
    if any(not isinstance(each.ctx, ast.Load) for each in uses):
        return None
    return constant(home.assigned_value(symbol.binding.node))


def forwarded(work: Work, site: Site, sites: Iterable[Site]) -> Slot | None:
    """The caller's own parameter, if the argument is one that it does nothing with but pass on."""
    module, argument = site.module, site.argument
    reads: list[tuple[Module, ast.expr]] = []
    stored = None
    if attribute := self_attribute(work, module, argument):
        writes = attribute.writes()
        if len(writes) != 1:
            return None
        reads += [(home, e) for home, e, _ in attribute.uses if isinstance(e.ctx, ast.Load)]
        module, target, _ = writes[0]
        argument = stored = module.assigned_value(target)
    owner = _parameter_owner(module, argument)
    if owner is None or not isinstance(argument, ast.Name):
        return None
    definition = Definition(module, owner, work.classes)
    parameter = definition.parameter(argument.id)
    if not (parameter and isinstance(parameter.node, ast.arg) and is_called_plainly(definition)):
        return None
    if parameter.position == 0 and definition.kind is not functions.Kind.STATIC:
        return None
    reads += [
        (module, e) for e in functions.parameter_uses(module, parameter.node) if e is not stored
    ]
    known = {each.argument for each in sites}
    is_passed_on = all(node in known or _is_argument(work, home, node) for home, node in reads)
    return definition.slot(argument.id) if is_passed_on else None


def _parameter_owner(module: Module, node: ast.expr | None) -> Function | None:
    scope = module.scopes.owner(node.id, node) if isinstance(node, ast.Name) else None
    return scope.node if scope and isinstance(scope.node, Function) else None


def call_taking(module: Module, node: ast.expr) -> ast.Call | None:
    """The call that has the node as a plain argument."""
    parent = module.parent(node)
    if isinstance(parent, ast.keyword) and parent.arg:
        parent = module.parent(parent)
    return parent if isinstance(parent, ast.Call) and parent.func is not node else None


def _is_argument(work: Work, module: Module, node: ast.expr) -> bool:
    """Whether the node is handed to a function of the project."""
    call = call_taking(module, node)
    callees = work.inference.values(module, call.func) if call else ()
    return bool(call) and all(definition_of(work.classes, each) for each in callees)


def check_lost_tracks(callers: Callers, slot: Slot) -> None:
    """Refuse for each place from which the flag may be passed unseen."""
    work, value = callers.work, callers.value.text
    assumption = f"assume that it never passes `{slot.name}`, and can do with {value}"
    for module, node, _ in callers.spreads:
        reason = f"`{module.code(node)}` may hold `{slot}`"
        work.risk(module, node, reason, "Spell the arguments out", assumption)
    is_loose = False
    for module, place, passing in callers.escapes:
        if passing.position is None and passing.default == callers.value:
            is_loose = True  # Only a keyword could make a difference.
        else:
            reason = (
                f"`{module.code(place)}` is handed on, so the calls that set `{slot}` are unknown"
            )
            work.risk(module, place, reason, "Wrap it in a lambda that makes the call", assumption)
    for module, place in callers.strays(slot.name) if is_loose else ():
        reason = f"This may reach `{slot}`, since its function is handed on as a value"
        work.risk(module, place, reason, "Remove it", "assume that it does not")


def judge(work: Work, site: Site, slot: Slot, value: Constant, *, is_certain: bool) -> None:
    """List a call that changes, or refuse if it relies on another value."""
    module, argument = site.module, site.argument
    if any(k.arg == site.passing.name and k.value is not argument for k in site.call.keywords):
        work.block(module, site.call, f"This call passes `{slot}` twice", "Pass it once")
    given = known_value(work, module, argument) if argument else site.passing.default
    if not is_certain and (argument or given != value):
        doubt = f"It is not known what `{module.code(site.call.func)}` is"
        work.assume(module, site.call, doubt, f"it takes `{slot}`")
    if given == value:
        if argument:
            work.report(module, argument, f"Removed the argument for `{slot}`")
        return
    if argument is None:
        default = f"the default, {given.text}," if given else "a default that is not known"
        reason = f"This call relies on {default} for `{slot}`"
    elif given:
        reason = f"This call passes {given.text} for `{slot}`"
    else:
        reason = (
            f"This call passes `{module.code(argument)}` for `{slot}`, whose value is not known"
        )
    way = f"Make it pass {value.text}"
    if argument and _parameter_owner(module, argument) and not given:
        way += ", or remove the flag from this caller first"
    work.risk(module, argument or site.call, reason, way, f"give it {value.text}")


def remove(work: Work, sites: Iterable[Site]) -> dict[Module, list[Edit]]:
    """Edits that take the arguments out. One with effects becomes a statement of its own."""
    doomed: dict[tuple[Module, ast.Call], set[ast.expr]] = defaultdict(set)
    for site in sites:
        if site.argument:
            doomed[site.module, site.call].add(site.argument)
    edits: dict[Module, list[Edit]] = defaultdict(list)
    for (module, call), arguments in doomed.items():
        for each in (each for each in arguments if not is_inert(work.project, module, each)):
            is_nested = any(
                c is not call and m is module and module.encloses(each, c) for m, c in doomed
            )
            if not is_nested and _is_evaluated_first(work, module, call, each):
                line = standalone(module.code(each))
                edits[module].append(blocks.insert_before(module, module.statement(call), [line]))
            else:
                reason = f"`{module.code(each)}` may have side effects, which must keep their order"
                work.block(module, each, reason, "Assign it to a variable first")
        edits[module] += lists.remove_arguments(module, call, arguments)
    return edits


def _is_evaluated_first(work: Work, module: Module, call: ast.Call, argument: ast.expr) -> bool:
    """Whether nothing that its statement evaluates before the argument acts or could notice."""
    statement = module.statement(call)
    inner: ast.AST = argument
    earlier: list[ast.AST] = []
    for node in module.ancestors(argument):
        if isinstance(node, ast.Call):
            parts: list[ast.AST] = [*node.args, *node.keywords]
            earlier += [] if inner is node.func else parts[: parts.index(inner)]
            if inner is not node.func and not is_inert(work.project, module, node.func):
                return False
        elif node is statement:
            break
        elif not isinstance(node, ast.keyword | ast.Await):
            return False
        inner = node
    values = [each.value if isinstance(each, ast.keyword) else each for each in earlier]
    is_plain = isinstance(statement, ast.Expr | ast.Return) or sole_target(statement) is not None
    return (
        is_plain
        and layout.starts_line(module, module.start(statement))
        and not isinstance(argument, ast.GeneratorExp | ast.NamedExpr)
        and all(constant(each) or _is_stable(module, each) for each in values)
    )


def _is_stable(module: Module, node: ast.AST) -> bool:
    """Whether the node is a variable that no called function rebinds."""
    if not isinstance(node, ast.Name):
        return False
    return not any(each.remote for each in module.scopes.reaching(node.id, node))
