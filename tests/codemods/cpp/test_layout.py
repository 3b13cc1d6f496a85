"""Edits keep comments, indentation, line endings and continuations."""

from pathlib import Path

import pytest

from codemods.cpp import layout
from codemods.cpp.source import Source
from codemods.edits import apply


def _remove(call):
    return [layout.remove_statement(layout.statement_of(call))]


def _insert(call):
    return layout.insert_before(layout.statement_of(call), ["a();"])


def _second_only(call):
    return layout.reshape(call, "g(", layout.arguments(call)[1], ")")


CASES = [
    (_second_only, "f(a, b /* why */, c);", "g(b) /* why */;"),
    (_second_only, "f(a,\n  b);", "g(\n  b);"),
    (_second_only, "f(a, // why\n  b);", "g(// why\n  b);"),
    (_second_only, "#define M f(a, \\\n  b)", "#define M g( \\\n  b)"),
    (_remove, "x();\n  f();\n  y();", "x();\n  y();"),
    (_remove, "x();\n  f(); // why\n  y();", "x();\n  // why\n  y();"),
    (_remove, "x(); f(); y();", "x(); y();"),
    (_remove, "if (x) f(); else y();", "if (x) {} else y();"),
    (_remove, "#define M \\\n  f(); \\\n  y()", "#define M \\\n  y()"),
    (_remove, "#define M \\\n  y(); \\\n  f()", "#define M \\\n  y();"),
    (_insert, "  f(); // why", "  a();\n  f(); // why"),
    (_insert, "if (x) f();", "if (x) { a(); f(); }"),
    (_insert, "if (x)\n  f();", "if (x) {\n  a();\n  f();\n}"),
    (_insert, "#define M \\\n  f();", "#define M \\\n  a(); \\\n  f();"),
    (_insert, "#define M if (x) f()", "#define M if (x) { a(); f(); }"),
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("edit", "before", "after"), CASES)
def test_edit(edit, before, after, newline):
    before, after = (f"void h() {{\n{each}\n}}".replace("\n", newline) for each in (before, after))
    (name,) = Source(Path("a.cpp"), before).uses("f")
    assert apply(before, edit(name.parent)) == after


def test_a_directive_goes_with_its_line_and_comment():
    source = Source(Path("a.cpp"), "#include <a>\n  #include <b> // for b\nint x;")
    edit = layout.remove_directive(source, source.includes[1].directive)
    assert apply(source.text, [edit]) == "#include <a>\nint x;"
