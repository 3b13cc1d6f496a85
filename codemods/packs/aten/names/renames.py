"""Classes, functions and constants that have another name or namespace now."""

import re
from collections.abc import Iterator

from codemods.codebase import Codebase
from codemods.cpp import layout
from codemods.cpp.index import Index
from codemods.cpp.source import Source
from codemods.cpp.upgrade import Example, Site, Status, Upgrade
from codemods.model import Edit
from codemods.packs.aten.names import project
from codemods.packs.aten.names.qualified import references, renamed
from codemods.packs.aten.names.words import NEEDS_NO_PARSE, Word, words

_OPTIONAL = ("optional", "nullopt", "nullopt_t", "make_optional", "bad_optional_access")
_VARIANT = ("variant", "get_if", "holds_alternative", "monostate", "bad_variant_access", "visit")
_TRAITS = (
    *("conjunction", "disjunction", "negation", "bool_constant", "void_t"),
    *("enable_if_t", "decay_t", "conditional_t", "remove_cv_t", "remove_reference_t"),
)
_STANDARD = {
    "variant": [f"c10::{each}" for each in _VARIANT],
    "memory": ["c10::guts::make_unique", "torch::make_unique"],
    "string": ["c10::guts::to_string", "c10::to_string"],
    "type_traits": [f"c10::guts::{each}" for each in _TRAITS],
}
"""Removed copies of the standard library, by the header of the original."""
_BACKPORTS = {old: header for header, names in _STANDARD.items() for old in names}
_FACTORIES = (
    *("zeros", "ones", "empty", "full", "arange", "eye", "rand", "randn"),
    *("zeros_like", "ones_like", "empty_like", "full_like"),
)
_REGISTRATION = re.compile(
    r'(?:\w+\s*=\s*[\w:]*RegisterOperators\s*|\w+\s*)?(?:[({]\s*"|\(\s*\)\s*\.\s*op\b)'
)
"""The class still exists for lists of `Operator`; only the use with a name has moved."""


def _last(name: str) -> str:
    return name.rpartition("::")[2]


def _is_qualified(word: Word) -> bool:
    return word.qualified is not word


def _is_backport(word: Word) -> bool:
    """Of the bare names, the functions and traits may as well be the standard's own."""
    return _is_qualified(word) or word.text in ("variant", "monostate")


def _takes_options(word: Word) -> bool:
    """`native::zeros` and `native::empty` are gone, and the others take no `TensorOptions`."""
    if not _is_qualified(word) or not word.call or len(word.call.arguments) > 4:
        return False
    has_options = re.search(r"[oO]ptions(?:\(\))?(?:\.\w+\([^()]+\))*\s*\)\Z", word.call.code)
    return word.text in ("zeros", "empty") or bool(has_options)


def _variant_getters(source: Source, codebase: Codebase) -> Iterator[Site]:
    for match in source.search(r"\bc10\s*::\s*(get)\s*<"):
        word = Word(source, *match.span(1))
        if word.qualified.start == match.start() and not project.is_declared(word, codebase):
            yield word.qualified.fixed(word.qualified.replaced("std::get"), header="variant")


def _reductions(source: Source, codebase: Codebase) -> Iterator[Site]:
    for word in words(source, "Reduction"):
        member = re.match(r"::\s*(?:Mean|Sum|None|END)\b", word.after)
        if not member or _is_qualified(word) or word.before.endswith(">::") or not word.node:
            continue
        possible = codebase.analysis(Index).qualified_names(word.node)
        is_visible = {"at::Reduction", "torch::Reduction"}.intersection(possible)
        if is_visible or project.is_declared(word, codebase):
            continue
        if project.uses_torch(source, codebase):
            yield word.fixed(word.replaced("at::Reduction"))


def _guards(source: Source, codebase: Codebase) -> Iterator[Site]:
    old = ["at::AutoNonVariableTypeMode"]
    for word, _ in references(source, codebase, old, is_removed=False):
        rest = re.compile(r"\s+\w+(\s*[({]\s*(?:true)?\s*[)}])?\s*;").match(source.code, word.end)
        if rest is None:
            yield word.qualified.manual("the new guard takes no argument and is always active")
            continue
        edits: list[Edit] = [layout.replace(source, *rest.span(1), "")] if rest[1] else []
        yield word.qualified.fixed(word.replaced("AutoDispatchBelowAutograd"), *edits)


