"""The registry of scenes."""

from pkgutil import resolve_name

from physics.parameters.specs import one_of
from physics.scenes.base import AnyScene

# Name: "module:class". A scene is imported when it is first used, so that the page starts sooner.
SCENES = {
    "ball": "physics.scenes.ball:BallScene",
    "coaster": "physics.scenes.coaster:CoasterScene",
    "cradle": "physics.scenes.cradle:CradleScene",
    "collisions": "physics.scenes.collisions:CollisionsScene",
}
DEFAULT_SCENE = next(iter(SCENES))


def scene_type(name: object) -> type[AnyScene]:
    found: type[AnyScene] = resolve_name(SCENES[one_of(SCENES, "scene", name)])
    return found
