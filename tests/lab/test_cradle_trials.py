"""What the table of trials says of the cradle's limits."""

import pytest

import physics
from physics.lab.tools.trials.sweeps import offers
from physics.setups.setup import Setup
from tests.lab.test_trials import Tab


def test_a_row_says_when_it_is_beyond_hertz_s_law():
    tab = Tab("cradle", material="rubber", balls=2, length=3)
    tab.record(strike_speed=0.1)
    assert "beyond_hertz" not in tab.table
    tab.record(strike_speed=10)
    assert tab.table["beyond_hertz"] == ["No", "Yes"]
    assert physics.simulate("cradle", 0, material="rubber", strike_speed=10).results["beyond_hertz"]


@pytest.mark.parametrize(
    ("values", "cautioned"),
    [
        ({"hide": "density"}, True),
        ({"hide": "density", "restitution": 1}, False),
        ({"hide": "restitution", "restitution": 1}, True),  # or its absence would tell the value
    ],
)
def test_a_hidden_value_does_not_silence_the_caution(values, cautioned):
    tab = Tab("cradle", balls=2, **values)
    tab.sweep("strike_speed", 0.2, 1, count=3)
    tab.fit("power")
    assert any("Hertz" in note for note in tab.graph["notes"]) == cautioned


def test_the_lesson_on_contact_offers_the_range_that_it_asks_for():
    setup = Setup.from_link("cradle", {"lesson": "contact"})
    (offer,) = offers(setup, {})
    assert "from {first:g} to {last:g} m/s".format(**offer._asdict()) in setup.assignment.question
