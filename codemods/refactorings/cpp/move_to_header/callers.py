"""Send the uses of the methods to the new functions."""

from __future__ import annotations

from codemods.cpp import layout
from codemods.cpp.index import Use
from codemods.cpp.index.syntax import whole_name
from codemods.cpp.nodes import Node
from codemods.cpp.source import Source, Sources
from codemods.refactorings.cpp import overloads, syntax
from codemods.refactorings.cpp.move_method.names import encloses, is_unqualified
from codemods.refactorings.cpp.move_to_header.extraction import Extraction

# Functions of `std` that argument-dependent lookup would add to an unqualified call.
_FOUND_BY_ARGUMENTS = frozenset(
    """abs apply begin copy count data distance empty end equal exchange fill find format forward
    get getline invoke make_shared make_unique max merge min move next prev print reduce ref remove
    replace reverse size sort swap to_string transform unique visit""".split()  # noqa: SIM905
)


def rewrite(move: Extraction) -> dict[Source, Node]:
    """Rewrite or block each use. Gives the files that need the header, each with its first use."""
    calling: dict[Source, Node] = {}
    for old in move.renamed:
        for use in move.types.member_uses(old):
            if _is_ours(move, use) and _redirect(move, use) and not move.is_leaving(use.name):
                calling.setdefault(use.name.source, use.name)
    for name in {move.renamed[each.name] for each in move.methods}:
        _check_hiding(move, name, calling)
    return calling


def _is_ours(move: Extraction, use: Use) -> bool:
    site, name, changes = use.expression, use.name.text, move.changes
    call = syntax.call_of(site)
    if use.receiver is None:
        is_bare = site.start == use.name.start and not site.fragment.macro
        own = [each.declaration for each in move.methods if each.name == name]
        is_free = is_bare and move.index.class_at(site) is None
        is_field = call is None and site.kind == "field_expression"
        if not is_free and not is_field and overloads.viable(move.types, call, own):
            doubt = f"The class on which `{name}` is used here is unknown"
            changes.assume(site.source, site, doubt, f"it is not `{move.impl.name}`")
        return False
    if not use.members:
        cls = use.receiver.definition
        is_family = cls is not None and move.impl in (cls, *move.index.ancestors(cls))
        return is_family and not (site.start == use.name.start and name == move.renamed[name])
    reached = move.reached(use)
    moving = [each for each in reached if move.moved(each)]
    if moving and len(moving) < len(reached):
        reason = f"It is not clear whether this means an overload of `{name}` that moves"
        changes.refuse(site, reason, "Cast the arguments, or move all the overloads")
    return bool(moving)


def _redirect(move: Extraction, use: Use) -> bool:
    site, changes, name = use.expression, move.changes, use.name.text
    receiver = site.field("argument")
    if site.enclosing("using_declaration", "friend_declaration"):
        changes.refuse(site, f"This declaration names `{name}`", "Remove it")
        return False
    if receiver and syntax.has_effects(receiver):
        way = f"Evaluate it in a statement of its own, and name `{move.impl.name}` here"
        changes.refuse(site, f"`{receiver.text}` would no longer be evaluated", way)
        return False
    text = _spelling(move, move.renamed[name], site)
    edit = layout.replace(site.source, site.start, use.name.end, text)
    changes.edit(site.source, edit)
    if not move.is_leaving(site):
        changes.report(site.source, site, f"`{name}` is now the function `{text}`", [edit])
    return True


def _spelling(move: Extraction, name: str, site: Node) -> str:
    """The bare name inside the namespace, unless another function could be chosen for it."""
    index, namespace = move.index, move.namespace
    whole = f"{namespace}::{name}" if namespace else name
    rivals = [*index.lookup(name, site), *index.functions(name)]
    is_alone = name not in _FOUND_BY_ARGUMENTS and all(
        move.moved(each) or each.qualified_name == whole for each in rivals
    )
    is_inside = move.is_leaving(site) or encloses(namespace, index.namespace_at(site))
    if is_inside and is_alone and not (site.fragment.macro and namespace):
        return name
    if not namespace:
        return f"::{name}"
    first = namespace.partition("::")[0]
    is_hidden = any(each.qualified_name != first for each in index.lookup(first, site))
    return "::" * is_hidden + whole


def _check_hiding(move: Extraction, name: str, calling: dict[Source, Node]) -> None:
    """Code in the namespace that means an outer `name` would find the new function first."""
    index = move.index
    homes = {move.header.path, *(each.path for each in calling)}
    for source in index.codebase.analysis(Sources).mentioning(name):
        sees_it = not homes.isdisjoint(index.files.seen_from(source.path))
        for word in source.uses(name):
            is_inside = move.is_leaving(word) or (
                sees_it and encloses(move.namespace, index.namespace_at(word))
            )
            if is_inside and _means_something_outer(move, word):
                reason = f"The new function would hide the `{name}` that is meant here"
                move.changes.refuse(word, reason, "Qualify it, or choose another name with --as")


def _means_something_outer(move: Extraction, word: Node) -> bool:
    if word.kind not in ("identifier", "type_identifier") or not is_unqualified(word):
        return False
    found = move.index.resolve(word)
    if not found:
        return syntax.call_of(whole_name(word)) is not None
    return all(
        each.owner is None
        and each.scope != move.namespace
        and encloses(each.scope, move.namespace)
        and not each.node.enclosing("compound_statement", "parameter_list")
        for each in found
    )
