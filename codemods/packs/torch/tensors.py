"""Constructors, methods and attributes of tensors."""

import ast
from collections.abc import Iterator

from codemods.model import Edit, Fix
from codemods.python.arrays import Arrays
from codemods.python.clues import attribute
from codemods.python.evidence import Evidence
from codemods.python.excerpts import Excerpt
from codemods.python.functions import last_name
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.upgrades import (
    COMPUTED,
    Call,
    Calls,
    Decision,
    Example,
    Fate,
    Manual,
    Parts,
    Rewrite,
    upgrade,
)
from codemods.python.upgrades.searches import Site, focused

_DTYPES = {
    "Float": "float32",
    "Double": "float64",
    "Half": "float16",
    "Long": "int64",
    "Int": "int32",
    "Short": "int16",
    "Char": "int8",
    "Byte": "uint8",
}
_SAME_WHEN_UNTYPED = ("data_ptr", "nbytes", "is_shared", "device", "is_cuda")
_AS_A_VECTOR = "input.new_empty(0).set_(input.untyped_storage())"
_NOT_ONLY_CPU = (
    r"""set_default_tensor_type\((?!\s*["']?\w+\.(?:Float|Double|Half)Tensor["']?\s*\))"""
)

_SET_DEFAULTS = """
def _set_defaults(dtype, device):
    torch.set_default_dtype(dtype)
    torch.set_default_device(device)
"""

resize = Calls(
    name="torch/resize",
    summary="`Tensor.resize` was a view of the contiguous tensor; `reshape` is nearly the same.",
    calls=["torch.Tensor.resize(input, /, size, *more)"],
    decide="input.contiguous().view(size, *more)",
    fate=Fate.DEPRECATED,
    examples=[
        Example("B.t().resize(3, 2), B.resize(6).mul_(2), B[:, 0].resize(3).zero_(), B", "1.4")
    ],
)

resize_as = Calls(
    name="torch/resize_as",
    summary="`resize_as` was a view of the contiguous tensor; `reshape_as` is nearly the same.",
    calls=["torch.Tensor.resize_as(input, tensor)"],
    decide="input.contiguous().view_as(tensor)",
    fate=Fate.DEPRECATED,
    distinctive=True,
    examples=[Example("TALL.t().resize_as(BATCH)", "1.4")],
)


@upgrade(
    "torch/storage",
    "torch.Tensor.storage(input)",
    fate=Fate.DEPRECATED,
    needs="2.0",
    becomes=["torch.Tensor.untyped_storage"],
    distinctive=True,
    examples=[
        Example("A[1].storage().data_ptr() == A.storage().data_ptr()", "1.7"),
        Example("x = B.t()[1]\nx.storage().size(), x.storage().tolist(), len(x.storage())", "1.7"),
    ],
)
def storage(call: Call) -> Decision:
    """`untyped_storage()` replaces `storage()`, but counts and indexes bytes."""
    parent = call.module.parent(call.node) if call.node else None
    member = parent.attr if isinstance(parent, ast.Attribute) else None
    if call.facts("input").family is None and member != "data_ptr":
        return None
    if member in _SAME_WHEN_UNTYPED:
        return "input.untyped_storage()"
    if member == "size":
        return Parts({"size": f"{_AS_A_VECTOR}.numel"})
    if member == "tolist" or (isinstance(parent, ast.Call) and last_name(parent) == "len"):
        return _AS_A_VECTOR
    return Manual("for the elements, use `x.new_empty(0).set_(x.untyped_storage())`")


@focused(
    "torch/T",
    "T",
    clues=[attribute("T")],
    evidence=Evidence(),
    fate=Fate.REJECTED,
    examples=[Example("torch.arange(24).view(2, 3, 4).T", "1.4")],
)
def reversed_axes(project: Project, module: Module, nearby: Excerpt) -> Iterator[Site]:
    """`.T` is only for matrices; `permute` reverses the axes of a larger tensor."""
    for node in nearby.attributes.get("T", ()) if "torch" in module.text else ():
        facts = project.codebase.analysis(Arrays).facts(module, node.value)
        if facts.family == "torch" and (facts.ndim or 0) > 2 and isinstance(node.ctx, ast.Load):
            axes = tuple(reversed(range(facts.ndim or 0)))
            end = module.end(node)
            yield Site(node, Fix((Edit(end - len("T"), end, f"permute{axes}"),)))


