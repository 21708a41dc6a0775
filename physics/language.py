"""Text that a learner reads. It stays English until it is shown, and is translated then.

So one value serves scripts, files and every lab on a page, whatever their languages.
"""

import io
import math
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import is_dataclass
from functools import cache, reduce
from typing import NamedTuple, Protocol, Self, cast


class Message(NamedTuple):
    """An entry of the catalogues."""

    template: str
    plural: str | None = None  # the slot `count` chooses between the two
    context: str | None = None


class Text(str):
    """English that remembers how it was made. Any operation on it gives a plain `str`."""

    __slots__ = ("slots", "source")
    source: Message | str  # a plain string is a pattern that has no words to translate
    slots: Mapping[str, object]

    def __new__(cls, source: Message | str, slots: Mapping[str, object]) -> Self:
        if isinstance(source, str):
            english = source
        else:
            english = source.plural if source.plural and slots["count"] != 1 else source.template
        text = super().__new__(cls, english.format_map(slots) if slots else english)
        text.source, text.slots = source, slots
        return text

    def __reduce__(self) -> tuple[Callable[..., Self], tuple[object, ...]]:
        return type(self), (self.source, self.slots)


class Markup(Text):
    """Such as a picture with words in it. It is made again for each other language."""

    make: Callable[["Language"], str]

    def __new__(cls, make: Callable[["Language"], str]) -> Self:
        markup = super().__new__(cls, make(ENGLISH), {})
        markup.make = make
        return markup


@cache
def _constant(template: str) -> Text:
    return Text(Message(template), {})


def tr(template: str, /, **slots: object) -> Text:
    """`template` is a literal, so that it can be extracted. Without slots, braces are plain."""
    return Text(Message(template), slots) if slots else _constant(template)


def trn(singular: str, plural: str, count: int, /, **slots: object) -> Text:
    return Text(Message(singular, plural), {"count": count, **slots})


def trc(context: str, template: str, /, **slots: object) -> Text:
    """For English that has more than one meaning."""
    return Text(Message(template, context=context), slots)


def verbatim(pattern: str, /, **slots: object) -> Text:
    """A pattern with no words of its own, such as "{value:.2f} m". Its slots are translated."""
    return Text(pattern, slots)


def with_unit(label: str, unit: str) -> str:
    """The heading of a column or an axis."""
    return verbatim("{label} ({unit})", label=label, unit=unit) if unit else label


def number(value: float, spec: str = "g") -> Text:
    return Text(f"{{value:{spec}}}", {"value": value})


def trimmed(value: float, decimals: int) -> Text:
    """With no more than `decimals`, and no zeros at the end of them."""
    needed = len(f"{value:.{decimals}f}".partition(".")[2].rstrip("0"))
    return number(round(value, decimals) + 0.0, f".{needed}f")


def with_error(value: float, error: float | None) -> Text:
    """Such as "9.812 ± 0.013": two digits of the uncertainty, and the value to match."""
    if not error:
        return number(value, "z.6g")
    decimals = 1 - math.floor(math.log10(error))
    if -3 <= decimals <= 9:
        spec = f"z.{max(decimals, 0)}f"
        return joined(" ± ", (number(round(each, decimals), spec) for each in (value, error)))
    power = math.floor(math.log10(max(abs(value), error)))
    scaled = with_error(value / 10**power, max(error / 10**power, 1e-8))
    return power_of_ten(verbatim("({scaled})", scaled=scaled), power)


def power_of_ten(factor: str, power: int) -> Text:
    raised = str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return verbatim("{factor}×10{raised}", factor=factor, raised=raised)


def joined(separator: str, parts: Iterable[str]) -> Text:
    slots = {f"part{index}": part for index, part in enumerate(parts)}
    return Text(separator.join(f"{{{name}}}" for name in slots), slots)


def in_english(english: str, text: Text) -> Text:
    """`text` in every other language. English alone can lower a label's capital, for instance."""
    both = str.__new__(Text, english)
    both.source, both.slots = text.source, text.slots
    return both


def any_of(parts: Iterable[str]) -> str:
    return reduce(lambda one, other: tr("{one} or {other}", one=one, other=other), parts)


