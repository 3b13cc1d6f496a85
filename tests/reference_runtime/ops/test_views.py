import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.reference_runtime.oracle import agree, sample

dims = st.integers(-3, 3)
small = st.integers(-1, 3)
bounds = st.none() | st.integers(-4, 4)
items = st.one_of(dims, st.none(), st.builds(slice, bounds, bounds, st.sampled_from([None, 2, 3])))
indices = st.tuples(st.lists(items, max_size=2), st.booleans(), st.lists(items, max_size=1)).map(
    lambda parts: (*parts[0], *[...] * parts[1], *parts[2])
)
shapes = st.lists(st.sampled_from([-1, 1, 2, 3, 4, 6]), max_size=3)
ARGUMENTS = {
    "t": (),
    "clone": (),
    "contiguous": (),
    "transpose": (dims, dims),
    "permute": (st.integers(0, 4).flatmap(lambda ndim: st.permutations(range(ndim))),),
    "narrow": (dims, dims, small),
    "select": (dims, dims),
    "squeeze": (dims | st.lists(dims, max_size=2),),
    "unsqueeze": (dims,),
    "expand": (st.tuples(st.integers(0, 2), st.sampled_from([-1, 2, 3]), st.just(-1)),),
    "view": (shapes,),
    "reshape": (shapes,),
    "__getitem__": (indices,),
}
steps = st.one_of(st.tuples(st.just(name), st.tuples(*args)) for name, args in ARGUMENTS.items())
starts = st.sampled_from([(2, 3, 4), (4, 6), (3, 1, 2), (1, 4), (6,), (2, 0, 3), ()])


@settings(max_examples=400)
@given(starts, st.lists(steps, min_size=2, max_size=6))
def test_chains_of_views(shape, chain):
    def program(t):
        results = [sample(t, shape)]
        tensor = results[0]
        for name, args in chain:
            if name == "expand" and tensor.ndim == 0:
                continue  # PyTorch lets a -1 through here, and returns negative sizes.
            try:
                tensor = getattr(tensor, name)(*args)
                results.append(tensor)
            except (RuntimeError, IndexError) as error:
                results.append(type(error))
        return tuple(results)

    agree(program)


@settings(max_examples=150)
@given(starts, indices, st.none() | st.lists(st.integers(1, 3), max_size=3))
def test_writing_through_an_index(shape, index, value_shape):
    def program(t):
        tensor = sample(t, shape, "int32")
        tensor[index] = -7.5 if value_shape is None else -sample(t, value_shape)
        return tensor

    agree(program)


@pytest.mark.parametrize(
    "program",
    [
        "x.as_strided((2, 2), (1, 3), 2)",
        "x[1].as_strided((2,), (2,))",
        "x.as_strided((4, 4), (4, 1))",
        "x.as_strided((2,), (-1,), 3)",
        "x.as_strided((2, 2), (1,))",
        "x[None, :, None].squeeze()",
        "x[0, 0].expand(2, 1)",
        "x.expand(4)",
        "x.expand(-1, 3, 4)",
        "x.view(2, -1, 2)",
        "x.view(-1, -1)",
        "x[:0].view(0, -1)",
        "x.t().view(12)",
        "x.t().reshape(shape=(12,))",
        "x[:, ::2].view(6)",
        "t.permute(x, dims=(1, 0))",
        "x.permute(0, 0)",
        "x[::-1]",
        "x[1.0]",
        "x[t.tensor(1)]",
        "x.__setitem__(slice(1, None), x[:-1])",
        "x.__setitem__(0, x[1])",
        "x.__setitem__(0, 'one')",
        "x[0].expand(2, 4).fill_(9)",
        "x[0].expand(2, 4).copy_(t.ones(2, 4))",
        "x.copy_(t.tensor([1 + 2j]))",
        "x[0].copy_(x)",
        "list(x)[2]",
    ],
)
def test_cases(program):
    def run(t):
        x = sample(t, (3, 4))
        return x, eval(program, {"t": t, "x": x})

    agree(run)
