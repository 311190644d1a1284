"""Says whom "I" and "you" stand for, where that is certain."""

from itertools import pairwise

from midsentence.dialogue.ancestry import path_to_root
from midsentence.results import Role, Utterance
from midsentence.text.tokens import normalise

_SPEAKER, _ADDRESSEE = ("i", "me", "myself"), ("you", "yourself")
_PLURAL_MARKS = ("all", "both", "folks", "guys", "lot", "people", "two")  # after "you"
_REPORTING_VERBS = ("say", "tell", "ask", "answer", "reply", "write", "shout")
_QUOTATION_MARKS = '"“”„«»‘'
_BE = ("was", "were", "is", "'s", "are", "'re")
_REPORT = ("ccomp", "parataxis")


def referent(role: Role, utterance: Utterance, addressee: str | None) -> str | None:
    """The speaker or addressee, if the role is just a pronoun for one of them, with any preposition."""
    pronoun = role.word.text.lower()
    name = utterance.speaker if pronoun in _SPEAKER else addressee if pronoun in _ADDRESSEE else None
    if name is None or role.word.pos != "PRON" or not role.text.endswith(role.word.text):
        return None
    others = [*utterance.words[role.span[0] : role.head], *utterance.words[role.head + 1 : role.span[1]]]
    if any(word.pos not in ("ADP", "PUNCT") and not word.disfluency for word in others):
        return None
    following = utterance.words[role.head + 1 : role.head + 2]
    if pronoun in _ADDRESSEE and any(word.text.lower() in _PLURAL_MARKS for word in following):
        return None
    return None if _may_be_quoted(role.head, utterance) else name


def with_name(role: Role, name: str | None) -> str:
    """The role's text with `name` for its pronoun: "to you" becomes "to Ann"."""
    return role.text if name is None else role.text.removesuffix(role.word.text) + name


def _may_be_quoted(index: int, utterance: Utterance) -> bool:
    """Whether the speaker may be giving another's words, as in "she said I'll pay"."""
    words = utterance.words
    if any(word.text in _QUOTATION_MARKS for word in words):
        return True
    before = [normalise(word.text) for word in words[:index]]
    if any(first in _BE and second == "like" for first, second in pairwise(before)):  # "she was like, I'll pay"
        return True
    reports = {clause.action for clause in utterance.clauses if clause.verb in _REPORTING_VERBS}
    path = path_to_root(words, index)
    for at, head in pairwise(path):
        is_indirect = any(word.head == at and word.dep == "mark" for word in words)
        if head in reports and words[at].dep in _REPORT and not is_indirect:
            return True
    # "I'll pay, she said."
    return any(at is not None and at not in path and words[at].dep == "parataxis" for at in reports)
