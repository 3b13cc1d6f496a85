"""The boxed dispatcher, and where Variables stop."""

import pytest

from reference_runtime import Tensor, caffe2, torch


def double(inputs, outputs):
    (x,) = inputs
    outputs[0] = outputs[0] if outputs[0].defined() else caffe2.Tensor(x.get_device_type())
    outputs[0].resize_like(x)
    outputs[0].mutable_data(torch.float32)[:] = 2 * x.data(torch.float32)


@pytest.fixture
def seen():
    return []


@pytest.fixture
def dispatcher(seen):
    def echo(inputs, outputs):
        seen.extend(inputs)
        outputs[0] = inputs[0]

    table = caffe2.Dispatcher()
    table.register_native("mul", torch.mul, 2)
    table.register_native("max", lambda x: x.max(0), 1)
    table.register_native("note", seen.append, 1)
    table.register_caffe2("Double", double, 1)
    table.register_caffe2("Echo", echo, 1)
    return table


def test_gradients_flow_through_a_native_operator(dispatcher):
    x = torch.tensor([1.0, 2.0], requires_grad=True)
    dispatcher.call("mul", x, x).sum().backward()
    assert x.grad.tolist() == [2, 4]


def test_a_native_operator_gets_the_very_arguments(dispatcher, seen):
    tensors = [torch.ones(1, requires_grad=True)]
    assert dispatcher.call("note", tensors) is None
    assert seen[0] is tensors


def test_results_replace_only_the_arguments(dispatcher):
    stack = ["below", torch.tensor([1.0, 5.0]), None]
    dispatcher.call_boxed("Double", stack)
    dispatcher.call_boxed("max", stack)
    assert [stack[0], *(result.item() for result in stack[1:])] == ["below", 10, 1]


def test_caffe2_sees_plain_tensors_on_the_same_storage(dispatcher, seen):
    x, key, undefined = torch.zeros(2, 3), torch.zeros(1), Tensor()
    result = dispatcher.call("Echo", [x, [(x,)], {key: x}, undefined, 3, None])
    plain, ((nested,),), table, *rest = seen[0]
    for tensor in (plain, nested, table[key]):
        assert type(tensor) is caffe2.Tensor
        assert tensor.storage() is x.storage()
        assert not tensor.is_same(x)
    assert rest[0] is undefined
    assert rest[1:] == [3, None]
    plain.reshape([6])
    plain.mutable_data(torch.float32)[0] = 7
    assert (x.shape, x[0, 0].item()) == ((2, 3), 7)
    for tensor in (result[0], result[1][0][0], result[2][key]):
        assert type(tensor) is Tensor
        assert (tensor.shape, tensor.data_ptr()) == (x.shape, x.data_ptr())


def test_a_tensor_of_the_wanted_kind_passes():
    variable, plain = torch.ones(1), caffe2.empty([1], torch.float32)
    assert caffe2.wrap(variable) is variable
    assert caffe2.unwrap(plain) is plain


def test_a_view_keeps_its_geometry():
    x = torch.arange(6.0).view(2, 3).t()[1:]
    assert caffe2.wrap(caffe2.unwrap(x)).tolist() == [[1, 4], [2, 5]]


@pytest.mark.parametrize("box", [lambda x: x, lambda x: [[x]], lambda x: {"k": x * 2}])
def test_requiring_gradients_is_an_error_before_the_kernel_runs(dispatcher, seen, box):
    stack = [box(torch.ones(2, requires_grad=True)), None]
    with pytest.raises(RuntimeError, match="Echo got a tensor that requires gradients"):
        dispatcher.call_boxed("Echo", stack)
    assert (len(stack), seen) == (2, [])


def test_with_gradients_off_the_result_is_detached(dispatcher):
    x = torch.ones(2, requires_grad=True)
    with torch.no_grad():
        y = dispatcher.call("Echo", x)
    assert (y.requires_grad, x.requires_grad, y.data_ptr()) == (False, True, x.data_ptr())


def test_a_preallocated_output_is_reused(dispatcher):
    out = torch.zeros(2)
    result = dispatcher.call("Double", torch.ones(2), outputs=[out])
    assert (out.tolist(), result.data_ptr()) == ([2, 2], out.data_ptr())


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda d: d.call("nope"), "no operator named nope"),
        (lambda d: d.call("mul", 1), "mul takes 2 inputs, got 1"),
        (lambda d: d.call("mul", 1, 2, outputs=[]), "mul takes no preallocated"),
        (lambda d: d.call_boxed("Double", [1]), "Double takes 2 arguments"),
        (lambda d: d.call("Double", 1, outputs=[]), "list of 1 preallocated"),
        (lambda d: d.call("Echo", 1, outputs=[torch.ones(1, requires_grad=True)]), "gradients"),
        (lambda d: d.register_native("mul", torch.mul, 2), "already registered"),
    ],
)
def test_misuse(dispatcher, misuse, message):
    with pytest.raises(RuntimeError, match=message):
        misuse(dispatcher)
