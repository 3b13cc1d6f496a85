"""The kinds of input. Each is a small project with one mutated file, and a command to run in it."""

import json
import re
import tomllib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

from benchmarks.fuzz import seeds
from benchmarks.fuzz.mutations import documents, syntax
from benchmarks.fuzz.mutations.text import damaged, recoded, saved
from benchmarks.fuzz.seeds import Files, Seed
from migrate.report.formats import Format
from migrate.transaction import journal
from migrate.transaction.files import digest

Command = tuple[str, ...]


@dataclass(frozen=True)
class Input:
    """What to write into an empty folder, and the arguments of the command to run there."""

    kind: str
    files: Files
    command: Command


def generate(seed: int, number: int, kinds: Sequence[str] = ()) -> Input:
    """An input of one of the kinds, or else of any. It depends on no other input."""
    rng, kinds = Random(f"{seed}/{number}"), kinds or list(KINDS)
    (kind,) = rng.choices(kinds, [KINDS[each][0] for each in kinds])
    return Input(kind, *KINDS[kind][1](rng))


def _upgrade(rng: Random, options: Command = ()) -> Command:
    """Mostly `run`, since it does all that `check` does."""
    command = rng.choices([("run",), ("check",), ("run", "--diff")], [16, 3, 1])[0]
    if rng.random() < 0.5:
        command += ("--unsafe-fixes",)
    if rng.random() < (0.8 if command[0] == "check" else 0.3):
        command += ("--format", rng.choice(list(Format)).value)
    return command + options


def _code(rng: Random, language: str, examples: list[Seed], long: list[Seed]) -> Seed:
    """A mutated seed. The long ones are rare, since they take many times as long."""
    seed = rng.choice(long if rng.random() < 0.04 else examples)
    data = syntax.mutated(rng, language, seed.data, rng.choice(examples).data)
    return Seed(seed.name, data, seed.options if rng.random() < 0.7 else ())


def _python(rng: Random) -> tuple[Files, Command]:
    seed = _code(rng, "python", seeds.python_examples(), seeds.rule_fixtures(".py"))
    name = rng.choice([seed.name] * 18 + ["case.pyi", "package/__init__.py"])
    files = _relayed(rng, name, seed.data) if rng.random() < 0.1 else {name: seed.data}
    if rng.random() < 0.08:
        files[name] = recoded(rng, files[name], "#")
    return {each: saved(rng, data) for each, data in files.items()}, _upgrade(rng, seed.options)


def _relayed(rng: Random, name: str, code: bytes) -> Files:
    """Two files, of which one gets its libraries through the other."""
    imports = re.compile(rb"(?m)^(?:import|from) [\w., ]+\n")
    relay, rest = b"".join(imports.findall(code)), imports.sub(b"", code)
    names = b", ".join(re.findall(rb"(\w+)\n", relay)) or b"*"
    module = b".compat" if "/" in name else b"compat"
    head = b"from %b import %b\n" % (module, rng.choice([b"*", names]))
    if rng.random() < 0.3:
        relay = syntax.mutated(rng, "python", relay, code)
    return {name: head + rest, Path(name).with_name("compat.py").as_posix(): relay}


def _cpp(rng: Random) -> tuple[Files, Command]:
    seed = _code(rng, "cpp", seeds.cpp_examples(), seeds.rule_fixtures(".cpp", ".cu", ".h"))
    data = recoded(rng, seed.data, "//") if rng.random() < 0.05 else seed.data
    return {seed.name: saved(rng, data)}, _upgrade(rng, seed.options)


def _cmake(rng: Random) -> tuple[Files, Command]:
    lists = [each for each in seeds.listed("builds") if each.name == "CMakeLists.txt"]
    seed = _code(rng, "cmake", lists, lists)
    return {seed.name: saved(rng, seed.data)}, _upgrade(rng)


def _notebook(rng: Random) -> tuple[Files, Command]:
    seed = rng.choice(seeds.python_examples())
    if rng.random() < 0.5:
        seed = _code(rng, "python", seeds.python_examples(), seeds.rule_fixtures(".py"))
    data = documents.notebook(rng, seed.data)
    if rng.random() < 0.3:
        data = _json(rng, data)
    return {"case.ipynb": saved(rng, data)}, _upgrade(rng, seed.options)


def _json(rng: Random, data: bytes) -> bytes:
    return documents.mutated_json(rng, data) if rng.random() < 0.7 else damaged(rng, data, data)


