"""Sound and video files on the desktop, through PyAV. In the page, the browser decodes them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from physics.errors import InputError
from physics.measurements.sound.samples import Sound, check_sound

if TYPE_CHECKING:
    from av.container import InputContainer

# FFmpeg's names. Its other formats include playlists, which would make it open further files.
FORMATS = "aac,aiff,asf,avi,caf,dv,flac,flv,gif,matroska,mov,mp3,mpeg,mpegts,ogg,w64,wav"


@contextmanager
def open_media(path: Path) -> Iterator["InputContainer"]:
    import av  # the page has none

    try:
        # As an open file, so that no name is taken for an address or a protocol.
        options = {"format_whitelist": FORMATS, "fflags": "+genpts"}  # .mpg leaves out some times
        with path.open("rb") as file, av.open(file, "r", options=options) as container:
            yield container
    except av.FFmpegError:
        raise InputError(
            "This is a binary file that cannot be decoded as a video or a sound. Copy it again, or "
            "save it as H.264 in .mp4, as .wav, or as CSV if it is a table."
        ) from None


def has_picture(path: Path) -> bool:
    with open_media(path) as container:
        # A song's cover is stored as a video of one frame.
        return any(not s.disposition & s.disposition.attached_pic for s in container.streams.video)


def read_sound(path: Path) -> Sound:
    """Its loudest channel, since a mix of them could cancel."""
    import av

    size, seconds, parts, floats = path.stat().st_size, 0.0, [], av.AudioResampler("fltp")
    with open_media(path) as container:
        for frame in container.decode(audio=0) if container.streams.audio else ():
            check_sound(size, seconds := seconds + frame.samples / frame.rate)
            parts += [part.to_ndarray() for part in floats.resample(frame)]
    if not parts:
        raise InputError("The recording is empty.")
    channels = np.nan_to_num(np.hstack(parts).clip(-(2**31), 2**31))
    return Sound(max(channels, key=lambda samples: float(samples @ samples)), frame.rate)
