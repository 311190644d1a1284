"""Reads the written examples of turns, values, clauses, boundaries and roles."""

import re
from collections.abc import Iterator
from pathlib import Path

from midsentence.text.annotation import BOUNDS, HINTS, NO_VALUE, NONE, Labelled, Sentence
from midsentence.text.tokens import Splitter
from recipes.english.augmentation import read_out
from recipes.english.corpora.markup import NEEDS_PUNCTUATION, as_one, example_lines, relabelled
from recipes.english.corpora.propbank import Proposition, Spanned
from recipes.english.corpora.spans import Span, label_turn, word_offsets

_SPAN = re.compile(r"\[([\w:]+) ([^\]]*)\]")
_PREDICATE = re.compile(r"/([RCQIS])([pnf]?)(!?)(?![\w'])")
_STATUSES = {"R": "request", "C": "commitment", "Q": "question", "I": "condition", "S": "statement"}
_TENSES = {"p": "past", "n": "present", "f": "future", "": NONE}
_NEGATIONS = ("n't", "not")


def read_turns(examples: Path, splitter: Splitter, folder: str = "turns") -> list[Sentence]:
    sentences, prompt = [], ""
    for line in example_lines(examples / folder):
        labels, asked, text = map(str.strip, line.split("|"))
        ending, act, *_ = *labels.split(), NONE
        prompt = prompt if asked == "^" else asked
        is_done = ending == "done"
        turn = label_turn(text, (), splitter, typed=False, prompt=prompt or None, act=act, end_of_turn=float(is_done))
        is_whole = is_done or (act == "hold" and len(turn[-1].words) > 2)
        sentences += [*turn[:-1], turn[-1]._replace(complete=is_whole or None)]
    return sentences


def read_values(examples: Path, splitter: Splitter) -> list[Sentence]:
    lines = _prompted_lines(examples / "values")
    return [sentence for prompt, marked in lines for sentence in value_turn(marked, splitter, prompt)]


def read_readings(examples: Path, splitter: Splitter, folder: str = "readings") -> list[Sentence]:
    """Values with their stance, their bound, and what settles their reading."""
    lines = _prompted_lines(examples / folder)
    return [sentence for prompt, marked in lines for sentence in _reading_turn(marked, splitter, prompt)]


def _prompted_lines(folder: Path) -> Iterator[tuple[str | None, str]]:
    prompt = None
    for line in example_lines(folder):
        asked, _, marked = map(str.strip, line.rpartition("|"))
        prompt = prompt if asked == "^" else asked or None
        yield prompt, marked


def _reading_turn(marked: str, splitter: Splitter, prompt: str | None) -> list[Sentence]:
    text, spans = _unmarked(marked)
    turn = value_turn(re.sub(r"\[(\w+):\S+ ", r"[\1 ", marked), splitter, prompt)

    def label(word: Labelled, offset: int) -> Labelled:
        span = next((span for span in spans if span.start <= offset < span.end), None)
        if span is None or word.value == NO_VALUE:
            return word
        kind, *labels = span.kind.split(":")
        unmarked_hint = "future" if kind == "date" and "unsure" not in labels else NONE
        return word._replace(
            rejected="no" in labels,
            bound=next((name for name in labels if name in BOUNDS), NONE),
            hint=next((name for name in labels if name in HINTS), unmarked_hint),
        )

    return relabelled(text, turn, label)


def generate_read_outs(count: int, words: int, splitter: Splitter) -> list[Sentence]:
    sentences = []
    for prompt, marked, is_finished in read_out.generate(min(count, words), seed=0):
        turn = as_one(value_turn(marked, splitter, prompt))
        sentences.append(turn._replace(end_of_turn=float(is_finished), complete=is_finished or None))
    return sentences


def value_turn(marked: str, splitter: Splitter, prompt: str | None) -> list[Sentence]:
    """Every value in `marked` stands as "[kind words]"."""
    text, spans = _unmarked(marked)
    turn = label_turn(text, spans, splitter, prompt=prompt)
    return relabelled(text, turn, lambda word, _: word._replace(value=word.value or NO_VALUE))


def read_clauses(examples: Path, splitter: Splitter) -> list[Sentence]:
    return [sentence for line in example_lines(examples / "clauses") for sentence in _clause_turn(line, splitter)]


def read_boundaries(examples: Path, splitter: Splitter, needs_punctuation: bool) -> list[Sentence]:
    sentences = []
    for line in example_lines(examples / "boundaries"):
        if line.startswith(NEEDS_PUNCTUATION) == needs_punctuation:
            texts = line.removeprefix(NEEDS_PUNCTUATION).split(" / ")
            sentences += [
                as_one(label_turn(text, (), splitter))._replace(opens_turn=number == 0)
                for number, text in enumerate(texts)
            ]
    return sentences


def read_roles(examples: Path, splitter: Splitter) -> Iterator[Spanned]:
    """One verb of each sentence has its roles. Its particle is a span too."""
    for line in example_lines(examples / "roles"):
        marked = re.sub(r"\+(\w+)", r"[PRT \1]", re.sub(r"\*([^*]+)\*", r"[V \1]", line))
        text, spans = _unmarked(re.sub(r" (\[\w+ (?:n't|'\w+)\]|'\w+)", r"\1", marked))
        sentence = as_one(label_turn(text, (), splitter))
        offsets = word_offsets(text, sentence.words)
        found = []
        for start, end, label in spans:
            keys = [key for key, offset in enumerate(offsets) if start <= offset < end]
            name = label if label in ("V", "PRT") else f"ARG{label}" if label.isdigit() else f"ARGM-{label}"
            found += [(name, range(keys[0], keys[-1] + 1))] if keys else []
        for verb in [keys.start for name, keys in found if name == "V"][:1]:
            yield Spanned(sentence, [Proposition(verb=verb, frame=None, spans=found)])


def _unmarked(marked: str) -> tuple[str, list[Span]]:
    text, spans, position = "", [], 0
    for match in _SPAN.finditer(marked):
        text += marked[position : match.start()]
        spans.append(Span(len(text), len(text) + len(match[2]), match[1]))
        text, position = text + match[2], match.end()
    return text + marked[position:], spans


def _clause_turn(line: str, splitter: Splitter) -> list[Sentence]:
    text = _PREDICATE.sub("", line)
    tokens, tags = splitter.tokens(text), {}
    for match in _PREDICATE.finditer(line):
        end = len(_PREDICATE.sub("", line[: match.start()]))
        *_, before, last = None, *(token for token in tokens if token.offset < end and not token.is_punctuation)
        # Of a written word such as "isn't", "let's" or "it's", one part is the verb.
        is_first = (
            last.glued and before and (last.text.lower() in (*_NEGATIONS, "na", "ta") or before.text.lower() == "let")
        )
        tags[(before if is_first else last).offset] = match.groups()

    def label(word: Labelled, offset: int) -> Labelled:
        if offset not in tags:
            return word
        status, tense, negated = tags[offset]
        return word._replace(status=_STATUSES[status], tense=_TENSES[tense], negated=bool(negated))

    return relabelled(text, label_turn(text, (), splitter), label)
