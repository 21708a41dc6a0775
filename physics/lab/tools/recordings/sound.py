"""A sound's waveform, and its clicks, which can be added, moved and dropped."""

import math

import numpy as np

from physics.lab.protocol.data import EditorView, Sequel, Widget
from physics.lab.tools.data.media import FEWEST_CLICKS, click_key, clicks_of
from physics.lab.tools.recordings.editor import SHIFT_STRIDE, Editor, Pixel
from physics.language import tr, trn, verbatim
from physics.measurements.sound.clicks import find_clicks
from physics.measurements.sound.samples import Sound
from physics.scenes import shapes
from physics.scenes.shapes import Box, Shape

# Pixels
MOUSE_REACH, FINGER_REACH = 6, 16  # from a click, within which a press takes it
DRAG = 3  # past which a press is a drag
MARGIN = 18  # above the waveform for the clicks' numbers, and below it for the times
TICK_SPACING, NUMBER_WIDTH = 70, 16

CLOSEST, ZOOM = 0.05, 2.5  # s across the canvas, at the least; the factor of one step
SCROLL_STEPS = 20  # of the slider, to a canvas's width
KEYS = "ArrowLeft ArrowRight ArrowUp ArrowDown Enter Delete Backspace + = -"
# Translators: a click is the sound of one impact, not a press of the mouse.
HINT = tr(
    "Press on the waveform to add a click, and drag one to move it. Keys: ← → choose a click, "
    "↑ ↓ move it, Enter adds one after it, Delete drops it, + − zoom."
)


