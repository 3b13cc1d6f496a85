"""Ranks, norms and products."""

import ast

from codemods.packs.torch.linalg.shared import flag, out
from codemods.python.upgrades import COMPUTED, Call, Decision, Example, Fate, Rewrite, upgrade

_CHAIN = '''
def _chain_matmul(*matrices):
    """The product of one or more matrices."""
    return torch.linalg.multi_dot(matrices) if len(matrices) > 1 else matrices[0].clone()
'''
_SHEAR = "M = torch.tensor([[1.0, 1.0], [0.0, 1.0]])\n"


def _is_last_positional(call: Call, name: str, following: str) -> bool:
    """Whether the argument may be meant for `following`, as an overload without `name` allowed."""
    return call.passed(name) and not (call.by_keyword(name) or call.passed(following))


@upgrade(
    "torch/matrix_rank",
    "torch.matrix_rank(input, tol=None, symmetric=False, *, out=None)",
    fate=Fate.STUB,
    needs="1.11",
    becomes=["torch.linalg.matrix_rank"],
    examples=[
        Example("torch.matrix_rank(TALL), torch.matrix_rank(A, tol=4.0)", "1.7"),
        Example("torch.matrix_rank(torch.diag(torch.tensor([1, 1e-9])), 0.0)", "1.4"),
        Example(
            _SHEAR + "torch.matrix_rank(M, symmetric=True), torch.matrix_rank(M / 4, True)", "1.7"
        ),
        Example(_SHEAR + "[torch.matrix_rank(M, 0.1, f) for f in (True, False)]", "1.7"),
        Example("list(map(torch.matrix_rank, [A, WIDE]))", "1.7"),
    ],
)
def matrix_rank(call: Call) -> Decision:
    """`torch.linalg.matrix_rank` takes `atol` and `hermitian`, and reads the lower triangle."""
    tol, kind = call.literal("tol"), call.facts("tol").kind
    is_second = _is_last_positional(call, "tol", "symmetric")
    if is_second and (isinstance(tol, bool) or kind == "bool"):
        return f"torch.linalg.matrix_rank(input.mT, hermitian=tol{out(call)})"
    is_open = tol is COMPUTED and kind is None
    rtol = "None if tol is None else 0.0" if is_open else "0.0"
    options = "" if tol is None else f", atol=tol, rtol={rtol}"
    if call.literal("symmetric") is not False:
        options = f".mT{options}, hermitian=symmetric"
    assumes = "the second argument is `tol`, not `symmetric`" if is_open and is_second else None
    return Rewrite(f"torch.linalg.matrix_rank(input{options}{out(call)})", assumes)


@upgrade(
    "torch/chain_matmul",
    "torch.chain_matmul(*matrices, out=None)",
    fate=Fate.DEPRECATED,
    needs="1.9",
    becomes=["torch.linalg.multi_dot"],
    examples=[
        Example("torch.chain_matmul(A, B, WIDE), torch.chain_matmul(A)", "1.7"),
        Example("[torch.chain_matmul(*ms) for ms in ([B], [A, B, WIDE])]", "1.4"),
        Example("torch.chain_matmul(SPD, A, *[B, WIDE])", "1.7"),
    ],
)
def chain_matmul(call: Call) -> Decision:
    """`torch.linalg.multi_dot` takes a list, of two matrices at least."""
    plain = [each for each in call.extras("matrices") if not isinstance(each, ast.Starred)]
    if len(plain) > 1:
        return f"torch.linalg.multi_dot([*matrices]{out(call)})"
    if out(call):
        return Rewrite("torch.linalg.multi_dot([*matrices], out=out)", "it has several matrices")
    return Rewrite("_chain_matmul(*matrices)", helper=_CHAIN)


@upgrade(
    "torch/frobenius_norm",
    "torch.frobenius_norm(input, dim=None, keepdim=False, *, out=None)",
    fate=Fate.DEPRECATED,
    needs="1.9",
    becomes=["torch.linalg.vector_norm"],
    examples=[
        Example("torch.frobenius_norm(BATCH), torch.frobenius_norm(TALL, 1)", "1.7"),
        Example("torch.frobenius_norm(BATCH, dim=(0, 2), keepdim=True)", "1.4"),
    ],
)
def frobenius_norm(call: Call) -> Decision:
    """`frobenius_norm` became `torch.linalg.vector_norm`."""
    options = call.forward("dim") + flag(call, "keepdim") + out(call)
    return f"torch.linalg.vector_norm(input{options})"


@upgrade(
    "torch/nuclear_norm",
    "torch.nuclear_norm(input, dim=(-2, -1), keepdim=False, *, out=None)",
    fate=Fate.DEPRECATED,
    needs="1.9",
    becomes=["torch.linalg.matrix_norm"],
    examples=[
        Example("torch.nuclear_norm(TALL), torch.nuclear_norm(A, True)", "1.7"),
        Example("torch.nuclear_norm(BATCH, (0, 2), keepdim=True)", "1.7"),
    ],
)
def nuclear_norm(call: Call) -> Decision:
    """`nuclear_norm` became `torch.linalg.matrix_norm` with the order "nuc"."""
    is_second = _is_last_positional(call, "dim", "keepdim")
    if is_second and isinstance(call.literal("dim"), bool):
        return f'torch.linalg.matrix_norm(input, "nuc", keepdim=dim{out(call)})'
    options = call.forward("dim") + flag(call, "keepdim") + out(call)
    is_open = is_second and not isinstance(call.argument("dim"), ast.Tuple | ast.List)
    assumes = "the second argument is `dim`, not `keepdim`" if is_open else None
    return Rewrite(f'torch.linalg.matrix_norm(input, "nuc"{options})', assumes)
