"""The words that generated sentences are made of, gathered from labelled corpora by how they are used there."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from itertools import accumulate
from random import Random
from typing import Generic, NamedTuple, TypeVar

from midsentence.decoding.verbs import FRAME_LABELS, GOALS, Verbs
from midsentence.text.annotation import Labelled, Sentence

Item = TypeVar("Item")
# The VerbNet classes that allow both "gave him it" and "gave it to him".
DATIVE_CLASSES = (
    *("give-13.1", "send-11.1", "slide-11.2", "bring-11.3", "future_having-13.3", "throw-17.1", "feeding-39.7"),
    *("transfer_mesg-37.1", "instr_communication-37.4", "pay-68"),
)


class Verb(NamedTuple):
    base: str
    past: str
    participle: str
    frame: str
    label: str  # of the recipient, or of an intransitive's subject


class Bag(Generic[Item]):
    """Draws common items more often, but far less so than text does."""

    def __init__(self, counts: Counter[Item]) -> None:
        self._items = list(counts)
        self._totals = list(accumulate(count**0.5 for count in counts.values()))

    def draw(self, random: Random) -> Item:
        return random.choices(self._items, cum_weights=self._totals)[0]


class Stock:
    def __init__(
        self, sentences: Iterable[Sentence], verbs: Verbs, datives: set[str], attested: Container[str]
    ) -> None:
        words: defaultdict[str, Counter[str]] = defaultdict(Counter)
        forms: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        uses: defaultdict[str, Counter[tuple[str, str, str]]] = defaultdict(Counter)
        for sentence in sentences:
            for word in (word for word in sentence.words if word.text.isalpha()):
                under = {other.dep: other for other in sentence.words if other.head == word.key}
                text = word.text.lower()
                if kind := _word_kind(word, under):
                    words[kind][text] += 1
                if word.pos == "VERB" and word.lemma and "compound:prt" not in under:
                    if text != word.lemma.lower() and not text.endswith(("s", "ing")) and "aux" not in under:
                        forms[word.lemma.lower(), "past"][text] += "nsubj" in under
                    forms[word.lemma.lower(), "participle"][text] += "aux:pass" in under
                    if word.frame and (use := _verb_use(word, under)):
                        uses[use[0]][word.lemma.lower(), word.frame, use[1]] += 1
        counts = {frame: count for (_, frame, _), count in uses["transitive"].items()}
        for place, frame in enumerate(verbs.rolesets):
            names = zip(FRAME_LABELS, verbs.meanings[place].split(), strict=False)
            label = next((label for label, name in names if name in GOALS), None)
            if label == "ARG2" and frame in datives and frame.split(".")[0].isalpha():
                uses["dative"][frame.split(".")[0], frame, label] = 1 + counts.get(frame, 0) * 2
        self.words = {kind: Bag(found) for kind, found in words.items()}
        self.verbs = {kind: Bag(_inflected(found, forms, attested)) for kind, found in uses.items()}


def _word_kind(word: Labelled, under: dict[str | None, Labelled]) -> str | None:
    if word.pos == "NOUN" and "det" in under and word.animate is not None and not word.text.endswith("s"):
        return "person" if word.animate else "thing"
    if word.pos == "PROPN" and word.animate and "det" not in under and word.dep in ("nsubj", "vocative", "obj"):
        return "name"
    return "adjective" if word.pos == "ADJ" and word.dep == "amod" else None


def _verb_use(verb: Labelled, under: dict[str | None, Labelled]) -> tuple[str, str] | None:
    roles = dict(verb.roles or ())
    labels = {dep: roles.get(word.key) for dep, word in under.items()}
    numbered = {label for label in roles.values() if label[3:].isdigit()}
    if labels.get("nsubj") in ("ARG0", "ARG1") and len(numbered) == 1 and "obj" not in under:
        return "intransitive", labels["nsubj"] or ""
    if labels.get("nsubj:pass") == "ARG1" and numbered == {"ARG0", "ARG1"}:
        return "transitive", ""
    if numbered == {"ARG0", "ARG1"}:
        for dep, use in (("obj", "transitive"), ("ccomp", "reporting"), ("xcomp", "control")):
            if labels.get(dep) == "ARG1":
                return use, ""
    return None


def _inflected(
    uses: Counter[tuple[str, str, str]], forms: dict[tuple[str, str], Counter[str]], attested: Container[str]
) -> Counter[Verb]:
    """The verbs whose past and participle were seen, or can be guessed and are real words."""
    verbs = Counter[Verb]()
    for (base, frame, label), count in uses.items():
        seen = (+forms.get((base, tense), Counter[str]()) for tense in ("past", "participle"))
        past, participle = (max(found, key=found.__getitem__, default="") for found in seen)
        guesses = (
            base.removesuffix("e") + "ed",
            base + base[-1] + "ed",
            re.sub("y$", "ied", base),
            re.sub("nd$", "nt", base),
        )
        real = (guess for guess in guesses if guess != base and guess in attested and not (past or participle))
        shared = next((form for form in (past, participle, *real) if form.endswith(("t", "d"))), "")
        if (past or shared) and (participle or shared):
            verbs[Verb(base, past or shared, participle or shared, frame, label)] += count
    return verbs
