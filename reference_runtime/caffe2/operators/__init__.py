"""The operator types that nets can use, by name."""

from reference_runtime.caffe2.kernel import Kernel
from reference_runtime.caffe2.operators import dense, fills, shaping, sparse
from reference_runtime.core.errors import enforce

KERNELS: dict[str, type[Kernel]] = {
    kernel.__name__: kernel
    for family in (dense, fills, shaping, sparse)
    for kernel in family.KERNELS
}


def register_operator(kernel: type[Kernel]) -> type[Kernel]:
    """Let nets use a `Kernel` class as the operator type of its name. It works as a decorator."""
    name = kernel.__name__
    enforce(name not in KERNELS, f"an operator type named {name} is already registered")
    KERNELS[name] = kernel
    return kernel
