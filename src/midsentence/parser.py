"""The parser: one interface to the English model and the two paper networks."""

import datetime
import os
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import groupby
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any

from midsentence.arguments import checked_path, checked_text, optional_text, several
from midsentence.dialogue.turn import turn_of
from midsentence.editing.passes import finished
from midsentence.engine.batching import parse_in_batches
from midsentence.engine.protocol import Model
from midsentence.engine.rescoring import WEIGHT, rescore
from midsentence.engine.texts import cleaning, formatting
from midsentence.errors import InputError, ModelError, needs_extra
from midsentence.pictures.trace import Trace, trace
from midsentence.regions import checked_region
from midsentence.results import CleanText, Turn, Utterance, Utterances
from midsentence.stream import Stream
from midsentence.text.hyphenation import in_parts
from midsentence.transcripts.named_columns import Named, checked_columns

if TYPE_CHECKING:
    from midsentence.actions.beliefs import Setting
    from midsentence.actions.forms import Form
    from midsentence.actions.matching import Matcher
    from midsentence.actions.tools import Tools

PAPER_NETWORKS = ("jain1989", "jain1990")
_LONG_TEXT = 20_000  # characters; a longer text is streamed, so that its buffers are not all held at once


class Parser:
    """Parses texts, transcripts and live speech. Get one from `load`. It serves any number of threads.

    It can be sent to another process: it is pickled as its model's name and its region, and loaded once there.

    Attributes:
        model: The network behind it.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self._loaded_from: tuple[str | None, str | None] | None = None  # arguments that load it in any process

    def __reduce__(self) -> tuple[Any, ...]:
        return (load_once, self._loaded_from) if self._loaded_from else (Parser, (self.model,))

    def parse(self, text: str, prompt: str | None = None, *, split: bool = True) -> list[Utterance]:
        """The utterances of a text.

        Args:
            text: What one speaker said, with or without capitals and punctuation.
            prompt: What the other side has just said. It is context, and is in no result.
            split: Whether to look for boundaries. If not, the text is one utterance, up to the limit of 128 words.

        Example:
            >>> print(parser.parse("she sent the um the landlord a cheque")[0].clauses[0])
            send(agent: she, recipient: the landlord, patient: a cheque)
        """
        return Utterances(next(self._batched([text], split, optional_text(prompt, "a prompt"))))

    def clean(self, text: str, prompt: str | None = None) -> CleanText:
        """A text as it was meant: without hesitations, and with its corrections applied. When in doubt, words stay.

        Args:
            text: What one speaker said. Its line breaks, its spelling and any code in backticks are kept.
            prompt: As for `parse`.

        Example:
            >>> parser.clean("Um, meet me at six, no, at seven.").text
            'Meet me at seven.'
        """
        return finished(cleaning(self.model, checked_text(text, "a text"), optional_text(prompt, "a prompt")))

    def format(self, text: str, prompt: str | None = None, clean: bool = True, numbers: bool = True) -> CleanText:
        """Make a recogniser's words ready to read: add punctuation and capitals, and write values as people do.

        Args:
            text: What one speaker said. Its line breaks, its code and any punctuation that it has are kept.
            prompt: As for `parse`.
            clean: Whether to remove what `clean` does, and the filler uses of "like", "I mean" and "you know".
            numbers: Whether to write values in figures, such as "$250". With both options off, no word changes.

        Raises:
            ModelError: If the model has not learned punctuation.
        """
        text, prompt = checked_text(text, "a text"), optional_text(prompt, "a prompt")
        return finished(formatting(self.model, text, prompt, clean=clean, numbers=numbers))

    def turn(self, text: str, prompt: str | None = None) -> Turn:
        """What a program may act on in one speaker's turn, and what it should ask about again.

        Args:
            text: All that the speaker said.
            prompt: As for `parse`.

        Example:
            >>> [str(value) for value in parser.turn("Send fifty, no, sixty dollars.").values]
            ['money: sixty dollars']
        """
        return turn_of(self.model, self.parse(text, prompt), prompt)

    def form(self, schema: Any, now: datetime.date | None = None, day_first: bool | None = None) -> "Form":
        """An empty form, to be filled from a caller's turns. Nothing is trained.

        Args:
            schema: JSON Schema as a dict, a dataclass, a TypedDict, a Pydantic model or a function.
            now: The day that "tomorrow" counts from. The default is the clock's, at each turn.
            day_first: Whether "3 4 1979" is the third of April. The default is the region's, and otherwise False.

        Raises:
            InputError: If speech cannot fill a field, such as a nested one. The message names it.
        """
        from midsentence.actions.forms import Form  # on use, as Pydantic is slow to import

        return Form(self.model, self._matcher, schema, self._setting(now, day_first))

    def tools(
        self, functions: Iterable[Any], now: datetime.date | None = None, day_first: bool | None = None
    ) -> "Tools":
        """A set of tools, whose calls are then found in speech. None of them is ever run.

        Args:
            functions: Functions, or tools in the JSON of OpenAI, Anthropic or MCP.
            now: As for `form`.
            day_first: As for `form`.

        Raises:
            InputError: If speech cannot fill a parameter, such as a list. The message names it.
        """
        from midsentence.actions.tools import Tools

        return Tools(self.model, self._matcher, functions, self._setting(now, day_first))

    @cached_property
    def _matcher(self) -> "Matcher":
        from midsentence.actions.matching import Matcher
        from midsentence.engine.slot_reader import slot_reader_for

        reader = slot_reader_for(self.model)
        if reader is None:
            raise ModelError("this model has not learned to fill forms and calls")
        return Matcher(reader)

    def _setting(self, now: datetime.date | None, day_first: bool | None) -> "Setting":
        from midsentence.actions.beliefs import Setting

        if not isinstance(now, datetime.date | None):
            raise InputError(f"now must be a date or a datetime, not {type(now).__name__}")
        return Setting(now=now, day_first=day_first, region=self._loaded_from and self._loaded_from[1])

    def pipe(self, texts: Iterable[str], *, split: bool = True) -> Iterator[list[Utterance]]:
        """`parse` for each text, in order, and several times faster than a loop.

        Args:
            texts: They are read a batch at a time, as results are asked for.
            split: As for `parse`.
        """
        if isinstance(texts, str):
            raise InputError("pipe takes several texts; use parse for one")
        return self._batched(several(texts, "texts"), split, None)

    def stream(self, prompt: str | None = None, *, split: bool = True, speaker: str | None = None) -> Stream:
        """A new speaker's state, which answers after each word.

        Args:
            prompt: What the other side has just said.
            split: As for `parse`.
            speaker: A name for its utterances.
        """
        return Stream(self.model, split, speaker, prompt)

    def read(
        self, path: str | os.PathLike[str], *, form: str | None = None, columns: Named | None = None, split: bool = True
    ) -> Iterator[Utterance]:
        """A transcript's utterances, lazily and in the order that they began.

        Args:
            path: The file.
            form: Its format, such as "vtt", where that is not evident.
            columns: The columns of a table, or the fields of JSON, where they are not evident: {"speaker": "who"}.
            split: As for `parse`.
        """
        from midsentence.dialogue.conversation import parse_transcript
        from midsentence.transcripts.reading import read_file

        passages = read_file(checked_path(path, "a path"), optional_text(form, "a form"), checked_columns(columns))
        return (spoken.utterance for spoken in parse_transcript(self.model, passages, split))

    def rescore(
        self, alternatives: Iterable[tuple[str, float]], prompt: str | None = None, *, weight: float = WEIGHT
    ) -> list[tuple[str, float]]:
        """A recogniser's alternatives, each text once, and best first by its score and the parser's own.

        Args:
            alternatives: (text, score) pairs. Scores are natural log probabilities, or probabilities if all are from
                0 to 1.
            prompt: What was asked. An alternative that holds a well-formed value of the kind asked for is preferred.
            weight: The parser's say.
        """
        if not isinstance(weight, Real):
            raise InputError(f"weight must be a number, not {type(weight).__name__}")
        return rescore(self.model, several(alternatives, "alternatives"), weight, optional_text(prompt, "a prompt"))

    def trace(self, text: str, prompt: str | None = None, *, split: bool = True) -> Trace:
        """Each role's activation after each word.

        Args:
            text: Up to 100 words.
            prompt: As for `parse`.
            split: As for `parse`.
        """
        return trace(self.stream(prompt, split=split), checked_text(text, "a text"))

    def parse_pieces(
        self, pieces: Iterable[str], prompt: str | None = None, *, split: bool = True
    ) -> Iterator[Utterance]:
        """`parse` for one text of any length, lazily and in bounded memory.

        Args:
            pieces: The text's parts, such as a file's lines. Only a hyphenated word may span two of them.
            prompt: As for `parse`.
            split: As for `parse`.
        """
        if isinstance(pieces, str):
            raise InputError("parse_pieces takes a text's parts; use parse for a whole text")
        return self._in_pieces(several(pieces, "pieces"), split, optional_text(prompt, "a prompt"))

    def _in_pieces(self, pieces: Iterable[str], split: bool, prompt: str | None) -> Iterator[Utterance]:
        listener = self.model.listener(split, prompt)
        for offset, part in in_parts(checked_text(piece, "a piece") for piece in pieces):
            listener.hear(self.model.tokens(part, offset, None, None))
            yield from listener.release()
        yield from listener.finish()

    def _batched(self, texts: Iterable[str], split: bool, prompt: str | None) -> Iterator[list[Utterance]]:
        for is_long, run in groupby(texts, _is_long):
            if is_long:
                yield from (list(self._in_pieces([text], split, prompt)) for text in run)
            else:
                tokenised = ((None, self.model.tokens(text, 0, None, None), prompt) for text in run)
                yield from (utterances for _, utterances in parse_in_batches(self.model, tokenised, split))


def _is_long(text: str) -> bool:
    return len(checked_text(text, "a text")) > _LONG_TEXT


def load(model: str | os.PathLike[str] | None = None, *, region: str | None = None) -> Parser:
    """A parser. Nothing is ever downloaded.

    Args:
        model: A model file, "jain1989" or "jain1990". The default is the bundled English model.
        region: The speakers' country, such as "US" or "GB". It says whether the day comes first in 3/4/2026, which
            holidays are meant, and whose "dollars".

    Raises:
        ModelError: If the file is missing, damaged, or from a newer release.
        InputError: If the region is not a country's code.

    Example:
        >>> parser = midsentence.load()
    """
    region = checked_region(region)
    parser = Parser(_read(model, region))
    parser._loaded_from = (model_name(model), region)
    return parser


def model_name(model: str | os.PathLike[str] | None) -> str | None:
    """What `load` takes for the same model in a process with another working folder."""
    if model is None or (isinstance(model, str) and model in PAPER_NETWORKS):
        return model
    return str(checked_path(model, "a model").absolute())


def load_once(model: str | None, region: str | None = None) -> Parser:
    """`load`, once in each process, and again if the file changes under a process that lives on."""
    file = Path(model or "")
    return _load_cached(model, region, file.stat().st_mtime_ns if file.is_file() else 0)


@lru_cache(maxsize=8)
def _load_cached(model: str | None, region: str | None, changed: int) -> Parser:
    return load(model, region=region)


def _read(model: str | os.PathLike[str] | None, region: str | None) -> Model:
    if isinstance(model, str) and model in PAPER_NETWORKS:
        with needs_extra("papers"):
            from midsentence.papers import load_model

            return load_model(model)
    # Imported here so that `import midsentence` and `--help` do not wait for ONNX Runtime.
    from midsentence.engine.model import NeuralModel
    from midsentence.engine.model_file import BUNDLED, read_model

    path = BUNDLED if model is None else checked_path(model, "a model")
    return NeuralModel(read_model(path, keep_weights=False), region)
