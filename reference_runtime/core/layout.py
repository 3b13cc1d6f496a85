"""How a tensor's elements are stored."""

from enum import Enum


class Layout(Enum):
    """As `torch.layout`. The runtime has no sparse tensors."""

    STRIDED = "torch.strided"

    def __repr__(self) -> str:
        return str(self.value)

    __str__ = __repr__
