"""The old callable, run in a fork of the user's process, as the witness of what it did."""

import ast
import re
from collections.abc import Sequence
from functools import partial

import numpy as np

from migrate.verify.lines.observed import Array, Behaviour, Call, Foreign, Raised, arrays
from migrate.verify.lines.replay.comparison import Comparison
from migrate.verify.lines.replay.forms import LIBRARIES, Reading, Unreplayable
from migrate.verify.lines.replay.numbers import Data
from migrate.verify.lines.replay.pairing import Pairing, class_names, is_librarys
from migrate.verify.lines.replay.rounding import weigh_blindly
from migrate.verify.lines.replay.testimony import Testimony, testify
from migrate.verify.lines.site import Site

_GONE = {"AttributeError", "ImportError", "NameError", "NotImplementedError", "Warning"}
_REMOVAL = re.compile(
    r"remov|deprecat|no longer|renamed|obsolete|replaced|has moved|\binstead\b"
    r"|keyword argument|positional argument|combination of arguments|is not callable"
    r"|takes .* arguments?\b",
    re.IGNORECASE,
)


def hear_callable(site: Site, form: Reading, call: Call) -> Testimony | None:
    """Compare the call with what the old form did. None if that was not tried, or is gone."""
    old = call.old
    if old is None or _is_gone(form, call, old.result):
        return None
    if form.form.code.startswith("isinstance(") and any(map(is_librarys, call.operands.values())):
        return Testimony(doubt="the class of the object may itself be the work of a rewrite")
    compare = partial(
        Comparison,
        site,
        form,
        call,
        old,
        whole=_whole(form, old.result),
        gradients=partial(_recorded_gradients, old),
        pairing=Pairing(is_replay=False),
    )
    return testify(
        site, call, old, compare, lambda x, i: weigh_blindly(x.numbers[i]), form.rounds_normwise
    )


def _is_gone(form: Reading, call: Call, result: object) -> bool:
    """Whether an exception only says that today's library does not take the old form."""
    if not isinstance(result, Raised):
        return False
    if _GONE & set(class_names(result)) or _REMOVAL.search(result.message):
        return True
    objects = [x for x in call.operands.values() if isinstance(x, Foreign) and not is_librarys(x)]
    is_users = form.modules - {*LIBRARIES} or (objects and not form.modules)
    new = call.new.result
    return not is_users and not (isinstance(new, Raised) and result.classes[0] in new.classes)


def _whole(form: Reading, result: object) -> object:
    """The result of the form's call, with None for the fields that it did not select."""
    match form.expression:
        case ast.Call():
            return result
        case ast.Subscript(ast.Call(), ast.Constant(int(index))):
            count = 3 if form.function.endswith("svd") else 2
            return [result if each == index else None for each in range(count)]
    return None


def _recorded_gradients(old: Behaviour, output: Array, cotangent: Data) -> Sequence[Data | None]:
    for each in old.gradients or ():
        if arrays(old.result)[each.output] is output and np.array_equal(each.cotangent, cotangent):
            return each.inputs
    raise Unreplayable("the old form's were not recorded")
