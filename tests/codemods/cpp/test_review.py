"""What the commands do for every C++ rule: odd files, unparsable code and dead branches."""

import codecs

import pytest

from codemods.cpp.upgrade import Site, Upgrade, UpgradeRule
from codemods.model import Edit, Fix
from codemods.releases import Releases
from migrate.examples import migrate_text
from tests.commands import invoke, report

OLD = b"""#include <THC/THC.h>
// NOTE
void f(at::Tensor x) {
\tAT_CHECK(x.type().is_cuda(), "NOTE");
\tTHCudaCheck(cudaGetLastError());
}"""
SAVED = {
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "cr": lambda data: data.replace(b"\n", b"\r"),
    "bom": lambda data: codecs.BOM_UTF8 + data,
    "utf-8": lambda data: data.replace(b"NOTE", "é😀".encode()),
    "latin-1": lambda data: data.replace(b"NOTE", "café".encode("latin-1")),
    "gbk": lambda data: data.replace(b"NOTE", "张量".encode("gbk")),
}


@pytest.mark.parametrize("name", SAVED)
def test_the_way_a_file_is_saved_survives(name, tmp_path):
    plain, saved = tmp_path / "plain.cu", tmp_path / "saved.cu"
    plain.write_bytes(OLD)
    saved.write_bytes(SAVED[name](OLD))
    assert "saved.cu:4:2" in invoke("check", saved).stdout
    assert b"TORCH_CHECK(x.is_cuda()" in invoke("run", saved, "--diff").stdout_bytes
    assert report("run", tmp_path)[0] == 0
    assert saved.read_bytes() == SAVED[name](plain.read_bytes())


def test_utf_16_is_an_error_only_with_a_trigger(tmp_path):
    (tmp_path / "a.cu").write_text(OLD.decode(), encoding="utf-16")
    (tmp_path / "resource.h").write_text("#define ICON 1\n", encoding="utf-16")
    (error,) = report("run", tmp_path)[1]["errors"]
    assert error["path"].endswith("a.cu")
    assert "UTF-16" in error["message"]


def test_each_language_keeps_to_its_files(tmp_path):
    (tmp_path / "a.py").write_text("AT_CHECK(x.type().is_cuda())\n")
    (tmp_path / "a.cpp").write_text("import numpy as np\nnp.float(1)\n")
    status, found = report("run", tmp_path)
    assert (status, found["findings"], found["errors"]) == (0, [], [])


def test_only_possible_sites_are_reported_in_unparsable_code(tmp_path):
    (tmp_path / "a.cpp").write_text(
        "class A { FIELD_OF(int, type, state) = data; };\n"
        "class B { FIELD_OF(int, n) = x.data<int>(); };\n"
        "#if 0\nclass C { FIELD_OF(int, n) = x.data<int>(); };\nAT_CHECK(x);\n#endif\n"
    )
    (finding,) = report("check", tmp_path)[1]["findings"]
    assert (finding["line"], finding["rule"], finding["fix"]) == (2, "aten/data", "manual")
    assert "cannot be parsed" in finding["message"]


@pytest.mark.parametrize("text", ["int a = old;\n", "#define A f(old)\n", "int a = old; @\n"])
def test_a_fix_that_breaks_the_syntax_is_not_written(text):
    def find(source, _):
        for each in source.uses("old"):
            yield Site(each.start, each.end, Fix((Edit(each.start, each.end, "(1"),)))

    rule = UpgradeRule(Upgrade(name="a", summary="", triggers=("old",), find=find), Releases())
    after, result = migrate_text(text, "a.cpp", [rule])
    assert after == text
    assert "parse errors" in result.errors[0].cause


def test_the_target_decides_whether_a_fix_is_made(tmp_path):
    (tmp_path / "a.cpp").write_text('void f() { AT_CHECK(true, ""); }\n')
    found = report("check", tmp_path)[1]
    assert found["findings"][0]["fix"] == "safe"
    assert found["releases"]["torch"]["needs"].startswith("1.")
    found = report("check", tmp_path, "--target", "torch=1.0")[1]
    assert found["findings"][0]["fix"] == "manual"
    assert found["releases"]["torch"]["target"] == "1.0"
