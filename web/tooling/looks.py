"""The shell's colours and looks, from physics/pictures/looks.py and spheres.py.

Run `python3 -m web.tooling.looks` after changing a look; a test fails until then.
"""

import json

from physics.pictures import looks, spheres

from .toolchain import WEB

FILE = WEB / "src" / "draw" / "looks.json"
SELECTORS = {"light": ":root,.lab", "dark": ':is(:root, .lab)[data-theme="dark"]'}


def _plain(value: object) -> object:
    """A named tuple becomes an object, not a list."""
    if isinstance(value, looks.Look | spheres.Glow):
        return value._asdict()
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return list(map(_plain, value)) if isinstance(value, list) else value


def constants() -> str:
    """As JSON, with one to a line. The colours are in the style sheet."""
    values = vars(looks) | {"GLOWS": spheres.GLOWS, "STEEPEST_HORIZON": spheres.STEEPEST_HORIZON}
    names = [name for name in values if name[0].isupper() and name.isupper() and name != "COLOURS"]
    lines = ",\n".join(f'  "{name}": {json.dumps(_plain(values[name]))}' for name in names)
    return f"{{\n{lines}\n}}\n"


def stylesheet() -> str:
    """Each colour as a variable, for each theme. The build puts it ahead of the other rules."""
    rules = []
    for theme, selector in SELECTORS.items():
        variables = (
            f"--{name}:{looks.host_colour(name, getattr(colour, theme))};"
            for name, colour in looks.COLOURS.items()
            if theme == "light" or colour.dark != colour.light
        )
        rules.append(f"{selector}{{color-scheme:{theme};{''.join(variables)}}}")
    return "".join(rules)


if __name__ == "__main__":
    FILE.write_text(constants(), "utf-8", newline="\n")
