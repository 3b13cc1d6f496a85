"""What is compared in place of the values, where an op's definition leaves them open.

Each function takes the outputs and then the call's arguments, with NumPy arrays for tensors. It
returns arrays that every correct result shares. Dtypes and shapes are compared as for any op.
"""

import numpy as np


def _adjoint(matrix):
    return matrix.conj().swapaxes(-1, -2)


def _linalg_svd(outputs, *_, **__):
    u, s, vh = outputs
    rank = s.shape[-1]
    product = (u[..., :rank] * s[..., None, :]) @ vh[..., :rank, :]
    return s, product, _adjoint(u) @ u, vh @ _adjoint(vh)


def _svd(outputs, *_, **__):
    u, s, v = outputs
    return _linalg_svd((u, s, _adjoint(v)))


def _eigh(outputs, *_, **__):
    values, vectors = outputs
    product = (vectors * values[..., None, :]) @ _adjoint(vectors)
    return values, product, _adjoint(vectors) @ vectors


def _eigvals(outputs, *_, **__):
    # Sorting complex numbers is unstable under rounding. Sorting their projections is not.
    return [np.sort((outputs[0] * direction).real) for direction in (1, 1j, 0.6 + 0.8j)]


def _eig(outputs, matrix, **_):
    values, vectors = outputs
    residual = matrix @ vectors - vectors * values[..., None, :]
    independent = np.linalg.det(vectors) != 0
    return *_eigvals(outputs), residual, np.linalg.norm(vectors, axis=-2), independent


def _picked(input, indices, dim):
    """Return the elements that the indices pick, and whether each is in range and picked once."""
    input = np.atleast_1d(input)
    if indices.ndim < input.ndim:
        indices = np.expand_dims(indices, dim)
    valid = (np.diff(np.sort(indices, dim), axis=dim) > 0).all() and (indices >= 0).all()
    return np.take_along_axis(input, indices, dim), np.asarray(valid)


def _argsort(outputs, input, dim=-1, *_, stable=False, **__):
    return outputs if stable else (*outputs[:-1], *_picked(input, outputs[-1], dim))


def _topk(outputs, input, k, dim=-1, largest=True, sorted=True, **_):
    values = np.atleast_1d(outputs[0])
    picked, valid = _picked(input, outputs[1], dim)
    matching = np.asarray(np.array_equal(values, picked, equal_nan=True))
    return values if sorted else np.sort(values, dim), matching, valid


def _selection(outputs, input, dim=-1, *_, **__):
    return outputs if len(outputs) == 1 else (outputs[0], *_picked(input, outputs[1], dim))


def _kthvalue(outputs, input, k, *args, **kwargs):
    return _selection(outputs, input, *args, **kwargs)


def _kept_elements(outputs, input, *_, **__):
    return [outputs[0].ravel()[: input.size]]


def _nothing(*_, **__):
    return []


INVARIANTS = {
    "svd": _svd,
    "linalg.svd": _linalg_svd,
    "linalg.eigh": _eigh,
    "linalg.eig": _eig,
    "linalg.eigvals": _eigvals,
    "sort": _argsort,
    "argsort": _argsort,
    "topk": _topk,
    "kthvalue": _kthvalue,
    **dict.fromkeys(["median", "nanmedian", "mode"], _selection),
    **dict.fromkeys(["resize_", "resize_as_"], _kept_elements),
    **dict.fromkeys(["empty", "empty_like", "empty_strided", "empty_permuted"], _nothing),
    **dict.fromkeys(["new_empty", "new_empty_strided"], _nothing),
}
