"""A <contact-lab> element as an author asks for it: checked, with its poster and its height."""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from physics import locales
from physics.language import ENGLISH, Language
from physics.pictures.markup import escape
from physics.pictures.svg import draw_setup, run_to
from physics.scenes import DEFAULT_SCENE, scene_type
from physics.scenes.charts import find_chart
from physics.setups.assignments import EXTRA_CONTROLS, control_names, names_in, read_names
from physics.setups.cues import UNTIL, Cues, read_cues, split_cues, stop_time
from physics.setups.links import PAGE_KEYS, PAGE_SPECS, link_of, on_top, require_link_keys
from physics.setups.setup import Setup

# Pixels, for the shell too. The stage takes up the slack, so these need only be enough.
HEIGHTS = {"question": 100, "stage": 360, "bar": 40, "control": 40, "featured": 160, "chart": 270}
TALL_CONTROLS = {"presets": 80, "readouts": 200}

# A site that names no colour scheme is light, yet a poster in it would follow the reader's system.
# Any rule of the site's own outweighs this one.
LIGHT_BY_DEFAULT = (
    '<style>:where(html:not(:has(meta[name="color-scheme"]))){color-scheme:light}</style>'
)


def _page_key(key: str, value: object, setup: Setup) -> str:
    if spec := PAGE_SPECS.get(key):
        return spec.write(spec.read(key, value))
    if key == "controls":
        offered = [*EXTRA_CONTROLS, *control_names(setup.scene)]
        return ",".join(read_names(key, value, offered, setup.scene)) or "none"
    if key == "charts":
        scene, _ = run_to(setup, 0)
        return ",".join(name for name in names_in(value) if find_chart(scene, name)) or "none"
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def _values(scene: str, keys: Mapping[str, object]) -> dict[str, object]:
    """Those of the set-up."""
    values = {key: value for key, value in split_cues(keys)[1].items() if key not in PAGE_KEYS}
    require_link_keys(scene, values)
    return values


def start_tag(name: str, attributes: Mapping[str, str]) -> str:
    written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
    return f"<{name}{written}>"


class Embed(NamedTuple):
    setup: Setup
    page: Mapping[str, str]  # by `PAGE_KEYS`
    cues: Cues
    site_lang: str = "en"

    @classmethod
    def from_keys(cls, keys: Mapping[str, object]) -> "Embed":
        """Refuses whatever the element would complain of to a reader."""
        scene = scene_type(keys.get("scene", DEFAULT_SCENE)).name
        setup = Setup.from_link(scene, {**_values(scene, keys), "controls": keys.get("controls")})
        return cls(setup, {}, {})._with_keys(keys)

    def _with_keys(self, keys: Mapping[str, object]) -> "Embed":
        """Those that are no part of the set-up. An `until` whose event never comes is refused."""
        setup, (cues, _) = self.setup, split_cues(keys)
        own = (key for key in PAGE_KEYS if key != "scene" and keys.get(key) is not None)
        page = {key: _page_key(key, keys[key], setup) for key in own}
        start = float(page.get("t", 0))
        read = read_cues(setup, {**self.cues, **cues}, start if UNTIL in cues else 0)
        if UNTIL in cues:
            stop_time(setup, read, start)
        return self._replace(page=page, cues=read)

    @classmethod
    def from_markup(cls, keys: Mapping[str, str | None], site_lang: str = "en") -> "Embed":
        """A key with no value is a switch that is on."""
        values = {key: "1" if each is None else each for key, each in keys.items()}
        return cls.from_keys(values)._replace(site_lang=site_lang)

    def check_link(self, query: str) -> None:
        """Refuses a link in the prose, such as "x=-2&paused=0", that this figure cannot follow."""
        keys = {}
        for pair in filter(None, query.split("&")):
            key, equals, value = pair.partition("=")
            keys[unquote(key).strip().lower()] = unquote(value) if equals else "1"
        if "scene" in keys:
            Embed.from_keys(keys)
        else:
            setup = on_top(self.setup, _values(self.setup.scene, keys))
            written = self.page if PAGE_SPECS["reset"].read("reset", keys.get("reset", 0)) else {}
            self._replace(setup=setup)._with_keys({"t": written.get("t"), **keys})

    @property
    def charts(self) -> list[str]:
        return names_in(self.page.get("charts", ""))

    def height(self) -> int:
        """To keep free, so that the text does not move when the figure starts."""
        bare = self.page.get("bare") == "1"
        chosen = self.page.get("controls", self.setup.assignment.controls)
        if chosen is not None:
            controls = sum(TALL_CONTROLS.get(name, HEIGHTS["control"]) for name in names_in(chosen))
        else:
            controls = 0 if bare else HEIGHTS["featured"]
        charts = HEIGHTS["chart"] * len(self.charts)
        bar = 0 if bare else HEIGHTS["bar"]
        question = HEIGHTS["question"] if self.setup.assignment.question else 0
        return question + HEIGHTS["stage"] + bar + controls + charts

    def language(self) -> Language:
        """Its own, else the site's, as far as there is a catalogue for them."""
        own = locales.nearest(self.page.get("lang", ""))
        return own or locales.nearest(self.site_lang) or ENGLISH

    def poster(self, theme: str | None = None) -> str:
        time, theme = self.page.get("t", 0), theme or self.page.get("theme")
        return draw_setup(
            self.setup, time, self.cues, self.charts, theme=theme, language=self.language()
        )

    def description(self) -> str:
        scene, instant = run_to(self.setup, float(self.page.get("t", 0)), self.cues)
        return str(self.language().say(scene.describe(instant.state)))

    def attributes(self) -> dict[str, str]:
        """Of the element."""
        values = link_of(self.setup)["values"]
        style = f"display:block;min-height:{self.height()}px"
        return {"scene": self.setup.scene, **values, **self.cues, **self.page, "style": style}

    def poster_attributes(self, alt: str = "") -> dict[str, str]:
        """Of the <img> in it. In a box of any shape, the picture lies where the canvas's will."""
        height = self.height() if self.charts else HEIGHTS["stage"]
        style = f"display:block;width:100%;height:{height}px;object-fit:fill"
        return {"alt": alt or self.description(), "style": style}


def poster_name(svg: str, suffix: str = ".svg") -> str:
    """It comes from the content, so that no cache ever shows another set-up's picture."""
    return f"contact-lab-{sha256(svg.encode()).hexdigest()[:16]}{suffix}"


def write_poster(svg: str, directory: Path) -> str:
    """Gives the file's name."""
    directory.mkdir(parents=True, exist_ok=True)
    (directory / poster_name(svg)).write_text(svg, "utf-8")
    return poster_name(svg)
