"""The claims of Jain and Waibel (1990), paraphrased, each with its threshold and a control that must miss it."""

from functools import cache
from statistics import mean
from typing import cast

from midsentence.papers import load_model
from midsentence.papers.experiments import dynamics1990 as dynamics
from midsentence.papers.experiments import study1989
from midsentence.papers.experiments.study import LEAST_DIFFERENCE, UNTRAINED, Claim, Control, Figure, Subject
from midsentence.papers.jain1989.network import Network1989
from midsentence.papers.jain1990.network import Network1990

INTERRUPTIONS = ("ahh between phrases", "repetitions")
UNSHARED = "unshared blocks"


def _greater_fall(condition: str, than: str) -> Figure:
    return lambda subject: subject.fall(condition) - subject.fall(than)


def _structural_less_phrasal_errors(condition: str) -> Figure:
    def figure(subject: Subject[Network1990]) -> float:
        phrasal = subject.fall(condition, "blocks")
        structural = subject.fall(condition) - phrasal
        return structural - phrasal

    return figure


def _gain_from_sharing(condition: str) -> Figure:
    return lambda subject: subject.right(condition) - subject.variant(UNSHARED).right(condition)


def _cost_of_sharing(*noises: str) -> Figure:
    def figure(subject: Subject[Network1990]) -> float:
        unshared = subject.variant(UNSHARED)
        return mean(subject.fall(noise, "roles") - unshared.fall(noise, "roles") for noise in noises)

    return figure


def _is_more_troubled_than_1989(*noises: str) -> Figure:
    return lambda subject: min(subject.fall(noise, "roles") - _simpler().fall(noise, "roles") for noise in noises)


@cache
def _simpler() -> Subject[Network1989]:
    """Load the bundled 1989 network, which stands for the simpler networks that the paper compares its own with."""
    return Subject(study1989.build_study(), cast(Network1989, load_model("jain1989").network), seed=0)


