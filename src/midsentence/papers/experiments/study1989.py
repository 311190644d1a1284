"""The experiments of Jain (1989), section 5."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from midsentence.papers.experiments.claims1989 import CLAIMS, NOT_CLAIMS
from midsentence.papers.experiments.dynamics import first_clause_roles
from midsentence.papers.experiments.dynamics1989 import FIGURES
from midsentence.papers.experiments.noise import Noise, at_pace, cases, without_gaps
from midsentence.papers.experiments.pictures import draw_role_grid
from midsentence.papers.experiments.scoring import Case, clean
from midsentence.papers.experiments.study import CAVEATS, TITLES, Study, by_skeleton, finish
from midsentence.papers.jain1989.corpus import LEXICON, read_sentences
from midsentence.papers.jain1989.network import Network1989
from midsentence.papers.jain1989.training import (
    PAPERS,
    PHRASE_SENTENCES,
    STRUCTURE_SENTENCES,
    TUNED,
    train_network,
    train_phrase_level,
    train_structure_level,
)
from midsentence.papers.regimen import Regimen, Training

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
DRAWS = 10  # random corruptions of each training sentence, of which the distinct ones are kept
EXCEPTION = ["patient", "action", "agent", "recipient"]  # only figure 8's sentence has this order
SEMANTIC_FEATURES = ("animate", "inanimate", "proper", "transitive", "affecting", "ditransitive", "transfer")
SELECTION = (
    "The 9 sentences, and the 12 of the 18 that are not the paper's, were selected by a search that scored them on "
    "the development set, the noise, the dynamics and the paper's sentences. The development set is drawn evenly "
    'from the test set\'s list of structures, so a "new skeleton" is new to training but was seen in tuning.'
)


def build_study(training: Training = "tuned") -> Study[Network1989]:
    """Build the conditions, variants and claims for networks that are trained in this way."""
    regimen = PAPERS if training == "papers" else TUNED
    conditions = {
        "training": clean(STRUCTURE_SENTENCES),
        "development": clean(read_sentences("development")),
        **by_skeleton(read_sentences("test"), STRUCTURE_SENTENCES),
        **noisy_conditions(),
    }
    return Study(
        title=f"Jain (1989), {TITLES[training]}",
        build=lambda seed: Network1989(LEXICON, seed=seed),
        train=partial(train_network, regimen=regimen),
        variants={
            "gates taught three sentences": partial(_with_few_gate_sentences, regimen),
            "taught only actives": partial(_taught_only, regimen, lambda order: order[0] == "agent"),
            "taught only passives": partial(_taught_only, regimen, lambda order: order[0] != "agent"),
            "not taught the exception": partial(_taught_only, regimen, lambda order: order != EXCEPTION),
            "no semantic features": partial(_without_semantic_features, regimen),
            "no feedback": _without_feedback,
            "no velocity weights": partial(_without_velocity, regimen),
        },
        trained_on=PHRASE_SENTENCES + STRUCTURE_SENTENCES,
        conditions=conditions,
        compared={
            **dict.fromkeys(("no semantic features", "no feedback"), ("development",)),
            "no velocity weights": ("development", "words 30% shorter", "silences", "ahh", "repetitions"),
        },
        quoted=QUOTED,
        claims=CLAIMS,
        not_claims=NOT_CLAIMS,
        caveats=(*CAVEATS, SELECTION),
        draw=_draw,
    )


def noisy_conditions() -> dict[str, list[Case]]:
    """The training sentences under each of the paper's corruptions."""
    noise = Noise(LEXICON, Random(1989))
    changes = {
        "words 30% shorter": at_pace(0.7),
        "words 30% longer": at_pace(1.3),
        "words 70% shorter": at_pace(0.3),
        "no gaps": without_gaps,
        "silences": noise.silences,
        "determiners deleted": noise.without_determiners,
        "ahh": noise.ahh_before_verb,
        "ahh between phrases": noise.ahh_between_phrases,
        "repetitions": noise.repetition,
        "changed openings": noise.changed_opening,
        "ungrammatical verbs": noise.ungrammatical_verb,
    }
    return {name: list(cases(change, STRUCTURE_SENTENCES * DRAWS)) for name, change in changes.items()}


def _with_few_gate_sentences(regimen: Regimen, trained: Network1989) -> Network1989:
    variant = Network1989(LEXICON, seed=trained.seed)
    finish(train_phrase_level(variant, regimen, PHRASE_SENTENCES[:3]))
    return variant


def _taught_only(regimen: Regimen, is_kept: Callable[[list[str | None]], bool], trained: Network1989) -> Network1989:
    """Retrain the Structure level on only the sentences with certain orders of roles."""
    kept = [sentence for sentence in STRUCTURE_SENTENCES if is_kept([block.role for block in sentence.blocks])]
    variant = Network1989(LEXICON, seed=trained.seed)
    variant.buffers.network.parameters[:] = trained.buffers.network.parameters
    finish(train_structure_level(variant, regimen, kept))
    return variant


def _without_semantic_features(regimen: Regimen, trained: Network1989) -> Network1989:
    variant = Network1989(LEXICON.without_features(SEMANTIC_FEATURES), seed=trained.seed)
    finish(train_network(variant, regimen))
    return variant


def _without_feedback(trained: Network1989) -> Network1989:
    """Cut the weights from the label units back to the hidden units, without training again."""
    variant = trained.with_lexicon(LEXICON)
    for weights in variant.structure.network.weights(variant.structure.feedback):
        weights[:] = 0
    return variant


def _without_velocity(regimen: Regimen, trained: Network1989) -> Network1989:
    variant = Network1989(LEXICON, seed=trained.seed, velocity=False)
    finish(train_network(variant, regimen))
    return variant


def _draw(network: Network1989, folder: Path) -> list[tuple[str, str]]:
    pictures = []
    for number, text in FIGURES.items():
        name = f"1989-figure-{number}.png"
        draw_role_grid(first_clause_roles(network, text), text, folder / name)
        pictures.append((name, f'As figure {number}: the role units of verb block 1 on "{text}".'))
    return pictures
