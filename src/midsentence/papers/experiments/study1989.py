"""The experiments of Jain (1989), section 5."""

from collections.abc import Iterator
from importlib.resources import files
from itertools import product
from pathlib import Path
from random import Random
from statistics import mean

import numpy as np

from midsentence.papers.analysis import NOUN_ROLES, read_corpus
from midsentence.papers.buffers import speak
from midsentence.papers.experiments.claims1989 import CLAIMS
from midsentence.papers.experiments.dynamics import after, first_clause_roles, opposing_share, swings
from midsentence.papers.experiments.noise import Noise, cases
from midsentence.papers.experiments.pictures import draw_role_grid
from midsentence.papers.experiments.replacement import Replacer
from midsentence.papers.experiments.scoring import Case, clean
from midsentence.papers.experiments.study import Measures, Study
from midsentence.papers.formalism import Signal
from midsentence.papers.jain1989.network import NOUN_BLOCKS, Network1989
from midsentence.papers.jain1989.training import LEXICON, STRUCTURE_SENTENCES, train_network

UNSEEN = read_corpus((files("midsentence.papers.jain1989") / "unseen_sentences.txt").read_text("utf-8"))
FIGURES = {
    2: "a snake ate the girl",
    7: "the snake was given to the dog by peter",
    8: "the bone was given by the man to the dog",
    9: "the snake was given by the man to fido",
}
QUOTED = {
    "other IDs": Case.from_text("[Jim]1A [promised]1V [the mitt]1P [to the boy]1R"),
    "figure 9": Case.from_text("[the snake]1P [was given]1V [by the man]1A [to Fido]1R"),
    "inanimate patient": Case.from_text("[a bone]1P [was given]1V [the dog]1R [by John]1A"),
    "no determiners": Case.from_text("[snake]1A [ate]1V [girl]1P"),
    "ahh": Case.from_text("[a snake]1A [ate]1V [the girl]1P", "a snake ahh ate the girl"),
    "repeat": Case.from_text("[John]1A [gave]1V [a bone]1P [to the dog]1R", "John gave a bone to the to the dog"),
    "repair": Case.from_text("[John]1A [gave]1V [a bone]1P [to a dog]1R", "John gave a bone to the to a dog"),
    "we was": Case.from_text("[we]1A [was]1V [happy]1P"),
}
UNDECIDED = "the snake was given"
PAUSE = 40  # steps
DRAWS = 5  # random corruptions of each training sentence


def build_study() -> Study[Network1989]:
    noise, sentences = Noise(LEXICON, Random(1989)), STRUCTURE_SENTENCES
    conditions = {
        "training": clean(sentences),
        "other IDs throughout": cases(Replacer(LEXICON, sentences, Random(1989)).other_ids, sentences),
        "unseen": clean(UNSEEN),
        "words 30% shorter": cases(noise.shorter_words, sentences),
        "words 30% longer": cases(noise.longer_words, sentences),
        "silences": cases(noise.silences, sentences * DRAWS),
        "determiners deleted": cases(noise.without_determiners, sentences * DRAWS),
        "ahh before a verb": cases(noise.ahh_before_verb, sentences * DRAWS),
        "repetitions": cases(noise.repetition, sentences * DRAWS),
        "ungrammatical verbs": cases(noise.ungrammatical_verb, sentences),
    }
    return Study(
        name="jain1989",
        title="Jain (1989)",
        build=lambda seed: Network1989(LEXICON, seed=seed),
        train=train_network,
        ablations={"no velocity weights": _without_velocity},
        conditions=conditions,
        ablation_conditions=list(conditions),
        quoted=QUOTED,
        measure=measure_dynamics,
        claims=CLAIMS,
        draw=_draw,
    )


def measure_dynamics(network: Network1989) -> Measures:
    active, passive, exception = (FIGURES[number] for number in (2, 7, 8))
    agent, patient, recipient = first_clause_roles(network, active).values()
    measures = {
        "predicts agent": agent[after(active, "a"), 0] > 0.5,
        "predicts patient": patient[after(active, "ate"), 1] > 0.5,
        "drops recipient": recipient[after(active, "ate"), 1] < recipient[after(active, "snake"), 1],
    }
    agent, patient, recipient = first_clause_roles(network, passive).values()
    given, to = after(passive, "given"), after(passive, "to")
    animate_as_patient = patient[given, 0]  # figures 7 and 9 are the same up to here
    measures["revises agent"] = agent[after(passive, "snake"), 0] > 0.5 > agent[given, 0]
    measures["predicts late agent"] = agent[after(passive, "dog"), 2] > 0.5
    measures["decides at to"] = min(patient[to, 0], recipient[to, 1]) > 0.5
    units = np.hstack([agent, patient, recipient]).T
    measures["swings, undecided"] = sum(swings(unit[:given]) for unit in units)
    measures["swings, decided"] = sum(swings(unit[to : to + given]) for unit in units)
    paused = np.hstack(list(first_clause_roles(network, UNDECIDED, silence=PAUSE).values()))
    measures["swings in a pause"] = max(swings(unit[given:]) for unit in paused.T)

    agent, patient, recipient = first_clause_roles(network, exception).values()
    given, by = after(exception, "given"), after(exception, "by")
    measures["inanimate is patient early"] = patient[given, 0] > 0.5
    measures["animate is doubtful"] = animate_as_patient < patient[given, 0]
    measures["inverts at by"] = recipient[given, 1] > recipient[given, 2] and recipient[by, 1] < recipient[by, 2]
    return {
        **{name: float(value) for name, value in measures.items()},
        "competition": _competition(network),
        "opposing weights": opposing_share(network),
    }


def _competition(network: Network1989) -> float:
    """How far, on average, the summed output of a role unit's rivals falls when it is driven from off to on.

    Rivals claim the same noun block or the same role. Label units reach each other only through the hidden units.
    """
    buffers, structure = network.buffers, network.structure
    slots = buffers.network.run(buffers.stimulus(speak(UNDECIDED.split()))).output(buffers.visible)
    falls = []
    for (row, role), block in product(enumerate(NOUN_ROLES), range(NOUN_BLOCKS)):
        rivals = []
        for drive in (-10, 10):
            stimulus = np.zeros((len(slots), len(structure.labels)), np.float32)
            structure.groups(stimulus)[role][:, block, 0] = drive
            trace = structure.network.run(Signal(structure.labels, stimulus), clamp=Signal(structure.inputs, slots))
            labels = structure.groups(trace.output(structure.labels)[-1])
            grid = np.array([labels[name][:, 0] for name in NOUN_ROLES])
            rivals.append(grid[row].sum() + grid[:, block].sum() - 2 * grid[row, block])
        falls.append(float(rivals[0] - rivals[1]))
    return mean(falls)


def _without_velocity(published: Network1989) -> tuple[Network1989, Iterator[float]]:
    variant = Network1989(LEXICON, seed=published.seed, velocity=False)
    return variant, train_network(variant)


def _draw(network: Network1989, folder: Path) -> list[tuple[str, str]]:
    pictures = []
    for number, text in FIGURES.items():
        name = f"1989-figure-{number}.png"
        draw_role_grid(first_clause_roles(network, text), text, folder / name)
        pictures.append((name, f'As figure {number}: the role units of verb block 1 on "{text}".'))
    return pictures
