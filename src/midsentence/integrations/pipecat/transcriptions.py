"""Reads the frames that Pipecat's speech-to-text services send."""

from pipecat.frames import frames

Transcription = frames.TranscriptionFrame | frames.InterimTranscriptionFrame
_FINALIZED = getattr(frames, "TranscriptionFinalizedFrame", ())  # Pipecat 1.15 has none


def is_finalization(frame: frames.Frame) -> bool:
    """Whether the service says that no more text is coming, so that an open interim will get no final."""
    return isinstance(frame, _FINALIZED)


def finalizes(frame: frames.Frame, user_id: str) -> bool:
    """Whether `frame` says so of this user's speech. One that names no user speaks of them all."""
    return is_finalization(frame) and getattr(frame, "user_id", "") in ("", user_id)


def whole_interim(frame: frames.InterimTranscriptionFrame, before: str) -> str:
    """All the words since the last final. Most services send them so, but OpenAI's send only what follows `before`."""
    event, text = frame.result, frame.text
    delta = event.get("delta") if isinstance(event, dict) else getattr(event, "delta", None)
    # A service that only borrows OpenAI's events may put the whole in `delta`, so it must also read as a sequel.
    is_sequel = text[:1].isspace() or (" " not in text.strip() and not text.startswith(before))
    return before + text if delta == text and is_sequel else text
