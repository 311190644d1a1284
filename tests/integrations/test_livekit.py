"""Scripted speech-to-text in a real `AgentSession`, with no room and no network."""

import asyncio

import pytest
from livekit.agents import Agent, AgentSession, APIConnectOptions, ChatContext, LanguageCode, stt
from livekit.agents.voice.io import AudioInput

from midsentence.integrations.livekit import TurnDetector

PAUSE = 0.4  # seconds: long enough for a finished turn to end


class ScriptedSTT(stt.STT):
    def __init__(self):
        super().__init__(capabilities=stt.STTCapabilities(streaming=True, interim_results=False))
        self.script = asyncio.Queue()

    async def _recognize_impl(self, buffer, **options):
        raise NotImplementedError

    def stream(self, **options):
        return ScriptedStream(stt=self, conn_options=APIConnectOptions())


class ScriptedStream(stt.RecognizeStream):
    async def _run(self):
        while True:
            heard = await self._stt.script.get()
            self._event_ch.send_nowait(stt.SpeechEvent(type=stt.SpeechEventType.FINAL_TRANSCRIPT, alternatives=[heard]))


class MutedMicrophone(AudioInput):
    async def __anext__(self):
        await asyncio.Event().wait()


def turns(finals, *, prompt=None, language="en-GB", max_delay=60):
    """The user's turns that a session ended, when each final is followed by a pause."""
    ended = []

    class Listener(Agent):
        async def on_user_turn_completed(self, turn_ctx, new_message):
            ended.append(new_message.text_content)

    async def call():
        recogniser = ScriptedSTT()
        handling = {"turn_detection": TurnDetector(), "endpointing": {"min_delay": 0.01, "max_delay": max_delay}}
        async with AgentSession(stt=recogniser, vad=None, turn_handling=handling) as session:
            session.input.audio = MutedMicrophone(label="muted")
            await session.start(Listener(instructions="Take the booking."), record=False)
            if prompt:
                await session.say(prompt)
            for text in finals:
                recogniser.script.put_nowait(stt.SpeechData(language=LanguageCode(language), text=text))
                await asyncio.sleep(PAUSE)
            return list(ended)

    return asyncio.run(call())


def test_the_turn_stays_open_while_it_is_unfinished():
    assert turns(["i want to fly to", "denver", "thank you"]) == ["i want to fly to denver", "thank you"]


def test_a_hesitation_does_not_end_the_turn():
    finals = ["I want to fly to.", "Um.", "Denver."]
    assert turns(finals, prompt="How can I help?") == ["I want to fly to. Um. Denver."]


def test_the_wait_has_the_sessions_limit():
    assert turns(["i want to fly to"], max_delay=0.1) == ["i want to fly to"]


def test_another_language_is_left_to_the_session():
    assert turns(["i want to fly to"], language="de") == ["i want to fly to"]


@pytest.mark.parametrize("language", [None, "en", "en_US", "English"])
def test_english_is_known_by_any_of_its_names(english, language):
    assert asyncio.run(TurnDetector(english).supports_language(language))


def predicted(parser, *messages):
    context = ChatContext.empty()
    for role, text in messages:
        context.add_message(role=role, content=text)
    return asyncio.run(TurnDetector(parser).predict_end_of_turn(context))


def test_the_turn_is_all_that_the_user_has_said_since_the_agent_spoke(english):
    before = [("user", "hello"), ("assistant", "Where to?"), ("user", "take me to")]
    split = predicted(english, *before, ("assistant", ""), ("system", "Be brief."), ("user", "the"))
    assert split == predicted(english, ("assistant", "Where to?"), ("user", "take me to the")) < 0.5


def test_a_turn_with_no_words_is_not_held(english):
    assert predicted(english) == predicted(english, ("user", " ")) == 1


def test_a_monologue_is_judged_by_its_end(english):
    assert predicted(english, ("user", "we waited for the bus. " * 20_000 + "and then we went to the")) < 0.5


def test_a_number_read_out_in_groups_is_one_turn():
    finals = "My number is 415.", "555.", "0198."
    assert turns(finals) == [" ".join(finals)]


@pytest.mark.parametrize(("prompt", "count"), [("What is your six-digit code?", 1), ("What is your phone number?", 0)])
def test_the_agents_last_words_are_the_prompt(prompt, count):
    assert len(turns(["four one five nine two six"], prompt=prompt)) == count
