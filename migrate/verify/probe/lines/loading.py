"""Steps in wherever the interpreter turns a file with sites into code."""

from __future__ import annotations
import __future__

import builtins
import functools
import os
import sys
from _ast import PyCF_ONLY_AST
from importlib.machinery import SourceFileLoader
from types import TracebackType
from typing import Any, Callable, List

Locate = Callable[[str], List[int]]
"""Gives the ids of the sites in the file at a real path."""
Attach = Callable[[Callable[[], Any], List[int]], Any]
"""Given a way to parse a file and the ids of its sites, gives the tree to compile, or None."""

plain_compile: Any = compile
_FUTURES = sum(
    {getattr(__future__, name).compiler_flag for name in ("annotations", "barry_as_FLUFL")}
)
_ASSERT_REWRITER = "_pytest.assertion.rewrite"


def install(files: list[str], locate: Locate, attach: Attach) -> None:
    """Instrument the sites in `files`, which are real paths, however they come to be run."""
    sources = _Sources(files, locate, attach)
    builtins.compile = _compiler(sources)
    SourceFileLoader.get_code = _GetCode(sources)  # type: ignore[method-assign,assignment]
    sys.path_hooks.append(functools.partial(_claim_script, sources))


class _Sources:
    """The files that have sites."""

    def __init__(self, files: list[str], locate: Locate, attach: Attach) -> None:
        self._files = set(files)
        self._locate = locate
        self._names = {os.path.basename(path) for path in files}
        self._attach = attach

    def ids(self, filename: object) -> list[int]:
        """The sites in a file."""
        if not isinstance(filename, (str, bytes, os.PathLike)):
            return []
        path = os.fsdecode(filename)
        if path.rpartition(os.sep)[2] not in self._names:
            return []
        path = os.path.realpath(path)
        return self._locate(path) if path in self._files else []

    def tree(self, source: object, filename: Any) -> Any:
        """The instrumented tree, or None unless `source` is the whole of a file with sites."""
        ids = self.ids(filename) if isinstance(source, (str, bytes)) else []
        if not ids or not _is_content(source, filename):
            return None
        parse = functools.partial(plain_compile, source, filename, "exec", PyCF_ONLY_AST, True)
        return self._attach(parse, ids)


def _read(path: str) -> bytes:
    return SourceFileLoader("", path).get_data(path)


def _is_content(source: object, filename: Any) -> bool:
    try:
        content = _read(os.fsdecode(filename))
        if isinstance(source, str):
            from importlib.util import decode_source

            return source.rstrip() == decode_source(content).rstrip()
    except (OSError, SyntaxError, ValueError):
        return False
    return source == content


def _compiler(sources: _Sources) -> Any:
    """A replacement for `compile`, which importlib, runpy and pytest all end up calling."""

    @functools.wraps(plain_compile)
    def compile(*arguments: Any, **options: Any) -> Any:
        names = ("source", "filename", "mode", "flags", "dont_inherit", "optimize")
        given = {"flags": 0, **dict(zip(names, arguments)), **options}
        caller = sys._getframe().f_back
        if caller and not given.get("dont_inherit"):
            given["flags"] |= caller.f_code.co_flags & _FUTURES
        given["dont_inherit"] = True
        asker = caller and caller.f_back and caller.f_back.f_globals.get("__name__")
        will_run = not given["flags"] & PyCF_ONLY_AST or asker == _ASSERT_REWRITER
        try:
            if will_run and given.get("mode") == "exec":
                tree = sources.tree(given.get("source"), given.get("filename"))
                given.update({"source": tree} if tree else {})
            return plain_compile(**given)
        except Exception as error:
            error.__traceback__ = None  # Takes this frame out.
            raise

    return compile


class _GetCode:
    """`SourceFileLoader.get_code`, which for a file with sites bypasses the bytecode cache."""

    def __init__(self, sources: _Sources) -> None:
        self._sources = sources
        self._plain = SourceFileLoader.get_code

    def __get__(self, loader: Any, owner: type | None = None) -> Any:
        if not self._sources.ids(getattr(loader, "path", None)):
            return self._plain.__get__(loader, owner)
        return lambda fullname: loader.source_to_code(loader.get_data(loader.path), loader.path)


def _claim_script(sources: _Sources, path: str) -> Any:
    """A path hook. The interpreter hands a script that one claims to `runpy`, and so to us."""
    if sys._getframe().f_back or not sources.ids(path):
        raise ImportError("not a script with sites", path=path)
    import runpy

    vars(runpy)["_run_module_as_main"] = functools.partial(_run_script, path)
    return sources


def _run_script(path: str, *_: object) -> None:
    """Do what `python path` does."""
    sys.path_importer_cache[path] = None
    is_safe = getattr(sys.flags, "safe_path", False)
    sys.path[:1] = [] if is_safe else [os.path.dirname(os.path.realpath(path))]
    namespace = vars(sys.modules["__main__"])
    namespace.update(__file__=path, __cached__=None, __loader__=SourceFileLoader("__main__", path))
    try:
        exec(compile(_read(path), path, "exec", dont_inherit=True), namespace)
    except SystemExit:
        raise
    except BaseException:
        sys.excepthook = functools.partial(_report, sys.excepthook)
        raise


def _report(hook: Any, kind: type, error: BaseException, trace: TracebackType) -> None:
    """Report an uncaught exception without the frame of `_run_script`."""
    sys.excepthook = hook
    hook(kind, error.with_traceback(trace.tb_next), trace.tb_next)
