"""Scripted speech-to-text in a real `AgentSession`, with no room and no network."""

import asyncio

import pytest
from livekit.agents import (
    Agent,
    AgentSession,
    APIConnectOptions,
    ChatContext,
    LanguageCode,
    RunContext,
    StopResponse,
    function_tool,
    llm,
    stt,
    vad,
)
from livekit.agents.voice.io import AudioInput

from midsentence.integrations.livekit import TurnDetector, TurnReader

PAUSE = 0.4  # seconds: long enough for a finished turn to end
NEVER = 60


class ScriptedSTT(stt.STT):
    """With `manual_flush`, it gives up `unflushed` only when it is flushed."""

    def __init__(self, manual_flush=False):
        capabilities = stt.STTCapabilities(streaming=True, interim_results=True, manual_flush=manual_flush)
        super().__init__(capabilities=capabilities)
        self.script, self.unflushed = asyncio.Queue(), []

    async def _recognize_impl(self, buffer, **options):
        raise NotImplementedError

    def stream(self, **options):
        return ScriptedStream(stt=self, conn_options=APIConnectOptions())


class ScriptedStream(stt.RecognizeStream):
    async def _run(self):
        await asyncio.gather(self._follow_script(), self._answer_flushes())

    async def _follow_script(self):
        while True:
            self._event_ch.send_nowait(await self._stt.script.get())

    async def _answer_flushes(self):
        async for sent in self._input_ch:
            if isinstance(sent, self._FlushSentinel) and self._stt.unflushed:
                await asyncio.sleep(0.1)  # longer than the session's min_delay
                self._event_ch.send_nowait(self._stt.unflushed.pop())


class ScriptedVAD(vad.VAD):
    def __init__(self):
        super().__init__(capabilities=vad.VADCapabilities(update_interval=0.1))
        self.script = asyncio.Queue()

    def stream(self):
        return ScriptedVADStream(self)


class ScriptedVADStream(vad.VADStream):
    async def _main_task(self):
        while True:
            kind = await self._vad.script.get()
            times = {"samples_index": 0, "timestamp": 0, "speech_duration": 0, "silence_duration": 0}
            self._event_ch.send_nowait(vad.VADEvent(type=kind, **times))


class MutedMicrophone(AudioInput):
    async def __anext__(self):
        await asyncio.Event().wait()


class Call(Agent):
    """An agent that notes in `ended` each of the user's turns that its session ended."""

    def __init__(self, language, **options):
        super().__init__(instructions="Take the booking.", **options)
        self.ended, self._language = [], LanguageCode(language)

    async def on_user_turn_completed(self, turn_ctx, new_message):
        self.ended.append(new_message.text_content)

    def event(self, text, kind=stt.SpeechEventType.FINAL_TRANSCRIPT):
        return stt.SpeechEvent(type=kind, alternatives=[stt.SpeechData(language=self._language, text=text)])

    async def hear(self, final=None, *, interim=None, on_flush=None):
        """One stretch of speech, and a pause."""
        recogniser, voice = self.session.stt, self.session.vad
        recogniser.unflushed = [self.event(on_flush)] if on_flush else []
        steps = [
            (voice, vad.VADEventType.START_OF_SPEECH),
            (recogniser, final and self.event(final)),
            (recogniser, interim and self.event(interim, stt.SpeechEventType.INTERIM_TRANSCRIPT)),
            (voice, vad.VADEventType.END_OF_SPEECH),
        ]
        for service, event in steps:
            if service and event:
                service.script.put_nowait(event)
                await asyncio.sleep(0.03)
        await asyncio.sleep(PAUSE)


def called(
    script,
    *,
    language="en-GB",
    max_delay=NEVER,
    manual_flush=False,
    has_vad=True,
    attach=True,
    kind=Call,
    agent=None,
    **options,
):
    """The turns that ended while `script` ran."""

    async def run():
        detector, call = TurnDetector(**options), kind(language, **(agent or {}))
        handling = {"turn_detection": detector, "endpointing": {"min_delay": 0.01, "max_delay": max_delay}}
        services = {"stt": ScriptedSTT(manual_flush), "vad": ScriptedVAD() if has_vad else None}
        async with AgentSession(**services, turn_handling=handling | {"interruption": {"mode": "vad"}}) as session:
            if attach:
                detector.attach(session)
            session.input.audio = MutedMicrophone(label="muted")
            await session.start(call, record=False)
            await script(call)
            assert session.options.endpointing_overrides == {"min_delay": 0.01, "max_delay": max_delay}
            return list(call.ended)

    return asyncio.run(run())


def turns(finals, *, prompt=None, **options):
    """The user's turns that a session ended, when each final is followed by a pause."""

    async def script(call):
        if prompt:
            await call.session.say(prompt)
        for text in finals:
            await call.hear(text)

    return called(script, **options)


@pytest.mark.parametrize("options", [{}, {"attach": False}, {"has_vad": False}, {"manual_flush": True}], ids=str)
def test_the_turn_stays_open_while_it_is_unfinished(options):
    assert turns(["i want to fly to", "denver", "thank you"], **options) == ["i want to fly to denver", "thank you"]


def test_a_hesitation_does_not_end_the_turn():
    finals = ["I want to fly to.", "Um.", "Denver."]
    assert turns(finals, prompt="How can I help?") == ["I want to fly to. Um. Denver."]


def test_the_wait_has_the_sessions_limit():
    assert turns(["i want to fly to"], max_delay=0.1) == ["i want to fly to"]


