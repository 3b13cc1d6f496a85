"""Calls and their outcomes as plain data, which neither library is needed to read."""

from dataclasses import dataclass, field

import ml_dtypes
import numpy as np

MAIN_DTYPES = ("float32", "float64", "int64", "bool")
OTHER_DTYPES = (
    *("uint8", "int8", "int16", "int32"),
    *("float16", "bfloat16", "complex64", "complex128"),
)
DTYPES = MAIN_DTYPES + OTHER_DTYPES

ERRORS = "errors"
GRADIENTS = {"float64": "float64-gradient", "complex128": "complex128-gradient"}


def parts_of(dtypes):
    """Return the parts that cover `dtypes`. A part is a dtype, its gradients, or the errors."""
    return [*dtypes, ERRORS, *(GRADIENTS[dtype] for dtype in dtypes if dtype in GRADIENTS)]


def numpy_dtype(name):
    """Return the NumPy dtype for the name of a tensor dtype."""
    return np.dtype(ml_dtypes.bfloat16 if name == "bfloat16" else name)


@dataclass(eq=False)
class Memory:
    """The bytes of one storage. Tensors that share a storage share this object."""

    content: bytes


@dataclass(eq=False)
class TensorData:
    """One tensor. A tensor that occurs twice is the same object twice."""

    memory: Memory
    dtype: str
    sizes: tuple
    strides: tuple
    offset: int = 0
    requires_grad: bool = False
    conjugated: bool = False
    negated: bool = False

    @classmethod
    def of(cls, array):
        """Return a contiguous tensor with the values of `array`."""
        array = np.array(array, order="C")
        strides = [
            int(np.prod(np.maximum(array.shape[axis + 1 :], 1))) for axis in range(array.ndim)
        ]
        return cls(Memory(array.tobytes()), array.dtype.name, array.shape, tuple(strides))

    def flat(self):
        """Return every element of the storage, as this tensor reads them."""
        dtype, content = numpy_dtype(self.dtype), self.memory.content
        flat = np.frombuffer(content, dtype, len(content) // dtype.itemsize)
        flat = flat.conj() if self.conjugated else flat
        return -flat if self.negated else flat

    def array(self):
        """Return the tensor's elements."""
        flat = self.flat()
        if 0 in self.sizes:
            return np.empty(self.sizes, flat.dtype)
        strides = [stride * flat.itemsize for stride in self.strides]
        offset = self.offset * flat.itemsize
        return np.ndarray(self.sizes, flat.dtype, flat.view(np.uint8), offset, strides)

    def __repr__(self):
        layout = f" strides={self.strides}" if self.sizes else ""
        offset = f" offset={self.offset}" if self.offset else ""
        few = 0 < np.prod(self.sizes) <= 6 and len(self.sizes) <= 6
        values = f" {self.array().tolist()}" if few else ""
        return f"<{self.dtype}{list(self.sizes)}{layout}{offset}{values}>"


@dataclass(frozen=True)
class Constant:
    """A dtype, layout or memory format, by its name in `torch`."""

    name: str

    def __repr__(self):
        return f"torch.{self.name}"


@dataclass(frozen=True)
class Device:
    """The device under test, as a `torch.device` or as its name."""

    as_string: bool

    def __repr__(self):
        return "device"


class Size(tuple):
    """A `torch.Size`."""


@dataclass
class Named:
    """A named tuple of results."""

    fields: tuple
    items: tuple


@dataclass
class Returned:
    """What a call returned, and its tensor arguments afterwards."""

    result: object
    inputs: list


@dataclass
class Raised:
    """The exception that a call raised."""

    kind: str
    detail: str


@dataclass
class Untranslatable:
    """Stands for the outcome of a sample that plain data cannot express. It never passes."""

    reason: str


@dataclass
class Case:
    """One call of one op, with PyTorch's outcome."""

    name: str
    variant: str = ""
    form: str = "function"
    args: tuple = ()
    kwargs: dict = field(default_factory=dict)
    expected: Returned | Raised | Untranslatable | None = None
    random: bool = False
    """Whether PyTorch drew random numbers."""
    elementwise: bool = False
    tolerances: dict = field(default_factory=dict)
    """The OpInfo's own `(rtol, atol)` by dtype."""


def leaves(value):
    """Yield what is inside nested containers, in order."""
    if isinstance(value, Named):
        value = value.items
    elif isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from leaves(item)
    else:
        yield value


def tensors_in(value):
    """Return the tensors inside nested containers, in order."""
    return [leaf for leaf in leaves(value) if isinstance(leaf, TensorData)]
