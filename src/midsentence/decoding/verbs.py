"""What the model knows of verbs: their lemmas, their PropBank rolesets, and plain names for their roles."""

from dataclasses import dataclass, field

_FIXED_NAMES = {
    "ARG0": "agent",
    "ARG1": "patient",
    "ARGM-ADJ": "modifier",
    "ARGM-ADV": "adverbial",
    "ARGM-CAU": "cause",
    "ARGM-COM": "companion",
    "ARGM-DIR": "direction",
    "ARGM-DIS": "discourse",
    "ARGM-EXT": "extent",
    "ARGM-GOL": "destination",
    "ARGM-LOC": "place",
    "ARGM-MNR": "manner",
    "ARGM-MOD": "modal",
    "ARGM-NEG": "negation",
    "ARGM-PRD": "attribute",
    "ARGM-PRP": "purpose",
    "ARGM-PRR": "predicate",
    "ARGM-REC": "reciprocal",
    "ARGM-TMP": "time",
}
FRAME_LABELS = ("ARG2", "ARG3", "ARG4", "ARG5")  # the labels whose meaning each roleset gives
UNNAMED = "argument"
GOALS = ("recipient", "destination", "beneficiary")


@dataclass(frozen=True)
class Verbs:
    lemmas: dict[str, str] = field(default_factory=dict)
    # For forms not in `lemmas`: by ending, the likeliest ways to make a lemma, as (letters to cut, letters to add).
    endings: dict[str, list[tuple[int, str]]] = field(default_factory=dict)
    rolesets: list[str] = field(default_factory=list)
    meanings: list[str] = field(default_factory=list)  # for each roleset, the names of FRAME_LABELS, joined by spaces
    senses: dict[str, list[int]] = field(default_factory=dict)  # "give up": its indices in `rolesets`
    directions: dict[str, str] = field(default_factory=dict)  # "from": "source", the name that it gives a direction
    modals: dict[str, str] = field(default_factory=dict)  # "wo": "will", for those that are part of a contraction

    def lemma(self, form: str) -> str:
        if form in self.lemmas:
            return self.lemmas[form]
        if form in self.senses:
            return form
        guesses = [
            form[: len(form) - cut] + added
            for size in (4, 3, 2, 1)
            for cut, added in self.endings.get(form[-size:], ())
            if cut < len(form) - 1
        ]
        return next((guess for guess in guesses if guess in self.senses), guesses[0] if guesses else form)

    def role_name(self, label: str, roleset: int | None) -> str:
        if label in _FIXED_NAMES:
            return _FIXED_NAMES[label]
        if label not in FRAME_LABELS:
            return label.lower()  # a label of the user's own
        names = [] if roleset is None else self.meanings[roleset].split()
        return names[at] if (at := FRAME_LABELS.index(label)) < len(names) else UNNAMED
