"""Newton's cradle, as people see and handle it."""

import math
from collections.abc import Sequence

from physics.models.base import TICK, Event
from physics.models.cradle import Cradle, CradleState
from physics.models.cradle.impacts import Impact
from physics.models.cradle.laws import true_restitution
from physics.models.cradle.params import HIGHEST_DEG
from physics.models.cradle.touches import Contact
from physics.scenes import shapes
from physics.scenes.base import ENERGY_CHART, Scene
from physics.scenes.cradle import drawing
from physics.scenes.cradle.checks import CHECKS
from physics.scenes.cradle.figures import force_plot, momentum_table
from physics.scenes.cradle.lessons import PRESETS, SCIENCE
from physics.scenes.cradle.options import (
    CAMERAS,
    HIGHEST_TILT,
    LEAST_ZOOM,
    MOST_ZOOM,
    CradleOptions,
)
from physics.scenes.cradle.pulse import Pulse, pulse_of
from physics.scenes.cradle.stand import Stand
from physics.scenes.parts import Action, Chart, Handle, Plot, Readout, Replay, Table
from physics.scenes.shapes import Box, Shape
from physics.simulation import Simulation

ORBIT_DEG = 150.0  # for a drag of one height of the canvas
SEARCH_STEPS_DEG = (10, 1, 0.1, 0.01)  # in which the arc is searched for the pointer
# Seconds of the wall clock that a replay gives its briefest contact, and at most the whole impact.
CONTACT_SECONDS, REPLAY_SECONDS = 1.0, 10.0
SLOWEST_REPLAY = 1e-4
REPLAY_PAD = 0.1  # of the impact's length, shown before and after it
LOUD_IMPULSE = 0.06  # N s
ANNOUNCED_JUMP = 0.1  # m/s; a contact that changes the closing speed by less is not mentioned


