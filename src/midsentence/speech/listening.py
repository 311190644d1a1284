"""Couples a recogniser to a stream in both directions."""

from collections.abc import Iterable, Iterator

from midsentence.errors import ModelError
from midsentence.parser import Parser
from midsentence.results import Update
from midsentence.speech.audio import RATE, Samples
from midsentence.speech.recogniser import Recogniser, shifted
from midsentence.speech.stretches import stretches
from midsentence.tokens import TimedWord

_WAIT_IF_COMPLETE, _WAIT = 1.2, 4.0  # seconds of silence that end the speech


def listen(
    parser: Parser, recogniser: Recogniser, audio: Iterable[Samples], *, partials: bool = True
) -> Iterator[Update]:
    """An update whenever the words change, with times from the start of the audio.

    Without `partials`, each stretch of speech is decoded only once, when it ends.
    """
    stream, update = parser.stream(), Update((), (), ())
    decoded, spoke_until, words = 0, 0.0, list[TimedWord]()

    def choose(alternatives: list[tuple[str, float]]) -> str:
        try:
            return parser.rescore(alternatives, weight=recogniser.weight)[0][0]
        except ModelError:  # it has no expectations of words
            return max(alternatives, key=lambda pair: pair[1])[0]

    for start, samples, is_over in stretches(audio):
        if is_over:
            yield stream.revise(shifted(recogniser.final(samples, choose), start))
            update = stream.commit()
            if update.finished:
                yield update
            decoded, spoke_until, words = 0, start + len(samples) / RATE, []
        elif not len(samples):
            complete = update.current and (update.current.complete or 0) >= 0.5
            if update.current and start - spoke_until > (_WAIT_IF_COMPLETE if complete else _WAIT):
                yield (update := stream.finish())
        elif partials and len(samples) - decoded >= recogniser.partial_seconds * RATE:
            decoded, before, words = len(samples), words, shifted(recogniser.partial(samples), start)
            if [word[0] for word in words] != [word[0] for word in before]:
                yield stream.revise(words)
    if (update := stream.finish()).finished:
        yield update
