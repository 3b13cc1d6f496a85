"""A verification's verdict on the terminal."""

from rich.console import Console
from rich.text import Text

from migrate.verify.verdict import Difference, Outcome, Verdict

_HEADINGS = {
    Outcome.SAME: ("Verified", "bold green"),
    Outcome.BUILDS: ("Builds and passes", "bold yellow"),
    Outcome.DIFFERS: ("Behaviour differs", "bold red"),
    Outcome.UNPROVEN: ("Nothing proved", "bold yellow"),
}
_MAX_UNREACHED = 20
_MAX_UNSTABLE = 5


def print_verdict(console: Console, verdict: Verdict) -> None:
    """Print the differences, what the run left open, and one closing line."""
    lines: list[Text] = []
    for difference in verdict.differences:
        lines += _entry(difference, "before:", "after: ")
    if verdict.unstable:
        lines.append(Text("The old side disagrees with itself here:", "yellow"))
    for difference in verdict.unstable[:_MAX_UNSTABLE]:
        lines += _entry(difference, "first run: ", "second run:")
    if verdict.stderr:
        lines.append(Text("The command's output ended with:"))
        lines += [Text(f"  {line}", "dim") for line in verdict.stderr.splitlines()]
    if verdict.unreached:
        shown = ", ".join(map(str, verdict.unreached[:_MAX_UNREACHED]))
        hidden = len(verdict.unreached) - _MAX_UNREACHED
        more = f" and {hidden} more" if hidden > 0 else ""
        lines.append(Text(f"Changed but not reached: {shown}{more}", "yellow"))
    lines += [Text(f"Note: {note}", "yellow") for note in verdict.notes]
    lines.append(conclusion(verdict))
    for line in lines:
        console.print(line, soft_wrap=True)


def conclusion(verdict: Verdict) -> Text:
    """The verdict in one line."""
    return Text.assemble(_HEADINGS[verdict.outcome], f": {verdict.summary}")


def _entry(difference: Difference, before: str, after: str) -> list[Text]:
    place = f"{difference.location}: " if difference.location else ""
    context = [f"called from {caller}" for caller in difference.callers]
    if difference.test not in (None, difference.subject):
        context.append(f"in the test {difference.test}")
    return [
        Text.assemble((place, "bold"), f"{difference.aspect} of {difference.described}"),
        Text(f"  {before} {difference.before}", "red"),
        Text(f"  {after} {difference.after}", "green"),
        *(Text(f"  {line}", "dim") for line in context),
    ]
