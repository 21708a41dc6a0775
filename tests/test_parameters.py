from dataclasses import dataclass
from typing import Any

import numpy as np
import pytest

from physics.parameters.sets import Parameters
from physics.parameters.specs import Choice, Each, Function, Number, Toggle

SIZE = Number("Size", "How big.", unit="m", low=-2, high=2)


@dataclass(frozen=True)
class Example(Parameters):
    count: int = Number("Count", "How many.", low=1, high=9, whole=True).default(3)
    raised: int = Number("Raised", "How many are up.", low=0, high=9, whole=True).default(2)
    size: Any = Each("Size", "Of each.", item=SIZE, count="count", thing="Box").default(1.0)
    lit: bool = Toggle("Lit", "On or off.").default(False)
    metal: str = Choice("Metal", "Which.", options={"tin": "Tin", "lead": "Lead"}).default("tin")
    push: Any = Function("Push", "A force.", signature="f(x)").default(None)

    def limits(self):
        return {"raised": (0, self.count)}


@pytest.mark.parametrize(
    "typed", ["-1.5", "-3/2", "-1.5 m", " -1,5 ", "−1,5", "-15e-1", "-,15E1", np.float32(-1.5)]
)
def test_numbers_are_read_as_people_type_them(typed):
    assert SIZE.read("size", typed) == -1.5


@pytest.mark.parametrize(
    "bad",
    [
        "",
        "1,2,3",
        "1.2,3",
        "1 2",
        "1_0",
        "1/0",
        "1 mm",
        "inf",
        float("nan"),
        True,
        None,
        3,
        10**5000,
        1j,
    ],
    ids=lambda _: "",
)
def test_a_bad_number_is_refused_with_its_name_and_range(bad):
    with pytest.raises(ValueError, match="size must be a number from -2 to 2 m, not "):
        SIZE.read("size", bad)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"colour": 1}, "'colour' is not a parameter here; choose from count, raised"),
        ({"count": 2.5}, "count must be a whole number from 1 to 9"),
        ({"raised": 4}, "raised must be a whole number from 0 to 3"),
        ({"size": [1, 1]}, "size must be one value, or a list of 3 to match count"),
        ({"lit": "maybe"}, "lit must be true or false"),
        ({"metal": "gold"}, "metal must be one of tin, lead"),
        ({"push": "lambda x: x"}, "push must be a Python function"),
    ],
)
def test_refusals_name_the_cause(values, message):
    with pytest.raises(ValueError, match=message):
        Example.from_values(values)


def test_values_that_were_not_named_follow_a_count():
    before = Example.from_values({"raised": 5, "count": 5, "size": "[0,5; 1; 1,5; 2; -1]"})
    assert before.changed({"count": 2}) == Example(count=2, raised=2, size=(0.5, 1))
    assert before.changed({"count": 6}).size == (0.5, 1, 1.5, 2, -1, 1)


def test_what_is_written_reads_back_exactly():
    values = Example.from_values({"size": np.array([0.1 + 0.2, 1e-9, -2]), "lit": np.True_})
    text = {name: Example.specs()[name].write(value) for name, value in values.saved().items()}
    assert Example.from_values(text) == values
