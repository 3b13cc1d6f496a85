"""Attributes that hold the flag: stored by a method, a dataclass field, or a property."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from codemods.model import Edit
from codemods.python import functions
from codemods.python.classes import Class
from codemods.python.module import Module
from codemods.python.values import ClassObject, Instance, Unknown
from codemods.refactorings.remove_flag import blocks, lists
from codemods.refactorings.remove_flag.folding.conditions import standalone
from codemods.refactorings.remove_flag.folding.variables import sole_target, substitute
from codemods.refactorings.remove_flag.markers import Constant, constant, marked, markers
from codemods.refactorings.remove_flag.outside import is_known_outside
from codemods.refactorings.remove_flag.purity import is_inert
from codemods.refactorings.remove_flag.work import Work


def self_attribute(work: Work, module: Module, node: ast.AST | None) -> Attribute | None:
    """The attribute that `self.name` means in a method."""
    function = functions.enclosing_function(module, node) if node else None
    if not (function and isinstance(node, ast.Attribute)):
        return None
    cls = work.classes.around(module, node)
    if (
        cls
        and function in cls.methods
        and functions.is_parameter(module, node.value, functions.receiver(function))
    ):
        return Attribute(work, cls, node.attr)
    return None


@dataclass(frozen=True)
class Attribute:
    """One attribute of a class's instances, in the current text."""

    work: Work
    cls: Class
    name: str

    @cached_property
    def _real_name(self) -> str:
        return functions.mangle(self.cls.name, self.name)

    @cached_property
    def _heirs(self) -> list[Class]:
        return [self.cls, *self.work.classes.subclasses(self.cls)]

    @cached_property
    def _kin(self) -> list[Class]:
        """The classes whose code may run on an instance."""
        return list(dict.fromkeys(c for e in self._heirs for c in self.work.classes.lineage(e)))

    @cached_property
    def _modules(self) -> list[Module]:
        found = self.work.project.mentioning(self.name, self._real_name)
        return list(dict.fromkeys([self.cls.module, *found]))

    @cached_property
    def _is_unique(self) -> bool:
        """Whether the name is private, and no unrelated class has it."""
        others = (c for m in self._modules if not m.is_stub for c in self.work.classes.inside(m))
        rivals = [c for c in others if c not in self._kin and self._real_name in c.members]
        return self.name.startswith("_") and not rivals

    @cached_property
    def uses(self) -> list[tuple[Module, ast.Attribute, bool]]:
        """The accesses that may be to this attribute, each with whether it certainly is."""
        return [
            (module, node, all(verdicts))
            for module in self._modules
            for name in dict.fromkeys([self.name, self._real_name])
            for node in module.attributes.get(name, ())
            if functions.real_name(module, node, name) == self._real_name
            and (verdicts := list(self._verdicts(module, node.value))).count(False) < len(verdicts)
        ]

    def _verdicts(self, module: Module, receiver: ast.expr) -> Iterator[bool | None]:
        for each in self.work.inference.values(module, receiver):
            if isinstance(each, Unknown):
                yield self._is_unique or None
            elif not isinstance(each, Instance | ClassObject):
                yield False
            elif each.cls in self._heirs:
                yield True
            elif each.cls in self._kin or self.work.classes.is_protocol(each.cls):
                yield None
            else:
                yield False

    def writes(self) -> list[tuple[Module, ast.AST, bool]]:
        """What gives the attribute a value or deletes it, each with whether it certainly does."""
        found: list[tuple[Module, ast.AST, bool]] = [
            (module, node, is_certain or self._is_inherited(module, node))
            for module, node, is_certain in self.uses
            if not isinstance(node.ctx, ast.Load)
        ]
        for cls in self._kin:
            bindings = cls.module.scopes.of(cls.node).bindings.get(self.name, ())
            found += [(cls.module, each.node, True) for each in bindings]
        for module, text in self._strings():
            if functions.last_name(module.parent(text)) in ("setattr", "__setattr__", "object"):
                found.append((module, text, False))
        return found

    def _is_inherited(self, module: Module, node: ast.Attribute) -> bool:
        own = self_attribute(self.work, module, node)
        return own is not None and own.cls in self._kin

    def _strings(self) -> list[tuple[Module, ast.Constant]]:
        names = (self.name, self._real_name)
        return [(m, e) for m in self._modules for e in m.nodes(ast.Constant) if e.value in names]

    def conflicts(self, fixed: Constant) -> list[tuple[Module, ast.AST, bool]]:
        """The writes that may give it another value."""
        return [each for each in self.writes() if _written(*each[:2]) not in (fixed, _NO_VALUE)]

    def reads(self) -> list[tuple[Module, ast.Attribute]]:
        """The reads that are certain, and that do nothing else."""
        return [
            (module, node)
            for module, node, is_certain in self.uses
            if is_certain and isinstance(node.ctx, ast.Load)
            if is_inert(self.work.project, module, node.value)
        ]

    def replace_reads(self, fixed: Constant) -> bool:
        """Put the marker in place of the certain reads. Returns whether there were any."""
        edits: dict[Module, list[Edit]] = defaultdict(list)
        for module, node in self.reads():
            edits[module] += substitute(module, [node], fixed)
        return self.work.apply(edits)

    @property
    def is_dynamic(self) -> bool:
        """Whether the classes handle their attributes as a table."""
        return any(
            cls.module.encloses(cls.node, node)
            for cls in self._kin
            for node in (
                *cls.module.attributes.get("__dict__", ()),
                *(each for word in ("vars", "setattr") for each in cls.module.names.get(word, ())),
            )
        )

    @property
    def is_known_outside(self) -> bool | None:
        """Whether a base outside the project uses it; None if that cannot be told."""
        verdicts = {is_known_outside(self.work.classes, each, self.name) for each in self._heirs}
        return True in verdicts or (None if None in verdicts else False)

    @property
    def may_be_read(self) -> bool:
        """Whether some code may still read it, by name or along with all the others."""
        strings = [e for m, e in self._strings() if not _is_slot(m, e) and not _is_key(m, e)]
        reads = any(isinstance(node.ctx, ast.Load) for _, node, _ in self.uses)
        is_exposed = self.is_known_outside is None and not self.name.startswith("_")
        return bool(strings) or self.is_dynamic or reads or is_exposed

    def remove_one_write(self) -> bool:
        """Remove an assignment or declaration of it. Returns whether there was one."""
        for module, text in self._strings():
            entries = module.parent(text)
            is_own = self.work.classes.around(module, text) == self.cls
            if is_own and _is_slot(module, text) and isinstance(entries, ast.Tuple | ast.List):
                return self.work.apply({module: lists.remove_element(module, entries, text)})
        bases = [each for each in self._kin if each not in self._heirs]
        writes = [
            (module, node)
            for module, node, is_certain in self.writes()
            if is_certain and self.work.classes.around(module, node) not in bases
        ]
        if stub := self.work.classes.stub(self.cls):
            writes += [(stub.module, each) for each in stub.members.get(self._real_name, ())]
        # The marker's assignment is how the attribute is found again, so it goes last.
        for module, node in sorted(
            writes, key=lambda each: bool(marked(each[0].assigned_value(each[1])))
        ):
            statement = module.statement(node)
            if edits := _without(module, statement, node):
                self.work.report(module, statement, f"Removed the attribute `{self.name}`")
                return self.work.apply({module: edits})
        return False