class SoundEditor(Editor[Sound]):
    chosen: float | None = None  # the time of a click
    start, span = 0.0, math.inf  # s, at the left edge and across the canvas
    _press: tuple[float, float | None] = 0, None  # its time, and that of the click that it took

    def read_edits(self) -> None:
        assert self.shown.stored["medium"] == "sound"
        self.duration = self.shown.stored["duration"]
        self.span = min(self.span, self.duration)
        self.kept = clicks_of(self.shown.stored, self.shown.edits)
        self.clicks = self.kept  # as drawn: a move is not kept until it ends
        self.chosen = self.chosen if self.chosen in self.kept else None

    def respond(self, name: str, value: str, at: Pixel, is_coarse: bool) -> Sequel:
        pixel, chosen = self.span / self.size[0], self.chosen
        time, (pressed, taken) = self.start + at[0] * pixel, self._press
        earlier = [each for each in self.clicks if chosen is None or each < chosen]
        later = [each for each in self.clicks if chosen is None or each > chosen]
        match name:
            case "pointerdown":
                reach = (FINGER_REACH if is_coarse else MOUSE_REACH) * pixel
                near = (each for each in self.clicks if abs(each - time) < reach)
                self.chosen = min(near, key=lambda each: abs(each - time), default=None)
                self._press = time, self.chosen
            case "pointermove" if self.clicks != self.kept or abs(time - pressed) > DRAG * pixel:
                self._move(chosen, time if taken is None else taken + time - pressed)
            case "pointerup" | "keyup" | "blur":
                if name == "pointerup" and chosen is None:
                    self._move(None, time)
                self._keep(self.clicks)
            case "pointercancel":  # the finger scrolls the page instead
                self.clicks, self.chosen = self.kept, None
            case "ArrowLeft":
                self._choose(max(earlier, default=chosen))
            case "ArrowRight":
                self._choose(min(later, default=chosen))
            case "ArrowUp" | "ArrowDown" if chosen is not None:
                step = (SHIFT_STRIDE if is_coarse else 1) * pixel
                self._move(chosen, chosen + (step if name == "ArrowUp" else -step))
            case "Enter":
                before = self.start if chosen is None else chosen
                after = min((t for t in later if t > before), default=self.start + self.span)
                self._move(None, (before + after) / 2)
            case "Delete" | "Backspace" if chosen is not None:
                self._choose(min(later or earlier[-1:], default=None))
                self._keep(earlier + later)
            case "+" | "=" | "-":
                self._zoom_by(ZOOM if name == "-" else 1 / ZOOM)
            case "scroll":
                self.start = min(int(value) * self.span / SCROLL_STEPS, self.duration - self.span)
            case "find" if self.source:
                self._keep(find_clicks(self.source))
        return None

    def _zoom_by(self, factor: float) -> None:
        middle = self.start + self.span / 2 if self.chosen is None else self.chosen
        self.span = min(max(self.span * factor, CLOSEST), self.duration)
        self.start = min(max(middle - self.span / 2, 0), self.duration - self.span)

    def _choose(self, time: float | None) -> None:
        self.chosen = time
        if time is not None and not 0 <= time - self.start <= self.span:
            self._zoom_by(1)

    def _move(self, old: float | None, time: float) -> None:
        placed = math.floor(1e6 * min(max(time, 0), self.duration)) / 1e6  # as the book keeps it
        self.clicks = sorted({placed, *(each for each in self.clicks if each != old)})
        self._choose(placed)

    def _keep(self, clicks: list[float]) -> None:
        old, new = {*map(click_key, self.kept)}, {*map(click_key, clicks)}
        if old != new:
            self.data.edit({key: key in new for key in sorted(old ^ new)})

    def draw(self) -> EditorView:
        steps = math.ceil(SCROLL_STEPS * (self.duration / self.span - 1))
        place = str(round(SCROLL_STEPS * self.start / self.span))
        buttons = [
            Widget("button", "+", tr("Zoom in")),
            Widget("button", "-", tr("Zoom out")),
            Widget("idle" if self.chosen is None else "button", "Delete", tr("Drop the click")),
            *([Widget("button", "find", tr("Find the clicks again"))] if self.source else []),
            Widget("status", "", self._count()),
        ]
        slider = Widget("slider", "scroll", tr("Part shown"), place, most=steps)
        too_few = self.shown.problem or tr("A restitution needs at least three clicks.")
        return EditorView(
            self.shown.stored["file"],
            has_source=bool(self.source),
            label=tr("Waveform. {hint}", hint=HINT),
            hint=HINT,
            keys=KEYS.split(),
            problem=self.refusal or (too_few if len(self.kept) < FEWEST_CLICKS else ""),
            rows=[[slider], buttons] if steps else [buttons],
            shapes=[*self._waveform(), *self._marks()],
        )

    def _count(self) -> str:
        if self.chosen is None:
            return trn("{count} click", "{count} clicks", len(self.clicks))
        return trn(
            "{count} click; number {number} is at {time} s",
            "{count} clicks; number {number} is at {time} s",
            len(self.clicks),
            number=self.clicks.index(self.chosen) + 1,
            time=verbatim("{time:.4f}", time=self.chosen),
        )

    def _across(self, time: float) -> float:
        return (time - self.start) / self.span * self.size[0]

    def _waveform(self) -> list[Shape]:
        (width, height), end = self.size, self.start + self.span
        outline = self.source.outline(self.start, end, width) if self.source else [0] * width
        # The root lets the last, faint clicks show beside the first.
        halves = np.maximum(np.sqrt(outline) * (height / 2 - MARGIN), 0.5)
        upper, lower = ([*enumerate((side - height / 2).tolist())] for side in (halves, -halves))
        drawn = [shapes.polygon("axis", upper + lower[::-1])]
        step = shapes.round_step_above(self.span * TICK_SPACING / width)
        for time in shapes.round_numbers(self.start, end, step):
            if NUMBER_WIDTH < (x := self._across(time)) < width - NUMBER_WIDTH:
                drawn.append(shapes.line("axis", [(x, MARGIN - height), (x, MARGIN - height - 4)]))
                drawn.append(shapes.text("axis", x, 7 - height, verbatim("{t:.6g} s", t=time)))
        return drawn

    def _marks(self) -> list[Shape]:
        drawn: list[Shape] = []
        top, bottom, numbered = 2 - MARGIN, MARGIN - self.size[1], -math.inf
        for number, time in enumerate(self.clicks, 1):
            x = self._across(time)
            drawn.append(shapes.line("handle", [(x, top), (x, bottom)]))
            if x - numbered >= NUMBER_WIDTH:
                drawn.append(shapes.text("handle", numbered := x, -MARGIN / 2, str(number)))
            if time == self.chosen:
                corners = Box(x - 5, bottom, x + 5, top).corners
                drawn.append(shapes.line("push", [*corners, corners[0]]))
        return drawn
