"""Ways to change a file. Each takes a `Random`, which is its only source of chance."""

import tomllib
from pathlib import Path

FRAGMENTS = tomllib.loads(Path(__file__).with_name("fragments.toml").read_text(encoding="utf-8"))
