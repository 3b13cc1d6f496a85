"""Delete the imports and private definitions that a round of edits left without a use."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from codemods.codebase import Codebase
from codemods.edits import Draft
from codemods.model import Edit
from codemods.python import functions, layout
from codemods.python.hints import quoted_names
from codemods.python.imports import settle_imports
from codemods.python.inference import Inference
from codemods.python.module import Module
from codemods.python.reexports import is_reexported
from codemods.python.scopes import Scope
from codemods.python.source import Function
from codemods.python.values import ClassObject, Instance, Unknown
from codemods.refactorings.remove_flag import blocks, definitions
from codemods.refactorings.remove_flag.folding.variables import inspections, sole_target
from codemods.refactorings.remove_flag.outside import is_known_outside
from codemods.refactorings.remove_flag.purity import is_inert
from codemods.refactorings.remove_flag.work import Work

# Decorators that register nothing.
_PLAIN = {
    *("staticmethod", "classmethod", "property", "cached_property", "abstractmethod", "overload"),
    *("lru_cache", "cache", "contextmanager", "dataclass", "final", "override", "no_grad"),
}


@dataclass(frozen=True)
class _Helper:
    """A private name of a module or class, or a function's local."""

    path: Path
    scope: tuple[str, ...]
    name: str


def prune(work: Work, before: Codebase) -> None:
    """Delete what lost its last use since `before`, and then what only that used."""
    while before is not work.codebase:
        old, before = before.analysis(Inference), work.codebase
        suspects: list[_Helper] = []
        imports = {}
        for path in work.drafts:
            if old.project.codebase.text(path) != work.codebase.text(path):
                was, module = old.project.module(path), work.project.module(path)
                lost = list(_lost(was, module))
                suspects += [each for node in lost for each in _targets(old, was, node)]
                imports[module] = _release(work, module, was, lost)
        work.apply(imports)
        before = work.codebase
        work.apply(_deletions(work, _dead(work, suspects)))


def _mentions(module: Module) -> dict[str, list[ast.expr]]:
    found: dict[str, list[ast.expr]] = defaultdict(list)
    for table in (module.names, module.attributes):
        for name, nodes in table.items():
            found[name] += nodes
    return found


def _lost(was: Module, module: Module) -> Iterator[ast.expr]:
    """The old mentions of each name, in the definitions that now mention it less often."""
    now = _mentions(module)
    for name, nodes in _mentions(was).items():
        if len(now[name]) < len(nodes):
            left = [definitions.qualified(module, each) for each in now[name]]
            places = [definitions.qualified(was, each) for each in nodes]
            yield from (
                n for n, at in zip(nodes, places, strict=True) if left.count(at) < places.count(at)
            )


def _release(work: Work, module: Module, was: Module, lost: list[ast.expr]) -> list[Edit]:
    names = {each.id for each in lost if isinstance(each, ast.Name)}
    names |= {e.id for _, e in quoted_names(was, was.tree)}
    stays = partial(is_reexported, work.project, module)
    return list(settle_imports(module.path, Draft(module.text), (), names, stays).edits)


def _targets(inference: Inference, module: Module, node: ast.AST) -> Iterator[_Helper]:
    """The helpers that a name or attribute may refer to."""
    if not isinstance(node, ast.Name | ast.Attribute) or not isinstance(node.ctx, ast.Load):
        return
    project, classes = inference.project, inference.classes
    if isinstance(node, ast.Name):
        scope = module.scopes.owner(node.id, node)
        if scope and (isinstance(scope.node, Function) or _is_private(node.id)):
            yield _Helper(module.path, definitions.qualified(module, scope.node), node.id)
    for symbol in project.candidates(module, node):
        home = project.module_of(symbol)
        if home and symbol.binding and _is_private(symbol.binding.name):
            scope_names = definitions.qualified(home, symbol.binding.scope.node)
            yield _Helper(home.path, scope_names, symbol.binding.name)
    if isinstance(node, ast.Attribute) and _is_private(node.attr):
        name = functions.real_name(module, node, node.attr)
        for value in inference.values(module, node.value):
            kin = classes.inside(module) if value == Unknown() else []
            if isinstance(value, Instance | ClassObject):
                kin = [*classes.lineage(value.cls), *classes.subclasses(value.cls)]
            for cls in (each for each in kin if name in each.members):
                yield _Helper(
                    cls.module.path, definitions.qualified(cls.module, cls.node), node.attr
                )


def _is_private(name: str) -> bool:
    """Names that end in an underscore too are hooks, such as `__len__` and `_missing_`."""
    return name.startswith("_") and not name.endswith("_")


def _scopes(module: Module, helper: _Helper) -> list[Scope]:
    nodes = definitions.find(module, helper.scope) if helper.scope else [module.tree]
    real = [
        e
        for e in nodes
        if not (isinstance(e, Function) and functions.decorator_names(e) == ["overload"])
    ]
    return [module.scopes.of(each) for each in real]


