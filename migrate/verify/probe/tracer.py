"""The trace functions, which hand the interpreter's events to the calls they belong to."""

from __future__ import annotations

import atexit
import contextlib
import sys
import threading
from time import monotonic_ns
from types import FrameType
from typing import Any

from . import frames
from .calls import Call, Function, Observer
from .determinism import AFTER_IMPORT
from .pytest_plugin import Plugin
from .recorder import Recorder
from .snapshot import Reader
from .stand_in import survey
from .tree import RUNTIME, Tree

_LOOP_SIGNALS = (StopIteration, StopAsyncIteration, GeneratorExit)
_COMPREHENSIONS = {"<listcomp>", "<setcomp>", "<dictcomp>"}
"""They count as part of their statement, since they have no frame from Python 3.12 on."""


class Tracer:
    """Traces the user's frames in every thread. Its own failures never reach the program."""

    def __init__(self, tree: Tree, reader: Reader, recorder: Recorder) -> None:
        self._tree = tree
        self._recorder = recorder
        self._observer = Observer(reader, recorder)
        self._functions: dict[int, Function] = {}
        self._calls: dict[int, Call | None] = {}
        """The call of each running frame; None in a destructor, whose timing is not compared."""
        self._modules: dict[str, dict[str, Any]] = {}
        self._outside_test: set[int] = set()
        """The frames that were running when the present test began, such as a script's."""
        plugin = Plugin(recorder, self._on_test)
        self._after_import = {**AFTER_IMPORT, "_pytest.config": plugin.attach}

    def install(self) -> None:
        """Start tracing, until the process ends."""
        for name in self._after_import:
            if name in sys.modules:
                self._prepare(name, vars(sys.modules[name]))
        atexit.register(self._on_exit)
        threading.settrace(self._on_call)
        sys.settrace(self._on_call)

    def _on_call(self, frame: FrameType, event: str, arg: object) -> Any:
        try:
            frames.refresh(frame.f_back)
            code, module = frame.f_code, str(frame.f_globals.get("__name__"))
            path = self._tree.path_of(code.co_filename, module)
            if path is not None and code.co_name not in _COMPREHENSIONS:
                self._enter(frame, path)
                return self._on_event
            if code.co_name == "<module>" and module in self._after_import:
                return None if code.co_filename.startswith("<") else self._on_import
            if code.co_name == "backward" and module.partition(".")[0] in ("torch", RUNTIME):
                self._on_backward(frame)
        except Exception as error:
            self._fail(error)
        return None

    def _enter(self, frame: FrameType, path: str) -> None:
        code = frame.f_code
        function = self._functions.get(id(code))
        if function is None:
            watched = self._tree.is_watched(path, frame)
            function = Function(code, path, watched, self._tree.statements.get(path, {}))
            self._functions[id(code)] = function
        caller = self._caller(frame)
        parent = self._calls[id(caller)] if caller else None
        if code.co_name == "__del__" or (caller and parent is None):
            self._calls[id(frame)] = None
            return
        if parent:
            parent.settle()
        if id(caller) in self._outside_test:
            parent = None
        if code.co_name == "<module>":
            # Which statement imports a module first is no part of its behaviour.
            self._modules[path], parent = frame.f_globals, None
        self._calls[id(frame)] = Call(self._observer, function, frame, parent)

    def _caller(self, frame: FrameType) -> FrameType | None:
        """The nearest frame of the user's above `frame`."""
        caller = frame.f_back
        while caller is not None and id(caller) not in self._calls:
            caller = caller.f_back
        return caller

    def _on_backward(self, frame: FrameType) -> None:
        """A change to the graph shows only now, in the gradients of the caller's variables."""
        call = self._calls.get(id(self._caller(frame)))
        if call is not None:
            call.attend()

    def _on_test(self, test: str) -> None:
        """Give a test calls and lines of its own, since those of a failing test prove nothing."""
        self._outside_test = set(self._calls) if test else set()
        for function in list(self._functions.values()):
            function.reached.clear()

    def _on_event(self, frame: FrameType, event: str, arg: Any) -> Any:
        try:
            call = self._calls.get(id(frame))
            if call is not None and call.awaited:
                frame.f_trace_opcodes = False
                call.settle()
            if event == "line":
                self._reach(frame)
                if call is not None:
                    call.advance(frame)
            elif event == "exception" and call is not None:
                call.raised = None if arg[0] in _LOOP_SIGNALS else arg[0].__name__
            elif event == "return":
                self._leave(frame, arg)
            frames.refresh(frame)
        except Exception as error:
            self._fail(error)
        return self._on_event

    def _reach(self, frame: FrameType) -> None:
        function = self._functions[id(frame.f_code)]
        line = frame.f_lineno
        if line not in function.reached and function.path in self._tree.statements:
            function.reached.add(line)
            if not self._tree.only_defines(function.path, frame):
                self._recorder.write({"kind": "line", "path": function.path, "line": line})

    def _leave(self, frame: FrameType, result: object) -> None:
        self._outside_test.discard(id(frame))
        call = self._calls.pop(id(frame), None)
        if call is None:
            return
        caller = frame.f_back
        direct = call.parent is not None and self._calls.get(id(caller)) is call.parent
        call.leave(frame, result, direct)
        if caller is not None and call.parent is not None and call.parent.awaited:
            # At the caller's next instruction the callee's locals are gone, and the result is
            # still on the stack: holding it until then lengthens no lifetime.
            caller.f_trace_opcodes = True

    def _on_import(self, frame: FrameType, event: str, arg: object) -> Any:
        if event == "return":
            self._prepare(frame.f_globals["__name__"], frame.f_globals)
        return self._on_import

    def _prepare(self, name: str, namespace: dict[str, Any]) -> None:
        with contextlib.suppress(KeyError):  # The import failed halfway, or is a namesake's.
            self._after_import[name](namespace)

    def _on_exit(self) -> None:
        if sys.gettrace() != self._on_call:
            self._recorder.problem(
                "another tracer displaced the probe; run the command without coverage or a debugger"
            )
        sys.settrace(None)
        try:
            self._record_globals()
            if self._tree.library:
                self._recorder.write({"kind": "library", "modules": survey(self._tree.library)})
        except Exception as error:
            self._fail(error)
        self._modules.clear()

    def _record_globals(self) -> None:
        variables = {path: dict(namespace) for path, namespace in self._modules.items()}
        for path, namespace in variables.items():
            state = self._observer.variables(namespace)
            self._recorder.write(
                {"kind": "globals", "path": path, "state": state, "time": monotonic_ns()}
            )

    def _fail(self, error: Exception) -> None:
        self._recorder.problem(f"the probe failed: {error!r}")
