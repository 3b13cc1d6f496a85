"""Cases of rename-method: small projects with a command, in the text files of a fixture folder.

The header gives `# rename: ARGUMENTS`, and any number of `# has FILE: TEXT` and
`# lacks FILE: TEXT` about the result. Exactly the lines that end in a comment `blocks: WORDS` must
be reported.
"""

import re
from pathlib import Path

from tests import projects
from tests.commands import report

FIXTURES = Path(__file__).parents[4] / "fixtures"


def load(file):
    return dict(
        re.findall(r"(?ms)^# case: (\S+)\n(.*?)(?=^# case: |\Z)", (FIXTURES / file).read_text())
    )


def snapshot(root):
    return {path.name: path.read_bytes().decode() for path in sorted(root.glob("[!.]*.*"))}


def rename(case, root):
    return report("rename-method", *re.search(r"# rename: (.*)", case)[1].split(), root)


def check_renamed(case, root):
    """Rename in a written case, and see that doing it again changes nothing."""
    status, result = rename(case, root)
    assert status == 0, [(each["line"], each["message"]) for each in result["findings"]]
    after = snapshot(root)
    for verb, file, text in re.findall(r"(?m)^# (has|lacks) (\S+): (.*)", case):
        assert (text.replace("\\n", "\n") in after[file]) == (verb == "has"), after[file]
    assert rename(case, root)[0] == 0
    assert snapshot(root) == after


def check_layout_is_followed(case, root):
    """With tabs and CRLF, the result is the usual one with tabs and CRLF."""

    def restyled(text):
        return text.replace("    ", "\t").replace("\n", "\r\n")

    projects.write(root / "plain", case)
    projects.write(root / "other", case)
    for file, text in snapshot(root / "other").items():
        (root / "other" / file).write_bytes(restyled(text).encode())
    assert rename(case, root / "plain")[0] == rename(case, root / "other")[0] == 0
    assert snapshot(root / "other") == {f: restyled(t) for f, t in snapshot(root / "plain").items()}


def check_refused(case, root):
    projects.write(root, case)
    before = snapshot(root)
    status, result = rename(case, root)
    expected = {
        (file, number): line.partition(" blocks: ")[2]
        for file, text in before.items()
        for number, line in enumerate(text.splitlines(), 1)
        if " blocks: " in line
    }
    found = {(Path(e["path"]).name, e["line"]): e["message"] for e in result["findings"]}
    assert (status, found.keys()) == (1, expected.keys()), found
    assert all(words in found[place] for place, words in expected.items()), found
    assert snapshot(root) == before
