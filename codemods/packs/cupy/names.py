"""What CuPy has removed or deprecated of its own."""

from codemods.packs.numpy.rows import by_hand, renamed
from codemods.python.upgrades import Call, Calls, Decision, Fate, Manual, Rewrite, upgrade
from codemods.python.upgrades.reorganised import Place, Reorganised

_MOVED = {"scatter_add": "cupyx.scatter_add", "sparse": "cupyx.scipy.sparse"}
_LIBRARIES = {name: f"cupyx.{name}" for name in ("cusolver", "cusparse", "cutensor")}
_DEPRECATED = {"fromDlpack": "cupy.from_dlpack", "cuda.profile": "cupyx.profiler.profile"}

_BY_HAND = {
    "cudnn cuda.cudnn": "use the cuDNN Frontend package",
    "core": "use the top-level names, such as `cupy.ndarray` and `cupy.ElementwiseKernel`",
    "util": "use `cupy.memoize` and `cupy.clear_memo`",
    "array_api": "use `cupy` itself, or the array-api-compat package",
    "cuda.compile_with_cache cuda.compiler.compile_with_cache": (
        "use `cupy.RawModule(code=...)`, which also has `get_function`"
    ),
    "cuda.cudnn_enabled": "CuPy has no cuDNN support any more",
    "cuda.cusolver_enabled": "cuSOLVER is always available",
    "cuda.nccl_enabled cuda.cutensor_enabled cuda.cub_enabled cuda.thrust_enabled": (
        "import that submodule of `cupy.cuda`, and read its `available`"
    ),
}
_DEPRECATED_BY_HAND = {"cuda.ExternalStream": "use `cupy.cuda.Stream.from_external`"}
_CUPYX_BY_HAND = {
    "cudnn": "use the cuDNN Frontend package",
    "fallback_mode": "convert with `cupy.asnumpy`, and call NumPy",
}


@upgrade(
    "cupy/ndarray.toDlpack",
    "cupy.ndarray.toDlpack(a)",
    fate=Fate.DEPRECATED,
    needs="10",
    distinctive=True,
)
def to_dlpack(_: Call) -> Decision:
    """`toDlpack` is deprecated: consumers of DLPack take the array itself, or its capsule."""
    return Rewrite("a.__dlpack__()", "the capsule's consumer may wait for the current stream")


def _prof_member(_: str, name: str) -> Place:
    is_range = name in ("time_range", "TimeRangeDecorator")
    return "cupyx.profiler.time_range" if is_range else Manual("use `cupyx.profiler`")


prof = Reorganised(
    name="cupy/prof",
    summary="`cupy.prof` is gone: use `cupyx.profiler`",
    needs="10",
    package="cupy.prof",
    gone={"cupy.prof": "cupyx.profiler"},
    locate=_prof_member,
)


def _scatter(name: str, ufunc: str) -> Calls:
    return Calls(
        name=f"cupy/ndarray.scatter_{name}",
        summary=f"`cupy.{ufunc}.at` replaces the method `scatter_{name}`.",
        fate=Fate.DEPRECATED,
        needs="12",
        calls=[f"cupy.ndarray.scatter_{name}(a, slices, value)"],
        decide=f"cupy.{ufunc}.at(a, slices, value)",
    )


RULES = [
    *renamed("cupy", _MOVED),
    *renamed("cupy", _LIBRARIES, needs="12"),
    *renamed("cupy", _DEPRECATED, needs="10", fate=Fate.DEPRECATED),
    *renamed("cupy.cuda", {"nvtx_enabled": "cupy.cuda.nvtx.available"}, fate=Fate.DEPRECATED),
    *renamed(
        "cupyx.time", {"repeat": "cupyx.profiler.benchmark"}, needs="10", fate=Fate.DEPRECATED
    ),
    *by_hand("cupy", _BY_HAND),
    *by_hand("cupy", _DEPRECATED_BY_HAND, Fate.DEPRECATED),
    *by_hand("cupyx", _CUPYX_BY_HAND),
    *by_hand("cupyx", {"allow_synchronize": "remove the check"}, Fate.DEPRECATED),
    _scatter("add", "add"),
    _scatter("max", "maximum"),
    _scatter("min", "minimum"),
]
