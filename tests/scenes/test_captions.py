"""Each preset's caption, worked out from what the page shows beside it.

A function is named after its scene and preset. It asserts what the caption says in words, and gives
the phrases that hold its numbers. The run itself is asked only when to look.
"""

import math
import re
from fractions import Fraction
from itertools import pairwise

import pytest

from physics.scenes import SCENES, scene_type
from tests.driving import Page

approx = pytest.approx


class Screen(Page):
    def at(self, time):
        self.send("pause")
        self.send("seek", time=time, ahead=True)
        while self.channels["status"]["activity"] == "running":  # a tick may take several frames
            self.frame(0)
        return self

    def times(self, *kinds, until):
        events = self.at(until).simulation.events()
        return [event.time for event in events if event.kind in kinds]

    def __getitem__(self, label):
        """A control's value by its name, or a readout or a gauge by its label."""
        gauges = {label: value for label, value, *_ in self.channels["gauges"]}
        return (self.channels["settings"]["values"] | gauges | self.readouts())[label]

    def drawn(self, kind):
        shapes = self.channels["picture"] + self.channels["foreground"]
        return [shape for shape in shapes if shape["kind"] == kind]

    def numbers(self, unit=""):
        found = (re.fullmatch(rf"(−?[\d.]+){unit}", shape["text"]) for shape in self.drawn("text"))
        return [float(each[1].replace("−", "-")) for each in found if each]

    def energies(self):
        """The bars' legend: potential, kinetic, any spin, dissipated, and their total."""
        return [value for _, value, *_ in self.channels["energy"][-1]]

    def momenta(self):
        """Of five balls, before and after the first clack."""
        numbers = self.at(0.3).numbers()
        return numbers[5:10], numbers[11:16]

    def leaving(self):
        (striker, *_), after = self.momenta()
        return [ball for ball, momentum in enumerate(after, 1) if momentum > striker / 2]


def ball_rubber(screen):
    first, second, third, *_ = screen.at(2).numbers(" m")
    assert (first, second, third) == (2.00, 0.85, 0.36)
    kept = screen["Rebound speed"] / screen["Speed of impact"]
    return f"{kept:.0%} of the speed", f"{math.sqrt(third / first):.0%} of the height"


def ball_lossless(screen):
    first, *later = screen.at(6).numbers(" m")
    assert set(later) == {first} == {screen["height"]}
    return (f"restitution of {screen['Rebound speed'] / screen['Speed of impact']:g} ",)


def ball_half_height(screen):
    assert screen.at(3.2).numbers(" m") == [2, 1, 0.5, 0.25]
    return (f"restitution of {screen['Rebound speed'] / screen['Speed of impact']:.3f}",)


def ball_moon(screen):
    earth = Screen("ball").at(3)
    assert screen.at(8).numbers(" m") == earth.numbers(" m")
    assert round(earth["gravity"] / screen["gravity"]) == 6
    slower = earth.at(0.7)["Speed of impact"] / screen.at(1.6)["Speed of impact"]
    return (f"{slower:.1f} times more slowly",)


def ball_clay(screen):
    potential, *_ = screen.energies()
    assert screen.at(0.7).energies() == [0, 0, potential, potential]


def ball_table_tennis(screen):
    release, rebound = screen.at(1).numbers(" m")
    screen.send("set", name="air_drag", value=0)
    screen.send("restart")
    _, vacuum = screen.at(1).numbers(" m")
    return f"from {release:g} m it rises to {100 * rebound:.0f} cm", f"give {100 * vacuum:.0f} cm"


def ball_basketball(screen):
    kept = [screen.at(t)["Restitution at that speed"] for t in screen.times("impact", until=6)]
    assert kept == sorted(set(kept))
    return (f"rises from {kept[0]:.2f}",)


def ball_steel(screen):
    release, rebound, *_ = screen.at(10).numbers(" m")
    assert rebound / release == approx(screen["restitution"] ** 2, abs=0.005)
    screen.send("watch", on=True)
    bounces = sum(row["kind"] == "Bounce" for row in screen.channels["history"]["events"])
    return f"{2000 * screen.drawn('sphere')[-1]['r']:g} mm", f"{bounces} bounces"


