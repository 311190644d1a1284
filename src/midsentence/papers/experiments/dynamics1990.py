"""What the 1990 network expects as it hears the sentence of the paper's figure 2, as section IVa tells it."""

from midsentence.papers.buffers import GATE_DELAY, speak
from midsentence.papers.experiments.dynamics import after
from midsentence.papers.experiments.study import Subject
from midsentence.papers.formalism import Floats
from midsentence.papers.jain1990.network import ROLES, Network1990
from midsentence.papers.labeller import ACTIVE

EXAMPLE = "the dog who ate the snake was given a bone"
AGENT, PATIENT, RECIPIENT, ACTION = range(len(ROLES))
MAIN, EMBEDDED = 0, 1
SPAN = 3  # steps over which a unit's output is averaged, so that no one step decides


def expects_four_blocks(subject: Subject[Network1990]) -> bool:
    """Before "the" reaches its slot, the first four blocks are mapped to the first clause."""
    return _winners(_outputs(subject, "mapping", GATE_DELAY + 1)[:4]) == [MAIN] * 4


def expects_embedding(subject: Subject[Network1990]) -> bool:
    """After "the", the three blocks that follow the first are mapped to another clause."""
    return _winners(_outputs(subject, "mapping", after(EXAMPLE, "the"))[:4]) == [MAIN, *[EMBEDDED] * 3]


def expects_relative(subject: Subject[Network1990]) -> bool:
    """That clause is taken to be relative to the first block before "who" is heard."""
    return bool(_outputs(subject, "relative", after(EXAMPLE, "dog"))[EMBEDDED, 0] > 0.5)


def decides_embedding(subject: Subject[Network1990]) -> bool:
    """After "ate", the embedded clause has just three blocks, and the main clause goes on."""
    return _winners(_outputs(subject, "mapping", after(EXAMPLE, "ate"))[:5]) == [MAIN, *[EMBEDDED] * 3, MAIN]


def expects_active(subject: Subject[Network1990]) -> bool:
    """The main clause is Agent/Action/Patient both before and after the embedded one."""
    return all(_roles(subject, word, MAIN)[:3] == [AGENT, ACTION, PATIENT] for word in ("dog", "snake"))


def revises_to_recipient(subject: Subject[Network1990]) -> bool:
    """The words "was given" turn the agent into the recipient, and a patient is expected."""
    was_agent = _roles(subject, "snake", MAIN)[0] == AGENT
    return was_agent and _roles(subject, "given", MAIN)[:3] == [RECIPIENT, ACTION, PATIENT]


def expects_late_agent(subject: Subject[Network1990]) -> bool:
    """After "was given", a fourth phrase is expected as the agent."""
    return _roles(subject, "given", MAIN)[3] == AGENT


def expects_active_relative(subject: Subject[Network1990]) -> bool:
    """After "who", the embedded clause is expected to be Agent/Action/Patient."""
    return _roles(subject, "who", EMBEDDED)[:3] == [AGENT, ACTION, PATIENT]


def _roles(subject: Subject[Network1990], word: str, clause: int) -> list[int | None]:
    return _winners(_outputs(subject, "roles", after(EXAMPLE, word))[clause])


def _outputs(subject: Subject[Network1990], group: str, step: int) -> Floats:
    outputs = subject.network.run(speak(EXAMPLE.split())).labels[group]
    averaged: Floats = outputs[step + 1 - SPAN : step + 1].mean(axis=0)
    return averaged


def _winners(outputs: Floats) -> list[int | None]:
    """Return the strongest unit of each row, or None where it is below the threshold."""
    return [int(rivals.argmax()) if rivals.max() > ACTIVE else None for rivals in outputs]
