"""What macros do out of sight."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from codemods.cpp import layout
from codemods.cpp.index import Index
from codemods.cpp.nodes import Node
from codemods.cpp.source import Macro, Source, Sources
from codemods.refactorings.cpp import syntax

_CHAIN = re.compile(r"\w+(?:\s*##\s*\w+)+")
_FREE_WORD = re.compile(r"(\.|->|::|#)?\s*\b([A-Za-z_]\w*)\b(?=(\s*##)?)")
_DECLARED = re.compile(
    r"\b(?!return|else|do|throw|case|delete)\w+[\s&*]+(\w+)\s*(?:=(?!=)|[;{:](?!:))"
)


def _definitions(index: Index, name: str, within: Path) -> Iterator[tuple[Macro, str]]:
    sources = index.codebase.analysis(Sources)
    for path, macro in index.files.macros(name, within):
        yield macro, sources[path].code[macro.body : macro.directive.end]


def hidden_names(index: Index, use: Node) -> set[str]:
    """The unqualified names that a macro, and those that it uses, put where it is expanded."""
    return names_in(index, use.text, use.source.path) | set(pasted(index, use))


def names_in(index: Index, name: str, within: Path) -> set[str]:
    """The same but for pasted words, for a macro's name in some file."""
    pending, found = [name], set[str]()
    while pending:
        for macro, body in _definitions(index, pending.pop(), within):
            words = {word for before, word, after in _FREE_WORD.findall(body) if not before + after}
            words -= {*(macro.parameters or ()), *_DECLARED.findall(body), *found}
            found |= words
            pending += words
    return found


def may_paste(source: Source, macro: Macro, word: str) -> bool:
    """Whether some arguments could make the macro glue this word together."""
    parameters = macro.parameters or ()
    return any(
        all(each in word or each in parameters for each in re.findall(r"\w+", chain))
        for chain in _CHAIN.findall(source.code, macro.body, macro.directive.end)
    )


def only_passes_this(index: Index, use: Node) -> bool:
    """Whether each `this` that a macro brings is a whole argument, as for an error's origin."""
    return not any(
        re.search(r"\bthis\b", re.sub(r"(?:\w[\s\\]*\(|,)[\s\\]*this[\s\\]*[,)]", "", body))
        for name in (use.text, *hidden_names(index, use))
        for _, body in _definitions(index, name, use.source.path)
    )


def pasted(index: Index, use: Node) -> Iterator[str]:
    """The words that it glues together from its arguments."""
    call = syntax.call_of(use)
    given = [each.text for each in layout.arguments(call)] if call else []
    for macro, body in _definitions(index, use.text, use.source.path):
        values = dict(zip(macro.parameters or (), given, strict=False))
        for chain in _CHAIN.findall(body):
            yield "".join(values.get(each, each) for each in re.findall(r"\w+", chain))


def _treats(index: Index, use: Node, position: int, pattern: str) -> bool:
    """Whether a pattern, with `@` for the parameter at a position, fits a macro's body."""
    return any(
        re.search(pattern.replace("@", rf"\b{re.escape(parameter)}\b"), body)
        for macro, body in _definitions(index, use.text, use.source.path)
        for parameter in (macro.parameters or ())[position : position + 1]
    )


def assigns(index: Index, use: Node, position: int) -> bool:
    """Whether a macro changes one of its arguments."""
    return _treats(index, use, position, r"(?:\+\+|--)[\s(]*@|@[\s)]*(?:\+\+|--|[-+*/|&^%]?=(?!=))")


def wants_a_word(index: Index, name: Node) -> bool:
    """Whether a name is a macro's whole argument, which it pastes or uses as a member's name."""
    return _takes(index, name, r"(?:##|\.|->|::)\s*@|@\s*##")


def makes_a_member(index: Index, name: Node) -> bool:
    """Whether a name is a macro's whole argument, which it calls as a method."""
    return _takes(index, name, r"(?:\.|->)\s*@\s*[(<]")


def _takes(index: Index, name: Node, pattern: str) -> bool:
    """In a class's body, a macro's use parses as a declaration with parameters."""
    own = name.parent if name.parent and name.parent.kind == "parameter_declaration" else name
    listed = own.parent
    if not listed or not listed.parent or listed.kind not in ("argument_list", "parameter_list"):
        return False
    macro = listed.parent.field("function") or listed.parent.field("declarator")
    return macro is not None and _treats(index, macro, listed.children.index(own), pattern)
