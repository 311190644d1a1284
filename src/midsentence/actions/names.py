"""Names and other free text: joins what is spelled out, and changes a part."""

import re
from difflib import SequenceMatcher

from midsentence import values
from midsentence.actions.beliefs import Belief, mixed
from midsentence.actions.likeness import sound_of
from midsentence.values.spellings import as_spelled

_LETTER = r"(?:(?:double|triple) )?[^\W\d_](?: (?:as in|for) [^\W\d_]{3,})?"
_SPELLING = re.compile(rf"(?<![\w'’]){_LETTER}(?:(?:[ -]|[.,] ?){_LETTER}){{2,}}(?![\w'’])", re.IGNORECASE)
ARTICLES = ("the", "a", "an", "my")  # two texts that differ only by these are one
_ARTICLE = re.compile(rf"^(?:{'|'.join(ARTICLES)}) ", re.IGNORECASE)
_LONGEST = 300  # characters; longer text is no name
_LEAST_LIKENESS, _CLOSE = 0.5, 0.1


def as_name(text: str) -> str:
    """The words as they were written, but with a spelling as one word, in place of the word that it spells."""
    text = " ".join(text.split())
    if len(text) > _LONGEST or not _SPELLING.search(text):
        return text
    return _SPELLING.sub(lambda letters: _joined(letters[0]), as_spelled(text))


def with_articles_merged(belief: Belief) -> Belief:
    """With texts that differ only by an opening article taken as one, in its likeliest wording."""
    wordings: dict[str, str] = {}
    for text in sorted(belief, key=belief.__getitem__, reverse=True):
        wordings.setdefault(_ARTICLE.sub("", text), text)
    return mixed(({wordings[_ARTICLE.sub("", text)]: 1.0}, p) for text, p in belief.items())


def _joined(letters: str) -> str:
    word = values.resolve("code", letters)
    return letters if word is None else str(word).title()


def changed_names(name: str, new: str, old: str | None) -> tuple[list[str], bool]:
    """Each text that might be meant, and whether that is in doubt. `old` is the part that was wrong, if it was said."""
    words, size = name.split(), len(new.split())
    if old and len(old) == 1 and len(new) == 1:
        places = [found.start() for found in re.finditer(re.escape(old), name, re.IGNORECASE)]
        return [
            name[:at] + (new.upper() if name[at].isupper() else new.lower()) + name[at + 1 :] for at in places
        ], False
    if len(new) == 1 and new.isalpha():  # "with a K" does not say where
        return [], True
    if old:
        size = len(old.split())
    if size >= len(words):
        return [new], False
    runs = [(at, at + length) for length in {size, size + 1} for at in range(len(words) - length + 1)]
    fits = {run: likeness(" ".join(words[slice(*run)]), old or new) for run in runs}
    best = max(fits.values())
    kept = [run for run in sorted(fits, key=fits.__getitem__, reverse=True) if fits[run] > best - _CLOSE]
    if best < _LEAST_LIKENESS:
        kept = [(len(words) - size, len(words)), (0, size)]
    kept = [run for run in kept if run == kept[0] or run[0] >= kept[0][1] or run[1] <= kept[0][0]]
    return [" ".join((*words[:start], new, *words[end:])) for start, end in kept], best < _LEAST_LIKENESS


def changed_addresses(address: str, text: str) -> tuple[list[str], bool]:
    """The same for an email address and the words for a part of it."""
    mailbox, _, host = address.partition("@")
    if whole := values.resolve("email", text):
        return [str(whole)], False
    said = re.sub(r"^(?:at\b|@)\s*", "", text, flags=re.IGNORECASE)
    if ending := re.match(r"dot\b|\.", said, re.IGNORECASE) and values.resolve("email", f"x at y {said}"):
        return [f"{mailbox}@{host.partition('.')[0]}{str(ending).removeprefix('x@y')}"], False
    read = values.resolve("email", f"{said} at y dot com")
    if read is None:
        return [], True
    part = str(read).removesuffix("@y.com")
    as_host = f"{mailbox}@{part}" if "." in part else f"{mailbox}@{part}.{host.partition('.')[2]}"
    is_host = re.search(r"\.(?:com|org|net|edu|gov|io|[a-z]{2}|co\.\w+)$", part) and likeness(part, mailbox) < 0.7
    if is_host or said != text:
        return [as_host], False
    pieces = [*re.finditer(r"[^\W\d_]+|\d+", address), *re.finditer(r"^[^@]+", address)]
    fits = {address[: piece.start()] + part + address[piece.end() :]: likeness(piece[0], part) for piece in pieces}
    best = max(fits, key=fits.__getitem__)
    return ([best], False) if fits[best] >= _LEAST_LIKENESS else ([as_host, f"{part}@{host}"], True)


def likeness(one: str, other: str) -> float:
    """From 0 to 1, by their letters and their sounds."""
    first, second = (re.sub(r"\W", "", text.lower()) for text in (one, other))
    by_sound = SequenceMatcher(None, sound_of(first), sound_of(second)).ratio()
    return (SequenceMatcher(None, first, second).ratio() + by_sound) / 2
