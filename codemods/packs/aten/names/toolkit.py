"""What the CUDA toolkit removed, up to CUDA 13."""

from collections.abc import Iterator

from codemods.codebase import Codebase
from codemods.cpp.inference import Types
from codemods.cpp.source import Source
from codemods.cpp.upgrade import Example, Site, Upgrade
from codemods.packs.aten.names import project
from codemods.packs.aten.names.words import NEEDS_NO_PARSE, words

_FUNCTIONS = {
    "cudaThreadExit": "cudaDeviceReset",
    **{
        f"cudaThread{each}": f"cudaDevice{each}"
        for each in ("Synchronize", "SetLimit", "GetLimit", "SetCacheConfig", "GetCacheConfig")
    },
}
_PROPERTIES = {
    "clockRate": "ClockRate",
    "memoryClockRate": "MemoryClockRate",
    "computeMode": "ComputeMode",
    "deviceOverlap": "GpuOverlap",
    "kernelExecTimeoutEnabled": "KernelExecTimeout",
    "singleToDoublePrecisionPerfRatio": "SingleToDoublePrecisionPerfRatio",
}
_GENERIC = {"csrgemm": "SpGEMM", "csrgemm2": "SpGEMM", "csrmm": "SpMM", "csrmm2": "SpMM"}
_SPARSE = {
    "cusparseXcsrgemmNnz": "SpGEMM",
    "cusparseXcsrgemm2Nnz": "SpGEMM",
    **{
        f"cusparse{dtype}{old}": new
        for dtype in "SDCZ"
        for old, new in (*_GENERIC.items(), ("csrmv", "SpMV"))
    },
}


def _functions(source: Source, codebase: Codebase) -> Iterator[Site]:
    for word in project.foreign_words(source, codebase, "|".join(_FUNCTIONS)):
        if not word.macro or word.macro.name != _FUNCTIONS[word.text]:
            yield word.fixed(word.replaced(_FUNCTIONS[word.text]))


def _properties(source: Source, codebase: Codebase) -> Iterator[Site]:
    for word in words(source, "|".join(_PROPERTIES)):
        access = word.node.parent if word.is_member and word.node else None
        if access is None or access.kind != "field_expression":
            continue
        owner = codebase.analysis(Types).receiver(access)
        if owner.may_be("cudaDeviceProp") if owner else "DeviceProperties" in access.text:
            yield word.manual(f"ask for `cudaDevAttr{_PROPERTIES[word.text]}`")


def _sparse(source: Source, codebase: Codebase) -> Iterator[Site]:
    for word in project.foreign_words(source, codebase, "|".join(_SPARSE)):
        yield word.manual(f"see `cusparse{_SPARSE[word.text]}`")


RULES = [
    Upgrade(
        name="aten/cudaThreadSynchronize",
        summary="CUDA 13 removed the `cudaThread` functions; use the `cudaDevice` ones",
        triggers=tuple(_FUNCTIONS),
        shape=NEEDS_NO_PARSE,
        find=_functions,
        examples=[Example("void finish() { cudaThreadSynchronize(); cudaThreadExit(); }\n", True)],
    ),
    Upgrade(
        name="aten/clockRate",
        summary="CUDA 13 removed this field of `cudaDeviceProp`; use `cudaDeviceGetAttribute`",
        triggers=tuple(_PROPERTIES),
        shape=NEEDS_NO_PARSE,
        find=_properties,
    ),
    Upgrade(
        name="aten/cusparseScsrgemm",
        summary="cuSPARSE removed its typed CSR products; use its generic interface",
        triggers=tuple(_SPARSE),
        shape=NEEDS_NO_PARSE,
        find=_sparse,
    ),
]
