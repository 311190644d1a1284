"""Draws the 1990 network's training sentences, with their parses, from a small grammar of well-formed English."""

from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import Literal, NamedTuple

from midsentence.papers.analysis import ROLE_LETTERS, Analysis, Block, ClauseLink
from midsentence.papers.lexicon import FeatureLexicon


class Frame(NamedTuple):
    """A kind of clause. An argument is written as [preposition-]role letter[:kind of noun], such as "to-R"."""

    weight: float
    verb: str  # the features that pick the verb
    arguments: str  # the subject first
    passive: bool = False


FRAMES = (
    Frame(9, "intransitive", "A"),
    Frame(6, "be", "A:any adjective"),
    Frame(20, "transitive", "A P:any"),
    Frame(2, "transitive clausal", "A P:animate"),
    Frame(11, "ditransitive", "A P to-R"),
    Frame(0.8, "ditransitive", "A P:animate to-R"),
    Frame(8, "ditransitive", "A R P"),
    Frame(2, "ditransitive", "A to-R P"),
    Frame(4, "transitive", "P:any", passive=True),
    Frame(8, "transitive", "P:any by-A", passive=True),
    Frame(2, "ditransitive", "P to-R", passive=True),
    Frame(3, "ditransitive", "P to-R by-A", passive=True),
    Frame(2, "ditransitive", "P by-A to-R", passive=True),
    Frame(0.4, "ditransitive", "P:animate to-R", passive=True),
    Frame(0.7, "ditransitive", "P:animate to-R by-A", passive=True),
    Frame(0.3, "ditransitive", "P:animate by-A to-R", passive=True),
    Frame(1, "ditransitive", "P R", passive=True),
    Frame(2, "ditransitive", "P R by-A", passive=True),
    Frame(3, "ditransitive", "R P", passive=True),
    Frame(6, "ditransitive", "R P by-A", passive=True),
    Frame(13, "clausal", "A complement"),
    Frame(7, "control", "A infinitive"),
    Frame(3, "control", "A infinitive-with-subject"),
)
_CLAUSAL = ("complement", "infinitive", "infinitive-with-subject")
_SEASONS = ("winter", "summer")
_USUAL_KIND = {"A": "animate", "R": "animate", "P": "inanimate"}
_ANY_KIND = {"animate": 5, "inanimate": 4, "place": 0.4, "time": 0.1}

# The probabilities of the optional parts. A draw that comes out with the wrong number of clauses is thrown away.
RELATIVE_ON_SUBJECT, RELATIVE_ELSEWHERE = 0.25, 0.14
ADVERBIAL_FIRST, ADVERBIAL_LAST = 0.09, 0.1
ADVERB, ADJECTIVE, PERFECT = 0.15, 0.3, 0.15
PROGRESSIVE = 0.15  # without "was giving", "was" alone would mark a passive
LOCATIVE_BY = 0.25
BARE_PLACE_OR_TIME = 0.4  # "near trees", "in winter": otherwise their nouns would be known only in the later slots
SINGLE_CLAUSE_FACTOR = 1.6  # on modifiers. Section IVa: a fourth phrase is most often in the first clause.
# Section IVa: most sentences that begin with a determiner have an embedded clause after the first phrase.
DETERMINER_BEFORE_EMBEDDING, DETERMINER_AT_START, DETERMINER = 0.9, 0.08, 0.55


@dataclass(eq=False)
class _Clause:
    link: tuple[Literal["relative", "subordinate"], "_Phrase | _Clause"] | None = None
    verb: "_Phrase | None" = None


@dataclass(eq=False)
class _Phrase:
    words: list[str]
    clause: _Clause
    role: str | None = None
    modifies: "_Phrase | None" = None
    is_displaced: bool = False  # a relative pronoun that has left a complement


class _Gap(NamedTuple):
    """A relative pronoun that is yet to get its clause and role."""

    pronoun: _Phrase
    antecedent: frozenset[str]


