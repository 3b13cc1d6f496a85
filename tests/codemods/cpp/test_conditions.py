"""Branches for older releases are told from those that a current build may compile."""

from pathlib import Path

import pytest

from codemods.cpp.review import is_obsolete
from codemods.cpp.source import Source

OBSOLETE = [
    "#if 0",
    "#if 1\n#else",
    "#if 0\n#ifdef A",
    "#if TORCH_VERSION_MAJOR == 1 && TORCH_VERSION_MINOR < 5",
    "#if TORCH_VERSION_MAJOR > 1 || \\\n (TORCH_VERSION_MAJOR == 1 && A)\n#elif B",
    "#define V (TORCH_VERSION_MAJOR * 100 + TORCH_VERSION_MINOR)\n#if V < 111L",
    "#if defined(A) && __has_include(<THC/THC.h>)",
    "#if !__has_include(<ATen/cuda/Atomic.cuh>)",
    "#ifdef AT_CHECK",
    "#ifndef TORCH_CHECK",
    "#ifdef VERSION_GE_1_3\n#else",
]
CURRENT = [
    "#if 0\n#else",
    "#ifdef WITH_CUDA",
    "#if CUDA_VERSION < 9000",
    "#if TORCH_VERSION_MAJOR < 2 || A",
    "#if TORCH_VERSION_MAJOR >= 3",
    "#ifndef AT_CHECK",
    "#define AT_CHECK TORCH_CHECK\n#ifdef AT_CHECK",
    "#if __has_include(<THC/THCAtomics.cuh>)",
    "#if A(1) ? 0 : (",
    "#endif\n#else",
]


@pytest.mark.parametrize("head", OBSOLETE + CURRENT)
def test_obsolete_branches(head):
    source = Source(Path("a.h"), f"{head}\nuse;\n#endif\n")
    assert is_obsolete(source, source.text.index("use")) == (head in OBSOLETE)


def test_the_include_guard_is_no_branch():
    text = "#ifndef G\n#define G\na;\n#if X\nb;\n#else\nc;\n#endif\n#endif\n"
    conditions = Source(Path("a.h"), text).conditions
    a, b, c = (text.index(f"{each};") for each in "abc")
    assert [len(conditions.around(each)) for each in (a, b, c)] == [0, 1, 1]
    assert (conditions.covers(a, b), conditions.covers(b, a)) == (True, False)
