"""Linear systems. The old functions took the right-hand side first, and returned a pair."""

from dataclasses import replace

from codemods.packs.torch.linalg.shared import flag, operation, out, pair
from codemods.python.upgrades import COMPUTED, Call, Decision, Example, Fate, Parts, Rewrite

_HELPERS = '''
def _as_columns(B):
    """A vector as a matrix with one column; a matrix as it is."""
    return B.unsqueeze(1) if B.dim() == 1 else B

def _solve_matrices(B, A):
    """Solve `A @ X = B` without ever taking the matrix `B` for a batch of vectors."""
    return torch.linalg.solve(A, B.unsqueeze(0) if B.dim() == A.dim() - 1 else B)

def _solve_with_lu(B, A):
    """The solution of `A @ X = B`, and the LU factors of `A` for each system."""
    LU, pivots = torch.linalg.lu_factor(A)
    X = torch.linalg.lu_solve(LU, pivots, B)
    return X, LU.detach().expand(*X.shape[:-2], -1, -1).clone()

def _copy_per_system(B, A):
    """A copy of `A` with the batch dimensions of the solution of `A @ X = B`."""
    batch = torch.broadcast_shapes(A.shape[:-2], B.shape[:-2])
    return A.expand(*batch, -1, -1).clone()

def _lstsq_with_qr(B, A):
    """The least-squares solution above its residual rows, and the packed factors of `A`."""
    B = B.unsqueeze(1) if B.dim() == 1 else B
    X = torch.linalg.lstsq(A, B, driver="gels").solution
    rows, columns = A.shape
    if rows < columns:
        return X, torch.geqrf(A.detach().mT).a.mT
    QR, tau = torch.geqrf(A.detach())
    residuals = torch.ormqr(QR, tau, B.detach(), transpose=True)[columns:]
    return torch.cat([X, residuals]), QR

def _lu_solve_batch(B, LU, pivots):
    """Solve a batch of factored systems, each for a matrix or for a vector."""
    if B.dim() < LU.dim():
        return torch.linalg.lu_solve(LU, pivots, B.unsqueeze(-1)).squeeze(-1)
    return torch.linalg.lu_solve(LU, pivots, B)
'''
_OUT = "X, M = torch.empty(0), torch.empty(0)\n"
_TRIANGULAR = "(input, A, upper=True, transpose=False, unitriangular=False, *, out=None)"


def _in_function(call: str, *operands: str) -> Example:
    """An example that hides the ranks of `b` and `a` from the rule."""
    uses = ", ".join(f"f({each})" for each in operands)
    return Example(f"def f(b, a):\n    return {call}\n\n{uses}", "1.7")


def _with_solution(parts: Parts, template: str, *keywords: str) -> Parts:
    """Use a direct call where only the solution is wanted."""
    solution = Rewrite(template, keywords=keywords, helper=_HELPERS)
    return replace(parts, fields={**parts.fields, "solution": solution})


def _unnamed(decision: Parts) -> Parts:
    """The same for a function that returned a plain tuple."""
    return replace(decision, whole_has_names=True)


def _columns(call: Call) -> str:
    """Template text for a right-hand side that is a column if it is a vector."""
    ndim = call.facts("input").ndim
    return "_as_columns(input)" if ndim is None else "input.unsqueeze(1)" if ndim == 1 else "input"


def _solve(call: Call) -> Parts:
    matrix, rhs = call.facts("A").ndim, call.facts("input").ndim
    whole = "_solve_with_lu(input, A)"
    fields = {"solution": "_solve_matrices(input, A)", "LU": f"{whole}[1]"}
    parts = pair(call, fields, whole, _HELPERS)
    if matrix == 2 or (matrix and rhs and rhs != matrix - 1):
        return _with_solution(parts, "torch.linalg.solve(A, input)", "A", "B")
    if matrix and rhs:
        return _with_solution(parts, "torch.linalg.solve(A, input.unsqueeze(0))", "A", "B")
    return parts


