"""The canvas and the SVG are painted by different code, which must agree."""

from base64 import b64decode, b64encode
from io import BytesIO

import numpy as np
from PIL import Image

SETUPS = [
    ("ball", {"show_velocity": 1}),
    ("coaster", {"track": "loop", "show_forces": 1, "show_curvature": 1}),
    ("cradle", {"zoom": 3, "material": "[steel,glass,brass,rubber,aluminium]"}),
]
CANVAS = "document.querySelector('#canvas')"
BLOCK = 8  # px; a mean over this is blind to the smoothing of edges, and sees any missing shape


def blocks(png):
    return np.asarray(Image.open(BytesIO(png)).convert("RGB").reduce(BLOCK), dtype=float)


def test_the_svg_shows_what_the_canvas_does_in_both_themes(open_lab):
    page = open_lab("embed=1&controls=none&paused=1", viewport={"width": 800, "height": 480})
    viewer = page.context.new_page()
    for scene, values in SETUPS:
        page.evaluate(
            "c => client.call(c)", {"type": "open_link", "scene": scene, "values": values}
        )
        size = page.evaluate(f"[{CANVAS}.width, {CANVAS}.height]")
        svg = page.evaluate("size => client.call({type: 'picture', size}).value", size)
        viewer.set_content(
            f'<img src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}">'
        )
        for theme in ("light", "dark"):
            for each in page, viewer:
                each.emulate_media(color_scheme=theme)
            page.wait_for_selector(f"[data-theme={theme}]", state="attached")
            canvas = b64decode(page.evaluate(f"{CANVAS}.toDataURL()").partition(",")[2])
            difference = abs(blocks(canvas) - blocks(viewer.locator("img").screenshot()))
            difference[:4, :8] = 0  # the SVG alone is stamped with its time
            assert difference.mean() < 2, (scene, theme)
            assert difference.max() < 25, (scene, theme)
