"""Turn the names on a command line into classes and methods, or into a helpful error."""

from __future__ import annotations

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from codemods.codebase import Codebase
from codemods.cpp import suffixes
from codemods.cpp.index import Class as CppClass
from codemods.cpp.index import Index
from codemods.model import Language, RequestError
from codemods.python import functions
from codemods.python.classes import Class, Classes
from codemods.python.inference import Inference
from codemods.python.module import SUFFIXES
from codemods.refactorings.cpp import overloads

_CLASS_HEADER = r"(?m)^[ \t]*class[ \t]+(\w+)"
_CPP_CLASS_HEADER = r"\b(?:class|struct)\s+(?:[A-Z0-9_]+\s+)?(\w+)\s*(?:final\s*)?[:{]"
_SELECTOR = re.compile(
    r"(?P<scope>(?:::)?(?:\w+(?:\.|::))*)"
    r"(?P<name>operator\b\s*(?:\(\)|[^(]+)|~?[^\W\d]\w*)\s*(?:\((?P<types>.*)\))?"
)


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence with the nearest known name, or nothing."""
    return "".join(f" Did you mean `{each}`?" for each in get_close_matches(name, set(known), 1))


class Selector(NamedTuple):
    """`METHOD` or `METHOD(TYPES)`."""

    name: str
    types: str | None


def split_selectors(argument: str) -> tuple[str, list[Selector]]:
    """Split `CLASS.METHOD[(TYPES)][,...]`, where `::` may stand for a dot. The class has dots."""
    malformed = RequestError(f"`{argument}` is not of the form CLASS.METHOD[,METHOD...]")
    owner, selectors = "", []
    for part in _outside_parentheses(argument):
        match = _SELECTOR.fullmatch(part.strip())
        scope = match["scope"].replace("::", ".").strip(".") if match else ""
        owner = owner or scope
        if not match or not owner or scope not in ("", owner):
            raise malformed
        selectors.append(Selector(match["name"].replace(" ", ""), match["types"]))
    return owner, list(dict.fromkeys(selectors))


def _outside_parentheses(argument: str) -> list[str]:
    """Split at the commas that no parenthesis holds."""
    parts: list[str] = []
    for piece in argument.split(","):
        is_open = parts and parts[-1].count("(") > parts[-1].count(")")
        parts.append(f"{parts.pop()},{piece}" if is_open else piece)
    return parts


def split_methods(argument: str) -> tuple[str, list[str]]:
    """Split `CLASS.METHOD[,METHOD...]` for Python, which has no overloads to select."""
    owner, selectors = split_selectors(argument)
    if any(each.types is not None or not each.name.isidentifier() for each in selectors):
        raise RequestError(f"`{argument}` is not of the form CLASS.METHOD[,METHOD...]")
    return owner, [each.name for each in selectors]


def language_of(codebase: Codebase, owner: str, *others: str) -> Language:
    """The language in which the given paths define a class. The others settle a tie."""
    defining = [_languages(codebase, each) for each in (owner, *others)]
    found = set.intersection(*defining) or defining[0]
    if len(found) > 1:
        raise RequestError(
            f"both Python and C++ files define `{owner}`; give the paths of one language only"
        )
    has_python = any(path.suffix in SUFFIXES for path in codebase.paths)
    is_cpp = any(path.suffix in suffixes.SUFFIXES for path in codebase.paths) and not has_python
    return next(iter(found), Language.CPP if is_cpp else Language.PYTHON)


def _languages(codebase: Codebase, name: str) -> set[Language]:
    name = name.replace("::", ".")
    last = name.rpartition(".")[2]
    files = list(codebase.matching(last, rf"\b(?:class|struct)\b[^;(]*?\b{re.escape(last)}\b"))
    is_python = any(path.suffix in SUFFIXES for path in files)
    is_cpp = any(path.suffix in suffixes.SUFFIXES for path in files)
    if is_python and is_cpp:
        is_python = bool(codebase.analysis(Inference).classes.named(name))
        is_cpp = bool(codebase.analysis(Index).classes(name.replace(".", "::").lstrip(":")))
    return {each for each, is_in in ((Language.PYTHON, is_python), (Language.CPP, is_cpp)) if is_in}


def defines(codebase: Codebase, owner: str, selector: Selector) -> bool | None:
    """Whether a class, in either language, has a method of its own. None if there is no class."""
    if language_of(codebase, owner) is Language.PYTHON:
        classes = codebase.analysis(Inference).classes.named(owner)
        found = [functions.mangle(cls.name, selector.name) in cls.members for cls in classes]
    else:
        found = [
            any(
                each.name == selector.name
                and (selector.types is None or overloads.is_selected(each, selector.types))
                for each in cls.methods
            )
            for cls in codebase.analysis(Index).classes(owner.replace(".", "::"))
        ]
    return any(found) if found else None


def find_classes(classes: Classes, name: str) -> list[Class]:
    """The classes that a name may mean: at least one."""
    name = name.replace("::", ".")
    if found := classes.named(name):
        return found
    hint = did_you_mean(name.rpartition(".")[2], class_names(classes.project.codebase))
    raise RequestError(f"there is no class `{name}` in the given paths.{hint}")


def class_names(codebase: Codebase) -> set[str]:
    """The names of all Python classes, found without parsing."""
    return {
        each
        for path in codebase.matching("class", _CLASS_HEADER)
        if path.suffix in SUFFIXES
        for each in re.findall(_CLASS_HEADER, codebase.text(path))
    }


def missing_method(classes: Classes, cls: Class, name: str) -> RequestError:
    """The error for a method that a class does not define."""
    where = f"{cls.module.path}: `{cls.name}`"
    owner = classes.owner(cls, name)
    if owner == cls:
        return RequestError(f"{where} has `{name}`, but it is not defined with `def`")
    if owner:
        return RequestError(f"{where} inherits `{name}`; name its class, `{owner.name}`")
    hint = did_you_mean(name, (each.name for each in cls.methods))
    return RequestError(f"{where} has no method `{name}`.{hint}")


def ambiguity(classes: Classes, candidates: Iterable[Class]) -> RequestError:
    """The error for a name that fits several classes."""
    return _several(f"{classes.symbol(each).name} ({each.module.path})" for each in candidates)


def find_cpp_classes(index: Index, name: str) -> list[CppClass]:
    """The C++ classes that a name may mean: at least one."""
    name = name.replace(".", "::").lstrip(":")
    if found := index.classes(name):
        return found
    codebase = index.codebase
    known = (
        each
        for path in codebase.paths
        if path.suffix in suffixes.SUFFIXES
        for each in re.findall(_CPP_CLASS_HEADER, codebase.text(path))
    )
    hint = did_you_mean(name.rpartition("::")[2], known)
    raise RequestError(f"there is no class `{name}` in the given paths.{hint}")


def cpp_ambiguity(candidates: Iterable[CppClass]) -> RequestError:
    """The error for a name that fits several C++ classes."""
    return _several(f"{each.qualified_name} ({each.node.source.path})" for each in candidates)


def _several(places: Iterable[str]) -> RequestError:
    return RequestError(f"several classes fit; qualify the name: {', '.join(sorted(set(places)))}")
