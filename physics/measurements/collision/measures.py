"""What the fitted paths show: velocities, restitution, momentum and energy, and how surely."""

from statistics import NormalDist

import numpy as np

from physics.language import tr, with_error
from physics.measurements.arrays import Floats
from physics.measurements.collision.paths import Paths, meeting
from physics.measurements.collision.search import no_collision

CLEAR = 3.0  # standard deviations
STRAIGHT = 0.05  # rad; motion that keeps so near to one line is on a track
ROUGHEST_SHARE = 0.25  # uncertainty of the share of momentum
SPRUNG = tr("The bodies part faster than they met. The scene plays a restitution of 1.")
UNLIKE = 0.3  # in the logarithm of a ratio of masses
BOUNDED = 1.0  # standard deviations below e = 1, within which the bound earns a note
LOPSIDED = 0.36  # times e (1 - e): the share of a contact by which its force precedes its middle

Measures = dict[str, Floats]


def track_direction(paths: Paths) -> Floats | None:
    """The line along which all velocities and their changes lie, or None on a plane.

    Marks on carts are seldom level with each other, so the line between them is of no use.
    """
    before, after = paths.states[..., 1]
    vectors = np.r_[before, after, after - before]
    line = np.linalg.svd(vectors)[2][0]
    line *= np.sign(line[np.abs(line).argmax()])
    across = np.eye(len(line)) - np.outer(line, line)
    noise = np.sqrt(paths.covariances[..., 1, 1].max())
    change = np.linalg.norm(vectors[-1] - vectors[-2])
    is_straight = np.linalg.norm(vectors @ across, axis=1).max() < STRAIGHT * change / 2 + 2 * noise
    return line if is_straight else None


def _measures(
    paths: Paths, shift: Floats | float, line: Floats | None, masses: Floats | None
) -> Measures:
    """e = -(u' · n)/(u · n), for the relative velocities as the contact starts and ends."""
    states = paths.states + shift
    delay, half = meeting(states), paths.duration / 2
    places = (states @ [1, delay, delay**2 / 2]).mean(axis=0)
    before, after = states[0] @ [0, 1, delay - half], states[1] @ [0, 1, delay + half]
    velocities = np.array([before, after])
    normal = places[1] - places[0] if line is None else line
    normal = normal / np.linalg.norm(normal)
    closing, parting = (velocities[:, 0] - velocities[:, 1]) @ normal
    changes = np.abs((after - before) @ normal)
    found = {
        "time": paths.time + delay,
        "velocities_before": before,
        "velocities_after": after,
        "restitution": -parting / closing,
        "mass_ratio": changes[0] / changes[1],
        "changes": changes,
        "normal": normal,
    }
    if masses is not None:
        momenta, energies = masses @ velocities, (velocities**2).sum(axis=2) @ masses
        found["momentum_kept"] = momenta[1] @ momenta[0] / (momenta[0] @ momenta[0])
        found["energy_kept"] = energies[1] / energies[0]
    return found


def estimate(
    paths: Paths, line: Floats | None, masses: Floats | None, notes: list[str]
) -> tuple[Measures, Measures]:
    """The measures and their uncertainties, from their shifts under each independent error.

    No collision has e > 1. Where the noise alone reaches past that, the paths are moved to the mean
    of those with e ≤ 1: by φ(z)/Φ(z) standard deviations of e, for z = (1 - e)/σ.
    """
    own, steps = _measures(paths, 0, line, masses), [np.zeros_like(paths.states)]
    # The line of centres turns during a glancing contact, so it is known no better than its moment.
    early = LOPSIDED * own["restitution"] * (1 - own["restitution"]) * paths.duration
    steps[0][..., 0] = early * paths.states[..., 1].mean(axis=0)
    for path in np.ndindex(paths.states.shape[:3]):
        for column in np.linalg.cholesky(paths.covariances[path]).T:
            steps.append(np.zeros_like(paths.states))
            steps[-1][path] = column
    moved = [_measures(paths, step, line, masses) for step in steps]
    shifts = {name: np.array([each[name] - own[name] for each in moved]) for name in own}
    errors = {name: np.linalg.norm(shift, axis=0) for name, shift in shifts.items()}
    if not (own["changes"] > CLEAR * errors["changes"]).all():
        raise no_collision()
    found, error = float(own["restitution"]), float(errors["restitution"])
    if (z := (1 - found) / error) > -CLEAR:
        pull = NormalDist().pdf(z) / NormalDist().cdf(z) / error
        own = _measures(paths, -pull * np.tensordot(shifts["restitution"], steps, 1), line, masses)
    if z < BOUNDED:
        bounded = tr(
            "No restitution is above 1, and the fit allows for that. Without this bound it would "
            "be {value}.",
            value=with_error(found, error),
        )
        notes.append(bounded if z > -CLEAR else SPRUNG)
    if masses is None:
        notes.append(tr("For momentum and energy, give both masses. Until then, m₁ plays as 1 kg."))
        return own, errors
    if not errors["momentum_kept"] < ROUGHEST_SHARE:
        del own["momentum_kept"], errors["momentum_kept"]
        notes.append(tr("The total momentum is too near to zero for a share of it."))
    given, seen = np.log([masses[1] / masses[0], own["mass_ratio"]])
    if abs(seen + given) + UNLIKE < abs(seen - given):
        notes.append(tr("The masses seem to be swapped. Check which body is the first."))
    return own, errors
