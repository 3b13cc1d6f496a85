"""The class on which op declarations install their method forms.

`methods.pyi`, which is generated, shows them to editors and type checkers.
"""

from reference_runtime.core.handle import TensorHandle


class TensorMethods(TensorHandle):
    """The methods and operators of `Tensor` that come from `reference_runtime.ops`."""

    __slots__ = ()
