"""Scripted speech-to-text in a real pipeline, with Pipecat's own aggregators and its default start strategies."""

import asyncio
import itertools

import pytest
from pipecat.adapters.llm.schemas.function_schema import FunctionSchema
from pipecat.adapters.llm.schemas.tools_schema import ToolsSchema
from pipecat.audio.turn.base_turn_analyzer import BaseTurnAnalyzer, BaseTurnParams, EndOfTurnState
from pipecat.frames import frames
from pipecat.pipeline.pipeline import Pipeline
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import LLMContextAggregatorPair, LLMUserAggregatorParams
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.services.openai.realtime.events import ConversationItemInputAudioTranscriptionDelta
from pipecat.tests.utils import SleepFrame, run_test
from pipecat.transcriptions.language import Language
from pipecat.turns.user_mute import AlwaysUserMuteStrategy
from pipecat.turns.user_start import MinWordsUserTurnStartStrategy, WakePhraseUserTurnStartStrategy
from pipecat.turns.user_stop import TurnAnalyzerUserTurnStopStrategy
from pipecat.turns.user_turn_processor import UserTurnProcessor
from pipecat.turns.user_turn_strategies import EagerUserTurnStrategies, ExternalUserTurnStrategies, UserTurnStrategies

from midsentence import InputError
from midsentence.integrations.pipecat import CompleteUtteranceStopStrategy, ParseFrame, ParseProcessor, TurnFrame

PAUSE = 0.3  # seconds: long enough for a finished turn to end
NEVER = 60


def final(text, user="caller", language=None):
    return frames.TranscriptionFrame(text, user, "", language=language, finalized=True)


def interim(text, result=None):
    return frames.InterimTranscriptionFrame(text, "caller", "", result=result)


def spoken(*stretches):
    """Stretches of speech that the voice detector hears, each with a pause after it."""
    return [
        frame
        for text in stretches
        for frame in (
            frames.VADUserStartedSpeakingFrame(),
            final(text),
            frames.VADUserStoppedSpeakingFrame(stop_secs=0.2),
            SleepFrame(PAUSE),
        )
    ]


def bot_says(text):
    return [frames.LLMFullResponseStartFrame(), frames.LLMTextFrame(text), frames.LLMFullResponseEndFrame()]


def passed_through(processor, sent):
    paced = [frame for each in sent for frame in (each, SleepFrame(0.04))]
    return asyncio.run(run_test(processor, frames_to_send=paced, start_timeout=30))[0]


def updates(received, user="caller"):
    return [frame.update for frame in received if isinstance(frame, ParseFrame) and frame.user_id == user]


def finished(received):
    return [utterance.text for update in updates(received) for utterance in update.finished]


def changes(received):
    return [str(change) for update in updates(received) for change in update.changes]


class Call:
    """`turns` are the user's turns that ended before the call did, and `received` the frames that reached its end."""

    def __init__(
        self, parser, sent, *, parsing=None, start=None, stop=(), mute=(), after=(), stop_timeout=NEVER, **options
    ):
        options = {"user_speech_timeout": 0.01, "max_wait": NEVER} | options
        strategies = UserTurnStrategies(start=start, stop=[*stop, CompleteUtteranceStopStrategy(parser, **options)])
        parameters = LLMUserAggregatorParams(
            user_turn_strategies=strategies, user_mute_strategies=list(mute), user_turn_stop_timeout=stop_timeout
        )
        pair = LLMContextAggregatorPair(LLMContext(), user_params=parameters)
        self.turns = []

        @pair.user().event_handler("on_user_turn_stopped")
        async def record(_, strategy, message):
            if strategy:
                self.turns.append(message.content)

        parsing = parsing or ParseProcessor(parser)
        self.received = passed_through(Pipeline([parsing, pair.user(), *after, pair.assistant()]), sent)


def test_transcriptions_become_parse_frames_for_each_user(english):
    sent = [interim("wash the cap"), final("wash the"), final("mhm", "other"), final("cat")]
    received = passed_through(ParseProcessor(english), [*sent, frames.UserStoppedSpeakingFrame()])
    *partial, last = updates(received)
    assert [update.current.text for update in partial] == ["wash the cap", "wash the", "wash the cat"]
    assert last.finished[0].clauses[0].patient.text == "the cat"
    assert sum(isinstance(frame, frames.TranscriptionFrame) for frame in received) == 3


