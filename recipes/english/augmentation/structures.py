"""Generates labelled sentences with structures that treebanks seldom have: passives with recipients, relatives with
gaps, centre embedding, and fluent doubles such as "had had". The labels follow from how each sentence is built."""

from dataclasses import dataclass, field
from random import Random

from midsentence.text.annotation import FLUENT, ROOT, Labelled, Sentence
from midsentence.training.data.numbers import DIGITS
from recipes.english.augmentation.stock import Stock, Verb

_PREPOSITIONS = ("in", "on", "near", "beside", "under", "behind", "from", "of")
_UNITS = ("mm", "cm", "km", "kg", "ml", "mg", "inch", "foot", "pound", "gallon", "minute")


@dataclass(eq=False)
class Node:
    text: str
    pos: str
    dep: str = "root"
    head: "Node | None" = None
    animate: bool | None = None
    frame: str | None = None
    roles: list[tuple["Node", str]] = field(default_factory=list)


@dataclass
class Gap:
    """A noun phrase that was moved to the front: `filler` gets the role, and `pronoun`, if any, the relation."""

    filler: Node
    pronoun: Node | None
    is_subject: bool


Built = tuple[Node, list[Node]]  # a phrase's head, and its words


def generate(stock: Stock, count: int, seed: int) -> list[Sentence]:
    grammar = _Grammar(stock, Random(seed))
    sentences = (grammar.sentence() for _ in range(count))
    return [sentence for sentence in sentences if len(sentence.words) <= 32]


