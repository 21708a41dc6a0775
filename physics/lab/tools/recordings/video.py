"""A tracked video: stepping through it, correcting its marks, trimming it and giving it a scale."""

import math
from collections.abc import Iterator, Sequence
from time import perf_counter

import numpy as np

from physics.book.measurements import Scale
from physics.errors import InputError
from physics.lab.protocol.data import EditorView, Sequel, Widget
from physics.lab.tools.data.charts import thinned
from physics.lab.tools.data.media import Video
from physics.lab.tools.recordings.editor import SHIFT_STRIDE, Editor, Pixel
from physics.lab.tools.recordings.tracking import Tracking, Wants, stored_places
from physics.language import number, tr, trc, trimmed
from physics.measurements.arrays import Floats
from physics.measurements.drop.result import DropFit
from physics.measurements.units import read_length
from physics.measurements.video.tracker import Click
from physics.scenes import shapes
from physics.scenes.shapes import Shape

SHORTEST_RULER = 3  # of the video's pixels
USUAL_RADIUS = 7  # of the canvas's
LONGEST_SKIP = 10  # frames. It plays slower if they cannot be decoded at its own pace.
NOWHERE = np.empty((0, 2))
ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
STEPS = {",": -1, ".": 1, "PageUp": -1, "PageDown": 1}
KEYS = *ARROWS, *STEPS, "Enter", "Escape", "Delete", "Backspace"
HINT = tr("Keys on the picture: arrows aim, Enter presses, comma and full stop step, Delete drops.")
PRESSES = {
    "mark": trc("A press…", "sets this frame's mark"),
    "follow": trc("A press…", "finds the ball from there"),
    "ruler": trc("A press…", "marks an end of a known length"),
}
SCALES = [
    ("diameter", trc("Scale by…", "the ball's diameter")),
    ("ruler", trc("Scale by…", "a marked length")),
]
TRIMS = {"start": tr("Start here"), "end": tr("End here"), "all": tr("Keep all")}
PREVIOUS = Widget("button", ",", tr("Previous frame"), hint="previous")
NEXT = Widget("button", ".", tr("Next frame"), hint="next")
SLIDER = Widget("slider", "frame", trc("of a video", "Frame"))
PRESSING = Widget("menu", "pressing", trc("on the video; a menu follows", "A press"))
DROP = Widget("button", "Delete", tr("Drop the mark"))
TOO_FEW_MARKS = tr("Too few frames have a mark. Keep more of the video, or mark the ball.")


