"""Divides a turn into requests, and says which tool each is for."""

from typing import NamedTuple

import numpy as np

from midsentence.actions.matching import ToolScores

_LIVE = 0.3  # for a word to be in a request
_MOST_GAP = 2  # words that are in no request, between two parts of one
_SPECK = 0.75  # a request of a word or two that is less likely is only the blurred edge of another


class Request(NamedTuple):
    words: range  # counted in the turn alone
    tools: dict[str, float]  # the probability that it is a call of each; the rest is for none


def find_requests(scores: ToolScores) -> list[Request]:
    """In order."""
    live, openings = 1 - scores.calls[:, 0], scores.openings
    spans: list[list[int]] = []
    for at in np.flatnonzero(live > _LIVE).tolist():
        is_apart = not spans or at - spans[-1][-1] > _MOST_GAP + 1
        if is_apart or (openings[at] > 0.5 and not _is_speck(spans[-1], scores)):
            spans.append([])
        spans[-1].append(at)
    spans = [span for span in spans if len(spans) == 1 or not _is_speck(span, scores)]
    requests = []
    for number, span in enumerate(spans):
        # The edges of a request are vague, so it is judged by its surer half.
        p = float(np.sort(live[span])[len(span) // 2 :].mean())
        totals = scores.calls[span, 1:].sum(0)
        shares = (totals / totals.sum())[1:].tolist()
        inner = openings[span[3:]]  # where a second request may begin
        p *= 1 - float(inner.max(initial=0.0))
        if number and span[0] - spans[number - 1][-1] <= _MOST_GAP + 1:
            p *= max(float(openings[span[0]]), 1 - float(scores.calls[spans[number - 1], 1:].mean(0)[totals.argmax()]))
        tools = {tool.name: p * share for tool, share in zip(scores.tools, shares, strict=True)}
        requests.append(Request(words=range(span[0], span[-1] + 1), tools=tools))
    return requests


def _is_speck(span: list[int], scores: ToolScores) -> bool:
    return len(span) <= 2 and float((1 - scores.calls[span, 0]).max()) < _SPECK
