"""Views share pure answers, in bounded memory, and log what they ask."""

import random
import re

import pytest

from codemods.codebase import Codebase, snapshot
from codemods.codebase.snapshot import Log
from codemods.model import SourceError
from codemods.python.classes import Classes
from codemods.python.project import Project
from codemods.python.reexports import is_reexported
from migrate.sources import FileReader, reader


class CountingReader(FileReader):
    asked = 0

    def data(self, path):
        self.asked += 1
        return super().data(path)


def codebase_of(root, texts, file_reader=None):
    for name, text in texts.items():
        (root / name).write_bytes(text.encode())
    return Codebase(root, [root / name for name in texts], file_reader or FileReader())


def flattened(log):
    parts = [flattened(each) if isinstance(each, Log) else {each} for each in log.questions]
    return set().union(*parts)


def test_a_shared_answer_is_computed_once_and_logged_by_all_who_ask(tmp_path):
    codebase, calls = codebase_of(tmp_path, {"a.py": "x = 1\n"}), []

    def length(view, name):
        calls.append(name)
        return len(view.text(tmp_path / name))

    for view in (codebase.view(), codebase.view()):
        assert view.shared(length, "a.py") == 6
        with pytest.raises(SourceError, match="cannot read"):
            view.shared(length, "missing.py")
        assert flattened(view.log()) == {tmp_path / "a.py", tmp_path / "missing.py"}
    assert calls == ["a.py", "missing.py"]
    assert codebase.with_texts({tmp_path / "a.py": ""}).shared(length, "a.py") == 0


def test_searches_agree_with_a_plain_one_before_and_after_the_index_is_built(tmp_path):
    chance = random.Random(0)
    words = [f"{start}{n}" for start in ("w", "é", "w_é", "a.h") for n in range(15)] + ["é", "+"]
    texts = {f"m{n}.py": " (".join(chance.sample(words, 5)) for n in range(40)}
    codebase = codebase_of(tmp_path, texts)
    for word in chance.sample(words, len(words)):
        pattern = rf"(?<!\w){re.escape(word)}(?!\w)"
        expected = [name for name, text in texts.items() if re.search(pattern, text)]
        assert [path.name for path in codebase.mentioning(word)] == expected


def test_views_agree_on_classes_when_no_parse_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(snapshot, "_PARSED_CHARACTERS", 0)
    texts = {"a.py": "class A: ...\n", "b.py": "from a import A as Z\nclass B(Z):\n    f = 1\n"}
    codebase = codebase_of(tmp_path, texts)
    seen = []
    for view in (codebase.view(), codebase.view()):
        classes = view.analysis(Classes)
        (a,), (b,) = classes.named("A"), classes.named("B")
        assert classes.subclasses(a) == classes.overriders(a, "f") == [b]
        seen.append(a.module)
    assert seen[0] is not seen[1]


def test_to_ask_every_file_for_its_reexports_is_linear(tmp_path):
    def reads(count):
        root, counting = tmp_path / str(count), CountingReader()
        root.mkdir()
        texts = {f"m{n}.py": "from numpy import product\n" for n in range(count)}
        codebase = codebase_of(root, {**texts, "user.py": "from m7 import product\n"}, counting)
        projects = {name: codebase.view().analysis(Project) for name in texts}
        taken = [n for n, p in projects.items() if is_reexported(p, p.module(root / n), "product")]
        assert taken == ["m7.py"]
        return counting.asked

    assert reads(200) < 4.4 * reads(50)


def test_a_file_that_was_dropped_from_memory_must_come_back_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "_KEPT_BYTES", 0)
    codebase, files = codebase_of(tmp_path, {"a.py": "a", "b.py": "b"}), FileReader()
    a, b = codebase.paths
    assert [files.data(each) for each in (a, b, a)] == [b"a", b"b", b"a"]
    b.write_text("c")
    with pytest.raises(SourceError, match="changed while"):
        files.data(b)
