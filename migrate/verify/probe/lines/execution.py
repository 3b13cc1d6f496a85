"""Follows one call of a site from its first operand to its record."""

from __future__ import annotations

import contextlib
from typing import Any, Callable, Iterator

from ..pytorch import tensor_field
from . import gradients
from .ambient import Skip, drew_since, quietly, random_states, torch_settings, without_overrides
from .memory import array_class
from .sampling import signature
from .scene import Scene, arrays, raised
from .site import Site
from .traits import traits
from .variables import MISSING, Variables
from .witness import Witness, behaviour_section, operands_section


class Execution:
    """A call in progress. It is armed once all operands are there and have been recorded."""

    def __init__(self, site: Site, variables: Variables, awaited: tuple[int, ...]) -> None:
        self.site = site
        self.is_armed = self.is_over = False
        self._variables = variables
        self._awaited = set(awaited)
        self._taken: dict[int, Any] = {}
        self._first = variables.bound()
        self._operands: dict[str, Any] = {}
        self._sections: list[bytes] = []
        self._copies: gradients.Copies | None = None
        self._random: dict[str, Any] = {}
        self._versions: list[int] = []
        self._drew = False

    def step(self, action: Callable[..., None], *arguments: Any) -> None:
        """Do one of the steps below. Whatever goes wrong ends the check, not the program."""
        if self.is_over:
            return
        try:
            with quietly():
                action(*arguments)
        except Exception as error:
            is_expected = isinstance(error, Skip)
            self.site.skip(str(error) if is_expected else f"it could not be recorded: {error!r}")
            self.close()

    def close(self) -> None:
        """Let go of the program's objects."""
        self.is_over, self.is_armed = True, False
        self._taken, self._first, self._operands, self._copies = {}, {}, {}, None

    def leave(self) -> None:
        """The site is about to evaluate an operand, whose effects are not its own."""
        if self.site.is_stepwise and not self.is_armed:
            self._drew |= drew_since(self._random, self.site.new.code)
            if self._versions != self._current_versions():
                raise Skip("it writes to one operand before it evaluates another")

    def take(self, index: int, value: object) -> None:
        """An operand has been evaluated."""
        if index in self._awaited:
            self._awaited.remove(index)
            self._taken[index] = value
            self.resume()

    def resume(self) -> None:
        """The site's own code goes on."""
        if not self._awaited:
            self._arm()
        elif self.site.is_stepwise:
            self._random, self._versions = random_states(), self._current_versions()

    def _current_versions(self) -> list[int]:
        versions = []
        with without_overrides():
            for each in [*self._first.values(), *self._taken.values()]:
                if (array_class(each) or "?")[0] == "torch":
                    with contextlib.suppress(RuntimeError):  # Inference tensors have none.
                        versions.append(tensor_field(each, "_version"))
        return versions

    def _values(self) -> dict[str, Any]:
        """The operands that can be had without running any code."""
        values = {
            operand["name"]: (
                self._taken[i] if i in self._taken else self._variables.follow(operand["chain"])
            )
            for i, operand in enumerate(self.site.operands)
        }
        return {name: value for name, value in values.items() if value is not MISSING}

    def _arm(self) -> None:
        site, operands = self.site, self._values()
        settings = torch_settings()
        kind, shapes = signature(operands)
        kind += repr(settings)
        is_wanted = site.sampler.takes(kind, shapes, traits(operands))
        if not (is_wanted and site.store.has_room(site.number, kind)):
            self.close()
            return
        self._check(operands)
        scene = Scene()
        before = operands_section(scene, operands, settings)
        is_local = scene.is_plain and site.new.is_library_only()
        wants_gradients = site.gradients_left > 0 and gradients.are_wanted(operands)
        site.gradients_left -= wants_gradients
        witness = Witness(site, operands, self._variables, settings)
        self._sections = [before, witness.ask(scene, wants_gradients, is_local)]
        if wants_gradients and is_local and witness.is_complete:
            with self._optional():
                self._copies = gradients.Copies(operands)
        self._operands, self._random, self.is_armed = operands, random_states(), True

    def _check(self, operands: dict[str, Any]) -> None:
        if any(self._variables.get(name) is not was for name, was in self._first.items()):
            raise Skip("one of its operands rebinds another")
        for operand in self.site.operands:
            if operand["name"] not in operands and (operand["is_variable"] or operand["at"]):
                raise Skip(f"`{operand['source']}` could not be read beforehand")
        if self.site.counts_references and arrays(operands):
            raise Skip("`resize` refuses an array that the check refers to")

    def finish(self, result: object, error: BaseException | None) -> None:
        """The site has given a result or raised."""
        if error is not None and not isinstance(error, Exception):
            self.close()
            return
        if not self.is_armed:
            raise Skip("it ended before it had evaluated all its operands")
        site = self.site
        drew = self._drew or drew_since(self._random, site.new.code)
        site.is_random |= drew
        after = self._operands
        if site.new.is_statement:
            after = {**after, **{n: v for n, v in self._values().items() if n in after}}
        failure = None if error is None else raised(error)
        scene = Scene()
        self._sections.append(behaviour_section(scene, "new", result, failure, after, drew))
        if scene.is_plain and error is None and not drew:
            site.note_ordinary_result()
        if self._copies and error is None and not drew:
            with self._optional():
                self._sections.append(self._copies.section("new gradients", site.new))
        site.store.call(site.number, b"".join(self._sections))
        self.close()

    @contextlib.contextmanager
    def _optional(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.site.skip(f"gradients were not taken: {error}")
