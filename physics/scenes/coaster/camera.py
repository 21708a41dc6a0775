"""Zooming and panning the track editor. The view is kept in metres, so an edit does not move it."""

from physics.scenes.coaster.framing import RANGE, holds, nearest_inside, size_of
from physics.scenes.coaster.options import LEAST_VIEW, MOST_VIEW, CoasterOptions
from physics.scenes.handling import CameraMove
from physics.scenes.shapes import Box

LEAST_ZOOM, MOST_ZOOM = 0.1, 200  # against the view that fits the track
DECIMALS = 5
FITTED = dict.fromkeys(("view_x", "view_y", "view_width", "view_height"))


def is_moved(options: CoasterOptions) -> bool:
    return options.edit_track and any(getattr(options, name) is not None for name in FITTED)


def _centre_and_size(view: Box) -> tuple[complex, complex]:
    low, high = complex(*view[:2]), complex(*view[2:])
    return (low + high) / 2, high - low


def view_of(options: CoasterOptions, fitted: Box) -> Box:
    """What the options leave empty is as in the `fitted` view, whose shape is kept if it can be."""
    if not is_moved(options):
        return fitted
    centre, size = _centre_and_size(fitted)
    x = centre.real if options.view_x is None else options.view_x
    y = centre.imag if options.view_y is None else options.view_y
    width = options.view_width or (options.view_height or size.imag) * size.real / size.imag
    height = options.view_height or width * size.imag / size.real
    widening = max(size_of(fitted) / MOST_ZOOM / max(width, height), 1)
    right, up = widening * width / 2, widening * height / 2
    return Box(x - right, y - up, x + right, y + up)


def moved(view: Box, fitted: Box, move: CameraMove, chosen: complex | None) -> dict[str, float]:
    """The options after a move. Keys zoom about the `chosen` point, if that is in view."""
    centre, size = _centre_and_size(view)
    if move.pointer is None:
        # An arrow key moves the view its way, where a pointer moves the picture.
        shift = complex(move.right, move.up) * size.imag
        fixed = chosen if chosen is not None and holds(view, chosen) else centre
    else:
        canvas_height = max(size.imag, size.real / move.pointer.aspect)  # m
        # The view grows to all that the canvas shows, at the same scale, so that the grid fills it.
        size = complex(move.pointer.aspect, 1) * canvas_height
        shift = -complex(move.right, move.up) * canvas_height
        fixed = centre + complex(move.pointer.right, move.pointer.up) * canvas_height
    zoom = size_of(fitted) / max(size.real, size.imag)
    scale = zoom / min(max(zoom * move.zoom, min(LEAST_ZOOM, zoom)), MOST_ZOOM)
    shorter, longer = sorted((size.real, size.imag))
    scale = min(max(scale, LEAST_VIEW / shorter), MOST_VIEW / longer)
    centre = nearest_inside(RANGE, fixed + (centre - fixed + shift) * scale)
    sides = [min(max(side * scale, LEAST_VIEW), MOST_VIEW) for side in (size.real, size.imag)]
    values = centre.real, centre.imag, *sides
    return {name: round(value, DECIMALS) + 0.0 for name, value in zip(FITTED, values, strict=True)}
