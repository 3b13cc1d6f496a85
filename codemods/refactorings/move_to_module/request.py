"""Decide whether a destination is a module, and find what a request for one names."""

from __future__ import annotations

from difflib import get_close_matches

from codemods.codebase import Codebase
from codemods.model import RequestError
from codemods.python import functions
from codemods.python.classes import Class, Classes
from codemods.python.functions import Kind
from codemods.python.inference import Inference
from codemods.python.module import Module
from codemods.python.source import Function
from codemods.refactorings import lookup
from codemods.refactorings.changes import Changes
from codemods.refactorings.move_method.move import Method
from codemods.refactorings.move_method.request import RULE
from codemods.refactorings.move_to_module.extraction import Extraction
from codemods.refactorings.move_to_module.target import is_name, locate


def is_meant(codebase: Codebase, argument: str, destination: str) -> bool:
    """Whether the methods are static, and the destination is no class nor a misspelt one."""
    classes = codebase.analysis(Inference).classes
    if classes.named(destination.replace("::", ".")):
        return False
    owner, names = lookup.split_methods(argument)
    candidates = _candidates(classes, owner, names)
    finder = classes.project.finder
    exists = bool(destination.strip(".")) and finder.find(candidates[0].module.path, destination)
    bound = [
        each.name
        for cls in candidates
        for each in cls.methods
        if each.name in names and functions.kind_of(each) is not Kind.STATIC
    ]
    if bound and exists and len(candidates) == 1:
        raise RequestError(
            f"there is no class `{destination}` in the given paths, "
            f"and `{bound[0]}` is not static, so it cannot move to the module of that name"
        )
    is_static = not bound or len(candidates) > 1
    return is_static and bool(exists or not _looks_like_class(codebase, destination))


def _looks_like_class(codebase: Codebase, destination: str) -> bool:
    last = destination.rpartition(".")[2]
    is_capital = last.lstrip("_")[:1].isupper()
    alike = [e for e in lookup.class_names(codebase) if e.lstrip("_")[:1].isupper() == is_capital]
    return (is_capital and last == destination) or bool(get_close_matches(last, alike, cutoff=0.8))


def _candidates(classes: Classes, owner: str, names: list[str]) -> list[Class]:
    found = lookup.find_classes(classes, owner)
    return [each for each in found if any(m.name in names for m in each.methods)] or found


def resolve_request(
    codebase: Codebase, argument: str, destination: str, name: str | None, *, unsafe: bool
) -> Extraction:
    """The move to make, in a view of the project that has the new files."""
    owner, requested = lookup.split_methods(argument)
    if name is not None and not is_name(name):
        raise RequestError(f"--as `{name}` is not a name that a function can have")
    inference = codebase.analysis(Inference)
    impl = _only_class(inference.classes, owner, requested)
    target = locate(inference.project, impl.module, destination)
    if target.missing:
        inference = codebase.with_texts(target.missing).analysis(Inference)
        impl = _only_class(inference.classes, owner, requested)
    changes = Changes(inference.project, RULE, unsafe=unsafe)
    for path in target.missing:
        changes.create(inference.project.module(path))
    names = {each: name or each for each in requested}
    extraction = Extraction(inference, impl, [], changes, target, names)
    for old, new in names.items():
        if new.startswith("__") and not new.endswith("__"):
            raise RequestError(f"classes could not call `{new}`; give it another name with --as")
        if definitions := impl.functions(functions.mangle(impl.name, old)):
            extraction.methods.append(Method(old, definitions))
        elif inference.classes.owner(impl, old) or not _defines(extraction.destination, new):
            raise lookup.missing_method(inference.classes, impl, old)
    return extraction


def _only_class(classes: Classes, owner: str, names: list[str]) -> Class:
    found = _candidates(classes, owner, names)
    if len(found) > 1:
        raise lookup.ambiguity(classes, found)
    return found[0]


def _defines(module: Module, name: str) -> bool:
    return any(isinstance(each.node, Function) for each in module.globals.get(name, ()))
