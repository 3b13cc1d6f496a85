"""Variables that hold a type object. Their uses decide what they hold instead."""

from __future__ import annotations

import re
from dataclasses import dataclass

from codemods.codebase import Codebase
from codemods.cpp.index import Variable
from codemods.cpp.inference import Types
from codemods.cpp.nodes import Node
from codemods.model import Edit
from codemods.packs.aten.method_calls import declaration_of, library_name, variable_in
from codemods.packs.aten.type_objects.expressions import TypeObject, starting_at
from codemods.packs.aten.type_objects.uses import Evidence, Kind, Use, use_of

CLASSES = ("Type", "DeprecatedTypeProperties")


@dataclass(frozen=True, slots=True)
class Binding:
    """A local variable that is initialised with a type object."""

    value: TypeObject
    variable: Variable
    declared: Node
    """Its written type."""
    uses: list[Use]

    @property
    def is_auto(self) -> bool:
        """Whether its type is deduced."""
        return self.declared.text == "auto"

    def as_use(self) -> Use:
        """The declaration and all uses as one change."""
        evidence = max((each.evidence for each in self.uses), default=Evidence.NONE)
        is_gone = self.declared.text.endswith("Type") or any(each.is_gone for each in self.uses)
        evidence = evidence if self.is_auto else Evidence.PROOF
        return Use(Kind.VARIABLE, self._edits(), evidence, is_gone=is_gone)

    def _edits(self) -> tuple[Edit, ...] | None:
        if len(self.variable.node.fields("declarator")) > 1 or _escapes(self.variable):
            return None
        if self.uses and all(each.as_dtype is not None for each in self.uses):
            changed = [edit for each in self.uses for edit in each.as_dtype or ()]
            return *self._declared_as("at::ScalarType"), *self.value.as_dtype(), *changed
        if any(each.edits is None for each in self.uses):
            return None
        changed = [edit for each in self.uses for edit in each.edits or ()]
        return *self._declared_as("at::TensorOptions"), *self.value.as_options, *changed

    def _declared_as(self, name: str) -> list[Edit]:
        """The new value is a temporary, so a reference becomes a copy."""
        declared, start = self.declared, self.variable.name_node.start
        between = declared.source.text[declared.end : start]
        between = re.sub(r"[ \t]*&+[ \t]*", " ", between)
        return [Edit(declared.start, start, ("auto" if self.is_auto else name) + between)]


def binding_of(codebase: Codebase, value: TypeObject) -> Binding | None:
    """The local variable that a type object initialises, if there is one."""
    declaration = declaration_of(value.node)
    declared = declaration.field("type") if declaration else None
    if not (declaration and declared and declaration.enclosing("compound_statement")):
        return None
    if declared.text != "auto" and library_name(codebase, declared) not in CLASSES:
        return None
    variable = variable_in(codebase, value.node.enclosing("init_declarator"))
    if variable is None:
        return None
    uses = [use for _, use in uses_of(codebase, variable)]
    return Binding(value, variable, declared, uses)


def uses_of(codebase: Codebase, variable: Variable) -> list[tuple[Node, Use]]:
    """Each mention of a variable that holds a type object. A capture suits any type."""
    names = codebase.analysis(Types).local_uses(variable)
    objects = (
        starting_at(codebase, each) or TypeObject(each, each, None, ())
        for each in names
        if not each.parent or each.parent.kind != "lambda_capture_specifier"
    )
    return [(each.node, use_of(codebase, each)) for each in objects]


def _escapes(variable: Variable) -> bool:
    """Whether a macro may carry its name to or from places where it is not seen."""
    source, name = variable.node.source, variable.name
    block, home = variable.node.enclosing("compound_statement"), variable.node.fragment.macro
    if block is None or (home and block.start < home.body):
        return True
    holders = {source.directive_at(at) for at in source.offsets(name)}
    mention = re.compile(rf"(?<![\w.>:]){name}\b(?!\s*\()")
    return any(
        source.code.find(macro.name, variable.node.end, block.end) >= 0
        and name not in (macro.parameters or ())
        and mention.search(source.code, macro.body, macro.directive.end)
        for each in holders
        if each and (macro := source.macros.get(each)) and macro != home
    )
