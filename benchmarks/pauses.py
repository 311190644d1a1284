"""At real silences: how often a speaker who would have gone on is cut off, against how long an answer waits."""

from bisect import bisect_left, bisect_right
from statistics import fmean
from typing import NamedTuple

from benchmarks.tables import Table
from benchmarks.texts import Text
from midsentence.dialogue.endpointing import turn_end_after
from midsentence.evaluation.counts import Calibration
from recipes.english.corpora.pauses import SHORTEST_SILENCE, find_ami_pauses, find_primock_pauses

_THRESHOLDS = (0.3, 0.5, 0.8)
_MAX_WAIT, _HOLD_WAIT = 2.5, 10.0  # seconds: the Pipecat strategy's defaults


class Silence(NamedTuple):
    seconds: float
    ends_turn: bool  # another speaker came next; otherwise it is a hold
    end_of_turn: float
    asks_for_time: bool = False

    def wait(self, threshold):
        if self.end_of_turn >= threshold:
            return SHORTEST_SILENCE
        return SHORTEST_SILENCE + (_HOLD_WAIT if self.asks_for_time else _MAX_WAIT)


def pauses(inputs):
    finders = {"PriMock57": find_primock_pauses, "AMI": find_ami_pauses}
    columns = []
    for find in finders.values():
        found = inputs.some(find(inputs.data, inputs.splitter, held_out=True))
        columns.append(_figures([_judged(inputs.parser, pause) for pause in found]))
    return Table(["Figure", *finders], [(name, *(column[name] for column in columns)) for name in columns[0]])


def trade_off(silences, threshold):
    """The mean wait at a turn's end; the holds that are cut off; and those that a timer with that wait cuts off."""
    mean_wait = fmean(silence.wait(threshold) for silence in silences if silence.ends_turn)
    holds = [silence for silence in silences if not silence.ends_turn]
    cut_off = fmean(hold.seconds >= hold.wait(threshold) for hold in holds)
    return mean_wait, 100 * cut_off, 100 * fmean(hold.seconds >= mean_wait for hold in holds)


def auc(silences):
    """How often the end of a turn gets a higher probability than a hold, with a tie as a half."""
    holds = sorted(silence.end_of_turn for silence in silences if not silence.ends_turn)
    ends = [silence.end_of_turn for silence in silences if silence.ends_turn]
    return 50 * fmean(bisect_left(holds, end) + bisect_right(holds, end) for end in ends) / len(holds)


def _judged(parser, pause):
    text = Text([word for sentence in pause.turn for word in sentence.words])
    end = turn_end_after(parser, text.spelling, pause.turn[0].prompt)
    return Silence(
        seconds=pause.seconds,
        ends_turn=bool(pause.turn[-1].end_of_turn),
        end_of_turn=end.probability,
        asks_for_time=end.asks_for_time,
    )


def _figures(silences):
    calibration = Calibration()
    for silence in silences:
        calibration.add(silence.end_of_turn, silence.ends_turn)
    ends = sum(silence.ends_turn for silence in silences)
    figures = {
        "Turn ends; holds": f"{ends:,}; {len(silences) - ends:,}",
        "AUC of `end_of_turn`": auc(silences),
        "Its calibration error": calibration.figure(),
    }
    for threshold in _THRESHOLDS:
        mean_wait, cut_off, by_silence = trade_off(silences, threshold)
        figures[f"At {threshold}: the mean wait"] = f"{mean_wait:.2f} s"
        figures[f"At {threshold}: holds cut off; by silence alone, with that wait"] = f"{cut_off:.1f}; {by_silence:.1f}"
    return figures
