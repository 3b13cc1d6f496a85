"""Read reports as the programs that they are for do."""

import json
import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from jsonschema import Draft4Validator

SCHEMA = Path(__file__).parents[3] / "fixtures" / "sarif" / "sarif-2.1.0-rtm.5.json"


@cache
def _validator():
    return Draft4Validator(json.loads(SCHEMA.read_bytes()))


def sarif_run(text):
    """The one run of a log that fits the schema."""
    log = json.loads(text)
    _validator().validate(log)
    (run,) = log["runs"]
    return run


def apply_fixes(results, source, target):
    """Write under `target` the files of `source` that the results' fixes change."""
    files = {}
    for change in (each for result in results for each in result["fixes"][0]["artifactChanges"]):
        replacements = files.setdefault(unquote(change["artifactLocation"]["uri"]), [])
        replacements += [each for each in change["replacements"] if each not in replacements]
    for name, replacements in files.items():
        text = (source / name).read_bytes().decode("utf-8-sig") if (source / name).exists() else ""
        edits = [
            (*span(text, each["deletedRegion"]), each["insertedContent"]["text"])
            for each in replacements
        ]
        for start, end, new in sorted(edits, reverse=True):
            text = text[:start] + new + text[end:]
        (target / name).write_bytes(text.encode())


def span(text, region):
    starts = [0, *(found.end() for found in re.finditer(r"\r\n|\n|\r", text))]
    return [
        starts[region[f"{side}Line"] - 1] + region[f"{side}Column"] - 1 for side in ("start", "end")
    ]


def workflow_commands(log):
    """The name, properties and message of each line that GitHub Actions would obey."""
    commands = []
    for line in re.split(r"[\r\n]", log):
        if found := re.match(r"\s*::(\S+?)(?: (.*?))?::(.*)", line):
            pairs = (each.split("=", 1) for each in (found[2] or "").split(",") if each)
            commands.append((found[1], {k: unquote(v) for k, v in pairs}, unquote(found[3])))
        elif "##[" in line:
            commands.append(("old form", {}, line))
    return commands