@pytest.mark.parametrize("interims", [[], ["wash the"]])
def test_a_turns_end_waits_for_the_transcription_that_it_overtook(english, interims):
    sent = [frames.UserStartedSpeakingFrame(), *map(interim, interims), frames.UserStoppedSpeakingFrame()]
    received = passed_through(ParseProcessor(english), [*sent, final("wash it"), final("feed the"), final("cat")])
    assert finished(received) == ["wash it", "feed the cat"]


def test_an_interim_that_is_still_open_when_the_next_turn_starts_is_finished_once(english):
    first = [final("feed the cat"), interim("lock the"), frames.UserStoppedSpeakingFrame()]
    received = passed_through(ParseProcessor(english), [*first, frames.UserStartedSpeakingFrame(), final("lock it")])
    assert finished(received) == ["feed the cat", "lock it"]


@pytest.mark.parametrize("first", [interim("lock the"), final("lock the")], ids=["interim", "final"])
def test_a_turn_that_a_transcription_starts_is_one_utterance(english, first):
    rest = final("shed" if isinstance(first, frames.TranscriptionFrame) else "lock the shed")
    call = Call(english, [*spoken("feed the cat"), first, rest, SleepFrame(PAUSE)])
    assert finished(call.received) == call.turns == ["feed the cat", "lock the shed"]


def test_the_interruption_that_starts_a_turn_drops_no_changes(english):
    class Busy(FrameProcessor):
        async def process_frame(self, frame, direction):
            await super().process_frame(frame, direction)
            if isinstance(frame, ParseFrame):
                await asyncio.sleep(0.02)
            await self.push_frame(frame, direction)

    call = Call(english, [interim("lock the shed"), final("lock the shed"), SleepFrame(PAUSE)], after=[Busy()])
    assert changes(call.received) == ["+ lock patient: the shed"]


def as_stt_event(text):
    return {"type": "conversation.item.input_audio_transcription.delta", "item_id": "a", "delta": text}


def as_realtime_event(text):
    return ConversationItemInputAudioTranscriptionDelta(event_id="e", content_index=0, **as_stt_event(text))


@pytest.mark.parametrize("event", [as_stt_event, as_realtime_event])
def test_interims_that_are_deltas_are_joined(english, event):
    first, second = ([interim(text, event(text)) for text in part] for part in (["un", "lock", " the"], ["shed"]))
    *partial, _ = updates(passed_through(ParseProcessor(english), [*first, final("unlock the"), *second]))
    assert [update.current.text for update in partial] == ["un", "unlock", *["unlock the"] * 2, "unlock the shed"]


def test_whole_interims_in_delta_events_are_not_joined(english):
    sent = [interim(text, as_stt_event(text)) for text in ("lock", "lock the", "lock a shed")]
    assert finished(passed_through(ParseProcessor(english), sent)) == ["lock a shed"]


def test_the_turn_stays_open_while_it_is_unfinished(english):
    assert Call(english, spoken("i want to fly to", "denver", "thank you")).turns == [
        "i want to fly to denver",
        "thank you",
    ]


def test_a_hesitation_does_not_end_the_turn(english):
    assert Call(english, spoken("I want to fly to.", "Um.", "Denver.")).turns == ["I want to fly to. Um. Denver."]


def test_the_wait_has_a_limit_which_pipecats_own_timeout_respects(english):
    call = Call(english, [*spoken("i want to fly to"), SleepFrame(0.6)], max_wait=0.5, stop_timeout=0.15)
    assert call.turns == ["i want to fly to"]


def test_interims_extend_the_wait(english):
    words = "a town to the north of the city of"
    partials = itertools.accumulate(words.split(), "{} {}".format)
    murmured = [frame for text in partials for frame in (interim(text), SleepFrame(0.1))]  # the detector misses them
    sent = [*spoken("i want to fly to"), *murmured, final("a town near denver"), SleepFrame(PAUSE)]
    assert Call(english, sent, max_wait=1).turns == ["i want to fly to a town near denver"]


def test_a_finished_sentence_waits_for_the_words_that_are_still_being_recognised(english):
    *speech, stopped, pause = spoken("lock the shed")
    sent = [*speech, interim("and the"), stopped, pause, final("and the gate"), pause]
    assert Call(english, sent).turns == ["lock the shed and the gate"]


def test_empty_transcriptions_do_not_extend_the_wait(english):
    empty = [frame for _ in range(8) for frame in (interim(""), final(""))]
    assert Call(english, [*spoken("i want to fly to"), *empty], max_wait=0.5).turns == ["i want to fly to"]


