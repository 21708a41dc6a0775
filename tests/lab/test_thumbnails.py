"""The pictures on the presets' cards."""

import json

import pytest

from physics.scenes import SCENES, scene_type
from tests.driving import Page


def thumbnail(page, **fields):
    while (picture := page.send("thumbnail", **fields)) is None:
        pass
    return picture


@pytest.mark.parametrize("name", SCENES)
def test_every_preset_has_a_wordless_picture_and_the_run_is_left_alone(name):
    page = Page(name)
    page.play(0.2)
    before, presets = page.state(), scene_type(name).presets
    pictures = [thumbnail(page, scene=name, preset=preset.id) for preset in presets]
    for picture in pictures:
        kinds = {shape["kind"] for shape in picture["shapes"]}
        assert kinds & {"sphere", "circle"}
        assert "text" not in kinds
    assert len(set(map(json.dumps, pictures))) > len(presets) / 2
    assert page.state() == before


def test_a_kept_set_up_is_drawn_from_its_file():
    page = Page("ball", restitution=1)
    kept = thumbnail(page, scene="ball", text=page.send("save"))
    assert kept == thumbnail(page, scene="ball", preset="lossless")
    assert page.attempt("thumbnail", scene="ball", text="{")["kind"] == "input"
