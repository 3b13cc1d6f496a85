"""The macros for checks, errors and attributes."""

import re
from collections.abc import Iterator

from codemods.codebase import Codebase
from codemods.cpp.source import Source
from codemods.cpp.upgrade import Example, Site, Status, Upgrade
from codemods.packs.aten.names import project
from codemods.packs.aten.names.statements import RenamedMacro, always_failing
from codemods.packs.aten.names.words import NEEDS_NO_PARSE

_MACROS = (
    RenamedMacro("AT_CHECK", "TORCH_CHECK", 'AT_CHECK(n > 0, "got ", n)', needs="1.2"),
    RenamedMacro("AT_WARN", "TORCH_WARN", 'AT_WARN("got ", n)', needs="1.2"),
    RenamedMacro(
        "AT_INDEX_ERROR",
        "TORCH_CHECK_INDEX",
        'AT_INDEX_ERROR("got ", n)',
        needs="1.2",
        arguments=always_failing,
        was_expression=True,
        remark=" with the condition `false`",
    ),
    RenamedMacro(
        "AT_ERROR",
        "TORCH_CHECK",
        'AT_ERROR("got ", n)',
        Status.FINE,
        needs="1.2",
        arguments=always_failing,
        was_expression=True,
        remark=" with the condition `false`",
    ),
    RenamedMacro(
        "AT_ASSERTM",
        "TORCH_CHECK",
        'AT_ASSERTM(n > 0, "got ", n)',
        Status.FINE,
        needs="1.2",
        remark=", whose message does not ask users to report a bug in PyTorch",
    ),
    RenamedMacro("AT_ASSERT", "TORCH_INTERNAL_ASSERT", "AT_ASSERT(n > 0)", Status.FINE, "1.2"),
)

_COMPARISONS = tuple(
    f"{kind}_{test}"
    for kind in ("CHECK", "DCHECK")
    for test in ("EQ", "NE", "LT", "LE", "GT", "GE", "NOTNULL", "OP")
)
_OTHER_LOGGING = re.compile(
    r"(?:.*/)?(?:glog|dmlc|absl/log|tensorflow|tsl|tvm|caffe|paddle|mxnet|butil)/.*"
    r"|(?:.*/)?(?:doctest|loguru|easylogging\+\+)\.h(?:pp)?"
)
"""Headers of libraries that have macros of the same names."""
_KNOWN_HEADER = re.compile(r"(?:torch|ATen|c10|caffe2|TH|THC|pybind11)/.*|cu\w*\.h|[a-z_]+")


def _comparisons(source: Source, codebase: Codebase) -> Iterator[Site]:
    found = list(project.foreign_words(source, codebase, "|".join(_COMPARISONS)))
    if not found or not project.uses_torch(source, codebase):
        return
    includes = [
        (one, each) for one in project.compiled_with(source, codebase) for each in one.includes
    ]
    if any(_OTHER_LOGGING.fullmatch(each.header) for _, each in includes):
        return
    unread = (
        f"{each.header}, which was not found, does not define it"
        for one, each in includes
        if (each.is_quoted or re.search(r"(?i)log|check", each.header))
        and not _KNOWN_HEADER.fullmatch(each.header)
        and project.is_outside(one, each, codebase)
    )
    assumes = next(unread, None)
    for word in found:
        if not word.macro or word.macro.name != f"TORCH_{word.text}":
            yield word.fixed(word.replaced(f"TORCH_{word.text}"), assumes=assumes)


def _attribute(old: str, new: str, example: str) -> Upgrade:
    def find(source: Source, codebase: Codebase) -> Iterator[Site]:
        for word in project.foreign_words(source, codebase, old):
            leads = re.search(r"(?:\A|[;{}(,:\]]|\btemplate\s*<[^;{}]*>)\Z", word.before)
            if leads or word.after.startswith(("=", ";", ",", ")", ":")):
                yield word.fixed(word.replaced(new))
            else:
                yield word.manual("a standard attribute goes before the whole declaration")

    return Upgrade(
        name=f"aten/{old}",
        summary=f"`{old}` is outdated; use `{new}`",
        status=Status.FINE,
        triggers=(old,),
        shape=NEEDS_NO_PARSE,
        find=find,
        needs="2.1",
        examples=[Example(example)],
    )


RULES = [
    *(each.upgrade() for each in _MACROS),
    Upgrade(
        name="aten/CHECK_EQ",
        summary="`CHECK_EQ`, `DCHECK_EQ` and their relatives now start with `TORCH_`",
        triggers=_COMPARISONS,
        shape=NEEDS_NO_PARSE,
        find=_comparisons,
        needs="1.13",
        examples=[
            Example(
                "void check(int n, int* p) {\n"
                '  CHECK_EQ(n, 1) << "size";\n  DCHECK_LT(n, 2);\n  CHECK_NOTNULL(p);\n}\n'
            )
        ],
    ),
    _attribute("C10_UNUSED", "[[maybe_unused]]", "void f(C10_UNUSED int n) {}\n"),
    _attribute("C10_NODISCARD", "[[nodiscard]]", "C10_NODISCARD int f();\n"),
]
