"""Whisper, through faster-whisper. It cannot stream, so a growing buffer is decoded again and again."""

import os
from typing import Any

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.audio import pad_or_trim
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_compression_ratio, get_suppressed_tokens

from midsentence.errors import ModelError
from midsentence.speech.audio import RATE, Samples
from midsentence.speech.recogniser import Choose
from midsentence.tokens import TimedWord

_BEAM = 10
_SHORT_SECONDS = 8
_TOKENS_A_SECOND = 10  # twice as fast as anyone speaks; it bounds a decoder that is stuck in a loop
_LOOPING = 2.4  # the compression ratio by which Whisper itself tells a loop


class Whisper:
    weight = 0.3
    partial_seconds = 1.0

    def __init__(self, model: str | os.PathLike[str] = "base") -> None:
        """A faster-whisper model's name, which is downloaded on first use, or a folder made by CTranslate2."""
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
        model, tokenizer = self._model, self._tokenizer
        features = model.feature_extractor(samples.astype(np.float32) / 32768)
        # Timestamps keep it from stopping early in long speech. In short, the beam would be spent on their variants.
        prompt = model.get_prompt(tokenizer, [], without_timestamps=len(samples) < _SHORT_SECONDS * RATE)
        encoded = model.encode(pad_or_trim(features))
        most = min(2 * (len(prompt) + 12 + _TOKENS_A_SECOND * len(samples) // RATE), model.max_length)
        options: dict[str, Any] = {"beam_size": beam, "num_hypotheses": beam, "max_length": most}
        options |= {"suppress_tokens": get_suppressed_tokens(tokenizer, [-1]), "return_no_speech_prob": True}
        (result,) = model.model.generate(encoded, [prompt], return_scores=True, **options)
        if result.no_speech_prob > 0.6 and result.scores[0] < -1:  # Whisper's own test for sound with no words
            return []
        spellings: dict[str, tuple[float, list[int]]] = {}
        for ids, mean in zip(result.sequences_ids, result.scores, strict=True):
            tokens = [token for token in ids if token < tokenizer.eot]
            spellings.setdefault(tokenizer.decode(tokens).strip(), (mean * len(ids), tokens))
        alternatives = [(text, score) for text, (score, _) in spellings.items()]
        sane = [pair for pair in alternatives if pair[0] and get_compression_ratio(pair[0]) <= _LOOPING]
        tokens = spellings[choose(sane or alternatives)][1]
        return _words(model.find_alignment(tokenizer, [tokens], encoded, features.shape[-1] - 1)[0]) if tokens else []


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
