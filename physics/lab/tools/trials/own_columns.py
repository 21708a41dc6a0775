"""The columns that a student adds: of readings, of typed values, and from formulas."""

import math
from collections.abc import Sequence
from contextlib import suppress

from physics.book.trials import LARGEST_RESULT, StoredColumn
from physics.errors import InputError, quote
from physics.lab.protocol.trials import ColumnKind
from physics.lab.tools.measuring.event_log import APEX, RELEASE
from physics.lab.tools.measuring.readings import BODY, LEVEL, QUANTITIES, Reading
from physics.lab.tools.trials.columns import TrialColumn
from physics.lab.tools.trials.formulas import evaluate, read_formula
from physics.lab.tools.trials.symbols import free_symbol, is_symbol
from physics.language import joined, tr, verbatim
from physics.scenes.base import AnyScene

LONGEST_LABEL = 40  # characters, and of a unit too

Cells = Sequence[float | None]


def new_column(
    label: str, unit: str, formula: str, columns: Sequence[TrialColumn], in_use: Sequence[str]
) -> StoredColumn:
    """From what was typed. A formula may start with the name, as in "g = 2h/t^2".

    It can take the symbol of any of `columns` but those `in_use`.
    """
    named, _, formula = formula.rpartition("=")
    label, unit, formula = (" ".join(each.split()) for each in (label or named, unit, formula))
    if not (label or formula):
        raise InputError("a column needs a name or a formula")
    if max(len(label), len(unit)) > LONGEST_LABEL:
        raise InputError("a name or a unit has at most {most} characters", most=LONGEST_LABEL)
    if label in in_use:
        raise InputError("another column is called {name}; choose another name", name=quote(label))
    symbol = label and next(filter(is_symbol, [label, label[:1], "c"]))
    column = StoredColumn(position=0, symbol=symbol, unit=unit, label=label)
    if not formula:
        return column
    by_symbol = {each.symbol: each for each in columns if each.symbol}
    try:
        _, used = read_formula(formula, by_symbol)
    except InputError as refusal:
        # The reader's own refusals speak of the track, and list every function.
        usual = (s for s, c in by_symbol.items() if s in in_use or (c.featured and not c.spare))
        refusal.slots["known"] = ", ".join(usual)
        reason = refusal.with_labels({"track": tr("Column")})
        raise InputError(joined("", [reason])) from None
    column["formula"], column["uses"] = formula, {each: by_symbol[each].name for each in used}
    worked_out = evaluate(column, columns)
    if all(map(math.isnan, worked_out.values)):
        raise InputError("the formula {formula} has no value in any row", formula=quote(formula))
    column["unit"] = unit or worked_out.unit
    return column


def reading_column(reading: Reading) -> StoredColumn:
    _, symbol, unit = QUANTITIES[reading.quantity]
    bodies = [str(number) for kind, number in reading.places if kind == BODY]
    return {
        "position": 0,
        "symbol": symbol + "".join(bodies[:1]) + "'" * (reading.side == "after"),
        "unit": unit,
        "quantity": reading.quantity,
        "places": [{"kind": kind, "number": number} for kind, number in reading.places],
        "side": reading.side,
    }


def _label(column: StoredColumn, scene: AnyScene) -> str:
    """Such as "Speed: after Bounce 1". A reading's is not stored, so it follows the language."""
    if not (quantity := QUANTITIES.get(column.get("quantity", ""))):
        return column.get("label", "")
    places = [_place(scene, each["kind"], each["number"]) for each in column.get("places", ())]
    if not places:
        return quantity.label
    before, after = tr("before {event}", event=places[-1]), tr("after {event}", event=places[-1])
    places[-1] = {"before": before, "after": after}.get(column.get("side", ""), places[-1])
    between = " → " if column["quantity"] in ("tape", "stopwatch") else ", "
    return tr("{quantity}: {place}", quantity=quantity.label, place=joined(between, places))


def _place(scene: AnyScene, kind: str, number: int) -> str:
    if kind == BODY:
        return scene.body_name(number - 1)
    if kind == LEVEL:
        return tr("Zero of energy") if number else tr("Zero height")
    if kind == RELEASE:
        return tr("Release")
    name = {**dict(scene.event_names), APEX: tr("Apex")}.get(kind, kind)
    return verbatim("{name} {number}", name=name, number=number)


def own_column(
    name: str, stored: StoredColumn, scene: AnyScene, cells: Cells, earlier: Sequence[TrialColumn]
) -> TrialColumn:
    if formula := stored.get("formula", ""):
        with suppress(InputError):  # only a damaged book has such a formula
            cells = evaluate(stored, earlier).values
    sound = (each if each is None or abs(each) < LARGEST_RESULT else None for each in cells)
    entries = [each if each is None else round(float(each), 50) for each in sound]
    # Two books that were merged may each have given one symbol to a column of its own.
    symbol = stored["symbol"] and free_symbol(stored["symbol"], {c.symbol for c in earlier})
    # Of one body among several, it is the velocity that is wanted, and not where it was read.
    of_body = any(place["kind"] == BODY for place in stored.get("places", ()))
    aside = of_body and stored.get("quantity") in ("time", "position", "x", "y")
    kind: ColumnKind = "formula" if formula else "entered"
    label, unit = _label(stored, scene), stored["unit"]
    return TrialColumn(kind, name, label, unit, entries, not aside, symbol=symbol, formula=formula)
