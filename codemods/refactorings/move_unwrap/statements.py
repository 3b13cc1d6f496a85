"""Finds the conversions that are written as loops or `if` statements."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from codemods.model import Edit
from codemods.python import layout
from codemods.python.module import Module
from codemods.refactorings.move_unwrap.conversions import (
    HOLE,
    Container,
    UnmovableError,
    abstracted,
    from_tree,
    same,
)
from codemods.refactorings.move_unwrap.sites import Site, assignment_target

_EMPTY = {"[]": Container.LIST, "list()": Container.LIST, "{}": Container.DICT}
_EMPTY["dict()"] = Container.DICT
_Values = dict[str, ast.expr]


def statement_site(module: Module, inner: Sequence[Site], site: Site) -> Site | None:
    """The loop or guard that an expression site is part of. `inner` has all expression sites."""
    statement = module.statement(site.node)
    guards = []
    while isinstance(parent := module.parent(statement), ast.If):
        guards.append(statement := parent)
    if isinstance(parent, ast.For) and not parent.orelse and (walk := _walk(parent)):
        loop = _Loop(module, parent, walk, [s for s in inner if module.encloses(parent, s.node)])
        if found := loop.site():
            return found
    return next(filter(None, (_guard(module, each, site) for each in reversed(guards))), None)


def _guard(module: Module, guard: ast.If, site: Site) -> Site | None:
    """`if test(x): x = convert(x)`, or both branches assigning to another variable."""
    target, subject = assignment_target(module, site.node), site.subject
    if not isinstance(target, ast.Name):
        return None
    values: _Values = {ast.unparse(subject): ast.Name(HOLE)}

    def result(block: list[ast.stmt]) -> ast.expr | None:
        match block:
            case []:
                return values.get(target.id)
            case [ast.Assign(targets=[stored], value=value)] if same(stored, target):
                return abstracted(module, value, values)
            case [ast.If(test=test, body=body, orelse=orelse)]:
                first, second = result(body), result(orelse)
                if first and second and any(same(each, subject) for each in ast.walk(test)):
                    return ast.IfExp(abstracted(module, test, values), first, second)
        return None

    tree = result([guard])
    return Site(guard, subject, from_tree(tree), target.id) if tree else None


@dataclass(frozen=True)
class _Walk:
    """What the header of a loop goes through."""

    whole: ast.expr
    item: str | None = None
    index: str | None = None
    is_mapping: bool = False


def _walk(loop: ast.For) -> _Walk | None:
    source = loop.iter
    match source:
        case ast.Call(func=ast.Name(id="list"), args=[ast.Call() as copied]):
            source = copied
    match loop.target, source:
        case ast.Tuple(elts=[ast.Name(id=index), ast.Name(id=item)]), ast.Call(
            func=ast.Name(id="enumerate"), args=[whole], keywords=[]
        ):
            return _Walk(whole, item, index)
        case ast.Tuple(elts=[ast.Name(id=index), ast.Name(id=item)]), ast.Call(
            func=ast.Attribute(value=whole, attr="items")
        ):
            return _Walk(whole, item, index, is_mapping=True)
        case ast.Name(id=index), ast.Call(
            func=ast.Name(id="range"), args=[ast.Call(func=ast.Name(id="len"), args=[whole])]
        ):
            return _Walk(whole, index=index)
        case ast.Name(id=name), whole:
            stores = (each for each in ast.walk(loop) if isinstance(each, ast.Subscript))
            if any(same(each.value, whole) and ast.unparse(each.slice) == name for each in stores):
                return _Walk(whole, index=name, is_mapping=True)
            return _Walk(whole, name)
    return None


class _Loop:
    """Runs the body of a loop symbolically, to get what it stores for one element."""

    def __init__(self, module: Module, node: ast.For, walk: _Walk, inner: Sequence[Site]) -> None:
        self._module = module
        self._node = node
        self._walk = walk
        self._inner = inner
        self._slot = f"{ast.unparse(walk.whole)}[{walk.index}]"
        stores = {found[0] for each in ast.walk(node) if (found := self._store(each))}
        self._filled = stores.pop() if len(stores) == 1 else ""
        self._in_place = self._filled == ast.unparse(walk.whole)
        self._does_more = False

    def site(self) -> Site | None:
        """None if the loop does not fill one container with what it converts."""
        if not self._filled or not self._stores_converted():
            return None
        walk, hole = self._walk, ast.Name(HOLE)
        values: _Values = dict.fromkeys(filter(None, [walk.item, walk.index and self._slot]), hole)
        element = from_tree(self._run(self._node.body, values, None))
        if walk.index in element.free_names:
            raise UnmovableError(
                self._node, "This conversion depends on the position", "Move it by hand"
            )
        container = Container.DICT if walk.is_mapping else Container.LIST
        conversion = element.each(container, walk.item or "value")
        site = Site(self._node, walk.whole, conversion, self._filled, self._in_place)
        if not self._in_place:
            site = replace(site, start=self._start(container))
        if self._does_more or self._leaks():
            site = replace(site, edits=tuple(self._strip()))
        return site

    def _stores_converted(self) -> bool:
        """Whether converted values are stored as they are, unlike the results of a call."""
        module, sites = self._module, [each.node for each in self._inner]
        targets = filter(None, (assignment_target(module, each) for each in sites))
        names = {each.id for each in targets if isinstance(each, ast.Name)}
        values = [found[1] for each in ast.walk(self._node) if (found := self._store(each))]
        return any(each in sites or ast.unparse(each) in names for each in values)

    def _store(self, node: ast.AST) -> tuple[str, ast.expr] | None:
        """The variable whose next element a statement sets, and the value."""
        match node:
            case (
                ast.Expr(
                    ast.Call(
                        func=ast.Attribute(value=ast.Name(id=name), attr="append"), args=[value]
                    )
                )
                | ast.AugAssign(
                    target=ast.Name(id=name), op=ast.Add(), value=ast.List(elts=[value])
                )
            ):
                is_new = name != ast.unparse(self._walk.whole) and not self._walk.is_mapping
                return (name, value) if is_new else None
            case ast.Assign(
                targets=[ast.Subscript(value=ast.Name(id=name), slice=ast.Name(id=index))],
                value=value,
            ) if index == self._walk.index:
                return name, value
        return None

    def _run(self, block: list[ast.stmt], values: _Values, stored: ast.expr | None) -> ast.expr:
        if not block or isinstance(block[0], ast.Continue):
            if stored is None and not self._in_place:
                raise UnmovableError.filter(self._node)
            return stored or ast.Name(HOLE)
        first, *rest = block
        if stored is None and (store := self._store(first)):
            value = self._value(store[1], values)
            return self._run(
                rest, {**values, self._slot: value} if self._in_place else values, value
            )
        match first:
            case ast.If() if any(map(self._matters, ast.walk(first))):
                paths = [self._run([*b, *rest], values, stored) for b in (first.body, first.orelse)]
                test = self._value(first.test, values, is_test=True)
                return paths[0] if same(*paths) else ast.IfExp(test, *paths)
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if self._matters(first):
                return self._run(rest, {**values, name: self._value(value, values)}, stored)
        self._pass_over(first, values)
        return self._run(rest, values, stored)

    def _matters(self, node: ast.AST) -> bool:
        """Whether a statement has a say in what is stored."""
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                parts = {ast.unparse(e) for e in ast.walk(value) if isinstance(e, ast.expr)}
                is_of_element = bool(parts & {self._walk.item, self._slot})
                converts = any(self._module.encloses(node, each.node) for each in self._inner)
                return converts or name == self._walk.item or (is_of_element and name not in parts)
        return isinstance(node, ast.Continue | ast.Break) or self._store(node) is not None

    def _value(self, node: ast.expr, values: _Values, *, is_test: bool = False) -> ast.expr:
        if is_test and self._reads_converted(node, values):
            raise self._tangled(node)
        return abstracted(self._module, node, values)

    def _reads_converted(self, node: ast.AST, values: _Values) -> bool:
        changed = {text for text, value in values.items() if ast.unparse(value) != HOLE}
        return any(ast.unparse(e) in changed for e in ast.walk(node) if isinstance(e, ast.expr))

    def _pass_over(self, statement: ast.stmt, values: _Values) -> None:
        """Accept a statement that stays in the caller, since it sees nothing converted."""
        module = self._module
        slots = (each for each in ast.walk(statement) if isinstance(each, ast.Subscript))
        elements = [each.value for each in slots if ast.unparse(each) == self._slot]
        names = [e for e in ast.walk(statement) if isinstance(e, ast.Name) and e not in elements]
        if (
            any(map(self._matters, ast.walk(statement)))
            or any(module.encloses(statement, each.node) for each in self._inner)
            or self._reads_converted(statement, values)
            or any(each.id == self._filled for each in names)
            or any(each.id in values and not isinstance(each.ctx, ast.Load) for each in names)
        ):
            raise self._tangled(statement)
        self._does_more |= not isinstance(statement, ast.Pass)

    def _tangled(self, node: ast.AST) -> UnmovableError:
        reason = "This is tied up with the conversion in the same loop"
        return UnmovableError(node, reason, "Convert in a loop that does nothing else")

    def _start(self, container: Container) -> ast.stmt:
        module = self._module
        block = module.block(self._node)
        for statement in reversed(block[: block.index(self._node)]):
            uses = [e for e in module.names[self._filled] if module.encloses(statement, e)]
            if uses:
                value = module.assigned_value(uses[0])
                empty = {**_EMPTY, f"[None] * len({ast.unparse(self._walk.whole)})": Container.LIST}
                empty = empty if self._is_indexed() else _EMPTY
                if value and empty.get(ast.unparse(value)) is container:
                    return statement
                break
        reason = f"`{self._filled}` may hold more than the converted elements"
        raise UnmovableError(self._node, reason, "Start it empty, just before the loop")

    def _is_indexed(self) -> bool:
        """Whether the loop stores by position, and never appends."""
        stores = (each for each in ast.walk(self._node) if self._store(each))
        return all(isinstance(each, ast.Assign) for each in stores)

    def _leaks(self) -> bool:
        """Whether a variable of the loop is read after it. Only an unconverted one may be."""
        module, loop = self._module, self._node
        bound = [e for e in ast.walk(loop) if isinstance(e, ast.Name) and type(e.ctx) is ast.Store]
        read = [
            (name, use)
            for name in bound
            for use in module.names[name.id]
            if name.id != self._filled
            and isinstance(use.ctx, ast.Load)
            and not module.encloses(loop, use)
            and any(each.node is name for each in module.scopes.reaching(name.id, use))
        ]
        for name, use in read:
            if self._matters(module.statement(name)):
                raise self._tangled(use)
        return bool(read)

    def _strip(self) -> Iterator[Edit]:
        """Edits that leave the loop's other work in place."""
        module, idle = self._module, []
        for site in self._inner:
            target = assignment_target(module, site.node)
            is_slot = target is not None and ast.unparse(target) == self._slot
            is_element = ast.unparse(site.subject) == self._walk.item
            if target and (same(target, site.subject) or (is_slot and is_element)):
                idle.append(module.statement(site.node))
            else:
                yield module.replace(site.node, module.code(site.subject))
        self._check_stripped()
        yield from layout.remove_statements(module, idle)

    def _check_stripped(self) -> None:
        """Without the sites, every path has to store the element as it came."""
        converted = [each.node for each in self._inner]
        plain = {self._walk.item, self._slot}
        for node in ast.walk(self._node):
            if isinstance(node, ast.Assign) and self._matters(node) and not self._store(node):
                plain.add(ast.unparse(node.targets[0]))
        values = [each.subject for each in self._inner]
        for node in ast.walk(self._node):
            if store := self._store(node):
                values.append(store[1])
            elif isinstance(node, ast.Assign) and self._matters(node):
                values.append(node.value)
        for value in values:
            if value not in converted and ast.unparse(value) not in plain:
                raise self._tangled(value)
