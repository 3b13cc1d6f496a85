import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from reference_runtime import Storage, torch
from reference_runtime.backends import BackendKey, Context, backend_for, codegen, global_context
from reference_runtime.backends.generated.cuda_types import register_cuda_types
from reference_runtime.backends.hooks import CUDAHooks, VariableHooks
from reference_runtime.core import dtypes

GENERATED = codegen.generate()
CPU, CUDA, UNDEFINED = BackendKey.CPU, BackendKey.CUDA, BackendKey.UNDEFINED


class Recorder(VariableHooks):
    def __init__(self):
        self.names = []

    def register_variable_type_for(self, context, base):
        assert context.get_type_raw(base.key, base.dtype) is base
        self.names.append(repr(base))


class Hooks(CUDAHooks):
    """Counts the attempts to start, and calls `on_start` in each."""

    def __init__(self, on_start=lambda attempt: None):
        super().__init__()
        self.attempts, self.on_start, self.state = 0, on_start, object()

    def init_cuda(self):
        self.attempts += 1
        self.on_start(self.attempts)
        return self.state

    def register_cuda_types(self, context, backend):
        register_cuda_types(context, backend)


def python(program):
    command = [sys.executable, "-c", program]
    root = Path(__file__).parents[3]
    return subprocess.run(command, cwd=root, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("path", GENERATED, ids=lambda path: path.name)
def test_the_committed_registration_is_current(path):
    stale = path.read_text(encoding="utf-8") != GENERATED[path]
    assert not stale, "run `python -m reference_runtime.backends.codegen`"


def test_both_devices_register_the_same_types_in_order():
    context, recorder = Context(Hooks), Recorder()
    context.set_variable_hooks(recorder)
    cpu, recorder.names = recorder.names, []
    context.lazy_init_cuda()
    first = ["Byte", "Char", "Double", "Float", "Int", "Long", "Short", "Half"]
    assert cpu[:8] == [f"CPU{name}Type" for name in first]
    assert [name for name in cpu if "Sparse" in name] == [f"Sparse{name}" for name in cpu[:7]]
    shared = [name for name in cpu if name not in ("CPUStringType", "UndefinedType")]
    assert recorder.names == [name.replace("CPU", "CUDA") for name in shared]


@pytest.mark.parametrize("dtype", dtypes.NUMERIC, ids=str)
def test_each_dtype_has_a_type_that_holds_its_backend(dtype):
    hooks = Hooks()
    found = Context(lambda: hooks).get_type(CUDA, dtype)
    assert (found.key, found.dtype, found.backend()) == (CUDA, dtype, hooks.state)
    assert type(found).__name__ == repr(found)
    assert backend_for("cpu", dtype) is global_context().get_type(CPU, dtype).backend()


def test_empty_and_undefined_slots():
    context = Context(Hooks)
    undefined = context.get_type_raw(UNDEFINED, dtypes.uninitialized)
    assert context.get_type_raw(UNDEFINED, torch.float32) is None
    assert context.get_type_opt(UNDEFINED, torch.float32) is undefined
    assert context.get_type(CPU, dtypes.uninitialized) is undefined
    assert context.get_type_opt(BackendKey.SPARSE_CPU, torch.float16) is None
    with pytest.raises(RuntimeError, match="SparseCUDAHalfType is not enabled"):
        context.get_type(BackendKey.SPARSE_CUDA, torch.float16)
    with pytest.raises(RuntimeError, match="cannot compute with UndefinedType"):
        undefined.backend()


@pytest.mark.cuda
def test_a_storage_needs_a_registered_type():
    with pytest.raises(RuntimeError, match="CUDAStringType is not enabled"):
        Storage(dtypes.string, 2, "cuda")


@pytest.mark.parametrize(
    "request_cuda",
    [
        lambda context: context.get_type(CUDA, torch.int8),
        lambda context: context.get_type_opt(BackendKey.SPARSE_CUDA, torch.int8),
        lambda context: context.default_generator("cuda"),
    ],
)
def test_cuda_starts_on_request_and_once(request_cuda):
    context = Context(Hooks)
    context.get_type(CPU, torch.int8)
    assert context.get_type_raw(CUDA, torch.int8) is None
    assert context.cuda_hooks().attempts == 0
    assert request_cuda(context) is request_cuda(context) is not None
    assert context.cuda_hooks().attempts == 1


def test_a_seed_reaches_cuda_without_starting_it():
    context = Context(Hooks)
    context.manual_seed(7)
    assert not context.cuda_started()
    assert context.default_generator("cuda").seed == 7
    context.manual_seed(8)
    assert context.default_generator("cuda").seed == 8


def test_threads_wait_for_the_one_start():
    all_asking = threading.Barrier(4)
    hooks = Hooks(lambda attempt: threading.Event().wait(0.05))
    context = Context(lambda: hooks)

    def ask(_):
        all_asking.wait()
        return context.get_type(CUDA, torch.float32)

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(ask, range(4)))) == 1
    assert hooks.attempts == 1


def test_a_failed_start_is_tried_again():
    context = Context(lambda: Hooks(lambda attempt: 1 / (attempt - 1)))
    with pytest.raises(ZeroDivisionError):
        context.get_type(CUDA, torch.float32)
    assert not context.cuda_started()
    assert repr(context.get_type(CUDA, torch.float32)) == "CUDAFloatType"


def test_the_stub_stays_once_chosen():
    context = Context(CUDAHooks)
    stub = context.cuda_hooks()
    assert (stub.has_cuda(), stub.device_count(), stub.current_device()) == (False, 0, -1)
    context.find_cuda_hooks = Hooks
    with pytest.raises(RuntimeError, match="CuPy is not installed"):
        context.get_type(CUDA, torch.float32)


def test_cupy_loads_only_when_used_and_may_be_missing():
    program = """
import sys
from reference_runtime import torch
torch.manual_seed(0)
torch.rand(2) + 1
print({"cupy", "reference_runtime.backends.cuda"} & set(sys.modules))
sys.modules["cupy"] = None
try:
    torch.ones(2, device="cuda")
except RuntimeError as error:
    print(torch.cuda.is_available(), error)
"""
    loaded, error = python(program).splitlines()
    assert loaded == "set()"
    assert error.startswith("False cannot use device 'cuda': CuPy is not installed. Install ")


def test_cupy_without_a_gpu_gives_one_clear_error():
    pytest.importorskip("cupy")
    context = Context()
    if context.cuda_hooks().has_cuda():
        pytest.skip("there is a GPU")
    assert context.cuda_hooks().current_device() == -1
    with pytest.raises(RuntimeError, match="cannot use device 'cuda': CuPy found no working GPU"):
        context.get_type(CUDA, torch.float32)
