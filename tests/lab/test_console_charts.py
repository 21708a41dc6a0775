import json
import math

import numpy as np
import pytest

from physics.lab.console.charts import MOST_CHARTS, MOST_POINTS, MOST_SERIES, Plotter
from physics.lab.protocol.encoding import encode


def drawn(x, y, **options):
    charts = Plotter()
    charts.plot(x, y, **options)
    (curve,) = json.loads(encode(charts.by_title["Plot"].series))
    return curve["x"], curve["y"], curve["rising"]


def test_points_are_sorted_and_a_line_keeps_its_order():
    assert drawn([3, 1, 2], [9, 1, 4], style="points") == ([1, 2, 3], [1, 4, 9], True)
    assert drawn([1, 1], [5, 6], style="points") == ([1, 1], [5, 6], False)
    assert drawn([3, 1, 2], [9, 1, 4]) == ([3, 1, 2], [9, 1, 4], False)
    assert drawn([3, 2, 1], [9, 4, 1]) == ([1, 2, 3], [1, 4, 9], True)


def test_what_is_not_finite_leaves_a_gap():
    assert drawn(range(5), [1, math.nan, -math.inf, None, 2])[1] == [1, None, None, None, 2]
    assert drawn([1, math.nan, 3], [1, 2, 3]) == ([1, None, 3], [1, 2, 3], False)
    assert drawn([math.nan, 2, 1], [1, 2, 3], style="points") == ([1, 2], [3, 2], True)
    assert drawn([1, 2], np.ma.masked_equal([7, 8], 8))[1] == [7, None]


def test_any_sequence_of_real_numbers_will_do():
    table = {1: True, 2: np.float32(0.5)}
    assert drawn(table.keys(), table.values()) == ([1, 2], [1, 0.5], True)
    assert drawn(np.arange(2), (n for n in (4, 5))) == ([0, 1], [4, 5], True)
    assert drawn(1, np.float64(2)) == ([1], [2], True)
    assert drawn([], []) == ([], [], True)


def test_titles_gather_series_and_the_data_is_copied():
    charts, y = Plotter(), np.zeros((2, 2))
    charts.plot([0, 1], y, label="Ball", title="A", xlabel="t")
    charts.plot([0], [1], title="B")
    charts.plot([0], [2], label="joins B")
    charts.plot([0], [3], title="A", ylabel="v")
    y += 1
    a, b = charts.by_title.values()
    assert [curve.label for curve in a.series] == ["Ball 1", "Ball 2", "Series 3"]
    assert (a.x_label, a.y_label, a.series[0].y) == ("t", "v", [0, 0])
    assert [curve.label for curve in b.series] == ["Series 1", "joins B"]
    assert b.series[0].style == "points"


@pytest.mark.parametrize(
    ("x", "y", "options", "said"),
    [
        ([1, 2], [1], {}, r"shapes are \(2,\) and \(1,\)"),
        ([[1], [2]], [1, 2], {}, "shapes are"),
        (["a"], [1], {}, "x must hold real numbers"),
        ([1], np.array([1j]), {}, "y must hold real numbers"),
        ([1, 2], [[1], [1, 2]], {}, "y must hold real numbers"),
        ([1], [1], {"style": "bars"}, "style must be"),
        ([1], np.zeros((1, MOST_SERIES + 1)), {}, "at most 30 series"),
        (np.zeros(MOST_POINTS + 1), np.zeros(MOST_POINTS + 1), {}, "at most 400,000 points"),
        (range(10**9), [1], {}, "at most 400,000 points"),
    ],
)
def test_bad_input_is_refused_and_draws_nothing(x, y, options, said):
    charts = Plotter()
    with pytest.raises(ValueError, match=said):
        charts.plot(x, y, **options)
    assert charts.by_title == {}


def test_the_number_of_charts_is_bounded():
    charts = Plotter()
    for number in range(MOST_CHARTS):
        charts.plot([0], [0], title=f"Chart {number}")
    with pytest.raises(ValueError, match="at most 12 charts"):
        charts.plot([0], [0], title="One more")
