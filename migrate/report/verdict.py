"""A verification's verdict on the terminal."""

from rich.console import Console
from rich.text import Text

from migrate.verify.verdict import Outcome, Verdict

_HEADINGS = {
    Outcome.SAME: ("Verified", "bold green"),
    Outcome.DIFFERS: ("Behaviour differs", "bold red"),
    Outcome.UNPROVEN: ("Nothing proved", "bold yellow"),
}
_MAX_UNREACHED = 20


def print_verdict(console: Console, verdict: Verdict) -> None:
    """Print the differences, what the run left open, and one closing line."""
    lines: list[Text] = []
    for difference in verdict.differences:
        place = f"{difference.location}: " if difference.location else ""
        lines.append(Text.assemble((place, "bold"), f"{difference.aspect} of {difference.subject}"))
        lines.append(Text(f"  before: {difference.before}", "red"))
        lines.append(Text(f"  after:  {difference.after}", "green"))
        lines += [Text(f"  called from {caller}", "dim") for caller in difference.callers]
    if verdict.stderr:
        lines.append(Text("The command's output ended with:"))
        lines += [Text(f"  {line}", "dim") for line in verdict.stderr.splitlines()]
    if verdict.unreached:
        shown = ", ".join(map(str, verdict.unreached[:_MAX_UNREACHED]))
        hidden = len(verdict.unreached) - _MAX_UNREACHED
        more = f" and {hidden} more" if hidden > 0 else ""
        lines.append(Text(f"Changed but not reached: {shown}{more}", "yellow"))
    lines += [Text(f"Note: {note}", "yellow") for note in verdict.notes]
    lines.append(Text.assemble(_HEADINGS[verdict.outcome], f": {verdict.summary}"))
    for line in lines:
        console.print(line, soft_wrap=True)
