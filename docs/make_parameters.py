"""Write parameters.md from the declarations. Run: python3 -m docs.make_parameters"""

from pathlib import Path

from physics.models.base import Column
from physics.parameters.sets import Parameters
from physics.scenes import SCENES, scene_type
from physics.simulation.ledger import LEDGER_COLUMNS, MOMENTUM_COLUMNS, TIME_COLUMN

PAGE = Path(__file__).with_name("parameters.md")


def _table(values: Parameters) -> str:
    rows = ["| Name | Default | Accepts | Meaning |", "|---|---|---|---|"]
    for name, spec in values.specs().items():
        default = spec.write(getattr(values, name)) or "none"
        meaning = spec.help.replace("|", r"\|")  # a bare one would end the cell
        rows.append(f"| `{name}` | {default} | {spec.accepts()} | {meaning} |")
    return "\n".join(rows)


def _names(columns: tuple[Column, ...]) -> str:
    return ", ".join(f"`{name}` ({unit})" if unit else f"`{name}`" for name, _, unit in columns)


def markdown() -> str:
    parts = [
        "# Parameters",
        "<!-- Written by `python3 -m docs.make_parameters`. Edit the declarations instead. -->",
        "These names work in links, set-up files, messages, `physics.simulate` and `--set`. View\n"
        "options change only the picture, so the last two do not take them.",
        f"Every scene has the columns {_names((TIME_COLUMN, *LEDGER_COLUMNS))}.",
    ]
    for name in SCENES:
        scene = scene_type(name)
        model = scene.model_type
        parts += [f"## `{name}`", _table(model.parameters())]
        if scene.options_type.specs():
            parts += ["View options:", _table(scene.options_type())]
        parts.append(f"Presets: {', '.join(f'`{each.id}`' for each in scene.presets)}.")
        momenta = MOMENTUM_COLUMNS if model.books_momentum else ()
        parts.append(f"Columns: {_names((*model.columns, *momenta))}.")
        if model.event_columns:
            parts.append(f"Events have `kind`, `time` (s), {_names(model.event_columns)}.")
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(markdown(), "utf-8")
