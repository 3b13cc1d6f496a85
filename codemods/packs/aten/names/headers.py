"""Headers that moved, and the header for Python bindings."""

import re
from collections.abc import Iterator

from codemods.codebase import Codebase
from codemods.cpp import layout
from codemods.cpp.source import Include, Source
from codemods.cpp.suffixes import HEADER_SUFFIXES
from codemods.cpp.upgrade import Example, Site, Status, Upgrade
from codemods.model import Edit, Fix
from codemods.packs.aten.names import project
from codemods.packs.aten.names.words import NEEDS_NO_PARSE

_ATEN = "ATen/ATen.h"
_MOVED = {
    "ATen/Type.h": _ATEN,
    "ATen/core/Type.h": _ATEN,
    "ATen/Error.h": "c10/util/Exception.h",
    "ATen/core/Error.h": "c10/util/Exception.h",
    "ATen/Half.h": "c10/util/Half.h",
    "ATen/core/Half.h": "c10/util/Half.h",
    "c10/Half.h": "c10/util/Half.h",
    "ATen/optional.h": "optional",
    "ATen/core/optional.h": "optional",
    "ATen/Allocator.h": "c10/core/Allocator.h",
    "ATen/core/TensorImpl.h": "c10/core/TensorImpl.h",
    "ATen/core/TensorOptions.h": "c10/core/TensorOptions.h",
    "ATen/core/Macros.h": "c10/macros/Macros.h",
    "ATen/CPUGenerator.h": "ATen/CPUGeneratorImpl.h",
    "ATen/SparseTensorUtils.h": "ATen/native/SparseTensorUtils.h",
    "c10/Device.h": "c10/core/Device.h",
    "c10/DeviceGuard.h": "c10/core/DeviceGuard.h",
    "c10/DeviceType.h": "c10/core/DeviceType.h",
    "c10/util/variant.h": "variant",
    "torch/linalg.h": "torch/types.h",
}
_MOVED_CUDA = {
    "ATen/cuda/CUDAGuard.h": "c10/cuda/CUDAGuard.h",
    "ATen/cuda/CUDAStream.h": "c10/cuda/CUDAStream.h",
    "ATen/CUDAGenerator.h": "ATen/cuda/CUDAGeneratorImpl.h",
    "ATen/CUDAGeneratorImpl.h": "ATen/cuda/CUDAGeneratorImpl.h",
}
_SUCCESSORS = _MOVED | _MOVED_CUDA
_ALIASES = r"\b(?:at|c10)\s*::\s*(?:optional|nullopt|make_optional)\b"


def _moved(source: Source, codebase: Codebase) -> Iterator[Site]:
    for include in source.includes:
        if include.header in _SUCCESSORS and project.is_outside(source, include, codebase):
            new = _SUCCESSORS[include.header]
            if new == "optional" and re.search(_ALIASES, source.code):
                new = "c10/util/Optional.h"
            yield _site(source, include, new, codebase)


def _site(source: Source, include: Include, new: str, codebase: Codebase) -> Site:
    """Name another header, or drop the line if that one is there already."""
    directive = include.directive
    present = project.included_in_time(source, include, codebase)
    if present & {new, *(project.UMBRELLAS if new == _ATEN else ())}:
        edit = layout.remove_directive(source, directive)
    else:
        written = f'"{new}"' if include.is_quoted and "/" in new else f"<{new}>"
        edit = Edit(directive.argument, directive.end, written)
    return Site(directive.start, directive.end, Fix((edit,)))


def _bindings(source: Source, codebase: Codebase) -> Iterator[Site]:
    if source.path.suffix not in HEADER_SUFFIXES and re.search(r"\bPYBIND11_MODULE\b", source.code):
        for include in source.includes:
            if include.header == "torch/torch.h":
                yield _site(source, include, "torch/extension.h", codebase)


def _including(headers: dict[str, str]) -> str:
    return "".join(f"#include <{each}>\n" for each in headers)


RULES = [
    Upgrade(
        name="aten/moved-header",
        summary="This header was moved or merged into another",
        triggers=(),
        trigger_parts=tuple(_SUCCESSORS),
        shape=NEEDS_NO_PARSE,
        find=_moved,
        needs="2.1",
        examples=[Example(_including(_MOVED)), Example(_including(_MOVED_CUDA), is_cuda=True)],
    ),
    Upgrade(
        name="aten/torch.h",
        summary="A file with Python bindings should include <torch/extension.h>",
        status=Status.FINE,
        triggers=("PYBIND11_MODULE",),
        shape=NEEDS_NO_PARSE,
        find=_bindings,
        needs="1.0",
        examples=[Example("#include <torch/torch.h>\nPYBIND11_MODULE(example, m) {}\n")],
    ),
]
