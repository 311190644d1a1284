"""Whisper, through faster-whisper. It cannot stream, so a growing buffer is decoded again and again."""

import os
from typing import Any

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.audio import pad_or_trim
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_compression_ratio, get_suppressed_tokens

from midsentence.engine.rescoring import WEIGHT
from midsentence.errors import ModelError
from midsentence.speech.audio import RATE, Samples
from midsentence.speech.recogniser import Choose, shifted
from midsentence.text.tokens import TimedWord

_BEAM = 10
_SHORT_SECONDS = 8
_LONGEST_REPEAT = 5
_TOKENS_A_SECOND = 10  # twice as fast as anyone speaks; it bounds a decoder that is stuck in a loop
_LOOPING = 2.4  # the compression ratio by which Whisper itself tells a loop


class Whisper:
    """A recogniser for `listen`, which runs on the CPU.

    Args:
        model: A faster-whisper model's name, which is downloaded on first use, or a folder made by CTranslate2.

    Raises:
        ModelError: If it cannot be loaded.
    """

    weight = WEIGHT
    partial_seconds = 1.0

    def __init__(self, model: str | os.PathLike[str] = "base") -> None:

        try:
            self._model = WhisperModel(os.fspath(model), device="cpu", compute_type="int8")
        except Exception as error:  # from the hub's client, CTranslate2 or the tokenizer, which share no class
            raise ModelError(f"cannot load the Whisper model {model}: {str(error).splitlines()[0]}") from error
        self._tokenizer = Tokenizer(self._model.hf_tokenizer, self._model.model.is_multilingual, "transcribe", "en")

    def partial(self, samples: Samples) -> list[TimedWord]:
        words = self._decode(samples, 1, lambda alternatives: alternatives[0][0])
        # It ends whatever it hears with a full stop or dots, which here would be false evidence of a boundary.
        return [*words[:-1], *((text.rstrip(".?!…-"), start, end) for text, start, end in words[-1:])]

    def final(self, samples: Samples, choose: Choose) -> list[TimedWord]:
        return self._decode(samples, _BEAM, choose)

    def _decode(self, samples: Samples, beam: int, choose: Choose) -> list[TimedWord]:
        """`WhisperModel.transcribe` gives only the best alternative, so its steps are taken one by one."""
        model, tokenizer, seconds = self._model, self._tokenizer, len(samples) / RATE
        features = model.feature_extractor(samples.astype(np.float32) / 32768)
        encoded = model.encode(pad_or_trim(features))
        found = self._search(encoded, seconds, beam, 0)
        if found and _loops(next(iter(found))):
            found = self._search(encoded, seconds, beam, _LONGEST_REPEAT)
        alternatives = [(text, score) for text, (score, _) in found.items() if text]
        if not alternatives:
            return []
        ids = found[choose([pair for pair in alternatives if not _loops(pair[0])] or alternatives)][1]
        # It may stop at the end of a sentence, with a timestamp that says how far it got.
        reached = (ids[-1] - tokenizer.timestamp_begin) * model.time_precision
        has_more = 1 < reached < seconds - 1
        frames = int(reached * model.frames_per_second) if has_more else features.shape[-1] - 1
        words = _words(model.find_alignment(tokenizer, [[i for i in ids if i < tokenizer.eot]], encoded, frames)[0])
        return words + (
            shifted(self._decode(samples[int(reached * RATE) :], beam, choose), reached) if has_more else []
        )

    def _search(self, encoded: Any, seconds: float, beam: int, repeat: int) -> dict[str, tuple[float, list[int]]]:
        """Each text's log probability and tokens, best first. With `repeat`, no run of so many tokens comes twice."""
        # Timestamps keep it from stopping early in long speech. In short, the beam would be spent on their variants.
        prompt = self._model.get_prompt(self._tokenizer, [], without_timestamps=seconds < _SHORT_SECONDS)
        (result,) = self._model.model.generate(
            encoded,
            [prompt],
            beam_size=beam,
            num_hypotheses=beam,
            # CTranslate2 generates at most half of this.
            max_length=min(2 * (len(prompt) + 12 + int(_TOKENS_A_SECOND * seconds)), self._model.max_length),
            no_repeat_ngram_size=repeat,
            suppress_tokens=get_suppressed_tokens(self._tokenizer, [-1]),
            return_scores=True,
            return_no_speech_prob=True,
        )
        found: dict[str, tuple[float, list[int]]] = {}
        if result.no_speech_prob < 0.6 or result.scores[0] > -1:  # Whisper's own test that there are words
            for ids, mean in zip(result.sequences_ids, result.scores, strict=True):
                found.setdefault(self._tokenizer.decode(ids).strip(), (mean * len(ids), ids))
        return found


def _loops(text: str) -> bool:
    return bool(get_compression_ratio(text) > _LOOPING)


def _words(aligned: list[dict[str, Any]]) -> list[TimedWord]:
    """Marks are aligned apart, and join the word before them."""
    words: list[TimedWord] = []
    for piece in aligned:
        text, start, end = piece["word"], float(piece["start"]), float(piece["end"])
        if words and not text.startswith(" "):
            before, first, last = words.pop()
            words.append((before + text, first, end if any(map(str.isalnum, text)) else last))
        else:
            words.append((text.strip(), start, end))
    return words
