"""The coaster, as people see and handle it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from physics.language import tr, trc
from physics.models.base import Event
from physics.models.coaster import Coaster
from physics.models.coaster.contact import friction_on
from physics.models.coaster.placing import drop_point
from physics.models.coaster.state import CoasterState, Held, Lost, TrackEvent, is_slipping
from physics.scenes import handling, shapes, zero_line
from physics.scenes.base import ENERGY_CHART, Scene
from physics.scenes.coaster import camera, framing, layers, new_track, words
from physics.scenes.coaster.attempts import LoopVerdict
from physics.scenes.coaster.checks import CHECKS
from physics.scenes.coaster.editor import TrackEditor, handle_of, handles_of
from physics.scenes.coaster.framing import size_of
from physics.scenes.coaster.options import CoasterOptions
from physics.scenes.coaster.ready_lessons import LESSONS
from physics.scenes.coaster.results import RESULTS
from physics.scenes.coaster.rivals import Rivals
from physics.scenes.coaster.scenery import ground_level, scenery
from physics.scenes.coaster.teaching import PRESETS, SCIENCE
from physics.scenes.coaster.trail import Trail, event_marks
from physics.scenes.dashboard import Gauge, Readout, TimeChart
from physics.scenes.energy import Datum, Part
from physics.scenes.handling import Action, Change, Handle, Move, Release, Response, Restart
from physics.scenes.instant import Instant
from physics.scenes.memo import Memo
from physics.scenes.shapes import Box, Shape, pair
from physics.simulation.stepping import Moment, release
from physics.simulation.timeline import Simulation

FULL_GAUGE = 6  # weights: the push at the foot of a loop that is just cleared
FRICTION_GAUGE = 0.5  # weights: the most that any ball needs to roll under gravity
LOUD_CHANGE = 12.0  # m/s
SNAP = 1.5  # ball radii; a ball let go this near above the track sits on it
SLACK = 2  # times the size that a track needs, beyond which the editor's view closes in
LAUNCH_TICKS = 30  # a thrown ball's view is fitted to these beforehand, so that it need not jump
CROWD = 60  # points; more than this are drawn small


class CoasterScene(Scene[Coaster, CoasterState, CoasterOptions]):
    name = "coaster"
    title = tr("Coaster")
    model_type = Coaster
    options_type = CoasterOptions
    presets = PRESETS
    lessons = LESSONS
    science = SCIENCE
    checks = CHECKS
    results = RESULTS
    charts = (
        TimeChart("push", tr("Track's push"), ("normal_force",)),
        TimeChart("position", tr("Position"), ("x", "y")),
        ENERGY_CHART,
    )
    event_names = (
        ("takeoff", tr("Take-off")),
        ("impact", tr("Bounce")),
        ("attach", tr("Landing")),
        ("slip", tr("Start of slipping")),
        ("grip", tr("End of slipping")),
    )
    phase = ("x", "vx")
    thumbnail_seconds = 2.4
    consequences = staticmethod(new_track.consequences)

    def __init__(
        self, simulation: Simulation[Coaster, CoasterState], options: CoasterOptions
    ) -> None:
        super().__init__(simulation, options)
        self._editor = TrackEditor(self)
        self._rivals = Memo(Rivals)
        self._trail = lru_cache(1)(lambda view: Trail(simulation, view))
        self._view: Box | None = None
        self._fitted: tuple[Coaster, bool] | None = None  # what the view was fitted for
        self._framed_tick = 0  # the view holds the flights up to this
        self._loop_verdict = LoopVerdict(simulation)

    # The picture

    def view(self) -> Box:
        return camera.view_of(self.options, self._fitted_view())

    def _fitted_view(self) -> Box:
        model, editing, now = self.model, self.options.edit_track, self.simulation.now
        if not self._view or not (self.held or self._fitted == (model, editing)):
            self._view, self._fitted = self._fit(model, editing), (model, editing)
        if not editing and now.tick != self._framed_tick:
            moments = map(self.simulation.moment, range(self._framed_tick, now.tick + 1))
            self._view = self._with_flights(self._view, moments)
        self._framed_tick = now.tick
        return self._view

    def _fit(self, model: Coaster, editing: bool) -> Box:
        p = model.params
        points = [] if p.y is None else [complex(p.x, p.y)]
        points += [model.forces.anchor] if p.spring_stiffness else []
        view = framing.including(framing.around(model.track, framing.MARGIN), points)
        if not editing:
            is_thrown = p.speed and not p.extra_force
            launch = islice(release(model).onwards(), LAUNCH_TICKS) if is_thrown else ()
            return self._with_flights(view, launch)
        # It stays while it fits the track, so that the points are where the eye left them.
        old = self._view if self._fitted and self._fitted[1] else None
        fits = old and all(framing.holds(old, complex(*corner)) for corner in view.corners)
        if old and fits and size_of(old) < SLACK * size_of(view):
            return old
        return framing.including(framing.around(model.track, framing.EDITING_MARGIN), points)

    def _with_flights(self, view: Box, moments: Iterable[Moment[Coaster, CoasterState]]) -> Box:
        """When the ball leaves the view, that widens once, for all that is left of the flight."""
        for _, model, state, *_ in moments:
            if model is self.model and not framing.holds(view, state.position):
                view = framing.including(view, framing.flight_of(model, state))
        return view

    def scenery_key(self) -> object:
        model, points = self.model, self.options.edit_track and self._editor.points
        return model.source, model.params.x, model.params.y, self.view(), self.options, points

    def scenery(self) -> list[Shape]:
        drawn = scenery(self.model, self.view(), self._fitted_view(), self.options)
        if self.options.edit_track:
            points = [*map(pair, self._editor.points)]
            drawn.append(shapes.marks("handle", points, "dot", 6 if len(points) < CROWD else 3))
        return drawn

    def bodies(self, model: Coaster, state: CoasterState) -> list[Shape]:
        radius = framing.ball_radius(self.view())
        spring = layers.spring(model, state, radius) if model.params.spring_stiffness else ()
        return [*spring, layers.ball(model, state, radius)]

    def picture(self, instant: Instant[Coaster, CoasterState]) -> list[Shape]:
        model, options, view, state = self.model, self.options, self.view(), instant.state
        held, lost = isinstance(state.mode, Held), isinstance(state.mode, Lost)
        radius, (x, y), drawn = framing.ball_radius(view), pair(state.position), list[Shape]()
        ground = ground_level(model, self._fitted_view())
        if (gap := y - radius - ground) > 0:
            drawn.append(shapes.shadow_below(x, ground, radius, gap, radius / 2))
        if options.edit_track and (point := self._editor.point_of(self.selected)) is not None:
            drawn.append(shapes.marks("selected", [pair(point)], "ring", 10))
        if self.held == handling.PEN:
            drawn.append(shapes.line("tool", map(pair, self._editor.stroke), radius / 3))
        if options.show_curvature and not (held or lost):
            drawn += layers.curvature_circle(model, state, view)
        if options.show_trail and not held:
            drawn += self._trail(view).draw(state)
        if options.show_marks and not held:
            drawn += event_marks(self.simulation, instant)
        if options.show_rivals and not held and self.held in (None, zero_line.HANDLE):
            rivals = self._rivals(model).at(state.age)
            drawn += [shapes.sphere("body", *pair(rival.position), radius) for rival in rivals]
        if model.is_still(state):
            drawn.append(shapes.circle("selected" if held else "grip", x, y, radius, pad_px=5))
        drawn += self.bodies(model, state)
        if not framing.holds(view, state.position):
            drawn.append(layers.pointer(view, state.position))
        if lost:
            return drawn
        if model.forces.can_slip:
            drawn += layers.sparks(model, state, radius)
        if options.show_forces and not held:
            drawn += layers.force_arrows(model, state, view)
        return [*drawn, *layers.motion_arrows(model, state, view, options)]

    # Energy

    def datum(self, model: Coaster) -> Datum:
        return Datum(model.floor, model.params.mass * model.params.gravity)

    def zero_ends(self) -> tuple[float, float]:
        left, _, right, _ = self.view()
        return left + 0.07 * (right - left), right

    def energy_parts(self, state: CoasterState) -> list[Part]:
        potential, kinetic, heat = super().energy_parts(state)
        if not self.model.params.inertia:
            return [potential, kinetic, heat]
        spin = self.model.spin_energy(state)
        # Translators: the kinetic energy of the ball's travel, as against that of its spin.
        travel = Part("kinetic", tr("Travel"), kinetic.joules - spin)
        return [potential, travel, Part("spin", tr("Spin"), spin), heat]

    # Words and numbers

    def readouts(self, instant: Instant[Coaster, CoasterState]) -> list[Readout]:
        return [*words.readouts(self.model, instant.state, instant.events())]

    def describe(self, state: CoasterState) -> str:
        if (index := self._editor.index_of(self.held)) is None:
            return words.describe(self.model, state)
        number, (x, y) = index + 1, pair(self._editor.points[index])
        return tr("Point {number} is at x {x:.2f} and y {y:.2f} metres.", number=number, x=x, y=y)

    def hint(self) -> str:
        if self.options.edit_track:
            return tr("Draw a loop or a hill, drag a point, or click to add one.")
        return tr("Drag the ball and let go, on the track or above it.")

    def caption(self, instant: Instant[Coaster, CoasterState]) -> str:
        if not isinstance(instant.state.mode, Lost):
            return self._loop_verdict.at(instant.time)
        if self.options.edit_track:
            return tr("The ball is lost.")
        return tr("The ball is lost. Click to put it back.")

    def gauges(self, state: CoasterState) -> list[Gauge]:
        if not self.options.show_gauge:
            return []
        model = self.model
        weight = model.params.mass * (model.params.gravity or layers.EARTH)
        found = [Gauge(tr("Track's push"), abs(state.push), FULL_GAUGE * weight, "N")]
        if model.forces.can_slip:
            # One scale for both, which grows so that the longer bar is always the greater force.
            _, needed, available = friction_on(model.forces, model.track, state)
            full = max(FRICTION_GAUGE * weight, needed, available)
            found.append(Gauge(tr("Friction needed"), needed, full, "N"))
            found.append(Gauge(tr("Friction available"), available, full, "N"))
        return found

    def announce(self, event: Event) -> str:
        assert isinstance(event, TrackEvent)
        return words.announce(event, self.model.params.mass)

    def also_counts_as(self, event: Event, state: CoasterState) -> Sequence[str]:
        if event.kind != "attach":
            return ()
        return ("impact", "slip") if is_slipping(state) else ("impact",)

    def loudness(self, event: Event) -> float:
        assert isinstance(event, TrackEvent)
        return math.tanh(event.impulse / self.model.params.mass / LOUD_CHANGE)

    # Pointer and keys

    def handles(self, state: CoasterState) -> Sequence[Handle]:
        radius, anchor = framing.ball_radius(self.view()), self.model.forces.anchor
        # A ball that is out of view is taken by the arrow that points to it.
        at = framing.nearest_inside(self.view(), state.position)
        found = [Handle("ball", tr("Ball"), *pair(at), radius)]
        if self.model.params.spring_stiffness:
            found.append(Handle("anchor", tr("Spring anchor"), *pair(anchor), radius))
        editing = self.options.edit_track
        return handles_of(self.simulation.latest.model) + found if editing else found

    def grab(self, handle: str) -> Move[CoasterState] | None:
        state = self.simulation.state
        self._editor.grab(handle)
        if handle != "ball" or isinstance(state.mode, Lost):
            return None
        return Move(self.model.held(state, framing.nearest_inside(self.view(), state.position)))

    def drag(self, handle: str, x: float, y: float) -> Response[CoasterState]:
        to = self._within_reach(complex(x, y))
        if handle == "ball":
            return Move(self.model.held(self.simulation.state, to))
        if handle == "anchor":
            return Change({"anchor_x": round(to.real, 4), "anchor_y": round(to.imag, 4)})
        return self._editor.drag(handle, to)

    def can_draw(self) -> bool:
        return self.options.edit_track

    def drop(self, handle: str) -> Response[CoasterState]:
        return self.release() or self._editor.drop(handle, size_of(self.view()))

    def release(self) -> Release[CoasterState] | None:
        state, model = self.simulation.state, self.model
        if not isinstance(state.mode, Held):
            return None
        at = framing.nearest_inside(framing.RANGE, state.position)
        x, y = drop_point(model.track, at, SNAP * framing.ball_radius(self.view()))
        start = Coaster(replace(model.params, x=x, y=y, speed=0.0)).start()
        dropped = start._replace(dissipated=state.dissipated, turned=state.turned)
        return Release(dropped, {"x": x, "y": y, "speed": 0})

    def click(self, handle: str) -> Response[CoasterState]:
        if (point := self._editor.point_of(handle)) is None:
            return self._put_back_if_lost() if handle == "ball" else None
        return self._editor.click(point)

    def tap(self, x: float, y: float) -> Response[CoasterState]:
        if not self.options.edit_track:
            return self._put_back_if_lost()
        return self._editor.click(self._within_reach(complex(x, y)))

    def _within_reach(self, point: complex) -> complex:
        """A view that the user has moved makes no room afterwards, so it sets no bounds either."""
        if not camera.is_moved(self.options):
            point = framing.nearest_inside(self.view(), point, framing.ball_radius(self.view()))
        return framing.nearest_inside(framing.RANGE, point)

    def has_camera(self) -> bool:
        return self.options.edit_track

    def orbit(self, move: handling.CameraMove) -> Change | None:
        if not self.has_camera():
            return None
        chosen = self._editor.point_of(self.selected)
        return Change(camera.moved(self.view(), self._fitted_view(), move, chosen))

    def _put_back_if_lost(self) -> Restart | None:
        return Restart() if isinstance(self.simulation.state.mode, Lost) else None

    def actions(self, state: CoasterState) -> Sequence[Action]:
        editing, at = self.options.edit_track, state.position
        # Each comes after those that outlast it, so that none moves from under the pointer.
        found = []
        if editing or "track" not in self.assignment.locked:
            found.append(Action("edit", tr("Edit track"), "e", pressed=editing))
        if editing:
            found += self._editor.actions()
        if camera.is_moved(self.options):
            found.append(Action("fit", trc("zoom to show all", "Fit"), "0"))
        if isinstance(state.mode, Lost) or not framing.holds(self._fitted_view(), at):
            found.append(Action("return", tr("Put the ball back"), "r"))
        return found

    def act(self, action: str, state: CoasterState) -> Response[CoasterState]:
        if action == "return":
            return Restart()
        if action == "fit":
            return Change(camera.FITTED)
        if action == "edit":
            editing = not self.options.edit_track
            self.selected = handle_of(0) if editing else "ball"
            return Change({"edit_track": editing, **camera.FITTED})
        return self._editor.act(action)
