"""A page without a browser: it speaks to the bridge as the shell does."""

import json

from physics.bridge import Bridge
from physics.parameters.specs import Number
from physics.scenes import scene_type
from physics.scenes.instant import Instant


def mid_run_edit(scene):
    """A number that can change in mid-run, gravity if the scene has it, and a new value for it."""
    defaults = scene_type(scene).model_type.parameters()
    specs = defaults.specs()
    names = [name for name, spec in specs.items() if isinstance(spec, Number) and not spec.restarts]
    name = "gravity" if "gravity" in names else names[0]
    return name, round(0.65 * specs[name].low + 0.35 * getattr(defaults, name), 4)


class Page:
    def __init__(self, scene="ball", **values):
        self.bridge = Bridge()
        self.channels = {}
        self.send("open_link", scene=scene, values=values, opening=True)

    @property
    def session(self):
        return self.bridge.session

    @property
    def simulation(self):
        return self.session.scene.simulation

    @property
    def instant(self):
        now = self.simulation.now
        return Instant(now.time, now.state, lambda: self.simulation.events_until(now.time))

    def readouts(self):
        return {label: value for label, value, *_ in self.channels["readouts"]}

    def exchange(self, *commands, elapsed=None):
        buffers = []

        def beside(content):
            buffers.append(memoryview(content))
            return {"$buffer": len(buffers) - 1}

        text = json.dumps({"commands": commands, "elapsed": elapsed}, default=beside)
        reply = json.loads(self.bridge.frame(text, *buffers))
        self.channels.update(reply)
        return reply

    def attempt(self, kind, **fields):
        """The command's result, which may be a refusal but never a fault."""
        reply = self.exchange({"type": kind, **fields})
        assert "failure" not in reply, reply["failure"]
        assert reply["results"][0].get("kind") != "fault", reply["results"][0]["trace"]
        return reply["results"][0]

    def send(self, kind, **fields):
        result = self.attempt(kind, **fields)
        assert "error" not in result, result["error"]
        while self.channels.get("data", {}).get("pending"):
            self.attempt("data.prepare")
        return result["value"]

    def frame(self, elapsed):
        reply = self.exchange(elapsed=elapsed)
        assert "failure" not in reply, reply["failure"]
        return reply

    def settle(self):
        """Let work that outlasts a frame come to its end, with no time passing."""
        while self.session.player.clock.owed or self.session.busy:
            self.frame(0)

    def play(self, seconds, rate=20):
        """Every tick is run however slow the machine, so that no test depends on its speed."""
        for _ in range(round(seconds * rate)):
            self.frame(1 / rate)
            self.settle()

    def state(self):
        return self.send("state")

    def values(self):
        return self.state()["values"]
