"""History on its way to the page's charts and event table. Each piece is sent once."""

from itertools import takewhile

from physics.lab.protocol.channels import EventRow, FlatColumn, HistoryNews
from physics.scenes import zero_line
from physics.scenes.base import AnyScene
from physics.simulation.stepping import AnyMoment
from physics.simulation.tables import event_row, flat_columns, flatten
from physics.simulation.timeline import AnySimulation

TICKS_PER_FRAME = 240  # a long history is caught up over several frames, so that none stalls


def _columns(scene: AnyScene, simulation: AnySimulation) -> list[FlatColumn]:
    row = 0.0, *scene.sample(simulation, simulation.now, simulation.state)
    return [
        {"name": name, "label": label, "unit": unit, "family": column.name}
        for column, value in zip(scene.chart_columns(simulation.model), row, strict=True)
        for name, label, unit in flat_columns([column], [value])
    ]


class HistoryFeed:
    def __init__(self, scene: AnyScene, simulation: AnySimulation) -> None:
        self._scene = scene
        self._simulation = simulation
        self._edition = simulation.edition
        self._zero = scene.options.potential_zero
        self._sent: AnyMoment | None = None
        self._serial = 0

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
            news["columns"] = _columns(self._scene, simulation)
        return news

    def _unsent_events(self) -> list[EventRow]:
        log, columns = reversed(self._simulation.log), self._scene.event_columns()
        fresh = list(takewhile(lambda entry: entry.serial > self._serial, log))
        if fresh:
            self._serial = fresh[0].serial
        return [
            {
                "time": event.time,
                "kind": self._scene.event_name(event, before.model, before.state),
                "cells": event_row(columns, event),
            }
            for _, tick, event in reversed(fresh)
            for before in [self._simulation.moment(tick - 1)]
        ]
