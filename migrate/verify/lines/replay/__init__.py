"""Judges a site: replays its old form on the recorded operands and compares it with the new one.

Importing this package does not import the runtime. `warm_up` or the first verdict does.
"""

from collections.abc import Callable, Collection
from importlib import import_module

from migrate.verify.lines.observed import Behaviour, Call, Observations
from migrate.verify.lines.site import Origin, Site
from migrate.verify.lines.verdict import Kind, LineVerdict, Mismatch

__all__ = ["judge_site", "warm_up"]


def judge_site(
    site: Site,
    origin: Origin,
    seen: Observations,
    backend: str,
    script: Callable[[Site, Call, Behaviour, Mismatch], str],
) -> LineVerdict:
    """The verdict on all recorded calls of a site.

    `script` writes the program that shows a difference. It gets the smallest call that differs,
    and what the old form did with it.
    """
    if not (seen.ran or seen.calls or seen.strangers):
        return LineVerdict(Kind.NOT_RUN)
    from migrate.verify.lines.replay.tally import tally

    return tally(site, origin, seen, backend, script)


def warm_up(libraries: Collection[str]) -> None:
    """Import what the replay of these libraries' forms will need."""
    import_module(f"{__name__}.tally")
    from migrate.verify.lines.replay.releases import current
    from reference_runtime import release

    with release(**current(libraries)):
        pass
