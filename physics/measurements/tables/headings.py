"""What the rows above a table say about its columns: names, units, and which track is which."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from physics.measurements.tables.cells import is_number
from physics.measurements.units import (
    FRAMES,
    METRES,
    PIXELS,
    SECONDS,
    any_unit,
    folded,
    split_heading,
)

LONGEST_NAME = 80  # characters
ROWS_SEARCHED = 12  # above the numbers; anything higher up is a title
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}  # full-width, such as （ｓ）
_UNIT_GOES_ON = re.compile(r"[(\[][^()\[\]]{0,20}$| /$")


class Quantity(Enum):
    TIME = auto()
    COUNTER = auto()  # frame or row numbers
    VERTICAL = auto()
    HORIZONTAL = auto()
    POSITION = auto()  # along whichever way the sensor points
    OTHER = auto()  # known to be neither a time nor a place
    UNKNOWN = auto()


FRAME_WORDS = "frames?|slices?|bild|image|fotogram[am]a?|quadro|кадр"
# In order of precedence: "Y Velocity" is not a height, nor "Frame time" a counter.
_WORDS = {
    Quantity.OTHER: r"[vap][xyz]?|vel\w*|speed|ac+el\w*|acc|\w*geschw\w*|beschl\w*|vitesse|rapidez"
    r"|\w*snelheid|hastighe[dt]|pr[eę]dkość|rychlost|h[ıi]z|kecepatan|скорость|\w*(速度|속도)\w*"
    r"|force|kraft|fuerza|energ\w+|momentum|impuls|angle|winkel|ángulo|theta|[θωα]\w?|temperat\w+"
    r"|loudness|volumen?|amplitude?|sound|intensi\w+|lautstärke|\w*pegel|sonore?|sonido|音量"
    r"|err\w*|uncertainty|sigma|std|sd|d[txy]|δ\w|pixel[xy]|area|perim|radius|diameter",
    Quantity.TIME: r"t|times?|timestamp|datetime|elapsed|\w*zeit(punkt|stempel)?|temps|ti?empo|hora"
    r"|heure|tid|tijd|timp|cz?as|aika|idő|zaman|waktu|время|час|χρόνος|الزمن|\w*([时時][间間刻]|시간)\w*",
    Quantity.VERTICAL: r"[yzh]|y[mc]|cy|[yz]pos|pos[yz]|heights?|altitude|verti[ck]al|\w*h(ö|oe)he"
    r"|hauteur|altura|altezza|hoogte|h(ö|ø)[jy]de?|korkeus|wysokość|výška|magasság|înălțimea?"
    r"|yükseklik|(ke)?tinggi(an)?|в[ыи]сота|ύψος|الارتفاع|\w*(高度|高さ|높이)\w*",
    Quantity.HORIZONTAL: "x|x[mc]|cx|xpos|posx|horizontal",
    Quantity.POSITION: r"d|pos|posi[tczs]\w+|dist\w*|displacement|range|depth|a[bf]stand|weg|jarak"
    r"|entfernung|ort|odległość|konum|расстояние|\w*(位置|距[离離]|거리)\w*",
    Quantity.COUNTER: f"{FRAME_WORDS}|step|index|sample|row|n|no|nr|id",
}
_PATTERNS = {kind: re.compile(folded(words)) for kind, words in _WORDS.items()}
_BODY_OR_ARTICLE = re.compile(
    r"(?<=\w)[ _][A-W](?![^\W_])|(?<=\b[xy])_?[abAB]\b|(?<=\w) [aàv](?= \w\w)"
)
_RATE = re.compile(
    r"""^\W* (?: frequen[cz]y? | (?: frame | sampl\w+ | data ) [ _]?rate | fps | bildrate
    | abtastrate | trajectories )
    (?: \W+ hz )? \W+ ([1-9]\d* (?: [.,]\d+ )?) [ ]? (?: hz | fps )? $""",
    re.I | re.M | re.X,
)


class Heading(NamedTuple):
    name: str = ""
    unit: str = ""
    track: str = ""  # such as Tracker's "mass A", written above the first of its columns


def quantity(name: str, unit: str) -> Quantity:
    if unit in SECONDS:
        return Quantity.TIME
    if unit == FRAMES:
        return Quantity.COUNTER
    if unit and unit not in METRES and unit != PIXELS:
        return Quantity.OTHER
    # What stands before a colon names the run. "mass A" and "of a ball" name no acceleration.
    own = _BODY_OR_ARTICLE.sub("", name.rpartition(":")[2])
    words = re.findall(r"[^\W\d_]+", folded(own))
    if unit:  # it is a length, so the A of "A_x (m)" is a body
        words = [word for word in words if word not in ("a", "p", "ax", "ay")]
    for kind, pattern in _PATTERNS.items():
        is_excluded = unit and kind in (Quantity.TIME, Quantity.COUNTER)
        if not is_excluded and any(map(pattern.fullmatch, words)):
            return kind
    return Quantity.UNKNOWN


def meaning(heading: str) -> Quantity:
    return quantity(*split_heading(heading))


def with_units_joined(words: list[str]) -> list[str]:
    """A unit stays with its name: "t (s)  y / m" has two cells."""
    cells: list[str] = []
    for word in words:
        starts_unit = word == "/" or (word.startswith(("(", "[")) and not is_number(word))
        if cells and (
            (starts_unit and not cells[-1].endswith((")", "]"))) or _UNIT_GOES_ON.search(cells[-1])
        ):
            cells[-1] = f"{cells[-1]} {word}".rstrip()
        else:
            cells.append(word)
    return cells


def read_headings(above: Sequence[Sequence[str]], columns: Sequence[int]) -> list[Heading]:
    """The headings of the cells numbered in `columns`, from the rows of words `above` them."""
    rows = [
        [_tidy(row[n]) if n < len(row) else "" for n in range(max(columns) + 1)]
        for row in above[-ROWS_SEARCHED:]
    ]

    def filled(row: list[str]) -> list[str]:
        return [row[n] for n in columns if row[n]]

    def names_time(row: list[str]) -> bool:
        """As a heading, and not as in "TIME_STAMP 215.8"."""
        cells = filled(row)
        return Quantity.TIME in map(meaning, cells) and 2 * sum(map(is_number, cells)) < len(cells)

    units = [""] * (max(columns) + 1)
    if rows and 2 * sum(bool(any_unit(cell)) for cell in filled(rows[-1])) > len(filled(rows[-1])):
        units = [any_unit(cell) or cell for cell in rows.pop()]
    fewest = max(1, len(columns) / 3) if len(columns) > 1 else 0
    full = [n for n, row in enumerate(rows) if len(filled(row)) > fewest]
    if not full:
        return [Heading(unit=units[n]) for n in columns]
    at = next((n for n in reversed(full) if names_time(rows[n])), full[-1])
    if any(units) and at - 1 in full and names_time(rows[at - 1]):
        at -= 1  # Logger Pro has a row of names, one of symbols and one of units

    headings, track = [], ""
    for n, cell in enumerate(rows[at]):
        track = (rows[at - 1][n] if at else "") or track
        name, unit = split_heading(cell)
        headings.append(Heading(name, unit or units[n], track))
    return [headings[n] for n in columns]


def rate_in(above: Sequence[Sequence[str]]) -> float | None:
    """Rows a second, as motion capture states them. Vicon's stand under "Trajectories"."""
    found = _RATE.search("\n".join(map(" ".join, above[:ROWS_SEARCHED])))
    return float(found[1].replace(",", ".")) if found else None


def _tidy(cell: str) -> str:
    words = " ".join(cell[:LONGEST_NAME].translate(_NARROW).split()).lstrip("#% ").strip("'")
    if not words.strip("-–—:"):  # a rule under the headings, or a dash for "no unit"
        return ""
    return re.sub(r"_\{(\w*)\}", r"\1", words)  # Tracker writes subscripts as v_{y}