def _without(module: Module, statement: ast.stmt, target: ast.AST) -> list[Edit]:
    """Edits that take a target out of its assignment; none if the form is not a simple one."""
    if sole_target(statement) is target:
        return blocks.remove(module, [statement])
    match statement:
        case ast.Assign([ast.Tuple(targets) as left], ast.Tuple(values) as right) if (
            target in targets and len(targets) > 1 and statement.lineno == statement.end_lineno
        ):
            kept = [pair for pair in zip(targets, values, strict=True) if pair[0] is not target]
            sides = zip((left, right), zip(*kept, strict=True), strict=True)
            return [
                module.replace(side, ", ".join(standalone(module.code(each)) for each in items))
                for side, items in sides
            ]
    return []


def target_of(module: Module, value: ast.AST) -> ast.expr | None:
    """The attribute that an assignment stores the node in, alone or as one of several."""
    target = sole_target(module.statement(value))
    targets = target.elts if isinstance(target, ast.Tuple) else filter(None, [target])
    return next((each for each in targets if module.assigned_value(each) is value), None)


_NO_VALUE = Constant("")


def _written(module: Module, target: ast.AST) -> Constant | None:
    if isinstance(target, ast.FunctionDef) and functions.kind_of(target) is functions.Kind.PROPERTY:
        return constant(functions.sole_return(target))
    parent = module.parent(target)
    if isinstance(parent, ast.AnnAssign) and parent.value is None:
        return _NO_VALUE
    return constant(module.assigned_value(target))


def _is_slot(module: Module, text: ast.Constant) -> bool:
    target = sole_target(module.statement(text))
    return target is not None and functions.last_name(target) == "__slots__"


def _is_key(module: Module, text: ast.Constant) -> bool:
    """Whether the string labels a value that is known already, as in `{"flag": self.flag}`."""
    parent = module.parent(text)
    return isinstance(parent, ast.Dict) and text in parent.keys


def holders(work: Work) -> Iterator[tuple[Attribute, ast.AST, Constant]]:
    """The attributes that a marker is stored in or returned as, each with the place."""
    for module in work.marked_modules():
        for node, fixed in markers(module):
            parent, function = module.statement(node), functions.enclosing_function(module, node)
            cls = work.classes.around(module, node)
            if cls is None or function is None or function not in cls.methods:
                continue
            if (
                functions.kind_of(function) is functions.Kind.PROPERTY
                and functions.sole_return(function) is node
            ):
                yield Attribute(work, cls, function.name), function, fixed
            elif parent in function.body:
                found = self_attribute(work, module, target_of(module, node))
                if found and not found.is_known_outside:
                    yield found, parent, fixed


def fix_one(work: Work, excused: set[str]) -> bool:
    """Make one round of edits for an attribute that has a single value. Returns whether it did.

    Writes to a name in `excused` through an unknown receiver are taken to be to something else.
    """
    for attribute, place, fixed in holders(work):
        conflicts = attribute.conflicts(fixed)
        if any(is_certain or attribute.name not in excused for _, _, is_certain in conflicts):
            continue
        if conflicts:
            check_writes(attribute, fixed)
        is_stored = not isinstance(place, ast.FunctionDef)
        if attribute.replace_reads(fixed) or (
            is_stored and not attribute.may_be_read and attribute.remove_one_write()
        ):
            return True
    return False


def check_writes(attribute: Attribute, fixed: Constant, own: ast.AST | None = None) -> None:
    """Refuse for each place other than `own` that may give the attribute another value."""
    work, name = attribute.work, f"{attribute.cls.name}.{attribute.name}"
    for module, node, is_certain in attribute.conflicts(fixed):
        if own and module.encloses(own, node):
            continue
        if is_certain:
            reason = f"`{name}` holds the flag, but is also set here"
            work.block(module, node, reason, "Remove this, or keep that state in another attribute")
        else:
            doubt = f"This may set `{name}`, which holds the flag"
            work.assume(module, node, doubt, "it sets something else")
