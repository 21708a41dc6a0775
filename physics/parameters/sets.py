"""Sets of parameters. Each is declared once, as `name: type = Spec(…).default(value)`."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any, ClassVar, Self, cast

from physics.errors import InputError, ParameterName, quote
from physics.parameters.readings import Reading
from physics.parameters.specs import Each, Function, Number, Spec

Limits = dict[str, tuple[float, float]]


@cache
def _specs(owner: "type[Parameters]") -> dict[str, Spec]:
    return {field.name: field.metadata["spec"] for field in fields(owner)}


def require_known(values: Mapping[str, object], specs: Mapping[str, Spec]) -> None:
    for name in values:
        if name not in specs:
            raise InputError(
                "{name} is not a parameter here; choose from {known}",
                name=quote(name),
                known=", ".join(specs),
            )


@dataclass(frozen=True)
class Parameters:
    """A frozen set of values. `from_values` makes one, and validates; `cls()` is the default."""

    stands_for: ClassVar[Mapping[str, str]] = {}  # the stored one that each derived one shows

    @classmethod
    def specs(cls) -> dict[str, Spec]:
        return _specs(cast(Hashable, cls))

    @classmethod
    def from_values(cls, values: Mapping[str, object]) -> Self:
        """The defaults, changed by `values`, or an InputError that names the bad parameter."""
        return cls().changed(values)

    def limits(self) -> Limits:
        """Narrower ranges for those numbers whose range depends on another parameter."""
        return {}

    def applies(self, name: str) -> bool:
        """Whether a parameter's control is shown, with the others as they are."""
        return True

    def shown_as(self, name: str) -> str:
        """The derived parameter whose control takes the place of this one's, or else this one."""
        derived = (each for each, stored in self.stands_for.items() if stored == name)
        return name if self.applies(name) else next(derived, name)

    def readings(self) -> dict[str, Reading]:
        """How those values that are formulas were understood."""
        return {}

    def check(self) -> None:
        """Raise an InputError if the values, each allowed on its own, cannot go together."""

    def changed(self, changes: Mapping[str, object]) -> Self:
        """A copy with `changes`. Values that were not named follow a range or count that moved."""
        specs = self.specs()
        require_known(changes, specs)
        # Dependent numbers are read last, so that a refusal gives the range that really holds.
        dependent = self.limits()
        free = {n: specs[n].read(n, value) for n, value in changes.items() if n not in dependent}
        draft = replace(self, **free)
        followers: dict[str, Any] = {}
        for name, (low, high) in draft.limits().items():
            spec = replace(cast(Number, specs[name]), low=low, high=high)
            if name in changes:
                followers[name] = spec.read(name, changes[name])
            elif not spec.derived and (value := getattr(draft, name)) is not None:
                followers[name] = min(max(value, low), high)
        for name, each in specs.items():
            if isinstance(each, Each) and isinstance(getattr(draft, name), tuple):
                followers[name] = draft._fit_count(name, each, named=name in changes)
        result = replace(draft, **followers)
        result.check()
        return result

    def _fit_count(self, name: str, spec: Each, named: bool) -> object:
        items, count = getattr(self, name), getattr(self, spec.count) - spec.between
        if named and len(items) != count:
            slots = {"count": count, "counter": ParameterName(spec.count), "given": len(items)}
            if spec.between:
                raise InputError(
                    "{parameter} must be one value, or a list of {count}, one fewer than "
                    "{counter}, not a list of {given}",
                    name,
                    **slots,
                )
            raise InputError(
                "{parameter} must be one value, or a list of {count} to match {counter}, "
                "not a list of {given}",
                name,
                **slots,
            )
        default = getattr(type(self), name)
        return (*items, *[default] * count)[:count] or default

    def values(self) -> dict[str, object]:
        specs = self.specs().items()
        return {name: getattr(self, name) for name, spec in specs if not spec.derived}

    def saved(self) -> dict[str, object]:
        """Every value that a link or a file can hold."""
        specs, values = self.specs(), self.values().items()
        return {name: value for name, value in values if not isinstance(specs[name], Function)}

    def functions(self) -> list[str]:
        """The names of the parameters that now hold a user's function."""
        return [
            name
            for name, spec in self.specs().items()
            if isinstance(spec, Function) and getattr(self, name) is not None
        ]
