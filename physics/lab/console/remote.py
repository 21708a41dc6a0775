"""The `lab` object, by which a script reads and drives the scene."""

from collections.abc import Callable, Mapping
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from physics.api import Run
from physics.errors import InputError
from physics.lab.commands import present_state
from physics.lab.session import Session
from physics.scenes import scene_type
from physics.setups.setup import Setup


class ScriptLab:
    """The scene on the page. All that one run of a script changes is one step to undo."""

    # So that `lab.gravity = 1` is an error, and not ignored.
    __slots__ = ("_history", "_in_script", "_session")

    def __init__(self, session: Session, in_script: Callable[[], bool] = lambda: True) -> None:
        self._session = session
        self._in_script = in_script
        self._history: Run | None = None

    def __repr__(self) -> str:
        return f"<lab: {self.scene} at {self._session.player.time:.3f} s>"

    @property
    def scene(self) -> str:
        """The scene's name."""
        return self._session.scene.name

    @property
    def params(self) -> Mapping[str, object]:
        """Every parameter but hidden ones, as `physics.simulate` takes them. `set` changes them."""
        setup = self._session.setup
        return MappingProxyType(setup.stated(setup.params.values()))

    @property
    def values(self) -> Mapping[str, float | NDArray[np.float64]]:
        """Each column's value now: a number, or an array with one for each body."""
        now = present_state(self._session)["values"]
        return MappingProxyType(
            {name: np.array(v) if isinstance(v, tuple) else float(v) for name, v in now.items()}
        )

    @property
    def history(self) -> Run:
        """The timeline, up to 90 s of it, as first read or as the script last changed it.

        It stays so, and its columns match in length, though the scene plays on while a loop runs.
        """
        if self._session.setup.assignment.hidden:
            raise InputError("this lesson leaves that for you to measure")
        if self._history is None:
            simulation = self._session.scene.simulation
            rows, events = simulation.samples(), simulation.events()
            self._history = Run(self.scene, simulation.latest.model, rows, events)
        return self._history

    def set(self, **params: object) -> None:
        """Change parameters as their controls do. If one is refused, nothing changes.

        Giving or removing a function starts the run again, so that one law holds throughout.
        """
        self._for_change().edit(params, gesture=self)

    def open(self, scene: str, **params: object) -> None:
        """Start a scene afresh, with the defaults for all but `params`."""
        session = self._for_change()
        if scene_type(scene).name == self.scene:
            session.open_values(params, gesture=self)
        else:
            session.open(Setup.from_values(scene, params), gesture=self)

    def restart(self) -> None:
        """Start again from the release."""
        self._for_change().restart()

    def play(self) -> None:
        """Let the scene run."""
        self._session.player.play()

    def pause(self) -> None:
        """Hold the scene still."""
        self._session.player.pause()

    def _for_change(self) -> Session:
        if not self._in_script():
            raise RuntimeError("a force cannot change the scene that is in the middle of using it")
        self._history = None
        return self._session
