"""The numbers beside the cradle: one contact, the whole impact, and the row's constants."""

from itertools import takewhile

from physics.language import tr
from physics.models.base import TICK
from physics.models.cradle import Cradle, CradleState
from physics.models.cradle.contacts import PairContact
from physics.models.cradle.impacts import Impact, impact_speed
from physics.models.cradle.laws import true_restitution
from physics.models.cradle.row import Row
from physics.scenes.cradle.makeup import makeup_readouts
from physics.scenes.dashboard import Readout
from physics.scenes.instant import Instant

MICRO = 1e6
SAME_INSTANT = 1e-9  # s
UNKNOWN = "–"


def whereabouts(ball: int, degrees: float, held: bool) -> str:
    slots = {"number": ball + 1, "angle": abs(degrees)}
    if held and degrees < 0:
        return tr("Ball {number} is held {angle:.0f} degrees to the left.", **slots)
    if held:
        return tr("Ball {number} is held {angle:.0f} degrees to the right.", **slots)
    if degrees < 0:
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


def impact_readouts(row: Row, impact: Impact | None, contact: PairContact | None) -> list[Readout]:
    """Without a `contact`, the impact's hardest one is shown. A touch outside it stands alone."""
    if impact and (not contact or contact in impact.contacts):
        contact = contact or impact.hardest
        speed, lasts = impact_speed(row, impact), impact.end - impact.start
        count = len(impact.contacts)
    elif contact:
        speed, lasts, count = contact.speed_in, contact.duration, 1
    return [
        Readout(tr("Speed of impact"), speed if contact else UNKNOWN, "m/s", featured=True),
        Readout(tr("Peak force"), contact.peak_force if contact else UNKNOWN, "N", 1, True),
        Readout(
            tr("Contact time"), MICRO * contact.duration if contact else UNKNOWN, "µs", 0, True
        ),
        Readout(tr("Peak overlap"), MICRO * contact.peak_overlap if contact else UNKNOWN, "µm", 2),
        Readout(tr("Balls in that contact"), contact.balls if contact else UNKNOWN),
        Readout(tr("Whole impact"), MICRO * lasts if contact else UNKNOWN, "µs", 0),
        Readout(tr("Contacts in the impact"), count if contact else UNKNOWN, decimals=0),
    ]


def constant_readouts(model: Cradle) -> list[Readout]:
    """The restitution is among them only where it is not what its control says."""
    params, readouts = model.params, makeup_readouts(model.row)
    if params.exact_restitution and not params.contact_law:
        return readouts
    true = tr("set by your law") if params.contact_law else true_restitution(model.row.damping)
    return [Readout(tr("True restitution at 0.5 m/s"), true, decimals=4), *readouts]
