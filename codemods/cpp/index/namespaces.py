"""What namespaces hold, across the files that one file sees."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from codemods.cpp.index.files import Files
from codemods.cpp.index.model import Class, Declaration, Function, Variable
from codemods.cpp.index.outline import Outline
from codemods.cpp.index.screening import Screen
from codemods.cpp.index.syntax import join, keywords, segments
from codemods.cpp.nodes import Fragment, Node


class Declarations:
    """Declarations outside functions by their plain name. Only likely files are parsed."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._screen = Screen(files)
        self._outlines: dict[Fragment, Outline] = {}
        self._visible: dict[tuple[str, Path, bool], list[Declaration]] = {}

    def outline(self, fragment: Fragment) -> Outline:
        """The declarations of the file or the macro that a parse is of."""
        key = fragment if fragment.macro else fragment.source.main
        if key not in self._outlines:
            self._outlines[key] = Outline([key] if key.macro else key.source.views)
        return self._outlines[key]

    def visible(self, name: str, path: Path, *, types_only: bool) -> list[Declaration]:
        """Those that a file sees, in any namespace. The empty name gives `using namespace`."""
        key = name, path, types_only
        if key not in self._visible:
            found = self.among(name, self._files.seen_from(path), types_only=types_only)
            self._visible[key] = [
                each for each in found if not (isinstance(each, Function) and each.qualifier)
            ]
        return self._visible[key]

    def among(self, name: str, paths: frozenset[Path], *, types_only: bool) -> list[Declaration]:
        """Those in some files."""
        screen = self._screen
        likely = screen.declaring_type(name, paths) if name else screen.using_namespaces(paths)
        if not types_only:
            likely |= screen.declaring_value(name, paths)
        return [
            each
            for path in sorted(likely)
            for each in self.outline(self._files.source(path).main).top.get(name, ())
            if not (types_only and isinstance(each, Function | Variable))
        ]

    def classes(self, name: str) -> Iterator[Class]:
        """The definitions of classes of a plain name in the changeable files, nested ones too."""
        for source in self._files.matching(name, rf"{re.escape(name)}\s*(?:final\b|[{{<]|:(?!:))"):
            if self._screen.declaring_type(name, frozenset([source.path])):
                classes = dict.fromkeys(self.outline(source.main).classes.values())
                yield from (each for each in classes if each.name == name and each.body)


def namespace_around(place: Node) -> str:
    """The namespace whose braces are around a node of a file's main parse."""
    inside_out = [
        join(*(part.word for part in segments(outer.field("name"))))
        for inner, outer in zip([place, *place.ancestors()], place.ancestors(), strict=False)
        if outer.kind == "namespace_definition"
        and inner.kind == "declaration_list"
        and "inline" not in keywords(outer)
    ]
    return join(*reversed(inside_out))
