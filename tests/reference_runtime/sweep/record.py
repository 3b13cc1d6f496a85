"""Records the samples of `op_db` with PyTorch's outcomes. Only this module imports PyTorch.

As a program it fills the cache with the comma-separated parts in its first argument, for the names
in the others. It always records the list of names.
"""

import sys
import warnings
from collections import defaultdict
from dataclasses import replace
from itertools import islice

import numpy as np
import torch
from torch.testing._internal.common_device_type import precisionOverride, toleranceOverride
from torch.testing._internal.common_methods_invocations import op_db
from torch.testing._internal.common_utils import set_rng_seed
from torch.testing._internal.opinfo.core import BinaryUfuncInfo, DecorateInfo, UnaryUfuncInfo

from tests.reference_runtime.sweep import cache, calls
from tests.reference_runtime.sweep.cases import (
    ERRORS,
    Case,
    Raised,
    Returned,
    TensorData,
    Untranslatable,
    leaves,
    tensors_in,
)
from tests.reference_runtime.sweep.library import Library, UntranslatableError

SAMPLES_PER_FORM = 4

# Overrides for other tests, such as those of compilers, say nothing about the op itself.
_ACCURACY_TESTS = {None, "TestCommon", "TestUnaryUfuncs", "TestBinaryUfuncs", "TestReductions"}


class PyTorch(Library):
    """Real PyTorch on the CPU."""

    def __init__(self):
        super().__init__(torch, "cpu")

    def new_storage(self, flat):
        return torch.tensor(flat.view(np.uint8)).untyped_storage()

    def new_tensor(self, storage, data):
        tensor = torch.empty(0, dtype=getattr(torch, data.dtype))
        return tensor.set_(storage, data.offset, data.sizes, data.strides)

    def storage_id(self, tensor):
        if tensor.layout != torch.strided or not tensor.is_cpu:
            raise UntranslatableError(f"a {tensor.layout} tensor on {tensor.device}")
        return tensor.untyped_storage()._cdata

    def storage_bytes(self, tensor):
        if tensor._is_zerotensor():
            tensor = torch.zeros_like(tensor)
        # Not `numpy()` of the storage itself, which would stop it from being resized.
        everything = torch.empty(0, dtype=torch.uint8).set_(tensor.untyped_storage())
        return everything.clone().numpy().tobytes()

    def lazy_bits(self, tensor):
        return tensor.is_conj(), tensor.is_neg()


PYTORCH = PyTorch()
VARIANTS = defaultdict(list)
for _info in op_db:
    VARIANTS[_info.name].append(_info)


def _overrides(info):
    """Yield the OpInfo's `(dtype, rtol, atol)` for accuracy on the CPU."""
    for entry in info.decorators:
        decorators = [entry]
        if isinstance(entry, DecorateInfo):
            on_cpu = entry.active_if and entry.device_type in (None, "cpu")
            decorators = entry.decorators if on_cpu and entry.cls_name in _ACCURACY_TESTS else []
        for decorator in decorators:
            if isinstance(decorator, toleranceOverride):
                yield from ((dtype, tol.rtol, tol.atol) for dtype, tol in decorator.d.items())
            elif isinstance(decorator, precisionOverride):
                yield from ((dtype, 0, atol) for dtype, atol in decorator.d.items())


def _template(info):
    tolerances = {}
    for dtype, rtol, atol in _overrides(info):
        name = str(dtype).removeprefix("torch.")
        tolerances[name] = tuple(map(max, tolerances.get(name, (0, 0)), (rtol, atol)))
    elementwise = isinstance(info, UnaryUfuncInfo | BinaryUfuncInfo)
    return Case(info.name, info.variant_test_name, elementwise=elementwise, tolerances=tolerances)


def with_outcome(case):
    """Return the case with what PyTorch does."""
    state = torch.get_rng_state()
    expected = calls.run(PYTORCH, case)
    if isinstance(expected, Raised):
        expected.detail = expected.detail.partition("\n")[0]
    return replace(case, expected=expected, random=not state.equal(torch.get_rng_state()))


