"""The written reasons for differences from PyTorch, in `known/*.toml`."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from tests.reference_runtime.sweep.cases import DTYPES, ERRORS, GRADIENTS, parts_of

FOLDER = Path(__file__).with_name("known")


@dataclass(frozen=True)
class Known:
    """Why a name differs. `dtypes` limits it, and may include "errors" for `error_inputs`."""

    reason: str
    dtypes: list | None = None
    gradient: bool = False

    def parts(self):
        """Return the parts whose differences this explains."""
        if self.dtypes is None:
            return list(GRADIENTS.values()) if self.gradient else parts_of(DTYPES)
        gradients = [GRADIENTS[dtype] for dtype in self.dtypes if dtype in GRADIENTS]
        return gradients if self.gradient else [*self.dtypes, *gradients]


def load(folder=FOLDER):
    """Return the reasons by name. `[["name"]]` tables give one name several."""
    known = {}
    for path in sorted(folder.glob("*.toml")):
        try:
            for name, entries in tomllib.loads(path.read_text()).items():
                for entry in entries if isinstance(entries, list) else [entries]:
                    known.setdefault(name, []).append(_parse(name, entry))
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
    return known


def _parse(name, entry):
    keys = set(entry) if isinstance(entry, dict) else set()
    if "reason" not in keys or not entry["reason"] or keys - {"reason", "dtypes", "gradient"}:
        raise ValueError(f'["{name}"] takes a `reason`, and optionally `dtypes` and `gradient`')
    if unknown := set(entry.get("dtypes", [])) - {*DTYPES, ERRORS}:
        raise ValueError(f'["{name}"] has unknown dtypes: {sorted(unknown)}')
    return Known(**entry)
