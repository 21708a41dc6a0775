"""The energy bars as a band under an SVG picture, with their legend."""

from physics.language import Language, verbatim
from physics.pictures.looks import ENERGY_COLOURS, ENERGY_LANES, FONT_SIZE, LOOKS, text_width
from physics.pictures.markup import Document, path_data, tag
from physics.pictures.painter import Painter
from physics.scenes.energy import EnergyBars

# In pixels, at the usual size of lines and words.
MARGIN, BAR, ROW, SWATCH, GAP = 12, 16, 19, 10, 16


def energy_band(
    document: Document, painter: Painter, energy: EnergyBars, width: float, language: Language
) -> tuple[str, float]:
    """Its elements, drawn downwards from y = 0, and its height."""
    ink, paint = painter.ink, document.paint
    left, top, length, thick = MARGIN * ink, MARGIN * ink, width - 2 * MARGIN * ink, BAR * ink

    def block(colour: str, x: float, y: float, across: float, down: float) -> str:
        return tag("rect", x=x, y=y, width=across, height=down, **paint(fill=colour))

    drawn = [
        painter.background(0, **paint(fill="stage")),
        block("sunken", left, top, length, thick),
    ]
    for form, start, end, lane in energy.bars:
        near, far = ENERGY_LANES[lane]
        place = left + start * length, top + near * thick
        drawn.append(
            block(ENERGY_COLOURS[form], *place, (end - start) * length, (far - near) * thick)
        )
    for share, colour, stroke in (energy.zero, "muted", 1), (energy.total, "ink", 2.5):
        ends = [(left + share * length, y) for y in (top - 3 * ink, top + thick + 3 * ink)]
        drawn.append(
            tag("path", d=path_data(ends), stroke_width=stroke * ink, **paint(stroke=colour))
        )

    x, y = left, top + thick + 0.9 * ROW * ink
    colours = [*(ENERGY_COLOURS[bar.form] for bar in energy.bars), "ink"]
    for colour, (label, value, unit, decimals, _) in zip(colours, energy.readouts, strict=True):
        pattern = f"{{label}} {{value:.{decimals}f}} {unit}"
        words = language.say(verbatim(pattern, label=label, value=value)).replace("-", "−")
        needed = (1.5 * SWATCH + FONT_SIZE * text_width(words)) * ink
        if x > left and x + needed > left + length:
            x, y = left, y + ROW * ink
        drawn.append(block(colour, x, y - SWATCH * ink / 2, SWATCH * ink, SWATCH * ink))
        drawn.append(painter.words(words, x + 1.5 * SWATCH * ink, y, "left", LOOKS["label"], False))
        x += needed + GAP * ink
    return "".join(drawn), y + 0.8 * ROW * ink
