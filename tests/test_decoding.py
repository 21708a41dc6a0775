import pytest

from physics.decoding import decode

MARKED = ["utf-8-sig", "utf-16", "utf-32"]
UNMARKED = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
ROWS = "".join(f"{n / 60:.4f};{n * n % 97}\r\n" for n in range(60))


@pytest.mark.parametrize("encoding", [*MARKED, *UNMARKED, "cp1252"])
@pytest.mark.parametrize(
    "text", ["Zeit (µs);Höhe (cm)\r\n" + ROWS, "# Durée à 30°, ± 1 €\nprint(len('größe'))\n", "x=1"]
)
def test_each_encoding_gives_the_text_back(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", [*MARKED, *UNMARKED])
def test_json_full_of_symbols_is_read_as_unicode(encoding):
    text = '{"format": "contact-lab", "params": {"track": "√x − x²"}}'
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "text", ["print('30°')", "x='°'", "# √x − x²\n", "Время;Высота\n1;2\n", "1,2E−2;−3,4E−1\n" * 40]
)
def test_short_or_dense_utf_8_is_not_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize(
    ("heading", "encoding"), [("時間（s）;高さ（m）", "shift_jis"), ("Čas;Výška ť", "cp1250")]
)
def test_another_code_page_keeps_its_numbers(heading, encoding):
    assert decode(f"{heading}\r\n{ROWS}".encode(encoding)).endswith(ROWS)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", ["°", "30°", "x²", "Höhe", "µs", "T (°C)", "a (m/s²)\n1\n"])
def test_a_few_characters_are_enough(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_an_empty_file_is_empty_text():
    assert decode(b"") == ""
