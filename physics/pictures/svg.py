"""One instant of a scene as an SVG document."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, cast

from physics import locales
from physics.errors import InputError, quote
from physics.language import ENGLISH, Language, tr, trimmed, verbatim
from physics.models.base import TICKS_PER_SECOND, AnyModel
from physics.parameters.specs import Number
from physics.pictures.cards import lay_out
from physics.pictures.charts import chart_bands
from physics.pictures.energy import energy_band
from physics.pictures.looks import FONT, FONT_SIZE, GHOST_OPACITY, LOOKS, WEIGHT, Theme, text_width
from physics.pictures.markup import escape, svg_number, tag
from physics.pictures.painter import Painter
from physics.pictures.plots import Band
from physics.scenes.base import AnyScene
from physics.scenes.disclosure import open_scene
from physics.scenes.instant import AnyInstant, GhostInstant, Instant
from physics.scenes.shapes import Box, Overlaid
from physics.setups.assignments import names_in
from physics.setups.cues import ghost_label, ghost_of, read_cues, split_cues, stop_time
from physics.setups.links import THEME
from physics.setups.setup import Setup
from physics.simulation.timeline import AnySimulation, Simulation

TIME = Number("Time", "Since the release.", unit="s", low=0, high=10_000)
SIDE = Number("Size", "The picture's width or height.", unit="px", low=16, high=10_000)
USUAL_WIDTH, USUAL_HEIGHT = 720, 400  # px; a picture of no stated size fits inside these
MARGIN, ROW = 12, 18  # px, of the words over the picture
SAME_TIME = 1e-11  # s; 0.1 s is 12 whole ticks, though 0.1 is inexact


def _size(size: object, view: Box, has_charts: bool) -> tuple[float, float]:
    if size is None:
        wide, high = view.right - view.left, view.top - view.bottom
        scale = min(USUAL_WIDTH / wide, USUAL_HEIGHT / high)
        return USUAL_WIDTH if has_charts else round(scale * wide), round(scale * high)
    if not isinstance(size, tuple | list) or len(size) != 2:
        raise InputError("size must be a width and a height, not {value}", value=quote(size))
    width, height = (SIDE.read("size", side) or 0.0 for side in size)
    return width, height


def _wrap(text: str, width: float) -> list[str]:
    lines: list[str] = []
    for word in text.split(" ") if text else ():
        if lines and FONT_SIZE * text_width(f"{lines[-1]} {word}") <= width - 2 * MARGIN:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def draw(
    scene: AnyScene,
    instant: AnyInstant,
    overlay: Sequence[Overlaid] = (),
    *,
    theme: object = None,
    size: object = None,
    timed: bool = True,
    energy: bool = False,
    charts: Sequence[str] = (),
    ends_here: bool = False,
    language: Language = ENGLISH,
) -> str:
    """With the caption, which may state a magnification, and if it is `timed`, with the time.
    The `energy` bars, unless the scene has them off, and the `charts` each add a band below."""
    view, ghost = scene.view(), instant.ghost
    width, height = _size(size, view, bool(charts))
    colours = None if theme is None else cast(Theme, THEME.read("theme", theme))
    painter = Painter(colours, language, view, (width, height))
    layers = [painter.background(None, "stage"), painter.paint(scene.backdrop())]
    if ghost:
        bodies = painter.paint(scene.bodies(ghost.simulation.model, ghost.state))
        layers.append(tag("g", bodies, opacity=GHOST_OPACITY))
    ink, label = painter.ink, partial(painter.words, look=LOOKS["label"])
    laid_out = lay_out(overlay, view, (width / ink, height / ink), language)
    layers.append(painter.paint([*scene.picture(instant), *scene.foreground(instant), *laid_out]))

    clock = verbatim("t = {time} s", time=trimmed(instant.time, 6))
    notes: list[str] = [clock] if timed else []
    if ghost:
        notes += _wrap(language.say(tr("Ghost: {label}", label=ghost.label)), width / ink)
    for row, note in enumerate(notes, 1):
        layers.append(label(note, MARGIN * ink, row * ROW * ink, "left"))
    for row, words in enumerate(_wrap(language.say(scene.caption(instant)), width / ink), 1):
        layers.append(label(words, width / 2, (len(notes) + row) * ROW * ink, "center"))
    stack = scene.energy_stack(instant.state) if energy else None
    bands = [energy_band(painter, stack)] if stack else []
    bands += chart_bands(painter, scene, instant, charts, ends_here) if charts else ()
    title = verbatim("{title}, {clock}", title=scene.title, clock=clock)
    return _finish(painter, title, scene.describe(instant.state), ("".join(layers), height), bands)


def _finish(
    painter: Painter, title: str, description: str, top: Band, bands: Iterable[Band]
) -> str:
    body, height = top
    for band, depth in bands:
        paper = painter.background(0, "stage")
        body += tag("g", paper + band, transform=f"translate(0 {svg_number(height)})")
        height += round(depth)
    return painter.finish(
        title,
        description,
        body,
        width=painter.width,
        height=height,
        viewBox=f"0 0 {svg_number(painter.width)} {svg_number(height)}",
        fill="none",
        stroke_linecap="round",
        stroke_linejoin="round",
        font_family=escape(FONT),
        font_size=FONT_SIZE * painter.ink,
        font_weight=WEIGHT,
    )


def draw_charts(
    scene: AnyScene, instant: AnyInstant, charts: Sequence[str], ends_here: bool, language: Language
) -> list[str]:
    """For paper. Each is a picture of its own, so that a page can break between them."""
    painter = Painter("light", language, scene.view(), (USUAL_WIDTH, USUAL_HEIGHT))
    bands = chart_bands(painter, scene, instant, charts, ends_here)
    return [_finish(painter, scene.title, "", ("", 0), [band]) for band in bands]


def _run(model: AnyModel, time: float) -> tuple[AnySimulation, object]:
    simulation: AnySimulation = Simulation(model)
    simulation.run_to(int((time + SAME_TIME) * TICKS_PER_SECOND))
    now = simulation.now
    state, offset = now.state, time - now.time
    if offset > SAME_TIME:
        step = now.step()
        state = now.state_at(offset, step)
        simulation.commit(step)  # for the events of this tick
        simulation.seek(now.tick)
    return simulation, state


def run_to(
    setup: Setup, time: float, cues: Mapping[str, object] | None = None
) -> tuple[AnyScene, AnyInstant]:
    """The scene as the page shows it when paused `time` seconds after the release, or else where
    the `cues` pause it next."""
    cues, beside = read_cues(setup, cues or {}, time), None
    time = stop_time(setup, cues, time)
    if ghost := ghost_of(setup, cues):
        model = setup._replace(params=ghost).model()
        beside = GhostInstant(*_run(model, time), ghost_label(ghost, setup))
    simulation, state = _run(setup.model(), time)
    scene = open_scene(setup.scene, simulation, setup.options, setup.assignment)
    events = partial(simulation.events_until, time + SAME_TIME)
    return scene, Instant(time, state, events, ghost=beside)


def draw_setup(
    setup: Setup, time: object, cues: Mapping[str, object], charts: object = (), **options: Any
) -> str:
    """`options` are those of `draw`."""
    start = TIME.read("time", time) or 0.0
    scene, instant = run_to(setup, start, cues)
    options |= {"charts": names_in(charts), "ends_here": instant.time > start}
    return draw(scene, instant, timed=instant.time > 0, **options)


def picture(
    scene: str,
    time: float = 0,
    *,
    preset: str | None = None,
    theme: Theme | None = None,
    size: tuple[float, float] | None = None,
    energy: bool = False,
    charts: str | Sequence[str] = (),
    lang: str = "en",
    **values: object,
) -> str:
    """`scene` at `time` seconds after its release, as SVG text.

    `values` are parameters and view options, on top of the `preset` if one is named, and a
    link's `until` and `ghost_NAME`. With no `theme`, a browser shows it light or dark as the
    reader prefers. `size` is in pixels. Below that come the energy bars, with `energy`, and the
    `charts`, named as in a link.
    Its words are in the language `lang`, such as "de".
    """
    cues, values = split_cues(values)
    setup, language = Setup.from_link(scene, {**values, "preset": preset}), locales.require(lang)
    return draw_setup(
        setup, time, cues, charts, theme=theme, size=size, energy=energy, language=language
    )
