"""Every kind of item that a book can hold."""

from physics.book import homework, instruments, measurements, notes, scripts, setups, trials
from physics.book.kinds import AnyKind, Kind

KINDS: dict[str, AnyKind] = {
    kind.name: kind
    for module in (trials, measurements, notes, homework, setups, scripts, instruments)
    for kind in vars(module).values()
    if isinstance(kind, Kind)
}
