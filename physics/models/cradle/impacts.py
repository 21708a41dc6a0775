"""Which contacts make up the latest impact: the clack, and not the faint touches that follow it.

After the first swing the balls hang a little apart, so one clack is a run of separate contacts, and
the pauses between them grow as the row slows down. No fixed time can tell them from the pause
between two clacks, but the pendulum can. Two balls that are closing meet within a quarter period.
Two that are not must first be turned round by gravity, and that takes longer. So an impact goes on
while its contacts follow each other within a quarter period.

Over a pause of φ radians of the swing, gravity takes the share 1 - cos φ of a leaving ball's speed.
A contact that changes less than that is not worth the wait: it would blur the impact's result.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from physics.models.cradle.contacts import OpenContact, PairContact
from physics.models.cradle.row import Row

QUARTER_PERIOD = math.pi / 2  # rad of the pendulum's phase
# These are shares of the impact's strength, which is that of its strongest contact.
FAINT = 0.025  # a contact below this is left out
LOUD = 0.3  # and one below this too, once the impact is full
OUTDONE = 2.0  # a later contact above this is the real impact, and what came before was a touch
# A contact starts a new impact if it beats the last one's strength, which counts for a quarter as
# much half a period later, when the next clack is due.
FADE = math.log(4) / math.pi  # per radian of the pendulum's phase
# History keeps the traces of every impact. One is full at the first, and ends at the second.
FULL_PER_BALL, MOST_PER_BALL = 3, 10  # contacts


class Impact(NamedTuple):
    start: float  # s
    end: float  # s
    strength: float  # √J
    contacts: tuple[PairContact, ...]
    traces: tuple[bytes, ...]  # of each contact
    before: tuple[float, ...]  # every θ' at the start
    after: tuple[float, ...]  # and at the end

    @property
    def hardest(self) -> PairContact:
        return max(self.contacts, key=lambda contact: contact.peak_force)

    @property
    def peak_force(self) -> float:
        return self.hardest.peak_force

    @property
    def peak_overlap(self) -> float:
        return max(contact.peak_overlap for contact in self.contacts)


def _strength(row: Row, contact: PairContact) -> float:
    """J/√m* goes as the root of the energy exchanged, so a light ball's contact counts too."""
    return contact.impulse / math.sqrt(row.pairs[contact.pair].mass)


def impact_speed(row: Row, impact: Impact) -> float:
    """The closing speed (m/s) at the start of its first loud contact."""
    loud = (each for each in impact.contacts if _strength(row, each) >= LOUD * impact.strength)
    return min(loud, key=lambda contact: contact.time).speed_in


def _phase(row: Row, seconds: float) -> float:
    """How far the swing gets in that time (rad)."""
    return max(seconds, 0.0) * math.sqrt(row.pull)


def _joins(row: Row, impact: Impact, contact: PairContact, strength: float) -> bool:
    share, per_ball = strength / impact.strength, len(impact.contacts) / len(row.masses)
    if share < (FAINT if per_ball < FULL_PER_BALL else LOUD) or per_ball >= MOST_PER_BALL:
        return False
    if share > OUTDONE and contact.time > impact.start + contact.duration:
        return False
    # A pair that has met in this impact counts from then, or a row that rattles would never end it.
    since = next((met.end for met in impact.contacts if met.pair == contact.pair), impact.end)
    phase = _phase(row, contact.time - since)
    return phase < QUARTER_PERIOD and share > 1 - math.cos(phase)


def _outdoes(row: Row, impact: Impact, contact: PairContact, strength: float) -> bool:
    phase = _phase(row, contact.time - impact.end)
    return strength > impact.strength * math.exp(-FADE * phase)


def latest_impact(
    row: Row,
    impact: Impact | None,
    ended: Sequence[tuple[PairContact, OpenContact]],
    rates_at: Callable[[float], tuple[float, ...]],
) -> Impact | None:
    """Bring `impact` up to date with the contacts that `ended` in one tick, in order of start."""
    for contact, record in ended:
        if contact.impulse <= 0:
            continue
        strength = _strength(row, contact)
        if impact and _joins(row, impact, contact, strength):
            earlier, later = contact.time < impact.start, contact.end > impact.end
            impact = Impact(
                min(impact.start, contact.time),
                max(impact.end, contact.end),
                max(impact.strength, strength),
                (*impact.contacts, contact),
                (*impact.traces, record.trace),
                record.before if earlier else impact.before,
                () if later else impact.after,
            )
        elif not impact or _outdoes(row, impact, contact, strength):
            # A long contact is reported after the brief ones that came and went while it lasted.
            brief = [(c, t) for c, t in record.within if _strength(row, c) >= FAINT * strength]
            contacts, traces = zip((contact, record.trace), *brief, strict=True)
            times = contact.time, contact.end
            impact = Impact(*times, strength, contacts, traces, record.before, ())
    if impact and not (impact.before and impact.after):
        return impact._replace(
            before=impact.before or rates_at(impact.start),
            after=impact.after or rates_at(impact.end),
        )
    return impact
