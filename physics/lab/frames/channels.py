"""What the page is sent each frame: named channels, each only when it has changed."""

import math
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from time import perf_counter
from typing import Any

from physics.lab.frames.description import describe_scene, describe_settings
from physics.lab.frames.feeds import HistoryFeed
from physics.lab.protocol.channels import Activity, Happening, Ledger, Status, Timeline
from physics.lab.session import Session
from physics.lab.tools.base import Toolbox
from physics.language import Language
from physics.models.base import TICKS_PER_SECOND
from physics.scenes.base import AnyScene
from physics.scenes.instant import AnyInstant, GhostInstant, Instant
from physics.scenes.memo import Memo
from physics.scenes.shapes import Overlaid
from physics.setups.cues import ghost_label

LOOKAHEAD_WORK = 0.004  # s of a frame for the tick that the picture is drawn from
WORDS_INTERVAL = 0.2  # s between updates of what is not a number beside the picture
RESTING_INTERVAL = 0.5  # s between updates of a scene in which only the clock moves
MOST_HAPPENINGS = 200  # events in one frame; the table and the export still get them all


class Frames:
    def __init__(self, session: Session, tools: Toolbox) -> None:
        self._session = session
        self._tools = tools
        self._sent: dict[str, object] = {}
        self._frame: dict[str, object] = {}
        self._feeds: dict[str, HistoryFeed] = {}
        self._words_age = 0.0  # s
        self._rested = False
        self._label = Memo(ghost_label)
        self._charts: Memo[AnyScene, object, object] = Memo(lambda scene, _: scene.time_charts())

    def next(
        self, elapsed: float | None, language: Language, picture_only: bool
    ) -> dict[str, object]:
        """`elapsed` is None when the page asks between frames, and wants everything up to date.
        With `picture_only`, numbers and words wait for a later frame, if one is sure to follow."""
        session = self._session
        scene = session.scene
        frame = self._frame = {}
        self._words_age += math.inf if elapsed is None else elapsed
        if self._rested and self._words_age < RESTING_INTERVAL and self._activity() == "resting":
            return frame

        scene.replay = session.player.replay
        kind = type(scene), bool(scene.assignment.question), self._charts(scene, scene.model)
        self._send("scene", kind, partial(describe_scene, scene))
        now, ghost, history = session.simulation.now, session.ghost, session.history
        key = session.openings, history.revision, now.model, now.disturbed and not scene.held
        self._send("settings", key, partial(describe_settings, session))
        self._send("ghost", ghost and (self._label(ghost.params, session.setup) or None))
        instant, is_early = self._instant()
        self._add_picture(instant, language)
        self._add_history()
        self._add_happenings()
        for tool in self._tools:
            for name, value in tool.channels().items():
                self._send(name, value)

        activity = "running" if is_early else self._activity()
        self._rested = activity == "resting" and not session.ghost
        is_last = activity != "running" or elapsed is None or "scene" in frame
        if is_last or not picture_only:
            self._add_numbers(instant)
            if is_last or self._words_age >= WORDS_INTERVAL:
                self._words_age = 0.0
                self._add_words(instant)
        self._send("status", self._status(activity))
        return frame

    def shown(self) -> tuple[AnyScene, AnyInstant, list[Overlaid]]:
        """What the canvas has, with the tools' shapes."""
        instant, _ = self._instant()
        return self._session.scene, instant, self._overlay(instant)

    def _overlay(self, instant: AnyInstant) -> list[Overlaid]:
        return [shape for tool in self._tools for shape in tool.overlay(instant)]

    def _send(self, name: str, key: object, make: Callable[[], object] | None = None) -> None:
        """Send `make()`, or else `key` itself, unless `key` is the same as last time."""
        if name not in self._sent or (self._sent[name] is not key and self._sent[name] != key):
            self._sent[name] = key
            self._frame[name] = make() if make else key

    def _instant(self) -> tuple[AnyInstant, bool]:
        """What to draw, and whether that is earlier than asked for, as its tick is not ready."""
        session = self._session
        player, now = session.player, session.simulation.now
        deadline = perf_counter() + LOOKAHEAD_WORK
        # In real time the frame looks inside the tick, which keeps it smooth at any refresh rate.
        # Beside a ghost it does not, to spare working out both runs' ticks twice.
        smooth = player.real_time and not (session.ghost or player.clock.owed or session.scene.held)
        offset = player.clock.offset if smooth else player.offset
        state = player.state_at(offset, deadline)
        if is_early := state is None:
            state, offset = now.state, 0.0
        ghost, beside = session.ghost, None
        if ghost and (shown := ghost.state_at(now.tick - now.released, offset, deadline)):
            beside = GhostInstant(ghost.simulation, shown, self._label(ghost.params, session.setup))
        time = now.time + offset
        events = partial(player.events_until, time)
        return Instant(time, state, events, player.real_time, beside), is_early

    def _add_picture(self, instant: AnyInstant, language: Language) -> None:
        scene, ghost = self._session.scene, instant.ghost
        self._send("view", scene.view())
        setting = type(scene), scene.assignment, scene.scenery_key(), scene.zero_line()
        self._send("scenery", setting, scene.backdrop)
        self._send("foreground", scene.foreground(instant))
        self._send("picture", scene.picture(instant))
        faint = scene.bodies(ghost.simulation.model, ghost.state) if ghost else []
        self._send("ghostPicture", faint)
        if overlay := self._overlay(instant):
            from physics.pictures.cards import lay_out  # the page starts without it

            overlay = [*lay_out(overlay, scene.view(), self._tools.canvas, language)]
        self._send("overlay", overlay)
        of_tools = (handle for tool in self._tools for handle in tool.handles)
        self._send("handles", [*scene.all_handles(instant.state), *of_tools])

    def _add_numbers(self, instant: AnyInstant) -> None:
        """All together, so that they are of one instant, which is the picture's."""
        session = self._session
        scene, simulation = session.scene, session.simulation
        timeline: Timeline = {
            "time": instant.time,
            "start": simulation.history[0].time,
            "end": simulation.latest.time,
            "released": simulation.now.released / TICKS_PER_SECOND,
            "lastMotion": session.player.last_motion,
        }
        self._send("timeline", timeline)
        self._send("readouts", scene.readouts(instant))
        self._send("gauges", scene.gauges(instant.state))
        self._send("energy", scene.energy_stack(instant.state))
        self._send("caption", scene.caption(instant))
        if session.watching:
            self._send("ledger", self._ledger(instant) if scene.shows("energy") else None)
            self._send("figures", tuple(scene.figures(instant)))

    def _ledger(self, instant: AnyInstant) -> Ledger:
        scene, simulation = self._session.scene, self._session.simulation
        row: list[Any] = [instant.time, *scene.sample(simulation, simulation.now, instant.state)]
        named = zip(scene.chart_columns(scene.model), row, strict=True)
        entries = {column.name: (column.label, value) for column, value in named}
        bars = [(label, joules) for _, label, joules in scene.energy_parts(instant.state)]
        bars += entries["total"], entries["hand_work"]
        supplied = simulation.initial_energy + simulation.now.hand_work
        return {"bars": bars, "supplied": supplied, "error": entries["energy_error"][1]}

    def _add_history(self) -> None:
        session = self._session
        runs = {"history": session.simulation} if session.watching else {}
        if session.watching and session.ghost:
            runs["ghostHistory"] = session.ghost.simulation
        earlier, self._feeds = self._feeds, {}
        for name, simulation in runs.items():
            feed = earlier.get(name)
            if not (feed and feed.follows(simulation)):
                feed = HistoryFeed(session.scene, simulation)
            self._feeds[name] = feed
            if feed.behind:
                self._frame[name] = feed.news()

    def _add_happenings(self) -> None:
        scene, player = self._session.scene, self._session.player
        if not player.happened:
            return
        happenings: list[Happening] = [
            {
                "event": {
                    field.name: getattr(event, field.name)
                    for field in fields(event)
                    if field.name == "kind" or scene.shows(field.name)
                },
                "words": scene.announce(event),
                "loudness": scene.loudness(event),
            }
            for event in player.happened[:MOST_HAPPENINGS]
        ]
        self._frame["happened"], player.happened = happenings, []

    def _add_words(self, instant: AnyInstant) -> None:
        scene = self._session.scene
        self._send("description", scene.describe(instant.state))
        self._send("hint", scene.hint())
        self._send("actions", scene.actions(instant.state))
        self._send("checks", [] if scene.assignment.question else [*self._session.checking.results])

    def _activity(self) -> Activity:
        session = self._session
        player, simulation = session.player, session.simulation
        if session.busy or player.clock.owed or any(feed.behind for feed in self._feeds.values()):
            return "running"
        if not player.playing or player.awaits_input:
            return "stopped"
        if any(tool.is_moving for tool in self._tools):
            return "running"
        still = simulation.now is simulation.latest and simulation.model.is_still(simulation.state)
        return "resting" if still and "ghostPicture" not in self._frame else "running"

    def _status(self, activity: Activity) -> Status:
        scene, player = self._session.scene, self._session.player
        return {
            "activity": activity,
            "playing": player.playing,
            "scale": player.clock.scale,
            "slowdown": player.slowdown(),
            "replaying": player.replay is not None,
            "held": self._tools.held or scene.held,
            "selected": self._tools.selected or scene.selected,
            "camera": scene.has_camera(),
            "drawing": scene.can_draw(),
        }
