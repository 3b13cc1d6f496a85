"""The console that every command prints through. Text stays text, whoever wrote it."""

import os
import re
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TextIO

from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from migrate.report.escaping import defused

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")

Row = list[tuple[str, str]]
"""One line of output, as pieces of text with their styles."""


def harmless(text: str) -> str:
    """The text with `?` for each character that a terminal would act on, but tabs and newlines."""
    return _CONTROLS.sub("?", text)


class Terminal(Console):
    """Reads no markup and lets no control code through. With `NO_COLOR` it sends none itself."""

    def __init__(
        self,
        file: TextIO | None = None,
        *,
        stderr: bool = False,
        soft_wrap: bool = False,
        quiet: bool = False,
    ) -> None:
        is_plain = file is not None or bool(os.environ.get("NO_COLOR"))
        super().__init__(
            file=file,
            stderr=stderr,
            soft_wrap=soft_wrap,
            quiet=quiet,
            markup=False,
            emoji=False,
            highlight=False,
            force_jupyter=False,
            force_terminal=False if is_plain else None,
            color_system=None if is_plain else "auto",
        )

    def print(self, *objects: Any, **options: Any) -> None:
        """Print as Rich does, with strings and texts made harmless to a screen and a CI log."""
        super().print(*map(_cleaned, objects), **options)

    @property
    def can_animate(self) -> bool:
        """Whether somebody watches a screen that can be redrawn. `FORCE_COLOR` makes none."""
        return self.is_interactive and self.file.isatty() and not self.quiet

    def working(self, label: str) -> AbstractContextManager[object]:
        """Show a spinner for the length of a block."""
        if not self.can_animate:
            return nullcontext()
        return self.status(label, spinner="line" if self.options.ascii_only else "dots")


def print_rows(console: Console, rows: Iterable[Row]) -> None:
    """Print lines as they are. Rich's layout of thousands of `Text`s would take seconds."""
    segments = []
    for row in rows:
        line = "".join(text for text, _ in row)
        safe = defused(harmless(line))
        if console.color_system and safe == line:
            segments += [Segment(text, Style.parse(style)) for text, style in row]
            segments.append(Segment.line())
        else:
            segments.append(Segment(f"{safe}\n"))
    console.print(Segments(segments), soft_wrap=True)


def _cleaned(item: object) -> object:
    if isinstance(item, Text):
        item = item.copy()
        item.plain = defused(harmless(item.plain))
    return defused(harmless(item)) if isinstance(item, str) else item
