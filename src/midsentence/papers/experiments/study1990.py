"""The experiments of Jain and Waibel (1990), section IV."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

from midsentence.papers.analysis import Analysis
from midsentence.papers.buffers import speak
from midsentence.papers.experiments.claims1990 import CLAIMS, INTERRUPTIONS, NOT_CLAIMS, UNSHARED
from midsentence.papers.experiments.dynamics import first_clause_roles
from midsentence.papers.experiments.dynamics1990 import EXAMPLE
from midsentence.papers.experiments.noise import Noise, at_pace, cases, without_gaps
from midsentence.papers.experiments.pictures import draw_clause_mapping, draw_role_grid
from midsentence.papers.experiments.replacement import Replacer
from midsentence.papers.experiments.scoring import Case, clean
from midsentence.papers.experiments.study import CAVEATS, TITLES, Study, by_skeleton, finish
from midsentence.papers.jain1990.corpus import (
    LEXICON,
    read_sentences,
    structure_sentences,
    training_sentences,
    untrained_long_sentences,
)
from midsentence.papers.jain1990.network import Design1990, Network1990
from midsentence.papers.jain1990.phrase_level import BLOCKS
from midsentence.papers.jain1990.routing import PLACES
from midsentence.papers.jain1990.training import (
    PAPERS,
    TUNED,
    phrase_sentences,
    train_clause_roles,
    train_clause_structure,
    train_network,
    train_phrase_level,
)
from midsentence.papers.regimen import Regimen, Training

SAMPLE = 150  # cases in most conditions
LONG_SAMPLE = 100  # sentences on each side of a clause's capacity
CORPUS_SIZE = (
    'The network is trained on thousands of sentences drawn from a grammar, where the paper had "over 200". '
    "Its predictions follow that corpus's statistics, which were set to match what section IVa says of the paper's."
)


def build_study(training: Training = "tuned") -> Study[Network1990]:
    """Build the conditions, variants and claims for networks that are trained in this way."""
    regimen = PAPERS if training == "papers" else TUNED
    sentences, development = training_sentences(), read_sentences("development")
    conditions = {
        "training": clean(sentences[: 2 * SAMPLE]),
        "the gates' training": clean(phrase_sentences()[:SAMPLE]),
        **{
            f"development, {name}": clean(sentence for sentence in development if sentence.clause_count == count)
            for count, name in enumerate(("one clause", "two clauses", "three clauses"), 1)
        },
        **by_skeleton(read_sentences("test"), structure_sentences()),
        **_changed_conditions(sentences),
    }
    return Study(
        title=f"Jain and Waibel (1990), {TITLES[training]}",
        build=lambda seed: Network1990(LEXICON, seed=seed),
        train=partial(train_network, regimen=regimen),
        variants={
            "taught only single clauses": partial(_structure_taught_only, regimen, {1}),
            "taught no single clauses": partial(_structure_taught_only, regimen, {2, 3}),
            "taught only actives": partial(_roles_taught_only, regimen, {"agent"}),
            "taught only passives": partial(_roles_taught_only, regimen, {"patient", "recipient"}),
            UNSHARED: partial(_with_unshared_blocks, regimen),
        },
        trained_on=structure_sentences(),
        conditions=conditions,
        compared={UNSHARED: ("test", *INTERRUPTIONS)},
        quoted=_quoted(),
        claims=CLAIMS,
        not_claims=NOT_CLAIMS,
        caveats=(*CAVEATS, CORPUS_SIZE),
        draw=_draw,
        near_capacity={
            f"a clause of {PLACES} phrases, which fits": untrained_long_sentences(LONG_SAMPLE, {PLACES}),
            "a longer clause": untrained_long_sentences(LONG_SAMPLE, range(PLACES + 1, BLOCKS + 1)),
        },
    )


def _quoted() -> dict[str, Case]:
    names = ("figure 2", "we am", "was gave, active", "was gave, passive", "no by")
    fido, i_know = clean(read_sentences("paper")[:2])
    return {
        "Fido": fido,
        "I know": i_know,
        "other IDs": Case.from_text("[Peter]1A [promised]1V [the mitt]1P [to the boy]1R"),
        **dict(zip(names, clean(read_sentences("quoted")), strict=True)),
    }


def _changed_conditions(sentences: Sequence[Analysis]) -> dict[str, list[Case]]:
    noise, replacer = Noise(LEXICON, Random(1990)), Replacer(LEXICON, sentences, Random(1990))
    trained = {LEXICON.without_ids(sentence.words) for sentence in structure_sentences()}
    single = [sentence for sentence in sentences if sentence.clause_count == 1]
    several = [sentence for sentence in sentences if sentence.clause_count > 1]

    def sample(change: Callable[[Analysis], Case | None]) -> list[Case]:
        return list(islice(cases(change, sentences), SAMPLE))

    def novel(
        change: Callable[[Analysis], Case | None], originals: Iterable[Analysis] = sentences, count: int = SAMPLE
    ) -> list[Case]:
        """Change sentences, leaving out any that the change turns into another training sentence."""
        untrained = (case for case in cases(change, originals) if LEXICON.without_ids(case.words) not in trained)
        return list(islice(untrained, count))

    return {
        "other IDs": sample(replacer.other_ids),
        "a word replaced": novel(replacer.other_word),
        "a phrase replaced": novel(replacer.other_phrase),
        "a clause replaced": novel(replacer.other_clause, several),
        "ungrammatical verbs": novel(noise.ungrammatical_verb),
        "determiners deleted, one clause": novel(noise.without_determiners, single),
        "determiners deleted, more clauses": novel(noise.without_determiners, several),
        "a preposition deleted": novel(noise.without_preposition, count=2 * SAMPLE),
        'infinitive "to" deleted': novel(noise.without_infinitive_to),
        "words 30% shorter": sample(at_pace(0.7)),
        "words 30% longer": sample(at_pace(1.3)),
        "no gaps": sample(without_gaps),
        "silences": sample(noise.silences),
        "ahh between phrases": novel(noise.ahh_between_phrases),
        "repetitions": novel(noise.repetition),
    }


def _structure_taught_only(regimen: Regimen, clause_counts: set[int], trained: Network1990) -> Network1990:
    """Retrain the Clause Structure level on some sentences only, to test that its predictions follow the corpus."""
    kept = [sentence for sentence in training_sentences() if sentence.clause_count in clause_counts]
    variant = _keeping(trained, "phrase", "roles")
    finish(train_clause_structure(variant, regimen, kept[:SAMPLE]))
    return variant


def _roles_taught_only(regimen: Regimen, first_roles: set[str], trained: Network1990) -> Network1990:
    """Retrain the Clause Roles level on one voice only, to test that its predictions follow the corpus."""
    single = [sentence for sentence in training_sentences() if sentence.clause_count == 1]
    kept = [sentence for sentence in single if sentence.blocks[0].role in first_roles]
    variant = _keeping(trained, "phrase", "structure")
    finish(train_clause_roles(variant, regimen, kept[:SAMPLE]))
    return variant


def _with_unshared_blocks(regimen: Regimen, trained: Network1990) -> Network1990:
    variant = _keeping(trained, "structure", "roles", design=Design1990(slaved_blocks=False))
    finish(train_phrase_level(variant, regimen))
    return variant


def _keeping(trained: Network1990, *modules: str, design: Design1990 | None = None) -> Network1990:
    """Build a network that has these modules of the trained one, and the others untrained."""
    variant = Network1990(LEXICON, design, seed=trained.seed)
    for name in modules:
        variant.modules()[name].parameters[:] = trained.modules()[name].parameters
    return variant


def _draw(network: Network1990, folder: Path) -> list[tuple[str, str]]:
    mapping = network.run(speak(EXAMPLE.split())).labels["mapping"]
    roles = {role: units[:, :4] for role, units in first_clause_roles(network, EXAMPLE).items()}
    draw_role_grid(roles, EXAMPLE, folder / "1990-figure-3.png", column="Clause 1, phrase")
    draw_clause_mapping(mapping[:, :6], EXAMPLE, folder / "1990-mapping.png")
    return [
        ("1990-figure-3.png", f'As figure 3: the role units of the main clause on "{EXAMPLE}".'),
        ("1990-mapping.png", "The mapping units of the first six phrase blocks on the same sentence."),
    ]
