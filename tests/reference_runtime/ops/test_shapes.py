"""Memory behaviour that op_db's samples leave out: formats, resizing, and unusual strides."""

import pytest

from reference_runtime import torch as ours
from tests.reference_runtime.oracle import agree, sample

INPUTS = [
    "new(())",
    "new((6,))[1::2]",
    "new((3, 2)).t()",
    "new((0, 3)).t()",
    "new((1, 3)).expand(2, 3)",
    "new((4, 6), 'int32')[1:3, 2:4]",
    "new((3, 2), 'complex64')",
    "new((2, 3, 2, 2)).contiguous(memory_format=t.channels_last)",
    "new((2, 1, 2, 2)).to(memory_format=t.channels_last)",
    "new((2, 3, 4, 2)).clone(memory_format=t.channels_last)[:, :, ::2]",
    "new((2, 3, 2, 1, 2)).contiguous(memory_format=t.channels_last_3d)",
]
PROGRAMS = """
x.to(x)
x.to(t.float64)
x.to('cpu', x.dtype, False, True)
x.to('cpu', 'cpu')
x.to(memory_format=t.channels_last)
x.to(memory_format=t.contiguous_format)
x.cpu().type()
x.type('torch.LongTensor')
x.contiguous(memory_format=t.channels_last)
x.contiguous(memory_format=t.preserve_format)
x.is_contiguous(memory_format=t.channels_last_3d)
x.flatten(1)
x.ravel()
x.view(t.uint8)
x.view(t.int64)
x.imag
x.mT
t.view_as_real(x)
t.view_as_complex(x)
t.cat([x, x], -1)
t.cat([x, x.contiguous()])
t.cat([x], out=x)
t.cat([x, x], out=new((0,), 'int64'))
t.stack([x, x], 1)
x.flip(0)
x.rot90()
x.roll(1, 0)
x.repeat_interleave(t.tensor([2, 1]), 0)
x.tensor_split([2, 1, 9])
x.chunk(5, -1)
t.broadcast_tensors(x, new((1,)))
x.transpose_(0, -1)
x.unsqueeze_(-1)
x.fill_(new(()))
x.copy_(3.5)
x.copy_(x)
x.resize_(x.shape)
x.resize_(1).zero_()
x.resize_(50).zero_()
x.resize_(1, 2, 3, 2, memory_format=t.channels_last).zero_()
x.set_()
new((2,)).set_(x)
new((2,)).set_(x.untyped_storage(), 1, (3, 9)).zero_()
x.is_set_to(x.view(x.shape))
x.untyped_storage().nbytes()
x.untyped_storage() is x.detach().untyped_storage()
x.select_scatter(x.select(0, 0) * 0, 0, 0)
t.view_copy(x, (-1,))
""".strip().splitlines()
HISTORIES = """
t.cat([x, t.zeros(0), x.double()], 1)
t.stack([x, x]).detach_() + x
x.t().reshape(-1).mul_(2)
(x * 1).t_().unsqueeze_(0)
(x * 1).unbind()[0].mul_(2)
(x * 1).chunk(2)[0].zero_()
(x * 1).tensor_split(2)[0].mul_(2)
(x * 1).fill_(x[0, 0])
(x * 1).fill_(3)
(x * 1)[1].fill_(3) + x
t.view_as_complex(x * 1).conj().imag
x.to(t.complex64).real
x.view(t.float32)
x.resize_(6)
x.set_()
""".strip().splitlines()


def evaluate(text, t, x=None):
    return eval(text, {"t": t, "x": x, "new": lambda *args: sample(t, *args)})


@pytest.mark.parametrize("program", PROGRAMS)
def test_layouts(program):
    for source in INPUTS:

        def run(t, source=source):
            x = evaluate(source, t)
            result = evaluate(program, t, x)
            return (x, *result) if isinstance(result, tuple | list) else (x, result)

        agree(run)


@pytest.mark.parametrize("program", HISTORIES)
def test_gradients(program):
    def run(t):
        x = sample(t, (3, 2)).requires_grad_()
        result = evaluate(program, t, x)
        result.backward(sample(t, result.shape))
        return x.grad

    agree(run)


def test_a_view_forgets_the_arguments_that_made_it():
    def run(t):
        x, position = sample(t, (3, 2)).requires_grad_(), t.tensor(0)
        row = x.narrow(0, position, 1)
        position += 1
        row.sum().backward()
        return x.grad

    agree(run)


def test_views_follow_a_storage_that_grows():
    def run(t):
        base = sample(t, (4,))
        tail = base[2:]
        base.resize_(100).fill_(7)
        return base, tail, tail.data_ptr() - base.untyped_storage().data_ptr()

    agree(run)


def test_an_untyped_storage_keeps_the_memory_alive():
    storage = ours.tensor([1.0, 2.0]).untyped_storage()
    assert ours.empty(0).set_(storage).tolist() == [1.0, 2.0]


def test_as_strided_scatter_has_the_gradient_of_finite_differences():
    x, src = sample(ours, (4,)).requires_grad_(), sample(ours, (2,))
    x.as_strided_scatter(src, (2,), (2,)).sum().backward()
    total = x.as_strided_scatter(src, (2,), (2,)).sum()
    slopes = [(x + step).as_strided_scatter(src, (2,), (2,)).sum() - total for step in ours.eye(4)]
    assert x.grad.tolist() == [slope.item() for slope in slopes]
