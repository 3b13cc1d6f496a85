"""C++, CUDA and CMake files as people save them, and past the limits."""

from pathlib import Path

import pytest

from codemods import limits
from codemods.cpp import nodes, source
from tests.commands import report
from tests.migrate.sources.test_saved_forms import SAVED

OLD = b"""\
#include <torch/extension.h>
// A text.
#define CHECK(x) \\
    AT_CHECK(x.type().is_cuda(), "text")

void f(at::Tensor x, int n) {
    if (n)
        AT_CHECK(n > 1, "text");
    else
        g("text", /* text */ THCCeilDiv(n, 2));
    AT_CHECK(x.is_variable());
    auto a = x.contiguous().accessor<float, 1>();
}
"""
NEW = b"""\
#include <torch/extension.h>
#include <ATen/ceil_div.h>
// A text.
#define CHECK(x) \\
    TORCH_CHECK(x.is_cuda(), "text")

void f(at::Tensor x, int n) {
    if (n) {
        TORCH_CHECK(n > 1, "text");
    }
    else
        g("text", /* text */ at::ceil_div(n, 2));
    auto a_tensor = x.contiguous();
    auto a = a_tensor.accessor<float, 1>();
}
"""
CMAKE = b"# A text.\nfind_package(Torch)\nif(text)\n    set(CMAKE_CXX_STANDARD %d)\nendif()\n"
FILES = {"a.cpp": (OLD, NEW), "a.cu": (OLD, NEW), "CMakeLists.txt": (CMAKE % 14, CMAKE % 20)}
FORMS = SAVED | {
    "mixed endings": lambda data: data.replace(b"text.\n", b"text.\r").replace(b"\\\n", b"\\\r\n"),
    "stray bytes": lambda data: data.replace(b"text", b"d\xe9j\xe0 \x85\xff"),
    "non-ASCII before a site": lambda data: data.replace(b"text", "é日本😀\u2028".encode()),
    "tabs": lambda data: data.replace(b"    ", b"\t"),
    "form feeds": lambda data: data.replace(b"\nvoid", b"\n\fvoid").replace(b"\nif", b"\n\f\nif"),
    "no final newline": bytes.rstrip,
}
SITE = "x.data<float>()"
DEEP = {
    "parentheses": lambda depth: f"g({'(' * depth}{SITE}{')' * depth});",
    "blocks": lambda depth: f"{'{' * depth}{SITE};{'}' * depth}",
    "operators": lambda depth: f"g({SITE}{' + 1' * depth});",
    "else if": lambda depth: f"{'if (a) b(); else ' * (depth // 2)}{SITE};",
}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_only_the_edits_change_and_new_lines_follow_the_file(form):
    for name, (old, _) in FILES.items():
        Path(name).write_bytes(form(old))
    assert report("run")[0] == 0
    for name, (_, new) in FILES.items():
        assert Path(name).read_bytes() == form(new)


def function(body):
    return f"void f(at::Tensor x) {{\n{body}\n}}\n"


def refusal(text):
    """The error for a file, which stays as it is while another is migrated."""
    Path("a.cpp").write_bytes(OLD)
    Path("b.cpp").write_text(text)
    status, found = report("run", "--jobs", "1")
    [error] = found["errors"]
    assert (status, error["path"]) == (2, "b.cpp")
    assert (Path("a.cpp").read_bytes(), Path("b.cpp").read_text()) == (NEW, text)
    return error


@pytest.mark.parametrize("nested", DEEP.values(), ids=DEEP)
def test_thousands_of_levels_are_migrated(nested):
    text = function(nested(limits.MAX_CPP_DEPTH // 4))
    Path("a.cpp").write_text(text)
    assert report("run")[0] == 0
    assert Path("a.cpp").read_text() == text.replace("data", "data_ptr")


@pytest.mark.parametrize("nested", DEEP.values(), ids=DEEP)
def test_deeper_nesting_is_refused_at_the_first_step_up(nested, monkeypatch):
    steps, parent_of = [], nodes.Fragment.parent_of

    def counted(fragment, raw):
        steps.append(fragment.source.path.name)
        return parent_of(fragment, raw)

    monkeypatch.setattr(nodes.Fragment, "parent_of", counted)
    error = refusal(function(nested(limits.MAX_CPP_DEPTH + 2)))
    assert (error["line"], error["message"]) == (2, "nested too deeply: the limit is 10,000 levels")
    assert steps.count("b.cpp") == 1


def test_hundreds_of_nested_namespaces_are_refused():
    text = "namespace a {\n" * 900 + function(f"{SITE};") + "}" * 900
    assert "nested too deeply" in refusal(text)["message"]


def test_a_file_past_the_size_limit_is_refused_before_it_is_lexed(monkeypatch):
    sizes, lex = [], source.bare_code
    monkeypatch.setattr(source, "bare_code", lambda text: sizes.append(len(text)) or lex(text))
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 2000)
    Path("no_site.cpp").write_text("int x;\n" * 400)
    error = refusal(function(f"{SITE};" * 400))
    assert error["message"] == "too large: the limit is 2,000 characters"
    assert 0 < max(sizes) < 2000
