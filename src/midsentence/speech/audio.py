"""Sound from a file or the microphone, as 16 kHz mono samples in short chunks."""

import logging
import os
from collections.abc import Iterator
from itertools import chain, groupby
from pathlib import Path
from queue import SimpleQueue

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from midsentence.errors import InputError, needs_extra

RATE = 16_000
Samples = NDArray[np.int16]
_CHUNK = RATE // 4
_SHORTEST_GAP, _LONGEST_GAP = 0.2, 10  # seconds; times jitter, and a damaged packet may claim any length
_LOG = logging.getLogger(__name__)


def read_audio(path: str | os.PathLike[str]) -> Iterator[Samples]:
    """A file's sound in short chunks, in bounded memory. Channels are mixed.

    Args:
        path: Any format and rate that FFmpeg reads. A damaged packet is heard as silence, and a warning is logged.

    Raises:
        InputError: If it holds no sound that can be read.
    """
    try:
        # An open file and no other protocol, so that neither its name nor a playlist in it can reach the network.
        options = {"protocol_whitelist": "none"}
        with Path(path).open("rb") as file, av.open(file, "r", options=options, metadata_errors="ignore") as container:
            if not container.streams.audio:
                raise InputError(f"{path}: it holds no audio")
            # A resampler takes one kind of frame, and recordings that were joined may have several.
            for _, frames in groupby(_frames(container, path), lambda f: (f.format.name, f.layout.name, f.rate)):
                resampler = av.AudioResampler("s16", "mono", RATE, frame_size=_CHUNK)
                for frame in chain(frames, [None]):
                    yield from map(_samples, resampler.resample(frame))
    except (av.FFmpegError, OSError) as error:
        raise InputError(f"{path}: cannot be read as audio: {error.strerror}") from error


def _frames(container: InputContainer, path: str | os.PathLike[str]) -> Iterator[av.AudioFrame]:
    """Silence stands in for a damaged or missing packet, so that the times of later words stay true."""
    seconds, losses, first_loss, is_readable = 0.0, 0, 0.0, False
    for frames, lost in _decoded(container):
        is_readable = is_readable or bool(frames)
        if lost is not None:
            first_loss = first_loss if losses else seconds
            losses += 1
        for frame in (*_silence(lost or 0), *frames):
            frame.pts = None
            seconds += frame.samples / frame.rate
            yield frame
    if losses and not is_readable:
        raise InputError(f"{path}: cannot be read as audio: all of it is damaged")
    if losses:
        _LOG.warning("%s: damaged or missing packets were heard as silence: %d, from %.1f s", path, losses, first_loss)


def _decoded(container: InputContainer) -> Iterator[tuple[list[av.AudioFrame], float | None]]:
    """Each packet's frames, or else the seconds of sound that were lost."""
    due = None
    for packet in container.demux(container.streams.audio[0]):
        start = None if packet.pts is None else float(packet.pts * packet.time_base)
        # Some demuxers, such as Ogg's, skip what is damaged and leave only a gap in the times.
        if start is not None and due is not None and start - due > _SHORTEST_GAP:
            yield [], start - due
        try:
            frames = packet.decode()
        except av.FFmpegError:
            length = float((packet.duration or 0) * (packet.time_base or 0))
            yield [], length
        else:
            length = sum(frame.samples / frame.rate for frame in frames)
            yield frames, None
        due = start + length if start is not None and length else None


def _silence(seconds: float) -> list[av.AudioFrame]:
    count = round(min(seconds, _LONGEST_GAP) * RATE)
    if count <= 0:
        return []
    frame = av.AudioFrame.from_ndarray(np.zeros((1, count), np.int16), "s16", "mono")
    frame.rate = RATE
    return [frame]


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
