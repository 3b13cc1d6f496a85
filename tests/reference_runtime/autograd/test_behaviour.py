"""Each scenario runs on the runtime and on PyTorch; `agree` compares what it returns or raises."""

import gc
import weakref

import numpy as np
import pytest

from reference_runtime import torch as ours
from tests.reference_runtime.oracle import agree, sample

SCENARIOS = []


def scenario(function):
    SCENARIOS.append(function)
    return function


def leaf(torch, *shape):
    return sample(torch, shape, "float64").requires_grad_()


@scenario
def gradients_accumulate_in_the_layout_of_the_leaf(torch):
    x = sample(torch, (2, 3)).t().requires_grad_()
    (x * x).sum().backward()
    first = x.grad
    (x + x).sum().backward()
    return x.grad, first is x.grad


@scenario
def broadcasting_and_promotion_are_undone(torch):
    x, y = sample(torch, (3, 1), "float16").requires_grad_(), leaf(torch, 2)
    (x * y).sum().backward()
    return x.grad, y.grad


@scenario
def no_grad_as_context_and_decorator(torch):
    x = leaf(torch, 2)
    with torch.no_grad():
        off = x * 2
        with torch.enable_grad():
            on = x * 2
        x += 1
    with torch.set_grad_enabled(False):
        also_off = x * 2
    decorated = torch.no_grad()(lambda: x * 2)()
    flags = [each.requires_grad for each in (off, on, also_off, decorated)]
    return (*flags, torch.is_grad_enabled(), x._version)


@scenario
def a_write_through_detach_is_noticed(torch):
    y = leaf(torch, 2) * 1
    z = y * y
    y.detach().add_(1)
    z.sum().backward()


@scenario
def a_write_through_data_is_not(torch):
    x = leaf(torch, 2)
    z = x * x
    x.data.add_(1)
    z.sum().backward()
    return x.grad, x._version


@scenario
def a_second_backward_needs_retain_graph(torch):
    x = leaf(torch)
    y = x * x
    y.backward(retain_graph=True)
    y.backward()
    y.backward()


@scenario
def grad_runs_only_what_leads_to_its_inputs(torch):
    x, y, unused = leaf(torch, 2), leaf(torch, 2), leaf(torch, 2)
    stale = y * 1
    middle = x * 3
    total = (middle + stale * stale).sum()
    stale.add_(1)
    found = torch.autograd.grad(total, [middle, unused], allow_unused=True)
    return found[0].tolist(), found[1], x.grad


@scenario
def backward_fills_only_the_given_inputs(torch):
    x, y = leaf(torch, 2), leaf(torch, 2)
    (x * y).sum().backward(inputs=[x])
    return x.grad, y.grad


@scenario
def hooks_and_retained_gradients(torch):
    x = leaf(torch, 2)
    y = x * 2
    y.retain_grad()
    y.register_hook(lambda grad: grad * 10)
    x.register_hook(lambda grad: grad + 100).remove()
    (y * y).sum().backward()
    return x.grad, y.grad


@scenario
def a_plain_tensor_gains_history_through_a_view(torch):
    x, base = leaf(torch, 2), torch.zeros(3, 2, dtype=torch.float64)
    column = base[:, 0]
    base[1] = x * x
    (column * 3).sum().backward()
    return x.grad, base.requires_grad, column.is_leaf


@scenario
def parameters_and_variables_are_leaves_on_the_same_memory(torch):
    data = leaf(torch, 2) * 2
    weight, variable = torch.nn.Parameter(data), torch.autograd.Variable(data)
    (weight * variable).sum().backward()
    return data.detach(), weight.detach(), variable, weight.grad, weight.is_leaf


@pytest.mark.host
def test_a_tensor_times_an_array_is_a_tensor():
    agree(lambda torch: sample(torch, (2, 3)) * np.arange(3.0))


def _cube(torch):
    class Cube(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x, scale):
            ctx.save_for_backward(x)
            ctx.scale, sign = scale, x * 0
            ctx.mark_non_differentiable(sign)
            return x * x * x * scale, sign, x * 2

        @staticmethod
        def backward(ctx, grad, _, unused):
            (x,) = ctx.saved_tensors
            return grad * 3 * x * x * ctx.scale + unused, None

    return Cube


@scenario
def custom_function(torch):
    x = leaf(torch, 3)
    cube, sign, _ = _cube(torch).apply(x, 2)
    cube.sum().backward()
    return x.grad, sign.requires_grad


@scenario
def custom_function_checks_versions(torch):
    y = leaf(torch, 3) * 1
    cube = _cube(torch).apply(y, 2)[0]
    y.mul_(2)
    cube.sum().backward()


@scenario
def custom_function_that_returns_or_changes_its_input(torch):
    class Reverse(torch.autograd.Function):
        forward = staticmethod(lambda x: x)
        setup_context = staticmethod(lambda ctx, inputs, output: None)
        backward = staticmethod(lambda ctx, grad: -grad)

    class Double(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x):
            ctx.mark_dirty(x)
            return x.mul_(2)

        backward = staticmethod(lambda ctx, grad: grad * 2)

    x = leaf(torch, 3)
    y = x * 1
    Double.apply(y[1:])
    (y + 5 * Reverse.apply(x)).sum().backward()
    return x.grad, x.is_leaf


@pytest.mark.parametrize("program", SCENARIOS)
def test_agrees_with_pytorch(program):
    agree(program)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda torch, x: x.add_(1),
        lambda torch, x: x[0].add_(1),
        lambda torch, x: (x * 2).backward(),
        lambda torch, x: x.detach().sum().backward(),
        lambda torch, x: x.numpy(),
        lambda torch, x: (x * 2).requires_grad_(False),
        lambda torch, x: torch.add(x, x, out=torch.zeros(2, dtype=x.dtype)),
        lambda torch, x: torch.ones(2, dtype=torch.int64).requires_grad_(),
        lambda torch, x: torch.no_grad()(lambda y: y[0])(x * 1).add_(1),
    ],
)
def test_mistakes_raise(mistake):
    with pytest.raises(RuntimeError):
        mistake(ours, leaf(ours, 2))
    agree(lambda torch: mistake(torch, leaf(torch, 2)))


def test_a_long_chain_needs_no_recursion():
    x = y = leaf(ours)
    for _ in range(20_000):
        y = y + 1
    y.backward()
    del y
    assert x.grad.item() == 1


def test_a_graph_is_freed_without_the_cycle_collector():
    x = leaf(ours, 3)
    gc.disable()
    try:
        y = _cube(ours).apply(x.reciprocal(), 2)[0]
        y[0] = 1
        storage = weakref.ref(y.storage())
        y.sum().backward()
        del y
        assert storage() is None
    finally:
        gc.enable()
