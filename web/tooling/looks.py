"""Write the shell's colours and looks from physics/pictures/looks.py and spheres.py.

Run `python3 -m web.tooling.looks` after changing those; a test fails until then.
"""

import json
from pathlib import Path

from physics.pictures import looks, spheres

from .toolchain import WEB

HEADER = "Generated from physics/pictures/ by `python3 -m web.tooling.looks`."
SELECTORS = {"light": ":root,\n.lab", "dark": ':is(:root, .lab)[data-theme="dark"]'}
TYPES = """import type { Bar, Role, Symbol as Sign } from "../lab/protocol";

type Pen = { stroke: string; width: number; dash: number[] };
export type Look = Pen & { fill: string; edge: string; halo: boolean; finish: string };
type Glow = { colour: string; stops: [number, number][]; level: number[]; steep: number[] };
"""
CONSTANTS = {
    "FONT_SIZE": "number",
    "HALO": "number",
    "HALO_OPACITY": "number",
    "ARROW_HEAD": "number",
    "SMALLEST_RADIUS": "number",
    "BASELINE": "number",
    "WEIGHT": "number",
    "HEAVY_WEIGHT": "number",
    "HEAVY_FROM": "number",
    "PANEL_CORNER": "number",
    "PANEL_EDGE": "number",
    "GHOST_OPACITY": "number",
    "QUARTER_OPACITY": "number",
    "ENERGY_COLOURS": "Record<Bar[0], string>",
    "ENERGY_LANES": "Record<string, number[]>",
    "LOOKS": "Record<Role, Look>",
    "OUTLINES": "Partial<Record<Sign, number[]>>",
    "STEEPEST_HORIZON": "number",
    "GLOWS": "Record<string, Glow[]>",
}


def _literal(value: object) -> str:
    if isinstance(value, dict):
        return "{\n" + "".join(f"  {key}: {_literal(each)},\n" for key, each in value.items()) + "}"
    if isinstance(value, looks.Look | spheres.Glow):
        return json.dumps(value._asdict())
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(_literal, value))}]"
    return json.dumps(value)


def _typescript() -> str:
    values = vars(looks) | vars(spheres)
    constants = (
        f"export const {name}: {kind} = {_literal(values[name])};\n"
        for name, kind in CONSTANTS.items()
    )
    return f"// {HEADER}\n\n{TYPES}\n{''.join(constants)}"


def _stylesheet() -> str:
    rules = [f"/* {HEADER} */\n"]
    for theme, selector in SELECTORS.items():
        variables = (
            f"  --{name}: {looks.host_colour(name, getattr(colour, theme))};\n"
            for name, colour in looks.COLOURS.items()
        )
        rules.append(f"{selector} {{\n  color-scheme: {theme};\n{''.join(variables)}}}\n")
    return "\n".join(rules)


def files() -> dict[Path, str]:
    return {
        WEB / "src" / "draw" / "looks.ts": _typescript(),
        WEB / "src" / "styles" / "theme.css": _stylesheet(),
    }


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, "utf-8", newline="\n")
