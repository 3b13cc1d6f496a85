"""The values that examples had on the real old releases, in one file for each rule."""

import json
import subprocess
import tempfile
import zlib
from collections import defaultdict
from pathlib import Path

from codemods.registry import declarations
from tests.codemods.packs.proof.cases import cases_of

FOLDER = Path(__file__).parents[4] / "fixtures" / "recordings"
_RECORDER = Path(__file__).with_name("recorder.py")
_VERSION = 1


def file_of(rule):
    """Some file systems ignore case, so `torch/Softmax` keeps clear of `torch/softmax`."""
    has_twin = not rule.name.islower() and any(x.name == rule.name.lower() for x in declarations())
    return FOLDER / f"{rule.name}{'-capital' if has_twin else ''}.json"


def recorded(case):
    """The entry for an example, unless it has none or its inputs have changed since."""
    file = file_of(case.rule)
    if not file.exists():
        return None
    content = json.loads(file.read_text(encoding="utf-8"))
    if content["version"] != _VERSION:
        raise ValueError(f"{file}: version {content['version']} is not {_VERSION}")
    release = f"{case.example.written_for}."
    for entry in content["examples"]:
        if entry["checksum"] == _checksum(case) and entry["release"].startswith(release):
            return entry
    return None


def update(rules, pythons):
    """Record what is missing and drop what is stale. Return why, for each case that failed."""
    entries = [(case, recorded(case)) for case in cases_of(*rules)]
    batches = defaultdict(list)
    for case in (case for case, entry in entries if entry is None):
        batches[f"{case.library}-{case.example.written_for}"].append(case)
    fresh = {}
    for name, batch in batches.items() if pythons else ():
        outcomes = _record(Path(pythons, name, "bin", "python"), batch)
        fresh.update(zip(map(str, batch), outcomes, strict=True))
    for rule in rules:
        found = [entry or fresh.get(str(case)) for case, entry in entries if case.rule is rule]
        _write(file_of(rule), [entry for entry in found if entry and "value" in entry])
    return {case: entry["error"] for case, entry in fresh.items() if "error" in entry}


def orphans(rules):
    """The files that belong to none of the rules."""
    return sorted(set(FOLDER.glob("*/*.json")) - set(map(file_of, rules)))


def _checksum(case):
    return f"{zlib.crc32(case.program.encode()):08x}"


def _record(python, batch):
    """Run the cases in one process. If one kills it, run the rest in another."""
    if not python.exists():
        return [{"error": f"{python} does not exist"}] * len(batch)
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "outcomes")
        output.touch()
        process = subprocess.run(
            [python, "-I", _RECORDER, batch[0].library, output],
            input=json.dumps([case.program for case in batch]),
            capture_output=True,
            text=True,
            timeout=300,
        )
        lines = output.read_text(encoding="utf-8").splitlines()
    crash = {"error": f"exit status {process.returncode}: {process.stderr.strip()[-200:]}"}
    if not lines:
        return [crash] * len(batch)
    release, *outcomes = map(json.loads, lines)
    entries = [
        {"code": case.example.code, "release": release, "checksum": _checksum(case), **outcome}
        for case, outcome in zip(batch, outcomes, strict=False)
    ]
    rest = batch[len(entries) :]
    return entries + ([crash] if rest else []) + (_record(python, rest[1:]) if rest[1:] else [])


def _write(file, entries):
    if not entries:
        file.unlink(missing_ok=True)
        return
    lines = ",\n".join(map(json.dumps, entries))
    file.parent.mkdir(parents=True, exist_ok=True)
    text = f'{{"version": {_VERSION}, "examples": [\n{lines}\n]}}\n'
    file.write_text(text, encoding="utf-8", newline="\n")
