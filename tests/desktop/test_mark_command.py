import csv
import io
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest

from physics.cli import main
from tests.book.test_homework import handed_in, marks, set_planet


def test_it_prints_what_the_page_saves_from_a_link_or_a_file(tmp_path, monkeypatch, capsys):
    teacher, form = set_planet()
    texts = handed_in(form, "Zoë"), handed_in(form, "=1+1", 2), "{"
    monkeypatch.chdir(tmp_path)
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.json").write_text(text, "utf-16")
    (tmp_path / "g=5.json").write_text(teacher.send("lesson.save"))
    link = f"https://example.org/lab?#scene=ball&{urlencode(form.link['values'])}&paused=1"
    for lesson in link, "g=5.json":
        assert main(["mark", lesson, "0.json", "1.json", "2.json", "gone.json"]) == 0
        *rows, gone = csv.DictReader(io.StringIO(capsys.readouterr().out))
        assert rows == marks(teacher, form, *texts)
        assert [row["right"] for row in rows] == ["yes", "no", ""]
        assert "cannot be read" in gone["problem"]


@pytest.mark.parametrize(("written", "question"), [("g+now", "g now"), ("g%20+%201", "g + 1")])
def test_a_link_written_by_hand_is_read_as_the_page_reads_it(written, question, tmp_path, capsys):
    values = {"question": question, "vary": "gravity:3..9", "answer": "gravity"}
    form = SimpleNamespace(link={"scene": "ball", "values": values})
    (tmp_path / "a").write_text(handed_in(form, "Ann"))
    link = f"#question={written}&vary=gravity:3..9&answer=gravity"
    main(["mark", link, str(tmp_path / "a"), "--decimal-comma"])
    assert ";0,1;yes;" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("lesson", "cause"),
    [("#gravity=3", "without a lesson"), ("#sealed=eNp", "cut short"), ("gone", "No such file")],
)
def test_a_bad_lesson_is_refused(lesson, cause, capsys):
    assert main(["mark", lesson, "a.json"]) == 2
    assert cause in capsys.readouterr().err