@operation(
    "solve(input, A, *, out=None)",
    fate=Fate.STUB,
    needs="1.13",
    becomes=["torch.linalg.solve"],
    distinctive=False,
    examples=[
        Example("x, _ = torch.solve(B, A)\nx, torch.solve(B.clone(), A.t())[0]", "1.7"),
        Example("r = B.clone().solve(A.t())\nr.solution, r.LU", "1.4"),
        Example("torch.solve(torch.tensor([[1.0, 2], [3, 5]]), BATCH)[0]", "1.7"),
        _in_function("torch.solve(b, a)[0]", "B[:2], BATCH", "BATCH, A[:2, :2]", "B, A"),
        _in_function("torch.solve(b, a)", "B[:2], BATCH", "BATCH, A[:2, :2]"),
        Example("torch.solve(B, A.requires_grad_()).LU.requires_grad", "1.7"),
        Example(_OUT + "torch.solve(B, A, out=(X, M))\nX, M", "1.7"),
        Example("system = B, A\ntorch.solve(*system).solution", "1.7"),
    ],
)
def solve(call: Call) -> Decision:
    """`torch.linalg.solve` takes the matrix first, and does not return its LU factors."""
    return _solve(call)


@operation(
    "gesv(input, A, *, out=None)",
    needs="1.13",
    becomes=["torch.linalg.solve", "torch.solve"],
    examples=[Example("torch.gesv(B, A), BATCH.gesv(BATCH * BATCH)[0]", "1.0")],
)
def gesv(call: Call) -> Decision:
    """`gesv` became `torch.linalg.solve`, which takes the matrix first and gives one result."""
    return _unnamed(_solve(call))


def _lstsq(call: Call) -> Parts:
    whole = "_lstsq_with_qr(input, A)"
    parts = pair(call, {"solution": f"{whole}[0]", "QR": f"{whole}[1]"}, whole, _HELPERS)
    match call.facts("A").shape:
        case (int(rows), int(columns)) if rows <= columns:
            direct = f'torch.linalg.lstsq(A, {_columns(call)}, driver="gels").solution'
            return _with_solution(parts, direct)
    return parts


@operation(
    "lstsq(input, A, *, out=None)",
    fate=Fate.STUB,
    needs="1.11",
    becomes=["torch.linalg.lstsq"],
    examples=[
        Example("torch.lstsq(TALL * TALL, TALL), v.lstsq(B).solution", "1.7"),
        Example("torch.lstsq(B[:2], WIDE), torch.lstsq(v, A)[0], torch.lstsq(B, A)", "1.4"),
        Example("torch.lstsq(B[:2], torch.tensor([[1.0, 0], [0, 1e-8]]))[0]", "1.7"),
        Example(_OUT + "torch.lstsq(TALL * TALL, TALL, out=(X, M))\nX, M", "1.7"),
    ],
)
def lstsq(call: Call) -> Decision:
    """`torch.linalg.lstsq` takes the matrix first, and puts no residual rows below the solution."""
    return _lstsq(call)


@operation(
    "gels(input, A, *, out=None)",
    needs="1.11",
    becomes=["torch.linalg.lstsq", "torch.lstsq"],
    examples=[Example("torch.gels(v, B), B[:2].gels(WIDE)[0]", "1.0")],
)
def gels(call: Call) -> Decision:
    """`gels` became `torch.linalg.lstsq`, which takes the matrix first and adds no residuals."""
    return _unnamed(_lstsq(call))


def _triangular(call: Call, rhs: str) -> Parts:
    upper, transpose = call.literal("upper"), call.literal("transpose")
    if transpose is COMPUTED:
        side = "upper != transpose" if upper is COMPUTED else f"{'not ' * bool(upper)}transpose"
    elif upper is COMPUTED:
        side = f"{'not ' * bool(transpose)}upper"
    else:
        side = str(bool(upper) != bool(transpose))
    matrix, unit = call.choose("transpose", "A.mT", "A"), flag(call, "unitriangular")
    solution = f"torch.linalg.solve_triangular({matrix}, {rhs}, upper={side}{unit})"
    copy = "A.clone()" if call.facts("input").ndim in (1, 2) else "_copy_per_system(input, A)"
    parts = pair(call, {"solution": solution, "cloned_coefficient": copy}, helper=_HELPERS)
    return _with_solution(parts, solution, "input", "B")


