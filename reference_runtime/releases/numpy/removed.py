"""Functions that NumPy no longer has."""

import inspect
import sys
from typing import Any, TextIO

import numpy as np

from reference_runtime.releases.history import before


@before("2.4", "numpy.in1d")
def in1d(ar1: Any, ar2: Any, assume_unique: bool = False, invert: bool = False, **kind: Any) -> Any:
    """For each element of the flattened `ar1`, whether `ar2` has it."""
    return np.isin(np.asarray(ar1).ravel(), ar2, assume_unique, invert, **kind)


@before("2.0", "numpy.msort")
def msort(a: Any) -> Any:
    """A copy, sorted along the first axis."""
    result = np.array(a, subok=True)
    result.sort(0)
    return result


@before("2.0", "numpy.fastCopyAndTranspose")
def fast_copy_and_transpose(a: Any, /) -> Any:
    """A copy in C order, with the axes reversed."""
    return np.array(np.transpose(a), order="C")


@before("1.23", "numpy.asscalar")
def asscalar(a: Any) -> Any:
    """The one element as a Python object."""
    return a.item()


@before("1.23", "numpy.alen")
def alen(a: Any) -> int:
    """The length, which for a scalar is 1."""
    try:
        return len(a)
    except TypeError:
        return len(np.array(a, ndmin=1))


@before("2.0", "numpy.disp")
def disp(mesg: Any, device: TextIO | None = None, linefeed: bool = True) -> None:
    """Write a message and flush."""
    stream = sys.stdout if device is None else device
    stream.write("%s\n" % mesg if linefeed else "%s" % mesg)  # noqa: UP031 (it unpacks tuples)
    stream.flush()


@before("2.0", "numpy.source")
def source(object: Any, output: TextIO | None = None) -> None:
    """Print where a Python object is defined, and how."""
    try:
        print(f"In file: {inspect.getsourcefile(object)}\n", file=output)
        print(inspect.getsource(object), file=output)
    except (OSError, TypeError):
        print("Not available for this object.", file=output)


@before("1.22", "numpy.ndfromtxt")
def ndfromtxt(fname: Any, **options: Any) -> Any:
    """Read a table into a plain array."""
    return np.genfromtxt(fname, **{**options, "usemask": False})


@before("1.22", "numpy.mafromtxt")
def mafromtxt(fname: Any, **options: Any) -> Any:
    """Read a table into a masked array."""
    return np.genfromtxt(fname, **{**options, "usemask": True})


@before("2.0", "numpy.recfromtxt")
def recfromtxt(fname: Any, **options: Any) -> Any:
    """Read a table into records, with the dtypes of its columns and text as bytes."""
    defaults: dict[str, Any] = {"dtype": None, "encoding": "bytes"}
    table = np.genfromtxt(fname, **(defaults | options))
    if options.get("usemask"):
        from numpy.ma.mrecords import MaskedRecords

        return table.view(MaskedRecords)
    return table.view(np.recarray)


@before("2.0", "numpy.recfromcsv")
def recfromcsv(fname: Any, **options: Any) -> Any:
    """Read comma-separated records, named in lower case by the first line."""
    defaults = {"case_sensitive": "lower", "names": True, "delimiter": ","}
    return recfromtxt(fname, **(defaults | options))
