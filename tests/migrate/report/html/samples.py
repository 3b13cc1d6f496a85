"""Results to show."""

from pathlib import Path

from codemods.model import Edit, Safety, SourceError
from migrate.results import Entry, Result
from migrate.steps import FixId
from migrate.verify.lines.verdict import Kind, LineChecks, LineVerdict, Mismatch
from migrate.verify.verdict import Difference, Location, Outcome, Verdict

OLD, NEW = "total = np.product(sizes, axis=0)", "total = np.prod(sizes, axis=0)"


def becoming(line):
    return "", (Edit(0, 0, line),)


def entry(name="a.py", line=1, rule="numpy/product", safety=Safety.SAFE, **fields):
    path = Path.cwd() / name
    fields = {
        "message": "`np.product` was removed; use `np.prod`",
        "source": (OLD,),
        "proposal": ("", ()) if safety is Safety.MANUAL else becoming(NEW),
        "column": 9,
        "width": 10,
    } | fields
    return Entry(path, line, rule=rule, safety=safety, id=FixId(path, line, line, rule), **fields)


def mixed(times=1):
    """Five findings for each of `times`: two fixed, one dropped, one unsafe and one manual."""
    differs = LineVerdict(Kind.DIFFERS, mismatch=Mismatch("values", "6", "7"), script="assert 6")
    entries, verdicts = [], {}
    for number in range(times):
        first, second, line = f"a{number // 10}.py", f"b{number // 10}.py", 3 * number
        sites = {
            entry(first, line + 1, chosen=True): LineVerdict(Kind.VERIFIED, 3),
            entry(first, line + 2, chosen=True): LineVerdict(Kind.NOT_RUN),
            entry(first, line + 3, "torch/qr"): differs,
            entry(second, line + 1, "torch/qr", Safety.UNSAFE): LineVerdict(Kind.NOT_RUN),
        }
        entries += [*sites, entry(second, line + 2, "torch/eig", Safety.MANUAL, message="Ask Q7")]
        verdicts |= {site.id: verdict for site, verdict in sites.items()}
    return Result(entries, written=True, line_checks=LineChecks(verdicts, 0))


def saying(text):
    """A result with the text in every place that users' words can reach."""
    site = entry(
        text, rule=text, message=text, source=(text,), proposal=becoming(f"{text} "), column=1
    )
    evidence = LineVerdict(Kind.DIFFERS, mismatch=Mismatch(text, text, text), script=text)
    difference = Difference(text, text, text, text, Location(text, 1), test=text)
    return Result(
        [site],
        errors=[SourceError(site.path, text)],
        notes=(text,),
        summaries={text: text},
        plan=((text, "refused"),),
        root=Path(text),
        line_checks=LineChecks({site.id: evidence}, 1, text, (text,), (text,)),
        verdict=Verdict(Outcome.DIFFERS, text, (difference,), notes=(text,), stderr=text),
    )
