"""`THCCeilDiv` and `THCRoundUp`, whose successors take two integers of one type."""

import re
from collections.abc import Iterator

from codemods.codebase import Codebase
from codemods.cpp import layout
from codemods.cpp.index import Index
from codemods.cpp.inference import Types
from codemods.cpp.nodes import Node
from codemods.cpp.source import Source, Sources
from codemods.cpp.upgrade import Example, Site, Upgrade
from codemods.packs.aten.names import project
from codemods.packs.aten.names.words import NEEDS_NO_PARSE

_RANKS = (
    ("short", "int16_t", "char", "int8_t", "uint8_t", "uint16_t", "unsigned short"),
    ("int", "int32_t"),
    ("unsigned", "unsigned int", "uint32_t"),
    ("int64_t", "long", "long int", "ptrdiff_t", "ssize_t"),
    ("long long", "long long int"),
    ("size_t", "uint64_t", "unsigned long"),
    ("unsigned long long",),
)
"""Integer types in the order in which arithmetic converts them. The first name is written."""
_RANK = {name: rank for rank, names in enumerate(_RANKS) for name in names}
_SUFFIXES = {
    "": "int",
    "u": "unsigned",
    "l": "long",
    "lu": "unsigned long",
    "ll": "long long",
    "llu": "unsigned long long",
}
_SUCCESSORS = {"THCCeilDiv": "at::ceil_div", "THCRoundUp": "at::round_up"}
_FLOATING = {"float", "double", "long double"}


def _operand_types(call: Node | None, codebase: Codebase) -> list[str | None]:
    operands = layout.arguments(call) if call and call.kind == "call_expression" else []
    return [_type_of(each, codebase) for each in operands]


def _type_of(node: Node, codebase: Codebase) -> str | None:
    """What inference gives, and what it does not: literals' suffixes, constants and nesting."""
    text = node.text
    for home, macro in codebase.analysis(Index).files.macros(text, node.source.path)[:1]:
        text = codebase.analysis(Sources)[home].code[macro.body : macro.directive.end].strip("( )")
    if literal := re.fullmatch(r"\d{1,9}([ul]*)", text.lower()):
        return _SUFFIXES.get("".join(sorted(literal[1])))
    if re.fullmatch(r"(?:threadIdx|blockIdx|blockDim|gridDim)\.[xyz]", text):
        return "unsigned"
    function = node.field("function")
    if function and function.text in (*_SUCCESSORS, *_SUCCESSORS.values()):
        return _common(_operand_types(node, codebase))
    if function and (explicit := re.fullmatch(r"at::(?:ceil_div|round_up)<(.*)>", function.text)):
        return explicit[1]
    found = codebase.analysis(Types).of(node)
    return found.name.removeprefix("std::") if found else None


def _common(types: list[str | None]) -> str | None:
    """The type that holds both operands, if they are known or one has 64 bits."""
    ranks = [_RANK[each] for each in types if each in _RANK]
    is_decided = ranks and (len(ranks) == len(types) or max(ranks) >= _RANK["int64_t"])
    return _RANKS[max(ranks)][0] if is_decided else None


def _rule(old: str, new: str) -> Upgrade:
    def find(source: Source, codebase: Codebase) -> Iterator[Site]:
        for word in project.foreign_words(source, codebase, old):
            types = _operand_types(word.call.node if word.call else None, codebase)
            if _FLOATING.intersection(types):
                yield word.manual("it takes only integers: write `(a + b - 1) / b` out")
                continue
            # THC's template deduced one type too, so operands of unknown types already agree.
            common = _common(types)
            is_deduced = common is None or len({_RANK.get(each or "") for each in types}) == 1
            name = new if is_deduced else f"{new}<{common}>"
            yield word.fixed(word.replaced(name), header="ATen/ceil_div.h")

    code = f"int64_t blocks(int64_t n, int k) {{ return {old}(n, k) + {old}((long)k, 512L); }}\n"
    return Upgrade(
        name=f"aten/{old}",
        summary=f"`{old}` was removed; use `{new}`",
        triggers=(old,),
        shape=NEEDS_NO_PARSE,
        find=find,
        needs="1.11",
        examples=[Example(code)],
    )


RULES = [_rule(old, new) for old, new in _SUCCESSORS.items()]
