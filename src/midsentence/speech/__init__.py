"""Audio in: recognisers coupled to a stream, with the parser's expectations fed back. This is the extra `speech`."""

from midsentence.errors import needs_extra

with needs_extra("speech"):
    from midsentence.speech.audio import microphone, read_audio
    from midsentence.speech.listening import listen
    from midsentence.speech.sphinx import Sphinx
    from midsentence.speech.whisper import Whisper

__all__ = ["Sphinx", "Whisper", "listen", "microphone", "read_audio"]
