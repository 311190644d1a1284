"""Turns tokens into the network's inputs. Punctuation is not among its words, so it cannot change a role."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from midsentence.decoding.segment import Prompt, Segment
from midsentence.engine.cues import Cues, closing_cues, gap_cues, is_punctuated, unpunctuated
from midsentence.engine.vocabulary import Rows, Vocabulary
from midsentence.text.tokens import Token, joined, new_record

_MOST_PUNCTUATION = 6  # in a row; the next counts as a word, so that even thousands of dots are cut into utterances
_LONGEST_UNPUNCTUATED = 40  # words; after so many with no punctuation, the text is no longer taken to have any


class Features(NamedTuple):
    """Of one word. A word index counts only words; a token index counts punctuation too."""

    token_index: int
    opening_index: int  # the first token of an utterance that starts here, such as an opening quotation mark
    may_start: bool  # whether one may start here: not inside "don't"
    rows: Rows  # the vocabulary's, and then the length of the code that it ends
    cues: Cues
    unpunctuated_words: int  # how many have come since any punctuation


def features_of(
    tokens: Sequence[Token], first: int, last: Features | None, vocabulary: Vocabulary
) -> Iterator[Features]:
    """For the words of `tokens[first:]`. `last` is for the word before them, if there is one."""
    previous, cues, plain, digits = -1, None, 0, 0
    if last:
        previous, cues, plain, digits = last.token_index, last.cues, last.unpunctuated_words, last.rows[-1]
    for index in range(first, len(tokens)):
        token = tokens[index]
        if token.is_punctuation and index - previous <= _MOST_PUNCTUATION:
            continue
        opening, punctuation, pause, before = index, "", None, token
        while opening > previous + 1 and tokens[opening].glued:
            opening -= 1
        if previous >= 0:
            before = tokens[previous]
            if opening > previous + 1 or before.text[-1] == ".":
                # The dot of "mr." or "a.m." is no sign that bare speech is punctuated.
                has_dot = before.text[-1] == "." and (is_punctuated(cues) or token.text[0].isupper())
                punctuation = "." * has_dot + joined(tokens[previous + 1 : opening])
            # The words of one subtitle share its times, which say nothing of the pauses between them.
            if token.start is not None and before.end is not None and (token.glued or token.start != before.start):
                pause = token.start - before.end
        may_start = not tokens[opening].glued
        if not may_start and index > previous + 1:  # "wait...what": the punctuation closes the word before
            opening, may_start, punctuation = index, True, joined(tokens[previous + 1 : index])
        plain = 0 if punctuation else plain + 1
        if cues and plain == _LONGEST_UNPUNCTUATED:
            cues = unpunctuated(cues)
        cues = gap_cues(punctuation, token.text, pause, cues)
        digits = vocabulary.count_digits(digits, before.text, token.text)
        yield new_record(Features, (index, opening, may_start, (*vocabulary.rows(token.text), digits), cues, plain))
        previous = index


def segment_of(tokens: Sequence[Token], first_token: int, words: Sequence[Features], prompt: Prompt) -> Segment:
    """`tokens` are the utterance's own, and `first_token` is the index that `words` give to the first of them."""
    token_indices = [word.token_index - first_token for word in words]
    closing = closing_cues(joined(tokens[token_indices[-1] + 1 :]), words[-1].cues) if words else ()
    return new_record(Segment, (tokens, token_indices, closing, prompt, ()))
