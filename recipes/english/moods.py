"""The stage that mends the doubtful labels of "question".

Plain text shows a mood only by its question marks. The teacher learns from that too, and so finds too many questions.
"""

from midsentence.text.annotation import ROOT, Labelled, Sentence
from midsentence.training.data.corpus import Corpus
from midsentence.training.loop import Run

_QUESTION_WORDS = frozenset(("who", "whom", "whose", "what", "which", "when", "where", "why", "how"))
_OPENING = 3  # words


def mend_moods(run: Run, corpora: dict[str, list[Corpus]]) -> dict[str, Corpus]:
    return {name: Corpus(map(_mended, Corpus.joined(parts))) for name, parts in corpora.items()}


def _mended(sentence: Sentence) -> Sentence:
    if sentence.mood != "question":
        return sentence
    # Where no teacher has been, only the questions have a mood, which would teach the same bias.
    if not any(word.pos for word in sentence.words):
        return sentence._replace(mood=None)
    return sentence if "?" in sentence.words[-1].punctuation else sentence._replace(mood=_mood_by_form(sentence))


def _mood_by_form(sentence: Sentence) -> str | None:
    if any(word.text.lower() in _QUESTION_WORDS for word in sentence.words[:_OPENING]):
        return "question"
    if not any(word.pos in ("VERB", "AUX") for word in sentence.words):
        return "fragment"
    roots = {word.key for word in sentence.words if word.head == ROOT}
    of_clause = [word for word in sentence.words if word.key in roots or word.head in roots]
    subject = next((word for word in of_clause if (word.dep or "").startswith(("nsubj", "expl"))), None)
    if subject is None:
        return None
    is_inverted = any(_is_finite(word) for word in of_clause[: of_clause.index(subject)])
    return "question" if is_inverted else "statement"


def _is_finite(word: Labelled) -> bool:
    return word.pos == "AUX" or (word.pos == "VERB" and word.head == ROOT)
