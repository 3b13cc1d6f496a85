"""What a library calls the five things that the rule relates."""

from __future__ import annotations

import keyword
from dataclasses import asdict, dataclass

from codemods.model import RequestError


@dataclass(frozen=True)
class MakeTensorNames:
    """Plain names, or dotted ones to single out one of several. `::` is read as a dot.

    Raises `RequestError`.
    """

    handle: str = "Tensor"
    impl: str = "TensorImpl"
    helper: str = "make_tensor"
    factory: str = "make_intrusive"
    pointer: str = "intrusive_ptr"

    def __post_init__(self) -> None:
        for role, name in asdict(self).items():
            dotted = name.removeprefix("::").replace("::", ".")
            if not all(p.isidentifier() and not keyword.iskeyword(p) for p in dotted.split(".")):
                raise RequestError(f"`{role}` must be a plain or dotted name, not `{name}`")
            object.__setattr__(self, role, dotted)


def plain(name: str) -> str:
    """The last part of a dotted name."""
    return name.rpartition(".")[2]
