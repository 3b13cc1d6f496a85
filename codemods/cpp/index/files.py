"""Which files include which."""

from pathlib import Path

from codemods.cpp.source import Include, Macro


class Files:
    """The include graph. It is `Index.files`."""

    def resolve(self, path: Path, include: Include) -> Path | None:
        """The project's file that an include in `path` names."""
        raise NotImplementedError

    def seen_from(self, path: Path) -> frozenset[Path]:
        """The file and all that it includes, directly or not."""
        raise NotImplementedError

    def spelling(self, header: Path, within: Path) -> str:
        """How `within` should include a header, as `<a/b.h>` or `"b.h"`."""
        raise NotImplementedError

    def macros(self, name: str, within: Path) -> list[tuple[Path, Macro]]:
        """The definitions of a macro that a file sees."""
        raise NotImplementedError
