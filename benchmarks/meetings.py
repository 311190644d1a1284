"""How well `find` lists the actions that the summaries of real meetings give."""

import re
from functools import partial

import midsentence
from benchmarks.ami import actions_of, cues_of, read_files, write_vtt
from benchmarks.tables import Table

_HELD_OUT = ["IS1009a", "IS1009b", "IS1009c", "IS1009d", "ES2003a"]  # the other held-out meetings have no summary
# The rest of AMI's usual test set. Their words are training data, but their summaries are not.
_SEEN = [team + part for team in ("ES2004", "ES2014", "TS3003", "TS3007") for part in "abcd"]
_FUTURE = re.compile(r"\b(?:will|gonna|going to)\b|'ll\b", re.IGNORECASE)


def tasks(inputs):
    meetings = {*_HELD_OUT, *_SEEN}
    files = read_files(inputs.data / "ami/annotations.tar.xz", meetings)
    files |= read_files(inputs.data / "ami-summaries/summaries.tar.xz", meetings)

    def found(status, cues):
        return list(midsentence.find(write_vtt(inputs.work / "meeting.vtt", cues), status=status, model=inputs.model))

    methods = {
        "`--status commitment`": partial(found, ["commitment"]),
        "`--status commitment,request`": partial(found, ["commitment", "request"]),
        'Sentences with "will" or "going to"': lambda cues: [cue for cue in cues if _FUTURE.search(cue.text)],
    }
    rows = []
    for title, names in (("Never trained on", _HELD_OUT), ("Words seen in training", _SEEN)):
        summarised = [(cues_of(files, name), actions_of(files, name)) for name in inputs.some(names)]
        for method, find in methods.items():
            counts = [matches(find(cues), actions) for cues, actions in summarised]
            right, listed, recalled, actions = map(sum, zip(*counts, strict=True))
            rows.append((f"{title}: {len(summarised)}", method, _share(right, listed), _share(recalled, actions)))
    return Table(["Meetings", "Method", "Precision: rows that match", "Recall: actions matched"], rows)


def matches(rows, actions):
    """How many rows match an action, of how many; and how many actions are matched, of how many."""

    def is_match(row, acts):
        return any(row.speaker == act.speaker and row.start < act.end and act.start < row.end for act in acts)

    right = sum(any(is_match(row, acts) for acts in actions) for row in rows)
    recalled = sum(any(is_match(row, acts) for row in rows) for acts in actions)
    return right, len(rows), recalled, len(actions)


def _share(part, whole):
    return f"{100 * part / max(whole, 1):.0f} ({part:,} of {whole:,})"
