"""Turns tokens into the network's inputs. Punctuation is not among its words, so it cannot change a role."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from midsentence.runtime.cues import Cues, gap_cues, is_punctuated, unpunctuated
from midsentence.runtime.vocabulary import Rows, Vocabulary
from midsentence.tokens import Token, new_record

_MOST_MARKS = 6  # in a row; the next counts as a word, so that even a flood of dots is cut into utterances
_LONGEST_UNMARKED = 40  # words; after so many with no mark, the text is no longer taken to be punctuated


class Input(NamedTuple):
    token: int  # its place among the tokens
    first: int  # the first token of an utterance that starts here, such as an opening quotation mark
    allowed: bool  # whether one may start here
    rows: Rows
    cues: Cues
    unmarked: int  # how many words have come since a mark


def inputs_of(tokens: Sequence[Token], first: int, last: Input | None, vocabulary: Vocabulary) -> Iterator[Input]:
    """The inputs for `tokens[first:]`. `last` is the input before them, if there is one."""
    previous, cues, unmarked = (last.token, last.cues, last.unmarked) if last else (-1, None, 0)
    for at in range(first, len(tokens)):
        token = tokens[at]
        if token.is_punctuation and at - previous <= _MOST_MARKS:
            continue
        opening, marks, pause = at, "", None
        while tokens[opening].glued and opening > previous + 1:
            opening -= 1
        if previous >= 0:
            before = tokens[previous]
            if opening > previous + 1 or before.text[-1] == ".":
                # The dot of "mr." or "a.m." is no sign that bare speech is punctuated.
                has_dot = before.text[-1] == "." and (is_punctuated(cues) or token.text[0].isupper())
                marks = "." * has_dot + "".join(t.text for t in tokens[previous + 1 : opening])
            # The words of one subtitle share its times, which say nothing of the pauses between them.
            if token.start is not None and before.end is not None and (token.glued or token.start != before.start):
                pause = token.start - before.end
        allowed = not tokens[opening].glued
        if not allowed and at > previous + 1:  # "wait...what": the marks close the word before
            opening, allowed, marks = at, True, "".join(t.text for t in tokens[previous + 1 : at])
        unmarked = 0 if marks else unmarked + 1
        cues = gap_cues(
            marks, token.text, pause, unpunctuated(cues) if cues and unmarked == _LONGEST_UNMARKED else cues
        )
        yield new_record(Input, (at, opening, allowed, vocabulary.rows(token.text), cues, unmarked))
        previous = at
