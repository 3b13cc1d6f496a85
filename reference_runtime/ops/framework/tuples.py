"""The tuples that ops with several results return."""

from functools import cache
from typing import ClassVar

from reference_runtime.core.tensor import Tensor


class Results(tuple[Tensor, ...]):
    """Several tensors, which may also be read by name, such as `.values` and `.indices`."""

    __slots__ = ()
    _fields: ClassVar[tuple[str, ...]] = ()

    def __getattr__(self, name: str) -> Tensor:
        if name not in self._fields:
            raise AttributeError(f"{type(self).__name__} has no field {name!r}")
        return self[self._fields.index(name)]

    def __repr__(self) -> str:
        if not self._fields:
            return super().__repr__()
        items = ",\n".join(
            f"{name}={item!r}" for name, item in zip(self._fields, self, strict=True)
        )
        return f"torch.return_types.{type(self).__name__}(\n{items})"


@cache
def named_results(op: str, fields: tuple[str, ...]) -> type[Results]:
    """Return the tuple class of an op's results."""
    matching = {"__match_args__": fields} if fields else {}
    return type(op, (Results,), {"__slots__": (), "_fields": fields, **matching})
