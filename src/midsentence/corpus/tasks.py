"""Reduces the requests and commitments of an utterance to one clause for each task, by the shape of its tree."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from midsentence.dialogue.agents import with_agent
from midsentence.dialogue.ancestry import has_subject, path_to_root, top_of
from midsentence.results import Clause, Utterance
from midsentence.text.tokens import normalise

if TYPE_CHECKING:
    from midsentence.decoding.verbs import Verbs

TASK_STATUSES = ("request", "commitment")
_COMPLEMENTS = ("xcomp", "ccomp")
_SIDE_BY_SIDE = ("conj", "parataxis")
_PSEUDO_COORDINATING = ("go", "come", "try")  # "try and send it" is one act
_EMPTY_ROLES = ("agent", "modal", "discourse", "adverbial", "direction", "negation")


class _Attachment(NamedTuple):
    """How a clause hangs in the tree."""

    governor: int | None  # the top word of the nearest candidate that it is subordinate to
    is_complement: bool  # of that candidate
    is_modifier: bool  # it describes a noun, or gives a purpose or a manner


def tasks_among(clauses: Sequence[Clause], utterance: Utterance, verbs: "Verbs | None") -> list[Clause]:
    """One clause for each task among an utterance's candidates, with the agent and time of those that it stands for."""
    words = utterance.words
    candidates = {top_of(clause, words): clause for clause in clauses}
    attachments = {top: _attachment(utterance, top, candidates) for top in candidates}
    tasks: dict[int, Clause] = {}
    replaced = set()
    for top in sorted(candidates, key=lambda top: len(path_to_root(words, top))):  # governors first
        clause, (governor, is_complement, is_modifier) = candidates[top], attachments[top]
        if is_modifier:
            continue
        if governor is None:
            tasks[top] = clause
        elif is_complement and governor in tasks and _only_introduces(tasks[governor], clause, utterance):
            tasks[top] = _inheriting(clause, tasks[governor])
            replaced.add(governor)
    kept = {top: task for top, task in sorted(tasks.items()) if top not in replaced}
    followed = {words[top].head for top in tasks if words[top].dep == "conj"}
    return [
        task
        for top, task in kept.items()
        if not _is_empty_lead(task, utterance, top in followed) and not _is_mere_talk(task, utterance, verbs)
    ]


def _attachment(utterance: Utterance, top: int, candidates: dict[int, Clause]) -> _Attachment:
    words, is_modifier = utterance.words, False
    relations: list[str] = []
    for at in path_to_root(words, top):
        relation = (words[at].dep or "").partition(":")[0]
        if relations and at in candidates:
            is_complement = all(relation in _COMPLEMENTS for relation in relations)
            return _Attachment(governor=at, is_complement=is_complement, is_modifier=is_modifier)
        if relation not in _SIDE_BY_SIDE:  # a conjunct hangs as the first of its list does
            relations.append(relation)
            is_modifier |= relation == "acl" or (relation == "advcl" and not has_subject(words, at))
        elif relation == "parataxis" or has_subject(words, at):  # a sentence of its own
            break
    return _Attachment(governor=None, is_complement=False, is_modifier=is_modifier)


def _only_introduces(governor: Clause, complement: Clause, utterance: Utterance) -> bool:
    """As "try" does "send" in "I'll try to send it". In "I'll ask Bo to send it", someone else acts."""
    first, second = governor.agent, complement.agent
    if has_subject(utterance.words, top_of(complement, utterance.words)):  # as in "I'll make sure that we send it"
        return second is not None and second.text.lower() in ("i", "we")
    return first is None or second is None or first.head == second.head


def _inheriting(clause: Clause, governor: Clause) -> Clause:
    if clause.agent is None and governor.agent is not None:
        clause = with_agent(clause, governor.agent)
    if clause.role("time") is None:
        clause = clause._replace(roles=(*clause.roles, *(role for role in governor.roles if role.role == "time")))
    return clause._replace(tense=clause.tense or governor.tense)


def _is_empty_lead(task: Clause, utterance: Utterance, is_followed: bool) -> bool:
    """Whether it only leads up to a task: the "let" of "let's", or "go" in "I'll go ahead and send it"."""
    assert task.action is not None
    if [normalise(word.text) for word in utterance.words[task.action : task.action + 2]] == ["let", "'s"]:
        return True
    is_bare = all(role.role in _EMPTY_ROLES for role in task.roles)
    return is_followed and is_bare and task.verb in _PSEUDO_COORDINATING


def _is_mere_talk(task: Clause, utterance: Utterance, verbs: "Verbs | None") -> bool:
    """Whether it is done as it is spoken: its verb takes a hearer, and has its message but no other hearer or time."""
    has_message = any(word.head == task.action and word.dep == "ccomp" for word in utterance.words)
    is_for_later = task.role("time") or (task.recipient and task.recipient.word.text.lower() != "you")
    if not has_message or is_for_later or verbs is None or task.frame is None:
        return False
    return verbs.role_name("ARG2", verbs.rolesets.index(task.frame)) == "recipient"
