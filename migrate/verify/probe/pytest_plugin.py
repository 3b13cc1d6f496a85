"""Follows pytest: which test is running, how each one ends, and which output is pytest's own."""

from __future__ import annotations

import functools
import zlib
from typing import Any, Callable, Iterator, TypeVar

from .determinism import reseed
from .recorder import Recorder

F = TypeVar("F", bound=Callable[..., Any])
_MAX_REASON = 200


def _around(hook: F) -> F:
    """Mark a hook as a wrapper of the others, as `pytest.hookimpl` would."""
    vars(hook)["pytest_impl"] = {"hookwrapper": True}
    return hook


class Plugin:
    """A plugin that joins every pytest session of the process."""

    def __init__(self, recorder: Recorder, on_test: Callable[[str], None]) -> None:
        self._recorder = recorder
        self._on_test = on_test
        self._test = ""

    def attach(self, namespace: dict[str, Any]) -> None:
        """Add the plugin to each configuration that the module `_pytest.config` makes."""
        get_config = namespace["get_config"]

        @functools.wraps(get_config)
        def with_plugin(*args: Any, **kwargs: Any) -> Any:
            config = get_config(*args, **kwargs)
            config.pluginmanager.register(self, "tensor-migrate")
            return config

        namespace["get_config"] = with_plugin

    @_around
    def pytest_cmdline_main(self) -> Iterator[None]:
        """Set aside pytest's report, for which the outcomes stand."""
        self._recorder.mute(True)
        yield
        self._recorder.mute(False)

    @_around
    def pytest_runtest_protocol(self, item: Any) -> Iterator[None]:
        """Make a test's records and random draws independent of the tests before it."""
        self._enter(item.nodeid)
        _seed_for(item.nodeid)
        yield
        self._enter("")

    @_around
    def pytest_fixture_setup(self, fixturedef: Any) -> Iterator[None]:
        """Give a shared fixture draws of its own, whichever test happens to need it first."""
        is_shared = fixturedef.scope != "function"
        if is_shared:
            _seed_for(fixturedef.argname)
        yield
        if is_shared:
            _seed_for(self._test)

    @_around
    def pytest_runtest_call(self) -> Iterator[None]:
        """Keep what the test itself prints, as it does with `-s`."""
        self._recorder.mute(False)
        yield
        self._recorder.mute(True)

    def pytest_runtest_logreport(self, report: Any) -> None:
        """Record how a test ended, or that its setup or teardown did not pass."""
        if report.when == "call" or not report.passed:
            is_error = report.failed and report.when != "call"
            self._record(report, "error" if is_error else report.outcome)

    def pytest_collectreport(self, report: Any) -> None:
        """Record a file that cannot be collected."""
        if not report.passed:
            self._record(report, "error" if report.failed else "skipped")

    def _enter(self, test: str) -> None:
        self._test = test
        self._recorder.write({"kind": "test", "name": test})
        self._on_test(test)

    def _record(self, report: Any, outcome: str) -> None:
        crash = getattr(report.longrepr, "reprcrash", None)
        last_line = str(report.longrepr).strip().rpartition("\n")[2] if report.failed else ""
        reason = crash.message.partition("\n")[0] if crash else last_line
        path, line, _ = getattr(report, "location", None) or (report.nodeid, None, "")
        self._recorder.write(
            {
                "kind": "outcome",
                "test": report.nodeid,
                "outcome": outcome,
                "reason": reason[:_MAX_REASON],
                "path": str(path),
                "line": (line or 0) + 1,
            }
        )


def _seed_for(name: str) -> None:
    reseed(zlib.crc32(name.encode(errors="replace")))