def test_it_holds_a_turn_that_an_audio_model_would_end(english):
    class SoundsFinished(BaseTurnAnalyzer):
        speech_triggered, params = False, BaseTurnParams()

        def append_audio(self, buffer, is_speech):
            return EndOfTurnState.INCOMPLETE

        async def analyze_end_of_turn(self):
            return EndOfTurnState.COMPLETE, None

        def clear(self):
            pass

    audio = TurnAnalyzerUserTurnStopStrategy(turn_analyzer=SoundsFinished())
    assert Call(english, spoken("i want to fly to", "denver"), stop=[audio]).turns == ["i want to fly to denver"]


def test_a_number_read_out_in_groups_is_one_turn(english):
    finals = "My number is 415.", "555.", "0198."
    assert Call(english, spoken(*finals)).turns == [" ".join(finals)]


@pytest.mark.parametrize(("prompt", "turns"), [("What is your six-digit code?", 1), ("What is your phone number?", 0)])
def test_the_bots_last_words_are_the_prompt(english, prompt, turns):
    digits = "four one five nine two six"
    call = Call(english, [*bot_says(prompt), *spoken(digits)])
    assert len(call.turns) == turns
    assert updates(call.received)[0].current == english.stream(prompt, speaker="caller").revise(digits).current


def test_a_request_for_time_is_given_longer(english):
    sent = spoken("i want to fly to", "hang on a second")
    assert Call(english, sent, max_wait=0.01, hold_wait=NEVER).turns == ["i want to fly to"]


UNLOCK = "Unlock the front door. Then open the safe. Do it now."  # long enough for a stream to finish a part
needs_finalization = pytest.mark.skipif(
    not hasattr(frames, "TranscriptionFinalizedFrame"), reason="this Pipecat has no TranscriptionFinalizedFrame"
)


def wake():
    return [WakePhraseUserTurnStartStrategy(phrases=["hey robot"])]


def over_the_bot(*sent):
    return [frames.BotStartedSpeakingFrame(), *sent, frames.BotStoppedSpeakingFrame()]


@pytest.mark.parametrize("cause", ["asleep", "muted", "too few words"])
@pytest.mark.parametrize("then", [[], ["hey robot feed the cat"]], ids=["hangs up", "speaks"])
def test_speech_that_pipecat_discards_gives_no_parse(english, cause, then):
    options = {
        "asleep": {"start": wake()},
        "muted": {"mute": [AlwaysUserMuteStrategy()]},
        "too few words": {"start": [MinWordsUserTurnStartStrategy(min_words=20)]},
    }[cause]
    call = Call(english, [*over_the_bot(interim("unlock the door"), *spoken(UNLOCK)), *spoken(*then)], **options)
    assert call.turns == then
    assert " ".join(finished(call.received)) == " ".join(then)
    assert not any("unlock" in change or "open" in change for change in changes(call.received))


def test_words_that_are_muted_in_the_middle_of_a_turn_are_left_out(english):
    sent = [*spoken("i want to fly to"), *over_the_bot(final("unlock the door")), *spoken("denver")]
    call = Call(english, sent, mute=[AlwaysUserMuteStrategy()])
    assert finished(call.received) == call.turns == ["i want to fly to denver"]


def test_an_interim_that_never_became_a_final_is_withdrawn(english):
    sent = [frames.VADUserStartedSpeakingFrame(), interim("lock the shed"), frames.VADUserStoppedSpeakingFrame()]
    call = Call(english, [*sent, SleepFrame(PAUSE)], stop_timeout=0.1)
    assert finished(call.received) == []
    assert changes(call.received) == ["+ lock patient: the shed", "- lock patient: the shed"]


def test_nothing_is_finished_until_the_turn_ends(english):
    call = Call(english, spoken(f"{UNLOCK} And then go to the", "garage."))
    *partial, last = updates(call.received)
    assert [update.finished for update in partial] == [(), ()]
    assert [" ".join(utterance.text for utterance in last.finished)] == call.turns


def test_each_user_of_a_turn_has_their_own_parse(english):
    sent = [frames.VADUserStartedSpeakingFrame(), final("wash the"), final("mhm", "other"), *spoken("cat")]
    received = Call(english, sent).received
    assert finished(received) == ["wash the cat"]
    assert [utterance.text for utterance in updates(received, "other")[-1].finished] == ["mhm"]