def coaster_hump(screen):
    takeoff, *_ = screen.times("takeoff", until=2)
    pushes = [screen.at(takeoff - early)["Track's push"] for early in (0.02, 0.01, 1e-6)]
    assert pushes[0] > pushes[1] > 0.01 > pushes[2]
    assert screen.at(takeoff + 1e-6)["State"] == "flying"


def clears_loop(screen):
    """The release in radii, if the ball is weightless at the top and rides on."""
    release, looks = (
        screen["y"],
        [(screen.at(n / 60)["y"], screen["Track's push"]) for n in range(150)],
    )
    top, push = min(looks[30:], key=lambda look: look[1])
    assert (top, push) == approx((2, 0), abs=0.01)
    assert screen["Take-off y"] == "–"
    return release / (round(top) / 2)


def coaster_loop(screen):
    return (f"from {clears_loop(screen):g} radii",)


def coaster_loop_rolling(screen):
    return (f"needs {clears_loop(screen):g} radii",)


def coaster_loop_falls_short(screen):
    release = screen["y"]
    _, travel, spin, *_ = screen.at(1.2).energies()
    assert 1 < screen.at(3)["Take-off y"] < 2
    return f"From {release:g} radii", f"as {Fraction(spin / (travel + spin)).limit_denominator(9)} "


def leaves_dome(screen):
    """The heights of the release and of the take-off, and the one's share of the other."""
    start, end = screen["y"], screen.at(3)["Take-off y"]
    return start, end, Fraction(end / start).limit_denominator(20)


def coaster_dome(screen):
    start, end, share = leaves_dome(screen)
    return f"at {share} of", f"{end:.3f} m of {start:.0f} m"


def coaster_dome_rolling(screen):
    _, end, share = leaves_dome(screen)
    return (f"{share} of its height: {end:.3f} m",)


def coaster_dome_slipping(screen):
    start, end, _ = leaves_dome(screen)
    assert end / start > 10 / 17 + 0.02
    assert screen.at(screen.times("takeoff", until=3)[0] - 0.01)["State"] == "slipping"


def coaster_slide_then_roll(screen):
    start, (_, _, spin, *_) = screen["Speed"], screen.energies()
    assert (spin, screen.at(0.5)["State"]) == (0, "slipping")
    end = screen.at(1.2)["Speed"]
    assert screen["Slip"] == approx(0, abs=1e-9)
    return (
        f"at {start:g} m/s",
        f"{Fraction(end / start).limit_denominator(20)} of it: {end:.3g} m/s",
    )


def coaster_spin_up(screen):
    spins = [screen.at(time + 1e-3).energies()[2] for time in screen.times("impact", until=2.5)]
    assert 0 < spins[0] < spins[1] < spins[2]
    assert screen.at(3.3)["Slip"] == approx(0, abs=1e-9)


def coaster_backspin(screen):
    start, (bounce, *_) = screen["x"], screen.times("impact", until=1.2)
    furthest = screen.at(bounce + 1e-3)["x"]
    assert screen["spin_speed"] < 0
    assert start < screen.at(bounce + 0.2)["x"] < furthest


def coaster_projectile(screen):
    thrown = f"At {screen['Speed']:g} m/s and {screen['launch_deg']:g}°"
    assert screen.at(0.8)["x"] == approx(4 * screen.at(0.2)["x"])
    (landing,) = screen.times("impact", "attach", until=1.1)
    return thrown, f"lands {screen.at(landing)['x']:.2g} m away"


def coaster_cycloid(screen):
    def spread():
        xs = [ball["x"] for ball in screen.drawn("sphere")]
        assert len(xs) == 4
        return max(xs) - min(xs), abs(xs[0])

    apart, _ = spread()
    least, off_bottom = min(screen.at(n / 120) and spread() for n in range(150))
    assert max(least, off_bottom) < 0.01 * apart


def coaster_spring(screen):
    weight, release = screen["mass"] * screen["gravity"], screen["y"]
    spring = screen.energies()[0] - weight * release
    looks = [(screen.at(n / 60)["y"], screen["State"]) for n in range(100)]
    assert max(looks) == (approx(2, abs=0.01), "riding")
    return (
        f"only {release:g} m up, as the spring's {spring:.0f} J are worth {spring / weight:.0f} m",
    )


