"""The stage that takes back the doubtful labels of "question".

Plain text shows a mood only by its question marks. The teacher learns from that too, and so finds too many questions.
"""

from midsentence.annotation import ROOT, Sentence
from midsentence.training.data.corpus import Corpus
from midsentence.training.loop import Run

_QUESTION_WORDS = frozenset(("who", "whom", "whose", "what", "which", "when", "where", "why", "how"))
_OPENING = 3  # words


def drop_doubtful_questions(run: Run, corpora: dict[str, list[Corpus]]) -> dict[str, Corpus]:
    return {name: Corpus(map(_with_sure_mood, Corpus.joined(parts))) for name, parts in corpora.items()}


def _with_sure_mood(sentence: Sentence) -> Sentence:
    if sentence.mood != "question":
        return sentence
    # Where no teacher has been, only the questions have a mood, which would teach the same bias.
    is_taught = any(word.pos for word in sentence.words)
    is_marked = "?" in sentence.words[-1].punctuation
    return sentence if is_taught and (is_marked or _has_question_form(sentence)) else sentence._replace(mood=None)


def _has_question_form(sentence: Sentence) -> bool:
    if any(word.text.lower() in _QUESTION_WORDS for word in sentence.words[:_OPENING]):
        return True
    roots = {word.key for word in sentence.words if word.head == ROOT}
    relations = [(word.dep or "").split(":")[0] for word in sentence.words if word.head in roots]
    order = [relation for relation in relations if relation in ("aux", "cop", "nsubj")]
    return "nsubj" in order[1:] and order[0] != "nsubj"