def test_the_last_words_before_a_hang_up_are_in_the_turn(english):
    pair = LLMContextAggregatorPair(
        LLMContext(), user_params=LLMUserAggregatorParams(user_turn_strategies=ExternalUserTurnStrategies())
    )
    sent = [frames.UserStartedSpeakingFrame(), final("lock the"), final("shed")]  # with no pause before the end
    received, _ = asyncio.run(
        run_test(Pipeline([ParseProcessor(english), pair.user()]), frames_to_send=sent, start_timeout=30)
    )
    assert finished(received) == ["lock the shed"]


def test_turns_that_the_service_announces_wait_for_their_late_finals(english):
    pair = LLMContextAggregatorPair(
        LLMContext(), user_params=LLMUserAggregatorParams(user_turn_strategies=ExternalUserTurnStrategies())
    )
    turn = [frames.UserStartedSpeakingFrame(), final("lock the"), interim("shed"), frames.UserStoppedSpeakingFrame()]
    sent = [*turn, final("shed"), SleepFrame(1), frames.UserStartedSpeakingFrame(), final("feed the cat")]
    received = passed_through(Pipeline([Pipeline([ParseProcessor(english)]), pair.user()]), sent)
    assert finished(received) == ["lock the shed", "feed the cat"]


def test_a_turn_processor_decides_where_there_is_no_aggregator(english):
    stop = [CompleteUtteranceStopStrategy(english, user_speech_timeout=0.01)]
    taker = UserTurnProcessor(user_turn_strategies=UserTurnStrategies(start=wake(), stop=stop))
    received = passed_through(Pipeline([ParseProcessor(english), taker]), spoken(UNLOCK, "hey robot feed the cat"))
    assert " ".join(finished(received)) == "hey robot feed the cat"


def test_mute_frames_are_obeyed_without_an_aggregator(english):
    sent = [frames.UserMuteStartedFrame(), final(UNLOCK), frames.UserMuteStoppedFrame(), final("feed the cat")]
    assert finished(passed_through(ParseProcessor(english), sent)) == ["feed the cat"]


@pytest.mark.parametrize(
    ("tag", "language", "is_parsed"),
    [
        (Language.DE, "en", False),
        (Language.EN_GB, "en", True),
        ("eng", "en", True),
        ("multi", "en", True),
        (Language.FR_CA, "fr", True),
    ],
)
def test_only_the_parsers_language_is_parsed(english, tag, language, is_parsed):
    received = passed_through(ParseProcessor(english, language=language), [final("lock the shed", language=tag)])
    assert finished(received) == ["lock the shed"] * is_parsed


def test_another_language_withdraws_the_turn_so_far_and_does_not_hold_it(english):
    started, _, stopped, pause = spoken("")
    sent = [started, final("lock the shed"), final("nein, lass das, ich will to", language=Language.DE), stopped, pause]
    call = Call(english, sent)
    assert len(call.turns) == 1
    assert finished(call.received) == []
    assert changes(call.received) == ["+ lock patient: the shed", "- lock patient: the shed"]


@needs_finalization
def test_a_finalization_ends_the_wait_for_an_interims_final(english):
    *speech, stopped, pause = spoken("lock the shed")
    sent = [*speech, interim("and the"), stopped, pause, frames.TranscriptionFinalizedFrame("caller"), pause]
    call = Call(english, sent)
    assert finished(call.received) == call.turns == ["lock the shed"]


@needs_finalization
def test_a_finalization_finishes_the_turn_without_an_aggregator(english):
    turn = [frames.UserStartedSpeakingFrame(), final("lock it"), interim("and the"), frames.UserStoppedSpeakingFrame()]
    sent = [*turn, frames.TranscriptionFinalizedFrame(), final("feed the cat")]
    assert finished(passed_through(ParseProcessor(english), sent)) == ["lock it", "feed the cat"]


def whole_turns(received):
    return [frame for frame in received if isinstance(frame, TurnFrame)]


@pytest.mark.parametrize("has_aggregator", [True, False])
def test_a_whole_turn_is_one_frame_with_only_what_stands(english, has_aggregator):
    said = "send fifty dollars no sorry sixty dollars to the plumber"
    first = [frames.UserStartedSpeakingFrame(), interim("send"), final("send fifty dollars"), final(said[19:])]
    second = [frames.UserStartedSpeakingFrame(), final("thank you")]
    sent = [*first, frames.UserStoppedSpeakingFrame(), SleepFrame(1), *second]
    parameters = LLMUserAggregatorParams(user_turn_strategies=ExternalUserTurnStrategies())
    aggregators = [LLMContextAggregatorPair(LLMContext(), user_params=parameters).user()] * has_aggregator
    one, two = whole_turns(passed_through(Pipeline([ParseProcessor(english), *aggregators]), sent))
    assert (one.user_id, one.text, one.calls, two.text) == ("caller", said, (), "thank you")
    assert [value.resolve() for value in one.turn.values] == [60]


