"""Each case under fixtures/move_method_cpp is a small library with a command.

The header gives `# move: ARGUMENTS`, and any number of `# has FILE: TEXT` and `# lacks FILE: TEXT`
about the result. A line that ends in `// blocks: WORDS` must be reported, and the move refused.
The other cases define `app::run`, and are all built into one program, before and after their move.
"""

import re
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

from codemods.model import RequestError
from tests import projects
from tests.commands import invoke, report

FOLDER = Path(__file__).parents[5] / "fixtures" / "move_method_cpp"
CASES = {
    name: text
    for path in sorted(FOLDER.glob("*.txt"))
    for name, text in re.findall(r"(?ms)^# case: (\S+)\n(.*?)(?=^# case: |\Z)", path.read_text())
}
MOVED = [name for name, text in CASES.items() if "// blocks: " not in text]
REFUSED = [name for name in CASES if name not in MOVED]
PRELUDE = """
#include <functional>
#include <memory>
#include <sstream>
#include <vector>
extern std::ostringstream shown;
template <class T> void show(const T& value) { shown << value << ' '; }
"""


def snapshot(root):
    return {path.name: path.read_bytes().decode() for path in sorted(root.glob("[!.]*"))}


def move(name, root):
    return report("move-method", *re.search(r"# move: (.*)", CASES[name])[1].split(), root)


@pytest.fixture(scope="module")
def moved(tmp_path_factory):
    """For each case, its folder, its files before the move, and the command's status and report."""
    found = {}
    for name in MOVED:
        root = tmp_path_factory.mktemp("case")
        projects.write(root, CASES[name])
        found[name] = root, snapshot(root), *move(name, root)
    return found


@pytest.fixture(scope="module")
def printed(moved, tmp_path_factory):
    """What each case shows before and after. Files of one name are compiled together."""
    if not shutil.which("g++"):
        pytest.skip("needs g++")
    top, units, calls = tmp_path_factory.mktemp("build"), defaultdict(str), ""
    trees = [tree for root, before, *_ in moved.values() for tree in (before, snapshot(root))]
    for number, tree in enumerate(trees):
        (top / str(number)).mkdir()
        for file, text in tree.items():
            (top / str(number) / file).write_text(re.sub(r"\b(lib|app)\b", rf"\g<1>{number}", text))
            if file.endswith(".cpp"):
                macros = re.findall(r"#define (\w+)", "".join(tree.values()))
                units[file] += f'#include "{number}/{file}"\n'
                units[file] += "".join(f"#undef {each}\n" for each in macros)
        calls += f"app{number}::run(); shown << '|';"
    units["main.cpp"] += "std::ostringstream shown;"
    units["main.cpp"] += f"int main() {{ {calls} std::puts(shown.str().c_str()); }}"
    for file, text in units.items():
        (top / file).write_text(PRELUDE + text)
    build = subprocess.run(
        ["g++", "-std=c++17", "-Wall", "-Werror", *units], cwd=top, capture_output=True, text=True
    )
    assert build.returncode == 0, build.stderr
    shown = subprocess.check_output([top / "a.out"], text=True).split("|")
    return {name: shown[2 * number : 2 * number + 2] for number, name in enumerate(moved)}


@pytest.mark.parametrize("name", MOVED)
def test_move_keeps_behaviour(printed, name):
    before, after = printed[name]
    assert before
    assert after == before


@pytest.mark.parametrize("name", MOVED)
def test_move_is_made_once(moved, name):
    root, before, status, result = moved[name]
    assert status == 0, [(each["line"], each["message"]) for each in result["findings"]]
    after = snapshot(root)
    assert after != before
    for verb, file, text in re.findall(r"(?m)^# (has|lacks) (\S+): (.*)", CASES[name]):
        assert (text.replace("\\n", "\n") in after[file]) == (verb == "has"), after[file]
    assert move(name, root)[0] == 0
    assert snapshot(root) == after


@pytest.mark.parametrize("name", MOVED)
def test_line_endings_are_followed(moved, tmp_path, name):
    root, before, *_ = moved[name]
    for file, text in before.items():
        (tmp_path / file).write_bytes(text.replace("\n", "\r\n").encode())
    move(name, tmp_path)
    assert snapshot(tmp_path) == {f: t.replace("\n", "\r\n") for f, t in snapshot(root).items()}


@pytest.mark.parametrize("name", REFUSED)
def test_refusal_names_each_site_and_writes_nothing(tmp_path, name):
    projects.write(tmp_path, CASES[name])
    before = snapshot(tmp_path)
    status, result = move(name, tmp_path)
    reasons = defaultdict(str)
    for each in result["findings"]:
        reasons[Path(each["path"]).name, each["line"]] += each["message"]
    expected = {
        (file, number): line.partition("// blocks: ")[2]
        for file, text in before.items()
        for number, line in enumerate(text.splitlines(), 1)
        if "// blocks: " in line
    }
    assert (status, set(reasons)) == (1, set(expected)), reasons
    for place, words in expected.items():
        assert words in reasons[place]
    assert snapshot(tmp_path) == before


LIBRARY = """
# file: lib.h
struct Impl { int n; int m(int a) { return n + a; } };
struct Box { Impl* impl_; };
"""


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("Imp::m Box", "Did you mean `Impl`?"),
        ("Impl::mm Box", "Did you mean `m`?"),
        ("Impl::m(long) Box", "only `m(int)`"),
        ("Impl::m(int Box", "is not of the form"),
        ("Impl::n Box", "not a method"),
        ("Box::m Impl", "no field that holds"),
        ("Impl::m Box --via impl", "Did you mean `impl_`?"),
        ("Impl::m Box --accessor n", "FIELD=GETTER"),
        ("Impl::m Box --accessor n=get", "no method `get`"),
    ],
)
def test_bad_request_is_explained(tmp_path, arguments, message):
    projects.write(tmp_path, LIBRARY)
    with pytest.raises(RequestError, match=re.escape(message)):
        invoke("move-method", *arguments.split(), tmp_path)


def test_classes_in_both_languages_are_an_error(tmp_path):
    projects.write(tmp_path, LIBRARY + "# file: lib.py\nclass Impl: ...\nclass Box: ...\n")
    with pytest.raises(RequestError, match="both Python and C"):
        invoke("move-method", "Impl.m", "Box", tmp_path)
    assert invoke("move-method", "Impl.m", "Box", tmp_path / "lib.h").exit_code == 0


def test_unsafe_fixes_leave_an_unknown_receiver_and_say_so(tmp_path):
    projects.write(tmp_path, LIBRARY + "template <class T> int f(T t) { return t.m(1); }\n")
    status, result = report("move-method", "Impl::m", "Box", tmp_path, "--unsafe-fixes")
    assert status == 0
    assert any("assumed that it is not `Impl`" in each["message"] for each in result["findings"])
    assert "return impl_->n + a;" in (tmp_path / "lib.h").read_text()
