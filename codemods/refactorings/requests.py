"""The refactorings, as a command line or a plan asks for them.

Each imports its code only when it is performed. One that is already done changes nothing.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass

from codemods.codebase import Codebase
from codemods.model import Language, Outcome, RequestError


class Request(ABC):
    """One refactoring with its arguments."""

    @abstractmethod
    def perform(self, codebase: Codebase, *, unsafe: bool) -> Outcome:
        """The change, or what blocks it. Raises `RequestError` and `SourceError`."""

    @abstractmethod
    def traces(self) -> list[str]:
        """Pieces of text, one of which a file with a use is likely to hold."""


@dataclass(frozen=True)
class MoveMethod(Request):
    """`move-method`."""

    method: str
    to: str
    via: str | None = None
    accessors: tuple[str, ...] = ()
    name: str | None = None
    """`--as`."""
    renamed: tuple[tuple[str, str], ...] = ()
    """The methods that have moved to the class and then got another name, with that name."""

    def perform(self, codebase: Codebase, *, unsafe: bool) -> Outcome:
        """Move the methods in the language that defines their class."""
        from codemods.refactorings import lookup, move_to_module
        from codemods.refactorings.cpp import move_to_header
        from codemods.refactorings.cpp.move_method import move_method as in_cpp
        from codemods.refactorings.move_method import move_method as in_python

        owner, request = lookup.split_selectors(self.method)[0], (codebase, self.method, self.to)
        if move_to_header.is_meant(codebase, owner, self.to):
            self._check_options_for_file()
            return move_to_header.move(*request, name=self.name, unsafe=unsafe)
        is_cpp = lookup.language_of(codebase, owner, self.to) is Language.CPP
        if not is_cpp and move_to_module.is_meant(*request):
            self._check_options_for_file()
            return move_to_module.move(*request, name=self.name, unsafe=unsafe)
        if self.name:
            self._reject_name(codebase, is_cpp=is_cpp)
        if is_cpp:
            return in_cpp(
                *request,
                via=self.via,
                accessors=self.accessors,
                renamed=dict(self.renamed),
                unsafe=unsafe,
            )
        if self.accessors:
            raise RequestError(f"--accessor is for C++, but `{owner}` is not a C++ class")
        return in_python(*request, via=self.via, renamed=dict(self.renamed), unsafe=unsafe)

    def _check_options_for_file(self) -> None:
        from codemods.refactorings.lookup import split_selectors

        if self.via or self.accessors:
            raise RequestError(f"--via and --accessor need a class, but `{self.to}` is none")
        if self.name is not None and len({e.name for e in split_selectors(self.method)[1]}) > 1:
            raise RequestError("--as names one function; move the methods one at a time")

    def _reject_name(self, codebase: Codebase, *, is_cpp: bool) -> None:
        """`--as` with a class. A misspelt class is the more useful error."""
        from codemods.cpp.index import Index
        from codemods.python.inference import Inference
        from codemods.refactorings import lookup

        if is_cpp:
            lookup.find_cpp_classes(codebase.analysis(Index), self.to)
        else:
            lookup.find_classes(codebase.analysis(Inference).classes, self.to)
        raise RequestError(
            f"--as is for a move to a module or header, but `{self.to}` is a class; "
            "move the method, then use rename-method"
        )

    def traces(self) -> list[str]:
        """The methods as members."""
        return _as_members(self.method)


@dataclass(frozen=True)
class RenameMethod(Request):
    """`rename-method`."""

    method: str
    to: str

    def perform(self, codebase: Codebase, *, unsafe: bool) -> Outcome:
        """Rename the method in the language that defines its class."""
        from codemods.refactorings import lookup
        from codemods.refactorings.cpp.rename_method import rename_method as in_cpp
        from codemods.refactorings.rename_method import rename_method as in_python

        owner, selectors = lookup.split_selectors(self.method)
        if len({each.name for each in selectors}) > 1:
            raise RequestError(f"`{self.method}` names several methods; rename one at a time")
        rename = in_cpp if lookup.language_of(codebase, owner) is Language.CPP else in_python
        return rename(codebase, self.method, self.to, unsafe=unsafe)

    def traces(self) -> list[str]:
        """The method as a member."""
        return _as_members(self.method)


@dataclass(frozen=True)
class RemoveFlag(Request):
    """`remove-flag`."""

    flag: str

    def perform(self, codebase: Codebase, *, unsafe: bool) -> Outcome:
        """Fix the parameter to its value."""
        from codemods.refactorings.remove_flag import remove_flag

        return remove_flag(codebase, self.flag, unsafe=unsafe)

    def traces(self) -> list[str]:
        """The flag as a keyword, and a call of its function."""
        from codemods.refactorings.remove_flag.request import split

        function, name, _ = split(self.flag)
        return [f"{name}=", function.removesuffix(".__init__").rpartition(".")[2] + "("]


@dataclass(frozen=True)
class MoveUnwrap(Request):
    """`move-unwrap`."""

    function: str
    caller: str
    callees: tuple[str, ...]

    def perform(self, codebase: Codebase, *, unsafe: bool) -> Outcome:
        """Move the conversion."""
        from codemods.refactorings.move_unwrap import move_unwrap

        return move_unwrap(codebase, self.function, self.caller, self.callees, unsafe=unsafe)

    def traces(self) -> list[str]:
        """Calls of the callees."""
        return [each.removesuffix(".__call__").rpartition(".")[2] + "(" for each in self.callees]


def _as_members(methods: str) -> list[str]:
    from codemods.refactorings.lookup import split_selectors

    return [sign + each.name for each in split_selectors(methods)[1] for sign in (".", "->", "::")]
