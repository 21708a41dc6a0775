"""Values of parameters in words, and how one set of them differs from another."""

from collections.abc import Collection

from physics.language import in_english, joined, number, tr, trc, trn, verbatim
from physics.parameters.sets import Parameters, overlaps
from physics.parameters.specs import Choice, Each, Function, Spec

LONGEST_VALUE = 24  # characters
MOST_ITEMS = 2  # of a list, that are named one by one


def worded(spec: Spec, value: object) -> str:
    """A value as its control shows it, with its unit."""
    if value is None:
        return trc("value", "none")
    if isinstance(spec, Function):
        return tr("your own function")
    if isinstance(spec, Each):
        items = value if isinstance(value, tuple) else (value,)
        return joined("; ", (worded(spec.item, each) for each in items))
    if isinstance(value, tuple):
        return trn("{count} point", "{count} points", len(value))
    if isinstance(value, bool):
        return trc("value", "on") if value else trc("value", "off")
    control, text = spec.control(), spec.write(value)
    if control and control["kind"] == "choice":
        return dict(control["options"])[text]
    if control and control["kind"] == "text" and text in (named := dict(control["suggestions"])):
        return named[text]
    shown = number(value, ".6g") if isinstance(value, float) else text
    return joined("" if spec.unit in ("", "°") else " ", (shown, spec.unit))


def differences(values: Parameters, other: Parameters, hidden: Collection[str] = ()) -> str:
    """Those of `values` that `other` does not share, such as "gravity 1.62 m/s²".

    The English goes into CSV too, so it has each value as a link writes it.
    """
    specs, phrases = values.specs(), []
    for name in map(values.shown_as, values.values()):
        spec, value, theirs = specs[name], getattr(values, name), getattr(other, name)
        if value == theirs or name in hidden:
            continue
        items = _differing_items(value, theirs) if isinstance(spec, Each) else {}
        if isinstance(spec, Each) and overlaps(name, hidden):  # the whole list is not for showing
            phrases += [
                _item_phrase(spec, n, items[n]) for n in items if f"{name}_{n}" not in hidden
            ]
        elif isinstance(spec, Each) and 0 < len(items) <= MOST_ITEMS:
            phrases += [_item_phrase(spec, n, item) for n, item in items.items()]
        else:
            phrases.append(_phrase(spec.label, spec, value))
    return joined(", ", phrases)


def _differing_items(value: object, other: object) -> dict[int, object]:
    """Of a list, by their numbers from 1. `other` is a list too, or one value for all."""
    if not isinstance(value, tuple):
        return {}
    theirs = dict(enumerate(other if isinstance(other, tuple) else [other] * len(value), 1))
    return {n: item for n, item in enumerate(value, 1) if item != theirs.get(n)}


def _item_phrase(spec: Each, n: int, item: object) -> str:
    """Such as "ball 3 rubber", or "ball 1 radius 0.02 m"."""
    label = verbatim("{label} {n}", label=spec.thing, n=n)
    if not isinstance(spec.item, Choice):
        label = joined(" ", (label, spec.label))
    return _phrase(label, spec.item, item)


def _phrase(label: str, spec: Spec, value: object) -> str:
    text = f"{value:.6g}" if isinstance(value, float) else spec.write(value)
    words = worded(spec, value)
    if value is None:
        text = words
    elif isinstance(spec, Function) or len(text) > LONGEST_VALUE:
        # Translators: In place of a value that is too long to show, as in "Track as before".
        text = words = tr("as before")
    else:
        text = f"{text} {spec.unit}".rstrip()
    return in_english(f"{label.lower()} {text}", joined(" ", (label, words)))
