import cmath

import pytest

from physics.numerics.polynomials import (
    chebyshev_series,
    derivative,
    evaluate,
    evaluate_with_slopes,
    from_chebyshev,
)


@pytest.mark.parametrize("s", [-1, -0.3, 0.9])
def test_an_arc_is_interpolated_with_its_derivatives(s):
    shape = from_chebyshev(chebyshev_series(lambda angle: cmath.rect(1, angle), 1, 2))
    point = cmath.rect(1, 1.5 + s / 2)
    assert evaluate(shape, s) == pytest.approx(point, abs=1e-14)
    assert evaluate(derivative(shape), s) == pytest.approx(0.5j * point, abs=1e-12)
    assert evaluate_with_slopes(shape, s) == pytest.approx((point, 0.5j * point, -point / 4))