def coaster_jump(screen):
    *_, lost, total = screen.at(3).energies()
    assert screen["Take-off y"] != "–"
    assert screen["State"] == "riding"
    assert lost < 0.01 * total


def coaster_friction(screen):
    xs = [screen.at(n / 20)["x"] for n in range(300)]
    turns = [b for a, b, c in zip(xs, xs[1:], xs[2:], strict=False) if (b - a) * (c - b) < 0]
    assert screen["State"] == "resting"
    # The slope of x²/4 is x/2.
    assert min(map(abs, turns)) / 2 > screen["friction"] > abs(screen["x"]) / 2


def coaster_lossless(screen):
    *_, total = screen.energies()
    assert len(screen.times("impact", until=8)) > 3
    assert screen.energies()[-2:] == [0, total]


def cradle_one(screen):
    assert screen.leaving() == [5]
    assert sum(momentum != 0 for momentum in screen.momenta()[1][:4]) >= 3


def cradle_two(screen):
    *_, inner, outer = screen.momenta()[1]
    assert screen.leaving() == [4, 5]
    assert outer > 1.4 * inner


def cradle_three(screen):
    assert screen.momenta()[0].count(0) == 2
    assert screen.leaving() == [3, 4, 5]


def cradle_four(screen):
    (striker, *_), after = screen.momenta()
    _, one = Screen("cradle").momenta()
    assert screen.leaving() == [2, 3, 4, 5]
    assert [striker - momentum for momentum in reversed(after)] == approx(one, abs=0.15)


def cradle_both_ends(screen):
    (striker, *_), (left, _, middle, _, right) = screen.momenta()
    assert (left, middle) == (-right, 0)
    assert right > 0.85 * striker


def cradle_lossless(screen):
    *_, total = screen.energies()
    assert 0 not in screen.momenta()[1]
    assert screen.at(2).energies()[-2:] == [0, total]


def cradle_gaps(screen):
    before, after = screen.momenta()
    assert after == before[::-1]
    assert screen["Contacts in the impact"] == 4
    assert screen["Whole impact"] > 4 * screen["Contact time"]
    return (f"Gaps of {1000 * screen['gap']:g} mm",)


def masses(screen):
    """In grams, from the table of the balls."""
    screen.send("watch", on=True)
    return [float(row[2]) for row in screen.channels["figures"][-1]["rows"]]


def cradle_heavy_striker(screen):
    grams, (_, after) = masses(screen), screen.momenta()
    assert round(grams[0] / grams[1]) == 4
    assert after[0] > 0
    assert sum(p / m > screen["Speed of impact"] / 2 for p, m in zip(after, grams, strict=True)) > 1


def cradle_soft_ball(screen):
    *_, inner, outer = screen.momenta()[1]
    assert (screen.leaving(), inner) == ([4, 5], outer)
    assert screen["Whole impact"] > 2000


def cradle_two_balls(screen):
    screen.send("act", action="replay_first")
    assert screen["Speed of impact"] == approx(0.5)
    return (
        f"{screen['Contact time']:.0f} µs, and press with {round(screen['Peak force'], -1):g} N",
    )


def cradle_tapered(screen):
    grams, (_, after) = masses(screen), screen.momenta()
    assert [b / a for a, b in pairwise(grams)] == approx([0.5] * 4, abs=0.01)
    assert after[-1] / grams[-1] > 2 * screen["Speed of impact"]


def cradle_solitary_wave(screen):
    onset, *_ = screen.times("contact", until=0.25)
    for microseconds in 300, 450, 600:
        shapes = screen.at(onset + 1e-6 * microseconds).drawn("polygon")
        bars = sum(shape["role"] == "pulse" and len(shape["points"]) == 8 for shape in shapes)
        assert bars + 1 in (4, 5, 6)
    return (f"in {len(screen.drawn('sphere'))} balls",)


