"""`THCCeilDiv` and `THCRoundUp`, whose successors take two integers of one type."""

from collections.abc import Iterator

from codemods.codebase import Codebase
from codemods.cpp import layout
from codemods.cpp.inference import Types
from codemods.cpp.source import Source
from codemods.cpp.upgrade import Example, Site, Upgrade
from codemods.packs.aten.names import project
from codemods.packs.aten.names.words import NEEDS_NO_PARSE, Word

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
_FLOATING = {"float", "double", "long double"}


def _operand_types(word: Word, codebase: Codebase) -> list[str | None]:
    node = word.call.node if word.call else None
    operands = layout.arguments(node) if node and node.kind == "call_expression" else []
    found = map(codebase.analysis(Types).of, operands)
    return [each.name.removeprefix("std::") if each else None for each in found]


def _rule(old: str, new: str) -> Upgrade:
    def find(source: Source, codebase: Codebase) -> Iterator[Site]:
        for word in project.foreign_words(source, codebase, old):
            types = _operand_types(word, codebase)
            if _FLOATING.intersection(types):
                yield word.manual("it takes only integers: write `(a + b - 1) / b` out")
                continue
            # THC's template deduced one type too, so operands of unknown types already agree.
            ranks = {_RANK[each] for each in types if each in _RANK}
            common = f"<{_RANKS[max(ranks)][0]}>" if len(ranks) > 1 else ""
            yield word.fixed(word.replaced(new + common), header="ATen/ceil_div.h")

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


RULES = [_rule("THCCeilDiv", "at::ceil_div"), _rule("THCRoundUp", "at::round_up")]
