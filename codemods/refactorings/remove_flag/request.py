"""Turn `FUNCTION.PARAMETER=VALUE` into a parameter of the project and a constant."""

from __future__ import annotations

import ast
import re
from difflib import get_close_matches

from codemods.model import RequestError
from codemods.python.classes import Classes
from codemods.python.functions import Kind
from codemods.python.module import SUFFIXES
from codemods.refactorings.lookup import did_you_mean
from codemods.refactorings.remove_flag import definitions
from codemods.refactorings.remove_flag.definitions import Definition, Slot
from codemods.refactorings.remove_flag.markers import Constant, constant

_FORM = re.compile(r"\s*((?:[^\W\d]\w*\.)+)([^\W\d]\w*)\s*=(.+)", re.DOTALL)
_WORDS = {"true": "True", "false": "False", "none": "None"}
_HEADER = r"\b(?:def|class)\s+"
_TYPO = 0.85
"""How alike two names must be for one to count as a slip of the pen for the other."""


def split(argument: str) -> tuple[str, str, Constant]:
    """The function, the parameter and the value."""
    match = _FORM.fullmatch(argument)
    if not match:
        raise RequestError(f"`{argument}` is not of the form FUNCTION.PARAMETER=VALUE")
    text = match[3].strip()
    try:
        value = constant(ast.parse(_WORDS.get(text.lower(), text), mode="eval").body)
    except (SyntaxError, ValueError):
        value = None
    if value is None:
        raise RequestError(
            f"`{text}` is not an immutable Python literal, such as True, None, 2 or 'fast'. "
            "The quotes of a string must get past the shell"
        )
    return match[1][:-1], match[2], value


def find_slot(classes: Classes, function: str, name: str) -> Slot:
    """The parameter. It may be gone already, unless its name looks like a misspelt one."""
    definition = _find_function(classes, function)
    known = [each.name for each in definition.parameters]
    near = get_close_matches(name, known, 1, _TYPO) or [
        e for e in known if sorted(e) == sorted(name)
    ]
    if name not in known and near:
        raise RequestError(f"`{function}` has no parameter `{name}`. Did you mean `{near[0]}`?")
    parameter = definition.parameter(name)
    if parameter and parameter.position == 0 and definition.kind is not Kind.STATIC:
        raise RequestError(f"`{name}` is the receiver of `{function}`, not a flag")
    return definition.slot(name)


def _find_function(classes: Classes, function: str) -> Definition:
    found = _candidates(classes, function)
    holder, _, last = function.rpartition(".")
    if not found and holder:  # An inherited method, or the constructor of a dataclass.
        for cls in classes.named(holder):
            owner = classes.owner(cls, last)
            if last == "__init__":
                found.append(Definition(cls.module, cls.node, classes))
            elif owner and owner.functions(last):
                found.append(Definition(owner.module, owner.functions(last)[-1], classes))
    if not found:
        namesakes = [_short_name(each) for each in _candidates(classes, last)]
        hint = (
            did_you_mean(function, namesakes)
            if namesakes
            else did_you_mean(last, _defined_names(classes))
        )
        raise RequestError(f"there is no function or class `{function}` in the given paths.{hint}")
    if len(found) > 1:
        places = sorted(f"{_full_name(each)} ({each.module.path})" for each in found)
        raise RequestError(f"several definitions fit; qualify the name: {', '.join(places)}")
    if not (isinstance(found[0].node, ast.ClassDef) and found[0].cls):
        return found[0]
    if definition := definitions.constructor(classes, found[0].cls):
        return definition
    raise RequestError(f"`{function}` has no `__init__` in the project, and is no dataclass")


def _short_name(definition: Definition) -> str:
    return ".".join(definitions.qualified(definition.module, definition.node))


def _full_name(definition: Definition) -> str:
    return f"{definition.module.name}.{_short_name(definition)}"


def _candidates(classes: Classes, function: str) -> list[Definition]:
    """The definitions that the name fits best: in full, through a re-export, or by its end."""
    project, last = classes.project, function.rpartition(".")[2]
    every = {
        (module.path, definitions.qualified(module, node)): Definition(module, node, classes)
        for module in project.matching(last, rf"{_HEADER}{last}\b")
        if not (module.is_stub and module.path.with_suffix(".py").exists())
        for node in definitions.owners(module)
        if node.name == last
    }.values()
    return (
        [each for each in every if function in (_short_name(each), _full_name(each))]
        or [each for each in every if _full_name(each).endswith(f".{function}")]
        or [e for e in every if (s := project.lookup(e.module, function)) and s.node is e.node]
    )


def _defined_names(classes: Classes) -> list[str]:
    codebase = classes.project.codebase
    texts = (codebase.text(path) for path in codebase.paths if path.suffix in SUFFIXES)
    return [name for text in texts for name in re.findall(rf"{_HEADER}(\w+)", text)]
