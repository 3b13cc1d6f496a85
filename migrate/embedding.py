"""Runs inside somebody else's program: without output, or without a project."""

from collections.abc import Sequence
from pathlib import Path

from codemods.codebase import Codebase
from codemods.edits import Draft
from codemods.model import SourceError
from migrate import engine
from migrate.assumptions import Assumptions
from migrate.config import Settings
from migrate.errors import UserError
from migrate.results import Result
from migrate.selection import Selection, with_rule_files
from migrate.sources import FileReader, is_notebook, language_of
from migrate.workbench import Workbench

_NOWHERE = Path(Path(__file__).anchor, "<string>")
"""The folder of a string, which has no neighbours."""
_BOM = "\ufeff"


class QuietWorkbench(Workbench):
    """Collects its notes and shows no progress."""

    _is_quiet = True

    def __init__(self, paths: Sequence[Path]) -> None:
        self.notes: list[str] = []
        super().__init__(paths)

    def _note(self, message: str, label: str = "note") -> None:
        self.notes.append(message)


class _StringReader(FileReader):
    """Holds one text that is already decoded, so that a declared encoding means nothing."""

    def __init__(self, path: Path, text: str) -> None:
        super().__init__({path: text.encode(errors="surrogatepass")})

    def text(self, path: Path) -> str:
        return self.data(path).decode(errors="surrogatepass")

    def encode(self, path: Path, draft: Draft) -> bytes:
        return draft.text.encode(errors="surrogatepass")


def migrate_text(
    text: str, name: Path, selection: Selection, rule_files: Sequence[Path], *, unsafe: bool
) -> tuple[str, Result]:
    """The new text and the findings. Raises `UserError`, and `SourceError` for the text."""
    if language_of(name) is None:
        raise UserError(f"{name}: not the name of a Python, C++, CUDA or CMake file")
    settings = with_rule_files(Settings(_NOWHERE), rule_files)
    releases = Assumptions.of(settings, selection.target, selection.written_for).releases
    path, body = _NOWHERE / name.name, text.removeprefix(_BOM)
    reader = FileReader({path: body.encode()}) if is_notebook(path) else _StringReader(path, body)
    codebase, rules = Codebase(_NOWHERE, [path], reader), selection.rules(settings, releases)
    result = engine.migrate(codebase, reader, rules, lambda paths, _: paths, unsafe=unsafe)
    if result.errors:
        raise SourceError(name, result.errors[0].cause, result.errors[0].line)
    new = result.changes[path].decode(errors="surrogatepass") if result.changes else body
    return _BOM * text.startswith(_BOM) + new, result
