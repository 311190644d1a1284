"""The stages that multiply the examples: with other words, other values, and corrections."""

from collections.abc import Sequence
from random import Random

from midsentence.text.annotation import CANCEL, FLUENT, NO_VALUE, TERM, Labelled, Sentence
from midsentence.text.tokens import Splitter
from midsentence.training.data.conventions import EDITING_TERMS
from midsentence.training.data.corpus import Corpus
from midsentence.training.distillation.encoder import Pretrained
from midsentence.training.distillation.rewording import Reworder
from midsentence.training.loop import Run
from recipes.english.corpora.written_repairs import run_together
from recipes.english.generators.corrections import Corrector, repeat_value
from recipes.english.generators.swaps import Swapper, value_spans

_REWORDED_SHARE = 0.25
_EDITING_WORDS = frozenset(" ".join((*EDITING_TERMS, "never mind forget not well like know")).split())


def reword(run: Run, model: Pretrained, corpora: list[Corpus], words: int, seed: int, batch_words: int) -> Corpus:
    """About `words` of copies with other words in them. Only their repairs stay labelled."""
    random = Random(seed)
    sentences = [_unlabelled(sentence) for turn in Corpus.joined(corpora).drawn(words, random) for sentence in turn]
    reworder = Reworder(model)
    return Corpus(reworder.reword(sentences, _REWORDED_SHARE, _keeps_repairs, batch_words, random))


def swap_values(
    run: Run, corpora: list[Corpus], valued: list[Corpus], splitter: Splitter, words: int, seed: int
) -> Corpus:
    random, swapper = Random(seed), Swapper(Corpus.joined(valued), splitter)
    turns = Corpus.joined(corpora).drawn(words, random)
    with_values = (turn for turn in turns if any(next(value_spans(sentence.words), None) for sentence in turn))
    return Corpus(swapper.swap(sentence, random) for turn in with_values for sentence in turn)


def strip_labels(run: Run, corpora: list[Corpus]) -> Corpus:
    """Such text teaches only boundaries and next words, and so is read at half the cost."""

    def stripped(sentence: Sentence) -> Sentence:
        words = (Labelled(word.key, word.text, word.glued, word.punctuation, word.pause) for word in sentence.words)
        return sentence._replace(words=tuple(words))

    return Corpus(map(stripped, Corpus.joined(corpora)))


def select_repairs(run: Run, corpora: list[Corpus], as_written: bool) -> Corpus:
    """The turns with corrections run together. Or those that this would change, `as_written`."""
    corpus = Corpus.joined(corpora)
    turns = (corpus[block.start : block.stop] for block in corpus.blocks(1))
    if as_written:
        return Corpus(sentence for turn in turns if len(run_together(turn)) < len(turn) for sentence in turn)
    return Corpus(sentence for turn in turns for sentence in run_together(turn))


def mine_lookalikes(run: Run, corpora: list[Corpus]) -> Corpus:
    """The sentences of fluent text that have an editing term's word inside them, or a word soon said again.

    A word typed twice in a row is mostly a slip.
    """

    def looks_disfluent(words: Sequence[Labelled]) -> bool:
        texts = [word.text.lower() for word in words]
        has_term = any(text in ("no", "sorry", "mean", "meant", "wait", "actually", "rather") for text in texts[1:])
        is_slip = any(text in texts[at + 1 : at + 2] and text.isalpha() for at, text in enumerate(texts))
        return not is_slip and (has_term or any(text in texts[at + 1 : at + 3] for at, text in enumerate(texts)))

    sentences = (sentence for sentence in Corpus.joined(corpora) if looks_disfluent(sentence.words))
    return Corpus(sentence._replace(opens_turn=False) for sentence in sentences)


def add_corrections(
    run: Run, model: Pretrained, written: Corpus, labelled: list[Corpus], words: int, seed: int, batch_words: int
) -> Corpus:
    """About `words` of labelled sentences are drawn, and get a wrong value or noun phrase where they can."""
    random = Random(seed)
    sentences = [sentence for turn in Corpus.joined(labelled).drawn(words, random) for sentence in turn]
    corrector = Corrector(written, sentences)
    reworded = Reworder(model).reword(sentences, 0.3, _is_in_noun_phrase, batch_words, random)
    corrected: list[Sentence] = []
    for sentence, other in zip(sentences, reworded, strict=True):
        corrected += corrector.correct_value(sentence, random)
        if random.random() < 0.3:
            corrected += repeat_value(sentence, random)
        corrected += corrector.correct_noun(sentence, other, random)
    return Corpus(corrected)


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
