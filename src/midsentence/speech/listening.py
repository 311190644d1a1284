"""Couples a recogniser to a stream in both directions."""

from collections.abc import Iterable, Iterator

from midsentence.dialogue.endpointing import THRESHOLD, turn_end
from midsentence.errors import InputError, ModelError
from midsentence.parser import Parser
from midsentence.speech.audio import RATE, Samples
from midsentence.speech.recogniser import Recogniser, shifted
from midsentence.speech.stretches import stretches
from midsentence.text.tokens import TimedWord
from midsentence.update import Update

_WAIT_IF_FINISHED, _WAIT = 1.2, 4.0  # seconds of silence that end the speech


def listen(
    parser: Parser,
    recogniser: Recogniser,
    audio: Iterable[Samples],
    *,
    partials: bool = True,
    prompt: str | None = None,
) -> Iterator[Update]:
    """Recognise and parse speech, and give an update whenever the words change.

    Times count from the start of the audio. Silence finishes the utterance: soon if its `end_of_turn` is high, and
    later if the speaker seems to go on.

    Args:
        parser: It parses the words, and helps to choose among the recogniser's alternatives.
        recogniser: `Whisper`, `Sphinx`, or any object with their methods.
        audio: Chunks of 16 kHz mono samples, as from `read_audio` or `microphone`.
        partials: Whether to decode a stretch of speech while it grows. If not, it is decoded once, when it ends.
        prompt: The question that the speech answers. It serves every turn, both in parsing and in re-ranking.

    Raises:
        InputError: If the audio does. The words before that are finished first.
    """
    stream = parser.stream(prompt)
    update = stream.commit()
    decoded, spoke_until, words = 0, 0.0, list[TimedWord]()

    def choose(alternatives: list[tuple[str, float]]) -> str:
        try:
            return parser.rescore(alternatives, prompt, weight=recogniser.weight)[0][0]
        except ModelError:  # it has no expectations of words
            return max(alternatives, key=lambda pair: pair[1])[0]

    failure: InputError | None = None

    def until_failure() -> Iterator[Samples]:
        nonlocal failure
        try:
            yield from audio
        except InputError as error:
            failure = error

    for start, samples, is_over in stretches(until_failure()):
        if is_over:
            yield stream.revise(shifted(recogniser.final(samples, choose), start))
            update = stream.commit()
            if update.finished:
                yield update
            decoded, spoke_until, words = 0, start + len(samples) / RATE, []
        elif not len(samples):
            is_finished = turn_end([*update.finished, *update.open]).probability >= THRESHOLD
            if update.current and start - spoke_until > (_WAIT_IF_FINISHED if is_finished else _WAIT):
                yield (update := stream.finish())
                stream.prompt(prompt)
        elif partials and len(samples) - decoded >= recogniser.partial_seconds * RATE:
            decoded, before, words = len(samples), words, shifted(recogniser.partial(samples), start)
            if [word[0] for word in words] != [word[0] for word in before]:
                yield stream.revise(words)
    if (update := stream.finish()).finished:
        yield update
    if failure:
        raise failure
