"""Fully connected layers, activations and arithmetic."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

from reference_runtime.backends import Array, Namespace
from reference_runtime.caffe2.kernel import Kernel, TensorShape, canonical_axis
from reference_runtime.core.dtypes import float32, float64, int32, int64
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints


@dataclass(frozen=True)
class FC(Kernel):
    """`X @ W.T + b`, with X read as a matrix split at `axis` and W as one split at `axis_w`."""

    axis: int = 1
    axis_w: int = 1
    num_inputs = (3, 3)
    dtypes = ((float32,),) * 3

    def features(self, w: Ints) -> tuple[int, int]:
        """Return the numbers of output and input features, N and K."""
        split = canonical_axis(self.axis_w, len(w))
        return prod(w[:split]), prod(w[split:])

    def output_dims(self, x: Ints, w: Ints) -> Ints:
        """Return the dims of the output, without checking that X and W fit."""
        return (*x[: canonical_axis(self.axis, len(x))], self.features(w)[0])

    def shapes(self, inputs: Sequence[TensorShape]) -> list[TensorShape]:
        x, w, bias = inputs
        dims, (n, k) = self.output_dims(x.dims, w.dims), self.features(w.dims)
        enforce(
            prod(x.dims[len(dims) - 1 :]) == k and bias.dims == (n,),
            f"X {x.dims} and b {bias.dims} do not fit W {w.dims}, which maps {k} features to {n}",
        )
        return [TensorShape(dims, x.dtype)]

    def run(self, xp: Namespace, inputs: Sequence[Array]) -> list[Array]:
        x, w, bias = inputs
        dims, (n, k) = self.output_dims(x.shape, w.shape), self.features(w.shape)
        product = xp.matmul(x.reshape(prod(dims[:-1]), k), self._matrix(w, n, k))
        return [(product + bias).reshape(dims)]

    def _matrix(self, w: Array, n: int, k: int) -> Array:
        return w.reshape(n, k).T


class FCTransposed(FC):
    """`X @ W + b`."""

    def features(self, w: Ints) -> tuple[int, int]:
        k, n = super().features(w)
        return n, k

    def _matrix(self, w: Array, n: int, k: int) -> Array:
        return w.reshape(k, n)


class Activation(Kernel):
    """An operator whose output has the shape of its only input."""

    dtypes = ((float32,),)

    def shapes(self, inputs: Sequence[TensorShape]) -> list[TensorShape]:
        return list(inputs)


class Relu(Activation):
    """`max(X, 0)`."""

    def run(self, xp: Namespace, inputs: Sequence[Array]) -> list[Array]:
        return [xp.maximum(inputs[0], 0)]


class Sigmoid(Activation):
    """`1 / (1 + exp(-X))`."""

    def run(self, xp: Namespace, inputs: Sequence[Array]) -> list[Array]:
        return [1 / (1 + xp.exp(-inputs[0]))]


@dataclass(frozen=True)
class Softmax(Activation):
    """Normalised exponentials, over all the axes from `axis` on together."""

    axis: int = 1

    def shapes(self, inputs: Sequence[TensorShape]) -> list[TensorShape]:
        canonical_axis(self.axis, len(inputs[0].dims))
        return list(inputs)

    def run(self, xp: Namespace, inputs: Sequence[Array]) -> list[Array]:
        (x,) = inputs
        if x.size == 0:
            return [x]
        rows = x.reshape(prod(x.shape[: self.axis]), -1)
        powers = xp.exp(rows - rows.max(axis=1, keepdims=True))
        return [(powers / powers.sum(axis=1, keepdims=True)).reshape(x.shape)]


@dataclass(frozen=True)
class Arithmetic(Kernel):
    """A binary operator. It broadcasts as NumPy does, or with `broadcast` lays B over A at `axis`.

    That legacy form repeats only B, and only along the axes before and after its own. An `axis`
    of -1 aligns the last axes.
    """

    broadcast: int = 0
    axis: int = -1
    num_inputs = (2, 2)
    dtypes = ((float32, float64, int32, int64),) * 2

    def __post_init__(self) -> None:
        enforce(self.broadcast or self.axis == -1, "axis needs broadcast=1")

    def offsets(self, a: Ints, b: Ints) -> tuple[int, int]:
        """Return the axes of the output at which A and B start."""
        rank = len(a) if self.broadcast else max(len(a), len(b))
        return rank - len(a), rank - len(b) if self.axis == -1 else self.axis

    def shapes(self, inputs: Sequence[TensorShape]) -> list[TensorShape]:
        (a, dtype), (b, _) = inputs
        first, second = self._aligned(a, b)
        if self.broadcast:
            own = [axis for axis, size in enumerate(second) if size != 1] or [0, -1]
            span = slice(own[0], own[-1] + 1)
            fits = len(a) == len(second) and a[span] == second[span]
            enforce(fits, f"cannot lay {b} over {a} at axis {self.axis}")
            return [TensorShape(a, dtype)]
        pairs = list(zip(first, second, strict=True))
        enforce(all(m == n or 1 in (m, n) for m, n in pairs), f"cannot broadcast {a} with {b}")
        return [TensorShape(tuple(n if m == 1 else m for m, n in pairs), dtype)]

    def _operands(self, inputs: Sequence[Array]) -> tuple[Array, Array]:
        a, b = inputs
        enforce(a.dtype == b.dtype, f"the inputs must have one dtype, got {a.dtype} and {b.dtype}")
        return a, b.reshape(self._aligned(a.shape, b.shape)[1])

    def _aligned(self, a: Ints, b: Ints) -> tuple[Ints, Ints]:
        """Return both dims with the rank of the output."""
        if self.broadcast and prod(b) == 1:
            return a, (1,) * len(a)
        start_a, start_b = self.offsets(a, b)
        enforce(start_b >= 0, f"cannot lay {b} over {a} at axis {self.axis}")
        return (1,) * start_a + a, (1,) * start_b + b + (1,) * (len(a) - start_b - len(b))


class Add(Arithmetic):
    """`A + B`."""

    def run(self, xp: Namespace, inputs: Sequence[Array]) -> list[Array]:
        return [xp.add(*self._operands(inputs))]


class Mul(Arithmetic):
    """`A * B`."""

    def run(self, xp: Namespace, inputs: Sequence[Array]) -> list[Array]:
        return [xp.multiply(*self._operands(inputs))]


KERNELS: tuple[type[Kernel], ...] = (FC, FCTransposed, Relu, Sigmoid, Softmax, Add, Mul)