class _TooManyClausesError(Exception):
    pass


@dataclass
class Grammar:
    """A generator of random sentences.

    `modifier_probability` is the chance of a prepositional phrase after a noun, and of each adjunct of a verb.
    """

    lexicon: FeatureLexicon
    random: Random
    modifier_probability: float = 0.1
    _phrases: list[_Phrase] = field(default_factory=list)
    _spare_clauses: int = 0
    _modifier_probability: float = 0.0

    def sentence(self, clauses: int) -> Analysis:
        """Draw a sentence with exactly this many clauses, and any number of phrases."""
        while True:
            self._phrases, self._spare_clauses = [], clauses
            self._modifier_probability = self.modifier_probability * (SINGLE_CLAUSE_FACTOR if clauses == 1 else 1)
            try:
                self._add_sentence()
            except _TooManyClausesError:
                continue
            if not self._spare_clauses:
                return _to_analysis(self._phrases)

    def _add_sentence(self) -> None:
        main = self._new_clause()
        if self._happens(ADVERBIAL_FIRST):
            self._add_adverbial(main)
        self._add_clause(main)
        if self._happens(ADVERBIAL_LAST):
            self._add_adverbial(main)

    def _add_adverbial(self, main: _Clause) -> None:
        clause = self._new_clause("subordinate", main)
        self._phrases.append(_Phrase([self._word("conjunction")], clause))
        self._add_clause(clause)

    def _add_clause(self, clause: _Clause, gap: _Gap | None = None, form: str = "finite") -> None:
        """Add a clause's phrases. `form` is "finite", "infinitive" or "infinitive-with-subject"."""
        frame, gap_index = self._choose_frame(gap, form)
        subject, *others = frame.arguments.split()
        subject_features: frozenset[str] = frozenset()
        if gap and gap_index == 0:
            subject_features = gap.antecedent
        elif form != "infinitive":
            subject_features = self._add_noun_phrase(clause, subject, is_subject=True, may_be_pronoun=form == "finite")
        clause.verb = _Phrase(self._verb_words(frame, subject_features, form), clause, "action")
        self._phrases.append(clause.verb)

        for index, argument in enumerate([subject, *others]):
            if gap and index == gap_index and argument not in _CLAUSAL:
                gap.pronoun.clause, gap.pronoun.role = clause, ROLE_LETTERS[argument[0]]
            elif index > 0:
                self._add_argument(clause, argument, gap if index == gap_index else None)
        self._add_adjuncts(clause, clause.verb, frame)

    def _choose_frame(self, gap: _Gap | None, form: str) -> tuple[Frame, int | None]:
        """Choose a frame, and the argument that the relative pronoun stands for or lies within."""
        frames = [frame for frame in FRAMES if form == "finite" or not (frame.passive or frame.verb == "be")]
        if gap is None:
            return self.random.choices(frames, [frame.weight for frame in frames])[0], None
        options, weights = [], []
        for frame in frames:
            for index, argument in enumerate(frame.arguments.split()):
                if argument == "complement" or gap.antecedent & _kinds(argument).keys():
                    options.append((frame, index))
                    weights.append(frame.weight * (0.3 if argument == "complement" else 0.6 if index else 1))
        return self.random.choices(options, weights)[0]

    def _add_argument(self, clause: _Clause, argument: str, gap: _Gap | None) -> None:
        if argument == "adjective":
            self._phrases.append(_Phrase([self._word("adjective")], clause, "patient"))
        elif argument in _CLAUSAL:
            inner = self._new_clause("subordinate", clause)
            if gap:
                gap.pronoun.is_displaced = True
            elif argument == "complement" and self._happens(0.5):
                self._phrases.append(_Phrase(["that"], inner))
            self._add_clause(inner, gap, "finite" if argument == "complement" else argument)
        else:
            self._add_noun_phrase(clause, argument)

    def _add_noun_phrase(
        self, clause: _Clause, argument: str, *, is_subject: bool = False, may_be_pronoun: bool = False
    ) -> frozenset[str]:
        """Add the phrase with its modifiers and relative clause, and return its noun's features."""
        preposition, _, bare = argument.rpartition("-")
        kinds = _kinds(bare)
        kind = self.random.choices(list(kinds), list(kinds.values()))[0]
        has_relative = self._happens(RELATIVE_ON_SUBJECT if is_subject else RELATIVE_ELSEWHERE)
        determiner_probability = DETERMINER
        if not self._phrases:
            determiner_probability = DETERMINER_BEFORE_EMBEDDING if has_relative else DETERMINER_AT_START
        words = self._noun_words(kind, determiner_probability, not has_relative, may_be_pronoun)
        phrase = _Phrase([preposition, *words][not preposition :][:4], clause, ROLE_LETTERS[bare[0]])
        phrase.words[-1] = words[-1]  # a phrase that is too long loses an adjective
        self._phrases.append(phrase)
        features = self.lexicon.features_of(words[-1])
        if has_relative:
            self._add_relative(phrase, features)
        elif not features & {"pronoun"} and self._happens(self._modifier_probability * (0.5 if is_subject else 1)):
            self._add_places(phrase, self._locative())
        return features

    def _noun_words(
        self, kind: str, determiner_probability: float, may_be_name: bool, may_be_pronoun: bool
    ) -> list[str]:
        has_determiner = self._happens(determiner_probability)
        if not has_determiner and kind == "animate" and may_be_name and self._happens(0.75):
            return [self._word("pronoun" if may_be_pronoun and self._happens(0.45) else "proper")]
        is_mass = not has_determiner and kind == "inanimate" and self._happens(0.2)
        if is_mass:
            words = ["food"]
        elif has_determiner:
            words = [self._word("noun", kind, without=("proper", "pronoun"))]
        else:
            words = [self._word("noun", kind, "plural", without=("pronoun",))]
        is_plural = "plural" in self.lexicon.features_of(words[0])
        while len(words) < 3 and self._happens(ADJECTIVE):
            adjective = self._word("adjective", without=() if kind == "animate" else ("mood",))
            if adjective not in words:
                words.insert(0, adjective)
        if has_determiner:
            indefinite = "some" if is_plural or words[-1] == "food" else "an" if words[0][0] in "aeiou" else "a"
            words.insert(0, self.random.choice(["the", "the", "my", indefinite]))
        return words

    def _add_relative(self, antecedent: _Phrase, features: frozenset[str]) -> None:
        clause = self._new_clause("relative", antecedent)
        takes_which = "animate" not in features or ("wild" in features and self._happens(0.5))
        pronoun = _Phrase(["that" if self._happens(0.35) else "which" if takes_which else "who"], clause)
        self._phrases.append(pronoun)
        self._add_clause(clause, _Gap(pronoun, features))

    def _add_places(self, modified: _Phrase, preposition: str) -> None:
        """Add a chain of locative phrases, each of which modifies the phrase before it."""
        adjectives = [self._word("adjective", without=("mood",))] * self._happens(ADJECTIVE)
        if self._happens(BARE_PLACE_OR_TIME):
            words = [preposition, *adjectives, self._word("place", "plural")]
        else:
            words = [preposition, self.random.choice(["the", "my"]), *adjectives, self._word("place")]
        self._phrases.append(_Phrase(words, modified.clause, modifies=modified))
        if self._happens(0.15 + self._modifier_probability):
            self._add_places(self._phrases[-1], self._locative())

    def _locative(self) -> str:
        return "by" if self._happens(LOCATIVE_BY) else self._word("locative")

    def _add_adjuncts(self, clause: _Clause, verb: _Phrase, frame: Frame) -> None:
        """Perhaps add a place and a time to the verb. None follows an inner clause, which it would seem to modify."""
        if self._phrases[-1] is verb and self._happens(3 * self._modifier_probability):
            is_goal = frame.verb == "intransitive" and verb.words[-1].startswith(("go", "went", "run", "ran"))
            self._add_places(verb, "to" if is_goal else self._locative())
        if self._phrases[-1].clause is clause and self._happens(self._modifier_probability):
            is_bare = self._happens(BARE_PLACE_OR_TIME)
            words = ["in", self.random.choice(_SEASONS)] if is_bare else ["in", "the", self._word("time")]
            self._phrases.append(_Phrase(words, clause, modifies=verb))

    def _verb_words(self, frame: Frame, subject: frozenset[str], form: str) -> list[str]:
        adverb = [self._word("adverb")] * self._happens(ADVERB)
        is_past = self._happens(0.6)
        takes_base_form = bool(subject & {"plural", "first"})
        if frame.verb == "be":
            return [_form_of_be(subject, is_past), *adverb]
        if form != "finite":
            words = ["to", self._word(*frame.verb.split(), "base")]
        elif frame.passive:
            words = [_form_of_be(subject, is_past), *adverb, self._word(*frame.verb.split(), "participle")]
        elif frame.verb in ("intransitive", "transitive", "ditransitive") and self._happens(PROGRESSIVE):
            words = [_form_of_be(subject, is_past), *adverb, self._word(frame.verb, "progressive")]
        elif frame.verb in ("transitive", "ditransitive") and self._happens(PERFECT):
            auxiliary = "had" if is_past or takes_base_form else "has"
            words = [auxiliary, *adverb, self._word(frame.verb, "participle")]
        else:
            tense = "past" if is_past else "base" if takes_base_form else "present"
            words = [*adverb, self._word(*frame.verb.split(), tense)]
        if frame.arguments.endswith("with-subject"):  # "try" takes no subject of its own, and differs only in ID
            words[-1] = {"try": "want", "tries": "wants", "tried": "wanted"}.get(words[-1], words[-1])
        return words + ["up"] * words[-1].startswith(("dig", "dug", "pick"))

    def _new_clause(
        self, kind: Literal["relative", "subordinate"] = "subordinate", above: _Phrase | _Clause | None = None
    ) -> _Clause:
        if not self._spare_clauses:
            raise _TooManyClausesError
        self._spare_clauses -= 1
        return _Clause(link=(kind, above) if above else None)

    def _word(self, *features: str, without: tuple[str, ...] = ()) -> str:
        return self.random.choice(self.lexicon.words_with(features, without))

    def _happens(self, probability: float) -> bool:
        return self.random.random() < probability


