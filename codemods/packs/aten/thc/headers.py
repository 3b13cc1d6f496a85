"""Replace the TH and THC headers with those that declare what the code uses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from codemods.codebase import Codebase
from codemods.cpp import layout
from codemods.cpp.source import Include, Source
from codemods.cpp.upgrade import Example, Site, Upgrade
from codemods.model import Edit, Fix
from codemods.packs.aten.names import project
from codemods.packs.aten.names.words import NEEDS_NO_PARSE, Word

_OLD_PATH = re.compile(
    r"(?:TH|THC|THCUNN|THNN)/.*"
    r"|(?:TH|THC|THCUNN|THNN|THC?(?:General|Tensor\w*|Blas|Math)|THC(?:Storage\w*|Allocator)"
    r"|THC(?:Atomics|Device\w+|Numerics|Apply|Reduce\w*|Caching\w+))\.(?:h|hpp|cuh)"
)
"""Early builds had the folders themselves on the include path."""
_SUCCESSORS = {
    "THCAtomics": "ATen/cuda/Atomic.cuh",
    "THCAsmUtils": "ATen/cuda/AsmUtils.cuh",
}
"""These supply overloads, whose use no word gives away."""
_CONTEXT = "ATen/cuda/CUDAContext.h"
_APPLY = "ATen/cuda/CUDAApplyUtils.cuh"
_ATEN = ("ATen/ATen.h", *project.UMBRELLAS)


@dataclass(frozen=True)
class _Supply:
    """A header that an old one stood in for."""

    header: str
    used_by: str
    """A pattern for the names that call for it."""
    also_in: tuple[str, ...] = ()
    """Headers that bring it along."""
    is_cuda: bool = True
    is_implied_by_nvcc: bool = False
    is_passed_on: bool = True
    """Whether other files count. Nearly any header brings the basics of C along."""


_SUPPLIES = (
    _Supply(
        "ATen/ATen.h",
        r"(?:at|c10)\s*::(?!\s*(?:cuda|ceil_div|round_up)\b)|namespace\s+(?:at|c10)\b"
        r"|(?:AT|TORCH)_(?:CHECK|ERROR|ASSERT|INTERNAL|WARN|DISPATCH)|TH(?:Error|ArgCheck|Assert)",
        project.UMBRELLAS,
        is_cuda=False,
    ),
    _Supply(
        _CONTEXT,
        r"at\s*::\s*cuda\b|(?<!c10::cuda::)getCurrent(?:CUDA\w+|DeviceProperties)\b"
        r"|THCState_get(?:Current|DeviceProp)",
        (_APPLY,),
    ),
    _Supply(
        "ATen/cuda/Exceptions.h",
        r"(?:AT_CUDA_CHECK|TORCH_CUDA(?:BLAS|SPARSE)_CHECK|THCublasCheck|THCusparseCheck)\b",
        (_CONTEXT, _APPLY),
    ),
    _Supply("c10/cuda/CUDAStream.h", r"c10\s*::\s*cuda\s*::\s*\w*Stream", (_CONTEXT, _APPLY)),
    _Supply("c10/cuda/CUDAException.h", r"C10_CUDA_\w*CHECK|THCudaCheck"),
    _Supply("c10/cuda/CUDACachingAllocator.h", r"CUDACachingAllocator\b|THCuda(?:Malloc|Free)\b"),
    _Supply("ATen/ceil_div.h", r"THC(?:CeilDiv|RoundUp)\b|at\s*::\s*(?:ceil_div|round_up)\b"),
    _Supply("ATen/cuda/DeviceUtils.cuh", r"(?:WARP_(?:SHFL\w*|BALLOT)|ACTIVE_MASK|doLdg)\b"),
    _Supply("ATen/cuda/Atomic.cuh", r"gpuAtomic[A-Z]", (_APPLY,)),
    _Supply("ATen/cuda/detail/KernelUtils.h", r"CUDA_KERNEL_LOOP\b"),
    _Supply("cublas_v2.h", r"cublas[A-Z]|CUBLAS_", (_CONTEXT, _APPLY, "cublas.h")),
    _Supply("cusparse.h", r"cusparse[A-Z]|CUSPARSE_", (_CONTEXT, _APPLY)),
    _Supply("cuda.h", r"CUDA_VERSION\b|CU(?:result|device|context|stream)\b", (_CONTEXT, _APPLY)),
    _Supply(
        "cuda_runtime.h",
        r"cuda[A-Z]\w+|dim3\b",
        (_CONTEXT, _APPLY, "c10/cuda/CUDAStream.h", "cuda_runtime_api.h"),
        is_implied_by_nvcc=True,
    ),
    _Supply("float.h", r"(?:FLT|DBL)_(?:MAX|MIN|EPSILON)\b", ("cfloat",), is_cuda=False),
    *(
        _Supply(
            f"{name}.h", used_by, (f"c{name}", *_ATEN, _CONTEXT), is_cuda=False, is_passed_on=False
        )
        for name, used_by in {
            "assert": r"assert\s*\(",
            "math": r"(?:sqrt|exp|log|pow|floor|ceil|round|fabs|fmax|fmin)f?\s*\(",
            "stdint": r"u?int\d+_t\b",
            "stdio": r"(?:f|s|sn)?printf\s*\(",
            "stdlib": r"(?:malloc|calloc|free|exit)\s*\(",
            "string": r"(?:mem(?:set|cpy)|str(?:len|cmp))\s*\(",
        }.items()
    ),
)


def _find(source: Source, codebase: Codebase) -> Iterator[Site]:
    """All old includes of a file share one fix, since one may stand in for the next."""
    old = [
        each
        for each in source.includes
        if _OLD_PATH.fullmatch(each.header)
        and project.is_outside(source, each, codebase)
        and project.is_compiled(source, each.directive.start)
    ]
    if not old:
        return
    wanted = _wanted(source, codebase)
    placed: list[tuple[str, int]] = []
    edits = []
    for include in old:
        at = include.directive.start
        present = project.included_in_time(source, include, codebase)
        present |= {header for header, start in placed if source.conditions.covers(start, at)}
        headers = _replacements(include, present, wanted)
        placed += [(each, at) for each in headers]
        edits.append(_edit(source, include, headers))
    fix = Fix(tuple(edits))
    yield from (Site(each.directive.start, each.directive.end, fix) for each in old)


def _replacements(include: Include, present: set[str], wanted: list[_Supply]) -> list[str]:
    successor = _SUCCESSORS.get(PurePosixPath(include.header).stem)
    headers = [successor] if successor and successor not in present else []
    for supply in wanted:
        is_offered = include.header.startswith("THC") or not supply.is_cuda
        if is_offered and {supply.header, *supply.also_in}.isdisjoint({*present, *headers}):
            headers.append(supply.header)
    return headers


def _wanted(source: Source, codebase: Codebase) -> list[_Supply]:
    """What the file, or one that is compiled with it, uses and does not get in another way."""
    users = project.compiled_with(source, codebase)
    return [
        supply
        for supply in _SUPPLIES
        if any(_is_unserved(use, supply, users, codebase) for use in _uses(supply, source, users))
    ]


def _uses(supply: _Supply, home: Source, users: list[Source]) -> Iterator[Word]:
    """The first use of each name under each `#if`. Elsewhere, a THC name's fix adds the header."""
    for user in users if supply.is_passed_on else [home]:
        if supply.is_implied_by_nvcc and any(
            each.path.suffix.lower() in (".cu", ".cuh") for each in (home, user)
        ):
            continue
        firsts: dict[tuple[object, ...], Word] = {}
        for match in user.search(rf"\b(?:{supply.used_by})"):
            if user is home or not match[0].startswith("THC"):
                key = match[0], *user.conditions.around(match.start())
                firsts.setdefault(key, Word(user, *match.span()))
        yield from firsts.values()


