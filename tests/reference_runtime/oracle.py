"""Runs one program on the runtime and on real PyTorch, and compares what it returns or raises."""

import warnings

import numpy as np
import torch as real

from reference_runtime import describe
from reference_runtime import torch as ours

DTYPES = [
    *("bool", "uint8", "int8", "int16", "int32", "int64"),
    *("float16", "bfloat16", "float32", "float64", "complex64", "complex128"),
]
_TOLERANCES = {"float16": 2e-3, "bfloat16": 2e-2, "float32": 1e-5, "complex64": 1e-5}


def sample(torch, shape, dtype="float32"):
    """Return small, varied, non-zero values."""
    values = (np.arange(int(np.prod(shape))) * 5 % 7 + 1.25).reshape(shape)
    if dtype.startswith("complex"):
        values = np.asarray(values * (1 - 0.5j))
    return torch.tensor(values, dtype=getattr(torch, dtype))


def agree(program):
    """Assert that `program(torch)` has the same outcome on both libraries."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        expected = _outcome(program, real)
    with warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        found = _outcome(program, ours)
    if isinstance(expected, Exception) or isinstance(found, Exception):
        assert type(found) is type(expected), f"runtime: {found!r}\nPyTorch: {expected!r}"
        return
    for mine, theirs in zip(found, expected, strict=True):
        if isinstance(theirs, real.Tensor):
            _assert_same_tensor(mine, theirs)
        else:
            assert (type(mine), mine) == (type(theirs), theirs)
    assert _sharing(found, lambda t: describe(t).storage_id) == _sharing(
        expected, lambda t: t.untyped_storage()._cdata
    )


def _outcome(program, torch):
    try:
        result = program(torch)
    except (RuntimeError, IndexError, TypeError, ValueError) as error:
        return error
    return result if isinstance(result, tuple) else (result,)


def _sharing(results, storage_of):
    tensors = [each for each in results if isinstance(each, ours.Tensor | real.Tensor)]
    return [(a is b, storage_of(a) == storage_of(b)) for a in tensors for b in tensors]


def _facts(tensor):
    layout = tuple(tensor.shape), tensor.stride(), tensor.storage_offset(), tensor.is_contiguous()
    return str(tensor.dtype), *layout


def _assert_same_tensor(mine, theirs):
    assert _facts(mine) == _facts(theirs)
    assert mine.storage().capacity() == theirs.untyped_storage().nbytes()
    if theirs.is_floating_point() or theirs.is_complex():
        tolerance = _TOLERANCES.get(mine.dtype.name, 1e-12)
        np.testing.assert_allclose(mine.tolist(), theirs.tolist(), rtol=tolerance, atol=tolerance)
    else:
        assert mine.tolist() == theirs.tolist()
