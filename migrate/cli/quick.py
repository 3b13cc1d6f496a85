"""Convert ordinary arguments without Typer's validators.

Those import Pydantic, which takes longer than checking a file. Typer still splits the command
line, and has the last word on whatever is wrong or unusual, so every message is its own.
"""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import StrEnum
from inspect import unwrap
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from typer.core import TyperCommand
from typer.models import ParameterInfo


class QuickCommand(TyperCommand):
    """A command whose parameters are all `Annotated`, and whose defaults need no conversion."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Put the values into the context."""
        if self.callback and not ctx.resilient_parsing:
            given, extra, _ = self.make_parser(ctx).parse_args(args=[*args])
            given = {name: each for name, each in given.items() if _is_given(each)}
            if not extra and all(each.name in given for each in self.params if each.required):
                function = unwrap(self.callback)
                with suppress(ValueError):
                    ctx.params, self.callback = _arguments(function, given), function
                    return []
        return super().parse_args(ctx, args)


def _is_given(value: object) -> bool:
    return isinstance(value, str | bool | list | tuple) and value != ()


def _arguments(function: Callable[..., object], given: Mapping[str, Any]) -> dict[str, object]:
    """Raises `ValueError` if Typer must look at any of them."""
    hints = get_type_hints(function, include_extras=True)
    if not given.keys() <= hints.keys():
        raise ValueError("an option of Typer's own, such as --help")
    return {name: _converted(value, *get_args(hints[name])) for name, value in given.items()}


def _converted(value: Any, kind: Any, info: ParameterInfo) -> object:
    if get_origin(kind) is UnionType:
        (kind,) = set(get_args(kind)) - {NoneType}
    if info.callback or info.parser:
        raise ValueError(value)
    if get_origin(kind) is list:
        return [_converted(each, get_args(kind)[0], info) for each in value]
    if kind is type(value):
        return value
    if kind is Path and (os.access(value, os.R_OK) or not os.path.exists(value)):
        return Path(value)
    if kind is int and value.isascii() and value.isdigit() and _is_in_range(int(value), info):
        return int(value)
    if isinstance(kind, type) and issubclass(kind, StrEnum):
        return kind(value)
    raise ValueError(value)


def _is_in_range(number: int, info: ParameterInfo) -> bool:
    return (info.min is None or info.min <= number) and (info.max is None or number <= info.max)
