import asyncio

from pipecat.frames import frames
from pipecat.pipeline.pipeline import Pipeline
from pipecat.tests.utils import SleepFrame, run_test
from pipecat.turns.user_start import VADUserTurnStartStrategy
from pipecat.turns.user_turn_processor import UserTurnProcessor
from pipecat.turns.user_turn_strategies import UserTurnStrategies

from midsentence.integrations.pipecat import CompleteUtteranceStopStrategy, ParseFrame, ParseProcessor


def final(text, user="caller"):
    return frames.TranscriptionFrame(text, user, "", finalized=True)


def passed_through(processor, sent):
    paced = [frame for each in sent for frame in (each, SleepFrame(0.05))]
    return asyncio.run(run_test(processor, frames_to_send=paced, start_timeout=30))[0]


def test_transcriptions_become_parse_frames_for_each_user(english):
    sent = [frames.InterimTranscriptionFrame("wash the cap", "caller", ""), final("wash the"), final("mhm", "other")]
    out = passed_through(ParseProcessor(english), [*sent, final("cat"), frames.UserStoppedSpeakingFrame()])
    updates = [frame.update for frame in out if isinstance(frame, ParseFrame) and frame.user_id == "caller"]
    assert [update.current.text for update in updates[:-1]] == ["wash the cap", "wash the", "wash the cat"]
    assert updates[-1].finished[0].clauses[0].patient.text == "the cat"
    assert sum(isinstance(frame, frames.TranscriptionFrame) for frame in out) == 3


def test_a_turns_end_waits_for_the_transcription_that_it_overtook(english):
    sent = [
        frames.InterimTranscriptionFrame("wash the", "", ""),
        frames.UserStoppedSpeakingFrame(),
        final("wash it", ""),
    ]
    out = passed_through(ParseProcessor(english), sent)
    assert [u.text for frame in out if isinstance(frame, ParseFrame) for u in frame.update.finished] == ["wash it"]


def turns(english, stretches, max_wait):
    """The transcriptions and the ends of turns, in the order that they leave a real turn processor."""
    strategy = CompleteUtteranceStopStrategy(english, max_wait=max_wait, user_speech_timeout=0.01)
    strategies = UserTurnStrategies(start=[VADUserTurnStartStrategy()], stop=[strategy])
    processor = UserTurnProcessor(user_turn_strategies=strategies, user_turn_stop_timeout=60)
    sent = []
    for text in stretches:
        sent += [
            frames.VADUserStartedSpeakingFrame(),
            final(text),
            frames.VADUserStoppedSpeakingFrame(),
            SleepFrame(0.6),
        ]
    shown = frames.TranscriptionFrame | frames.UserStoppedSpeakingFrame
    return [getattr(f, "text", "end") for f in passed_through(Pipeline([processor]), sent) if isinstance(f, shown)]


def test_the_turn_stays_open_while_the_utterance_is_incomplete(english):
    stretches = ["i want to fly to", "denver", "thank you"]
    assert turns(english, stretches, max_wait=30) == ["i want to fly to", "denver", "end", "thank you", "end"]


def test_the_wait_has_a_limit(english):
    assert turns(english, ["i want to fly to"], max_wait=0.05) == ["i want to fly to", "end"]
