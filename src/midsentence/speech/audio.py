"""Sound from a file or the microphone, as 16 kHz mono samples in short chunks."""

import os
from collections.abc import Iterator
from pathlib import Path
from queue import SimpleQueue

import av
import numpy as np
from numpy.typing import NDArray

from midsentence.errors import InputError, needs_extra

RATE = 16_000
Samples = NDArray[np.int16]
_CHUNK = RATE // 4


def read_audio(path: str | os.PathLike[str]) -> Iterator[Samples]:
    """Any format and rate that FFmpeg reads, in bounded memory. Channels are mixed."""
    resampler = av.AudioResampler("s16", "mono", RATE, frame_size=_CHUNK)
    try:
        # An open file and no other protocol, so that neither its name nor a playlist in it can reach the network.
        with Path(path).open("rb") as file, av.open(file, "r", options={"protocol_whitelist": "none"}) as container:
            if not container.streams.audio:
                raise InputError(f"{path}: it holds no audio")
            for frame in container.decode(audio=0):
                frame.pts = None
                yield from map(_samples, resampler.resample(frame))
        yield from map(_samples, resampler.resample(None))
    except (av.FFmpegError, OSError) as error:
        raise InputError(f"{path}: cannot be read as audio: {error.strerror}") from error


def _samples(frame: av.AudioFrame) -> Samples:
    return frame.to_ndarray().ravel().astype(np.int16)


def microphone() -> Iterator[Samples]:
    """The default input, until Ctrl-C. A chunk holds all that came while the last was in use, so none is lost."""
    try:
        with needs_extra("speech"):
            import sounddevice
    except OSError as error:
        raise InputError(f"the microphone needs the PortAudio library ({error})") from error
    heard: SimpleQueue[Samples] = SimpleQueue()
    try:
        source = sounddevice.InputStream(
            RATE, _CHUNK, channels=1, dtype="int16", callback=lambda chunk, *_: heard.put(chunk[:, 0].copy())
        )
        with source:
            while True:
                yield np.concatenate([heard.get() for _ in range(max(heard.qsize(), 1))])
    except sounddevice.PortAudioError as error:
        raise InputError(f"cannot open a microphone ({error}); give an audio file") from error
