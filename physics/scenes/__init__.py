"""The registry of scenes."""

from typing import Any

from physics.lazy import load
from physics.scenes.base import Scene
from physics.specs import quote

# Name: "module:class". A scene is imported when it is first used, so that the page starts sooner.
SCENES = {
    "ball": "physics.scenes.ball:BallScene",
    "coaster": "physics.scenes.coaster:CoasterScene",
    "cradle": "physics.scenes.cradle:CradleScene",
}


def scene_type(name: object) -> type[Scene[Any, Any, Any]]:
    if not isinstance(name, str) or (key := name.strip().lower()) not in SCENES:
        raise ValueError(f"scene must be one of {', '.join(SCENES)}, not {quote(name)}")
    found: type[Scene[Any, Any, Any]] = load(SCENES[key])
    return found
