"""What namespaces hold, across the files that one file sees."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from codemods.codebase import Codebase
from codemods.cpp.index.files import Files
from codemods.cpp.index.model import Class, Declaration, Function, Namespace, Variable
from codemods.cpp.index.outline import Outline
from codemods.cpp.index.screening import Screen
from codemods.cpp.index.syntax import join, keywords, segments
from codemods.cpp.nodes import Fragment, Node
from codemods.cpp.suffixes import SUFFIXES


class Declarations:
    """Declarations outside functions by their plain name. Only likely files are parsed."""

    def __init__(self, codebase: Codebase) -> None:
        self._codebase = codebase
        self._files = codebase.analysis(Files)
        self._screen = codebase.analysis(Screen)
        self._outlines: dict[Fragment, Outline] = {}
        self._visible: dict[tuple[str, Path, bool], list[Declaration]] = {}

    def outline(self, fragment: Fragment) -> Outline:
        """The declarations of the file or the macro that a parse is of."""
        key = fragment if fragment.macro else fragment.source.main
        if key not in self._outlines:
            self._outlines[key] = Outline([key] if key.macro else key.source.views)
        return self._outlines[key]

    def visible(self, name: str, path: Path, *, types_only: bool) -> list[Declaration]:
        """Those that a file sees, in any namespace. The empty name gives `using namespace`.

        Of the many openings of one namespace, only some are listed.
        """
        key = name, path, types_only
        if key not in self._visible:
            self._visible[key] = [
                each
                for holder in sorted(self._likely(name, path, types_only))
                for each in self._top(holder, name)
                if not (types_only and isinstance(each, Function | Variable))
                and not (isinstance(each, Function) and each.qualifier)
            ]
        return self._visible[key]

    def _likely(self, name: str, path: Path, types_only: bool) -> set[Path]:
        """The files to parse. Thousands may open `namespace at`, and one of them says it all."""
        screen, seen = self._screen, self._files.seen_from(path)
        likely = screen.declaring_type(name, seen)
        if not types_only:
            likely |= screen.declaring_value(name, seen)
        for scope, openers in screen.opening(name, seen).items():
            for opener in sorted(openers, key=lambda each: (self._size(each), str(each))):
                likely.add(opener)
                scopes = (x.scope for x in self._top(opener, name) if isinstance(x, Namespace))
                if opener != path and scope in scopes:  # The file's own counts only further down.
                    break
        return likely

    def _size(self, path: Path) -> int:
        return len(self._files.source(path).text)

    def _top(self, path: Path, name: str) -> list[Declaration]:
        return self.outline(self._files.source(path).main).top.get(name, [])

    def classes(self, name: str) -> Iterator[Class]:
        """The definitions of classes of a plain name in the changeable files, nested ones too."""
        head = rf"{re.escape(name)}\s*(?:final\b|[{{</#]|:(?!:))"  # Or a comment or directive.
        for path in self._codebase.holding(name, head):
            if path.suffix in SUFFIXES and self._screen.defines_class(name, path):
                classes = self.outline(self._files.source(path).main).outer_classes
                yield from (each for each in classes if each.name == name and each.body)


def namespace_around(place: Node) -> str:
    """The namespace whose braces are around a node of a file's main parse."""
    inside_out = [
        join(*(part.word for part in segments(outer.field("name"))))
        for inner, outer in pairwise([place, *place.ancestors()])
        if outer.kind == "namespace_definition"
        and inner.kind == "declaration_list"
        and "inline" not in keywords(outer)
    ]
    return join(*reversed(inside_out))
