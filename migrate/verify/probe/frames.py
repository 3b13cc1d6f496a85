"""Reads the variables of a running frame without keeping their values alive."""

from __future__ import annotations

import contextlib
import sys
from types import CodeType, FrameType
from typing import Any, Callable

_OPTIMIZED, _VARARGS, _VARKEYWORDS = 1, 4, 8
_INTROSPECTION = frozenset({"locals", "vars", "exec", "eval", "f_locals"})
_ALWAYS_COPIED = sys.version_info < (3, 11)


def _find_write_back() -> Callable[[FrameType], object] | None:
    """On Python 3.11 and 3.12, the call after which a frame's `f_locals` may be emptied."""
    if (3, 11) <= sys.version_info[:2] <= (3, 12):
        with contextlib.suppress(ImportError, AttributeError):
            import ctypes

            prototype = ctypes.PYFUNCTYPE(None, ctypes.py_object, ctypes.c_int)
            write_back = prototype(("PyFrame_LocalsToFast", ctypes.pythonapi))
            return lambda frame: write_back(frame, 0)
    return None


_WRITE_BACK = _find_write_back()


def local_variables(frame: FrameType) -> dict[str, Any]:
    """The locals of a function's frame; none for a module or a class body.

    Before Python 3.13 `f_locals` is a copy that the frame keeps, which would delay destructors.
    The copy is emptied again, and a function that may use the copy itself is left alone.
    """
    code = frame.f_code
    if not code.co_flags & _OPTIMIZED or not _INTROSPECTION.isdisjoint(code.co_names):
        return {}
    copy = frame.f_locals
    if _WRITE_BACK is None:
        return dict(copy)
    _WRITE_BACK(frame)
    variables = dict(copy)
    copy.clear()
    return variables


def refresh(frame: FrameType | None) -> None:
    """Drop stale values from the copy of the locals that tracing makes before Python 3.11."""
    if _ALWAYS_COPIED and frame is not None and frame.f_trace is not None:
        _ = frame.f_locals


def visible_variables(frame: FrameType) -> dict[str, Any]:
    """The globals that a frame's code names, and its locals."""
    names, namespace = frame.f_code.co_names, frame.f_globals
    variables = {name: namespace[name] for name in names if name in namespace}
    variables.update(local_variables(frame))
    return variables


def arguments(frame: FrameType) -> dict[str, Any]:
    """The present values of a frame's parameters."""
    variables = local_variables(frame)
    return {name: variables[name] for name in _parameters(frame.f_code) if name in variables}


def _parameters(code: CodeType) -> tuple[str, ...]:
    starred = bool(code.co_flags & _VARARGS) + bool(code.co_flags & _VARKEYWORDS)
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]
