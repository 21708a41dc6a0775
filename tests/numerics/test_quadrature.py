import pytest

from physics.numerics.quadrature import gauss


@pytest.mark.parametrize("degree", range(10))
def test_it_is_exact_up_to_the_ninth_degree(degree):
    exact = (3 ** (degree + 1) - 1) / (degree + 1)
    assert gauss(lambda x: x**degree, 1, 3) == pytest.approx(exact, rel=1e-14)
