"""What the written names stand for, and which of them play the roles in the settings."""

from __future__ import annotations

import re

from codemods.cpp.index import Alias, Class, Declaration, Function, Index, Type
from codemods.cpp.nodes import Node
from codemods.cpp.source import Sources

_INHERITING = re.compile(r"\busing\b[\w\s:]*?\b(\w+)\s*::\s*\1\s*;")


class ObstacleError(Exception):
    """Why a site has no fix. It follows "but"."""


def last(name: str) -> str:
    """A qualified name without its qualifiers."""
    return name.rpartition("::")[2]


def scope_of(name: str) -> str:
    """The qualifiers of a name."""
    return name.rpartition("::")[0]


def is_within(inner: str, outer: str) -> bool:
    """Whether a scope is another, or lies in it."""
    return not outer or f"{inner}::".startswith(f"{outer}::")


def fits(name: str, setting: str) -> bool:
    """Whether a qualified name ends with a name from the settings."""
    return f"::{name}".endswith("::" + setting.replace(".", "::"))


def is_called(found: Type | None, setting: str) -> bool:
    """Whether a type has a name from the settings."""
    return found is not None and any(fits(x, setting) for x in (found.name, *found.alternatives))


def inherits_constructors(cls: Class) -> bool:
    """Whether it says `using Base::Base;`."""
    return cls.body is not None and _INHERITING.search(code_of(cls.body)) is not None


def constructors(index: Index, cls: Class) -> list[Function]:
    """Its own, and those that it inherits from classes of the project."""
    family = (cls, *index.ancestors(cls)) if inherits_constructors(cls) else (cls,)
    return [each for owner in family for each in owner.methods if each.name == owner.name]


def code_of(node: Node) -> str:
    """The text of a node without comments and the contents of literals."""
    return node.source.code[node.start : node.end]


def statements(function: Function) -> list[str]:
    """The code of the statements of a definition that do something at run time."""
    body = function.body.children if function.body else []
    return [code_of(each) for each in body if each.kind != "static_assert_declaration"]


def type_of(index: Index, name: Node) -> Type | None:
    """The type that a name stands for. In a macro, that is decided where the macro is used."""
    macro, written = name.fragment.macro, code_of(name)
    if macro and re.fullmatch(r"\w+", written) and written not in (macro.parameters or ()):
        sources = index.codebase.analysis(Sources).using(macro.name)
        seeing = (each for each in sources if name.source.path in index.files.seen_from(each.path))
        uses = (use for each in seeing for use in each.uses(macro.name) if not use.fragment.macro)
        meanings = {_as_type(index, each) for use in uses for each in index.lookup(written, use)}
        if meanings:
            return meanings.pop() if len(meanings) == 1 else None
    return index.type_named(name)


def _as_type(index: Index, declaration: Declaration) -> Type | None:
    if isinstance(declaration, Class):
        return index.type_named(declaration.name_node)
    return index.declared_type(declaration) if isinstance(declaration, Alias) else None
