"""Functions of `at::autocast` and `torch::linalg`, whose successors may take other arguments."""

from collections.abc import Iterator

from codemods.codebase import Codebase
from codemods.cpp.source import Source
from codemods.cpp.upgrade import Example, Site, Status, Upgrade
from codemods.model import Edit
from codemods.packs.aten.names.qualified import references
from codemods.packs.aten.names.words import NEEDS_NO_PARSE

_DEVICES = {
    "cpu": "CPU",
    "xpu": "XPU",
    "xla": "XLA",
    "hpu": "HPU",
    "ipu": "IPU",
    "mtia": "MTIA",
    "privateuseone": "PrivateUse1",
}
_PER_DEVICE = {
    "is_{}_enabled": "is_autocast_enabled",
    "set_{}_enabled": "set_autocast_enabled",
    "get_autocast_{}_dtype": "get_autocast_dtype",
    "set_autocast_{}_dtype": "set_autocast_dtype",
}
_AUTOCAST = {
    "at::autocast::is_enabled": ("is_autocast_enabled", "CUDA"),
    "at::autocast::set_enabled": ("set_autocast_enabled", "CUDA"),
    "at::autocast::get_autocast_gpu_dtype": ("get_autocast_dtype", "CUDA"),
    "at::autocast::set_autocast_gpu_dtype": ("set_autocast_dtype", "CUDA"),
    **{
        f"at::autocast::{old.format(name)}": (new, device)
        for old, new in _PER_DEVICE.items()
        for name, device in _DEVICES.items()
    },
}

_FORWARDED = (
    *("cholesky", "det", "eig", "eigh", "eigvals", "eigvalsh", "householder_product", "inv"),
    *("ldl_factor_ex", "ldl_solve", "lstsq", "lu", "lu_factor", "matrix_exp", "matrix_norm"),
    *("matrix_power", "matrix_rank", "multi_dot", "norm", "pinv", "qr", "slogdet", "solve"),
    *("solve_ex", "solve_triangular", "svd", "svdvals", "tensorinv", "tensorsolve", "vector_norm"),
)
"""`torch::linalg::f` passed its arguments on to `at::linalg_f`."""
_LINALG = [
    f"torch::linalg::{name}{suffix}"
    for name in (*_FORWARDED, "linalg_det", "linalg_norm")
    for suffix in ("", "_out")
]


def _autocast(source: Source, codebase: Codebase) -> Iterator[Site]:
    for word, old in references(source, codebase, _AUTOCAST, is_removed=False):
        (new, device), call = _AUTOCAST[old], word.call
        if call is None:
            yield word.qualified.manual(f"call `{new}` with `at::k{device}`")
        else:
            first = f"at::k{device}{', ' if call.arguments else ''}"
            yield word.qualified.fixed(word.replaced(new), Edit(call.inside, call.inside, first))


def _linalg(source: Source, codebase: Codebase) -> Iterator[Site]:
    for word, _ in references(source, codebase, _LINALG):
        new, call = f"at::linalg_{word.text.removeprefix('linalg_')}", word.call
        if call is None or word.text.endswith("_out"):
            yield word.qualified.manual(f"check the signature of `{new}`")
            continue
        edits = [word.qualified.replaced(new)]
        if word.text == "pinv" and len(call.arguments) == 1:
            # The old default; without it, the cutoff would depend on the dtype and the size.
            edits.append(Edit(call.arguments[0].end, call.arguments[0].end, ", 1e-15"))
        yield word.qualified.fixed(*edits)


RULES = [
    Upgrade(
        name="aten/autocast",
        summary="The autocast functions for one kind of device are deprecated; pass the device",
        status=Status.WARNING,
        triggers=("autocast",),
        shape=NEEDS_NO_PARSE,
        find=_autocast,
        needs="2.4",
        examples=[
            Example(
                "#include <ATen/autocast_mode.h>\n"
                "at::ScalarType cast() {\n"
                "  at::autocast::set_cpu_enabled(at::autocast::is_enabled());\n"
                "  return at::autocast::get_autocast_gpu_dtype();\n"
                "}\n"
            )
        ],
    ),
    Upgrade(
        name="aten/linalg",
        summary="The namespace `torch::linalg` was removed; use the `at::linalg_` functions",
        triggers=("linalg",),
        shape=NEEDS_NO_PARSE,
        find=_linalg,
        needs="1.9",
        examples=[
            Example(
                "at::Tensor solve(at::Tensor a) {\n"
                '  auto [w, v] = torch::linalg::eigh(torch::linalg::pinv(a), "L");\n'
                "  return torch::linalg::solve(torch::linalg::inv(v), w, true);\n"
                "}\n"
            )
        ],
    ),
]
