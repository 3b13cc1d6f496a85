"""Words are found in code and in macros, at the file's own offsets, and nowhere else."""

from pathlib import Path

import pytest

from codemods.cpp.source import Source

TEXT = """\
#include <old/f.h>  // f(1) é \\
f(2);
struct MY_API Box { int n = 1'000; char c = '"'; };
#define CHECK(x) /* f(3) */ \\
  g(#x " f(4)", f(x##_y)); \\
  f(5)
auto s = R"x(f(6) )" )x";
__global__ void k() { h<<<1, 2>>>(f(/* seven */ 7)); }
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_calls_are_found_at_their_offsets(newline):
    source = Source(Path("a.cu"), TEXT.replace("\n", newline))
    assert [each.parent.text for each in source.uses("f")] == [
        "f(x##_y)",
        "f(5)",
        "f(/* seven */ 7)",
    ]
    assert [each.parent.kind for each in source.uses("Box")] == ["struct_specifier"]
    assert [each.header for each in source.includes] == ["old/f.h"]
    assert not source.main.root.is_broken


def test_a_parent_is_searched_for_once():
    """Otherwise each walk up from deep code takes quadratic time."""
    node = Source(Path("a.cpp"), "int a = f(1);").node_at(10, 11)
    assert node.parent.kind == "argument_list"
    assert node.parent is node.parent