def cradle_together(screen):
    screen.send("set", name="view", value="side")
    screen.at(30)
    looks = [sorted(b["x"] for b in screen.at(30 + n / 20).drawn("sphere")) for n in range(16)]
    swing = max(xs[2] for xs in looks)
    assert max(xs[-1] - xs[0] for xs in looks) - 8 * screen["radius"] < 0.05 * swing


def table(screen, time):
    """Of the table of before and after: each row's name, with a pair for each of its cells."""
    rows, name = {}, None
    for shape in screen.at(time).channels["foreground"]:
        words = shape.get("text", "").replace("−", "-")
        if cell := re.fullmatch(r"(\S+) → (\S+)", words):
            rows.setdefault(name, []).append((float(cell[1]), float(cell[2])))
        elif words:
            name = words.partition(" (")[0]
    return rows


def collisions_equal(screen):
    first, second = table(screen, 1.2)["Velocity"]
    assert first == second[::-1] == (screen["vx_1"], 0)
    return (f"at {second[1]:.2f} m/s",)


def collisions_heavy_on_light(screen):
    (heavy, _), (_, light) = table(screen, 1)["Velocity"]
    screen.send("set", values={"mass_1": 100, "mass_2": 5})
    assert 1.85 * heavy < table(screen, 1)["Velocity"][1][1] < 2 * heavy
    return (f"{light / heavy:g} times",)


def collisions_sticking(screen):
    rows = table(screen, 1)
    (_, first), (_, second) = rows["Velocity"]
    assert first == second
    assert len(set(rows["Momentum"][-1])) == 1
    before, after = rows["Kinetic energy"][-1]
    return (f"only {after / before:.0%} of",)


def collisions_glancing(screen):
    angles = set()
    for y in 0.4, 0.6, 0.74:
        screen.send("set", name="y_2", value=y)
        angles.add(f"{screen.at(1.5)['Parting angle']:.6g}°")
    return angles


def collisions_break(screen):
    cushion, *_ = screen.times("impact", until=2)
    assert all(screen.at(cushion - 0.01).values()["vx"][1:])
    assert screen["Momentum y"] == 0
    [kept] = {screen.at(time)["Momentum x"] for time in (0, cushion - 0.01)}
    return (f"{kept:.2f} kg m/s",)


def collisions_spin(screen):
    rows = table(screen, 1.5)
    [(along_before, along)], [(spin_before, spin)] = rows["Momentum x"], rows["Spin"]
    assert along_before == 0
    assert abs(spin) < abs(spin_before)
    return (f"{along / screen['mass_1']:.2f} m/s",)


def collisions_stack(screen):
    start = screen.at(0)["Top ball's centre"]
    bounce, *_ = screen.times("collision", until=0.3)
    landing, leaving = table(screen, 0.3)["Velocity"][1]
    low = screen.at(bounce)["Top ball's centre"]
    apex = max(screen.at(0.6 + n / 50)["Top ball's centre"] for n in range(10))
    speed, height = -leaving / landing, (apex - low) / (start - low)
    assert min(speed % 1, height % 1) > 0.7
    return f"nearly {math.ceil(speed)} times the speed", f"nearly {math.ceil(height)} times its"


def collisions_pi(screen):
    assert screen.at(7)["Impacts"] == screen.at(14)["Impacts"]
    return f"1 to {screen['mass_2'] / screen['mass_1']:,.0f} ", f"{screen['Impacts']} impacts"


def collisions_gas(screen):
    def speeds(time):
        values = screen.at(time).values()
        return sorted(map(math.hypot, values["vx"], values["vy"]))

    assert speeds(0) == approx([0.5] * 30, abs=0.01)
    energies = screen.energies()
    slowest, *_, fastest = speeds(5)
    assert fastest > 3 * slowest
    assert screen.energies() == energies
    return (f"All {screen['balls']} ",)


@pytest.mark.parametrize(
    ("scene", "preset"),
    [(scene, each.id) for scene in SCENES for each in scene_type(scene).presets],
)
def test_the_caption_follows_from_what_is_shown(scene, preset):
    screen = Screen(scene, preset=preset)
    caption = screen.channels["settings"]["takeaway"]
    for phrase in globals()[f"{scene}_{preset}".replace("-", "_")](screen) or ():
        assert phrase in caption