class VideoEditor(Editor[Tracking]):
    frame, pressing = 0, "mark"
    aim: Pixel | None = None  # of a pointer or the arrow keys, in the video's pixels
    _began: float | None = None  # while it plays: when it would have shown the time 0

    def read_edits(self) -> None:
        assert self.shown.stored["medium"] == "video"
        self.video = video = Video.of(self.shown.stored, self.shown.edits)
        self.clip, self.places = video.marks.clip, video.marks.places
        if self._edits is None:
            self._go_to(video.first + int(np.isfinite(self.places[video.first :, 0]).argmax()))
            self.pressing = "follow" if self.source and not video.has_enough_marks() else "mark"

    def respond(self, name: str, value: str, at: Pixel, is_coarse: bool) -> Sequel:
        (_, first, last, given), frame, times = self.video, self.frame, self.clip.times
        pixel, final = self.clip.width / self.size[0], len(times) - 1
        match name:
            case "pointerdown" | "pointermove":
                self.aim = at[0] * pixel, at[1] * pixel
            case _ if name in ARROWS:
                size = self.clip.width, self.clip.height
                start = self.aim or stored_places(self.places)[frame] or np.divide(size, 2)
                step = np.multiply(ARROWS[name], (SHIFT_STRIDE if is_coarse else 1) * pixel / 2)
                self.aim = tuple((start + step).clip(0, size).tolist())
            case "pointerup" | "Enter" if self.aim:
                place, self.aim, self._began = self.aim, None, None
                return self._press(place)
            case "pointercancel" | "blur" | "Escape":
                self.aim = None
            case "Delete" | "Backspace":
                self._began = None
                self.data.edit({f"mark {frame}": None})
            case _ if name in STEPS:
                self._go_to(frame + STEPS[name])
            case "frame":
                self._go_to(int(value))
            case "play":
                self._go_to(frame if first <= frame < last else first)
                self._began = perf_counter() - times[self.frame]
            case "tick" if self._began is not None:
                due = int(np.searchsorted(times, perf_counter() - self._began, "right")) - 1
                self.frame = min(max(due, frame), frame + LONGEST_SKIP, last)
                self._began = self._began if self.frame < last else None
            case "pause":
                self._began = None
            case "pressing":
                self.pressing = value
            case "start":
                self.data.edit({"trim": [frame, last if frame < last else final]})
            case "end":
                self.data.edit({"trim": [first if frame > first else 0, frame]})
            case "all":
                self.data.edit({"trim": [0, final]})
            case "scale":
                self.pressing = "ruler" if value == "ruler" else "mark"
                self._scale(None, [] if value == "ruler" else None)
            case "length":
                metres = read_length(value.strip(), "cm") if value.strip() else None
                self._scale(metres, given["ruler"])
        return None

    def _go_to(self, frame: int) -> None:
        self.frame, self._began = min(max(frame, 0), len(self.places) - 1), None

    def _press(self, place: Pixel) -> Sequel:
        if self.pressing == "follow" and self.source:
            self.source.work = self._follow(self.source, Click(self.frame, *place))
            return "track"
        if self.pressing != "ruler":
            self.data.edit({f"mark {self.frame}": [*place]})
            return None
        ruler = self.video.given["ruler"]
        metres = None if ruler is None else self.video.given["metres"]
        ends = [*ruler, [*place]] if ruler and len(ruler) == 1 else [[*place]]
        self._scale(metres, ends)
        return "type" if len(ends) == 2 and not metres else None

    def _scale(self, metres: float | None, ends: Sequence[Sequence[float]] | None) -> None:
        if metres and ends is None:  # refused if the ball's size is not known
            self.video.marks.scale_by_diameter(metres)
        if ends and len(ends) == 2 and math.dist(*ends) < SHORTEST_RULER:
            raise InputError("The two ends of the length are at one place. Mark them again.")
        self.data.edit({"scale": Scale(metres=metres, ruler=ends)})

    def _follow(self, tracking: Tracking, click: Click) -> Iterator[Wants]:
        marks = yield from tracking.marks(click)
        pairs = enumerate(zip(*map(stored_places, (self.places, marks.places)), strict=False))
        changes = {f"mark {frame}": new for frame, (old, new) in pairs if new != old}
        if self.data.shown is self.shown:
            self.data.edit({**changes, "radius": marks.radius})
        self.pressing, self._drawn = "mark", None

    def draw(self) -> EditorView:
        analysis, is_stale = self.data.analysis, self.shown.is_pending(self.data.session.scene.name)
        fit = analysis.fit if analysis and not is_stale else None
        problem = "" if self.video.has_enough_marks() else self.shown.problem or TOO_FEW_MARKS
        return EditorView(
            self.shown.stored["file"],
            has_source=bool(self.source),
            label=tr("The video, with the ball's marks. {keys}", keys=HINT),
            hint=HINT,
            keys=KEYS,
            problem=self.refusal or problem,
            rows=self._rows(),
            shapes=self._shapes(self._modelled(fit) if isinstance(fit, DropFit) else NOWHERE),
            film=(self.clip.width, self.clip.height, self.frame, self._began is not None),
            aim=self.aim,
        )

    def _rows(self) -> list[list[Widget]]:
        (_, first, last, given), frame, times = self.video, self.frame, self.clip.times
        seconds = number(times[frame] - times[0], ".3f")
        moment = tr("Frame {frame}, {seconds} s", frame=frame, seconds=seconds)
        if math.isnan(self.places[frame, 0]):
            moment = tr("Frame {frame}, {seconds} s, no mark", frame=frame, seconds=seconds)
        scale = tr("Gravity and speeds need a scale.")
        if self.video.scale:
            scale = tr("1 pixel is {length} mm", length=number(1000 * self.video.scale, ".3g"))
        elif given["ruler"] is not None and len(given["ruler"]) < 2:
            scale = tr("Press on its two ends.")
        presses = [each for each in PRESSES.items() if self.source or each[0] != "follow"]
        way = "diameter" if given["ruler"] is None else "ruler"
        scale_by = Widget("menu", "scale", trc("a menu follows", "Scale by"), way, SCALES)
        length = trimmed(100 * given["metres"], 9) if given["metres"] else ""
        play = Widget("button", "play", tr("Play the video"), hint="play")
        pause = Widget("button", "pause", tr("Pause the video"), hint="pause")
        slider = SLIDER._replace(value=str(frame), hint=moment, most=len(times) - 1)
        kept = tr("Frames {first} to {last}", first=first, last=last)
        return [
            [play if self._began is None else pause, PREVIOUS, NEXT, slider],
            [PRESSING._replace(value=self.pressing, options=presses), DROP],
            [*(Widget("button", *each) for each in TRIMS.items()), Widget("status", "", kept)],
            [scale_by, Widget("box", "length", "cm", length), Widget("status", "", scale)],
            [Widget("swatch", "mark", tr("marks")), Widget("swatch", "fitted", tr("fitted model"))],
        ]

    def _modelled(self, fit: DropFit) -> Floats:
        """Where the fit puts the ball in each frame. Sideways it follows the marks."""
        columns = {column.name: column.values for column in self.video.table()}
        clock, marked = columns["t"], np.isfinite(columns["x"])
        if fit.height_column not in ("x", "y") or fit.time_column not in columns:
            return NOWHERE
        readings = {n: np.interp(clock, clock[marked], columns[n][marked]) for n in ("x", "y")}
        readings[fit.height_column] = fit.reading_at(columns[fit.time_column])
        places = self.video.marks.places_of(np.c_[readings["x"], readings["y"]], self.video.scale)
        places[(clock < clock[marked][0]) | (clock > clock[marked][-1])] = np.nan
        return places

    def _shapes(self, model: Floats) -> list[Shape]:
        (marks, first, last, given), zoom = self.video, self.size[0] / self.clip.width

        def drawn(places: object) -> list[Pixel]:
            rows = np.reshape(np.array(places, float), (-1, 2)) * (zoom, -zoom)
            return [(x, y) for x, y in rows[thinned(len(rows))].tolist() if not math.isnan(x + y)]

        radius = marks.radius * zoom if marks.radius else USUAL_RADIUS
        ruler, now = drawn(given["ruler"] or ()), slice(self.frame, self.frame + 1)
        role = "mark" if first <= self.frame <= last else "guide"
        return [
            shapes.line("fitted", drawn(model), width=1, opacity=0.55),
            shapes.marks("mark", drawn(self.places[first : last + 1]), "ring", 1.5),
            *(shapes.circle(role, *at, radius) for at in drawn(self.places[now])),
            *(shapes.circle("fitted", *at, radius + 5) for at in drawn(model[now])),
            shapes.line("length", ruler),
            shapes.marks("length", ruler, "ring", 4),
        ]
