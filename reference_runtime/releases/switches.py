"""Descriptors that make the changed names of `reference_runtime.torch` follow the release."""

import inspect
import sys
from collections import defaultdict
from functools import reduce
from types import ModuleType
from typing import Any

from reference_runtime.releases.history import HISTORY, State, look_up, selected


def install(torch: ModuleType) -> None:
    """Put a switch on each name of the namespace that has a history."""
    owners: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
    for name in HISTORY:
        library, *path, attribute = name.split(".")
        if library == "torch":
            owners[tuple(path)][attribute] = name
    for steps, names in owners.items():
        owner: Any = reduce(inspect.getattr_static, steps, torch)
        if isinstance(owner, ModuleType):
            # A descriptor acts only from a class, so each module gets a class of its own.
            switches = {attribute: _ModuleSwitch(name) for attribute, name in names.items()}
            owner.__class__ = type("module", (ModuleType,), switches)
        else:
            for attribute, name in names.items():
                current = inspect.getattr_static(owner, attribute, None)
                values = (current, *HISTORY[name].values())
                kind = (
                    _PropertySwitch if any(map(inspect.isdatadescriptor, values)) else _MethodSwitch
                )
                setattr(owner, attribute, kind(name, current))


def _for_caller(name: str) -> Any:
    """Look a name up for the code that reads the switch.

    The runtime's ops are written in current PyTorch, so they see no release. The code that they
    call back, such as a hook, does.
    """
    caller = sys._getframe(2).f_globals.get("__name__", "")
    return State.CURRENT if caller.startswith("reference_runtime.") else look_up(name)


class _MethodSwitch:
    def __init__(self, name: str, current: object) -> None:
        self._name = name
        self._current = current

    def _or_current(self, found: object) -> Any:
        if found is State.CURRENT and self._current is None:
            raise AttributeError(f"the selected release has no {self._name}")
        return self._current if found is State.CURRENT else found

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        found = _for_caller(self._name) if selected.get() else State.CURRENT
        return self._or_current(found).__get__(instance, owner)


class _PropertySwitch(_MethodSwitch):
    def __set__(self, instance: object, value: object) -> None:
        self._or_current(_for_caller(self._name)).__set__(instance, value)


class _ModuleSwitch:
    """The current value stays in the module's dictionary."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._attribute = name.rpartition(".")[2]

    def __get__(self, module: ModuleType, owner: type | None = None) -> Any:
        found = _for_caller(self._name) if selected.get() else State.CURRENT
        if found is not State.CURRENT:
            return found
        if self._attribute not in vars(module):
            raise AttributeError(f"the selected release has no {self._name}")
        return vars(module)[self._attribute]

    def __set__(self, module: ModuleType, value: object) -> None:
        vars(module)[self._attribute] = value

    def __delete__(self, module: ModuleType) -> None:
        del vars(module)[self._attribute]
