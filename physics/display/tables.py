"""Tables in HTML, with no style of their own, so that they take the notebook's."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from physics.language import with_unit
from physics.models.base import Column
from physics.pictures.markup import escape
from physics.scenes import scene_type
from physics.simulation.tables import event_header, event_row, flat_columns, flatten

ENDS = 5  # rows that a long table shows at each end


def _cell(value: object) -> str:
    if value is None:
        return "–"
    return f"{value:z.6g}" if isinstance(value, float) else escape(str(value))


def _row(cells: Iterable[object], tag: str = "td") -> str:
    return f"<tr>{''.join(f'<{tag}>{_cell(cell)}</{tag}>' for cell in cells)}</tr>"


def table(title: str, header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    cells = f"<thead>{_row(header, 'th')}</thead><tbody>{''.join(map(_row, rows))}</tbody>"
    return f'<p><b>{escape(title)}</b></p><div style="overflow-x:auto"><table>{cells}</table></div>'


def _long_table(
    title: str, columns: Sequence[Column], count: int, row: Callable[[int], Iterable[object]]
) -> str:
    """Only the rows at its ends are asked for."""
    header = [with_unit(name, unit) for name, _, unit in columns]
    if count <= 2 * ENDS + 1:
        return table(f"{title}: {count:,}", header, map(row, range(count)))
    first, last = map(row, range(ENDS)), map(row, range(count - ENDS, count))
    return table(f"{title}: {count:,}", header, [*first, ["⋮"] * len(header), *last])


def run_html(run: Any, columns: Sequence[Column]) -> str:
    def row(index: int) -> list[float]:
        return [array[index].tolist() for array in run.values()]

    scene, events, flat = scene_type(run.scene), run.events, flat_columns(columns, row(0))
    html = _long_table(f"{scene.title}. Samples", flat, len(run["time"]), lambda n: flatten(row(n)))
    if not events:
        return html
    fields = event_header(scene.model_type.event_columns)
    return html + _long_table("Events", fields, len(events), lambda n: event_row(fields, events[n]))
