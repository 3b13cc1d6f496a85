"""The parts of TH and THC that have no mechanical successor."""

import re
from collections.abc import Iterator, Mapping

from codemods.codebase import Codebase
from codemods.cpp.source import Source
from codemods.cpp.upgrade import Site, Upgrade
from codemods.packs.aten.names import project
from codemods.packs.aten.names.words import NEEDS_NO_PARSE
from codemods.packs.aten.thc import calls

_DTYPES = ("Float", "Double", "Half", "BFloat16", "Byte", "Char", "Short", "Int", "Long", "Bool")
_DTYPE = f"(?:{'|'.join(_DTYPES)})?"
_TENSOR_PARTS = ("THC", "THTensor", "THStorage", "THNN", "TH_TENSOR", *(f"TH{t}" for t in _DTYPES))
_COLUMN_MAJOR = "; the old call took column-major pointers, so swap or transpose the operands"
_CUBLAS = "cuBLAS with `at::cuda::getCurrentCUDABlasHandle()`"

_BLAS = {
    r"TH\w*Blas_\w*gemm(?:Strided)?Batched": f"use `at::baddbmm`{_COLUMN_MAJOR}",
    r"TH\w*Blas_\w*gemm": f"use `at::addmm`{_COLUMN_MAJOR}",
    r"TH\w*Blas_\w*gemv": f"use `at::addmv`{_COLUMN_MAJOR}",
    r"TH\w*Blas_\w*ger": f"use `at::addr`{_COLUMN_MAJOR}",
    rf"TH(?:Cuda|{_DTYPE})(?:Blas|Lapack)_\w*": "use the `at::` operator of the same meaning",
}
_SAME_GPU = {
    r"THCAssertSameGPU|THC\w*Tensor_checkGPU|THCUNN_assertSameGPU\w*": (
        "use `at::checkAllSameGPU` from <ATen/TensorUtils.h>, which takes `at::TensorArg` values"
    ),
}
_TENSORS = {
    rf"TH(?:C|Cuda)?{_DTYPE}(?:Tensor|Storage)(?:_(?!checkGPU)\w*)?": (
        "use `at::Tensor` and its methods"
    ),
    r"TH_TENSOR_(?:DIM_)?APPLY\w*|THC_pointwiseApply\d": "use operators or `at::TensorIterator`",
    r"THC?(?:UNN|NN)_(?!assertSameGPU)\w*": "use the `at::` operator of the same meaning",
}
_UTILITIES = {
    r"THCDevice(?:Sub)?Tensor\w*|toDeviceTensor": "use `packed_accessor32` or `packed_accessor64`",
    r"THCNumerics": "use plain operators, and `at::numeric_limits` for the bounds",
    r"THCThrustAllocator": "use `at::cuda::ThrustAllocator` from <ATen/cuda/ThrustAllocator.h>",
    r"THCCachingAllocator_\w+": "use `c10::cuda::CUDACachingAllocator`",
    r"THCCachingHostAllocator_\w+|THCudaHost(?:Alloc|Free|Record)": "use a pinned tensor",
    r"THCudaMemGetInfo\w*": "use `cudaMemGetInfo`",
    r"THCRandom_\w+|THCGenerator|THRandom_\w+|THGenerator": "use `at::Generator`",
    rf"(?!(?:{'|'.join(calls.NAMES)})\b)THCState_\w+|THCStream(?:_\w+)?|THCuda(?:Init|Shutdown)": (
        "see <ATen/cuda/CUDAContext.h>"
    ),
    r"TH(?:Alloc|Realloc|Free)": "use a tensor or a standard container",
    r"TH(?:Min|Max)": "use `std::min` or `std::max`",
    r"THHalf": "use `at::Half`",
    r"THArgError": "use `TORCH_CHECK(false, ...)`",
    r"ScalarConvert": "use `static_cast`",
    r"THCIndex_t": "use `int64_t`",
    r"TH_INDEX_BASE": "it was 0",
    r"THCSleep\w*|THC_sleep": "use `at::cuda::sleep` from <ATen/cuda/Sleep.h>",
    r"THC_API|THC_CLASS|TH_API": 'delete it, or write `extern "C"` where C code calls this',
}
_ELSEWHERE = "|".join(
    (*_BLAS, *_SAME_GPU, *_TENSORS, *_UTILITIES, *calls.NAMES, r"THCState|THCCeilDiv|THCRoundUp")
)
_OTHER_NAME = rf"(?!(?:{_ELSEWHERE}|THCudaCheck\w*)\b)THC(?:uda[A-Z_]|[A-Z][a-z])\w*"
_REST = {_OTHER_NAME: "look under ATen/cuda and c10/cuda"}


def _rule(name: str, subject: str, advice: Mapping[str, str], *parts: str) -> Upgrade:
    def find(source: Source, codebase: Codebase) -> Iterator[Site]:
        found = list(project.foreign_words(source, codebase, "|".join(advice)))
        lines = set()
        for word in found:
            name = source.code[word.start : word.end]  # As it was matched: without stray bytes.
            text = next(text for each, text in advice.items() if re.fullmatch(each, name))
            if (key := (source.lines.start(word.start), text)) not in lines:
                lines.add(key)
                is_cublas = word.text.startswith("THCudaBlas")
                yield word.manual(f"{text}, or call {_CUBLAS}" if is_cublas else text)

    return Upgrade(
        name=f"aten/{name}",
        summary=f"{subject} were removed, and the file does not build until this is ported",
        triggers=(),
        trigger_parts=parts,
        shape=NEEDS_NO_PARSE,
        find=find,
    )


RULES = [
    _rule("THBlas", "TH's BLAS wrappers", _BLAS, "Blas_", "Lapack_"),
    _rule("THC", "THC's functions and types", _REST, "THC"),
    _rule("THCAssertSameGPU", "THC's device checks", _SAME_GPU, "THC"),
    _rule("THTensor", "TH's tensors", _TENSORS, *_TENSOR_PARTS),
    _rule(
        "THCNumerics",
        "TH's and THC's utilities",
        _UTILITIES,
        *("THC", "THRandom", "THGenerator", "THAlloc", "THFree", "THMin", "THMax", "THHalf"),
        *("THRealloc", "THArgError", "toDeviceTensor", "TH_INDEX_BASE", "TH_API", "ScalarConvert"),
    ),
]
