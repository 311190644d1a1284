"""What the 1989 network's role units do through time, on the sentences of the paper's figures."""

from itertools import product
from statistics import mean

import numpy as np

from midsentence.papers.analysis import NOUN_ROLES
from midsentence.papers.buffers import speak
from midsentence.papers.experiments.dynamics import after, first_clause_roles, swings
from midsentence.papers.experiments.study import Subject
from midsentence.papers.formalism import Signal
from midsentence.papers.jain1989.network import NOUN_BLOCKS, Network1989
from midsentence.papers.labeller import ACTIVE

FIGURES = {
    2: "a snake ate the girl",
    7: "the snake was given to the dog by peter",
    8: "the bone was given by the man to the dog",
    9: "the snake was given by the man to fido",
}
UNDECIDED = "the snake was given"
PAUSE = 40  # steps
MARGIN = 0.1  # the least difference between two outputs that counts
DRIVE = 10.0  # a stimulation that holds a label unit on


def predicts(subject: Subject[Network1989]) -> bool:
    """Figure 2's agent and patient, and figure 7's distant agent, are on before their nouns are heard."""
    return (
        _output(subject, FIGURES[2], "a", "agent", 0) > 0.5
        and _output(subject, FIGURES[2], "ate", "patient", 1) > 0.5
        and _output(subject, FIGURES[7], "dog", "agent", 2) > 0.5
    )


def drops_recipient(subject: Subject[Network1989]) -> bool:
    """The second block's recipient unit falls at "ate", and is lower than it would be after "gave"."""
    before, after_ate = (_output(subject, FIGURES[2], word, "recipient", 1) for word in ("snake", "ate"))
    return after_ate < before and after_ate + MARGIN < _output(subject, "a snake gave", "gave", "recipient", 1)


def revises_on_a_passive(subject: Subject[Network1989]) -> bool:
    """In figure 7 the passive withdraws the agent, and "to" settles patient and recipient."""
    text = FIGURES[7]
    withdraws = _output(subject, text, "snake", "agent", 0) > 0.5 > _output(subject, text, "given", "agent", 0)
    settled = min(_output(subject, text, "to", "patient", 0), _output(subject, text, "to", "recipient", 1))
    return withdraws and settled > 0.5


def inverts_at_by(subject: Subject[Network1989]) -> bool:
    """In figure 8 the second block is expected to be the recipient, until "by" makes it the third."""
    before, later = (
        [_output(subject, FIGURES[8], word, "recipient", block) for block in (1, 2)] for word in ("given", "by")
    )
    return before[0] > max(before[1], ACTIVE) and later[1] > later[0]


def prefers_an_inanimate_patient(subject: Subject[Network1989]) -> bool:
    """After "was given" the bone of figure 8 is the patient, and the snake of figure 9 is in more doubt."""
    bone, snake = (_output(subject, FIGURES[number], "given", "patient", 0) for number in (8, 9))
    return bone > max(0.5, snake + MARGIN)


def swings_in_a_pause(subject: Subject[Network1989]) -> float:
    """The most turns of any undecided unit while nothing is heard. During speech, any unit turns with each word."""
    outputs = np.hstack(list(first_clause_roles(subject.network, UNDECIDED, silence=PAUSE).values()))
    return max(swings(unit[after(UNDECIDED, "given") :]) for unit in outputs.T)


def competition(subject: Subject[Network1989]) -> float:
    """How far, on average, the summed output of a role unit's rivals falls when it is driven from off to on.

    Rivals claim the same noun block or the same role. Label units reach each other only through the hidden units.
    """
    buffers, structure = subject.network.buffers, subject.network.structure
    slots = buffers.network.run(buffers.stimulus(speak(UNDECIDED.split()))).output(buffers.visible)
    falls = []
    for (row, role), block in product(enumerate(NOUN_ROLES), range(NOUN_BLOCKS)):
        rivals = []
        for drive in (-DRIVE, DRIVE):
            stimulus = np.zeros((len(slots), len(structure.labels)), np.float32)
            structure.groups(stimulus)[role][:, block, 0] = drive
            trace = structure.network.run(Signal(structure.labels, stimulus), clamp=Signal(structure.inputs, slots))
            labels = structure.groups(trace.output(structure.labels)[-1])
            grid = np.array([labels[name][:, 0] for name in NOUN_ROLES])
            rivals.append(grid[row].sum() + grid[:, block].sum() - 2 * grid[row, block])
        falls.append(float(rivals[0] - rivals[1]))
    return mean(falls)


def _output(subject: Subject[Network1989], text: str, word: str, role: str, block: int) -> float:
    """A role unit of the first verb block, once `word` of the text has been taken in."""
    return float(first_clause_roles(subject.network, text)[role][after(text, word), block])
