"""Functions of a decomposition that do not depend on its signs, phases or order.

Only these have gradients that two libraries must share. They take and return live tensors.
"""


def _singular(u, s, vh):
    if not u.requires_grad:
        return s
    rank = s.shape[-1]
    u, vh = u[..., :rank], vh[..., :rank, :]
    return s, u.abs(), vh.abs(), u @ vh


def _power_sums(values):
    return (values * values).sum(-1), (values * values * values).sum(-1)


def _eigenpairs(values, vectors):
    return *_power_sums(values), (vectors.abs() * values.unsqueeze(-2)).sum(-1)


GAUGE_FREE = {
    "svd": lambda result: _singular(result[0], result[1], result[2].mH),
    "linalg.svd": lambda result: _singular(*result),
    "linalg.eigh": lambda result: (result[0], result[1].abs()),
    "linalg.eig": lambda result: _eigenpairs(*result),
    "linalg.eigvals": _power_sums,
}
