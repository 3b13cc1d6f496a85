"""What a name in a macro's body stands for, judged by the places where the macro is used."""

from __future__ import annotations

from collections.abc import Iterator

from codemods.codebase import Codebase
from codemods.cpp import layout
from codemods.cpp.index import Declaration, Index, Variable
from codemods.cpp.inference import Types
from codemods.cpp.inference.tensors import is_tensor, is_tensor_type
from codemods.cpp.nodes import Node
from codemods.cpp.source import Macro, Source, Sources

_Verdicts = frozenset[bool | None]


class MacroArguments:
    """Get the shared instance with `codebase.analysis(MacroArguments)`."""

    def __init__(self, codebase: Codebase) -> None:
        self._codebase = codebase
        self._index = codebase.analysis(Index)
        self._known: dict[tuple[Source, Macro, str], _Verdicts] = {}

    def is_tensor(self, name: Node) -> bool | None:
        """True if a parameter or free name is a tensor at every use, False if it is not at one."""
        verdicts = self._verdicts(name)
        if False in verdicts:
            return False
        return True if verdicts == {True} else None

    def _verdicts(self, name: Node) -> _Verdicts:
        macro = name.fragment.macro
        if not macro or name.kind != "identifier" or _variables(self._index.resolve(name)):
            return frozenset([None])
        return self._at_uses(name.source, macro, name.text)

    def _at_uses(self, home: Source, macro: Macro, word: str) -> _Verdicts:
        key = home, macro, word
        if key not in self._known:
            self._known[key] = frozenset()
            found = (self._at(use, macro, word) for use in self._uses(home, macro))
            self._known[key] = frozenset().union(*found)
        return self._known[key]

    def _uses(self, home: Source, macro: Macro) -> Iterator[Node]:
        """The mentions in the files that see this definition."""
        for source in self._codebase.analysis(Sources).using(macro.name):
            if (home.path, macro) in self._index.files.macros(macro.name, source.path):
                yield from source.uses(macro.name)

    def _at(self, use: Node, macro: Macro, word: str) -> _Verdicts:
        if macro.parameters and word in macro.parameters:
            given, position = _arguments(use), macro.parameters.index(word)
            if position >= len(given):
                return frozenset([None])
            argument = given[position]
            while argument.kind == "parenthesized_expression" and argument.children:
                argument = argument.children[0]
            known = is_tensor(self._codebase, argument)
            return self._verdicts(argument) if known is None else frozenset([known])
        if variables := _variables(self._index.lookup(word, use)):
            types = map(self._codebase.analysis(Types).of_variable, variables)
            return frozenset(is_tensor_type(self._codebase, each) for each in types)
        outer = use.fragment.macro
        if outer and word not in (outer.parameters or ()):
            return self._at_uses(use.source, outer, word)
        return frozenset([None])


def _variables(declarations: list[Declaration]) -> list[Variable]:
    return [each for each in declarations if isinstance(each, Variable)]


def _arguments(use: Node) -> list[Node]:
    """The arguments that are whole expressions: those before any that the parser gave up on."""
    call = use.parent
    given = layout.arguments(call) if call and call.kind == "call_expression" else []
    broken = [at for at, each in enumerate(given) if each.is_broken]
    return given[: min(broken, default=len(given))]
