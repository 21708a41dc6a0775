import pytest

from physics.numerics.hermite import cubic, quintic


def test_the_cubic_reproduces_a_cubic():
    def exact(t):
        return 2 - t + 3 * t**3, -1 + 9 * t**2

    assert cubic(*exact(1), *exact(3), 2, 0.7) == pytest.approx(exact(1.7))


def test_the_quintic_reproduces_a_quintic():
    def exact(t):
        return t**5 - 2 * t**4 + t, 5 * t**4 - 8 * t**3 + 1, 20 * t**3 - 24 * t**2

    assert quintic(*exact(1), *exact(3), 2, 0.7) == pytest.approx(exact(1.7))
