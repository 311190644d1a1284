"""Collects the labels that a set of sentences can teach."""

from collections import Counter
from collections.abc import Iterable, Sequence

from midsentence.decoding.labels import NO_ROLE, Labels
from midsentence.text.annotation import Sentence

_RAREST_SHARE = 2e-5  # of all words; rarer labels are mostly slips, and each would slow every word


def collect_labels(sentences: Sequence[Sentence], base: Labels | None = None) -> Labels:
    """New labels follow those of `base`, so that its weights keep their meaning."""
    base = base or Labels((), ("dep",), (NO_ROLE,), ())
    words = [word for sentence in sentences for word in sentence.words]

    def extend(known: tuple[str, ...], found: Iterable[str | None]) -> tuple[str, ...]:
        counts = Counter(label for label in found if label and label not in known)
        return (*known, *sorted(label for label, count in counts.items() if count >= _RAREST_SHARE * len(words)))

    taught = {
        "roles": any(word.roles for word in words),
        "frames": any(word.frame for word in words),
        "animacy": any(word.animate for word in words),
        "disfluency": any(word.disfluency for word in words),
        "corrections": False,  # only a context network brings this
        "values": any(word.value for word in words),
        "value_labels": any(word.bound for word in words),
        "status": any(word.status for word in words),
        "tense": any(word.tense for word in words),
        "negated": any(word.negated for word in words),
        "act": any(sentence.act for sentence in sentences),
        "end_of_turn": any(sentence.end_of_turn is not None for sentence in sentences),
        "prompts": any(sentence.prompt for sentence in sentences),
        "mood": any(sentence.mood for sentence in sentences),
        "complete": True,
        "boundaries": True,
        "next_words": True,
    }
    return Labels(
        extend(base.pos, (word.pos for word in words)) or ("X",),
        extend(base.deps, (word.dep for word in words)),
        extend(base.roles, (label for word in words for _, label in word.roles or ())),
        tuple(layer for layer, found in taught.items() if found or layer in base.learned),
    )
