"""Rename a macro that is used as a statement."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from codemods.codebase import Codebase
from codemods.cpp import layout
from codemods.cpp.source import Source, Sources
from codemods.cpp.upgrade import Example, Site, Status, Upgrade
from codemods.model import Edit
from codemods.packs.aten.names.project import foreign_words
from codemods.packs.aten.names.words import NEEDS_NO_PARSE, Call, Word, words

Arguments = Callable[[Call, Codebase], Sequence[Edit] | str]
"""Gives the edits to a call's arguments, or says why it is left to be done by hand."""


def always_failing(call: Call, _: Codebase) -> Sequence[Edit]:
    """Put the condition `false` before a message."""
    starts_line = call.source.text[call.inside] in " \t\r\n\\"
    comma = "" if not call.arguments else "," if starts_line else ", "
    return [Edit(call.inside, call.inside, f"false{comma}")]


@dataclass(frozen=True)
class RenamedMacro:
    """A row of a table of macros."""

    old: str
    new: str
    example: str
    """A statement, in which `n` is an `int`."""
    status: Status = Status.ERROR
    needs: str | None = None
    header: str | None = None
    """A CUDA header that the new macro needs."""
    arguments: Arguments | None = None
    was_expression: bool = False
    """The old form could be an operand, which the new one cannot."""
    remark: str = ""

    def upgrade(self) -> Upgrade:
        """The rule of this row."""
        change = "is outdated" if self.status is Status.FINE else "was removed"
        code = f"void check(int n) {{\n  if (n) {self.example}; else n++;\n}}\n"
        return Upgrade(
            name=f"aten/{self.old}",
            summary=f"`{self.old}` {change}; use `{self.new}`{self.remark}",
            status=self.status,
            triggers=(self.old,),
            shape=NEEDS_NO_PARSE,
            find=self._find,
            needs=self.needs,
            examples=[Example(code, is_cuda=self.header is not None)],
        )

    def _find(self, source: Source, codebase: Codebase) -> Iterator[Site]:
        for word in foreign_words(source, codebase, self.old):
            if word.macro is None or word.macro.name != self.new:
                yield self._site(word, codebase)
            elif not source.conditions.around(word.start):
                yield word.manual(f"this hides PyTorch's own `{self.new}`: delete the definition")

    def _site(self, word: Word, codebase: Codebase) -> Site:
        edits, call = [word.replaced(self.new)], word.call
        if call is None:
            if self.arguments:
                return word.manual("the arguments change too, and they are not written here")
            return word.fixed(*edits, header=self.header)
        if self.was_expression and not call.is_statement:
            return word.manual("the new macro is a statement: take it out of the expression")
        changes = self.arguments(call, codebase) if self.arguments else ()
        if isinstance(changes, str):
            return word.manual(changes)
        if self.header is None:
            edits = _as_one_statement(call, codebase) + edits
        return word.fixed(*edits, *changes, header=self.header)


def _as_one_statement(call: Call, codebase: Codebase) -> list[Edit]:
    """PyTorch's checks expand to a bare `if`, after which `; else` and `; while` do not parse."""
    if not _is_continued(call, codebase, frozenset()):
        return []
    if not call.after:
        return [Edit(call.start, call.start, "do { "), Edit(call.end, call.end, "; } while (0)")]
    node = call.node
    statement = layout.statement_of(node) if node else None
    if statement and statement.start == call.start and not statement.is_broken:
        return list(layout.add_braces(statement))
    end = call.source.code.index(";", call.end) + 1
    return [Edit(call.start, call.start, "{ "), Edit(end, end, " }")]


def _is_continued(use: Word, codebase: Codebase, within: frozenset[str]) -> bool:
    """Whether an `if` or `do` goes on after a statement, or after a macro that ends with it."""
    if use.after or not use.macro:
        is_body_of_do = use.after.startswith(";") and re.search(r"\bdo\Z", use.before)
        return bool(is_body_of_do or re.match(r";\s*else\b", use.after))
    name = use.macro.name
    return name not in within and any(
        _is_continued(word.call or word, codebase, within | {name})
        for source in codebase.analysis(Sources).using(name)
        for word in words(source, name)
    )