def test_a_prompt_serves_only_the_turn_that_answers_it(english):
    call = Call(english, [*bot_says("Shall I send it?"), *spoken("yes please", "yes please")])
    assert [frame.prompt for frame in whole_turns(call.received)] == ["Shall I send it?", None]


def test_a_turn_is_whole_though_the_bots_words_are_recorded_in_the_middle_of_it(english):
    sent = [*spoken("send sixty dollars to the"), *bot_says("One moment."), *spoken("plumber")]
    (frame,) = whole_turns(Call(english, sent).received)
    assert frame.turn.text == "send sixty dollars to the plumber"


@pytest.mark.parametrize("has_aggregator", [True, False])
def test_words_that_another_language_may_take_back_are_no_turn(english, has_aggregator):
    started, _, stopped, pause = spoken("")
    sent = [started, final("lock the shed"), final("nein, lass das", language=Language.DE), stopped, pause]
    received = Call(english, sent).received if has_aggregator else passed_through(ParseProcessor(english), sent)
    assert whole_turns(received) == []


class LanguageModel(FrameProcessor):
    """Notes the last message of each context that it is asked to answer."""

    def __init__(self):
        super().__init__()
        self.asked = []

    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        if isinstance(frame, frames.LLMContextFrame):
            self.asked.append(frame.context.messages[-1]["content"])
        await self.push_frame(frame, direction)


STUMBLE = "um she bought the the tickets"


@pytest.mark.parametrize(
    ("finals", "clean", "wanted"),
    [
        ([final("um she bought the"), final("the tickets")], True, "she bought the tickets"),
        ([final(STUMBLE)], False, STUMBLE),
        ([final("um")], True, "um"),
        ([final("um acht bitte", language=Language.DE)], True, "um acht bitte"),
        ([final("um she bought the"), final("the tickets", "other")], True, STUMBLE),
    ],
    ids=["cleaned", "not asked", "nothing left", "another language", "two users"],
)
def test_the_language_model_can_be_given_clean_text(english, finals, clean, wanted):
    started, _, stopped, pause = spoken("")
    model, parsing = LanguageModel(), ParseProcessor(english, clean=clean)
    Call(english, [started, *finals, stopped, pause], parsing=parsing, after=[model], max_wait=0.01)
    assert model.asked == [wanted]


def test_a_speculative_inference_is_given_clean_text_too(english):
    model = LanguageModel()
    parameters = LLMUserAggregatorParams(user_turn_strategies=EagerUserTurnStrategies())
    aggregator = LLMContextAggregatorPair(LLMContext(), user_params=parameters).user()
    sent = [frames.ProposedUserStartedSpeakingFrame(), frames.EagerTranscriptionFrame(STUMBLE, "caller", "")]
    passed_through(Pipeline([ParseProcessor(english, clean=True), aggregator, model]), [*sent, SleepFrame(PAUSE)])
    assert model.asked == ["she bought the tickets"]


TIMER = FunctionSchema("set_timer", "Start a timer.", {"minutes": {"type": "integer"}}, required=["minutes"])


async def lights_off(params):
    """Turn off the lights."""


@pytest.mark.parametrize("given", [list, ToolsSchema])
def test_pipecats_tools_give_calls_and_check_a_language_models(agent, given):
    parsing = ParseProcessor(agent, tools=given([TIMER, lights_off]))
    call = Call(agent, spoken("Set a timer for ten minutes.", "Turn off the lights."), parsing=parsing, max_wait=0.01)
    timer, lights = whole_turns(call.received)
    assert [str(call) for call in timer.calls + lights.calls] == ["set_timer(minutes=10)", "lights_off()"]
    (objection,) = parsing.tools.check("set_timer", {"minutes": 15}, timer.text, timer.prompt)
    assert objection.field == "minutes"


def test_a_tool_that_speech_cannot_fill_is_refused_at_once(agent):
    with pytest.raises(InputError, match="'items' of order"):
        ParseProcessor(agent, tools=[FunctionSchema("order", "Order food.", {"items": {"type": "array"}}, [])])
