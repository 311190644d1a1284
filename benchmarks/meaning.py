"""Corrections, values, requests and acts: on the written examples that were held out, and on real text."""

from benchmarks.tables import Table
from benchmarks.texts import Text, lowered
from midsentence.evaluation.counts import F1
from midsentence.evaluation.meaning import (
    clause_figures,
    correction_figures,
    labelled_values,
    turn_figures,
    value_figures,
)
from midsentence.text.annotation import FLUENT, turns_of
from recipes.english.corpora.polyai import read_restaurants

_EXAMPLES = {
    "repairs": (
        correction_figures,
        {
            "fluent_kept": "Fluent lookalikes left as they are",
            "corrections_fixed": "Corrections applied",
            "corrections_damaged": "Corrections neither applied nor left as said",
            "unapplied_doubted": "Corrections left as said that have a doubt",
            "fluent_doubted": "Fluent lookalikes that have a doubt",
        },
    ),
    "values": (value_figures, {"value_f1": "F1 of values: exact span and kind"}),
    "clauses": (
        clause_figures,
        {
            "status": "`status` is right",
            "false_requests": "Statements, questions and conditions taken for requests",
            "tense": "`tense` is right",
            "negated_f1": "F1 of `negated`",
        },
    ),
    "turns": (
        turn_figures,
        {
            "turns_answered": "Finished turns answered, by `end_of_turn` at 0.5",
            "turns_waited": "Unfinished turns waited through",
            "end_of_turn_calibration_error": "Calibration error of `end_of_turn`",
            "act": "`act` is right",
        },
    ),
}


def examples(inputs):
    model, rows = inputs.parser.model, []
    for corpus, (measure, titles) in _EXAMPLES.items():
        turns = inputs.held_out(corpus)
        written = [sentence for turn in turns for sentence in turn]
        bare = [sentence._replace(words=lowered(sentence.words)) for sentence in written]
        columns = measure(model, written, punctuated=True), measure(model, bare)
        for number, (name, title) in enumerate(titles.items()):
            rows.append((None if number else f"{len(turns)} of {corpus}", title, *(c.get(name) for c in columns)))
    return Table(["Examples", "Figure", "As written", "Lower case, no punctuation"], rows)


def typed(inputs):
    """People type few corrections, so almost any change to their words is damage."""
    rows = []
    for title, turns in (("Restaurants-8k", _restaurants(inputs)), ("Banking77", inputs.held_out("banking"))):
        fluent = [turn for turn in turns if all(word.disfluency == FLUENT for s in turn for word in s.words)]
        changed = sum(bool(inputs.parser.clean(_as_typed(turn), turn[0].prompt).edits) for turn in fluent)
        rows.append((title, len(fluent), changed))
    return Table(["Typed by people", "Turns", "Changed by `clean`"], rows)


def names(inputs):
    sets = {
        "GUM: people, places and organisations": (turns_of(inputs.gum), ("person", "place", "organisation")),
        "Restaurants-8k: people": (_restaurants(inputs), ("person",)),
    }
    rows = [(title, *(name_f1(system, *scored) for system in inputs.systems)) for title, scored in sets.items()]
    return Table(["F1 of names, in lower case", *(system.title for system in inputs.systems)], rows)


def name_f1(system, turns, kinds):
    """Exact spans with their kinds. A name found wholly among words with no label is not scored."""
    texts, counts = [Text([word for sentence in turn for word in sentence.words]) for turn in turns], F1()
    answers = system.call("find_names", [text.spelling for text in texts], [turn[0].prompt for turn in turns])
    for text, answer in zip(texts, answers, strict=True):
        found = [(text.index_at(first), text.index_at(last), kind) for first, last, kind in answer]
        scored = [span for span in found if any(word.value for word in text.words[span[0] : span[1] + 1])]
        counts.add(*({span for span in side if span[2] in kinds} for side in (labelled_values(text.words), scored)))
    return counts.figure()


def _restaurants(inputs):
    return inputs.some(turns_of(read_restaurants(inputs.data, inputs.splitter, held_out=True)))


def _as_typed(turn):
    words = (word for sentence in turn for word in sentence.words)
    return "".join(" " * (not word.glued) + word.text + word.punctuation for word in words).lstrip()
