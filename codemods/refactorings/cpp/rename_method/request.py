"""Find the class and the methods that a request names."""

from __future__ import annotations

from codemods.codebase import Codebase
from codemods.cpp.index import Class, Function, Index
from codemods.cpp.inference import Types
from codemods.model import RequestError
from codemods.refactorings import lookup
from codemods.refactorings.cpp import overloads
from codemods.refactorings.cpp.changes import Changes
from codemods.refactorings.cpp.declarations import label
from codemods.refactorings.cpp.rename_method.rename import Rename

RULE = "rename-method"
_KEYWORDS = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
    constinit continue decltype default delete do double dynamic_cast else enum explicit export
    extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq
    nullptr operator or or_eq private protected public register reinterpret_cast requires return
    short signed sizeof static static_assert static_cast struct switch template this thread_local
    throw true try typedef typeid typename union unsigned using virtual void volatile wchar_t while
    xor xor_eq
"""


def resolve_request(codebase: Codebase, argument: str, new: str, *, unsafe: bool) -> Rename:
    """The renaming to make, or to complete."""
    types = codebase.analysis(Types)
    index = types.index
    owner, selectors = lookup.split_selectors(argument)
    old = selectors[0].name
    _check_names(owner, old, new)
    classes = lookup.find_cpp_classes(index, owner)
    methods = [each for one in selectors for each in _selected(index, classes, one, new)]
    methods = [each for each in methods if each.name == old] or methods
    owners = [each.owner for each in methods if each.owner]
    if len({each.qualified_name for each in owners}) > 1:
        raise lookup.cpp_ambiguity(owners)
    for method in methods:  # The list grows to the whole family.
        tied = (*index.overridden(method), *index.overrides(method))
        methods += [each for each in tied if each not in methods]
    return Rename(types, owners[0], methods, old, new, Changes(index, RULE, unsafe=unsafe))


def _check_names(owner: str, old: str, new: str) -> None:
    if not (new.isidentifier() and new.isascii()) or new in _KEYWORDS.split():
        raise RequestError(f"`{new}` cannot be the name of a C++ method")
    if not old.isidentifier() or old == owner.rpartition(".")[2]:
        raise RequestError(f"`{old}` is an operator, constructor or destructor, which has no name")
    if old == new:
        raise RequestError(f"`{new}` is the method's name already")


def _selected(
    index: Index, classes: list[Class], selector: lookup.Selector, new: str
) -> list[Function]:
    """The overloads in a class and its specializations, under the old name or else the new."""
    (old, types), cls = selector, classes[0]
    methods = [method for each in classes for method in each.methods]
    fitting = [each for each in methods if types is None or overloads.is_selected(each, types)]
    if found := [each for each in fitting if each.name == old]:
        return found
    members, where = index.members(cls, old), f"{cls.node.source.path}: `{cls.name}`"
    if members and (owner := members[0].owner) and owner is not cls:
        raise RequestError(f"{where} inherits `{old}`; name its class, `{owner.name}`")
    if members and not isinstance(members[0], Function):
        raise RequestError(f"{where} has `{old}`, but it is not a method")
    if found := [each for each in fitting if each.name == new]:
        return found
    if members:
        known = ", ".join(f"`{label(each)}`" for each in members if isinstance(each, Function))
        raise RequestError(f"{where} has no `{old}({types})`, only {known}")
    hint = lookup.did_you_mean(old, (each.name for each in methods))
    raise RequestError(f"{where} has no method `{old}`.{hint}")