RULES = [
    renamed(
        "IntList",
        "`at::IntList` is deprecated; use `at::IntArrayRef`",
        {"c10::IntList": "c10::IntArrayRef"},
        [Example("int64_t first(at::IntList sizes) { return sizes[0]; }\n")],
        status=Status.WARNING,
        needs="1.1",
        shape=r"(?<![\w:])IntList[ \t&]+\w+\s*[,)=]",
    ),
    renamed(
        "optional",
        "`c10::optional` and its companions are aliases now; use the `std::` names",
        {f"c10::{each}": f"std::{each}" for each in _OPTIONAL},
        [Example("c10::optional<int> a = torch::nullopt, b = at::make_optional(1);\n")],
        status=Status.FINE,
        needs="2.2",
        headers=dict.fromkeys(_OPTIONAL, "optional"),
    ),
    renamed(
        "string_view",
        "`c10::string_view` is an alias now; use `std::string_view`",
        {"c10::string_view": "std::string_view"},
        [Example("size_t length(c10::string_view text) { return text.size(); }\n")],
        status=Status.FINE,
        needs="2.6",
        headers={"string_view": "string_view"},
    ),
    renamed(
        "variant",
        "c10's copies of `variant`, `make_unique` and the like were removed; use the `std::` names",
        {old: f"std::{_last(old)}" for old in _BACKPORTS},
        [
            Example(
                "bool is_int(c10::variant<int, float> v) { return c10::get_if<int>(&v); }\n"
                "auto a = c10::guts::make_unique<int>(1), b = torch::make_unique<int>(2);\n"
                "auto text = c10::guts::to_string(3);\n"
            )
        ],
        needs="2.1",
        headers={_last(old): header for old, header in _BACKPORTS.items()},
        only=_is_backport,
    ),
    Upgrade(
        name="aten/get",
        summary="`c10::get` was removed with `c10::variant`; use `std::get`",
        triggers=(),
        trigger_parts=("c10::get<",),
        shape=NEEDS_NO_PARSE,
        find=_variant_getters,
        needs="2.1",
        examples=[Example("int first(c10::variant<int, float> v) { return c10::get<int>(v); }\n")],
    ),
    renamed(
        "RegisterOperators",
        "Operators are registered by name with `torch::RegisterOperators`, or with `TORCH_LIBRARY`",
        {"torch::jit::RegisterOperators": "torch::RegisterOperators"},
        [
            Example(
                "at::Tensor same(at::Tensor x) { return x; }\n"
                'static auto registry = torch::jit::RegisterOperators("my::same", &same);\n'
            )
        ],
        needs="1.2",
        only=lambda word: _REGISTRATION.match(word.after),
    ),
    renamed(
        "CPUGenerator",
        "`at::CPUGenerator` is now `at::CPUGeneratorImpl`",
        {"at::CPUGenerator": "at::CPUGeneratorImpl"},
        [Example("uint32_t draw(at::CPUGenerator* from) { return from->random(); }\n")],
        needs="1.6",
        headers={"CPUGeneratorImpl": "ATen/CPUGeneratorImpl.h"},
    ),
    renamed(
        "CUDAGenerator",
        "`at::CUDAGenerator` is now `at::CUDAGeneratorImpl`",
        {"at::CUDAGenerator": "at::CUDAGeneratorImpl"},
        [Example("uint64_t seed(at::CUDAGenerator* of) { return of->current_seed(); }\n", True)],
        needs="1.11",
        headers={"CUDAGeneratorImpl": "ATen/cuda/CUDAGeneratorImpl.h"},
    ),
    renamed(
        "native-factory",
        "The factories in `at::native` are gone or take no options; use the public ones in `at`",
        {f"at::native::{each}": f"at::{each}" for each in _FACTORIES},
        [Example("auto like(at::Tensor x) { return at::native::zeros({2}, x.options()); }\n")],
        trigger_parts=tuple(f"native::{each}" for each in _FACTORIES if "_" not in each),
        only=_takes_options,
    ),
    Upgrade(
        name="aten/Reduction",
        summary="`Reduction` moved into the namespace `at`",
        triggers=(),
        trigger_parts=("Reduction::",),
        shape=NEEDS_NO_PARSE,
        find=_reductions,
        needs="1.4",
        examples=[Example("#include <ATen/ATen.h>\nint64_t how = Reduction::Mean;\n")],
    ),
    Upgrade(
        name="aten/AutoNonVariableTypeMode",
        summary="`AutoNonVariableTypeMode` warns when it runs; `AutoDispatchBelowAutograd` does "
        "the same in silence, and `c10::InferenceMode` suits inference",
        status=Status.FINE,
        triggers=("AutoNonVariableTypeMode",),
        shape=NEEDS_NO_PARSE,
        find=_guards,
        needs="1.9",
        examples=[Example("void kernel() { at::AutoNonVariableTypeMode guard(true); }\n")],
    ),
]