class CradleScene(Scene[Cradle, CradleState, CradleOptions]):
    name = "cradle"
    title = "Newton's cradle"
    model_type = Cradle
    options_type = CradleOptions
    presets = PRESETS
    science = SCIENCE
    checks = CHECKS
    charts = (ENERGY_CHART, Chart("speed", "Speed", ("speed",)))
    phase = ("angle_1", "speed_1")

    def __init__(self, simulation: Simulation[Cradle, CradleState], options: CradleOptions) -> None:
        super().__init__(simulation, options)
        self._stand = Stand(self.model.row, options)
        self._figures: tuple[object, Sequence[Plot | Table]] = None, ()
        # The impact last replayed, after the edition of history and the model that it belongs to.
        # The ticks before its end do not know of it yet.
        self._replayed: tuple[tuple[int, Cradle], Impact] | None = None
        # The moment last drawn and its state, which in slow motion is from inside the tick.
        self._drawn = simulation.now, simulation.state

    @property
    def stand(self) -> Stand:
        if self._stand.row is not self.model.row or self._stand.options is not self.options:
            self._stand = Stand(self.model.row, self.options)
        return self._stand

    # The picture

    def view(self) -> Box:
        return self.stand.close_up if self._replaying() else self.stand.view

    def scenery(self) -> list[Shape]:
        return self.stand.behind

    def project(self, x: float, y: float) -> tuple[float, float]:
        """x is from the middle of the row, and y is up from the resting balls' centres."""
        return self.stand.camera.see(x, y)[:2]

    def bodies(self, model: Cradle, state: CradleState) -> list[Shape]:
        stand = self.stand
        return drawing.balls(stand, model.row, drawing.place(stand, model.row, state.angles))

    def picture(self, state: CradleState) -> list[Shape]:
        self._drawn = self.simulation.now, state
        stand, options, pulse = self.stand, self.options, self._pulse(state)
        placed = drawing.place(stand, stand.row, pulse.angles if pulse else state.angles)
        drawn = drawing.shadows(stand, placed) if options.quality == "high" else []
        drawn += drawing.balls(stand, stand.row, placed)
        drawn += stand.in_front
        if state.grip:
            held = placed[state.grip.ball]
            drawn.append(shapes.circle("selected", held.seen_x, held.seen_y, held.seen_radius, 5))
        if options.show_velocity:
            drawn += drawing.velocities(stand, placed, state.rates)
        if pulse:
            drawn += drawing.squeezes(stand, placed, pulse)
        if options.show_labels:
            drawn += drawing.labels(placed)
        return drawn

    def _replaying(self) -> Impact | None:
        current = self.simulation.edition, self.model
        if self._replayed and self._replayed[0] == current and not self.real_time:
            start, end, _ = _replay_of(self._replayed[1])
            if start - TICK <= self.simulation.now.time <= end:
                return self._replayed[1]
        return None

    def _impact(self, state: CradleState) -> Impact | None:
        return self._replaying() or state.impact

    def _impact_on_screen(self) -> Impact | None:
        moment, state = self._drawn
        return self._impact(state if moment is self.simulation.now else self.simulation.state)

    def _pulse(self, state: CradleState) -> Pulse | None:
        """In real time a contact would show for one frame, as a flicker, so it is left alone."""
        if self.real_time or not (self._replaying() or self.model.pressed(state)):
            return None
        return pulse_of(self.model, state, self._impact(state))

    # Words and numbers

    def caption(self, state: CradleState) -> str:
        if (pulse := self._pulse(state)) and pulse.magnification > 1:
            return f"Overlap magnified {pulse.magnification:,} times"
        pull = self.model.row.pull
        if any(pull * math.cos(a) + r * r < 0 for a, r in zip(*state[:2], strict=True)):
            return "A real string would go slack here"
        return ""

    def readouts(self, state: CradleState) -> list[Readout]:
        params, impact = self.model.params, self._impact(state)
        kinetic, potential, _ = self.model.energies(state)
        own_law = "set by your law" if params.contact_law else None
        return [
            Readout("Energy", 1e3 * (kinetic + potential), "mJ", 2, featured=True),
            Readout("Peak force", impact.peak_force if impact else "–", "N", 1, featured=True),
            Readout(
                "Impact time",
                1e6 * (impact.end - impact.start) if impact else "–",
                "µs",
                0,
                featured=True,
            ),
            Readout("Peak overlap", 1e6 * impact.peak_overlap if impact else "–", "µm", 2),
            Readout("Nominal restitution", own_law or params.restitution, decimals=4),
            Readout(
                "True restitution at 0.5 m/s",
                own_law or true_restitution(self.model.row.damping),
                decimals=4,
            ),
        ]

    def figures(self, state: CradleState) -> Sequence[Plot | Table]:
        row, impact = self.model.row, self._impact(state)
        if self._figures[0] != (row, impact):
            self._figures = (row, impact), (force_plot(row, impact), momentum_table(row, impact))
        return self._figures[1]

    def describe(self, state: CradleState) -> str:
        count = len(state.angles)
        opening = f"Newton's cradle with {count} {'ball' if count == 1 else 'balls'} on strings."
        if self.model.is_still(state) and not state.grip:
            return f"{opening} Nothing is moving."
        ball = (
            state.grip.ball if state.grip else max(range(count), key=lambda i: abs(state.angles[i]))
        )
        degrees = math.degrees(math.remainder(state.angles[ball], math.tau))
        return (
            f"{opening} Ball {ball + 1} is {'held' if state.grip else 'furthest out,'} "
            f"{abs(degrees):.0f} degrees to the {'left' if degrees < 0 else 'right'}."
        )

    def hint(self) -> str:
        if self.options.view == "side":
            return "Pull a ball aside and let go."
        return "Pull a ball aside, or drag to look around."

    def announce(self, event: Event) -> str:
        assert isinstance(event, Contact)
        pairs = self.model.row.pairs
        if event.pair >= len(pairs) or event.impulse < ANNOUNCED_JUMP * pairs[event.pair].mass:
            return ""
        return f"Balls {event.pair + 1} and {event.pair + 2} hit, {event.peak_force:.0f} newtons."

    def loudness(self, event: Event) -> float:
        assert isinstance(event, Contact)
        return math.tanh(abs(event.impulse) / LOUD_IMPULSE)

    # The hand

    def handles(self, state: CradleState) -> Sequence[Handle]:
        return [
            Handle(f"ball{p.ball + 1}", f"Ball {p.ball + 1}", p.seen_x, p.seen_y, p.seen_radius)
            for p in drawing.place(self.stand, self.model.row, state.angles)
        ]

    def grab(self, handle: str) -> None:
        state, ball = self.simulation.state, _ball(handle)
        angle = math.remainder(state.angles[ball], math.tau)
        self.simulation.move(self.model.held(state, ball, angle))

    def drag(self, handle: str, x: float, y: float) -> None:
        """Searching the arc as it is seen works from any side, even along the row."""
        row, ball = self.model.row, _ball(handle)

        def miss(degrees: float) -> float:
            angle = math.radians(degrees)
            across, up = row.length * math.sin(angle), row.length * (1 - math.cos(angle))
            return math.dist(self.project(row.pivots[ball] + across, up), (x, y))

        best = 0.0
        for step in SEARCH_STEPS_DEG:
            near = (best + step * n for n in range(-10, 11))
            best = min((degrees for degrees in near if abs(degrees) <= HIGHEST_DEG), key=miss)
        self.simulation.move(self.model.held(self.simulation.state, ball, math.radians(best)))

    def release(self) -> None:
        state = self.simulation.state
        if state.grip:
            self.simulation.release(state._replace(grip=None), self.model.lift_of(state.grip))

    def has_camera(self) -> bool:
        return True

    def orbit(self, right: float, up: float, zoom: float) -> None:
        options = self.options
        changes = {"zoom": round(min(max(options.zoom * zoom, LEAST_ZOOM), MOST_ZOOM), 3)}
        if options.view != "side":
            turn = math.remainder(options.turn_deg - ORBIT_DEG * math.remainder(right, 12), 360)
            tilt = min(max(options.tilt_deg - ORBIT_DEG * up, 0.0), HIGHEST_TILT)
            changes |= {"turn_deg": round(turn, 2), "tilt_deg": round(tilt, 2)}
        self.edit(changes)

    def actions(self) -> Sequence[Action]:
        impact = self._impact_on_screen()
        kept = impact is not None and impact.start >= self.simulation.history[0].time
        return (
            Action("replay", "Replay impact", "r", enabled=kept),
            Action("side", "Side view", "v", pressed=self.options.view == "side"),
            Action("camera", "Camera", "c"),
        )

    def act(self, action: str) -> Replay | None:
        options = self.options
        if action == "side":
            self.edit({"view": "perspective" if options.view == "side" else "side"})
        elif action == "camera":
            cameras = list(CAMERAS.values())
            present = options.turn_deg, options.tilt_deg, options.zoom
            following = cameras.index(present) + 1 if present in cameras else 0
            turn, tilt, zoom = cameras[following % len(cameras)]
            self.edit({"view": "perspective", "turn_deg": turn, "tilt_deg": tilt, "zoom": zoom})
        elif impact := self._impact_on_screen():
            self._replayed = (self.simulation.edition, self.model), impact
            return _replay_of(impact)
        return None


def _ball(handle: str) -> int:
    return int(handle.removeprefix("ball")) - 1


def _replay_of(impact: Impact) -> Replay:
    pad = REPLAY_PAD * (impact.end - impact.start)
    start, end = max(impact.start - pad, 0.0), impact.end + pad
    briefest = min(contact.duration for contact in impact.contacts)
    scale = max(briefest / CONTACT_SECONDS, (end - start) / REPLAY_SECONDS, SLOWEST_REPLAY)
    return Replay(start, end, min(scale, 1.0))
