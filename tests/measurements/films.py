"""Videos of a bouncing ball, drawn with the faults of real ones."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from physics.measurements.video.clip import Clip
from physics.measurements.video.tracker import Tracker
from physics.models.base import finish

SKIN = (205, 150, 125)


def bouncing(time, restitution, fall):
    """The height, as a share of the drop's, from the flights' closed form."""
    if time <= 0:
        return 1.0
    top, middle = 1.0, 0.0
    while top > 1e-4:
        half = fall * top**0.5
        if time < middle + half:
            return top - ((time - middle) / fall) ** 2
        top, middle = top * restitution**2, middle + half * (1 + restitution)
    return 0.0


@dataclass
class Film:
    width: int = 120
    height: int = 160
    rate: int = 30
    seconds: float = 2.4
    restitution: float = 0.8
    release: float = 0.2
    fall: float = 0.42
    drift: float = 0.08  # widths a second, for the first 3 s
    radius: float = 4.0
    colour: tuple | None = (240, 130, 30)  # None: no ball
    wall: tuple = (150, 155, 160)
    clutter: int = 12  # boxes on the wall
    exposure: float = 0.3  # of a frame
    noise: float = 2.0
    shake: float = 0.0  # pixels
    flicker: float = 0.0
    shadow: float = 0.0  # the share of the light that it takes
    passing: float = 0.0  # the softness in pixels of a shadow that drifts across the room
    hand: bool = False
    doubled: bool = False
    rival: bool = False  # a larger ball that swings beside it
    seed: int = 0

    @cached_property
    def times(self):
        return np.arange(round(self.seconds * self.rate)) / self.rate

    def place(self, time):
        top, floor = 0.14 * self.height, 0.88 * self.height - self.radius
        height = bouncing(time - self.release, self.restitution, self.fall)
        across = 0.35 + self.drift * np.clip(time - self.release, 0, 3)
        return np.array([across * self.width, floor - (floor - top) * height])

    def taken(self, number):
        return self.times[number - number % 2 if self.doubled else number]

    def camera(self, time):
        phases = np.random.default_rng(self.seed).uniform(0, 6, (2, 2))
        return self.shake * np.sin(time * np.array([[2.1, 9], [1.3, 11]]) + phases) @ [0.7, 0.3]

    @cached_property
    def room(self):
        random = np.random.default_rng(self.seed)
        room = np.ones((self.height, self.width, 1)) * self.wall
        for _ in range(self.clutter):
            x, y, w, h = (
                random.uniform(0, 1, 4) * [self.width, self.height, *[self.width / 3] * 2]
            ).astype(int)
            room[y : y + h + 3, x : x + w + 3] = self.wall + random.uniform(-45, 45, 3)
        room[round(0.88 * self.height) :] = (120, 90, 60)
        return room.astype(np.float32)

    def frame(self, number):
        time = self.taken(number)
        camera, image = self.camera(time), self.room.copy()
        for axis, shift in zip((1, 0), camera, strict=True):
            if shift:
                whole, index = int(np.floor(shift)), np.arange(image.shape[axis])
                near, far = (image.take(index - whole - n, axis, mode="clip") for n in (0, 1))
                image = near + (far - near) * np.float32(shift - whole)
        moments = time + np.linspace(-0.5, 0.5, 7) * self.exposure / self.rate
        places = np.array([self.place(moment) for moment in moments]) + camera
        if self.shadow:
            aside = np.array([1.5, 2.0]) * self.radius
            paint(image, places + aside, 1.2 * self.radius, (0, 0, 0), self.shadow, softness=3)
        if self.hand:
            away = max(time - self.release, 0) * 0.4 * self.width
            grip = self.place(0) + camera - (1.8 * self.radius + away, self.radius)
            for n in range(40):
                paint(image, [grip - (n * self.radius, 0)], (1.3 + n / 20) * self.radius, SKIN)
        if self.rival:
            swing = np.array([0.8 + 0.08 * np.sin(5 * time), 0.4 + 0.2 * np.cos(5 * time)])
            paint(image, [swing * (self.width, self.height)], 1.5 * self.radius, (20, 40, 230))
        if self.colour:
            paint(image, places, self.radius, self.colour, shading=0.12)
        if self.passing:
            middle = np.array([0.5 + 0.1 * time, 0.7]) * (self.width, self.height)
            paint(image, [middle], 0.3 * self.width, (0, 0, 0), 0.35, self.passing)
        random = np.random.default_rng([self.seed, round(time * self.rate)])
        image *= 1 + self.flicker * random.normal()
        if self.noise:
            image += self.noise * random.standard_normal(image.shape, np.float32)
        return image.clip(0, 255).astype(np.uint8)

    def tracker(self):
        tracker = Tracker(Clip(self.width, self.height, self.times))
        frames = [self.frame(number) for number in range(len(self.times))]
        for number in tracker.clip.surveyed:
            tracker.survey(frames[number])
        finish(tracker.prepare())
        for number, frame in enumerate(frames):
            tracker.examine(number, frame)
        return tracker

    def misses(self, marks):
        """In pixels, for each frame from the release until the bounces are a ball high."""
        taken = np.array([self.taken(number) for number in range(len(self.times))])
        e, last = self.restitution, (2 * self.radius / self.height) ** 0.5
        end = self.release + self.fall * (1 + e - 2 * last) / (1 - e)
        errors = marks.steadied() - [self.place(time) for time in taken]
        errors = errors[(taken > self.release + 0.15) & (taken < end)]
        steady = np.nanmedian(errors, axis=0) if self.shake else 0  # the mean pose is unknown
        return np.hypot(*(errors - steady).T)

    def save(
        self,
        path,
        codec="libx264",
        turns=0,
        *,
        numbers=None,
        zoom=1,
        start=0,
        mirrored=False,
        first_field=None,
    ):
        """Stored on its side by `turns`, as a phone does. Only `numbers` are kept, if given.
        With a `first_field`, each two frames are interlaced into one."""
        import av

        def stored(number):
            shown = self.frame(number)[:, :: -1 if mirrored else 1]
            frame = av.VideoFrame.from_ndarray(np.rot90(shown, -turns).copy(), "rgb24")
            return frame.reformat(stream.width, stream.height, stream.pix_fmt)

        def woven(even, odd):
            rows, others = even.to_ndarray(), odd.to_ndarray()
            for part, width in (
                (np.s_[: even.height], even.width),
                (np.s_[even.height :], even.width // 2),
            ):
                rows[part].reshape(-1, width)[1::2] = others[part].reshape(-1, width)[1::2]
            return av.VideoFrame.from_ndarray(rows, "yuv420p")

        step = 1 if first_field is None else 2
        with av.open(str(path), "w") as file:
            stream = file.add_stream(codec, rate=Fraction(self.rate, step))
            size = zoom * self.width, zoom * self.height
            stream.width, stream.height = size[:: -1 if turns % 2 else 1]
            stream.pix_fmt = {"gif": "rgb8", "mjpeg": "yuvj420p"}.get(codec, "yuv420p")
            stream.options = {"crf": "23", "g": str(self.rate), "preset": "superfast"}
            stream.bit_rate = 2_000_000  # for codecs that have no "crf"
            if step == 2:
                stream.options["flags"] = "+ildct+ilme"
            if turns or mirrored:
                stream.set_display_rotation(90 * turns, hflip=mirrored)
            for n in numbers or range(0, len(self.times), step):
                frame = (
                    stored(n)
                    if step == 1
                    else woven(stored(n + first_field), stored(n + 1 - first_field))
                )
                frame.pts, frame.time_base = n + start * self.rate, Fraction(1, self.rate)
                file.mux(stream.encode(frame))
            file.mux(stream.encode())
        return path


def trimmed(path, start, end):
    """An .mp4 as a phone trims it: the frames stay, and its one edit and its lengths change."""
    content = bytearray(path.read_bytes())
    movie, track, edit, media = map(content.rindex, (b"mvhd", b"tkhd", b"elst", b"mdhd"))
    movie_rate, media_rate, origin = (
        int.from_bytes(content[at + 16 : at + 20]) for at in (movie, media, edit)
    )
    for at in movie + 20, track + 24, edit + 12:
        content[at : at + 4] = round((end - start) * movie_rate).to_bytes(4)
    content[edit + 16 : edit + 20] = (origin + round(start * media_rate)).to_bytes(4)
    path.write_bytes(content)
    return path


def paint(image, places, radius, colour, opacity=1.0, softness=1.0, shading=0.0):
    """A disc, blurred over its places."""
    places = np.array(places)
    left, top = np.maximum(places.min(axis=0) - radius - softness, 0).astype(int)
    right, bottom = np.maximum(places.max(axis=0) + radius + softness + 1, 0).astype(int)
    patch = image[top:bottom, left:right]
    y, x = np.indices(patch.shape[:2]) + np.array([top, left])[:, None, None] + 0.5
    discs = [np.clip((radius - np.hypot(x - a, y - b)) / softness + 0.5, 0, 1) for a, b in places]
    light = 1 - shading * np.clip((x - places[:, 0].mean()) / radius + 1, 0, 2)[..., None] / 2
    patch += opacity * np.mean(discs, axis=0)[..., None] * (light * colour - patch)
