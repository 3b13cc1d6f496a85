import re
import shutil

import pytest

from migrate.errors import UserError
from tests.commands import invoke, report

PLAIN = """\
from pathlib import Path
from codemods.api import *

print("loading")

class Spelling(Rule):
    name, summary, triggers = "mylib/colour", "Write `color`.", ("colour",)

    def find(self, path, codebase):
        start = codebase.text(path).index("colour")
        fix = Fix((Edit(start, start + 6, "color"),))
        yield Finding(self.name, path, start, start + 6, self.summary, Safety.SAFE, fix)

@call_rule("mylib/sum", "mylib.total(x, dim=None)", keeps_name=True)
def total(call):
    "`dim` is now `axis`."
    return "mylib.total(x, axis=dim)" if call.by_keyword("dim") else None

RULES = [Spelling(), total, Path(__file__).with_name("rules.toml")]
"""
TABLE = '[[rules]]\nname = "mylib/Real"\nrename = "mylib.Real"\nrewrite = "mylib.Float"\n'


@pytest.fixture
def plug_in(write, install):
    def plug_in(source):
        write("mylib/__init__.py", source)
        write("mylib/rules.toml", TABLE)
        install("mylib:RULES")
        return write("app.py", "import mylib\nmylib.total(colour, dim=mylib.Real)\n")

    return plug_in


def test_every_kind_of_rule_applies_and_what_it_prints_stays_out_of_the_report(plug_in):
    app = plug_in(PLAIN)
    assert report("run", "app.py", "--select", "mylib")[0] == 0
    assert app.read_text() == "import mylib\nmylib.total(color, axis=mylib.Float)\n"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("1 / 0", "failed to load: ZeroDivisionError"),
        ("raise SystemExit(3)", "failed to load: SystemExit"),
        ("", "has no attribute 'RULES'"),
        ("RULES = 3", "not a `int`"),
        ("RULES = 'gone.toml'", "gone.toml: cannot read"),
        (PLAIN.replace('("colour",)', '"colour"'), "must be a tuple of whole words"),
        (PLAIN.replace("mylib/colour", "mylib/sum"), "already a rule `mylib/sum`"),
    ],
)
def test_a_plug_in_that_does_not_load_is_named(plug_in, source, message):
    plug_in(source)
    with pytest.raises(UserError, match=f"plug-in `mylib = mylib:RULES`.*{re.escape(message)}"):
        invoke("check", "app.py")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('.index("colour")', '.index("hue")', "ValueError"),
        ("Edit(start, start + 6", "Edit(start, start + 600", "within the file"),
        ("Finding(self.name", "Finding('other'", "its own name"),
        ("Safety.SAFE, fix", "Safety.SAFE", "must have a fix"),
    ],
)
def test_a_rule_that_goes_wrong_is_named_and_the_file_stays(plug_in, old, new, message):
    app = plug_in(PLAIN.replace(old, new))
    before = app.read_text()
    status, result = report("run", "app.py")
    assert (status, app.read_text()) == (2, before)
    assert re.search(f"`mylib/colour` from plug-in .*{message}", result["errors"][0]["message"])


def test_a_broken_list_of_entry_points_is_an_error(install):
    install("mylib:RULES\nno equals sign")
    with pytest.raises(UserError, match=r"entry_points\.txt"):
        invoke("rules")


@pytest.mark.parametrize("form", ["archive", "egg-info"])
def test_a_plug_in_is_found_however_it_is_installed(write, tmp_path, monkeypatch, form):
    folder = "Other.egg-info" if form == "egg-info" else "other-1.0.dist-info"
    write(f"site/{folder}/METADATA", "Name: other\n")
    write(f"site/{folder}/entry_points.txt", "[tensor_migrate.rules]\nother = absent:RULES\n")
    site = tmp_path / "site"
    monkeypatch.syspath_prepend(
        shutil.make_archive(site, "zip", site) if form == "archive" else site
    )
    with pytest.raises(UserError, match="`other = absent:RULES` of other failed to load"):
        invoke("rules")


def test_what_a_plug_in_finds_is_not_cached(plug_in, write):
    plug_in(PLAIN.replace("self.summary, Safety", 'Path("message.txt").read_text(), Safety'))
    for message in ("one", "other"):
        write("message.txt", message)
        _, result = report("check", "app.py", "--select", "mylib/colour")
        assert [each["message"] for each in result["findings"]] == [message]


def test_a_plug_in_that_ends_its_process_costs_one_file(plug_in, write):
    crash = 'if path.name == "app.py": __import__("os")._exit(3)\n        start ='
    plug_in(PLAIN.replace("start =", crash))
    write("other.py", "colour = 1\n")
    status, result = report("check", "app.py", "other.py", "--select", "mylib", "--jobs", 2)
    assert [each["path"] for each in result["errors"]] == ["app.py"]
    assert (status, [each["path"] for each in result["findings"]]) == (2, ["other.py"])
