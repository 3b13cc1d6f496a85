"""Asks a fork of the process for all that the program itself must not do."""

from __future__ import annotations

import contextlib
from typing import Any, Iterator

from . import gradients
from .ambient import Skip, drew_since, random_states
from .fork import in_fork, noting_refusals
from .forms import Form
from .scene import Scene, raised
from .site import Site
from .variables import Variables

_GONE = (AttributeError, ImportError, NameError)
_PROVED_GONE = b'"is_gone": true'


def operands_section(scene: Scene, operands: dict[str, Any], settings: dict[str, Any]) -> bytes:
    """The part of a record that says what a call began with."""
    return scene.section("before", {"operands": scene.add(operands), **settings})


def behaviour_section(
    scene: Scene, name: str, result: object, failure: object, operands: dict[str, Any], drew: bool
) -> bytes:
    """The part of a record that says what a form did."""
    content = {"operands": scene.add(operands), "result": failure or scene.add(result)}
    return scene.section(name, {**content, "is_random": drew})


class Witness:
    """Evaluates the old form, the operands that only it has, and gradients through user code."""

    def __init__(
        self, site: Site, operands: dict[str, Any], variables: Variables, settings: dict[str, Any]
    ) -> None:
        self.is_complete = len(operands) == len(site.operands)
        """Whether the operands are all known without a fork."""
        self._site = site
        self._operands = operands
        self._variables = variables
        self._settings = settings

    def ask(self, scene: Scene, wants_gradients: bool, is_local: bool) -> bytes:
        """More sections for the record of the call whose operands are in `scene`."""
        site = self._site
        missing = site.tries_old and site.old.missing_name()
        if missing:
            site.tries_old = False
            site.skip(f"the old form was not tried: {missing} no longer exists")
        is_replayable = scene.is_plain and site.old.is_library_only() and not site.is_random
        tries_old = site.tries_old and (site.needs_first_fork or not is_replayable)
        new_gradients = wants_gradients and not (is_local and self.is_complete)
        if not (tries_old or new_gradients or not self.is_complete):
            return b""
        try:
            if scene.is_external:
                raise Skip("a fork would share a GPU, a file or memory with the program")
            site.has_forked = True
            answer = in_fork(lambda: self._work(wants_gradients, new_gradients))
        except (Skip, OSError) as reason:
            if not self.is_complete:
                raise Skip(f"an operand of the old form was not evaluated: {reason}") from None
            site.tries_old &= scene.is_external
            site.skip(f"the old form was not tried: {reason}")
            return b""
        site.tries_old &= _PROVED_GONE not in answer.partition(b"\n")[0]
        return answer

    def _work(self, old_gradients: bool, new_gradients: bool) -> Iterator[bytes]:
        """Runs in the child."""
        site, operands, sections = self._site, self._operands, []
        if not self.is_complete:
            operands = {each["name"]: self._evaluate(each) for each in site.operands}
            scene = Scene()
            sections.append(operands_section(scene, operands, self._settings))
            if scene.is_external:
                raise Skip("a fork would share a GPU, a file or memory with the program")
        forms = {"old": site.old} if old_gradients and site.tries_old else {}
        forms.update({"new": site.new} if new_gradients else {})
        copies = {}
        with contextlib.suppress(Exception):
            copies = {name: gradients.Copies(operands) for name in forms}
        is_gone = False
        if site.tries_old:
            section, is_gone = _behaviour(site.old, operands)
            sections.append(section)
        for name, each in copies.items():
            states = random_states()
            with contextlib.suppress(Exception):
                section = each.section(f"{name} gradients", forms[name])
                sections += [] if drew_since(states, forms[name].code) else [section]
        yield Scene().section("fork", {"is_gone": is_gone})
        yield from sections

    def _evaluate(self, operand: dict[str, Any]) -> Any:
        if operand["name"] in self._operands:
            return self._operands[operand["name"]]
        return eval(f"({operand['source']}\n)", self._variables.bound())


def _behaviour(form: Form, operands: dict[str, Any]) -> tuple[bytes, bool]:
    """What the old form does, and whether that shows it to have been removed."""
    states = random_states()
    result, failure, is_gone = None, None, False
    try:
        with noting_refusals():
            result, operands = form.evaluate(operands)
    except Exception as error:
        failure = raised(error)
        is_removed = "removed" in failure["message"]
        is_gone = is_removed or (isinstance(error, _GONE) and "module" in failure["message"])
    drew = drew_since(states, form.code)
    return behaviour_section(Scene(), "old", result, failure, operands, drew), is_gone
