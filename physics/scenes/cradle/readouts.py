"""The numbers beside the cradle: one contact, the whole impact, and the row's constants."""

import math
from collections.abc import Iterator
from itertools import takewhile

from physics.language import joined, number, tr
from physics.models.base import TICK
from physics.models.cradle import Cradle, CradleState
from physics.models.cradle.contacts import PairContact
from physics.models.cradle.impacts import Impact, impact_speed
from physics.models.cradle.laws import true_restitution
from physics.models.cradle.materials import MATERIAL_LABELS, Sphere
from physics.models.cradle.row import Row
from physics.models.cradle.validity import AT_PIVOTS
from physics.scenes.dashboard import Readout, TableFigure
from physics.scenes.instant import Instant

MICRO = 1e6
SAME_INSTANT = 1e-9  # s
QUANTITIES = (
    (tr("Mass"), "g"),
    (tr("Young's modulus"), "GPa"),
    (tr("Poisson's ratio"), ""),
    (tr("Density"), "kg/m³"),
)
HEADER = tr("Ball"), tr("Material"), tr("Mass (g)"), "E (GPa)", "ν", tr("Density (kg/m³)")


def whereabouts(model: Cradle, state: CradleState) -> str:
    if state.lost:
        return AT_PIVOTS
    if model.is_still(state) and not state.hold:
        return tr("Nothing is moving.")
    held, angles = state.hold, state.angles
    ball = held.ball if held else angles.index(max(angles, key=abs))
    slots = {"number": ball + 1, "angle": abs(math.degrees(angles[ball]))}
    if held and angles[ball] < 0:
        return tr("Ball {number} is held {angle:.0f} degrees to the left.", **slots)
    if held:
        return tr("Ball {number} is held {angle:.0f} degrees to the right.", **slots)
    if angles[ball] < 0:
        return tr("Ball {number} is furthest out, {angle:.0f} degrees to the left.", **slots)
    return tr("Ball {number} is furthest out, {angle:.0f} degrees to the right.", **slots)


def contact_under_way(model: Cradle, instant: Instant[Cradle, CradleState]) -> PairContact | None:
    """Of several, the one that begins now, as at a row of Events, or else the strongest."""
    time = instant.time
    contacts = (event for event in instant.events() if isinstance(event, PairContact))
    # They come in the order of the ticks in which they ended.
    recent = takewhile(lambda contact: contact.end > time - TICK, contacts)
    under_way = [contact for contact in recent if contact.end > time]
    nearest = min(under_way, key=lambda contact: abs(contact.time - time), default=None)
    if nearest is None or abs(nearest.time - time) < SAME_INSTANT:
        return nearest
    forces = {pair: force for pair, (_, _, force, _) in model.pressed(instant.state)}
    return max(under_way, key=lambda contact: forces.get(contact.pair, 0.0))


def readouts(model: Cradle, impact: Impact | None, contact: PairContact | None) -> list[Readout]:
    """Without a `contact`, the impact's hardest one is shown. A touch outside it stands alone."""
    if impact and (not contact or contact in impact.contacts):
        contact = contact or impact.hardest
        speed, lasts = impact_speed(model.row, impact), impact.end - impact.start
        count = len(impact.contacts)
    elif contact:
        speed, lasts, count = contact.speed_in, contact.duration, 1
    return [
        Readout(tr("Speed of impact"), speed if contact else "–", "m/s", featured=True),
        Readout(tr("Peak force"), contact.peak_force if contact else "–", "N", 1, True),
        Readout(tr("Contact time"), MICRO * contact.duration if contact else "–", "µs", 0, True),
        Readout(tr("Peak overlap"), MICRO * contact.peak_overlap if contact else "–", "µm", 2),
        Readout(tr("Balls in that contact"), contact.balls if contact else "–"),
        Readout(tr("Whole impact"), MICRO * lasts if contact else "–", "µs", 0),
        Readout(tr("Contacts in the impact"), count if contact else "–", decimals=0),
        *_constants(model),
    ]


def _makeup(sphere: Sphere) -> list[str]:
    """Its `QUANTITIES`, which a named material leaves unsaid."""
    modulus, ratio, density = sphere.material
    values = 1e3 * sphere.mass, modulus / 1e9, ratio, density
    return [number(value, ".4g" if value < 1000 else ".0f") for value in values]


def _constants(model: Cradle) -> Iterator[Readout]:
    """The restitution where it is not what its control says, and the make-up of like balls."""
    params, row = model.params, model.row
    if params.contact_law or not params.exact_restitution:
        true = tr("set by your law") if params.contact_law else true_restitution(row.damping)
        yield Readout(tr("True restitution at 0.5 m/s"), true, decimals=4)
    if len(set(row.spheres)) == 1:
        for (label, unit), digits in zip(QUANTITIES, _makeup(row.spheres[0]), strict=True):
            yield Readout(label, joined(" ", (digits, unit)) if unit else digits)


def makeup_tables(row: Row) -> list[TableFigure]:
    """Ball by ball, unless they are all alike."""
    balls = enumerate(row.spheres, 1)
    rows = [(str(ball), MATERIAL_LABELS[each.name], *_makeup(each)) for ball, each in balls]
    return [TableFigure(tr("The balls"), HEADER, rows)] if len(set(row.spheres)) > 1 else []
