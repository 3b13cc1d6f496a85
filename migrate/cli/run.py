"""`run`."""

from codemods.refactorings.make_tensor import MakeTensor
from migrate import engine
from migrate.assumptions import Assumptions
from migrate.cli import options
from migrate.cli.job import Job
from migrate.report.progress import track
from migrate.selection import select_rules

_UPGRADE_CAVEAT = (
    "--verify compares the command's runs before and after the change, so it cannot check upgrade "
    "rules whose old code no longer runs. If that is the case here, apply those rules without "
    "--verify and run your tests on the result."
)


def run(
    paths: options.Paths = None,
    select: options.Select = None,
    ignore: options.Ignore = None,
    target: options.Target = None,
    written_for: options.WrittenFor = None,
    diff: options.Diff = False,
    unsafe_fixes: options.UnsafeFixes = False,
    verify: options.Verify = None,
    report_format: options.ReportFormat = options.Format.TEXT,
) -> None:
    """Apply the selected rules in place."""
    job = Job(paths, report_format)
    assumptions = Assumptions.of(job.settings, target or (), written_for or ())
    rules = select_rules(job.settings, select or (), ignore or (), assumptions.releases)
    result = engine.migrate(job.codebase, job.reader, rules, track, unsafe=unsafe_fixes)
    result.libraries = assumptions.report(rules, result.entries)
    used = {entry.rule for entry in result.entries if entry.chosen}
    upgrades = any(not isinstance(rule, MakeTensor) and rule.name in used for rule in rules)
    job.verify(result, verify, _UPGRADE_CAVEAT if upgrades else None)
    job.finish(result, diff=diff)
