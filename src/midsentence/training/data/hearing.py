"""Turns a passage into what the parsing network hears: roughened, often cut short, and written in some style."""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from midsentence.decoding.boundaries import LONGEST_UTTERANCE
from midsentence.engine.cues import Cues, closing_cues
from midsentence.text.annotation import NONE, Labelled, Sentence, is_complete
from midsentence.training.data.noise import Noise
from midsentence.training.data.plan import Passage
from midsentence.training.data.styles import choose_style, closing_punctuation, written_cues
from midsentence.training.data.targets import Example

_CUT_SHARE, _TURN_CUT_SHARE = 0.42, 0.2  # of passages, so that it learns to predict and revise
_FINAL_SHARE = 0.7  # of whole sentences, which it is told have ended
_PART_ENDS_TURN = 0.9
_PROMPTED_SHARE = 0.25  # of passages that answer nothing: a prompt must not change what their clauses are
_OBJECTS = ("obj", "ccomp", "xcomp", "iobj")
_OFTEN_ALONE = 0.2  # a verb that has no complement this often makes a whole sentence without one


class Heard(NamedTuple):
    examples: list[Example]
    words: list[Labelled]
    cues: list[Cues]
    prompt: str | None


class Hearing:
    def __init__(
        self, noise: Noise | None = None, trees: Iterable[Sentence] = (), prompts: Iterable[str] = (), cuts: bool = True
    ) -> None:
        """`trees` show which verbs need a complement. `prompts` go before some passages that answer none of them."""
        self._noise, self._prompts, self._cuts = noise, list(prompts), cuts
        uses, alone = Counter[str](), Counter[str]()
        for sentence in trees:
            completed = {word.head for word in sentence.words if word.dep in _OBJECTS or word.dep == "aux:pass"}
            for word in sentence.words:
                if word.pos == "VERB" and word.dep in ("root", "xcomp", "conj"):
                    has_argument = any(label in ("ARG1", "ARG2") and key > word.key for key, label in word.roles or ())
                    uses[word.text.lower()] += 1
                    alone[word.text.lower()] += word.key not in completed and not has_argument
        self._stands_alone = {
            verb: min(alone[verb] / count / _OFTEN_ALONE, 1.0) ** 2 for verb, count in uses.items() if count > 5
        }

    def hear(self, passage: Passage, random: Random) -> Heard:
        is_turn, prompt = passage.sentences[0].opens_turn, passage.sentences[0].prompt
        is_unrelated = not is_turn and bool(self._prompts) and random.random() < _PROMPTED_SHARE
        examples: list[Example] = []
        room = LONGEST_UTTERANCE
        for number, sentence in enumerate(passage.sentences, 1):
            if self._noise:
                sentence = self._noise.vary(sentence, passage.noise, random)
            if is_unrelated:
                sentence = sentence._replace(act=None, end_of_turn=None)
            size = len(sentence.words)
            is_cut = number == len(passage.sentences) and random.random() < (_TURN_CUT_SHARE if is_turn else _CUT_SHARE)
            if examples and size > room:
                break
            heard = min(random.randint(1, size - 1) if self._cuts and is_cut and size > 1 else size, room)
            example = self._example(sentence, heard, random)
            # An act is a whole turn's, which sentences that are merely run together are not.
            examples.append(example if is_turn or number == 1 else example._replace(act=None))
            room -= heard
        style = choose_style(passage.needs_punctuation, random)
        cues, heard = written_cues(examples, style, random), 0
        for number, example in enumerate(examples):
            heard += example.heard
            closing = closing_cues(closing_punctuation(example, style, random), cues[heard - 1])
            examples[number] = example._replace(closing=closing)
        words = [word for example in examples for word in example.words]
        return Heard(examples, words, cues, random.choice(self._prompts) if is_unrelated else prompt)

    def _example(self, sentence: Sentence, heard: int, random: Random) -> Example:
        if heard == len(sentence.words):
            final = sentence.complete is not False and random.random() < _FINAL_SHARE
            return Example(sentence, heard, final, sentence.complete, sentence.end_of_turn, sentence.act)
        last = sentence.words[heard - 1]
        complete: float | None = is_complete(sentence, heard)
        if complete is None and last.pos == "VERB" and last.head is not None:
            complete = self._stands_alone.get(last.text.lower())
        end_of_turn = None
        # A part teaches a turn's end only if the whole does. Otherwise such sentences would only ever teach waiting.
        if sentence.end_of_turn is not None:
            if (complete is not None and complete < 0.1) or sentence.words[heard].value == "I-email":
                end_of_turn = 0.0
            elif sentence.end_of_turn == 1 and not sentence.opens_turn and heard > 2 and complete is not None:
                end_of_turn = _PART_ENDS_TURN * complete
        return Example(
            sentence=sentence,
            heard=heard,
            final=False,
            complete=complete,
            end_of_turn=end_of_turn,
            act=NONE if sentence.act == NONE and heard > 3 else None,
        )
