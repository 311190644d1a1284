"""Labelled sentences, for training and evaluation. A label of None means "not known", and teaches nothing."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from midsentence.text.tokens import Token

ROOT = -1
FLUENT, FILLER, REPARANDUM = "fluent", "filler", "reparandum"
DISFLUENCIES = (FLUENT, FILLER, REPARANDUM)
MOODS = ("statement", "question", "command", "fragment")
# The sounds that English labels count as hesitations. The parser has no such list: it learns them in context.
HESITATIONS = ("uh", "um", "er", "erm", "ah", "ahh", "eh", "uhm", "umm", "uhh", "ummm", "uhhh", "ermm", "ummmm")
# The phrases whose filler uses English labels count as discourse markers. Which uses those are is learned.
DISCOURSE_MARKERS = ("you know", "like", "i mean")
NONE = "none"  # known to have no act, tense, bound or hint
ACTS = (NONE, "yes", "no", "backchannel", "hold", "cancel")
STATUSES = ("statement", "request", "commitment", "question", "condition")
TENSES = (NONE, "past", "present", "future")
NAME_KINDS = ("person", "place", "organisation")
VALUE_KINDS = (
    *("number", "ordinal", "percent", "money", "quantity", "date", "time", "duration", "code", "email", "url"),
    *NAME_KINDS,
)
NO_VALUE = "O"
VALUE_TAGS = (NO_VALUE, *(f"{edge}-{kind}" for kind in VALUE_KINDS for edge in "BI"))
BOUNDS = (NONE, "from", "to")
# What settles a value's reading: the direction of a date, or the half of the day of a time. NONE leaves it open.
HINTS = (NONE, "past", "future", "birth", "expiry", "am", "pm")
PUNCTUATION_MARKS = ("", ",", ".", "?")  # that formatting can put after a word
CASES = ("lower", "title", "upper")
OLD, TERM, CANCEL, NEW = REPAIR_PARTS = ("old", "term", "cancel", "new")  # CANCEL is a term that nothing follows
_MARKERS_BY_OPENING = {marker.split()[0]: marker.split() for marker in DISCOURSE_MARKERS}
_NEEDED_DEPS = ("obj", "iobj", "ccomp", "xcomp", "nsubj", "fixed", "flat", "compound", "case")


class Labelled(NamedTuple):
    """A word. Heads and arguments name words by key, so that words can be inserted or dropped around them."""

    key: int
    text: str
    glued: bool = False  # no space before it, as in "n't"
    punctuation: str = ""  # that follows it
    pause: float | None = None  # seconds of silence before it
    lemma: str | None = None
    pos: str | None = None
    head: int | None = None
    dep: str | None = None
    frame: str | None = None
    roles: tuple[tuple[int, str], ...] | None = None  # of a predicate: (argument's key, PropBank label)
    disfluency: str | None = None
    animate: bool | None = None
    value: str | None = None  # "B-date" for a value's first word, "I-date" for its others, or NO_VALUE
    status: str | None = None  # of a predicate: one of STATUSES
    tense: str | None = None  # of a predicate: one of TENSES
    negated: bool | None = None  # of a predicate
    repair: tuple[tuple[int, str], ...] = ()  # the repairs that it is in: a number, and OLD, TERM, CANCEL or NEW
    rejected: bool | None = None  # of a value's words: whether the speaker turns the value down
    bound: str | None = None  # of a value's words: one of BOUNDS
    hint: str | None = None  # of a value's words: one of HINTS
    marker: bool | None = None  # whether it is in a filler use of "like", "you know" or "I mean"
    interrupted: bool | None = None  # whether the transcriber marked a break after it. Only a teacher sees this

    @property
    def cancels(self) -> bool:
        return any(part == CANCEL for _, part in self.repair)


class Sentence(NamedTuple):
    """Words without their punctuation, and what is known of the whole."""

    words: tuple[Labelled, ...]
    mood: str | None = None
    complete: bool | None = True
    opens_turn: bool = False
    prompt: str | None = None  # on a turn's first sentence: what the other side has just said
    act: str | None = None  # one of ACTS, on every sentence of a turn
    end_of_turn: float | None = None  # the probability that the speaker waits for an answer after it

    @property
    def is_question(self) -> bool:
        return self.mood == "question" or "?" in self.words[-1].punctuation


def is_predicate(pos: str | None, dep: str | None) -> bool:
    """Whether a word has a clause: every verb, a copula, and an auxiliary that stands in for its verb."""
    return pos == "VERB" or dep == "cop" or (pos == "AUX" and not (dep or "").startswith("aux"))


def is_complete(sentence: Sentence, size: int) -> bool | None:
    """Whether the first `size` words could stand alone: none waits for its head, or for an argument that it needs.

    A verb whose object is still to come may need none, as in "the train has left", so that case is None.
    """
    heard, rest = sentence.words[:size], sentence.words[size:]
    if not rest:
        return sentence.complete
    if heard[-1].disfluency == FILLER or (heard[-1].disfluency == REPARANDUM and rest[0].disfluency != FILLER):
        return False
    # "Okay" hangs from what follows it, if anything does, yet may be a whole answer.
    if heard[-1].head is None or all(word.pos == "INTJ" for word in heard):
        return None
    keys, later = {word.key for word in heard}, {word.key for word in rest}
    awaited_by = {word.head for word in rest if word.head in keys and (word.dep or "").startswith(_NEEDED_DEPS)}
    if any(key in later and label in ("ARG1", "ARG2") for key, label in heard[-1].roles or ()):
        awaited_by.add(heard[-1].key)
    if any(word.head in later for word in heard):
        return False
    return None if awaited_by == {heard[-1].key} and heard[-1].pos == "VERB" else not awaited_by


def count_words(sentences: Iterable[Sentence]) -> int:
    return sum(len(sentence.words) for sentence in sentences)


def turns_of(sentences: Iterable[Sentence]) -> list[list[Sentence]]:
    """Until a sentence opens a turn, each is one by itself."""
    turns: list[list[Sentence]] = []
    for sentence in sentences:
        if turns and turns[-1][0].opens_turn and not sentence.opens_turn:
            turns[-1].append(sentence)
        else:
            turns.append([sentence])
    return turns


def marker_ranges(texts: Sequence[str]) -> list[range]:
    """The indices of the words of each of the `DISCOURSE_MARKERS` among them, whatever its use."""
    words = [text.lower() for text in texts]
    phrases = ((at, _MARKERS_BY_OPENING[word]) for at, word in enumerate(words) if word in _MARKERS_BY_OPENING)
    return [range(at, at + len(phrase)) for at, phrase in phrases if words[at : at + len(phrase)] == phrase]


def value_spans(words: Sequence[Labelled]) -> Iterator[tuple[str, range]]:
    """The kind of each value, and the indices of its words."""
    for first, word in enumerate(words):
        if word.value and word.value.startswith("B-"):
            kind = word.value[2:]
            end = next((at for at in range(first + 1, len(words)) if words[at].value != f"I-{kind}"), len(words))
            yield kind, range(first, end)


def subtree(words: Iterable[Labelled], tops: Iterable[int]) -> set[int]:
    """The keys in `tops` and of every word under them."""
    children: dict[int | None, list[int]] = {}
    for word in words:
        children.setdefault(word.head, []).append(word.key)
    found, waiting = set(), list(tops)
    while waiting:
        key = waiting.pop()
        if key not in found:
            found.add(key)
            waiting += children.get(key, ())
    return found


def spelled(words: Iterable[Labelled]) -> str:
    """The words as text, without their punctuation."""
    return "".join(" " * (not word.glued) + word.text for word in words).lstrip()


def tokens_of(words: Iterable[Labelled]) -> list[Token]:
    """The words as a parser would be given them, cut exactly as they are labelled."""
    tokens: list[Token] = []
    offset = 0
    for word in words:
        glued = word.glued and bool(tokens)
        offset += bool(tokens) and not glued
        tokens.append(Token(word.text, offset, False, glued))
        offset += len(word.text)
    return tokens