def _record(template, sample, form):
    try:
        args, kwargs = PYTORCH.read(((sample.input, *sample.args), dict(sample.kwargs)))
    except UntranslatableError as error:
        return replace(template, form=form, expected=Untranslatable(f"an argument is {error}"))
    case = with_outcome(replace(template, form=form, args=args, kwargs=kwargs))
    if form == "function" and isinstance(case.expected, Raised):
        # A valid sample that fails shows a wrong entry in `calls`, which would fail on both sides.
        case.expected = Untranslatable(f"PyTorch rejects the sample: {case.expected}")
    return case


def _with_out(case, position):
    """Return the case with `out=`: tensors of the right shape, or in turn empty ones."""
    result = case.expected.result
    if not all(isinstance(leaf, TensorData) for leaf in leaves(result)):
        return None
    out = tuple(
        TensorData.of(np.ones(0 if position % 2 else data.sizes, data.flat().dtype))
        for data in tensors_in(result)
    )
    out = out[0] if isinstance(result, TensorData) else out
    return replace(case, form="out", kwargs={**case.kwargs, "out": out})


def _forms(info):
    """Yield functions that turn a call of the function into another form, or into None."""

    def of_tensor(form):
        return lambda case, _: (
            replace(case, form=form) if isinstance(case.args[0], TensorData) else None
        )

    if info.method_variant and not calls.is_method(info.name):
        yield of_tensor(f"method {info.name}")
    if info.inplace_variant and info.name.startswith("nn.functional."):
        yield lambda case, _: replace(case, form="inplace", kwargs={**case.kwargs, "inplace": True})
    elif info.inplace_variant and not calls.is_method(info.name):
        yield of_tensor(f"method {info.name}_")
    for variant in filter(None, [info.operator_variant, info.inplace_operator_variant]):
        yield of_tensor(f"operator {variant.__name__}")
    if info.supports_out:
        yield _with_out


def _other_forms(info, cases):
    """Yield each form on a few samples, spread over all, that its signature accepts."""
    cases = [case for case in cases if isinstance(case.expected, Returned)]
    step = max(1, len(cases) // SAMPLES_PER_FORM)
    spread = [case for start in range(step) for case in cases[start::step]]
    for convert in _forms(info):
        converted = (convert(case, position) for position, case in enumerate(spread))
        recorded = map(with_outcome, filter(None, converted))
        accepted = (case for case in recorded if getattr(case.expected, "kind", "") != "TypeError")
        yield from islice(accepted, SAMPLES_PER_FORM)


def _record_variant(info, part):
    set_rng_seed(0)
    template = _template(info)
    if part == ERRORS:
        errors = info.error_inputs("cpu") if info.error_inputs_func else []
        return [_record(template, error.sample_input, "error") for error in errors]
    dtype_name, _, gradient = part.partition("-")
    dtype = getattr(torch, dtype_name)
    if dtype not in info.supported_dtypes("cpu"):
        return []
    if not gradient:
        cases = [_record(template, each, "function") for each in info.sample_inputs("cpu", dtype)]
        return [*cases, *_other_forms(info, cases)]
    if not info.supports_autograd or dtype not in info.supported_backward_dtypes("cpu"):
        return []
    samples = info.sample_inputs("cpu", dtype, requires_grad=True)
    return [_record(template, sample, "gradient") for sample in samples]


def record(name, part):
    """Return the cases of every variant of a name."""
    with warnings.catch_warnings(action="ignore"):
        return [case for info in VARIANTS[name] for case in _record_variant(info, part)]


def main(parts="", *names):
    """Record what the cache lacks."""
    torch.set_num_threads(1)
    cache.store(*cache.NAMES, sorted(VARIANTS))
    for name in names:
        for part in parts.split(","):
            if not cache.has(name, part):
                cache.store(name, part, record(name, part))


if __name__ == "__main__":
    main(*sys.argv[1:])
