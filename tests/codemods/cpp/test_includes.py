"""Where a needed header goes. In each case `+` marks the lines to add and `USE` the use."""

import re

import pytest

from codemods.codebase import Codebase
from codemods.cpp.includes import settle_includes
from codemods.edits import Draft
from codemods.model import Edit, Import
from migrate.sources import FileReader

HEADER = Import("<ATen/cuda/New.h>")
NEW = "+#include <ATen/cuda/New.h>\n"
OLD = NEW[1:]
CASES = {
    "present": f"{OLD}USE;",
    "present in the same branch": f"#if A\n{OLD}#endif\n#if A\nUSE;\n#endif\n",
    "present in another branch": f"{NEW}+\n#if A\n{OLD}#endif\nUSE;",
    "present too late": f"#include <map>\n{NEW}USE;\n{OLD}",
    "through a header": '#include "always.h"\nUSE;',
    "maybe through a header": f'#include "maybe.h"\n{NEW}USE;',
    "kin": f'#include <ATen/ATen.h>\n{NEW}#include <vector>\n#include "own.h"\nUSE;',
    "style": '#  include "ATen/ATen.h"\n+#  include "ATen/cuda/New.h"\nUSE;',
    "comment": f"#include <map> /* a\n b */\n{NEW}USE;",
    "guard": f"// Licence\n#ifndef A_H\n#define A_H\n+\n{NEW}\nUSE;\n#endif",
    "once": f"#pragma once\n+\n{NEW}+\nUSE;",
    "licence": f"/* Licence\n\n */\n\n{NEW}+\n// About it.\nUSE;",
    "extern": f'#include <map>\n{NEW}extern "C" {{\n#include <ATen/ATen.h>\n}}\nUSE;',
    "early macro": f"#define M USE\n#include <ATen/ATen.h>\n{NEW}M;",
    "early macro, present": f"#define M USE\n#define N M\n{OLD}N;",
    "cuda branch": f"#include <ATen/ATen.h>\n#ifdef WITH_CUDA\n#include <cuda.h>\n{NEW}#endif\n"
    "void f() {\n#ifdef WITH_CUDA\nUSE;\n#endif\n}",
    "cuda only": f"#include <map>\n+#ifdef WITH_CUDA\n{NEW}+#endif\n#ifdef WITH_CUDA\nUSE;\n#endif",
    "no final newline": "#define M USE\n#include <map>+\n#include <ATen/cuda/New.h>",
}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", CASES)
def test_placement(name, newline, tmp_path):
    (tmp_path / "always.h").write_text(f"#ifndef A\n#define A\n{OLD}#endif\n")
    (tmp_path / "maybe.h").write_text(f'#include "maybe.h"\n#if A\n{OLD}#endif\n')
    before = re.sub(r"(?m)^\+.*\n|\+\n.*\Z", "", CASES[name]).replace("\n", newline)
    uses = {HEADER: [before.index("USE")]}
    codebase = Codebase(tmp_path, [], FileReader())
    draft = settle_includes(tmp_path / "a.cpp", Draft(before), uses, codebase, uses)
    assert draft.text == CASES[name].replace("+", "").replace("\n", newline)


def test_new_headers_take_the_place_of_a_deleted_one(tmp_path):
    text = "#include <ATen/ATen.h>\n\n#include <THC/THC.h>\n#include <map>\nold;"
    start, use = text.index("#include <THC"), text.index("old")
    edits = [Edit(start, text.index("#include <map"), ""), Edit(use, use + 3, "new")]
    draft = settle_includes(tmp_path / "a.cu", Draft(text).edited(edits), [HEADER])
    assert draft.text == f"#include <ATen/ATen.h>\n\n{OLD}#include <map>\nnew;"