@upgrade(
    "torch/set_default_tensor_type",
    "torch.set_default_tensor_type(t)",
    fate=Fate.DEPRECATED,
    needs="2.0",
    becomes=["torch.set_default_dtype", "torch.set_default_device"],
    examples=[
        Example(
            "torch.set_default_tensor_type('torch.DoubleTensor')\n"
            "x = torch.ones(2), torch.Tensor([1])\n"
            "torch.set_default_tensor_type(torch.FloatTensor)\n"
            "x, torch.ones(2)",
            "1.7",
        )
    ],
)
def set_default_tensor_type(call: Call) -> Decision:
    """`set_default_dtype` and `set_default_device` replace `set_default_tensor_type`."""
    name = call.symbol("t") if call.literal("t") is COMPUTED else call.literal("t")
    home, _, cls = str(name).rpartition(".")
    dtype = _DTYPES.get(cls.removesuffix("Tensor"))
    if home not in ("torch", "torch.cuda") or dtype is None:
        return Manual("pass them the dtype and the device of that type")
    if home == "torch.cuda":
        legacy = "nothing is made by `torch.Tensor(...)`, which ignores the default device"
        return Rewrite(f'_set_defaults(torch.{dtype}, "cuda")', legacy, helper=_SET_DEFAULTS)
    has_moved = any(
        any(call.project.codebase.holding(word, pattern))
        for word, pattern in (("set_default_tensor_type", _NOT_ONLY_CPU), ("_set_defaults", "cuda"))
    )
    if has_moved:
        return Rewrite(f'_set_defaults(torch.{dtype}, "cpu")', helper=_SET_DEFAULTS)
    return f"torch.set_default_dtype(torch.{dtype})"


def _sparse(call: Call) -> Decision:
    """The arguments are indices, values and perhaps a size, or else the lengths of an empty one."""
    home, _, cls = call.signature.function.rpartition(".")
    device = ', device="cuda"' * home.startswith("torch.cuda") or call.forward("device")
    options = f"{device}, check_invariants=False"
    passed = [name for name in call.signature.named if name != "device" and call.passed(name)]
    listed, facts = ", ".join(passed), [call.facts(name) for name in passed]
    if len(passed) < 2 or any(each.family == "number" for each in facts):
        if not (facts and any(each.family in ("number", "sequence") for each in facts)):
            return Manual("give it a `size` and a `dtype`")
        size = listed if [each.family for each in facts] == ["sequence"] else f"[{listed}]"
        dtype = _DTYPES[cls.removesuffix("Tensor")]
        return f"torch.sparse_coo_tensor(size={size}, dtype=torch.{dtype}{options})"
    third = call.argument("third")
    is_proven = any(each.proven for each in facts) or (third and last_name(third) == "Size")
    doubt = None if is_proven else "the arguments are indices and values, and not lengths"
    return Rewrite(f"torch.sparse_coo_tensor({listed}{options})", doubt)


sparse = Calls(
    name="torch/sparse.FloatTensor",
    summary="`sparse_coo_tensor` replaces the constructors of sparse tensor types.",
    calls=[
        f"{home}.sparse.{name}Tensor(first=None, second=None, third=None, /, *, device=None)"
        for home in ("torch", "torch.cuda")
        for name in _DTYPES
    ],
    decide=_sparse,
    fate=Fate.REJECTED,
    needs="2.0",
    examples=[
        Example(
            "at = torch.tensor([[0, 1, 1], [2, 0, 0]])\n"
            "x = torch.sparse.FloatTensor(at, v, torch.Size([2, 4]))\n"
            "x.to_dense(), torch.sparse.LongTensor(at, ints).to_dense()",
            "1.7",
        ),
        Example("torch.sparse.DoubleTensor(2, 3).to_dense()", "1.7"),
    ],
)

reinforce = Calls(
    name="torch/reinforce",
    summary="`Tensor.reinforce` only raises an error.",
    calls=["torch.Tensor.reinforce(input, reward)"],
    decide=lambda _: Manual("minimise `-log_prob(action) * reward`; see `torch.distributions`"),
    fate=Fate.STUB,
    distinctive=True,
)