_TEX_POINT = verbatim(".")  # known by its identity


def in_tex(source: str, *words: Text) -> Text:
    r"""TeX whose decimal points, and each `\text{word}` of `words`, follow the language."""
    pattern = source.replace("{", "{{").replace("}", "}}")
    slots: dict[str, object] = {"point": _TEX_POINT}
    for index, word in enumerate(words):
        slots[f"word{index}"] = word
        pattern = pattern.replace(r"\text{{" + word + "}}", r"\text{{{word" + str(index) + "}}}")
    return Text(re.sub(r"(?<=\d)\.(?=\d)", "{point}", pattern), slots)


class Catalogue(Protocol):
    """As `gettext` gives one. That module is not imported here, since English needs none."""

    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...


class _LocalNumber:
    __slots__ = ("_sign", "_value")

    def __init__(self, value: float, decimal_sign: str) -> None:
        self._value, self._sign = value, decimal_sign

    def __format__(self, spec: str) -> str:
        """Thousands are parted by a thin space, as in the SI, which no one takes for a decimal."""
        return format(self._value, spec).replace(",", "\u202f").replace(".", self._sign)


class Language:
    def __init__(
        self, code: str, catalogue: Catalogue | None, decimal_sign: str, written_sign: str = ""
    ) -> None:
        """The catalogue's own numbers have `written_sign`, which a region may not use."""
        self.code, self.decimal_sign = code, decimal_sign
        self._catalogue = catalogue
        is_foreign = written_sign not in ("", decimal_sign)
        self._foreign_sign = re.compile(rf"(?<=\d)[{written_sign}](?=\d)") if is_foreign else None

    def say(self, text: str) -> str:
        """A plain string, such as a name or what a user typed, is left as it is."""
        if self._catalogue is None or not isinstance(text, Text):
            return text
        if type(text) is Markup:
            return text.make(self)
        if text is _TEX_POINT:
            return f"{{{self.decimal_sign}}}"  # or TeX would put a space after a comma
        template = _template(text, self._catalogue)
        if self._foreign_sign:
            template = self._foreign_sign.sub(self.decimal_sign, template)
        if not text.slots:
            return template
        return template.format_map({name: self._slot(each) for name, each in text.slots.items()})

    def translate(self, tree: object) -> object:
        """With each `Text` translated, at any depth, in a copy that is fit only to be encoded."""
        return tree if self._catalogue is None else self._translate(tree)

    def _translate(self, tree: object) -> object:
        # Nearly all of a frame is plain values, so those are passed over without a call.
        if isinstance(tree, dict):
            return {
                key: each if type(each) in _PLAIN else self._translate(each)
                for key, each in tree.items()
            }
        if isinstance(tree, list | tuple):
            if _PLAIN.issuperset(map(type, tree)):
                return tree
            return [self._translate(each) for each in tree]
        if isinstance(tree, str):
            return self.say(tree)
        if is_dataclass(tree):
            copy = object.__new__(type(tree))
            vars(copy).update({name: self._translate(each) for name, each in vars(tree).items()})
            return copy
        return tree

    def _slot(self, value: object) -> object:
        if isinstance(value, str):
            return self.say(value)
        return _LocalNumber(value, self.decimal_sign) if isinstance(value, float | int) else value


def _template(text: Text, catalogue: Catalogue) -> str:
    if isinstance(text.source, str):
        return text.source
    template, plural, context = text.source
    if plural:
        return catalogue.ngettext(template, plural, int(cast(int, text.slots["count"])))
    return catalogue.pgettext(context, template) if context else catalogue.gettext(template)


_PLAIN = frozenset({str, float, int, bool, type(None)})
ENGLISH = Language("en", None, ".")

# Compiling adds these two messages, in this context.
FACTS, CODE, DECIMAL_SIGN = "locale", "code", "decimal sign"


def read_catalogue(compiled: bytes, decimal_sign: str | None = None) -> Language:
    import gettext  # English starts without it

    catalogue = gettext.GNUTranslations(io.BytesIO(compiled))
    code, sign = (catalogue.pgettext(FACTS, fact) for fact in (CODE, DECIMAL_SIGN))
    return Language(code, catalogue, decimal_sign or sign, sign)
