"""Clashes of the new name, and callers of the old one that cannot be seen."""

from __future__ import annotations

from codemods.cpp.index import Class, Declaration, Placeholder, Variable
from codemods.cpp.index.syntax import keywords
from codemods.cpp.nodes import Node
from codemods.refactorings.cpp import macros, syntax
from codemods.refactorings.cpp.rename_method.rename import Rename

ANOTHER_NAME = "Choose another name"
# Range loops, structured bindings, lock guards and inserters call these.
_IMPLICIT = ("begin", "end", "lock", "unlock", "try_lock", "push_back", "push_front")
_STANDARD_MACROS = ("assert", "errno", "offsetof", "stdin", "stdout", "stderr", "NULL", "EOF")
_HARMLESS_BASES = ("enable_shared_from_this", "intrusive_ptr_target")


def check(rename: Rename) -> None:
    """Block the renaming for each obstacle that does not depend on a use of the method."""
    index, first = rename.index, rename.methods[0].name_node
    relatives = dict.fromkeys(c for each in rename.holders for c in (each, *index.ancestors(each)))
    for cls in relatives:
        _check_members(rename, cls)
        _check_bases(rename, cls)
    for _, _, node in rename.mentions(rename.new):
        _check_hiding(rename, node)
    _check_pasting(rename)
    if rename.new in _STANDARD_MACROS:
        rename.changes.refuse(first, f"`{rename.new}` is a standard macro", ANOTHER_NAME)
    if rename.old in _IMPLICIT:
        doubt = f"The language and its library call `{rename.old}` without naming it"
        rename.doubt(first, doubt, f"they never do on a `{rename.cls.name}`")


def check_site(rename: Rename, node: Node, *, is_bare: bool) -> None:
    """Block the renaming if the new name would mean something else at a site."""
    index, new = rename.index, rename.new
    for path, _ in index.files.macros(new, node.source.path)[:1]:
        rename.changes.refuse(node, f"`{new}` is a macro in {path.name}", ANOTHER_NAME)
    for place in dict.fromkeys([node, *rename.expansions(node)]) if is_bare else ():
        if any(_captures(rename, each) for each in index.lookup(new, place)):
            way = f"Rename that, or write `this->{rename.old}`"
            rename.changes.refuse(place, f"A nearer `{new}` would hide the method here", way)


def _captures(rename: Rename, found: Declaration) -> bool:
    """Whether lookup meets it before the members of the method's class."""
    if found.owner:
        around = found.owner.owner or rename.index.class_at(found.owner.outer.parent or found.node)
        return found.owner not in rename.holders and around in rename.holders
    return _is_local(found)


def _is_local(found: Declaration) -> bool:
    inner = found.name_node.enclosing("compound_statement", "parameter_list")
    return isinstance(found, Placeholder) or inner is not None


def _check_members(rename: Rename, cls: Class) -> None:
    for member in [each for each in (cls, *cls.members) if each.name == rename.new][:1]:
        reason = f"`{cls.name}` has `{rename.new}` already"
        rename.changes.refuse(member.name_node, reason, ANOTHER_NAME)


def _check_bases(rename: Rename, cls: Class) -> None:
    """A base outside the project may have either name, or call the method."""
    index = rename.index
    unknown = [each for each in index.bases(cls) if not (each and each.definition)]
    known = (*_HARMLESS_BASES, *(each.qualified_name for each in rename.holders))
    if all(each and each.name.endswith(known) for each in unknown):
        return
    for method in rename.methods:
        below = method.owner and cls in (method.owner, *index.ancestors(method.owner))
        if below and "override" in keywords(method.declarator) and not index.overridden(method):
            reason = f"`{rename.old}` overrides a method of a base outside the given paths"
            rename.changes.refuse(method.name_node, reason, "Add its files, or keep the name")
            return
    doubt = f"A base of `{cls.name}` is not among the project's classes"
    rename.doubt(cls.name_node, doubt, f"it neither has nor calls `{rename.old}` or `{rename.new}`")


def _check_hiding(rename: Rename, node: Node) -> None:
    """Inside the classes, a plain use of the new name would find the method from now on."""
    index, parent = rename.index, node.parent
    is_declared = parent is not None and node in parent.fields("declarator")
    if node.text != rename.new or is_declared or not syntax.is_bare(node):
        return
    for place in rename.expansions(node):
        found = [*index.lookup(rename.new, node), *index.lookup(rename.new, place)]
        if _is_inside(rename, place) and not any(each.owner or _is_local(each) for each in found):
            what = "variable" if any(isinstance(each, Variable) for each in found) else "name"
            reason = f"The method would hide the outer {what} `{rename.new}` that is used here"
            rename.changes.refuse(place, reason, "Qualify it, or choose another name")


def _is_inside(rename: Rename, place: Node) -> bool:
    cls = rename.index.class_at(place)
    while cls and cls not in rename.holders:
        cls = rename.index.class_at(cls.node.parent) if cls.node.parent else None
    return cls is not None


def _check_pasting(rename: Rename) -> None:
    """A macro that glues the name together from pieces cannot follow."""
    for source in rename.index.files.matching("##", "##"):
        for macro in source.macros.values():
            if not macros.may_paste(source, macro, rename.old):
                continue
            for _, _, use in rename.mentions(macro.name):
                if rename.old in macros.pasted(rename.index, use):
                    doubt = f"`{macro.name}` pastes the name `{rename.old}` together"
                    rename.doubt(use, doubt, f"it is not the method of `{rename.cls.name}`")