def _statements(work: Work, module: Module, helper: _Helper) -> list[ast.stmt]:
    """The statements that define a helper; none unless all can go without a trace."""
    scopes = _scopes(module, helper)
    if len(scopes) != 1 or module.path not in work.codebase.paths or inspections(module, scopes[0]):
        return []
    nodes = [each.node for each in scopes[0].bindings.get(helper.name, ())]
    is_field = scopes[0].is_class and any(
        isinstance(module.parent(e), ast.AnnAssign) for e in nodes
    )
    if is_field and getattr(scopes[0].node, "decorator_list", None):
        return []
    return (
        [module.statement(e) for e in nodes]
        if all(_is_quiet(work, module, e) for e in nodes)
        else []
    )


def _is_quiet(work: Work, module: Module, node: ast.AST) -> bool:
    """Whether a binding does nothing but bind."""
    if isinstance(node, ast.ClassDef):
        lineage = work.classes.lineage(work.classes.at(module, node))
        if any(each.node.keywords or "__init_subclass__" in each.members for each in lineage):
            return False
    if isinstance(node, definitions.Owner):
        cls = work.classes.around(module, node)
        is_hook = f"super().{node.name}(" in module.code(node) or (
            cls is not None and is_known_outside(work.classes, cls, node.name)
        )
        return not is_hook and _PLAIN.issuperset(map(functions.last_name, node.decorator_list))
    value = module.assigned_value(node)
    is_plain = sole_target(module.parent(node)) is node
    return is_plain and (
        module.is_stub or (value is not None and is_inert(work.project, module, value))
    )


def _uses(work: Work, helper: _Helper) -> Iterator[tuple[Module, ast.AST]]:
    """Everything that may refer to a helper."""
    home, name = work.project.module(helper.path), helper.name
    scope = _scopes(home, helper)[0]
    own = home.scopes.references(name, scope)
    yield from ((home, e) for e in own if sole_target(home.parent(e)) is not e)
    if isinstance(scope.node, Function):
        return
    if scope.parent is None and is_reexported(work.project, home, name):
        yield home, home.tree
    mangled = functions.mangle(helper.scope[-1], name) if helper.scope else name
    for module in dict.fromkeys([home, *work.project.mentioning(name, mangled)]):
        yield from (
            (module, e) for each in {name, mangled} for e in module.attributes.get(each, ())
        )
        yield from ((module, e) for e in module.nodes(ast.Constant) if _may_name(module, e, name))


def _may_name(module: Module, node: ast.Constant, name: str) -> bool:
    """Whether a string other than a docstring holds the name, or is the start of it."""
    if not isinstance(node.value, str) or isinstance(module.parent(node), ast.Expr):
        return False
    stem = re.split(r"[%{]", node.value)[0]
    return name in re.findall(r"\w+", node.value) or (len(stem) > 1 and name.startswith(stem))


def _dead(work: Work, suspects: list[_Helper]) -> list[_Helper]:
    """The suspects and the helpers they use, as far as only those same ones refer to them."""
    bodies: dict[_Helper, list[ast.stmt]] = {}
    for helper in suspects:
        if helper not in bodies:
            module = work.project.module(helper.path)
            bodies[helper] = _statements(work, module, helper)
            nodes = [node for each in bodies[helper] for node in ast.walk(each)]
            found = [each for node in nodes for each in _targets(work.inference, module, node)]
            inner = (*helper.scope, helper.name)
            suspects += [each for each in found if each.scope[: len(inner)] != inner]
    uses = {each: list(_uses(work, each)) for each, body in bodies.items() if body}
    while True:
        gone = {statement for each in uses for statement in bodies[each]}
        dead = [
            h for h in uses if all(not gone.isdisjoint([n, *m.ancestors(n)]) for m, n in uses[h])
        ]
        if len(dead) == len(uses):
            return dead
        uses = {each: uses[each] for each in dead}


def _deletions(work: Work, dead: list[_Helper]) -> dict[Module, list[Edit]]:
    doomed: dict[Module, list[ast.stmt]] = defaultdict(list)
    for helper in dead:
        for module in definitions.with_stub(work.project, helper.path):
            for statement in _statements(work, module, helper):
                doomed[module].append(statement)
                work.report(module, statement, f"Removed `{helper.name}`, which is now unused")
    return {module: _delete(module, found) for module, found in doomed.items()}


def _delete(module: Module, found: list[ast.stmt]) -> list[Edit]:
    """Remove statements one at a time, last first, since neighbours share their blank lines."""
    outer = [each for each in found if set(found).isdisjoint(module.ancestors(each))]
    draft = Draft(module.text)
    for start in sorted({module.start(each) for each in outer}, reverse=True):
        current = Module(module.path, draft.text)
        statement = current.statement(current.node_at(start, start + 1))
        is_local = isinstance(current.scopes.around(statement).node, Function)
        is_run = not isinstance(statement, definitions.Owner)
        if is_run and (
            is_local or layout.extent(current, statement)[0] == current.lines.start(start)
        ):
            draft = draft.edited(blocks.remove(current, [statement]))
        else:
            draft = draft.edited(layout.remove_definitions(current, [statement]))
    return list(draft.edits)
