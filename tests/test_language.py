"""Text is English until a language is asked to say it."""

import gettext
import pickle

from physics.errors import InputError, quote
from physics.language import Language, in_tex, joined, number, tr, trc, trimmed, trn, verbatim
from physics.scenes.teaching import Equation


class Shouting(gettext.NullTranslations):
    def gettext(self, message):
        return message + "!"

    def ngettext(self, singular, plural, count):
        return singular + "!" if count <= 1 else plural + "!"

    def pgettext(self, context, message):
        return f"{message} ({context})!"


LOUD = Language("xx", Shouting(), ",")


def test_a_text_is_its_english():
    assert tr("At {time:.2f} s", time=1.5) == "At 1.50 s"
    assert [trn("{count} ball", "{count} balls", n) for n in (0, 1)] == ["0 balls", "1 ball"]
    assert tr(r"\frac{a}{b}") == r"\frac{a}{b}"


def test_slots_are_translated_and_numbers_are_written_as_the_locale_does():
    text = tr("{name} is {state} at {height:.2f} m", name="a.b", state=tr("held"), height=0.5)
    assert LOUD.say(text) == "a.b is held! at 0,50 m!"
    assert LOUD.say(joined("; ", [number(0.25), verbatim("{x:.1f} m", x=2.0)])) == "0,25; 2,0 m"
    assert LOUD.say(trn("{count} ball", "{count} balls", 0)) == "0 ball!"
    assert LOUD.say(trc("coil", "Spring")) == "Spring (coil)!"


def test_a_region_with_another_decimal_sign_has_it_in_the_texts_too():
    swiss = Language("xx", Shouting(), ".", written_sign=",")
    assert swiss.say(tr("0,5 m, {x:.1f} m, {name}", x=2.5, name="1,2")) == "0.5 m, 2.5 m, 1,2!"


def test_only_marked_text_in_a_tree_is_translated():
    tree = {"id": "ball", "rows": [(1.5, tr("Ball"))], "law": Equation("x", tr("Place"))}
    assert LOUD.translate(tree) == {
        "id": "ball",
        "rows": [[1.5, "Ball!"]],
        "law": Equation("x", "Place!"),
    }


def test_a_text_crosses_to_another_process():
    assert LOUD.say(pickle.loads(pickle.dumps(tr("{x} m", x=0.5)))) == "0,5 m!"


def test_thousands_are_never_taken_for_decimals():
    assert LOUD.say(verbatim("{rows:,}; {mean:,.1f}", rows=12000, mean=1234.5)) == (
        "12\u202f000; 1\u202f234,5"
    )


def test_a_trimmed_number_has_no_idle_zeros():
    assert [trimmed(x, 3) for x in (0.5, 20.0, 1.23456, -1e-9)] == ["0.5", "20", "1.235", "0"]


def test_an_equation_s_words_and_decimal_points_follow_the_language():
    source = r"v_\text{in} = 2.5\,\text{m/s} \left. \frac{a}{b} \right."
    text = in_tex(source, tr("in"))
    assert text == source
    assert LOUD.say(text) == r"v_\text{in!} = 2{,}5\,\text{m/s} \left. \frac{a}{b} \right."


def test_a_refusal_is_translated_with_its_labels_and_its_plural():
    refusal = InputError("{parameter} is not {value}", "gravity", value=quote(0.5))
    assert type(str(refusal)) is str
    assert LOUD.say(refusal.with_labels({"gravity": tr("Gravity")})) == "Gravity! is not 0,5!"
    counted = InputError(trn("{count} ball is lost", "{count} balls are lost", 2))
    assert LOUD.say(pickle.loads(pickle.dumps(counted)).text) == "2 balls are lost!"
