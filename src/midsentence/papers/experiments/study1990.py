"""The experiments of Jain and Waibel (1990), section IV."""

from collections.abc import Iterator
from functools import partial
from importlib.resources import files
from pathlib import Path
from random import Random

from midsentence.papers import load_model
from midsentence.papers.analysis import read_corpus
from midsentence.papers.buffers import GATE_DELAY
from midsentence.papers.experiments import study1989
from midsentence.papers.experiments.claims1990 import CLAIMS, NOISES
from midsentence.papers.experiments.dynamics import after, first_clause_roles, opposing_share
from midsentence.papers.experiments.noise import Noise, cases
from midsentence.papers.experiments.pictures import draw_clause_mapping, draw_role_grid
from midsentence.papers.experiments.replacement import Replacer
from midsentence.papers.experiments.scoring import Case, clean, score
from midsentence.papers.experiments.study import Measures, Study
from midsentence.papers.formalism import Schedule
from midsentence.papers.jain1989 import training as training1989
from midsentence.papers.jain1990.network import ROLES, Network1990
from midsentence.papers.jain1990.training import LEXICON, SENTENCES, phrase_sentences, train_network, train_phrase_level
from midsentence.papers.labeller import ACTIVE

UNSEEN = read_corpus((files("midsentence.papers.jain1990") / "unseen_sentences.txt").read_text("utf-8"))
QUOTED = {
    "Fido": Case.from_text("[Fido]1A [dug up]1V [a bone]1P [near the tree]1>3 [in the garden]1>4"),
    "I know": Case.from_text(
        "[I]1A [know]1V [the man]1P [who]3R [John]2A [says]2V [Mary]3A [gave]3V [the book]3P"
        " | 2 relative 3 | 3 subordinate 2"
    ),
    "figure 2": Case.from_text("[the dog]1R [who]2A [ate]2V [the snake]2P [was given]1V [a bone]1P | 2 relative 1"),
    "other IDs": Case.from_text("[Peter]1A [promised]1V [the mitt]1P [to the boy]1R"),
    "we am": Case.from_text("[we]1A [am]1V [happy]1P"),
    "was gave, active": Case.from_text("[Peter]1A [was gave]1V [a bone]1P [to Fido]1R"),
    "was gave, passive": Case.from_text("[the bone]1P [was gave]1V [to the dog]1R [by the man]1A"),
    "no by": Case.from_text("[the book]1P [was given]1V [to the girl]1R [the man]1A"),
}
EXAMPLE = QUOTED["figure 2"].text
SAMPLE = 100  # sentences in a condition, at most
AGENT, PATIENT, RECIPIENT, ACTION = range(len(ROLES))


def build_study() -> Study[Network1990]:
    noise, replacer = Noise(LEXICON, Random(1990)), Replacer(LEXICON, SENTENCES, Random(1990))
    # Noise tests compare Phrase levels with and without sharing, so they use sentences that both were trained on.
    taught = phrase_sentences()
    single = [sentence for sentence in SENTENCES if sentence.clause_count == 1]
    several = [sentence for sentence in SENTENCES if sentence.clause_count > 1]
    sampled = {
        "training sample": clean(taught),
        "other IDs throughout": cases(replacer.other_ids, taught),
        "a word replaced": cases(replacer.other_word, SENTENCES[: 2 * SAMPLE]),
        "a phrase replaced": cases(replacer.other_phrase, SENTENCES[: 2 * SAMPLE]),
        "a clause replaced": cases(replacer.other_clause, several),
        "ungrammatical verbs": cases(noise.ungrammatical_verb, SENTENCES),
        "determiners deleted, one clause": cases(noise.without_determiners, single),
        "determiners deleted, more clauses": cases(noise.without_determiners, several),
        "a preposition deleted": cases(noise.without_preposition, SENTENCES),
        'infinitive "to" deleted': cases(noise.without_infinitive_to, SENTENCES),
        "words 30% shorter": cases(noise.shorter_words, taught),
        "words 30% longer": cases(noise.longer_words, taught),
        "silences": cases(noise.silences, taught),
        "determiners deleted": cases(noise.without_determiners, taught),
        "ahh": cases(noise.ahh_between_phrases, taught),
        "repetitions": cases(noise.repetition, taught),
    }
    conditions = {
        "training": clean(SENTENCES),
        **{
            f"unseen, {name}": clean(sentence for sentence in UNSEEN if sentence.clause_count == count)
            for count, name in enumerate(("one clause", "two clauses", "three clauses"), 1)
        },
        **{name: tests[:SAMPLE] for name, tests in sampled.items()},
    }
    earlier = _noise_tolerance_of_1989()
    return Study(
        name="jain1990",
        title="Jain and Waibel (1990)",
        build=lambda seed: Network1990(LEXICON, seed=seed),
        train=train_network,
        ablations={
            "no velocity weights": _without_velocity,
            "shared by Adam": partial(_with_other_phrase_level, shared=True),
            "unshared by Adam": partial(_with_other_phrase_level, shared=False),
        },
        conditions=conditions,
        ablation_conditions=["training sample", "unseen, two clauses", *NOISES],
        quoted=QUOTED,
        measure=lambda network: measure_dynamics(network) | earlier,
        claims=CLAIMS,
        draw=_draw,
    )


