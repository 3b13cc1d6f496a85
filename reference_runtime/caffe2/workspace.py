"""Workspaces: the named blobs that nets run on."""

from __future__ import annotations

from collections import ChainMap
from typing import Any

import numpy as np

from reference_runtime.backends import Array, backend_for
from reference_runtime.caffe2.dispatch import Caffe2Kernel, reject_gradients
from reference_runtime.caffe2.execution import execute
from reference_runtime.caffe2.functions import empty
from reference_runtime.caffe2.kernel import Int8Tensor, TensorShape, shape_of
from reference_runtime.caffe2.net import Net, Operator
from reference_runtime.caffe2.tensor import Tensor
from reference_runtime.core.device import DeviceLike, as_device
from reference_runtime.core.errors import enforce
from reference_runtime.core.handle import TensorHandle


class Workspace:
    """Blobs on one device, by default the runtime's. Values are copied on the way in and out."""

    def __init__(self, device: DeviceLike | None = None) -> None:
        self.device = as_device(device)
        self._backend = backend_for(self.device.type)
        self._blobs: ChainMap[str, Array | Int8Tensor] = ChainMap()

    def child(self) -> Workspace:
        """Return a workspace that sees this one's blobs, and keeps what it writes to itself."""
        child = Workspace(self.device)
        child._blobs = self._blobs.new_child()
        return child

    def feed(self, name: str, value: object) -> None:
        """Store a copy of a tensor, an `Int8Tensor`, or whatever NumPy makes an array of."""
        if isinstance(value, Int8Tensor):
            self._blobs[name] = value._replace(data=self._import(name, value.data))
        else:
            self._blobs[name] = self._import(name, value)

    def fetch(self, name: str) -> Any:
        """Return a copy of a blob as a NumPy array, or as an `Int8Tensor` around one."""
        blob = self._get(name)
        if isinstance(blob, Int8Tensor):
            return blob._replace(data=self._backend.to_host(blob.data).copy())
        return self._backend.to_host(blob).copy()

    def fetch_tensor(self, name: str) -> Tensor:
        """Return a copy of a blob as a tensor on the workspace's device."""
        blob = self._get(name)
        enforce(not isinstance(blob, Int8Tensor), f"{name} is a quantised tensor: use fetch")
        tensor = empty(*shape_of(blob), self.device)
        tensor.raw_mutable_data()[:] = self._backend.xp.ravel(blob)
        return tensor

    def shape(self, name: str) -> TensorShape:
        """Return the dims and dtype of a blob, without copying it."""
        return shape_of(self._get(name))

    def has_blob(self, name: str) -> bool:
        """Return whether this workspace or an ancestor holds the blob."""
        return name in self._blobs

    def blobs(self) -> list[str]:
        """Return the names of all blobs, the ancestors' too."""
        return sorted(self._blobs)

    def run(self, net: Net) -> None:
        """Run the operators in order. The first that fails raises an error that names it."""
        for operator in net.operators:
            self._backend.run(execute, self._backend.xp, operator, self._blobs)

    def _get(self, name: str) -> Array | Int8Tensor:
        enforce(name in self._blobs, f"there is no blob named {name}")
        return self._blobs[name]

    def _import(self, name: str, value: object) -> Array:
        if isinstance(value, TensorHandle):
            reject_gradients(f"the blob {name}", value)
            array = value.unsafe_get_tensor_impl().array()
            if value.storage().device() == self.device:
                return array.copy()
            value = value.storage().backend().to_host(array)
        host = np.array(value, order="C")
        if host.dtype.kind in "OSU":
            is_text = all(isinstance(item, str | bytes) for item in host.flat)
            enforce(is_text, f"cannot feed {name}: a blob holds numbers or strings")
            enforce(self.device.type == "cpu", f"cannot feed {name}: strings exist only on the CPU")
            return host.astype(object)
        shape_of(host)  # It rejects the dtypes that tensors lack.
        return self._backend.from_host(host)


def as_kernel(type: str, /, **arguments: Any) -> Caffe2Kernel:
    """Return an operator of nets as a kernel for `Dispatcher.register_caffe2`."""

    def kernel(inputs: list[Tensor], outputs: list[Tensor]) -> None:
        sources = tuple(f"input {n}" for n in range(len(inputs)))
        results = tuple(f"output {n}" for n in range(len(outputs)))
        devices = {tensor.storage().device() for tensor in inputs}
        enforce(len(devices) <= 1, f"the inputs of {type} must be on one device")
        workspace = Workspace(next(iter(devices), None))
        for name, tensor in zip(sources, inputs, strict=True):
            workspace.feed(name, tensor)
        workspace.run(Net(operators=[Operator(type, sources, results, arguments)]))
        for n, name in enumerate(results):
            enforce(outputs[n].is_contiguous(), f"{name} of {type} must be contiguous")
            outputs[n] = outputs[n] or Tensor(workspace.device)
            outputs[n].copy_from(workspace.fetch_tensor(name))

    return kernel
