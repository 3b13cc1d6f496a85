"""A view of a project that logs what it is asked."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Set
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar, cast

from codemods.codebase.layout import Layout
from codemods.codebase.lone import LoneSnapshot
from codemods.codebase.search import Search, Where
from codemods.codebase.snapshot import Log, Question, Reader, Snapshot, unless_failed
from codemods.model import SourceError

T = TypeVar("T")
P = ParamSpec("P")


class Codebase:
    """An unchanging view of a project.

    `paths` (absolute) are the files that may be changed. Other files are read only to resolve
    the imports of those. `overlay` holds texts that replace what is on disk. New files may be
    made under `folders`.

    Rules learn about files through their view alone, so its log shows what a result rests on.
    """

    def __init__(
        self,
        root: Path,
        paths: Iterable[Path],
        reader: Reader,
        overlay: Mapping[Path, str] | None = None,
        folders: Iterable[Path] = (),
    ) -> None:
        self._open(Snapshot(Layout(root, paths), reader, dict(overlay or {})), tuple(folders))

    def _open(self, snapshot: Snapshot, folders: tuple[Path, ...]) -> None:
        self.snapshot = snapshot
        self.root = snapshot.layout.root
        self.folders = folders
        self._asked: set[Question] = set()
        self.paths: Set[Path] = _Paths(snapshot.layout, self._asked)
        self._texts: dict[Path, str] = {}
        self._analyses: dict[object, object] = {}
        self._lone: dict[Path, Codebase] = {}
        self._about: Path | None = None
        self.is_lazy = False
        """Whether front ends may put off parsing parts of a file, and so miss errors there."""

    def _view_of(self, snapshot: Snapshot) -> Codebase:
        view = Codebase.__new__(Codebase)
        view._open(snapshot, self.folders)
        return view

    def view(self, about: Path | None = None) -> Codebase:
        """The same project, with an empty log and no analyses.

        If the view parses the file that it is `about`, that tree goes with it. Few files are ever
        imported, and memory that is freed early is the cheapest.
        """
        view = self._view_of(self.snapshot)
        view._about = about
        return view

    def lazy(self) -> Codebase:
        """A lazy view without analyses that writes to this one's log."""
        view = self.view(self._about)
        view._asked, view.paths, view.is_lazy = self._asked, self.paths, True
        return view

    def alone(self, path: Path, parsed: object) -> Codebase:
        """A view of a project that has only this file, given what `parsed` gave for it."""
        if path not in self._lone:
            snapshot = LoneSnapshot(path, self.text(path), parsed, self.snapshot.reader)
            self._lone[path] = self._view_of(snapshot)
        return self._lone[path]

    def with_texts(self, texts: Mapping[Path, str]) -> Codebase:
        """A new view of the project after a change."""
        return self._view_of(self.snapshot.with_texts(texts))

    def log(self) -> Log:
        """All that this view has been asked so far. A later log refers to this one."""
        log = Log(frozenset(self._asked))
        self._asked.clear()
        self._asked.add(log)
        return log

    def log_unknown(self) -> None:
        """Note that a result may rest on more than this view was asked."""
        self._asked.add(None)

    def analysis(self, build: Callable[[Codebase], T]) -> T:
        """`build(self)`, computed once for this view and shared by all rules."""
        if build not in self._analyses:
            self._analyses[build] = build(self)
        return cast("T", self._analyses[build])

    def forget(self, keeping: Iterable[Callable[[Codebase], object]] = ()) -> None:
        """Drop the texts, and all analyses but some. The log stays."""
        self._texts.clear()
        self._analyses = {each: self._analyses[each] for each in keeping if each in self._analyses}

    def shared(
        self, function: Callable[Concatenate[Codebase, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """`function(view, ...)`, computed once for all views, on a view of its own.

        The arguments are hashable. They and the answer are plain data that nobody changes: no
        nodes, modules or symbols, since another view may hold another parse of the same file.
        A `SourceError` is shared too. The function must not ask its own question again.
        """
        key, known = (function, self.is_lazy, args, *kwargs.items()), self.snapshot.shared
        if key not in known:
            view = self.view().lazy() if self.is_lazy else self.view()
            try:
                known[key] = function(view, *args, **kwargs), view.log()
            except SourceError as error:
                known[key] = SourceError(error.path, error.cause, error.line), view.log()
        answer, log = known[key]
        self._asked.add(log)
        return cast("T", unless_failed(answer))

    def text(self, path: Path) -> str:
        """The text of any file."""
        if path not in self._texts:
            self._asked.add(path)
            self._texts[path] = self.snapshot.text(path)
        return self._texts[path]

    def parsed(self, parse: Callable[..., T], path: Path, *arguments: Hashable) -> T:
        """`parse(path, text, *arguments)`, which looks at nothing else. Views share recent ones."""
        self._asked.add(path)
        return self.snapshot.parsed(parse, path, arguments, keeps=path != self._about)

    def mentions(self, path: Path, *words: str) -> bool:
        """Whether the file holds any of the words, whole or not. Nothing is parsed."""
        self._asked.add(path)
        return self.snapshot.mentions(path, words)

    def mentioning(self, *words: str) -> Iterator[Path]:
        """The changeable files that hold any of the words as a whole word."""
        return self._found(Search(words, Where.WHOLE))

    def matching(self, word: str, pattern: str, *, is_part: bool = False) -> Iterator[Path]:
        """The changeable files that hold the word (whole, unless `is_part`) and match a pattern."""
        return self._found(Search((word,), Where.ANYWHERE if is_part else Where.WHOLE, pattern))

    def capturing(self, word: str, pattern: str) -> Iterator[Path]:
        """The readable, changeable files in which the one group of a pattern holds the word."""
        return self._found(Search((word,), Where.GROUP, pattern))

    def holding(self, word: str, pattern: str = "", *, is_part: bool = False) -> list[Path]:
        """Like `matching`, but files that cannot be read are left out, and raise nothing."""
        search = Search((word,), Where.ANYWHERE if is_part else Where.WHOLE, pattern)
        self._asked.add(search)
        return [path for path, is_read in self.snapshot.searcher.hits(search).items() if is_read]

    def _found(self, search: Search) -> Iterator[Path]:
        self._asked.add(search)
        for path, is_read in self.snapshot.searcher.hits(search).items():
            if not is_read:
                self.text(path)  # Raises the cause.
            yield path

    def probe(self, function: Callable[..., T], *arguments: Path | str) -> T:
        """`function(layout, *arguments)`, which looks only at the `Layout`, computed once.

        A later run finds the function by its name, and compares the `repr` of its answers.
        """
        self._asked.add((function, *arguments))
        return self.snapshot.layout.answer(function, *arguments)

    def is_file(self, path: Path) -> bool:
        """Whether there is such a file, be it one of `paths` that is not yet on disk."""
        return self.probe(Layout.is_file, path)

    def is_folder(self, path: Path) -> bool:
        """Whether there is such a folder, be it only for the sake of one of `paths`."""
        return self.probe(Layout.is_folder, path)

    def files(self, folder: Path, suffix: str, *, is_deep: bool) -> list[Path]:
        """The files on disk with a suffix, directly in a folder or at any depth, sorted."""
        return self.probe(Layout.files_under if is_deep else Layout.files_in, folder, suffix)

    def may_create(self, path: Path) -> bool:
        """Whether a new file there would lie in the given folders, also once links are followed."""
        return path.resolve() == path and any(map(path.is_relative_to, self.folders))


class _Paths(Set[Path]):
    """The changeable files, in order. To ask for one of them logs less than to list them."""

    def __init__(self, layout: Layout, asked: set[Question]) -> None:
        self._paths = layout.paths
        self._asked = asked

    def __contains__(self, path: object) -> bool:
        self._asked.add((Layout.is_changeable, path))
        return path in self._paths

    def __iter__(self) -> Iterator[Path]:
        self._asked.add((Layout.changeable,))
        return iter(self._paths)

    def __len__(self) -> int:
        self._asked.add((Layout.changeable,))
        return len(self._paths)
