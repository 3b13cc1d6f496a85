import numpy as np
import pytest

from reference_runtime import Storage, Tensor, TensorImpl, caffe2, make_tensor, torch

CONTEXT = caffe2.Context()


def filled(*dims):
    tensor = caffe2.Tensor(dims)
    tensor.mutable_data(torch.float32)[:] = range(tensor.size())
    return tensor


def sharer(tensor):
    other = caffe2.Tensor([tensor.size()])
    other.share_data(tensor)
    return other


def test_capacities_observed_on_pytorch_1_7():
    tensor = filled(4, 3)
    address = tensor.storage().data_ptr()
    tensor.shrink_to(2)
    tensor.extend_to(4, 50, CONTEXT)
    assert (tensor.capacity_nbytes(), tensor.storage().data_ptr()) == (48, address)
    assert not tensor._impl.reserved()
    tensor.extend_to(5, 50, CONTEXT)
    assert (tensor.capacity_nbytes(), tensor._impl.reserved()) == (72, True)
    assert tensor.raw_data()[:12].tolist() == list(range(12))


def test_queries():
    blank, t = caffe2.Tensor("cpu"), filled(2, 3, 4, 5)
    assert (blank.size(), blank.ndim(), blank.itemsize()) == (-1, 0, 0)
    assert (t.nbytes(), t.dim(-1), t.dim32(1), t.canonical_axis_index(-1)) == (480, 5, 3, 3)
    assert [t.size_from_dim(k) for k in (-1, 2, 9)] == [1, 20, 1]
    assert (t.size_to_dim(2), t.size_between_dim(3, 0), t.is_type(torch.float32)) == (6, 12, True)
    text = "A Tensor of item size 4 and type float and dimension (2,3,)."
    assert filled(2, 3).debug_string() == text
    option = caffe2.DeviceOption("cuda", 1)
    t.extract_device_option(option)
    assert option == caffe2.DeviceOption(t.get_device_type())


@pytest.mark.parametrize(
    ("flags", "reserve", "size", "capacity"),
    [
        ({}, False, 2, 40),
        ({}, False, 11, 0),
        ({"keep_on_shrink": False}, False, 9, 0),
        ({"keep_on_shrink": False}, True, 2, 80),
        ({"max_keep_on_shrink_memory": 8}, False, 8, 40),
        ({"max_keep_on_shrink_memory": 8}, False, 7, 0),
    ],
)
def test_when_resize_frees(monkeypatch, flags, reserve, size, capacity):
    for name, value in flags.items():
        monkeypatch.setattr(caffe2.flags, name, value)
    tensor = filled(10)
    tensor.reserve_space(20 if reserve else 10)
    tensor.resize(size)
    assert tensor.capacity_nbytes() == capacity


def test_reshape_installs_default_strides():
    tensor = filled(2, 3)
    tensor.reshape([3, 2])
    tensor.shrink_to(2)
    assert (tensor.strides(), tensor.is_contiguous()) == ((2, 1), True)


def test_a_new_dtype_reinterprets_unshared_bytes_and_leaves_shared_ones():
    tensor = filled(2)
    assert tensor.mutable_data(torch.int32).tolist() == [0, 0x3F800000]
    other = sharer(tensor)
    assert tensor.mutable_data(caffe2.string).tolist() == ["", ""]
    assert (other.data(torch.int32)[1], other.storage().use_count()) == (0x3F800000, 1)


def test_extend_honours_the_offset_and_other_sharers():
    base = torch.arange(4.0)
    tail = caffe2.Tensor(base[2:])
    tail.extend(1, 0, CONTEXT)
    assert (tail.raw_data()[:2].tolist(), base.tolist()) == ([2, 3], [0, 1, 2, 3])


def test_copies():
    target = filled(2)
    other = sharer(target)
    target.copy_from(torch.ones(2))
    assert other.raw_data().tolist() == [1, 1]
    words = caffe2.empty([1], caffe2.string)
    words.raw_mutable_data()[0] = "kept"
    clone = words.clone()
    words.raw_mutable_data()[0] = "changed"
    assert clone.data(caffe2.string).tolist() == ["kept"]
    target.copy_from(caffe2.Tensor("cpu"))
    assert (target.size(), target.meta()) == (-1, caffe2.uninitialized)


def test_external_memory_is_shared_and_deleted_once():
    memory, deleted, tensor = np.zeros(4, np.float32), [], caffe2.Tensor([2])
    tensor.share_external_pointer(memory, torch.float32, 16, lambda: deleted.append(True))
    Tensor(tensor).add_(1)
    other = sharer(tensor)
    tensor.free_memory()
    assert (memory.tolist(), other.capacity_nbytes(), deleted) == ([1, 1, 0, 0], 16, [])
    del other
    assert deleted == [True]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("t.resize(-1)", "negative"),
        ("t.reshape([-1])", "cannot reshape"),
        ("t.shrink_to(-1)", "cannot shrink"),
        ("t.shrink_to(3)", "cannot shrink"),
        ("sharer(t).shrink_to(1)", "not shared"),
        ("sharer(t).reserve_space(9)", "not shared"),
        ("filled().reserve_space(1)", "one dimension"),
        ("t.extend(1, 50)", "needs a context"),
        ("t.extend_to(2, 50)", "needs a context"),
        ("t.extend_to(1, 50, CONTEXT)", "cannot extend"),
        ("t.data(torch.int32)", "holds torch.float32"),
        ("caffe2.Tensor([2]).raw_data()", "no data"),
        ("caffe2.Tensor([2]).raw_mutable_data()", "no dtype"),
        ("caffe2.Tensor('cpu').mutable_data(torch.int32)", "no shape"),
        ("t.share_data(filled(5))", "equal sizes"),
        ("t.share_data(strided)", "contiguous"),
        ("t.copy_from(strided)", "contiguous"),
        ("t.resize_like(strided)", "contiguous"),
        ("t.copy_from(filled(1), caffe2.Context('cuda'))", "source's device"),
        ("t.share_external_pointer(bytearray(24), torch.float32, 8)", "capacity 8"),
        ("t.size_to_dim(3)", "size_to_dim"),
        ("t.size_between_dim(5, 0)", "in range"),
        ("caffe2.Tensor([2**31 - 1]).dim32(0)", "too large"),
        ("variable.raw_data()", "Variable"),
        ("variable.get_device_type()", "Variable"),
        ("allocated.mutable_data(torch.float64)", "own allocator"),
    ],
)
def test_errors(call, message):
    storage = Storage(torch.float32, 1, allocator=bytearray)
    names = {
        "t": filled(2, 3),
        "strided": torch.ones(3, 2, device="cpu").t(),
        "variable": caffe2.Tensor(make_tensor(TensorImpl, is_variable=True)),
        "allocated": caffe2.Tensor(make_tensor(TensorImpl, storage, [1])),
    }
    with pytest.raises(RuntimeError, match=message):
        eval(call, globals() | names)
