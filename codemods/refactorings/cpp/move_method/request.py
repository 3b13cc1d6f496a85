"""Find the two classes, the methods and the accessors that a request names."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import product

from codemods.codebase import Codebase
from codemods.cpp.index import Class, Function, Index
from codemods.cpp.inference import Types
from codemods.model import RequestError
from codemods.refactorings import lookup
from codemods.refactorings.cpp import overloads
from codemods.refactorings.cpp.changes import Changes
from codemods.refactorings.cpp.declarations import label
from codemods.refactorings.cpp.move_method import forwarders
from codemods.refactorings.cpp.move_method.holder import Holder, find_holder
from codemods.refactorings.cpp.move_method.move import Method, Move

RULE = "move-method"


def resolve_request(
    codebase: Codebase,
    argument: str,
    destination: str,
    via: str | None,
    accessors: Sequence[str],
    renamed: Mapping[str, str],
    *,
    unsafe: bool,
) -> Move:
    """The move to make, without the methods that have moved already."""
    types = codebase.analysis(Types)
    index = types.index
    owner, selectors = lookup.split_selectors(argument)
    holder = _holder(types, owner, destination, via)
    impl, handle = holder.impl, holder.handle
    present = {each.name: renamed.get(each.name, each.name) for each in selectors}
    selected = (
        each for one in selectors for each in _selected(index, holder, one, present[one.name])
    )
    methods = [
        Method(each, [each] if each.body else index.definitions(each))
        for each in dict.fromkeys(selected)
    ]
    given = dict(_accessor(index, impl, each) for each in accessors)
    arrived = {old: new for old, new in present.items() if not index.members(impl, old)}
    changes = Changes(index, RULE, unsafe=unsafe)
    move = Move(types, impl, methods, changes, handle, holder, given, arrived)
    forwarders.adopt(move)
    return move


def _holder(types: Types, owner: str, destination: str, via: str | None) -> Holder:
    """Among namesakes, the one pair of classes in which one holds the other."""
    impls, handles = (lookup.find_cpp_classes(types.index, each) for each in (owner, destination))
    found, errors = [], []
    for impl, handle in product(impls, handles):
        try:
            found.append(find_holder(types, impl, handle, via))
        except RequestError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    if len(found) > 1:
        classes = {each.impl for each in found}
        raise lookup.cpp_ambiguity(classes if len(classes) > 1 else (e.handle for e in found))
    return found[0]


def _selected(
    index: Index, holder: Holder, selector: lookup.Selector, present: str
) -> list[Function]:
    """The overloads that are yet to move. Those that have moved are called `present`."""
    impl, (name, types) = holder.impl, selector

    def matching(cls: Class, wanted: str) -> list[Function]:
        named = (each for each in cls.methods if each.name.replace(" ", "") == wanted)
        return [each for each in named if types is None or overloads.is_selected(each, types)]

    if found := matching(impl, name):
        return found
    members, where = index.members(impl, name), f"{impl.node.source.path}: `{impl.name}`"
    if members and (owner := members[0].owner) and owner is not impl:
        raise RequestError(f"{where} inherits `{name}`; name its class, `{owner.name}`")
    if members and not isinstance(members[0], Function):
        raise RequestError(f"{where} has `{name}`, but it is not a method")
    if matching(holder.handle, present):
        return []
    if members:
        known = ", ".join(f"`{label(each)}`" for each in members if isinstance(each, Function))
        raise RequestError(f"{where} has no `{name}({types})`, only {known}")
    hint = lookup.did_you_mean(name, (each.name for each in impl.methods))
    raise RequestError(f"{where} has no method `{name}`.{hint}")


def _accessor(index: Index, impl: Class, option: str) -> tuple[str, list[str]]:
    """Check one `FIELD=GETTER[,SETTER]`."""
    match = re.fullmatch(r"(\w+)=(\w+)(?:,(\w+))?", option.replace(" ", ""))
    if not match:
        raise RequestError(f"--accessor `{option}` is not of the form FIELD=GETTER[,SETTER]")
    field, *methods = filter(None, match.groups())
    known = [each for cls in (impl, *index.ancestors(impl)) for each in cls.members]
    for name, is_method in ((field, False), *((each, True) for each in methods)):
        names = [each.name for each in known if isinstance(each, Function) == is_method]
        if name not in names:
            kind, hint = "method" if is_method else "field", lookup.did_you_mean(name, names)
            raise RequestError(f"--accessor: `{impl.name}` has no {kind} `{name}`.{hint}")
    return field, methods
