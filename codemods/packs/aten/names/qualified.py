"""Find the uses of PyTorch's names, however they are qualified."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from codemods.codebase import Codebase
from codemods.cpp.index import Index, Using
from codemods.cpp.source import Source
from codemods.cpp.upgrade import Example, Site, Status, Upgrade
from codemods.model import Edit
from codemods.packs.aten.names import project
from codemods.packs.aten.names.words import NEEDS_NO_PARSE, Word, words

_VISIBLE_IN = {"c10": ("c10", "at", "torch"), "at": ("at", "torch"), "torch": ("torch",)}
"""`torch` uses the namespace `at`, which uses `c10`."""
_AFTER_TYPE = re.compile(r"::\w+\Z")
"""What follows it with parentheses is being declared."""


def _last_parts(names: Collection[str]) -> tuple[str, ...]:
    """The names without their namespaces."""
    return tuple(dict.fromkeys(each.rpartition("::")[2] for each in names))


def references(
    source: Source,
    codebase: Codebase,
    names: Collection[str],
    *,
    is_removed: bool = True,
    only: Callable[[Word], object] = bool,
) -> Iterator[tuple[Word, str]]:
    """The last word of each use of one of the full names, with that name.

    If the project declares a name that PyTorch has removed, that is a shim and its uses are fine.
    `only` sorts out words before anything is parsed for them.
    """
    spellings = {
        f"{root}::{rest}": name
        for name in names
        for home, _, rest in [name.partition("::")]
        for root in _VISIBLE_IN[home]
    }
    for word in words(source, "|".join(_last_parts(names))):
        if word.qualified.is_member or word.qualified.before.endswith(">::") or not only(word):
            continue
        meant = _meanings(word, codebase, spellings)
        name = next((spellings[each] for each in meant if each in spellings), None)
        if name is None or project.defines_macro(word.text, source, codebase):
            continue
        if not (is_removed and project.is_declared(word, codebase)):
            yield word, name


def _meanings(word: Word, codebase: Codebase, wanted: Collection[str]) -> list[str]:
    """The full names that a word may have. Its spelling settles most without a parse."""
    written = re.sub(r"[\s\\]", "", word.qualified.code)
    root, _, rest = written.partition("::")
    if root in (*_VISIBLE_IN, "std"):
        return [written]
    may_be_alias = rest and any(each.endswith(f"::{rest}") for each in wanted) and root.islower()
    if not may_be_alias and not any(each.endswith(f"::{written}") for each in wanted):
        return []
    if word.call and _AFTER_TYPE.search(word.before) and not rest:
        return []
    node, index = word.qualified.node, codebase.analysis(Index)
    if node is None or (node.start, node.end) != (word.qualified.start, word.end):
        node = node if rest and node and node.start == word.qualified.start else None
    if node is None or (not rest and not _is_bare_use(word, codebase)):
        return []
    return index.qualified_names(node)


def _is_bare_use(word: Word, codebase: Codebase) -> bool:
    """Whether a name without a namespace is used as a type or function, and not declared."""
    node = word.node
    if node is None or node.parent is None:
        return False
    is_called = node.parent.kind in ("call_expression", "template_function")
    if not is_called and node.kind not in ("type_identifier", "namespace_identifier"):
        return False
    found = codebase.analysis(Index).lookup(word.text, node)
    return all(isinstance(each, Using) or each.name_node != node for each in found)


def respelled(word: Word, old: str, new: str) -> Edit:
    """Write another name. Within one namespace, the qualification stays as it is."""
    namespace, _, last = new.rpartition("::")
    if namespace == old.rpartition("::")[0]:
        return word.replaced(last)
    return word.qualified.replaced(new)


def renamed(
    name: str,
    summary: str,
    names: Mapping[str, str],
    examples: Sequence[Example],
    *,
    status: Status = Status.ERROR,
    needs: str | None = None,
    headers: Mapping[str, str] | None = None,
    trigger_parts: tuple[str, ...] = (),
    shape: str = NEEDS_NO_PARSE,
    only: Callable[[Word], object] = bool,
) -> Upgrade:
    """A rule that gives full names their new ones. `headers` is keyed by the last part of those.

    Names whose last parts are common words are screened for by `trigger_parts` instead.
    """

    def find(source: Source, codebase: Codebase) -> Iterator[Site]:
        is_removed = status is Status.ERROR
        for word, old in references(source, codebase, names, is_removed=is_removed, only=only):
            header = (headers or {}).get(names[old].rpartition("::")[2])
            yield word.qualified.fixed(respelled(word, old, names[old]), header=header)

    return Upgrade(
        name=f"aten/{name}",
        summary=summary,
        status=status,
        triggers=() if trigger_parts else _last_parts(names),
        trigger_parts=trigger_parts,
        shape=shape,
        find=find,
        needs=needs,
        examples=examples,
    )
