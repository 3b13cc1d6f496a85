"""The state of a random generator."""

from dataclasses import dataclass


@dataclass(slots=True)
class Stream:
    """A seed and a count of draws, from which each op seeds a source of its own.

    So the state can be saved on CuPy too, whose generators do not expose theirs.
    """

    seed: int = 67280421310721  # What a new generator reports in PyTorch.
    draws: int = 0

    def restart(self, seed: int) -> None:
        """Begin again from a 64-bit seed."""
        self.seed, self.draws = seed, 0

    def advance(self) -> int:
        """Count a draw, and return the seed of its source."""
        self.draws += 1
        return self.draws << 64 | self.seed
