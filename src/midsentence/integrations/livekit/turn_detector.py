"""Tells a session from the user's words whether their turn is over."""

import asyncio
from typing import Any

from livekit.agents import AgentSession, ChatContext, LanguageCode, UserInputTranscribedEvent, UserStateChangedEvent
from livekit.agents.utils import is_given

from midsentence.dialogue.endpointing import THRESHOLD, TurnEnd, turn_end_after
from midsentence.parser import Parser, load

_ABOVE_ANY_PROBABILITY = 2.0


class TurnDetector:
    """Tells a session whether the user has finished. If not, it waits for its `max_delay` instead of its `min_delay`.

    One detector serves any number of sessions. Give it each one with `attach`.

    Args:
        parser: The default is the bundled English one.
        threshold: The `end_of_turn` from which a turn is finished. A model that has none is judged by `complete`.
        hold_wait: Seconds that an attached session waits after a request for time, such as "hang on".

    Example:
        >>> detector = TurnDetector()
        >>> session = AgentSession(stt=..., turn_handling={"turn_detection": detector})
        >>> detector.attach(session)
    """

    def __init__(self, parser: Parser | None = None, *, threshold: float = THRESHOLD, hold_wait: float = 10.0) -> None:
        self._parser, self._threshold, self._hold_wait = parser or load(), threshold, hold_wait

    def attach(self, session: AgentSession[Any]) -> None:
        """Lets the detector follow `session`. Call it before the session starts.

        LiveKit shows a detector only the final transcriptions. Once attached, it also knows when words are still being
        recognised, and can hold a turn for longer than `max_delay`.
        """
        session.update_options(turn_detection=_SessionDetector(self, session))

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
        return (await self._turn_end(chat_ctx, timeout)).probability

    async def _turn_end(self, context: ChatContext, timeout: float | None) -> TurnEnd:
        text, prompt = _turn_and_prompt(context)
        return await asyncio.wait_for(asyncio.to_thread(turn_end_after, self._parser, text, prompt), timeout)


class _SessionDetector(TurnDetector):
    """Follows one session's speech, and sets its delays for each pause.

    At a pause LiveKit reads `min_delay`, asks the detector, and reads `max_delay` if the answer is under the threshold.
    A recogniser that needs a manual flush is flushed at once in the first case, but only halfway through the delay in
    the second. So to have the last words at once, and still wait for them, the longer wait must be the `min_delay`.
    """

    def __init__(self, shared: TurnDetector, session: AgentSession[Any]) -> None:
        super().__init__(shared._parser, threshold=shared._threshold, hold_wait=shared._hold_wait)
        self._session = session
        self._awaits_final = self._is_flushing = self._has_set_delays = False
        self._is_english = True
        self._pause_threshold: float | None = self._threshold
        session.on("user_state_changed", self._on_user_state)
        session.on("user_input_transcribed", self._on_transcription)

    async def supports_language(self, language: LanguageCode | None) -> bool:
        # LiveKit has read the raised `min_delay` by now, so this pause must be answered whatever its language.
        self._is_english = await super().supports_language(language)
        return self._is_english or self._is_flushing

    async def unlikely_threshold(self, language: LanguageCode | None) -> float | None:
        return self._pause_threshold

    async def predict_end_of_turn(self, chat_ctx: ChatContext, *, timeout: float | None = None) -> float:
        if self._awaits_final:
            end = TurnEnd(probability=0.0, asks_for_time=False)
        elif self._is_english:
            end = await self._turn_end(chat_ctx, timeout)
        else:
            end = TurnEnd(probability=1.0, asks_for_time=False)
        min_delay, max_delay = self._usual_delays()
        self._pause_threshold = self._threshold
        if end.probability >= self._threshold:
            if self._is_flushing:  # only `max_delay` can still shorten the wait
                self._set_delays(min_delay, min_delay)
                self._pause_threshold = _ABOVE_ANY_PROBABILITY
        elif end.asks_for_time:
            self._set_delays(min_delay, max(self._hold_wait, max_delay))
        elif self._is_flushing:
            self._pause_threshold = None
        return end.probability

    def _on_user_state(self, event: UserStateChangedEvent) -> None:
        if event.new_state == "speaking":
            self._restore_delays()
            self._awaits_final = self._needs_flush()
        elif event.old_state == "speaking" and self._needs_flush():
            _, max_delay = self._usual_delays()
            self._set_delays(max_delay, max_delay)
            self._is_flushing = True

    def _on_transcription(self, event: UserInputTranscribedEvent) -> None:
        if event.is_final:
            self._restore_delays()
        if event.transcript.strip():
            self._awaits_final = not event.is_final

    def _needs_flush(self) -> bool:
        own = self._session.current_agent.stt
        recogniser = own if is_given(own) else self._session.stt
        return recogniser is not None and recogniser.capabilities.manual_flush

    def _usual_delays(self) -> tuple[float, float]:
        agent, options = self._session.current_agent, self._session.options.endpointing
        min_delay = agent.min_endpointing_delay if is_given(agent.min_endpointing_delay) else options["min_delay"]
        max_delay = agent.max_endpointing_delay if is_given(agent.max_endpointing_delay) else options["max_delay"]
        return min_delay, max_delay

    def _restore_delays(self) -> None:
        if self._has_set_delays:
            self._set_delays(*self._usual_delays())
        self._is_flushing = self._has_set_delays = False

    def _set_delays(self, min_delay: float, max_delay: float) -> None:
        """Sets the delays in use. The session's stored options stay the user's, for this agent and the next."""
        options = self._session.options
        resolved, overrides = options.endpointing.copy(), options.endpointing_overrides
        options.endpointing_overrides = {}
        self._session.update_options(endpointing_opts={"min_delay": min_delay, "max_delay": max_delay})
        options.endpointing.update(resolved)
        options.endpointing_overrides = overrides
        self._has_set_delays = True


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
