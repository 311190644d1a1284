"""Scripted speech-to-text in a real pipeline, with Pipecat's own aggregators and its default start strategies."""

import asyncio
import itertools

import pytest
from pipecat.audio.turn.base_turn_analyzer import BaseTurnAnalyzer, BaseTurnParams, EndOfTurnState
from pipecat.frames import frames
from pipecat.pipeline.pipeline import Pipeline
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import LLMContextAggregatorPair, LLMUserAggregatorParams
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.services.openai.realtime.events import ConversationItemInputAudioTranscriptionDelta
from pipecat.tests.utils import SleepFrame, run_test
from pipecat.turns.user_stop import TurnAnalyzerUserTurnStopStrategy
from pipecat.turns.user_turn_strategies import UserTurnStrategies

from midsentence.integrations.pipecat import CompleteUtteranceStopStrategy, ParseFrame, ParseProcessor

PAUSE = 0.3  # seconds: long enough for a finished turn to end
NEVER = 60


def final(text, user="caller"):
    return frames.TranscriptionFrame(text, user, "", finalized=True)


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


class Call:
    """`turns` are the user's turns that ended before the call did, and `received` the frames that reached its end."""

    def __init__(self, parser, sent, *, stop=(), after=(), stop_timeout=NEVER, **options):
        options = {"user_speech_timeout": 0.01, "max_wait": NEVER} | options
        strategies = UserTurnStrategies(stop=[*stop, CompleteUtteranceStopStrategy(parser, **options)])
        parameters = LLMUserAggregatorParams(user_turn_strategies=strategies, user_turn_stop_timeout=stop_timeout)
        pair = LLMContextAggregatorPair(LLMContext(), user_params=parameters)
        self.turns = []

        @pair.user().event_handler("on_user_turn_stopped")
        async def record(_, strategy, message):
            if strategy:
                self.turns.append(message.content)

        self.received = passed_through(Pipeline([ParseProcessor(parser), pair.user(), *after, pair.assistant()]), sent)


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
    changes = [str(change) for update in updates(call.received) for change in update.changes]
    assert changes == ["+ lock patient: the shed"]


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
