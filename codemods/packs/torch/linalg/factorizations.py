"""QR, Cholesky and LU factorizations."""

from codemods.packs.torch.linalg.shared import flag, operation, out, stored
from codemods.python.upgrades import Call, Decision, Example, Fate, Manual, Rewrite, upgrade

_UNPACK = '''
def _lu_unpack(LU_data, LU_pivots, unpack_data=True, unpack_pivots=True):
    """The factors `P`, `L` and `U`, with None for those that are not asked for."""
    P, L, U = torch.lu_unpack(LU_data, LU_pivots, unpack_data, unpack_pivots)
    return (P if unpack_pivots else None, *((L, U) if unpack_data else (None, None)))
'''


@operation(
    "qr(input, some=True, *, out=None)",
    fate=Fate.DEPRECATED,
    needs="1.8",
    becomes=["torch.linalg.qr"],
    examples=[
        Example("Q, R = torch.qr(TALL)\nQ.abs(), R.abs(), WIDE.t().qr(False).R.abs()", "1.7"),
        Example("[torch.qr(TALL, some=f).Q.shape for f in (True, False)]", "1.4"),
        Example("[each.R.abs() for each in map(torch.qr, [TALL, BATCH])]", "1.7"),
        Example("Q, R = torch.empty(0), torch.empty(0)\ntorch.qr(B, out=(Q, R))\nQ @ R", "1.7"),
    ],
)
def qr(call: Call) -> Decision:
    """`torch.linalg.qr` takes a `mode` where `qr` took the flag `some`."""
    mode = call.choose("some", '"reduced"', '"complete"')
    option = "" if mode == '"reduced"' else f", mode={mode}"
    return f"torch.linalg.qr(input{option}{out(call)})"


def _cholesky(call: Call) -> str:
    return f"torch.linalg.cholesky({call.signature.named[0]}{flag(call, 'upper')}{out(call)})"


@operation(
    "cholesky(input, upper=False, *, out=None)",
    fate=Fate.DEPRECATED,
    needs="1.10",
    becomes=["torch.linalg.cholesky"],
    examples=[
        Example("torch.cholesky(A), A.cholesky(upper=True), torch.cholesky(BATCH, True)", "1.7"),
        Example("[torch.cholesky(A, upper=f) for f in (True, False)]", "1.4"),
        Example("L = torch.zeros(3, 3)\ntorch.cholesky(SPD, out=L)\nL", "1.7"),
    ],
)
def cholesky(call: Call) -> Decision:
    """`cholesky` moved to `torch.linalg`, where `upper` is a keyword."""
    return _cholesky(call)


@operation(
    "potrf(a, upper=True, *, out=None)",
    needs="1.10",
    becomes=["torch.linalg.cholesky", "torch.cholesky"],
    examples=[Example("torch.potrf(A), A.potrf(upper=False)", "1.0")],
)
def potrf(call: Call) -> Decision:
    """`potrf` became `torch.linalg.cholesky`, which gives the lower factor by default."""
    return _cholesky(call)


@operation(
    "potri(input, upper=True, *, out=None)",
    needs="1.1",
    becomes=["torch.cholesky_inverse"],
    examples=[Example("torch.potri(SPD.potrf()), SPD.potrf(False).potri(False)", "1.0")],
)
def potri(call: Call) -> Decision:
    """`potri` became `torch.cholesky_inverse`, which expects the lower factor by default."""
    return f"torch.cholesky_inverse(input{flag(call, 'upper')}{out(call)})"


@operation("pstrf(input, upper=True, tol=-1, *, out=None)")
def pstrf(call: Call) -> Decision:
    """PyTorch no longer has a pivoted Cholesky factorization."""
    return Manual(
        "use `torch.linalg.cholesky` if the matrix is definite, else `scipy.linalg.lapack.dpstrf`"
    )


def _pivot(call: Call) -> str:
    return "" if call.literal("pivot") is True else ", pivot=pivot"


@operation(
    "lu(A, pivot=True, get_infos=False, *, out=None)",
    fate=Fate.DEPRECATED,
    needs="1.11",
    becomes=["torch.linalg.lu_factor", "torch.linalg.lu_factor_ex"],
    examples=[
        Example("torch.lu(A.t()), BATCH.lu(get_infos=True), torch.lu(torch.ones(2, 2))", "1.7"),
        Example("[torch.lu(A, True, f) for f in (True, False)]", "1.4"),
        Example("LU, p = torch.empty(0), ints.int()\ntorch.lu(A, out=(LU, p))\nLU, p", "1.7"),
    ],
)
def lu(call: Call) -> Decision:
    """`lu` became `torch.linalg.lu_factor_ex`, which also accepts a singular matrix."""
    count = call.choose("get_infos", "3", "2")
    cut = {"3": "", "2": "[:2]"}.get(count, f"[: {count}]")
    return stored(call, f"torch.linalg.lu_factor_ex(A{_pivot(call)}){cut}")


@operation(
    "btrifact(A, info=None, pivot=True)",
    needs="1.11",
    becomes=["torch.linalg.lu_factor", "torch.lu"],
    examples=[Example("torch.btrifact(BATCH), BATCH.flip(1).btrifact(pivot=True)", "1.0")],
)
def btrifact(call: Call) -> Decision:
    """`btrifact` became `torch.linalg.lu_factor`."""
    if call.literal("info") is not None:
        return Manual("take `info` from the third result of `torch.linalg.lu_factor_ex`")
    return f"torch.linalg.lu_factor(A{_pivot(call)})"


@operation(
    "btrifact_with_info(input, *, pivot=True)",
    needs="1.11",
    becomes=["torch.linalg.lu_factor_ex", "torch.lu"],
    examples=[Example("torch.btrifact_with_info(BATCH), (BATCH * 0).btrifact_with_info()", "1.0")],
)
def btrifact_with_info(call: Call) -> Decision:
    """`btrifact_with_info` became `torch.linalg.lu_factor_ex`."""
    return f"torch.linalg.lu_factor_ex(input{_pivot(call)})"


@upgrade(
    "torch/btriunpack",
    "torch.btriunpack(LU_data, LU_pivots, unpack_data=True, unpack_pivots=True)",
    needs="1.9",
    becomes=["torch.lu_unpack"],
    examples=[
        Example("LU, p = BATCH.flip(1).btrifact()\ntorch.btriunpack(LU, p)", "1.0"),
        Example("torch.btriunpack(*BATCH.btrifact(), unpack_data=False)", "1.0"),
    ],
)
def btriunpack(call: Call) -> Decision:
    """`btriunpack` became `torch.lu_unpack`, which gives empty tensors in place of None."""
    if call.literal("unpack_data") is call.literal("unpack_pivots") is True:
        return "torch.lu_unpack(LU_data, LU_pivots)"
    return Rewrite("_lu_unpack(LU_data, LU_pivots, unpack_data, unpack_pivots)", helper=_UNPACK)
