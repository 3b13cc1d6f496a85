"""Compare and show the values that the driver describes."""

import math

from migrate.own_rules.trials.driver import Described

_TOLERANCE = 1e-6
_FLOOR = 1e-12
_MAX_SHOWN = 300


def agree(first: Described, second: Described, *, by_type: bool) -> bool:
    """Whether the data are equal but for rounding, and with `by_type` the types too."""
    if by_type and first[0] != second[0]:
        return False
    match first[1], second[1]:
        case list(old), list(new):
            pairs = zip(old, new, strict=False)
            return len(old) == len(new) and all(agree(*each, by_type=by_type) for each in pairs)
        case dict(old), dict(new):
            pairs_by_key = ((old[key], new[key]) for key in old)
            return old.keys() == new.keys() and all(
                agree(*each, by_type=by_type) for each in pairs_by_key
            )
        case (float(old), int(new) | float(new)) | (int(old), float(new)):
            is_close = math.isclose(old, new, rel_tol=_TOLERANCE, abs_tol=_FLOOR)
            return is_close or (math.isnan(old) and math.isnan(new))
    return bool(first[1] == second[1])


def shown(value: Described) -> str:
    """The data, shortened, and the type."""
    text = repr(_data(value))
    return f"{text[:_MAX_SHOWN]}{'...' * (len(text) > _MAX_SHOWN)} ({value[0]})"


def _data(value: Described) -> object:
    match value[1]:
        case list(items):
            return [_data(each) for each in items]
        case dict(items):
            return {key: _data(each) for key, each in items.items()}
    return value[1]
