"""Silero's voice detector, with its state carried from one chunk of sound to the next."""

from collections.abc import Iterator

import numpy as np
from faster_whisper.vad import get_vad_model

from midsentence.speech.audio import Samples

WINDOW = 512  # samples for each probability
_CONTEXT = 64  # samples before a window that the network also reads
_BATCH = 256  # windows


class VoiceDetector:
    """faster-whisper ships the network, but its own wrapper starts from rest at every call."""

    def __init__(self) -> None:
        self._session = get_vad_model().session
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)
        self._unread = np.zeros(_CONTEXT, np.int16)  # after their context

    def probabilities(self, chunk: Samples) -> Iterator[float]:
        """That there is speech, for each window that `chunk` completes."""
        self._unread = np.concatenate([self._unread, chunk])
        while count := min((len(self._unread) - _CONTEXT) // WINDOW, _BATCH):
            windows = np.lib.stride_tricks.sliding_window_view(self._unread, _CONTEXT + WINDOW)[::WINDOW][:count]
            inputs = {"input": windows.astype(np.float32) / 32768, "h": self._hidden, "c": self._cell}
            speech, self._hidden, self._cell = self._session.run(None, inputs)
            self._unread = self._unread[count * WINDOW :]
            yield from speech.ravel().tolist()
