"""Learns from a treebank how written words divide into UD words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from midsentence.text.annotation import Labelled, Sentence
from midsentence.text.tokens import Splitter, normalise

_CLITIC_COUNT = 20
_FORM_COUNT = 3


def learn_splitter(sentences: Iterable[Sentence], base: Splitter | None = None) -> Splitter:
    """Frequent clitics become rules; forms that the rules would cut wrongly are listed."""
    base = base or Splitter()
    seen: defaultdict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    prefixes, suffixes = Counter[str](), Counter[str]()
    for sentence in sentences:
        for group in _written_words(sentence.words):
            parts = tuple(normalise(word.text) for word in group)
            is_mistyped_possessive = group[-1].dep == "case" and parts[-1] == "s"
            if not is_mistyped_possessive:
                seen["".join(parts)][parts] += 1
            prefixes.update(part for part in parts[:-1] if part.endswith("'"))
            suffixes.update(part for part in parts[1:] if "'" in part[:2] and not part[1:].endswith("'"))

    def frequent(counts: Counter[str], known: tuple[str, ...]) -> tuple[str, ...]:
        clitics = {clitic for clitic, count in counts.items() if count >= _CLITIC_COUNT}
        return tuple(sorted(clitics | set(known), key=lambda clitic: (-len(clitic), clitic)))

    rules = Splitter(base.forms, frequent(prefixes, base.prefixes), frequent(suffixes, base.suffixes))
    forms = dict(base.forms)
    for form, ways in seen.items():
        parts, count = ways.most_common(1)[0]
        spelled = form.replace("'", "").replace(".", "").isalpha() and "".join(parts) == form and all(parts)
        bare = seen.get(form.strip(".'"), Counter()).total() if form != form.strip(".'") else 0
        is_usual = count >= _FORM_COUNT and count > bare  # "mr." is an abbreviation; "sat." seldom is
        cut = tuple(piece[0] for piece in rules.split(form))
        if spelled and is_usual and cut != parts and (len(parts) > 1 or not form.endswith(rules.suffixes)):
            forms[form] = [len(part) for part in parts]
    return Splitter(forms, rules.prefixes, rules.suffixes)


def _written_words(words: Iterable[Labelled]) -> Iterator[list[Labelled]]:
    group: list[Labelled] = []
    for word in words:
        if group and not word.glued:
            yield group
            group = []
        group.append(word)
    if group:
        yield group
