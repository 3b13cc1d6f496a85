"""Keeps the probe on the `PYTHONPATH` of child processes, whatever environment they are given."""

from __future__ import annotations

import _posixsubprocess
import os
import sys
from typing import Any, Callable

_NAME = b"PYTHONPATH"


def follow(folder: str) -> None:
    """Wrap the calls through which an environment reaches a child. `folder` loads the probe."""
    site = os.fsencode(folder)

    def search_path(value: Any) -> bytes:
        entries = os.fsencode(value).split(b":") if value else []
        return b":".join([site, *(entry for entry in entries if entry != site)])

    def in_mapping(variables: Any) -> dict[bytes, Any]:
        encoded = {os.fsencode(name): value for name, value in variables.items()}
        return {**encoded, _NAME: search_path(encoded.get(_NAME))}

    def in_list(variables: list[bytes]) -> list[bytes]:
        pairs = dict(entry.partition(b"=")[::2] for entry in variables)
        return [b"=".join(pair) for pair in in_mapping(pairs).items()]

    for name in ("execve", "posix_spawn", "posix_spawnp"):
        _convert_argument(os, name, 2, in_mapping)
    _convert_argument(_posixsubprocess, "fork_exec", 5, in_list)
    _convert_argument(sys.modules.get("subprocess"), "_fork_exec", 5, in_list)
    _keep_in_own_environment(search_path)


def _convert_argument(module: object, name: str, index: int, convert: Callable[[Any], Any]) -> None:
    """Make a function, where it exists, convert the environment that it takes at `index`."""
    function = getattr(module, name, None)
    if function is None:
        return

    def converting(*arguments: Any, **options: Any) -> Any:
        if len(arguments) > index and arguments[index] is not None:
            arguments = (*arguments[:index], convert(arguments[index]), *arguments[index + 1 :])
        return function(*arguments, **options)

    setattr(module, name, converting)


def _keep_in_own_environment(search_path: Callable[[Any], bytes]) -> None:
    """Let `os.environ` change as the program likes, while what children inherit keeps the probe."""
    put, unset = os.putenv, os.unsetenv

    def putenv(name: Any, value: Any) -> None:
        put(name, search_path(value) if os.fsencode(name) == _NAME else value)

    def unsetenv(name: Any) -> None:
        if os.fsencode(name) == _NAME:
            putenv(name, b"")
        else:
            unset(name)

    for holder in (os, os.environ, os.environb):  # Before Python 3.9 the mappings hold their own.
        for function in (putenv, unsetenv):
            if hasattr(holder, function.__name__):
                setattr(holder, function.__name__, function)