@operation(
    f"triangular_solve{_TRIANGULAR}",
    fate=Fate.DEPRECATED,
    needs="1.11",
    becomes=["torch.linalg.solve_triangular"],
    examples=[
        Example("torch.triangular_solve(B, A), B.triangular_solve(A, False)[0]", "1.7"),
        Example("x, _ = torch.triangular_solve(B.clone(), A.t(), True, True, True)\nx", "1.4"),
        Example("torch.triangular_solve(BATCH, A[:2, :2]).cloned_coefficient", "1.7"),
        Example(
            "flags = True, False\n"
            "[torch.triangular_solve(B, A, u, t)[0] for u in flags for t in flags]",
            "1.7",
        ),
        Example("[torch.triangular_solve(B, A, transpose=t)[0] for t in (True, False)]", "1.7"),
        Example("[torch.triangular_solve(B, A, u, True)[0] for u in (True, False)]", "1.7"),
        Example(_OUT + "torch.triangular_solve(B, A, out=(X, M))\nX, M", "1.7"),
    ],
)
def triangular_solve(call: Call) -> Decision:
    """`torch.linalg.solve_triangular` takes the matrix first, needs `upper`, and gives only the
    solution."""
    return _triangular(call, "input")


@operation(
    f"trtrs{_TRIANGULAR}",
    needs="1.11",
    becomes=["torch.linalg.solve_triangular", "torch.triangular_solve"],
    examples=[Example("torch.trtrs(v, A), B.trtrs(A, upper=False, transpose=True)[0]", "1.0")],
)
def trtrs(call: Call) -> Decision:
    """`trtrs` became `torch.linalg.solve_triangular`, which takes the matrix first."""
    return _unnamed(_triangular(call, _columns(call)))


def _lu_solve(call: Call) -> Rewrite:
    template = f"torch.linalg.lu_solve(LU_data, LU_pivots, input{out(call)})"
    return Rewrite(template, keywords=("LU", "pivots", "B"))


@operation(
    "lu_solve(input, LU_data, LU_pivots, *, out=None)",
    fate=Fate.DEPRECATED,
    needs="1.13",
    becomes=["torch.linalg.lu_solve"],
    examples=[
        Example("LU, p = torch.lu(A.t())\ntorch.lu_solve(B.clone(), LU.clone(), p)", "1.7"),
        Example("torch.lu_solve(B[:2], *torch.lu(BATCH)), B.lu_solve(*A.lu())", "1.7"),
        Example(_OUT + "LU, p = torch.lu(A)\ntorch.lu_solve(B, LU, p, out=X)\nX", "1.7"),
    ],
)
def lu_solve(call: Call) -> Decision:
    """`torch.linalg.lu_solve` takes the right-hand side last."""
    return _lu_solve(call)


@operation(
    "btrisolve(input, LU_data, LU_pivots)",
    needs="1.13",
    becomes=["torch.linalg.lu_solve", "torch.lu_solve"],
    examples=[
        Example("LU, p = BATCH.btrifact()\ntorch.btrisolve(B[:2], LU, p)", "1.0"),
        Example("(BATCH * BATCH).btrisolve(*BATCH.btrifact())", "1.0"),
    ],
)
def btrisolve(call: Call) -> Decision:
    """`btrisolve` became `torch.linalg.lu_solve`, which takes a batch of matrices, and last."""
    if call.facts("input").ndim == 3:
        return _lu_solve(call)
    return Rewrite("_lu_solve_batch(input, LU_data, LU_pivots)", helper=_HELPERS)


@operation(
    "potrs(input, input2, upper=True, *, out=None)",
    needs="1.1",
    becomes=["torch.cholesky_solve"],
    examples=[Example("torch.potrs(B, SPD.potrf()), v.potrs(SPD.potrf(False), False)", "1.0")],
)
def potrs(call: Call) -> Decision:
    """`potrs` became `torch.cholesky_solve`, which expects the lower factor by default."""
    template = f"torch.cholesky_solve({_columns(call)}, input2{flag(call, 'upper')}{out(call)})"
    return Rewrite(template, helper=_HELPERS)
