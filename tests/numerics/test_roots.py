import math

import pytest

from physics.numerics.roots import find_minimum, find_root


@pytest.mark.parametrize(
    ("f", "root", "most_calls"),
    [
        (math.cos, math.pi / 2, 10),
        (lambda x: (x - 0.3) ** 3, 0.3, 120),
        (lambda x: math.copysign(1, x - 0.7), 0.7, 70),
        (lambda x: x, 0, 0),
    ],
)
def test_a_root_is_found_to_rounding(f, root, most_calls):
    calls = []
    found = find_root(lambda x: calls.append(x) or f(x), 0, 2, f(0), f(2))
    assert found == pytest.approx(root, abs=1e-15)
    assert len(calls) <= most_calls


def test_a_minimum_need_not_be_smooth():
    assert find_minimum(lambda x: abs(x - 1 / 3), 0, 1) == pytest.approx(1 / 3, abs=1e-15)
    assert find_minimum(math.cos, 2, 5, 1e-6) == pytest.approx(math.pi, abs=1e-6)
