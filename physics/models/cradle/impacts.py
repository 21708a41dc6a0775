"""Which contacts make up the latest impact: the clack, and not the faint touches that follow it."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from physics.models.cradle.row import Row
from physics.models.cradle.touches import Contact, Touch

# These are shares of the impact's strength, which is its largest impulse.
FAINT = 0.02  # a contact below this is left out even while the impact lasts
LOUD = 0.3  # a contact above this carries the impact on across a gap
OUTDONE = 4.0  # a later contact above this is the real impact, and what came before was a touch
# A contact starts a new impact if it beats the last one's strength, which counts for a quarter as
# much half a period later, when the next clack is due.
FADE = math.log(4) / math.pi  # per radian of the pendulum's phase
# After the first swing the balls are a little apart, and one clack is a quick run of contacts.
LULL = 2e-3  # s: the longest pause within an impact, apart from the crossing of a set gap
CONTACTS_PER_BALL = 3  # bounds what an impact holds

Rates: TypeAlias = tuple[float, ...]


class Impact(NamedTuple):
    start: float  # s
    end: float  # s
    strength: float  # N s
    contacts: tuple[Contact, ...]
    traces: tuple[bytes, ...]  # the samples of each contact
    before: Rates  # every θ' at the start
    after: Rates  # and at the end

    @property
    def peak_force(self) -> float:
        return max(contact.peak_force for contact in self.contacts)

    @property
    def peak_overlap(self) -> float:
        return max(contact.peak_overlap for contact in self.contacts)


def _joins(row: Row, impact: Impact, contact: Contact) -> bool:
    if len(impact.contacts) >= CONTACTS_PER_BALL * len(row.masses):
        return False
    share = contact.impulse / impact.strength
    if share > OUTDONE and contact.time > impact.start + contact.duration:
        return False
    if contact.time <= impact.end:
        return share >= FAINT
    if share < LOUD:
        return False
    # The struck ball leaves at about J/(2 m*), and has the gap to cross.
    flight = 2 * row.gap * row.pairs[contact.pair].mass / contact.impulse
    return contact.time <= impact.end + 2 * flight + LULL


def _outdoes(row: Row, impact: Impact, contact: Contact) -> bool:
    age = max(contact.time - impact.end, 0.0)
    return contact.impulse > impact.strength * math.exp(-FADE * math.sqrt(row.pull) * age)


def latest_impact(
    row: Row,
    impact: Impact | None,
    ended: Sequence[tuple[Contact, Touch]],
    rates_at: Callable[[float], Rates],
) -> Impact | None:
    """Bring `impact` up to date with the contacts that `ended` in one tick, in order of start."""
    for contact, touch in ended:
        if contact.impulse <= 0:
            continue
        if impact and _joins(row, impact, contact):
            earlier, later = contact.time < impact.start, contact.end > impact.end
            impact = Impact(
                min(impact.start, contact.time),
                max(impact.end, contact.end),
                max(impact.strength, contact.impulse),
                (*impact.contacts, contact),
                (*impact.traces, touch.trace),
                touch.before if earlier else impact.before,
                () if later else impact.after,
            )
        elif not impact or _outdoes(row, impact, contact):
            times = contact.time, contact.end
            impact = Impact(*times, contact.impulse, (contact,), (touch.trace,), touch.before, ())
    if impact and not (impact.before and impact.after):
        return impact._replace(
            before=impact.before or rates_at(impact.start),
            after=impact.after or rates_at(impact.end),
        )
    return impact
