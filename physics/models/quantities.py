"""Parameters that several models have. Each model gives its own help and options."""

from functools import partial

from physics.language import tr
from physics.parameters.specs import Number

FREE_FALL = tr("The acceleration of free fall.")

Gravity = partial(Number, tr("Gravity"), unit="m/s²", low=0, high=50)
Mass = partial(Number, tr("Mass"), unit="kg", low=0.001, high=100, log=True)
Restitution = partial(Number, tr("Restitution"), low=0, high=1)
