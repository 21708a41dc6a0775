"""Sets of parameters. Each is declared once, as `name: type = Spec(…).default(value)`."""

import re
from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any, ClassVar, Self, cast

from physics.errors import InputError, ParameterName, quote
from physics.parameters.readings import Reading
from physics.parameters.specs import Each, Function, Number, Spec

Limits = dict[str, tuple[float, float]]

_NUMBERED = re.compile(r"(.+)_([1-9][0-9]?)")


@cache
def _specs(owner: "type[Parameters]") -> dict[str, Spec]:
    return {field.name: field.metadata["spec"] for field in fields(owner)}


def split_name(name: str) -> tuple[str, int]:
    """The list and the body's number in a name such as "vx_2". Any other name has the number 0."""
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, 0)


def overlaps(name: str, names: Collection[str]) -> bool:
    """Whether `names` hold this name, the list that it is in, or one of its own bodies' values."""
    whole, _ = split_name(name)
    return name in names or whole in names or any(split_name(each)[0] == name for each in names)


def find_spec(specs: Mapping[str, Spec], name: str) -> Spec | None:
    whole, number = split_name(name)
    each = specs.get(whole)
    return each.of_one(number) if number and isinstance(each, Each) else specs.get(name)


def require_known(names: Iterable[str], specs: Mapping[str, Spec]) -> None:
    for name in names:
        if not find_spec(specs, name):
            raise InputError(
                "{name} is not a parameter here; choose from {known}",
                name=quote(name),
                known=", ".join(specs),
            )


@dataclass(frozen=True)
class Parameters:
    """A frozen set of values. `from_values` makes one, and validates; `cls()` is the default.

    The name NAME_K is body K's value in the list NAME, counted from 1.
    """

    stands_for: ClassVar[Mapping[str, str]] = {}  # the stored one that each derived one shows

    @classmethod
    def specs(cls) -> dict[str, Spec]:
        return _specs(cast(Hashable, cls))

    @classmethod
    def from_values(cls, values: Mapping[str, object]) -> Self:
        """The defaults, changed by `values`, or an InputError that names the bad parameter."""
        return cls().changed(values)

    @classmethod
    def has(cls, name: str) -> bool:
        return find_spec(cls.specs(), name) is not None

    @classmethod
    def spec(cls, name: str) -> Spec:
        require_known([name], cls.specs())
        return cast(Spec, find_spec(cls.specs(), name))

    def value(self, name: str) -> Any:
        whole, number = split_name(name)
        return self.per_body(whole)[number - 1] if number else getattr(self, name)

    def names(self) -> list[str]:
        """All that can be set now. After each list come its bodies' values."""
        return [each for name in self.specs() for each in (name, *self.body_names(name))]

    def body_names(self, name: str) -> list[str]:
        return [f"{name}_{number + 1}" for number in range(self._count(name))]

    def per_body(self, name: str) -> tuple[Any, ...]:
        """A list's value for each body, also where one value stands for all."""
        value = getattr(self, name)
        return value if isinstance(value, tuple) else (value,) * self._count(name)

    def _count(self, name: str) -> int:
        each = self.specs().get(name)
        return int(getattr(self, each.count)) - each.between if isinstance(each, Each) else 0

    def added(self, name: str) -> object:
        """In this list, the value of a body that is added."""
        default = getattr(type(self), name)
        return default[-1] if isinstance(default, tuple) else default

    def scattering(self) -> Iterable[str]:
        """The numbers of the release that a hand never repeats exactly."""
        return ()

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
        free = {n: self.spec(n).read(n, v) for n, v in changes.items() if n not in dependent}
        draft = replace(self, **{name: each for name, each in free.items() if name in specs})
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
        for name in (name for name in free if name not in specs):
            result = result._with_one(name, free[name])
        result.check()
        return result

    def require_body(self, name: str) -> None:
        whole, number = split_name(name)
        if number > self._count(whole):
            counter = cast(Each, self.specs()[whole]).count
            raise InputError(
                "there is no {parameter}, since {counter} is {count}",
                name,
                counter=ParameterName(counter),
                count=getattr(self, counter),
            )

    def _with_one(self, name: str, value: object) -> Self:
        self.require_body(name)
        whole, number = split_name(name)
        items = self.per_body(whole)
        if value == items[number - 1]:
            return self
        changes: dict[str, Any] = {whole: (*items[: number - 1], value, *items[number:])}
        return replace(self, **changes)

    def _fit_count(self, name: str, spec: Each, named: bool) -> object:
        items, count = getattr(self, name), self._count(name)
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
        added = self.added(name)
        return (*items, *[added] * count)[:count] or added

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
