"""The `numpy` pack: names that NumPy has removed or deprecated, up to release 2.4."""

from collections.abc import Iterator

from codemods.model import Safety
from codemods.packs.numpy import names
from codemods.python.table import Row

_RELEASE = (2, 4)


def rows() -> Iterator[Row]:
    """One row for each old name, called `numpy/NAME`."""
    for old, new in names.RENAMED.items():
        yield Row(f"numpy/{old}", rename=f"numpy.{old}", rewrite=new, release=_RELEASE)
    for signature, new in names.CALLS.items():
        name = signature.partition("(")[0]
        yield Row(f"numpy/{name}", call=f"numpy.{signature}", rewrite=new, release=_RELEASE)
    for olds, advice in names.BY_HAND.items():
        for old in olds.split():
            yield Row(
                f"numpy/{old}",
                rename=f"numpy.{old}",
                fix=Safety.MANUAL,
                message=f"removed; {advice}",
                release=_RELEASE,
            )
