"""Neither clues, nor the index's screen, nor what was examined before change the findings."""

import re
from copy import copy

import pytest

from codemods.cpp import upgrade
from codemods.cpp.clues import plausible
from codemods.cpp.index import screening, sharing
from codemods.cpp.index.heads import Heads
from codemods.cpp.source import Sources
from codemods.cpp.suffixes import SUFFIXES
from codemods.refactorings.cpp.make_tensor import CppMakeTensor
from codemods.refactorings.make_tensor import MakeTensorNames
from codemods.registry import cpp_upgrades
from codemods.releases import DEFAULT_TARGETS, Releases
from migrate.engine.frontends import find_sites
from tests.codemods.cpp.index.projects import ROOT, project
from tests.codemods.fixtures import FIXTURES

RELEASES = Releases(written_for=dict.fromkeys(DEFAULT_TARGETS, (0,)))
RULES = [
    *(upgrade.UpgradeRule(each, RELEASES) for each in cpp_upgrades()),
    CppMakeTensor(MakeTensorNames()),
]
WITH_CLUES = [each for each in RULES if each.clues]
ALLOCATIONS = [
    "at::Tensor f() { return at::Tensor(c10::make_intrusive<at::TensorImpl>(1)); }",
    "at::Tensor f() { return at::Tensor(c10::intrusive_ptr<at::TensorImpl>::make(1)); }",
    "at::Tensor f() { return at::Tensor(c10::intrusive_ptr<at::TensorImpl>(new at::TensorImpl)); }",
    "at::Tensor f() { return at::Tensor(c10::intrusive_ptr<at::TensorImpl>{new at::TensorImpl}); }",
]


def tree(folder):
    """The C++ files of a fixture, without any expected output."""
    paths = sorted(each for each in folder.rglob("*") if each.suffix in SUFFIXES)
    texts = (each.read_text("utf-8").partition("// --- after ---")[0] for each in paths)
    return {str(path.relative_to(folder)): text for path, text in zip(paths, texts, strict=True)}


TREES = {"rules": tree(FIXTURES / "aten"), "tinyaten": tree(FIXTURES.parent / "tinyaten")}


def findings(files, rules=RULES, order=list):
    """Those of each file, when all share one codebase."""
    codebase = project(files)
    return {name: find_sites(ROOT / name, rules, codebase) for name in order(files)}


def without_clues(rule):
    bare = copy(rule)
    bare.clues = ()
    return bare


def single_sites(rule):
    """Its examples, with one line of the body at a time, so that no site lends another its clue."""
    if not isinstance(rule, upgrade.UpgradeRule):
        yield from ALLOCATIONS
        return
    for example in rule.upgrade.examples:
        yield example.file
        lines = example.file.splitlines(keepends=True)
        heads = "".join(each for each in lines if not each.startswith((" ", "}")))
        yield from (f"{heads}{each}}}\n" for each in lines if each.startswith(" "))


@pytest.mark.parametrize("gap", ["", " ", "\r\n", "/* c */", "// c\n"])
def test_clues_lose_no_site_of_an_example_however_it_is_spaced(gap):
    texts = [text for rule in WITH_CLUES for text in single_sites(rule)]
    spaced = (re.sub(r"(?<=[(<.{])(?!\d|h>|torch/)|(?=\()", gap, each) for each in texts)
    files = {f"{at}.cpp": text for at, text in enumerate(spaced)}
    found = findings(files, WITH_CLUES)
    assert found == findings(files, [*map(without_clues, WITH_CLUES)])
    expected = {x.name for x in WITH_CLUES if any(single_sites(x))}
    assert {each.rule for listed in found.values() for each in listed} >= expected


def test_current_code_with_the_triggers_has_no_clue():
    text = (
        "int type = a.data()[0] + x.device().type() + x.storage().nbytes(); Scalar s, *ScalarType;"
    )
    assert plausible(WITH_CLUES, text) == []


@pytest.mark.parametrize("name", TREES)
def test_screens_change_no_finding_of_a_fixture(name, monkeypatch):
    def every_word(code):
        words = {"", *re.findall(r"\w+", code)}
        return Heads(outer=words, classes=words)

    screened = findings(TREES[name])
    monkeypatch.setattr(screening, "heads_of", every_word)
    assert any(screened.values())
    assert screened == findings(TREES[name], [*map(without_clues, RULES)])


@pytest.mark.parametrize("limit", ["_PARSED_CHARACTERS", "_LEXED_CHARACTERS"])
def test_order_and_lack_of_room_change_no_finding(limit, monkeypatch):
    files = TREES["tinyaten"]
    forwards = findings(files)
    assert forwards == findings(files, order=reversed)
    monkeypatch.setattr(sharing, limit, 0)
    monkeypatch.setattr(sharing.gc, "collect", lambda: None)
    assert forwards == findings(files)


def test_trees_do_not_pile_up(monkeypatch):
    text = "float* f(at::Tensor x) { return x.data<float>(); }\n"
    monkeypatch.setattr(sharing, "_PARSED_CHARACTERS", 3 * len(text))
    codebase = project({f"{at}.cpp": text for at in range(6)})
    held = []
    for path in codebase.paths:
        assert find_sites(path, RULES, codebase)
        held.append(codebase.analysis(Sources).parsed // len(text))
    assert held == [1, 2, 3, 4, 1, 2]


def test_a_namespace_is_found_without_parsing_each_header_that_opens_it():
    headers = {
        f"h{at}.h": f"namespace lib {{ namespace v {{ int n{at}; }} }}\n" for at in range(30)
    }
    headers["h7.h"] = "namespace lib { namespace v { struct Buffer {}; } }\n"
    main = "".join(f'#include "{each}"\n' for each in headers)
    main += "int* f(lib::v::Buffer b) { return b.data<int>(); }\n"
    codebase = project({**headers, "main.cpp": main})
    assert find_sites(ROOT / "main.cpp", RULES, codebase) == []
    assert codebase.analysis(Sources).parsed <= len(main) + 2 * len(headers["h7.h"])
