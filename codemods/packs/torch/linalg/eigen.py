"""Eigenvalues and eigenvectors."""

from codemods.packs.torch.linalg.shared import operation, out, pair
from codemods.python.upgrades import COMPUTED, Call, Decision, Example, Fate, Parts

_REAL_EIG = '''
def _real_eig(matrix):
    """Eigenvalues as (real, imaginary) rows; conjugate eigenvectors as two real columns."""
    values, vectors = torch.linalg.eig(matrix)
    packed = torch.where(values.imag < 0, -vectors.imag, vectors.real)
    return torch.view_as_real(values), packed
'''
_ROTATION = "R = torch.tensor([[0.0, -2, 1], [1, 0, 3], [0, 0.5, 2]])\n"
_OUT = "e, V = torch.empty(0), torch.empty(0)\n"


@operation(
    "symeig(input, eigenvectors=False, upper=True, *, out=None)",
    fate=Fate.STUB,
    needs="1.8",
    becomes=["torch.linalg.eigh", "torch.linalg.eigvalsh"],
    examples=[
        Example("torch.symeig(A)[0], BATCH.symeig(upper=False).eigenvalues", "1.7"),
        Example("e, V = torch.symeig(A.t(), eigenvectors=True)\ne, V.abs()", "1.7"),
        Example("_, V = A.symeig(True, False)\nV.abs()", "1.4"),
        Example("r = torch.symeig(BATCH)\nr.eigenvalues, r.eigenvectors", "1.7"),
        Example("[x.abs() for f in (True, False) for x in torch.symeig(A, f, upper=not f)]", "1.7"),
        Example(_OUT + "torch.symeig(A, True, out=(e, V))\ne, V.abs()", "1.7"),
        Example(_OUT + "torch.symeig(A, out=(e, V))\ne, V", "1.7"),
        Example("[r.eigenvalues for r in map(torch.symeig, [A, SPD])]", "1.7"),
        Example("torch.symeig(A)[1], [torch.symeig(A, f)[1].abs() for f in (True, False)]", "1.0"),
    ],
)
def symeig(call: Call) -> Decision:
    """`symeig` became `torch.linalg.eigh` and `eigvalsh`, which read the lower triangle unless
    told otherwise."""
    triangle = call.choose("upper", '"U"', '"L"')
    options = "" if triangle == '"L"' else f", UPLO={triangle}"
    values, both = (f"torch.linalg.{name}(input{options}" for name in ("eigvalsh", "eigh"))
    is_zeroed = call.releases.predates("torch", "1.2")
    nothing = "torch.zeros_like(input)" if is_zeroed else "input.new_empty(0)"
    fields = {
        "eigenvalues": f"{values})",
        "eigenvectors": call.choose("eigenvectors", f"{both}).eigenvectors", nothing),
    }
    wanted = call.literal("eigenvectors")
    if wanted is COMPUTED:
        return pair(call, fields, f"{both}) if eigenvectors else ({values}), {nothing})")
    if wanted:
        return Parts(fields, f"{both}{out(call)})", whole_has_names=True)
    return pair(call, fields)


@operation(
    "eig(input, eigenvectors=False, *, out=None)",
    fate=Fate.STUB,
    needs="1.9",
    becomes=["torch.linalg.eig", "torch.linalg.eigvals"],
    examples=[
        Example(_ROTATION + "torch.eig(R), SPD.eig()[0]", "1.7"),
        Example(_ROTATION + "e, V = torch.eig(R, eigenvectors=True)\ne, V.abs()", "1.7"),
        Example(_ROTATION + "V = R.eig(True).eigenvectors\nV[:, 0] * V[:, 1]", "1.4"),
        Example("[x.abs() for f in (True, False) for x in torch.eig(A, f)]", "1.7"),
        Example(_OUT + "torch.eig(A, True, out=(e, V))\ne, V.abs()", "1.7"),
    ],
)
def eig(call: Call) -> Decision:
    """`torch.linalg.eig` gives complex results where `eig` gave real and imaginary columns."""
    values, nothing = "torch.view_as_real(torch.linalg.eigvals(input))", "input.new_empty(0)"
    fields = {
        "eigenvalues": values,
        "eigenvectors": call.choose("eigenvectors", "_real_eig(input)[1]", nothing),
    }
    whole = call.choose("eigenvectors", "_real_eig(input)", f"({values}, {nothing})")
    return pair(call, fields, whole if call.literal("eigenvectors") else "", _REAL_EIG)
