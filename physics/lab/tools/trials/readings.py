"""The column for each of an instrument's readings."""

from physics.book.trials import StoredColumn
from physics.lab.tools.measuring.event_log import APEX, RELEASE
from physics.lab.tools.measuring.readings import BODY, LEVEL, QUANTITIES, Reading
from physics.language import joined, tr, verbatim
from physics.scenes.base import AnyScene


def column_of(reading: Reading) -> StoredColumn:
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


def label_of(column: StoredColumn, scene: AnyScene) -> str:
    """Such as "Speed: after Bounce 1". A reading's is not stored, so it follows the language."""
    if not (quantity := QUANTITIES.get(column.get("quantity", ""))):
        return column.get("label", "")
    places = [_place(scene, each["kind"], each["number"]) for each in column.get("places", ())]
    if not places:
        return quantity.label
    sides = {
        "before": tr("before {event}", event=places[-1]),
        "after": tr("after {event}", event=places[-1]),
    }
    places[-1] = sides.get(column.get("side", ""), places[-1])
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
