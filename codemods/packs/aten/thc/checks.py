"""TH's and THC's checks. Those that took a printf format now concatenate their arguments."""

import re
from collections.abc import Sequence

from codemods.codebase import Codebase
from codemods.cpp import layout
from codemods.cpp.inference import Types
from codemods.model import Edit
from codemods.packs.aten.names.statements import RenamedMacro, always_failing
from codemods.packs.aten.names.words import Call, Word

_LITERALS = re.compile(r'(?:" *"[\s\\]*)+')
_CONVERSION = re.compile(r"%(?:%|(?:ll?|z|t|j)?[diu]|[sg])?")
"""Those that a stream prints alike. Any other matches as a bare `%`."""
_NOT_PRINTED_AS_NUMBERS = {"char", "signed char", "unsigned char", "int8_t", "uint8_t"}
_BY_HAND = "the new macro concatenates its arguments: write the printf format as pieces"


def _concatenation(message: Sequence[Word], codebase: Codebase) -> list[Edit] | str:
    """The edits that turn a format and its values into pieces that print the same."""
    if not message:
        return _BY_HAND
    form, *values = message
    if not _LITERALS.fullmatch(form.code):
        return _BY_HAND if values or form.code == "__VA_ARGS__" else []
    marks = list(_CONVERSION.finditer(form.text))
    slots = [each for each in marks if each[0] != "%%"]
    if len(slots) != len(values) or any(each[0] == "%" for each in slots):
        return _BY_HAND
    if not all(_prints_alike(each, codebase) for each in values):
        return _BY_HAND
    if not marks:
        return []
    pending = iter(values)
    text = _CONVERSION.sub(
        lambda mark: "%" if mark[0] == "%%" else f'", {next(pending).text}, "', form.text
    )
    text = text.removeprefix('"", ').removesuffix(', ""').replace(', "", ', ", ")
    end = values[-1].end if values else form.end
    if any(form.start < start < end for start, _ in form.source.comments):
        return _BY_HAND
    return [Edit(form.start, end, text)]


def _prints_alike(value: Word, codebase: Codebase) -> bool:
    """The new macros evaluate a value only on failure, and print a small integer as a letter."""
    if re.search(r"\+\+|--|[^=!<>]=[^=]|__VA_ARGS__|\A'", value.code):
        return False
    found = codebase.analysis(Types).of(value.node) if value.node else None
    return not found or bool(found.pointers) or found.name not in _NOT_PRINTED_AS_NUMBERS


def _error(call: Call, codebase: Codebase) -> Sequence[Edit] | str:
    edits = _concatenation(call.arguments, codebase)
    return edits if isinstance(edits, str) else [*always_failing(call, codebase), *edits]


def _argument_check(call: Call, codebase: Codebase) -> Sequence[Edit] | str:
    edits = _concatenation(call.arguments[2:], codebase)
    if isinstance(edits, str):
        return edits
    _, number, form, *_ = call.arguments
    return [layout.replace(call.source, number.start, form.start, ""), *edits]


def _assertion(call: Call, codebase: Codebase) -> Sequence[Edit] | str:
    return _concatenation(call.arguments[1:], codebase)


def _status_check(old: str, new: str, call: str, header: str, needs: str) -> RenamedMacro:
    return RenamedMacro(old, new, f"{old}({call})", needs=needs, header=header, was_expression=True)


_RUNTIME, _LIBRARIES = "c10/cuda/CUDAException.h", "ATen/cuda/Exceptions.h"
_MACROS = (
    _status_check("THCudaCheck", "C10_CUDA_CHECK", "cudaGetLastError()", _RUNTIME, "1.0"),
    _status_check("THCudaCheckWarn", "C10_CUDA_CHECK_WARN", "cudaGetLastError()", _RUNTIME, "1.5"),
    _status_check("THCublasCheck", "TORCH_CUDABLAS_CHECK", "cublasDestroy(0)", _LIBRARIES, "1.4"),
    _status_check(
        "THCusparseCheck", "TORCH_CUDASPARSE_CHECK", "cusparseDestroy(0)", _LIBRARIES, "1.4"
    ),
    RenamedMacro(
        "THError",
        "TORCH_CHECK",
        'THError("%d is 100%% wrong", n)',
        needs="1.2",
        arguments=_error,
        was_expression=True,
        remark=" with the condition `false`",
    ),
    RenamedMacro(
        "THArgCheck",
        "TORCH_CHECK",
        'THArgCheck(n > 0, 2, "got %d", n)',
        needs="1.2",
        arguments=_argument_check,
        remark=" without the argument's number",
    ),
    RenamedMacro("THAssert", "TORCH_INTERNAL_ASSERT", "THAssert(n > 0)", needs="1.2"),
    RenamedMacro(
        "THAssertMsg",
        "TORCH_INTERNAL_ASSERT",
        'THAssertMsg(n > 0, "got %d", n)',
        needs="1.2",
        arguments=_assertion,
    ),
)

RULES = [each.upgrade() for each in _MACROS]
