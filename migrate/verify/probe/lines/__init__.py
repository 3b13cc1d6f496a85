"""The side of line checks that runs in the user's process.

Files with sites are instrumented as they are compiled. The rest of this package is imported only
then, so that a process which runs none of them starts quickly.
"""

from __future__ import annotations

import builtins
import sys
from typing import Any

from . import at_fork, loading
from .delivery import delivered

MONITOR = "__tensor_migrate__"
"""The builtin through which instrumented code reaches the `Monitor`."""


def start(plan: dict[str, Any], records: str) -> None:
    """Check the sites of `plan` from now on, and write what they do into the folder `records`."""
    setattr(builtins, MONITOR, _Dormant(plan["sites"], records))
    at_fork.guard_handlers()
    loading.install(
        plan["files"],
        lambda path: delivered(plan["sites"])["files"].get(path, []),
        lambda tree, ids: getattr(builtins, MONITOR).attach(tree, ids),
    )


class _Dormant:
    """Stands for the monitor until something needs it."""

    def __init__(self, sites: str, records: str) -> None:
        self._sites = sites
        self._records = records

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        setting, sys.dont_write_bytecode = sys.dont_write_bytecode, False
        try:  # The first process compiles the probe for the others.
            from .monitor import Monitor
        finally:
            sys.dont_write_bytecode = setting
        monitor = Monitor(delivered(self._sites)["sites"], self._records)
        if getattr(builtins, MONITOR) is self:
            setattr(builtins, MONITOR, monitor)
        return getattr(getattr(builtins, MONITOR), name)
