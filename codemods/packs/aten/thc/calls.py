"""The THC calls that only need to lose their state argument."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from codemods.codebase import Codebase
from codemods.cpp import layout
from codemods.cpp.source import Source
from codemods.cpp.upgrade import Site
from codemods.model import Edit
from codemods.packs.aten.names import project
from codemods.packs.aten.names.words import Call, Word, words

GET_STATE = (
    r"(?:::)?(?:(?:at|torch)\s*::\s*)?globalContext\s*\(\s*\)\s*\.\s*"
    r"(?:(?:lazyInitCUDA|getTHCState)\s*\(\s*\)|thc_state\b(?:\.get\(\))?)"
)
INITIALISE = "at::globalContext().lazyInitDevice(at::kCUDA)"

_CONTEXT, _ALLOCATOR = "ATen/cuda/CUDAContext.h", "c10/cuda/CUDACachingAllocator.h"
_CALLS = {
    "THCudaMalloc": ("c10::cuda::CUDACachingAllocator::raw_alloc", 2),
    "THCudaFree": ("c10::cuda::CUDACachingAllocator::raw_delete", 2),
    "THCState_getCurrentStream": ("at::cuda::getCurrentCUDAStream", 1),
    "THCState_getCurrentStreamOnDevice": ("at::cuda::getCurrentCUDAStream", 2),
    "THCState_getCurrentBlasHandle": ("at::cuda::getCurrentCUDABlasHandle", 1),
    "THCState_getCurrentSparseHandle": ("at::cuda::getCurrentCUDASparseHandle", 1),
    "THCState_getCurrentDeviceProperties": ("at::cuda::getCurrentDeviceProperties", 1),
    "THCState_getDeviceProperties": ("at::cuda::getDeviceProperties", 2),
}
"""The new function, and how many arguments the old one took."""
NAMES = tuple(_CALLS)
_MEMORY = ("THCudaMalloc", "THCudaFree")
_CAST = r"(?:\([^();=]*\*\s*\)|\w+_cast\s*<[^;=]*>\s*\(|\()"
_PLAIN_STATE = re.compile(rf"(?:::)?\w+(?:(?:\.|->|::)\w+)*|{GET_STATE}")
_TAKES_RAW_STREAM = re.compile(r"(?:\bcudaStream_t\s+\w+\s*=|<<<[^;]*,)\Z")
_POINTER_HEAD = re.compile(r"(?:\w\s*\*|\bauto)\Z")
_Block = tuple[int | None, str]


@dataclass(frozen=True)
class Rewrite:
    """One call."""

    site: Site
    state: Word | None = None
    """The argument that the fix drops."""


def rewrites(source: Source, codebase: Codebase) -> Iterator[Rewrite]:
    """The calls of a file. Those on one block of memory are all fixed or all left."""
    found = list(project.foreign_words(source, codebase, "|".join(_CALLS)))
    rivals = reversed(list(words(source, "cudaFree|cudaMalloc"))) if found else ()
    owners = {block: each.text for each in rivals if (block := _block(each))}
    obstacles = {each: _obstacle(each, owners) for each in found}
    stuck = {_block(each) for each in found if obstacles[each] and each.text in _MEMORY} - {None}
    for word in found:
        advice = obstacles[word]
        if not advice and word.text in _MEMORY and _block(word) in stuck:
            advice = "port it together with the other call on this pointer"
        if advice or word.call is None:
            yield Rewrite(word.manual(advice))
        else:
            header = _ALLOCATOR if word.text in _MEMORY else _CONTEXT
            edits = _edits(word, word.call)
            yield Rewrite(word.fixed(*edits, header=header), word.call.arguments[0])


def _obstacle(word: Word, owners: Mapping[_Block, str]) -> str | None:
    """Why a call cannot be rewritten. `owners` has the blocks that CUDA's own functions get."""
    (new, count), call = _CALLS[word.text], word.call
    if call is None or len(call.arguments) != count:
        if call and word.text == "THCudaMalloc":
            return f"`{new}(size)` returns the pointer, and throws instead of returning a code"
        return f"use `{new}`, without the state"
    if not _PLAIN_STATE.fullmatch(call.arguments[0].code):
        return f"use `{new}`, and keep any effect of the first argument"
    if word.text == "THCudaFree" and not call.is_statement:
        return f"`{new}(pointer)` returns no error code"
    return _other_owner(word, owners) if word.text in _MEMORY else None


def _other_owner(word: Word, owners: Mapping[_Block, str]) -> str | None:
    """The caching allocator must both make and release a block."""
    if word.text == "THCudaFree" and word.call and ".data" in word.call.arguments[-1].code:
        return "this memory belongs to a tensor, which frees it"
    if (block := _block(word)) and block in owners:
        return f"the pointer also goes to `{owners[block]}`; pair `raw_alloc` with `raw_delete`"
    return None


def _block(word: Word) -> _Block | None:
    """The variable that holds the memory of a call, with the function that it is local to."""
    given = word.call.arguments if word.call else ()
    if word.text == "THCudaMalloc" and len(given) == 2:
        name = re.search(rf"(\w+)\s*=\s*(?:{_CAST}\s*)*\Z", word.before)
    else:
        position = word.text in _MEMORY
        name = re.search(r"(\w+)\W*\Z", given[position].code) if len(given) > position else None
    if name is None:
        return None
    function = word.node.enclosing("function_definition") if word.node else None
    source = word.source
    mentions = source.offsets(name[1], function.start, function.end) if function else ()
    is_local = any(_POINTER_HEAD.search(Word(source, at, at).before) for at in mentions)
    return (function.start if function and is_local else None), name[1]


def _edits(word: Word, call: Call) -> list[Edit]:
    new, (state, *rest) = _CALLS[word.text][0], call.arguments
    edits = [
        word.replaced(new),
        layout.replace(word.source, state.start, rest[0].start if rest else state.end, ""),
    ]
    if new.endswith("Stream") and not _TAKES_RAW_STREAM.search(word.before):
        edits.append(Edit(call.end, call.end, ".stream()"))
    if word.text == "THCudaMalloc" and "lazyInitCUDA" in state.code:
        edits[0] = word.replaced(f"({INITIALISE}, {new}")
        edits.append(Edit(call.end, call.end, ")"))
    return edits
