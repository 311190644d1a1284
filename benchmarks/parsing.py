"""Roles, trees, repairs and boundaries on development sets, beside the peer."""

from itertools import accumulate, pairwise

from benchmarks.slog import read_slog
from benchmarks.tables import Table
from benchmarks.texts import Text, lowered, noisy, texts_of, whole_and_cut
from midsentence.evaluation.counts import F1, BoundaryF1, Calibration, Edits, Share
from midsentence.text.annotation import FILLER, FLUENT, REPARANDUM, ROOT, tokens_of

_RUN_TOGETHER = 6


def accuracy(inputs):
    web, talk, meetings = texts_of(inputs.web), texts_of(inputs.talk), texts_of(inputs.meetings)
    structures, cut = inputs.some(read_slog(inputs.data)), whole_and_cut([*inputs.commands, *inputs.talk])

    def figures(system):
        on_web = _analysed(system, web)
        in_meetings = _analysed(system, meetings, split=True)
        complete, miscalibration = _completeness(system, cut)
        return {
            ("Role F1", "EWT"): role_f1(on_web),
            ("The same with dropped articles, hesitations and repeats", "EWT"): role_f1(
                _analysed(system, noisy(inputs.web))
            ),
            ("F1 of agents, themes and recipients", "SLOG"): _structure_f1(system, structures),
            ("LAS", "EWT"): las(on_web),
            ("LAS", "GUM talk"): las(_analysed(system, talk)),
            ("F1 of retracted words", "AMI IS1009a-d"): repair_f1(in_meetings),
            ("Fluent words taken for retracted, in 1,000", "AMI IS1009a-d"): _wrongly_retracted(in_meetings),
            ("F1 of boundaries, with six sentences run together", "GUM talk"): boundary_f1(system, inputs.talk),
            ("`complete` tells a whole sentence from one cut inside a phrase", "Atis, GUM talk"): complete,
            ("Calibration error of `complete`", "Atis, GUM talk"): miscalibration,
        }

    columns = [figures(system) for system in inputs.systems]
    rows = [(*row, *(column[row] for column in columns)) for row in columns[0]]
    for name, timed in (("F1 of boundaries", False), ("The same with word times", True)):
        figure = _meeting_boundary_f1(inputs.parser.model, inputs.meetings, timed)
        rows.append((name, "AMI IS1009a-d", figure, *[None] * len(columns[1:])))
    return Table(["Figure", "Text", *(system.title for system in inputs.systems)], rows)


def streaming(inputs):
    texts = texts_of(inputs.web[::3])
    names = (
        "Role F1 after every word, against the roles heard so far",
        "Additions and withdrawals of roles that were not needed",
        "Sentences whose roles at the last word are final",
    )
    columns = [stream_figures(system, texts) for system in inputs.systems]
    return Table(["Figure", *(system.title for system in inputs.systems)], list(zip(names, *columns, strict=True)))


def role_f1(analysed):
    roles = F1()
    for text, analysis in analysed:
        roles.add(text.roles(), text.scored(analysis.roles))
    return roles.figure()


def las(analysed):
    """Universal relations. Retracted words have no head to score."""
    right = Share()
    for text, analysis in analysed:
        for word, offset in zip(text.words, text.offsets, strict=True):
            if analysis.heads and word.head is not None and word.disfluency != REPARANDUM:
                head, dep = analysis.heads.get(offset, (None, ""))
                wanted = None if word.head == ROOT else text.offset_of[word.head]
                is_attached = wanted == (None if head is None else text.start_at(head))
                right.add(is_attached and dep.split(":")[0] == word.dep.split(":")[0])
    return right.figure()


def repair_f1(analysed):
    """Fillers, and words whose label is not known, do not count."""
    retracted = F1()
    for text, analysis in analysed:
        scored = {index for index, word in enumerate(text.words) if word.disfluency not in (None, FILLER)}
        wanted = {index for index in scored if text.words[index].disfluency == REPARANDUM}
        retracted.add(wanted, scored.intersection(map(text.index_at, analysis.retracted)))
    return retracted.figure()


def boundary_f1(system, sentences):
    groups, boundaries = _groups(sentences), BoundaryF1()
    texts = [Text([word for sentence in group for word in sentence.words]) for group in groups]
    for group, (text, analysis) in zip(groups, _analysed(system, texts, split=True), strict=True):
        edges = [0, *map(text.index_at, analysis.starts[1:]), len(text.words)]
        boundaries.add_lengths([len(s.words) for s in group], [end - first for first, end in pairwise(edges)])
    return boundaries.figure()


def stream_figures(system, texts):
    prefixes, edits, settled = F1(), Edits(), Share()
    for text, answers in zip(texts, system.call("stream", [text.spelling for text in texts]), strict=True):
        *heard, final = map(text.scored, answers)
        wanted, ends = text.roles(), accumulate(len(word) + 1 for word in text.spelling.split())
        for end, found in zip(ends, heard, strict=True):
            prefixes.add({role for role in wanted if max(role[:2]) < end}, found)
        edits.add([*heard, final])
        settled.add(heard[-1] == final)
    return prefixes.figure(), edits.figure(), settled.figure()


def _analysed(system, texts, split=False):
    return list(zip(texts, system.call("analyse", [text.spelling for text in texts], split), strict=True))


def _groups(sentences):
    return [sentences[first : first + _RUN_TOGETHER] for first in range(0, len(sentences), _RUN_TOGETHER)]


def _structure_f1(system, structures):
    roles = F1()
    for structure, (_, analysis) in zip(structures, _analysed(system, [s.text for s in structures]), strict=True):
        roles.add(structure.roles, structure.scored(analysis.roles))
    return roles.figure()


def _wrongly_retracted(analysed):
    wrong = Share()
    for text, analysis in analysed:
        for word, offset in zip(text.words, text.offsets, strict=True):
            if word.disfluency == FLUENT:
                wrong.add(10 * (offset in analysis.retracted))
    return wrong.figure()


def _completeness(system, cases):
    right, calibration = Share(), Calibration()
    analyses = system.call("analyse", [text for text, _ in cases], False)
    for (_, is_complete), analysis in zip(cases, analyses, strict=True):
        if analysis.complete is not None:
            right.add((analysis.complete >= 0.5) == is_complete)
            calibration.add(analysis.complete, is_complete)
    return right.figure(), calibration.figure()


def _meeting_boundary_f1(model, sentences, timed):
    boundaries = BoundaryF1()
    for group in _groups(sentences):
        words = lowered(word for sentence in group for word in sentence.words)
        tokens = tokens_of(words)
        if timed:  # only the pauses matter, so each word is given the same length
            starts = accumulate(0.2 + (word.pause or 0.0) for word in words)
            tokens = [token._replace(start=at, end=at + 0.2) for token, at in zip(tokens, starts, strict=True)]
        (utterances,) = model.parse([tokens], True)
        boundaries.add_lengths([len(s.words) for s in group], [len(u.words) for u in utterances])
    return boundaries.figure()
