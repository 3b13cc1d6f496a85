"""Hears the witnesses on each call of a site, and adds up what they say."""

from collections.abc import Callable

import numpy as np

from migrate.verify.lines.observed import Behaviour, Call, Observations, arrays
from migrate.verify.lines.replay.callable_witness import hear_callable
from migrate.verify.lines.replay.forms import Reading, Unreplayable
from migrate.verify.lines.replay.runtime_witness import RuntimeWitness
from migrate.verify.lines.replay.testimony import Testimony
from migrate.verify.lines.site import Origin, Site
from migrate.verify.lines.verdict import Kind, LineVerdict, Mismatch

_NOT_TRIED = "the old form was not tried"
"""How the probe says that there is no old callable, which an agreement does not need."""


def tally(
    site: Site,
    origin: Origin,
    seen: Observations,
    backend: str,
    script: Callable[[Site, Call, Behaviour, Mismatch], str],
) -> LineVerdict:
    """The verdict on a site that ran. The smallest call that differs decides it."""
    runtime = RuntimeWitness(site, Reading(site.old), Reading(site.new), origin, backend)
    strangers = ", ".join(f"`{name}`" for name in dict.fromkeys(seen.strangers))
    refutation = strangers and f"the receiver is a {strangers}, not a tensor or an array"
    heard: list[Testimony] = []
    for call in sorted(seen.calls, key=_size):
        with np.errstate(all="ignore"):
            testimony = _hear(runtime, call)
        if testimony.mismatch and testimony.old:
            return LineVerdict(
                Kind.DIFFERS,
                calls=sum(each.agrees for each in heard),
                reason=refutation,
                mismatch=testimony.mismatch,
                script=script(site, call, testimony.old, testimony.mismatch),
                is_refuted=bool(refutation),
            )
        heard.append(testimony)
    if refutation:
        return LineVerdict(Kind.UNSUPPORTED, reason=refutation, is_refuted=True)
    return _without_difference(heard, seen.skipped)


def _size(call: Call) -> int:
    return sum(each.data.size for each in arrays([call.operands, call.new.result]))


def _hear(runtime: RuntimeWitness, call: Call) -> Testimony:
    """The runtime comes first, and the old callable where that cannot tell."""
    try:
        first = runtime.hear(call)
    except Unreplayable as gap:
        first = Testimony(doubt=str(gap))
    # With no release named, a real library that still runs the old form outranks its imitation.
    is_settled = first.agrees or (first.mismatch and runtime.is_release_named(call))
    if is_settled or runtime.origin.is_changed:
        return first
    second = hear_callable(runtime.site, runtime.old, call)
    if second is None or (first.mismatch and not second.agrees):
        return first
    return second


def _without_difference(heard: list[Testimony], skipped: list[str]) -> LineVerdict:
    agreed = [each for each in heard if each.agrees]
    doubts = [each.doubt for each in heard if each.doubt]
    if not agreed:
        reasons = dict.fromkeys([*doubts, *skipped]) or ["no call was recorded"]
        return LineVerdict(Kind.UNSUPPORTED, reason="; ".join(reasons))
    left_out = [f"{doubts.count(each)} left out: {each}" for each in doubts]
    notes = [note for each in agreed for note in each.notes]
    unrecorded = [each for each in skipped if not each.startswith(_NOT_TRIED)]
    reason = "; ".join(dict.fromkeys([*left_out, *notes, *unrecorded]))
    return LineVerdict(Kind.VERIFIED, calls=len(agreed), reason=reason)