@cache
def _kinds(argument: str) -> dict[str, float]:
    """Return the kinds of noun that can fill an argument with no preposition, and how common each is."""
    letter, _, kind = argument.partition(":")
    if letter not in _USUAL_KIND:
        return {}
    return _ANY_KIND if kind == "any" else {kind or _USUAL_KIND[letter]: 1}


def _form_of_be(subject: frozenset[str], is_past: bool) -> str:
    if "plural" in subject:
        return "were" if is_past else "are"
    return "was" if is_past else "am" if "first" in subject else "is"


def _to_analysis(phrases: list[_Phrase]) -> Analysis:
    """Turn phrases into an Analysis, numbering the clauses in the order in which they begin."""
    clauses = list(dict.fromkeys(phrase.clause for phrase in phrases if not phrase.is_displaced))
    blocks = tuple(
        Block(
            words=tuple(phrase.words),
            clause=clauses.index(phrase.clause),
            role=phrase.role,
            modifies=phrases.index(phrase.modifies) if phrase.modifies else None,
        )
        for phrase in phrases
    )
    links = []
    for number, clause in enumerate(clauses):
        if clause.link:
            kind, above = clause.link
            target = phrases.index(above) if isinstance(above, _Phrase) else clauses.index(above)
            links.append(ClauseLink(clause=number, kind=kind, target=target))
    return Analysis(blocks, tuple(links))