def measure_dynamics(network: Network1990) -> Measures:
    labels = network.run(QUOTED["figure 2"].speech).labels
    clause_of, role_of = labels["mapping"].argmax(axis=2), labels["roles"].argmax(axis=3)
    the, dog, who, ate, snake, given = (after(EXAMPLE, word) for word in ["the", "dog", "who", "ate", "snake", "given"])
    measures = {
        "expects one clause": clause_of[GATE_DELAY, :4].tolist() == [0, 0, 0, 0],
        "expects embedding": clause_of[the, :4].tolist() == [0, 1, 1, 1],
        "decides embedding": clause_of[ate, :5].tolist() == [0, 1, 1, 1, 0],
        "expects relative": labels["relative"][dog, 1, 0] > 0.5,
        "expects active": all(role_of[step, 0, :3].tolist() == [AGENT, ACTION, PATIENT] for step in (dog, snake)),
        "revises to recipient": role_of[snake, 0, 0] == AGENT and role_of[given, 0, 0] == RECIPIENT,
        "expects agent": role_of[-1, 0, 3] == AGENT and labels["roles"][-1, 0, 3, AGENT] > ACTIVE,
        "expects active relative": role_of[who, 1, :3].tolist() == [AGENT, ACTION, PATIENT],
    }
    return {name: float(value) for name, value in measures.items()} | {"opposing weights": opposing_share(network)}


def _noise_tolerance_of_1989() -> Measures:
    """The paper compares its network with simpler ones; the bundled 1989 network stands for those."""
    network, noise = load_model("jain1989").network, Noise(training1989.LEXICON, Random(1989))
    sentences = training1989.STRUCTURE_SENTENCES * study1989.DRAWS
    return {
        "1989 ahh: roles": score(network, cases(noise.ahh_between_phrases, sentences))["roles"],
        "1989 repetitions: roles": score(network, cases(noise.repetition, sentences))["roles"],
    }


def _without_velocity(published: Network1990) -> tuple[Network1990, Iterator[float]]:
    variant = Network1990(LEXICON, seed=published.seed, velocity=False)
    return variant, train_network(variant)


def _with_other_phrase_level(published: Network1990, shared: bool) -> tuple[Network1990, Iterator[float]]:
    """The conjecture is about the Phrase level, so the other two modules are kept.

    Only Adam gets unshared blocks to fit their training sentences, so it trains both sides of the comparison.
    """
    variant = Network1990(LEXICON, seed=published.seed, shared=shared)
    variant.structure, variant.roles = published.structure, published.roles
    return variant, train_phrase_level(variant, Schedule(epochs=9, rate=0.02))


def _draw(network: Network1990, folder: Path) -> list[tuple[str, str]]:
    labels = network.run(QUOTED["figure 2"].speech).labels
    roles = {role: units[:, :4] for role, units in first_clause_roles(network, EXAMPLE).items()}
    draw_role_grid(roles, EXAMPLE, folder / "1990-figure-3.png", column="Clause 1, phrase")
    draw_clause_mapping(labels["mapping"][:, :6], EXAMPLE, folder / "1990-mapping.png")
    return [
        ("1990-figure-3.png", f'As figure 3: the role units of the main clause on "{EXAMPLE}".'),
        ("1990-mapping.png", "The mapping units of the first six phrase blocks on the same sentence."),
    ]
