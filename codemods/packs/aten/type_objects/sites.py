"""All sites of a file that are about type objects, found once for all the rules."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from codemods.codebase import Codebase
from codemods.cpp.index import Variable
from codemods.cpp.index.syntax import whole_name
from codemods.cpp.nodes import Node
from codemods.cpp.source import Source
from codemods.cpp.upgrade import Site
from codemods.model import Edit, Fix
from codemods.packs.aten.dispatch import fix_of_own_dispatch
from codemods.packs.aten.method_calls import calls, library_name, spelled, variable_in
from codemods.packs.aten.type_objects.expressions import BACKENDS, TypeObject, starting_at
from codemods.packs.aten.type_objects.uses import Evidence, Kind, Use, use_of
from codemods.packs.aten.type_objects.variables import (
    CLASSES,
    binding_of,
    uses_of,
)

_DECLARATIONS = (
    "declaration",
    "field_declaration",
    "function_definition",
    "parameter_declaration",
    "optional_parameter_declaration",
)
LOOKUPS = ("getType", "getNonVariableType")


class TypeSites:
    """Get the shared instance with `codebase.analysis(TypeSites)`."""

    def __init__(self, codebase: Codebase) -> None:
        self._codebase = codebase
        self._files: dict[Path, dict[Kind, list[Site]]] = {}

    def of(self, source: Source, kind: Kind) -> list[Site]:
        """The sites that one rule reports."""
        if source.path not in self._files:
            self._files[source.path] = _Search(source, self._codebase).sites
        return self._files[source.path][kind]


class _Search:
    """One pass over a file. What one site covers is not reported again."""

    def __init__(self, source: Source, codebase: Codebase) -> None:
        self._source, self._codebase = source, codebase
        self.sites: dict[Kind, list[Site]] = defaultdict(list)
        self._covered: set[Node] = set()
        for found, known in self._objects():
            if found.node not in self._covered:
                self._examine(found, known)
        self._declarations()
        self._lookups()

    def _objects(self) -> list[tuple[TypeObject, bool | None]]:
        """The type objects in the order of the text, each with whether it is proven to be one."""
        codebase = self._codebase
        roots = [
            (call.node, known)
            for call in calls(self._source, "type")
            if not call.arguments and (known := call.on_tensor(codebase)) is not False
        ]
        named = (whole_name(each).parent for each in self._source.uses(*BACKENDS))
        roots += [(each, True) for each in named if each and each.kind == "call_expression"]
        roots.sort(key=lambda each: each[0].start)
        return [(found, known) for root, known in roots if (found := starting_at(codebase, root))]

    def _examine(self, found: TypeObject, known: bool | None) -> None:
        binding = binding_of(self._codebase, found)
        use = binding.as_use() if binding else use_of(self._codebase, found)
        evidence = Evidence.PROOF if known else use.evidence
        if "toScalarType" in found.node.text[found.root.end - found.node.start :]:
            evidence = max(evidence, Evidence.LIKELY)
        if evidence is Evidence.NONE or not (found.getter or use.is_gone):
            return
        self._report(found, use, evidence)
        if binding:
            self._covered.add(binding.declared)
            if use.edits is None:
                self._dispatches(binding.variable)
        if use.edits is not None:
            parts = binding.uses if binding else [use]
            self._covered.update(each.partner.node for each in parts if each.partner)

    def _report(self, found: TypeObject, use: Use, evidence: Evidence) -> None:
        start, end = found.getter.name.start if found.getter else found.root.start, found.node.end
        if use.edits is None:
            kind = use.kind if use.kind is Kind.VARIABLE else Kind.OTHER
            self.sites[kind].append(Site(start, end))
            return
        assumes = None
        if evidence is not Evidence.PROOF and found.getter and found.getter.receiver:
            assumes = f"`{spelled(found.getter.receiver)}` is a tensor"
        self.sites[use.kind].append(Site(start, end, Fix(use.edits), assumes))

    def _dispatches(self, variable: Variable) -> None:
        """A variable that stays a type object must at least give its dtype to a dispatch."""
        for node, use in uses_of(self._codebase, variable):
            if use.kind is Kind.DISPATCH:
                fix = Fix((Edit(node.end, node.end, ".scalarType()"),))
                self.sites[Kind.DISPATCH].append(Site(node.start, node.end, fix))

    def _declarations(self) -> None:
        """Parameters, fields and other variables whose class is written out."""
        for name, declaration in self._declared_with_classes():
            if library_name(self._codebase, name) == "Type":
                self.sites[Kind.VARIABLE].append(
                    Site(name.start, name.end, fix_of_own_dispatch(name))
                )
            elif declaration.kind != "function_definition" and (
                variable := variable_in(self._codebase, declaration.field("declarator"))
            ):
                self._dispatches(variable)

    def _declared_with_classes(self) -> Iterator[tuple[Node, Node]]:
        """`at::Type` now names the types of TorchScript, so files about those are passed over."""
        is_about_jit = any(self._source.words("Type(?:Ptr|Kind)|jit|c10::Type"))
        for name in map(whole_name, self._source.uses(*CLASSES[is_about_jit:])):
            declaration = name.parent
            if not declaration or declaration.kind not in _DECLARATIONS or name in self._covered:
                continue
            meaning = library_name(self._codebase, name)
            if meaning == CLASSES[1] or (meaning == CLASSES[0] and self._is_atens(name)):
                yield name, declaration

    def _is_atens(self, name: Node) -> bool:
        if "::" in name.text:
            return name.text.lstrip(":").startswith(("at::", "torch::"))
        return not self._source.has(r"\bnamespace\s+c10\b")

    def _lookups(self) -> None:
        """`at::getType(backend, dtype)` and the context's method of that name."""
        if not any(each in self._source.code for each in LOOKUPS):
            return
        pattern = rf"(?:\b(?:at|torch)::|\bglobalContext\(\)\s*\.\s*)({'|'.join(LOOKUPS)})\s*\("
        advice = "build the options with `at::device(...).dtype(...)`"
        for match in self._source.search(pattern):
            self.sites[Kind.OTHER].append(Site(*match.span(1), advice=advice))
