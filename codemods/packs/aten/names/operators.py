"""Removed operators and generator pointers, which have to be ported by hand."""

import re
from collections.abc import Iterator

from codemods.codebase import Codebase
from codemods.cpp.inference.tensors import is_tensor, receiver_is_tensor
from codemods.cpp.source import Source
from codemods.cpp.upgrade import Site, Upgrade
from codemods.packs.aten.names.qualified import references
from codemods.packs.aten.names.words import NEEDS_NO_PARSE, Word, words

_SOLVE = "`at::linalg_solve(A, B)` takes the matrix first, and returns no LU factors"
_LSTSQ = "`at::linalg_lstsq(A, B)` takes the matrix first, and returns the residuals apart"
_COMPLEX = "works on complex tensors, not a last dimension of 2: see `at::view_as_real`"
_OPERATORS = {
    "symeig": '`at::linalg_eigh(A, "U")` reads the triangle that was the default',
    "eig": "`at::linalg_eig` returns complex tensors",
    "solve": _SOLVE,
    "gesv": _SOLVE,
    "lstsq": _LSTSQ,
    "gels": _LSTSQ,
    "matrix_rank": "use `at::linalg_matrix_rank`",
    "potrf": "`at::linalg_cholesky` returns the lower triangle by default, not the upper",
    "potrs": "`at::cholesky_solve` reads the lower triangle by default, not the upper",
    "potri": "`at::cholesky_inverse` reads the lower triangle by default, not the upper",
    "trtrs": "`at::linalg_solve_triangular(A, B, upper)` takes the matrix first",
    "btrifact": "use `at::linalg_lu_factor`",
    "btrisolve": "`at::linalg_lu_solve(LU, pivots, B)` takes the right-hand side last",
    **{each: f"`at::fft_{each}n` {_COMPLEX}" for each in ("fft", "ifft", "rfft", "irfft")},
}
_INTERNAL = r"_th_\w+|_?thnn_(?!conv2d(?:_out|_outf|_symint\w*)?\b|fused_|differentiable_)\w+"
_SAMPLING = re.compile(
    r"(?:get_generator_or_default|check_generator)\b|\b(?:bernoulli|cauchy|exponential|geometric"
    r"|log_normal|multinomial|normal|poisson|rand|randint|randn|random|randperm|uniform)_?\s*\("
)


def _operators(source: Source, codebase: Codebase) -> Iterator[Site]:
    names = [f"at::{each}{suffix}" for each in _OPERATORS for suffix in ("", "_out")]
    for word, _ in references(source, codebase, names, only=lambda word: word.call):
        if word.qualified is not word or _passes_tensor(word, codebase):
            yield word.qualified.manual(_OPERATORS[word.text.removesuffix("_out")])
    for word in words(source, "|".join(_OPERATORS)):
        access = word.node.parent if word.is_member and word.call and word.node else None
        if access and access.kind == "field_expression" and receiver_is_tensor(codebase, access):
            yield word.manual(_OPERATORS[word.text])


def _passes_tensor(word: Word, codebase: Codebase) -> bool:
    first = word.call.arguments[0].node if word.call and word.call.arguments else None
    return first is not None and is_tensor(codebase, first) is True


def _internals(source: Source, codebase: Codebase) -> Iterator[Site]:
    found = {each.text for each in words(source, _INTERNAL)}
    homes = ("at", "at::native", "at::native::legacy::cpu", "at::native::legacy::cuda")
    names = [f"{home}::{each}" for each in found for home in homes]
    for word, _ in references(source, codebase, names) if names else ():
        yield word.qualified.manual()


def _is_pointer(word: Word) -> bool:
    return word.after.startswith("*")


def _generator_pointers(source: Source, codebase: Codebase) -> Iterator[Site]:
    """The pointer type is still valid, so only one that reaches PyTorch's sampling counts."""
    for word, _ in references(
        source, codebase, ["at::Generator"], is_removed=False, only=_is_pointer
    ):
        name = re.match(r"\*\s*(?:const\s+)?(\w+)", word.after)
        function = word.node.enclosing("function_definition") if name and word.node else None
        if name is None or function is None:
            continue
        passed = re.compile(rf"[(,]\s*{name[1]}\s*[,)]")
        statements = source.code[word.end : function.end].split(";")
        if any(_SAMPLING.search(each) and passed.search(each) for each in statements):
            yield word.qualified.manual()


RULES = [
    Upgrade(
        name="aten/removed-operator",
        summary="This operator was removed, and its successor differs in arguments or results",
        triggers=tuple(each + suffix for each in _OPERATORS for suffix in ("", "_out")),
        shape=r"(?:\.|->)\s*(?:symeig|gesv|gels|potr[fsi]|trtrs|btri\w+|i?rfft)\s*\(",
        find=_operators,
    ),
    Upgrade(
        name="aten/_th_",
        summary="The `_th_` and `thnn_` operators were removed; call the public `at::` operator",
        triggers=(),
        trigger_parts=("_th_", "thnn_"),
        shape=NEEDS_NO_PARSE,
        find=_internals,
    ),
    Upgrade(
        name="aten/Generator",
        summary="Operators take `std::optional<at::Generator>`, not `at::Generator*`; change the "
        "declarations and callers too, and write `std::nullopt` for a null pointer",
        triggers=(),
        trigger_parts=("Generator*", "Generator *"),
        shape=NEEDS_NO_PARSE,
        find=_generator_pointers,
    ),
]
