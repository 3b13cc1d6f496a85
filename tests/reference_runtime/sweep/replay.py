"""Runs recorded cases on the runtime, without importing PyTorch."""

import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

from reference_runtime import Storage, TensorImpl, make_tensor, torch
from tests.reference_runtime import devices
from tests.reference_runtime.sweep import cache, calls
from tests.reference_runtime.sweep.cases import Returned, Untranslatable, tensors_in
from tests.reference_runtime.sweep.compare import STRIDES, compare
from tests.reference_runtime.sweep.library import Library

ROOT = Path(__file__).parents[3]


class Runtime(Library):
    """The reference runtime, on the device that `RUNTIME_DEVICE` names."""

    def __init__(self):
        super().__init__(torch, devices.device())

    def new_storage(self, flat):
        storage = Storage(getattr(torch, flat.dtype.name), device=self.device)
        storage.allocate(flat.size)
        storage.data()[...] = storage.backend().from_host(flat)
        return storage

    def new_tensor(self, storage, data):
        return make_tensor(TensorImpl, storage, data.sizes, data.strides, data.offset)

    def storage_id(self, tensor):
        return id(tensor.storage())

    def storage_bytes(self, tensor):
        storage = tensor.storage()
        return storage.backend().to_host(storage.data()).tobytes() if storage.has_buffer() else b""


@dataclass
class Tally:
    """How the cases of one part of one name fared."""

    total: int = 0
    failures: list = field(default_factory=list)
    """Pairs of a case and its difference."""
    other_strides: list = field(default_factory=list)
    """The same, for cases that differ only in strides."""
    random: bool = False
    has_tensors: bool = False
    """Whether PyTorch returned any tensor. Without one there was no gradient to compare."""


def replay(library, cases):
    """Run the cases and return their tally."""
    tally = Tally(len(cases))
    for case in cases:
        skipped = isinstance(case.expected, Untranslatable)
        difference = compare(case, case.expected if skipped else calls.run(library, case))
        if difference:
            kept = tally.other_strides if difference.kind == STRIDES else tally.failures
            kept.append((case, difference))
        tally.random |= case.random
        if isinstance(case.expected, Returned) and tensors_in(case.expected.result):
            tally.has_tensors = True
    return tally


def _record(*arguments):
    command = [sys.executable, "-m", "tests.reference_runtime.sweep.record", *arguments]
    subprocess.run(command, cwd=ROOT, check=True)


def all_names():
    """Return the names in `op_db`."""
    if not cache.has(*cache.NAMES):
        _record()
    return cache.load(*cache.NAMES)


def is_implemented(name):
    """Return whether the runtime has the name."""
    return calls.find(torch, name) is not None


def ensure_recorded(names, parts):
    """Record, in another process, whatever the cache lacks."""
    lacking = [name for name in names if not all(cache.has(name, part) for part in parts)]
    if lacking:
        _record(",".join(parts), *lacking)


def sweep(name, parts):
    """Return the tally of each recorded part of an implemented name."""
    return {part: replay(Runtime(), cache.load(name, part)) for part in parts}
