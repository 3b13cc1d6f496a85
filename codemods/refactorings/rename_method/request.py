"""Find the class and the method that a request names."""

from __future__ import annotations

import keyword
import unicodedata

from codemods.codebase import Codebase
from codemods.model import RequestError
from codemods.python import functions
from codemods.python.classes import Class, Classes
from codemods.python.inference import Inference
from codemods.refactorings import lookup
from codemods.refactorings.changes import Changes
from codemods.refactorings.rename_method.family import Family
from codemods.refactorings.rename_method.rename import Rename

RULE = "rename-method"


def resolve_request(codebase: Codebase, argument: str, new: str, *, unsafe: bool) -> Rename:
    """The renaming to make, or to complete."""
    inference = codebase.analysis(Inference)
    owner, (old,) = lookup.split_methods(argument)
    new = unicodedata.normalize("NFKC", new)  # As the compiler reads it.
    if not new.isidentifier() or keyword.iskeyword(new) or new == "__debug__":
        raise RequestError(f"`{new}` cannot be the name of a Python method")
    cls = _class(inference.classes, owner, old, new)
    names = functions.mangle(cls.name, old), functions.mangle(cls.name, new)
    if names[0] == names[1]:
        raise RequestError(f"`{new}` is the method's name already")
    is_done = not _defines(cls, old)
    if is_done and (inference.classes.owner(cls, names[0]) or not _defines(cls, new)):
        raise lookup.missing_method(inference.classes, cls, old)
    family = Family(inference.classes, cls, names[is_done])
    changes = Changes(inference.project, RULE, unsafe=unsafe)
    return Rename(inference, cls, family, old, new, is_done, changes)


def _defines(cls: Class, name: str) -> bool:
    """Whether the class's body has a `def` of the name, or gives it to a method or property."""
    name = functions.mangle(cls.name, name)
    values = (cls.module.assigned_value(each) for each in cls.members.get(name, ()))
    makers = {"property", "staticmethod", "classmethod", *(each.name for each in cls.methods)}
    return bool(cls.functions(name)) or any(
        each and functions.last_name(each) in makers and cls.module.scopes.around(each).is_class
        for each in values
    )


def _class(classes: Classes, owner: str, old: str, new: str) -> Class:
    """Among namesakes, the one class with the method under either name."""
    named = lookup.find_classes(classes, owner)
    fitting = [each for each in named if _defines(each, old) or _defines(each, new)]
    if len(fitting) > 1:
        raise lookup.ambiguity(classes, fitting)
    return (fitting or named)[0]
