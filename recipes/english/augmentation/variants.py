"""Makes corpora from others. Each function takes the `Setting`, and the corpora that its row of the table names."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from midsentence.text.annotation import CANCEL, FLUENT, NO_VALUE, TERM, Labelled, Sentence, is_complete, value_spans
from midsentence.text.tokens import Splitter
from midsentence.training.data.conventions import EDITING_TERMS
from midsentence.training.data.corpus import Corpus
from midsentence.training.distillation.encoder import Pretrained
from midsentence.training.distillation.pretrained import fixed_vectors
from midsentence.training.distillation.rewording import Reworder
from recipes.english.augmentation import lookalikes, structures
from recipes.english.augmentation.corrections import Corrector, repeat_value
from recipes.english.augmentation.stock import DATIVE_CLASSES, Stock
from recipes.english.augmentation.swaps import Swapper
from recipes.english.budgets import MINILM, SEED
from recipes.english.corpora.frames import Frames
from recipes.english.corpora.written_repairs import run_together

_REWORDED_SHARE = 0.25
_BATCH_WORDS = 1500
_STRUCTURE_WORDS = 9  # in a generated sentence, on average
_EDITING_WORDS = frozenset(" ".join((*EDITING_TERMS, "never mind forget not well like know")).split())


class Setting(NamedTuple):
    words: int  # about how many to make
    data: Path
    splitter: Splitter
    reworder: Pretrained


def generate_structures(setting: Setting, trees: Corpus) -> Corpus:
    """Constructions of which treebanks have too few. They are labelled by rule."""
    sentences, frames, count = list(trees), Frames(setting.data), setting.words // _STRUCTURE_WORDS
    attested = {*fixed_vectors(MINILM)[0], *(word.text.lower() for sentence in sentences for word in sentence.words)}
    stock = Stock(sentences, frames.verbs(), frames.in_classes(DATIVE_CLASSES), attested)
    return Corpus([*structures.generate(stock, count, SEED), *lookalikes.generate(stock, count // 20, SEED)])


def reword(setting: Setting, originals: Corpus) -> Corpus:
    """Copies with other words in them. Only their repairs stay labelled."""
    random = Random(SEED)
    sentences = [_unlabelled(sentence) for turn in originals.drawn(setting.words, random) for sentence in turn]
    return Corpus(Reworder(setting.reworder).reword(sentences, _REWORDED_SHARE, _keeps_repairs, _BATCH_WORDS, random))


def swap_values(setting: Setting, carriers: Corpus, valued: Corpus) -> Corpus:
    """Turns of `carriers`, with values that are generated or taken from `valued`."""
    random, swapper = Random(SEED), Swapper(valued, setting.splitter)
    turns = carriers.drawn(setting.words, random)
    with_values = (turn for turn in turns if any(next(value_spans(sentence.words), None) for sentence in turn))
    return Corpus(swapper.swap(sentence, random) for turn in with_values for sentence in turn)


def join_repairs(setting: Setting, repairs: Corpus) -> Corpus:
    """The turns, with each sentence that corrects the one before it joined to that one."""
    return Corpus(sentence for turn in _turns(repairs) for sentence in run_together(turn))


def select_later_repairs(setting: Setting, repairs: Corpus) -> Corpus:
    """The turns that `join_repairs` would change, as they were written."""
    return Corpus(sentence for turn in _turns(repairs) if len(run_together(turn)) < len(turn) for sentence in turn)


def mine_lookalikes(setting: Setting, typed: Corpus) -> Corpus:
    """The sentences of fluent text that have an editing term's word inside them, or a word soon said again.

    A word typed twice in a row is mostly a slip.
    """

    def looks_disfluent(words: Sequence[Labelled]) -> bool:
        texts = [word.text.lower() for word in words]
        has_term = any(text in ("no", "sorry", "mean", "meant", "wait", "actually", "rather") for text in texts[1:])
        is_slip = any(text in texts[at + 1 : at + 2] and text.isalpha() for at, text in enumerate(texts))
        return not is_slip and (has_term or any(text in texts[at + 1 : at + 3] for at, text in enumerate(texts)))

    return Corpus(sentence._replace(opens_turn=False) for sentence in typed if looks_disfluent(sentence.words))


def add_corrections(setting: Setting, written: Corpus, labelled: Corpus) -> Corpus:
    """Sentences of `labelled`, with a wrong value or noun phrase and an editing term from `written`."""
    random = Random(SEED)
    sentences = [sentence for turn in labelled.drawn(setting.words, random) for sentence in turn]
    corrector = Corrector(written, sentences)
    reworded = Reworder(setting.reworder).reword(sentences, 0.3, _is_in_noun_phrase, _BATCH_WORDS, random)
    corrected: list[Sentence] = []
    for sentence, other in zip(sentences, reworded, strict=True):
        corrected += corrector.correct_value(sentence, random)
        if random.random() < 0.3:
            corrected += repeat_value(sentence, random)
        corrected += corrector.correct_noun(sentence, other, random)
    return Corpus(corrected)


def cut_turns_short(setting: Setting, turns: Corpus) -> Corpus:
    """The beginnings of turns, of which the teacher then says whether they could have ended there."""
    random, cut = Random(SEED), list[Sentence]()
    for turn in turns.drawn(setting.words, random):
        *before, last = turn[: random.randint(1, len(turn))]
        ends = [at for at, word in enumerate(last.words) if at and not word.glued]
        if ends and not any(word.repair for word in last.words):
            heard = random.choice(ends)
            complete = is_complete(last, heard)
            said = (*last.words[: heard - 1], last.words[heard - 1]._replace(punctuation=""))
            cut += [*before, last._replace(words=said, complete=complete, mood=None, act=None, end_of_turn=None)]
    return Corpus(cut)


def _turns(corpus: Corpus) -> Iterator[list[Sentence]]:
    return (corpus[block.start : block.stop] for block in corpus.blocks(1))


def _unlabelled(sentence: Sentence) -> Sentence:
    words = [
        Labelled(key, word.text, word.glued, word.punctuation, disfluency=word.disfluency, repair=word.repair)
        for key, word in enumerate(sentence.words)
    ]
    act = sentence.act if words[-1].cancels else None
    return sentence._replace(words=tuple(words), mood=None, act=act, end_of_turn=1.0 if act else None)


def _keeps_repairs(words: Sequence[Labelled], index: int) -> bool:
    """Whether another word here would leave the sentence as fluent, or as disfluent, as it is."""
    word, text = words[index], words[index].text.lower()
    if text in _EDITING_WORDS or any(part in (TERM, CANCEL) for _, part in word.repair):
        return False
    if word.disfluency not in (FLUENT, None) and (not word.repair or len(text) < 4):
        return False
    near = [
        other.text.lower().rstrip("-") for other in (*words[max(index - 5, 0) : index], *words[index + 1 : index + 6])
    ]
    return not any(
        other == text or (len(other) > 1 and (text.startswith(other) or other.startswith(text))) for other in near
    )


def _is_in_noun_phrase(words: Sequence[Labelled], index: int) -> bool:
    return words[index].pos in ("NOUN", "ADJ") and words[index].value in (None, NO_VALUE)
