"""Turn the names on a command line into classes and methods, or into a helpful error."""

from __future__ import annotations

import re
from collections.abc import Iterable
from difflib import get_close_matches

from codemods.model import RequestError
from codemods.python.classes import Class, Classes
from codemods.python.module import SUFFIXES

_CLASS_HEADER = r"(?m)^[ \t]*class[ \t]+(\w+)"


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence with the nearest known name, or nothing."""
    return "".join(f" Did you mean `{each}`?" for each in get_close_matches(name, set(known), 1))


def split_methods(argument: str) -> tuple[str, list[str]]:
    """Split `CLASS.METHOD[,METHOD...]`."""
    first, *others = argument.replace("::", ".").split(",")
    owner, _, name = first.strip().rpartition(".")
    names = [name, *(each.strip().removeprefix(f"{owner}.") for each in others)]
    if not all(each.isidentifier() for each in (*owner.split("."), *names)):
        raise RequestError(f"`{argument}` is not of the form CLASS.METHOD[,METHOD...]")
    return owner, list(dict.fromkeys(names))


def find_classes(classes: Classes, name: str) -> list[Class]:
    """The classes that a name may mean: at least one."""
    name = name.replace("::", ".")
    if found := classes.named(name):
        return found
    codebase = classes.project.codebase
    known = (
        each
        for path in codebase.matching("class", _CLASS_HEADER)
        if path.suffix in SUFFIXES
        for each in re.findall(_CLASS_HEADER, codebase.text(path))
    )
    hint = did_you_mean(name.rpartition(".")[2], known)
    raise RequestError(f"there is no class `{name}` in the given paths.{hint}")


def ambiguity(classes: Classes, candidates: Iterable[Class]) -> RequestError:
    """The error for a name that fits several classes."""
    places = sorted({f"{classes.symbol(each).name} ({each.module.path})" for each in candidates})
    return RequestError(f"several classes fit; qualify the name: {', '.join(places)}")
