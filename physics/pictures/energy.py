"""The energy bars as a band under an SVG picture, with their legend."""

from functools import partial

from physics.language import verbatim
from physics.pictures.looks import ENERGY_COLOURS, ENERGY_LANES
from physics.pictures.painter import Painter
from physics.pictures.plots import KEY, MARGIN, ROW, Band, legend
from physics.scenes.dashboard import signed
from physics.scenes.energy import EnergyBars

BAR, SWATCH = 16, 10  # pixels, at the usual size of lines and words


def energy_band(painter: Painter, energy: EnergyBars) -> Band:
    ink = painter.ink
    left = top = MARGIN * ink
    length, thick, side = painter.width - 2 * left, BAR * ink, SWATCH * ink

    def block(colour: str, x: float, y: float, across: float, down: float) -> str:
        return painter.tag("rect", x=x, y=y, width=across, height=down, fill=colour)

    def swatch(colour: str, x: float, y: float) -> str:
        return block(colour, x + KEY * ink - side, y - side / 2, side, side)

    drawn = block("sunken", left, top, length, thick)
    for form, start, end, lane in energy.bars:
        near, far = ENERGY_LANES[lane]
        place = left + start * length, top + near * thick
        drawn += block(ENERGY_COLOURS[form], *place, (end - start) * length, (far - near) * thick)
    for share, colour, width in (energy.zero, "muted", ink), (energy.total, "ink", 2.5 * ink):
        drawn += block(
            colour, left + share * length - width / 2, top - 3 * ink, width, thick + 6 * ink
        )
    colours = [*(ENERGY_COLOURS[bar.form] for bar in energy.bars), "ink"]
    entries = []
    for colour, (label, value, unit, decimals, _) in zip(colours, energy.readouts, strict=True):
        amount = signed(float(value), f".{decimals}f")
        words = verbatim("{label} {amount} {unit}", label=label, amount=amount, unit=unit)
        entries.append((words, partial(swatch, colour)))
    keys, y = legend(painter, entries, top + thick + 0.9 * ROW * ink)
    return drawn + keys, y + 0.8 * ROW * ink
