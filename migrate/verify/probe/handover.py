"""Keeps every Python of the old side in the old environment, however it was started."""

from __future__ import annotations

import os
import sys
from typing import Any

from .recorder import Recorder

_CANNOT_START = 127


def hand_over(environment: dict[str, Any], plan: dict[str, Any]) -> None:
    """Become the same command in `environment`, unless this process is in it already."""
    is_same_release = list(sys.version_info[:3]) == environment["version"]
    if is_same_release and os.path.realpath(sys.prefix) == environment["prefix"]:
        return
    arguments = list(getattr(sys, "orig_argv", ()))
    if not arguments:
        _refuse(f"the command starts {sys.executable} by its path; call it `python`", plan)
    folder, name = os.path.split(os.path.abspath(sys.argv[0]))
    is_installed = os.path.realpath(folder) == os.path.realpath(os.path.dirname(sys.executable))
    if is_installed and sys.argv[0] in arguments:
        script = os.path.join(environment["scripts"], name)
        if not os.path.isfile(script):
            _refuse(f"{environment['prefix']} has no command `{name}`", plan)
        arguments[arguments.index(sys.argv[0], 1)] = script
    os.execv(environment["executable"], [environment["executable"], *arguments[1:]])


def _refuse(message: str, plan: dict[str, Any]) -> None:
    Recorder(plan["records"], plan["stdout"]).write({"kind": "refusal", "message": message})
    os._exit(_CANNOT_START)
