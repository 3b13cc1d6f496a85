import gc
import weakref

import pytest

from reference_runtime import (
    Storage,
    Tensor,
    TensorImpl,
    WeakTensor,
    describe,
    intrusive_ptr,
    make_intrusive,
    make_tensor,
    torch,
)


def slots(instance):
    names = {name for cls in type(instance).__mro__ for name in getattr(cls, "__slots__", ())}
    return {name for name in names if hasattr(instance, name)}


def facts(tensor):
    return describe(tensor)._replace(data=tensor.tolist(), storage_id=0)


@pytest.mark.host
@pytest.mark.parametrize(
    "build",
    [
        lambda *args: make_tensor(TensorImpl, *args),
        lambda *args: Tensor(make_intrusive(TensorImpl, *args)),
        lambda *args: Tensor(intrusive_ptr(TensorImpl(*args))),
    ],
)
def test_every_spelling_builds_what_an_op_builds(build):
    tensor, result = build(Storage(torch.float32, 6), [2, 3]), torch.zeros(2, 3)
    assert facts(tensor) == facts(result)
    assert (tensor.use_count(), tensor.weak_use_count(), tensor.storage().use_count()) == (1, 1, 1)
    assert slots(tensor._impl.get()) == slots(result._impl.get())
    assert slots(tensor.storage()) == slots(result.storage())


def test_a_handle_copies_its_pointer():
    pointer = make_intrusive(TensorImpl, Storage(torch.float32))
    tensor = Tensor(pointer)
    assert (tensor.use_count(), tensor.shape, tensor.stride()) == (2, (0,), (1,))
    del tensor
    assert pointer.unique()


@pytest.mark.host
def test_a_weak_tensor_keeps_no_data():
    tensor = torch.ones(3)
    weak, buffer = WeakTensor(tensor), weakref.ref(tensor.numpy().base)
    assert (weak.use_count(), weak.weak_use_count(), weak.lock().tolist()) == (1, 2, [1, 1, 1])
    tensor.reset()
    assert (weak.expired(), weak.weak_use_count(), weak.lock().defined()) == (True, 1, False)
    assert buffer() is None


def test_each_impl_owns_the_storage_once():
    base = torch.ones(4)
    storage, view, unowned = base.storage(), base[1:], TensorImpl(base.storage())
    assert storage.use_count() == 3
    del base, unowned
    assert (storage.use_count(), view.tolist()) == (1, [1, 1, 1])
    del view
    assert not storage.has_buffer()


def test_ops_leave_no_cycles():
    gc.collect(0)
    gc.disable()
    try:
        (torch.ones(2, 2).t() + 1).sum(0).add_(1)
        assert gc.collect(0) == 0
    finally:
        gc.enable()


@pytest.mark.parametrize("query", ["size", "stride", "dim", "storage", "storage_offset", "neg"])
def test_the_undefined_tensor(query):
    tensor = Tensor()
    assert (tensor.defined(), tensor.use_count(), describe(tensor)) == (False, 0, None)
    with pytest.raises(RuntimeError, match="undefined"):
        getattr(tensor, query)()


def test_a_true_null_is_not_a_tensor():
    with pytest.raises(RuntimeError, match="null pointer"):
        Tensor(intrusive_ptr())


def test_setters_recompute_numel_and_contiguity():
    impl = make_intrusive(TensorImpl, Storage(torch.int32, 6), [2, 0, 3])
    assert (impl.strides(), impl.numel()) == ((3, 3, 1), 0)
    impl.set_size(1, 1)
    impl.set_stride(1, 99)
    assert (impl.numel(), impl.is_contiguous()) == (6, True)
    impl.resize_dim(1)
    assert (impl.numel(), impl.is_contiguous()) == (2, False)
    impl.set_storage_offset(4)
    with pytest.raises(RuntimeError, match="not in allocated storage"):
        impl.array()
