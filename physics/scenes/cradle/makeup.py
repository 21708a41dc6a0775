"""What the balls are made of, with every constant that a named material leaves unsaid."""

from physics.language import joined, number, tr
from physics.models.cradle.materials import MATERIAL_LABELS, Sphere
from physics.models.cradle.row import Row
from physics.scenes.dashboard import Readout, TableFigure

QUANTITIES = (
    (tr("Mass"), "g"),
    (tr("Young's modulus"), "GPa"),
    (tr("Poisson's ratio"), ""),
    (tr("Density"), "kg/m³"),
)
HEADER = tr("Ball"), tr("Material"), tr("Mass (g)"), "E (GPa)", "ν", tr("Density (kg/m³)")


def _numbers(sphere: Sphere) -> tuple[float, ...]:
    modulus, ratio, density = sphere.material
    return 1e3 * sphere.mass, modulus / 1e9, ratio, density


def _short(value: float) -> str:
    return number(value, ".4g" if value < 1000 else ".0f")


def makeup_readouts(row: Row) -> list[Readout]:
    """If the balls are all alike."""
    if len(set(row.spheres)) > 1:
        return []
    values = zip(QUANTITIES, map(_short, _numbers(row.spheres[0])), strict=True)
    return [Readout(label, joined(" ", (n, unit)) if unit else n) for (label, unit), n in values]


def makeup_tables(row: Row) -> list[TableFigure]:
    """Ball by ball, unless they are all alike."""
    if len(set(row.spheres)) == 1:
        return []
    rows = [
        (str(ball), MATERIAL_LABELS[sphere.name], *map(_short, _numbers(sphere)))
        for ball, sphere in enumerate(row.spheres, 1)
    ]
    return [TableFigure(tr("The balls"), HEADER, rows)]
