"""Labelled sentences as a streaming recogniser would give them: in lower case, with no punctuation."""

from bisect import bisect_right
from random import Random

from midsentence.text.annotation import FILLER, REPARANDUM, Labelled, is_complete, is_predicate, tokens_of
from midsentence.text.tokens import spell
from midsentence.transcripts.labelled import read_treebank

_INSERTED = -2  # the key of a word that nothing points to


class Text:
    """Words and their spelling. Parsers are given only the spelling, and answer with offsets in it."""

    def __init__(self, words):
        self.words = lowered(words)
        tokens = tokens_of(self.words)
        self.spelling, self.offsets = spell(tokens), [token.offset for token in tokens]
        self.offset_of = {word.key: offset for word, offset in zip(self.words, self.offsets, strict=True)}

    def index_at(self, offset):
        """Of the word that holds a character, since a parser may cut words otherwise."""
        return bisect_right(self.offsets, offset) - 1

    def start_at(self, offset):
        return self.offsets[self.index_at(offset)]

    def unscored_verbs(self):
        """Copulas and light verbs, whose roles are a matter of convention, and verbs with no labels."""
        return {
            self.offset_of[word.key]
            for word in self.words
            if is_predicate(word.pos, word.dep)
            and (word.pos != "VERB" or word.roles is None or (word.frame or "").endswith(".LV"))
        }

    def roles(self):
        place = self.offset_of
        labelled = ((word.key, key, label) for word in self.words for key, label in word.roles or ())
        return self.scored({(place[verb], place[head], label) for verb, head, label in labelled if head in place})

    def scored(self, roles):
        unscored = self.unscored_verbs()
        placed = ((self.start_at(verb), self.start_at(head), label) for verb, head, label in roles)
        return {role for role in placed if role[0] not in unscored}


def lowered(words):
    return tuple(word._replace(text=word.text.lower()) for word in words)


def texts_of(sentences):
    return [Text(sentence.words) for sentence in sentences]


def read_texts(treebank):
    return [text.spelling for text in texts_of(read_treebank(treebank))]


def noisy(sentences):
    """Half of the articles are dropped. One written word in twenty follows a hesitation, and one starts a repeat."""
    random, texts = Random(0), []
    for sentence in sentences:
        kept = [w for w in sentence.words if w.text.lower() not in ("a", "an", "the") or random.random() < 0.5]
        words = []
        for index, word in enumerate(kept or sentence.words):
            if not word.glued and random.random() < 0.05:
                words.append(Labelled(key=_INSERTED, text=random.choice(("uh", "um")), disfluency=FILLER))
            if not word.glued and random.random() < 0.05:
                repeated = kept[index : index + random.choice((1, 1, 2, 3))]
                words += [Labelled(key=_INSERTED, text=w.text, glued=w.glued, disfluency=REPARANDUM) for w in repeated]
            words.append(word)
        texts.append(Text(words))
    return texts


def whole_and_cut(sentences):
    """(text, whether it is complete): each sentence that can be cut with a phrase left open, whole and so cut."""
    random, cases = Random(0), []
    for sentence in sentences:
        words = sentence.words
        sizes = [
            size for size in range(1, len(words)) if not words[size].glued and is_complete(sentence, size) is False
        ]
        is_broken_off = words[-1].text.endswith("-") or words[-1].punctuation.endswith(("—", "–"))
        if sizes and not is_broken_off:
            cases += [(Text(words).spelling, True), (Text(words[: random.choice(sizes)]).spelling, False)]
    return cases