def _is_unserved(use: Word, supply: _Supply, users: list[Source], codebase: Codebase) -> bool:
    source = use.source
    present = project.included_before(source, use.start, codebase)
    if present & {supply.header, *supply.also_in} or not project.is_compiled(source, use.start):
        return False
    own = rf"(?:#\s*define|(?:__forceinline__|inline)\s+\w+)\s+{re.escape(use.code)}\b"
    return not any(re.search(own, each.code) for each in users)


def _edit(source: Source, include: Include, headers: list[str]) -> Edit:
    directive = include.directive
    if not headers:
        return layout.remove_directive(source, directive)
    opening = source.text[source.lines.start(directive.start) : directive.argument]
    joint = source.lines.newline(directive.start) + opening
    return Edit(directive.argument, directive.end, joint.join(f"<{each}>" for each in headers))


RULES = [
    Upgrade(
        name="aten/THC.h",
        summary="The TH and THC headers were removed; include those that declare what is used",
        triggers=(),
        trigger_parts=("THC", "TH/", "TH.h", "THNN", "THGeneral", "THTensor", "THBlas", "THMath"),
        shape=NEEDS_NO_PARSE,
        find=_find,
        needs="1.11",
        examples=[
            Example("#include <TH/TH.h>\n#include <THC/THC.h>\nint unused();\n"),
            Example(
                "#include <THC/THC.h>\n"
                "#include <THC/THCAtomics.cuh>\n"
                "#include <THC/THCDeviceUtils.cuh>\n"
                "__global__ void add(at::Half* p) { atomicAdd(p, at::Half(WARP_SHFL(1.f, 0))); }\n"
                "cudaStream_t stream() { return at::cuda::getCurrentCUDAStream(); }\n",
                is_cuda=True,
            ),
        ],
    )
]
