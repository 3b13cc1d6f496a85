"""Show a fix on stderr, and read the answer from stdin."""

import difflib
import sys
from collections.abc import Iterator

from rich.text import Text

from codemods.edits import apply
from codemods.model import Import
from migrate.engine.batch import needed
from migrate.report.paths import shown
from migrate.report.terminal import Terminal
from migrate.report.text import heading, plain
from migrate.results import Placer
from migrate.review import Answer, Proposal

_HELP = {
    Answer.YES: "apply this fix",
    Answer.NO: "leave this site as it is",
    Answer.RULE: "apply this fix and the rest of its rule",
    Answer.ALL: "apply this fix and all the rest",
    Answer.QUIT: "stop asking; keep what was accepted",
}
_WORDS = {word: answer for answer in Answer for word in (answer.value, answer.name.lower())}
_DIFF_STYLES = {"-": "red", "+": "green", " ": "", "@": "dim"}


def ask(proposal: Proposal, number: int, total: int) -> Answer:
    """Ask until the answer is one of the keys. The end of the input means to quit."""
    console = Terminal(stderr=True, soft_wrap=True)
    placer = Placer(proposal.draft)
    headings = [heading(placer.entry(finding)) for finding in proposal.findings]
    console.print(Text("\n").join([*headings, *_diff(proposal), *_extras(proposal)]))
    while True:
        question = f"({number}/{total}) Apply this fix [{','.join(Answer)},?]? "
        console.print(Text(question, "bold blue"), end="")
        answer = _WORDS.get(_read(console))
        if answer:
            console.print()
            return answer
        for key, meaning in _HELP.items():
            console.print(f"{key} - {meaning}")
        console.print("Ctrl-C - stop and write nothing")


def _read(console: Terminal) -> str:
    line = sys.stdin.buffer.readline() if sys.stdin else b""
    word = line.decode(errors="replace").strip().lower() if line else Answer.QUIT.value
    if not (line and sys.stdin.isatty()):  # No terminal has echoed it.
        console.print(word)
    return word


def _diff(proposal: Proposal) -> Iterator[Text]:
    old = proposal.draft.text
    new = apply(old, proposal.fix.edits)
    _, *rows = list(difflib.unified_diff(old.splitlines(), new.splitlines(), n=2))[2:] or [""]
    for row in rows:
        line = "  ..." if row[0] == "@" else f"  {row[0]} {row[1:]}"
        yield Text(plain(line), _DIFF_STYLES[row[0]])


def _extras(proposal: Proposal) -> Iterator[Text]:
    """The imports and helpers that come with the fix."""
    for each in proposal.fix.imports:
        yield Text(f"  It needs `{_statement(each)}`.", "dim")
    for path, support in dict.fromkeys(needed(proposal.fix)):
        if lines := "".join(edit.text for edit in support.edits).strip("\r\n").splitlines():
            yield Text(plain(f"  It needs this in {shown(path)}:"), "dim")
            yield from (Text(plain(f"  + {line}"), "green") for line in lines)


def _statement(wanted: Import) -> str:
    source = f"from {wanted.module} " if wanted.name else ""
    alias = f" as {wanted.alias}" if wanted.alias else ""
    return f"{source}import {wanted.name or wanted.module}{alias}"