@pytest.mark.parametrize("manual_flush", [False, True])
def test_another_language_is_left_to_the_session(manual_flush):
    assert turns(["i want to fly to"], language="de", manual_flush=manual_flush) == ["i want to fly to"]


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


@pytest.mark.parametrize("interim", [None, "den"])
@pytest.mark.parametrize("is_one_stretch", [True, False])
def test_a_recogniser_is_flushed_at_once_when_its_last_final_is_stale(interim, is_one_stretch):
    async def script(call):
        if not is_one_stretch:
            await call.hear(on_flush="i want to fly to")
        await call.hear("i want to fly to" if is_one_stretch else None, interim=interim, on_flush="denver")

    assert called(script, manual_flush=True) == ["i want to fly to denver"]


def test_a_finished_final_does_not_end_the_turn_before_the_flushed_words_come():
    async def script(call):
        await call.hear("lock the shed", interim="and the", on_flush="and the gate")

    assert called(script, manual_flush=True) == ["lock the shed and the gate"]


def test_a_finished_final_waits_for_the_words_that_are_still_being_recognised():
    async def script(call):
        await call.hear("lock the shed", interim="and the")
        await call.hear("and the gate")

    assert called(script) == ["lock the shed and the gate"]


def test_a_flush_that_brings_nothing_holds_the_turn_no_longer_than_the_limit():
    async def script(call):
        await call.hear("lock the shed", interim="and")

    assert called(script, manual_flush=True, max_delay=0.1) == ["lock the shed"]


@pytest.mark.parametrize("manual_flush", [False, True])
def test_a_request_for_time_holds_one_turn_past_the_sessions_limit(manual_flush):
    async def script(call):
        for text in ("hang on a second", "okay lock the shed", "i want to fly to"):
            await (call.hear(on_flush=text) if manual_flush else call.hear(text))

    ended = called(script, manual_flush=manual_flush, max_delay=0.2, hold_wait=NEVER)
    assert ended == ["hang on a second okay lock the shed", "i want to fly to"]


def test_a_request_for_time_has_a_limit():
    assert turns(["hang on a second"], max_delay=0.05, hold_wait=0.2) == ["hang on a second"]


def test_an_agents_own_delays_come_back_after_a_request_for_time():
    agent = {"turn_handling": {"endpointing": {"max_delay": 0.1}}}
    finals = "hang on a second", "okay lock the shed", "i want to fly to"
    assert turns(finals, agent=agent, hold_wait=NEVER) == ["hang on a second okay lock the shed", "i want to fly to"]


class Reading(Call):
    """An agent that reads each turn. With `replies`, LiveKit goes on to the language model."""

    def __init__(self, language, parser, clean=False, replies=False, **options):
        super().__init__(language, **options)
        self.reader, self._replies = TurnReader(parser, tools=self.tools, clean=clean), replies

    async def on_user_turn_completed(self, turn_ctx, new_message):
        self.ended.append(await self.reader.read(turn_ctx, new_message))
        if not self._replies:
            raise StopResponse


def read_turns(finals, *, prompt=None, kind=Reading, **agent):
    async def script(call):
        if prompt:
            await call.session.say(prompt)
        for count, text in enumerate(finals, 1):
            await call.hear(text)
            async with asyncio.timeout(NEVER):
                while len(call.ended) < count:
                    await asyncio.sleep(0.05)
        await asyncio.sleep(PAUSE)

    return called(script, kind=kind, agent=agent, max_delay=0.01)


def test_a_turn_is_read_with_only_what_stands(english):
    said = "send fifty dollars no sorry sixty dollars to the plumber"
    (heard,) = read_turns([said], prompt="How can I help?", parser=english)
    assert (heard.text, heard.prompt, heard.calls) == (said, "How can I help?", ())
    assert [value.resolve() for value in heard.turn.values] == [60]


def test_a_prompt_serves_only_the_turn_that_answers_it(english):
    heard = read_turns(["yes please"] * 2, prompt="Shall I send it?", parser=english)
    assert [each.prompt for each in heard] == ["Shall I send it?", None]


class SilentModel(llm.LLM):
    """Notes the last message of each conversation that it is asked to answer."""

    def __init__(self):
        super().__init__()
        self.asked = []

    def chat(self, *, chat_ctx, tools=None, conn_options=None, **options):
        self.asked.append(chat_ctx.messages()[-1].text_content)
        return SilentStream(self, chat_ctx=chat_ctx, tools=tools or [], conn_options=conn_options)


class SilentStream(llm.LLMStream):
    async def _run(self):
        pass


@pytest.mark.parametrize(("clean", "wanted"), [(True, "she bought the tickets"), (False, "um she bought the tickets")])
def test_the_language_model_can_be_given_clean_text(english, clean, wanted):
    model = SilentModel()
    read_turns(["um she bought the tickets"], parser=english, clean=clean, replies=True, llm=model)
    assert model.asked[-1] == wanted


class Kitchen(Reading):
    @function_tool
    async def set_timer(self, context: RunContext, minutes: int):
        """Start a timer."""


@function_tool(
    raw_schema={"name": "lights_off", "description": "Turn off the lights.", "parameters": {"type": "object"}},
    on_duplicate="confirm",
)
async def lights_off(raw_arguments: dict[str, object]):
    pass


def test_an_agents_function_tools_give_calls(agent):
    tools = [llm.Toolset(id="lights", tools=[lights_off])]
    heard = read_turns(
        ["Set a timer for ten minutes.", "Turn off the lights."], kind=Kitchen, parser=agent, tools=tools
    )
    assert [str(call) for each in heard for call in each.calls] == ["set_timer(minutes=10)", "lights_off()"]
