"""Screen, locate and rewrite. The engine computes new contents and writes nothing."""

from migrate.engine.locate import Progress
from migrate.engine.refactor import blaming_depth, result_of
from migrate.engine.rounds import Means, check, migrate

__all__ = ["Means", "Progress", "blaming_depth", "check", "migrate", "result_of"]
