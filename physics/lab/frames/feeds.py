"""History on its way to the page's charts and event table. Each piece is sent once."""

from itertools import takewhile

from physics.lab.protocol.channels import EventRow, HistoryNews
from physics.scenes import zero_line
from physics.scenes.base import AnyScene
from physics.scenes.charts import charted_columns
from physics.simulation.stepping import AnyMoment
from physics.simulation.tables import event_row, flatten
from physics.simulation.timeline import AnySimulation

TICKS_PER_FRAME = 240  # a long history is caught up over several frames, so that none stalls


class HistoryFeed:
    def __init__(self, scene: AnyScene, simulation: AnySimulation) -> None:
        self._scene = scene
        self._simulation = simulation
        self._edition = simulation.edition
        self._zero = scene.options.potential_zero
        self._sent: AnyMoment | None = None
        self._logged = -1  # the tick up to which events have been sent

    def follows(self, simulation: AnySimulation) -> bool:
        """A moved zero changes every row, so the charts start again when it is let go."""
        scene = self._scene
        same_zero = scene.options.potential_zero == self._zero or scene.held == zero_line.HANDLE
        return same_zero and simulation is self._simulation and simulation.edition == self._edition

    @property
    def behind(self) -> bool:
        return self._sent is not self._simulation.latest

    def news(self) -> HistoryNews:
        simulation, sent = self._simulation, self._sent
        moments = []
        first = simulation.history[0].tick
        if sent and sent.tick >= first:
            first = sent.tick + 1
            if (edited := simulation.moment(sent.tick)) is not sent:
                moments.append(edited._replace(knots=()))
        last = min(first + TICKS_PER_FRAME - 1, simulation.latest.tick)
        moments += [simulation.moment(tick) for tick in range(first, last + 1)]
        self._sent = simulation.moment(last)
        news: HistoryNews = {
            "rows": [
                [time, *flatten(self._scene.sample(simulation, moment, state))]
                for moment in moments
                for time, state in (*moment.knots, (moment.time, moment.state))
            ],
            "events": self._unsent_events() if self._scene.shows("kind") else [],
        }
        if sent is None:
            news["columns"] = [
                {"name": name, "label": label, "unit": unit, "family": family}
                for family, columns in charted_columns(self._scene, simulation).items()
                for name, label, unit in columns
            ]
        return news

    def _unsent_events(self) -> list[EventRow]:
        log = reversed(self._simulation.log)
        fresh = list(takewhile(lambda entry: entry.tick > self._logged, log))
        self._logged = self._simulation.latest.tick
        return [
            {
                "time": event.time,
                "kind": self._scene.event_name(event, before.model, before.state),
                "cells": event_row(self._scene.event_columns(), event),
            }
            for tick, event in reversed(fresh)
            for before in [self._simulation.moment(tick - 1)]
        ]
