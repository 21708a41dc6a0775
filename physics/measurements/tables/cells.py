"""Numbers as spreadsheets and instruments write them, read a column at a time."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from physics.measurements.arrays import Floats, Mask
from physics.measurements.units import known_unit

LONGEST_NUMBER = 60  # characters
_SIGNS = str.maketrans("−–—‒‐‑﹣－’，．", "--------',.")
_BLANK = re.compile(r"[-.?*]*|[+-]?(nan|inf(inity)?|∞)|n[/.]?a\.?|null|none|#[\w/]+[!?]?|#+", re.I)
_NUMBER = re.compile(
    r"""(?: ' | ="? )?                                    # a spreadsheet's sign for text
    (?P<sign> [-+(]? ) [ ]?
    (?P<digits> [1-9]\d{0,2} (?: [ ',.]\d{3} )+ (?: [.,]\d+ )? | \d+ (?: [.,]\d+ | \. )? | [.,]\d+ )
    (?: (?: [eE] | [ ]?[×x*·][ ]?10\^ ) (?P<power> [-+]?\d{1,3} ) )?
    [ ]? (?P<unit> [^\W\d_]* ) (?P<end> [-)"]? )""",
    re.X,
)
_CLOCK = re.compile(
    r"""(?: (?: [^\W\d]{2,10},?[ ] )?                                     # a weekday
        \w{1,9} [-./ ]{1,2} \w{1,9} [-./, ]{1,2} \d{2,4} [T, ]{1,2} )?    # a date
    (?: (\d{1,3}) : )? (\d{1,3}) : (\d\d (?: [.,]\d+ )? )
    [ ]? (?: ([ap]) \.?[ ]?m\.? )? [ ]? (?: Z | UTC | GMT )? (?: [+-]\d\d:?\d\d )?""",
    re.X | re.I,
)
DAY = 86_400  # s
# A mark that cannot be there to group thousands: 0,5 and 1,25 and 1234,567 and 1.234,567.
_DECIMAL_MARK = re.compile(
    r"""^[-+('="]{0,2} (?= [\d.,' ]+ (?: [eE][-+]?\d+ )? [ ]? [^\W\d]{0,2} [-)"]? $ ) (?:
      (?: 0? | \d{4,} ) ([.,]) (?=\d)
    | [\d.,' ]*? ([.,]) (?: \d{1,2} | \d{4,} | \d{3}[eE][-+]?\d+ ) (?! [\d.,] )
    | \d+ (?: [' ]\d{3} )+ ([.,]) | \d+ (?: \.\d{3} )+ (,) | \d+ (?: ,\d{3} )+ (\.) )""",
    re.X,
)
MARK_SAMPLE = 2_000  # cells of a column that are asked for its decimal mark


class Numbers(NamedTuple):
    values: Floats  # NaN where there is no number
    words: Mask  # the cells that are neither a number nor blank
    unit: str  # written in the cells themselves, as in "1.2 m"
    with_unit: list[int]  # those cells
    grouped: str  # a cell such as 1,017 whose mark could only be judged from its neighbours


def is_number(cell: str) -> bool:
    return any(_read(cell, mark) is not None for mark in ".,")


def decimal_mark(cells: Sequence[str]) -> str:
    """ "." or ",", or "" if no cell shows which of them marks decimals."""
    votes: Counter[str] = Counter()
    for cell in cells[:: len(cells) // MARK_SAMPLE + 1]:
        if len(cell) <= LONGEST_NUMBER and (found := _DECIMAL_MARK.match(cell.translate(_SIGNS))):
            votes[found[found.lastindex or 0]] += 1
    return votes.most_common(1)[0][0] if votes else ""


def read_numbers(cells: Sequence[str], mark: str, table_mark: str) -> Numbers:
    """Read a column whose own decimal `mark`, and that of the other columns, may be unknown."""
    grouped = ""
    if not mark:
        # Every mark here has three digits after it. Beside 983, 1,017 is a thousand and more.
        marked = next((cell for cell in cells if re.fullmatch(r"-?\d+[.,]\d{3}", cell)), "")
        hundreds = any(re.fullmatch(r"-?\d{3}", cell) for cell in cells)
        mark = marked[-4] if marked else table_mark or "."
        if marked and (hundreds or table_mark not in ("", mark)):
            grouped, mark = marked, "." if mark == "," else ","

    values = [math.nan] * len(cells)
    words = np.zeros(len(cells), dtype=bool)
    units: dict[int, str] = {}
    for row, cell in enumerate(cells):
        if not cell:
            continue
        try:
            if mark == "." or "." not in cell:
                values[row] = float(cell if mark == "." else cell.replace(",", "."))
                continue
        except ValueError:
            pass
        if found := _read(cell, mark):
            values[row] = found[0]
            if found[1]:
                units[row] = found[1]
        else:
            words[row] = not _BLANK.fullmatch(cell.translate(_SIGNS))

    numbers = np.array(values)
    numbers[np.isinf(numbers)] = math.nan
    unit = Counter(units.values()).most_common(1)[0][0] if units else ""
    if clocked := [row for row in units if ":" in cells[row]]:  # it may pass midnight
        numbers[clocked] = np.unwrap(numbers[clocked], period=DAY)
    strays = [row for row, found_unit in units.items() if found_unit != unit]
    numbers[strays], words[strays] = math.nan, True
    return Numbers(numbers, words, unit, list(units), grouped)


def _read(cell: str, mark: str) -> tuple[float, str] | None:
    """A cell's number and the unit written after it."""
    if len(cell) > LONGEST_NUMBER:
        return None
    cell = cell.translate(_SIGNS)
    if ":" in cell:
        return _read_clock(cell)
    found = _NUMBER.fullmatch(cell)
    if not found or (found["sign"] == "(") != (found["end"] == ")"):
        return None
    if not (unit := known_unit(found["unit"])) and found["unit"]:
        return None
    digits, other = found["digits"], "," if mark == "." else "."
    if re.fullmatch(rf"[1-9]\d{{0,2}}([ '{other}]\d{{3}})+([{mark}]\d+)?", digits):
        digits = re.sub(f"[ '{other}]", "", digits)
    sign = "-" if {found["sign"], found["end"]} & {"-", "("} else ""  # -2 may be (2) or 2-
    try:
        return float(f"{sign}{digits.replace(',', '.')}e{found['power'] or 0}"), unit
    except ValueError:
        return None


def _read_clock(cell: str) -> tuple[float, str] | None:
    """Seconds from a stopwatch's 01:02.5, or since midnight from a clock's 10:15:02.5.

    No drop lasts a day, so a date before it is passed over, whichever way it is spelled.
    """
    if not (found := _CLOCK.fullmatch(cell)):
        return None
    hours, minutes, seconds, half = found.groups("0")
    whole_hours = int(hours) if half == "0" else int(hours) % 12 + 12 * (half in "pP")
    return (whole_hours * 60 + int(minutes)) * 60 + float(seconds.replace(",", ".")), "s"
