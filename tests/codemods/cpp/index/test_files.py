import pytest

from codemods.cpp.index import Index
from tests.codemods.cpp.index.projects import ROOT, project

FILES = {
    "include/lib/a.h": '#include "b.h"\n#define A 1',
    "include/lib/b.h": "#include <lib/a.h>\n#include <vector>",
    "include/lib/c.h": "",
    "src/a.cpp": '#include <lib/a.h>\n#include "deep/only.h"\n#include "twice.h"',
    "src/empty.cpp": "",
    "vendor/deep/only.h": "",
    "one/twice.h": "",
    "two/twice.h": "#define A 2",
}


def test_includes_are_followed_through_cycles_but_not_guessed():
    files = project(FILES).analysis(Index).files
    seen = files.seen_from(ROOT / "src/a.cpp")
    assert {each.name for each in seen} == {"a.cpp", "a.h", "b.h", "only.h"}
    assert [path.name for path, _ in files.macros("A", ROOT / "src/a.cpp")] == ["a.h"]


@pytest.mark.parametrize(
    ("header", "within", "expected"),
    [
        ("include/lib/c.h", "src/a.cpp", "<lib/c.h>"),
        ("include/lib/c.h", "include/lib/a.h", '"c.h"'),
        ("include/lib/b.h", "src/empty.cpp", "<lib/b.h>"),
        ("one/twice.h", "src/empty.cpp", '"../one/twice.h"'),
    ],
)
def test_spelling_follows_the_project(header, within, expected):
    files = project(FILES).analysis(Index).files
    assert files.spelling(ROOT / header, ROOT / within) == expected
