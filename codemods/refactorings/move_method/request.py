"""Find the two classes and the methods that a request names."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import product

from codemods.codebase import Codebase
from codemods.model import RequestError
from codemods.python import functions
from codemods.python.classes import Class
from codemods.python.inference import Inference
from codemods.refactorings import lookup
from codemods.refactorings.changes import Changes
from codemods.refactorings.move_method import forwarders
from codemods.refactorings.move_method.holder import Holder, find_holder
from codemods.refactorings.move_method.move import Method, Move

RULE = "move-method"


def resolve_request(
    codebase: Codebase,
    argument: str,
    destination: str,
    via: str | None,
    renamed: Mapping[str, str],
    *,
    unsafe: bool,
) -> Move:
    """The move to make."""
    inference = codebase.analysis(Inference)
    owner, names = lookup.split_methods(argument)
    impl, handle, holder = _pair(inference, owner, destination, names, via)
    changes = Changes(inference.project, RULE, unsafe=unsafe)
    methods, arrived = [], {}
    for name in names:
        if definitions := impl.functions(functions.mangle(impl.name, name)):
            methods.append(Method(name, definitions))
        elif _has_moved(inference, impl, handle, name, renamed.get(name, name)):
            arrived[name] = renamed.get(name, name)
        else:
            raise lookup.missing_method(inference.classes, impl, name)
    move = Move(inference, impl, methods, changes, handle, holder, arrived)
    for method in methods:
        forwarders.adopt(move, method)
    return move


def _pair(
    inference: Inference, owner: str, destination: str, names: list[str], via: str | None
) -> tuple[Class, Class, Holder]:
    """Among namesakes, the one pair of classes in which one holds the other."""
    classes = inference.classes
    impls = lookup.find_classes(classes, owner)
    impls = [each for each in impls if any(m.name in names for m in each.methods)] or impls
    pairs, errors = [], []
    for impl, handle in product(impls, lookup.find_classes(classes, destination)):
        try:
            pairs.append((impl, handle, find_holder(inference, impl, handle, via)))
        except RequestError as error:
            errors.append(error)
    if not pairs:
        raise errors[0]
    pairs = [each for each in pairs if each[2].proven] or pairs
    if len(pairs) > 1:
        side = 0 if len({each[0] for each in pairs}) > 1 else 1
        raise lookup.ambiguity(classes, ((each[0], each[1])[side] for each in pairs))
    return pairs[0]


def _has_moved(inference: Inference, impl: Class, handle: Class, name: str, new: str) -> bool:
    gone = not inference.classes.owner(impl, functions.mangle(impl.name, name))
    return gone and bool(handle.functions(functions.mangle(handle.name, new)))
