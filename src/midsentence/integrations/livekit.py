"""For LiveKit Agents: a turn detector that reads the user's words. This is the extra `livekit`."""

import asyncio

from midsentence.dialogue.endpointing import THRESHOLD, turn_end_after
from midsentence.errors import needs_extra
from midsentence.parser import Parser, load

with needs_extra("livekit"):
    from livekit.agents import ChatContext, LanguageCode


class TurnDetector:
    """Tells a session whether the user has finished. If not, it waits for its `max_delay` instead of its `min_delay`.

    One detector serves any number of sessions.

    Args:
        parser: The default is the bundled English one.
        threshold: The `end_of_turn` from which a turn is finished. A model that has none is judged by `complete`.

    Example:
        >>> session = AgentSession(stt=..., turn_handling={"turn_detection": TurnDetector()})
    """

    def __init__(self, parser: Parser | None = None, *, threshold: float = THRESHOLD) -> None:
        self._parser, self._threshold = parser or load(), threshold

    @property
    def model(self) -> str:
        """Its name in LiveKit's traces."""
        return "english"

    @property
    def provider(self) -> str:
        """Its maker's name in LiveKit's traces."""
        return "midsentence"

    async def supports_language(self, language: LanguageCode | None) -> bool:
        """Whether `language` is English, or has not been named by the speech-to-text service."""
        return not language or LanguageCode(language).language == "en"

    async def unlikely_threshold(self, language: LanguageCode | None) -> float | None:
        """The probability below which the session waits longer. It is the same for any `language`."""
        return self._threshold

    async def predict_end_of_turn(self, chat_ctx: ChatContext, *, timeout: float | None = None) -> float:
        """The probability that the user now waits for an answer.

        Args:
            chat_ctx: The conversation. The agent's last message is the prompt, and all the user's since are the turn.
            timeout: Seconds after which it raises `TimeoutError`.
        """
        text, prompt = _turn_and_prompt(chat_ctx)
        end = await asyncio.wait_for(asyncio.to_thread(turn_end_after, self._parser, text, prompt), timeout)
        return end.probability


def _turn_and_prompt(context: ChatContext) -> tuple[str, str | None]:
    said: list[str] = []
    prompt = None
    for message in reversed(context.messages()):
        text = (message.text_content or "").strip()
        if text and message.role == "assistant":
            prompt = text
            break
        if message.role == "user":
            said.append(text)
    return " ".join(reversed(said)), prompt