class _Grammar:
    def __init__(self, stock: Stock, random: Random) -> None:
        self.stock, self.random = stock, random
        self.clauses_left, self.is_general = 0, False

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def sentence(self) -> Sentence:
        self.clauses_left = self.random.choices((0, 1, 2, 3, 4), (25, 38, 24, 10, 3))[0]
        mood = self.random.choices(("statement", "question", "command", "code"), (70, 14, 14, 2))[0]
        # Bare plurals and the present tense leave no article or ending to show which word is the verb.
        self.is_general = self.chance(0.3 if mood == "command" else 0.1)
        self.clauses_left *= not self.is_general
        if mood == "question":
            asked = self.chance(0.5)
            wh = Node("who" if asked else "what", "PRON", animate=asked)
            gap = Gap(wh, wh, is_subject=self.chance(0.4 if asked else 0.15))
            nodes = [wh, *self.clause(gap, inverted=not gap.is_subject)[1]]
        elif mood == "code":
            mood, nodes = "statement", self.code()
        else:
            nodes = self.clause(imperative=mood == "command")[1]
        keys = {node: key for key, node in enumerate(nodes)}
        words = (
            Labelled(
                *(key, node.text, node.text == "n't"),
                pos=node.pos,
                head=keys[node.head] if node.head else ROOT,
                dep=node.dep,
                frame=node.frame,
                roles=tuple((keys[other], label) for other, label in node.roles) if node.frame else None,
                disfluency=FLUENT,
                animate=node.animate,
            )
            for node, key in keys.items()
        )
        return Sentence(tuple(words), mood)

    def code(self) -> list[Node]:
        """ "the code is five five two": doubled digits are meant."""
        digits = [self.random.choice(DIGITS) for _ in range(self.random.randint(2, 4))]
        first, *rest = (Node(digit, "NUM") for digit in digits for _ in range(self.random.choice((1, 1, 2))))
        subject, words = self.noun_phrase(animate=False, plain=True)
        copula = Node("is", "AUX", "cop", first, frame="be.01", roles=[(subject, "ARG1"), (first, "ARG2")])
        for node, dep in ((subject, "nsubj"), *((digit, "flat") for digit in rest)):
            node.head, node.dep = first, dep
        return [*words, copula, first, *rest]

    def noun_phrase(self, animate: bool, *, subject: bool = False, plain: bool = False) -> Built:
        draw, choose = self.stock.words, self.random.choice
        if animate and self.chance(0.1 if self.is_general else 0.42):
            if self.chance(0.65):
                name = Node(draw["name"].draw(self.random), "PROPN", animate=True)
            else:
                forms = (
                    ("i", "you", "he", "she", "we", "they") if subject else ("me", "you", "him", "her", "us", "them")
                )
                name = Node(choose(forms), "PRON", animate=True)
            return name, [name]
        noun = Node(draw["person" if animate else "thing"].draw(self.random), "NOUN", animate=animate)
        words = [noun]
        if not plain and self.chance(0.85 if self.is_general else 0.05) and noun.text[-1] not in "yhxs":
            noun.text += "s"
            return noun, words + (self.places(noun) if self.chance(0.25) else [])
        if self.chance(0.12):
            words.insert(0, Node(draw["adjective"].draw(self.random), "ADJ", "amod", noun))
        elif self.chance(0.05):
            words.insert(0, Node(draw["thing"].draw(self.random), "NOUN", "compound", noun))
        elif not animate and self.chance(0.03):
            unit = Node(choose(_UNITS), "NOUN", "compound", noun)
            words[:0] = [Node(choose(DIGITS[1:]), "NUM", "nummod", unit), unit]
        article = self.random.choices(
            ("the", "an" if words[0].text[0] in "aeio" else "a", "that", "this"), (30, 20, 2, 1)
        )
        words.insert(0, Node(article[0], "DET", "det", noun))
        if not plain and self.clauses_left and self.chance(0.55):
            words += self.relative(noun)
        elif not plain and self.chance(0.1):
            words += self.places(noun)
        return noun, words

    def places(self, noun: Node) -> list[Node]:
        words, above = [], noun
        while above is noun or self.chance(0.4):
            place, more = self.noun_phrase(animate=False, plain=True)
            place.head, place.dep, above = above, "nmod", place
            words += [Node(self.random.choice(_PREPOSITIONS), "ADP", "case", place), *more]
        return words

    def relative(self, noun: Node) -> list[Node]:
        self.clauses_left -= 1
        is_subject = self.chance(0.42)
        text = self.random.choice(("that", "that", "who" if noun.animate else "which"))
        pronoun = Node(text, "PRON") if is_subject or self.chance(0.85) else None
        verb, words = self.clause(Gap(noun, pronoun, is_subject))
        verb.head, verb.dep = noun, "acl:relcl"
        return [pronoun, *words] if pronoun else words

    def clause(self, gap: Gap | None = None, *, inverted: bool = False, imperative: bool = False) -> Built:
        entry, passive, slots, use = self.pattern(gap, imperative)
        verb = Node("", "VERB", frame=entry.frame)
        embedded = use in ("reporting", "control")
        gapped = None
        if gap and (gap.is_subject or not embedded):
            fitting = [slot for slot in slots[1:] if slot[3] == gap.filler.animate and slot[0] != "obl:agent"]
            gapped = slots[0] if gap.is_subject else self.random.choice(fitting or slots[1:2])
        parts: list[list[Node]] = []
        words: list[Node]
        for slot in slots:
            dep, label, preposition, animate = slot
            if gap and slot is gapped:
                filler, head, words = gap.filler, gap.pronoun, []
            elif imperative and slot is slots[0]:
                parts.append([])
                continue
            else:
                head, words = self.noun_phrase(animate == self.chance(0.92), subject=slot is slots[0])
                filler = head
            verb.roles.append((filler, label))
            if head:
                head.head, head.dep = verb, dep
            if preposition:
                words.insert(0, Node(preposition, "ADP", "case" if head else "obl", head or verb))
            parts.append(words)
        helpers = self.inflect(verb, entry, passive, "imperative" if imperative else "inverted" if inverted else "")
        front = [helpers.pop(0)] if inverted else []
        words = [*front, *parts[0], *helpers, verb, *(word for part in parts[1:] for word in part)]
        return verb, words + (self.complement(verb, use, gap if gapped is None else None) if embedded else [])

    def pattern(self, gap: Gap | None, imperative: bool) -> tuple[Verb, bool, list[tuple[str, str, str, bool]], str]:
        """A verb, whether it is passive, its slots as (relation, label, preposition, animate), and its kind."""
        has_object_gap = gap is not None and not gap.is_subject
        weights = (44, 34, 0 if has_object_gap or imperative else 10, 14 if self.clauses_left else 0, 0 if gap else 4)
        use = self.random.choices(("transitive", "dative", "intransitive", "reporting", "control"), weights)[0]
        entry = self.stock.verbs[use].draw(self.random)
        by_thing = gap is not None and gap.is_subject and not gap.filler.animate
        passive = use in ("transitive", "dative") and not imperative and self.chance(0.75 if by_thing else 0.33)
        passive = passive and not (has_object_gap and use == "transitive")
        agent = [("obl:agent", "ARG0", "by", True)] if passive and self.chance(0.55) else []
        subject, thing = ("nsubj", "ARG0", "", True), ("obj", "ARG1", "", use == "transitive" and self.chance(0.4))
        goal = ("obl", entry.label, "to", True)
        if use == "dative" and passive:
            to_person = gap.filler.animate == gap.is_subject if gap and self.chance(0.9) else self.chance(0.55)
            rest = self.random.choices(([goal, *agent], [*agent, goal]), (4, 1))[0]
            slots = [("nsubj:pass", entry.label, "", True), thing, *agent] if to_person else []
            return entry, True, slots or [("nsubj:pass", *thing[1:]), *rest], use
        if passive:
            return entry, True, [("nsubj:pass", *thing[1:]), *agent], use
        if use == "dative":
            double = self.chance(0.55)
            return (
                entry,
                False,
                [subject, *((("iobj", entry.label, "", True), thing) if double else (thing, goal))],
                use,
            )
        if use == "intransitive":
            return entry, False, [("nsubj", entry.label, "", entry.label == "ARG0" or self.chance(0.3))], use
        return entry, False, [subject, thing] if use == "transitive" else [subject], use

    def inflect(self, verb: Node, entry: Verb, passive: bool, form: str) -> list[Node]:
        """Set the verb's text, and return the auxiliaries that go before it."""
        tense = self.random.choices(("past", "perfect", "modal"), (88, 7 if entry.base != "have" else 200, 5))[0]
        helpers = []
        if form == "imperative":
            verb.text = entry.base
        elif tense == "modal":
            helpers = [Node(self.random.choice(("will", "could", "should", "might")), "AUX", "aux", verb)]
            verb.text = entry.base
            verb.roles.append((helpers[0], "ARGM-MOD"))
        elif tense == "perfect":
            verb.text, helpers = entry.participle, [Node("had", "AUX", "aux", verb)]
        elif form == "inverted" and not passive:
            verb.text, helpers = entry.base, [Node("did", "AUX", "aux", verb)]
        else:
            verb.text = entry.base if self.chance(0.8 if self.is_general else 0.07) else entry.past
        if passive:
            verb.text = entry.past if self.chance(0.04) else entry.participle  # speakers do say "was gave"
            helpers.append(Node({"past": "was", "perfect": "been", "modal": "be"}[tense], "AUX", "aux:pass", verb))
        return helpers

    def complement(self, verb: Node, use: str, gap: Gap | None) -> list[Node]:
        if use == "control":
            inner, words = self.clause(imperative=True)
            inner.roles += [(subject, "ARG0") for subject, label in verb.roles if label == "ARG0"]
            words.insert(0, Node("to", "PART", "mark", inner))
        else:
            self.clauses_left = max(self.clauses_left - 1, 0)
            inner, words = self.clause(gap)
            if self.chance(0.4 if gap else 0.8):
                words.insert(0, Node("that", "SCONJ", "mark", inner))
        inner.head, inner.dep = verb, "xcomp" if use == "control" else "ccomp"
        verb.roles.append((inner, "ARG1"))
        return words
