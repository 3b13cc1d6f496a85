"""Linear algebra that moved to `torch.linalg`."""

from codemods.python.upgrades import Call, Decision, Example, Fate, Manual, Parts, Rewrite, upgrade


@upgrade(
    "torch/solve",
    "torch.solve(input, A, *, out=None)",
    "torch.Tensor.solve(input, A)",
    fate=Fate.STUB,
    needs="1.11",
    becomes=["torch.linalg.solve"],
    examples=[
        Example("x, _ = torch.solve(B, A)\nx", "1.7"),
        Example("torch.solve(B.clone(), A.t())", "1.7"),
    ],
)
def solve(call: Call) -> Decision:
    """`torch.linalg.solve` takes the matrix first, and does not return its LU factors."""
    if call.passed("out"):
        return Manual("`out` held both results")
    solution = Rewrite("torch.linalg.solve(A, input)", keywords=("A", "B"))
    return Parts({"solution": solution, "LU": "torch.linalg.lu_factor(A)[0]"})