CLAIMS = (
    Claim(
        section="IV",
        statement="Modules trained apart work together with no fine-tuning",
        test="whole parse of training sentences, by the assembled network",
        figure=lambda subject: subject.right("training"),
        control=UNTRAINED,
        threshold=0.95,
        unit="share",
    ),
    Claim(
        section="IVa",
        statement="The sentence of figure 2 parses, though it was not trained",
        test='"the dog who ate the snake was given a bone"',
        figure=lambda subject: subject.parses("figure 2"),
        control=UNTRAINED,
    ),
    Claim(
        section="IVa",
        statement="At first, four blocks are expected in one clause",
        test='mapping before "the" is stored',
        figure=dynamics.expects_four_blocks,
        control="taught no single clauses",
    ),
    Claim(
        section="IVa",
        statement='"The" raises the expectation of an embedded clause',
        test='blocks 2 to 4 map to clause 2 after "the"',
        figure=dynamics.expects_embedding,
        control="taught only single clauses",
    ),
    Claim(
        section="IVa",
        statement="The relative link is expected with it",
        test='unit above 0.5 before "who"',
        figure=dynamics.expects_relative,
        control="taught only single clauses",
    ),
    Claim(
        section="IVa",
        statement='"Ate" settles an embedded clause of three phrases',
        test='mapping of blocks 1 to 5 after "ate"',
        figure=dynamics.decides_embedding,
        control="taught only single clauses",
    ),
    Claim(
        section="IVa",
        statement="The main clause is first taken as Agent/Action/Patient",
        test='strongest roles after "dog" and "snake"',
        figure=dynamics.expects_active,
        control="taught only passives",
    ),
    Claim(
        section="IVa",
        statement='"Was given" makes it Recipient/Action/Patient at once',
        test='strongest roles before "was" and after "given"',
        figure=dynamics.revises_to_recipient,
        control="taught only actives",
    ),
    Claim(
        section="IVa",
        statement="A fourth phrase is then expected, as agent",
        test='strongest role of the empty place after "given"',
        figure=dynamics.expects_late_agent,
        control="taught only actives",
    ),
    Claim(
        section="IVa",
        statement="The embedded clause is predicted as Agent/Action/Patient",
        test='strongest roles after "who"',
        figure=dynamics.expects_active_relative,
        control="taught only passives",
    ),
    Claim(
        section="IVb",
        statement="Novel sentences parse",
        test="roles right, test set",
        figure=lambda subject: subject.right("test", "roles"),
        control=UNTRAINED,
        threshold=0.85,
        unit="share",
    ),
    Claim(
        section="IVb",
        statement="Weight sharing helps generalisation",
        test="whole parse of the test set, shared less unshared blocks",
        figure=_gain_from_sharing("test"),
        control=Control("the gates' own sentences", _gain_from_sharing("the gates' training")),
        threshold=LEAST_DIFFERENCE,
        unit="points",
    ),
    Claim(
        section="IVb",
        statement="Replacing a word is almost always tolerated",
        test="whole parse",
        figure=lambda subject: subject.right("a word replaced"),
        control=UNTRAINED,
        threshold=0.95,
        unit="share",
    ),
    Claim(
        section="IVb",
        statement="Replacing a phrase gives more errors",
        test="fall in whole parse, less that for a word",
        figure=_greater_fall("a phrase replaced", than="a word replaced"),
        control=Control("other IDs", _greater_fall("other IDs", than="a word replaced")),
        threshold=LEAST_DIFFERENCE,
        unit="points",
    ),
    Claim(
        section="IVb",
        statement="Those errors are mainly structural",
        test="new errors above the Phrase level, less those in it",
        figure=_structural_less_phrasal_errors("a phrase replaced"),
        control=Control("repetitions", _structural_less_phrasal_errors("repetitions")),
        threshold=0.01,
        unit="points",
    ),
    Claim(
        section="IVb",
        statement="Interchanging clauses works quite well",
        test="whole parse",
        figure=lambda subject: subject.right("a clause replaced"),
        control=UNTRAINED,
        threshold=0.85,
        unit="share",
    ),
    Claim(
        section="IVc",
        statement="Ungrammatical verbs give no difficulty",
        test="whole parse",
        figure=lambda subject: subject.right("ungrammatical verbs"),
        control=UNTRAINED,
        threshold=0.95,
        unit="share",
    ),
    Claim(
        section="IVc",
        statement='"Was gave" is read as active or passive, as the rest of the sentence suggests',
        test="both of the paper's sentences",
        figure=lambda subject: subject.parses("was gave, active") and subject.parses("was gave, passive"),
        control=UNTRAINED,
    ),
    Claim(
        section="IVc",
        statement="Single clauses with determiners deleted are right 85% of the time",
        test="whole parse",
        figure=lambda subject: subject.right("determiners deleted, one clause"),
        control=UNTRAINED,
        threshold=0.85,
        unit="share",
    ),
    Claim(
        section="IVc",
        statement="Deleting determiners hurts sentences of several clauses more",
        test="fall in whole parse, less that for one clause",
        figure=_greater_fall("determiners deleted, more clauses", than="determiners deleted, one clause"),
        control=Control("other IDs", _greater_fall("other IDs", than="determiners deleted, one clause")),
        threshold=LEAST_DIFFERENCE,
        unit="points",
    ),
    Claim(
        section="IVc",
        statement="Deleting a preposition gives few errors",
        test="roles right",
        figure=lambda subject: subject.right("a preposition deleted", "roles"),
        control=UNTRAINED,
        threshold=0.8,
        unit="share",
    ),
    Claim(
        section="IVc",
        statement='Deleting an infinitive\'s "to" causes serious problems',
        test="fall in whole parse",
        figure=lambda subject: subject.fall('infinitive "to" deleted'),
        control=Control("determiners deleted", lambda subject: subject.fall("determiners deleted, more clauses")),
        threshold=0.3,
        unit="points",
    ),
    Claim(
        section="IVc",
        statement="The network is somewhat sensitive to word speed",
        test="fall in whole parse at the worse speed",
        figure=lambda subject: max(subject.fall("words 30% shorter"), subject.fall("words 30% longer")),
        control=Control("other IDs", lambda subject: subject.fall("other IDs")),
        threshold=LEAST_DIFFERENCE,
        unit="points",
    ),
    Claim(
        section="IVc",
        statement="Silences between words are tolerated",
        test="fall in whole parse",
        figure=lambda subject: subject.fall("silences"),
        control=Control("no gaps", lambda subject: subject.fall("no gaps")),
        threshold=LEAST_DIFFERENCE,
        unit="points",
        at_most=True,
    ),
    Claim(
        section="IVc",
        statement='"Ahh" and repetitions trouble it more than simpler networks',
        test="fall in roles right, less the 1989 network's, for the milder of the two",
        figure=_is_more_troubled_than_1989(*INTERRUPTIONS),
        control=Control("ungrammatical verbs", _is_more_troubled_than_1989("ungrammatical verbs")),
        threshold=LEAST_DIFFERENCE,
        unit="points",
    ),
    Claim(
        section="IVc",
        statement="Conjecture: sharing the Phrase level's weights is the cause",
        test="mean fall in roles right under those two, shared less unshared blocks",
        figure=_cost_of_sharing(*INTERRUPTIONS),
        control=Control("other IDs", _cost_of_sharing("other IDs")),
        threshold=LEAST_DIFFERENCE,
        unit="points",
    ),
)

NOT_CLAIMS = (
    "The example sentences of section IIIa parse. They are training sentences.",
    "Words that differ only in ID need no training (IVb). That is true by construction.",
    "The levels work in parallel (IVa). That is true by construction.",
)
