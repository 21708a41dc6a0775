"""What each model check measures, exactly as the page's Model check panel runs it."""

from physics.models.base import finish
from physics.scenes import SCENES, scene_type


def measure():
    return [
        {
            "scene": name,
            "check": check.title,
            "quantity": finding.label,
            "error": finding.error,
            "as": "relative" if finding.relative else finding.unit or "absolute",
            "allowed": finding.tolerance,
        }
        for name in SCENES
        for check in scene_type(name).checks
        for finding in finish(check.run())
    ]
