"""Finds who is to do something where the clause does not say: after "let's", and when someone is called by name."""

from midsentence.dialogue.ancestry import has_subject, path_to_root, top_of
from midsentence.results import Clause, Role, Utterance, Word
from midsentence.text.tokens import normalise

_AFTER_LET = {"'s": "we", "us": "we", "me": "me"}
_SHARING_SUBJECT = ("xcomp", "conj")
_NAME_PARTS = ("flat", "compound", "conj", "cc")


def called_name(clause: Clause, utterance: Utterance) -> Role | None:
    """The name in the nearest vocative on or above a clause, as an agent: Orla in "Orla, can you send it?"."""
    words = utterance.words
    vocatives = [at for at, word in enumerate(words) if word.dep == "vocative" and not word.disfluency]
    path = path_to_root(words, top_of(clause, words))
    head = next((at for above in path for at in vocatives if words[at].head == above), None)
    if head is None or words[head].pos != "PROPN":
        return None
    parts = [at for at, word in enumerate(words) if not word.disfluency and _is_part_of_name(utterance, at, head)]
    name = " ".join(words[at].text for at in parts)
    return _agent(words[head], head, name)._replace(span=(parts[0], parts[-1] + 1))


def with_implied_agent(clause: Clause, utterance: Utterance) -> Clause:
    """The clause with "we" as the agent of "let's", and with the person called by name as that of an imperative."""
    words, stated = utterance.words, clause.agent
    path = path_to_root(words, top_of(clause, words))
    # The verbs that share its subject end at the first that has one, or that is no complement or conjunct.
    last = next((at for at in path if has_subject(words, at) or words[at].dep not in _SHARING_SUBJECT), path[-1])
    above = path[1 : path.index(last) + 1]
    lets = above if stated is None else [stated.head - 1]
    after_let = next((at + 1 for at in lets if at >= 0 and _is_hortative(utterance, at)), None)
    if after_let is not None:
        agent: Role | None = _agent(words[after_let], after_let, _AFTER_LET[normalise(words[after_let].text)])
    elif stated is None and clause.status == "request" and _is_imperative(utterance, [path[0], *above]):
        agent = called_name(clause, utterance)
    else:
        agent = None
    return clause if agent is None else with_agent(clause, agent)


def with_agent(clause: Clause, agent: Role) -> Clause:
    return clause._replace(roles=(agent, *(role for role in clause.roles if role.role != "agent")))


def _is_hortative(utterance: Utterance, index: int) -> bool:
    """Whether a word is the "let" of "let's", "let us" or "let me"."""
    pair = [normalise(word.text) for word in utterance.words[index : index + 2]]
    return pair[0] == "let" and pair[-1] in _AFTER_LET and not has_subject(utterance.words, index)


def _is_part_of_name(utterance: Utterance, index: int, head: int) -> bool:
    words, path = utterance.words, path_to_root(utterance.words, index)
    return head in path and all(words[at].dep in _NAME_PARTS for at in path[: path.index(head)])


def _is_imperative(utterance: Utterance, chain: list[int]) -> bool:
    """Whether a clause is a main one with no subject, or is coordinated with one."""
    words = utterance.words
    is_main = all(words[at].dep in ("root", "conj", "parataxis") for at in chain)
    return is_main and not has_subject(words, chain[-1])


def _agent(word: Word, index: int, text: str) -> Role:
    return Role(role="agent", label="ARG0", head=index, span=(index, index + 1), text=text, p=1.0, word=word)
