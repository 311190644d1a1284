"""Measurements of how label units behave through time."""

from midsentence.papers.activity import PaperNetwork
from midsentence.papers.buffers import CLOSING_STEPS, STEPS_OFF, STEPS_ON, speak
from midsentence.papers.formalism import Floats

WORD_STEPS = STEPS_ON + STEPS_OFF
LAG = 3  # a word reaches the slots at its fifth step, and the label units a little after it has ended
SWING = 0.05


def first_clause_roles(network: PaperNetwork, text: str, silence: int = CLOSING_STEPS) -> dict[str, Floats]:
    """Run the text, and return the outputs of each role's units in the first clause, as (steps, places)."""
    outputs = network.role_outputs(network.run(speak(text.split()), silence))
    return {role: units[:, 0] for role, units in outputs.items()}


def after(text: str, word: str) -> int:
    """Return the step at which the label units reflect the first `word` of the text, but not yet the next word."""
    return (text.split().index(word) + 1) * WORD_STEPS - 1 + LAG


def swings(trace: Floats) -> int:
    """Count the reversals of a unit's output, ignoring movements smaller than SWING."""
    turns, extreme, direction = 0, float(trace[0]), 0
    for output in trace.tolist():
        if (output - extreme) * direction > 0:
            extreme = output
        elif abs(output - extreme) >= SWING:
            turns += direction != 0
            direction, extreme = (1 if output > extreme else -1), output
    return turns
