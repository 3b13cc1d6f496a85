"""Names that are gone or deprecated, and that no expression can stand for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import Finding
from codemods.python.upgrades import Declaration, Fate, Renamed
from codemods.releases import Releases


@dataclass(frozen=True, kw_only=True)
class ByHand(Declaration):
    """Dotted names that share one piece of advice, which is the summary."""

    names: tuple[str, ...]

    @property
    def old_names(self) -> Sequence[str]:
        """The declared names."""
        return self.names

    @property
    def triggers(self) -> tuple[str, ...]:
        """The last part of each name."""
        return tuple(each.rpartition(".")[2] for each in self.names)

    def find(self, path: Path, codebase: Codebase, releases: Releases) -> Iterator[Finding]:
        """Locate the sites of one file."""
        text = codebase.text(path)
        for old, word in zip(self.names, self.triggers, strict=True):
            if word in text and old.partition(".")[0] in text:
                summary = f"`{old}`: {self.summary}"
                one = Renamed(name=self.name, summary=summary, old=old, new=None, fate=self.fate)
                yield from one.find(path, codebase, releases)


def within(home: str, names: str | Iterable[str]) -> tuple[str, ...]:
    """The dotted names of a module's members, which may be given as one text."""
    return tuple(f"{home}.{x}" for x in (names.split() if isinstance(names, str) else names))


_CUDA_TYPES = "BFloat16 Bool Byte Char ComplexDouble ComplexFloat Double Float Half Int Long Short"
_STORAGE_TYPES = [*(f"Cuda{each}" for each in _CUDA_TYPES.split()), "Half", "QInt8", "QInt32"]
_DTYPE_LISTS = (
    "get_all_dtypes get_all_math_dtypes get_all_complex_dtypes get_all_fp_dtypes "
    "get_all_int_dtypes get_all_device_types all_types all_types_and all_types_and_complex "
    "all_types_and_complex_and all_types_and_half complex_types floating_types floating_types_and "
    "floating_types_and_half floating_and_complex_types floating_and_complex_types_and "
    "integral_types integral_types_and is_integral"
)
_INTERNALS = (
    *within("torch", (f"{each}StorageBase" for each in _STORAGE_TYPES)),
    *within(
        "torch",
        "ExtraFilesMap StaticRuntime MobileOptimizerType CONV_BN_FUSION FUSE_ADD_RELU "
        "HOIST_CONV_PACKED_PARAMS INSERT_FOLD_PREPACK_OPS REMOVE_DROPOUT DynamicType GraphExecutor "
        "ExecutionPlanState mkldnn_convolution_backward_weights _thnn nn._functions name "
        "autograd.function.traceable cuda.device_ctx_manager optim.functional nn.backends "
        "nn.functional.Col2Im nn.functional.Im2Col",
    ),
    *within(
        "torch.onnx",
        "ExportTypes ONNX_ARCHIVE_MODEL_PROTO_NAME PYTORCH_ONNX_CAFFE2_BUNDLE ir_version "
        "constant_folding_opset_versions",
    ),
    *within(
        "torch.utils.data.dataloader",
        "_DataLoaderIter DataLoaderIter numpy_type_map pin_memory_batch ManagerWatchdog "
        "MP_STATUS_CHECK_INTERVAL _use_shared_memory",
    ),
)

# The rule, the names, and the advice.
_REMOVED = [
    ("internals", _INTERNALS, "This internal is gone, and has no public counterpart."),
    (
        "testing.get_all_dtypes",
        within("torch.testing", _DTYPE_LISTS),
        "`torch.testing` has no lists of dtypes and devices; spell out those that the test needs.",
    ),
    (
        "testing.make_non_contiguous",
        ("torch.testing.make_non_contiguous",),
        "Use `torch.testing.make_tensor(..., noncontiguous=True)`, and copy the values into it.",
    ),
    (
        "align_tensors",
        ("torch.align_tensors",),
        "Named tensors are gone; line the axes up with `permute` and `unsqueeze`.",
    ),
    ("utils.ffi", ("torch.utils.ffi",), "Build the extension with `torch.utils.cpp_extension`."),
    (
        "legacy",
        ("torch.legacy", "torch.utils.serialization.load_lua"),
        "Support for Lua Torch is gone; rebuild the model in `torch.nn`.",
    ),
    (
        "onnx.set_training",
        ("torch.onnx.set_training",),
        "Call `model.train(mode)` before the export, and restore the mode after it.",
    ),
    (
        "onnx.export_to_pretty_string",
        ("torch.onnx.export_to_pretty_string",),
        "Export the model, and print it with `onnx.printer.to_text`.",
    ),
    (
        "jit.get_trace_graph",
        ("torch.jit.get_trace_graph",),
        "Take the `graph` of `torch.jit.trace(...)`, or use `torch.export`.",
    ),
]
_DEPRECATED = [
    (
        "sdp_kernel",
        ("torch.backends.cuda.sdp_kernel",),
        "Use `torch.nn.attention.sdpa_kernel`, with a list of every backend that stays enabled.",
    ),
    (
        "_register_pytree_node",
        ("torch.utils._pytree._register_pytree_node",),
        "Use `register_pytree_node`, which rejects a second registration of a class.",
    ),
    (
        "functorch.make_functional",
        within("functorch", "make_functional make_functional_with_buffers"),
        "Call the module through `torch.func.functional_call`, with a dict of its parameters.",
    ),
    (
        "functorch.combine_state_for_ensemble",
        ("functorch.combine_state_for_ensemble",),
        "Use `torch.func.stack_module_state` with `torch.func.functional_call`.",
    ),
]

RULES = [
    ByHand(name=f"torch/{name}", summary=advice, names=names, fate=fate)
    for fate, rows in ((Fate.REMOVED, _REMOVED), (Fate.DEPRECATED, _DEPRECATED))
    for name, names, advice in rows
]
