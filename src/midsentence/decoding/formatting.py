"""Reads punctuation, capitals and discourse markers from the context network's scores."""

from midsentence.decoding.scores import ContextScores
from midsentence.decoding.thresholds import Thresholds
from midsentence.editing.punctuating import Restored
from midsentence.text.annotation import CASES


def restored_words(scores: ContextScores, thresholds: Thresholds) -> list[Restored]:
    assert scores.punctuation is not None and scores.cases is not None and scores.marker is not None
    found = []
    columns = scores.punctuation.tolist(), scores.cases.argmax(1).tolist(), scores.cases.max(1).tolist()
    for (none, comma, period, question), case, case_p, marker in zip(*columns, scores.marker.tolist(), strict=True):
        stop = "?" if question > period else "."
        mark = "" if 1 - none <= thresholds.punctuation else "," if comma > period + question else stop
        word = Restored(
            mark=mark,
            stop=stop,
            mark_p=_rounded(comma if mark == "," else max(period, question)),
            case=CASES[case],
            case_p=_rounded(case_p),
            marker_p=_rounded(marker) if marker > thresholds.marker else 0.0,
        )
        found.append(word)
    return found


def _rounded(probability: float) -> float:
    return max(int(probability * 1000 + 0.5), 1) / 1000