def _document(rng: Random, choices: Sequence[Seed]) -> Files:
    """One mutated file that is not source code."""
    seed = rng.choice(choices)
    suffix = Path(seed.name).suffix
    donor = rng.choice([each for each in choices if Path(each.name).suffix == suffix]).data
    if suffix == ".json":
        data = _json(rng, seed.data)
    elif suffix == ".py":
        data = syntax.mutated(rng, "python", seed.data, donor)
    elif suffix == ".toml" and rng.random() < 0.8:
        data = documents.mutated_toml(rng, seed.data, donor)
    else:
        data = damaged(rng, seed.data, donor)
    return {seed.name: saved(rng, data)}


def _settings(rng: Random) -> tuple[Files, Command]:
    files = {".git/HEAD": b"", **_document(rng, seeds.listed("settings"))}
    return seeds.companion("upgrade") | files, _upgrade(rng)


def _rules(rng: Random) -> tuple[Files, Command]:
    files = seeds.companion("upgrade") | _document(rng, seeds.listed("rules"))
    if rng.random() < 0.3:
        return files | {"tensor-migrate.toml": b'rule-files = ["rules.toml"]'}, _upgrade(rng)
    return files, _upgrade(rng, ("--rules", "rules.toml"))


def _requirements(rng: Random) -> tuple[Files, Command]:
    return seeds.companion("upgrade") | _document(rng, seeds.listed("requirements")), _upgrade(rng)


def _baseline(rng: Random) -> tuple[Files, Command]:
    files = seeds.companion("upgrade") | _document(rng, seeds.listed("baselines"))
    if rng.random() < 0.3:
        return files, ("check", "--write-baseline", "baseline.json")
    return files, _upgrade(rng, ("--baseline", "baseline.json"))


def _plan(rng: Random) -> tuple[Files, Command]:
    """`check --plan` runs no `verify` command, so it takes the plans that have one."""
    files = seeds.companion("library") | _document(rng, seeds.listed("plans"))
    is_checked = rng.random() < 0.15
    with suppress(ValueError, RecursionError):
        text = files["plan.toml"].decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
        is_checked |= "'verify':" in repr(tomllib.loads(text))
    command = ("check", "--plan") if is_checked else ("apply",)
    return files, (*command, "plan.toml", "--format", rng.choice(["text", "json", "sarif"]))


def _journal(rng: Random) -> tuple[Files, Command]:
    """A copied journal. Most have the right checksum, or nothing would get past that."""
    files, root = seeds.companion("upgrade") | {"new/made.py": b""}, Path("project")
    entries = (
        journal.Entry(root / "src/app.py", b"old = 1\n", 0o644, digest(files["src/app.py"])),
        journal.Entry(root / "new/made.py", None, 0, digest(b"")),
        journal.Entry(root / "gone/removed.py", b"", 0o755, None),
    )
    stored = journal.encode(journal.Journal(root, entries, (root / "new",), token=1), "copied")
    head, _, body = stored.partition(b"\n")
    body = _json(rng, body)
    head = json.dumps(json.loads(head) | {"sha256": digest(body)}).encode()
    stored = head + b"\n" + body if rng.random() < 0.9 else damaged(rng, stored, stored)
    return files | {f"{journal.FOLDER}/{rng.choice(['last', 'pending'])}": stored}, ("undo",)


def _refactoring(rng: Random) -> tuple[Files, Command]:
    by_command = seeds.refactorings()
    (cases,) = rng.choices(list(by_command.values()), [len(c) + 12 for c in by_command.values()])
    files, command = rng.choice(cases)
    name = rng.choice(list(files))
    language = "python" if ".py" in name else "cpp"
    donors = [data for each, data in files.items() if (".py" in each) == (language == "python")]
    data = saved(rng, syntax.mutated(rng, language, files[name], rng.choice(donors)))
    return files | {name: data}, command + ("--unsafe-fixes",) * rng.randrange(2)


KINDS: dict[str, tuple[int, Callable[[Random], tuple[Files, Command]]]] = {
    "python": (42, _python),
    "c++": (16, _cpp),
    "cmake": (3, _cmake),
    "notebook": (10, _notebook),
    "settings": (6, _settings),
    "rules": (5, _rules),
    "plan": (5, _plan),
    "baseline": (2, _baseline),
    "requirements": (3, _requirements),
    "journal": (3, _journal),
    "refactoring": (5, _refactoring),
}
"""Each kind's share in a hundred inputs, and what makes one."""
