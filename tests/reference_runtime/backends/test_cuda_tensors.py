import numpy as np
import pytest

from reference_runtime import Storage, caffe2, describe, torch
from reference_runtime.backends import backend_for
from tests.reference_runtime.oracle import DTYPES, sample

pytestmark = [pytest.mark.cuda, pytest.mark.host]


def test_the_spellings_of_the_gpu_are_one_device():
    tensors = [torch.ones(2, device=each) for each in ("cuda", "cuda:0", 0, torch.device("cuda"))]
    assert {str(each.device) for each in tensors} == {"cuda:0"}
    assert sum(tensors).tolist() == [4, 4]


def test_another_gpu_is_refused():
    with pytest.raises(RuntimeError, match=r"cannot use cuda:1.*CUDA_VISIBLE_DEVICES"):
        torch.ones(2, device="cuda:1")


def test_torch_cuda():
    torch.cuda.synchronize()
    assert torch.cuda.is_available()
    assert torch.cuda.is_initialized()
    assert (torch.cuda.device_count(), torch.cuda.current_device()) == (1, 0)
    with pytest.raises(ValueError, match="expected a cuda device"):
        torch.cuda.synchronize("cpu")


def test_the_default_device_places_factories_but_not_host_memory():
    torch.set_default_device("cuda")
    assert torch.zeros(2).device == torch.get_default_device() == torch.device("cuda", 0)
    assert torch.from_numpy(np.ones(2)).device == torch.zeros(2, device="cpu").device


def test_data_stays_on_the_device(monkeypatch):
    x = torch.arange(6.0, device="cuda").view(2, 3)
    with monkeypatch.context() as patch:
        patch.delattr(type(backend_for("cuda")), "to_host")
        y = (x.t() @ x + 1)[1:, ::2].clone()
        y *= x.sum()
    assert isinstance(y.storage().data(), backend_for("cuda").xp.ndarray)
    assert y.tolist() == [[195, 345], [240, 450]]


@pytest.mark.parametrize("program", ["gpu + cpu", "cpu * gpu", "gpu @ cpu", "cpu.add_(gpu)"])
def test_mixing_devices_is_an_error(program):
    with pytest.raises(RuntimeError, match="device"):
        eval(program, {"gpu": torch.ones(2, device="cuda"), "cpu": torch.ones(2)})


def test_a_single_cpu_value_goes_anywhere():
    result = torch.ones(2, device="cuda") * torch.tensor(3.0)
    assert (result.device.type, result.tolist()) == ("cuda", [3, 3])


@pytest.mark.parametrize("dtype", DTYPES)
def test_copies_cross_devices_and_share_nothing(dtype):
    host = sample(torch, (2, 3), dtype)
    gpu = torch.zeros(3, 2, dtype=host.dtype, device="cuda").t().copy_(host)
    back = torch.zeros(2, 3, dtype=host.dtype).copy_(gpu)
    expected = host.tolist()
    host.fill_(0)
    describe(gpu).data.fill(0)
    assert gpu.tolist() == back.tolist() == expected


def test_the_gpu_has_a_random_stream_of_its_own():
    torch.manual_seed(3)
    on_gpu, on_cpu = torch.rand(4, device="cuda").tolist(), torch.rand(4).tolist()
    torch.cuda.manual_seed(3)
    assert torch.rand(4).tolist() != on_cpu
    assert torch.rand(4, device="cuda").tolist() == on_gpu


@pytest.mark.parametrize("dtype", ["float32", "int64", "bfloat16"])
def test_dlpack_shares_device_memory(dtype):
    x = torch.zeros(2, 3, dtype=getattr(torch, dtype), device="cuda")
    shared = torch.from_dlpack(x.t()[1:])
    shared += 1
    assert (shared.device, x.tolist()) == (x.device, [[0, 1, 1], [0, 1, 1]])


def test_gradients_cross_devices():
    x = torch.ones(2, requires_grad=True)
    (x.cuda() * 3).sum().cpu().backward()
    assert (x.grad.device.type, x.grad.tolist()) == ("cpu", [3, 3])


def test_an_index_out_of_range_is_an_error():
    x, index = torch.zeros(3, device="cuda"), torch.tensor([1, 3], device="cuda")
    with pytest.raises(IndexError):
        x[index]
    with pytest.raises(IndexError):
        x[index] = 1
    assert x.tolist() == [0, 0, 0]


def test_repeated_indices_keep_the_last_write_or_add_up():
    x, index = torch.zeros(2, dtype=torch.int64, device="cuda"), torch.arange(6, device="cuda")
    x[index % 2] = index
    assert x.tolist() == [4, 5]
    assert x.index_add(0, index % 2, index).tolist() == [10, 14]


def test_numpy_needs_the_cpu():
    with pytest.raises(TypeError):
        np.asarray(torch.ones(2, device="cuda"))


def test_a_negative_float_wraps_in_uint8_as_on_the_cpu():
    source = torch.tensor([-1.0, -2.5, 3.0], device="cuda")
    assert torch.zeros(3, dtype=torch.uint8, device="cuda").copy_(source).tolist() == [255, 254, 3]


def test_an_allocator_must_return_device_memory():
    xp = backend_for("cuda").xp
    storage = Storage(torch.int32, 3, "cuda", allocator=lambda size: xp.ones(size, np.uint8))
    assert storage.data().tolist() == [0x01010101] * 3
    with pytest.raises(RuntimeError, match="bytearray is not memory on device 'cuda'"):
        Storage(torch.int32, 3, "cuda", allocator=bytearray)


def test_a_caffe2_tensor_keeps_its_rows_as_it_grows():
    tensor = caffe2.Tensor([2, 2], "cuda")
    tensor.mutable_data(torch.float32)[:] = backend_for("cuda").xp.arange(4)
    tensor.extend(3, 50, caffe2.Context("cuda"))
    assert describe(tensor).data[:2].tolist() == [[0, 1], [2, 3]]
