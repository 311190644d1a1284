"""Dates and times on Recognizers-Text's specs, beside dateparser, and written values on NeMo's cases."""

import datetime
import json
import re
import tarfile
from collections import Counter
from decimal import Decimal
from typing import NamedTuple

from benchmarks.tables import Table
from midsentence import values

_TYPES = {"date": "Dates", "time": "Times", "daterange": "Ranges of dates", "timerange": "Ranges of times"}
_OUTCOMES = ("right", "flagged", "wrong")
_BETWEEN = re.compile(r"\b(?:to|and|till|until|through|thru)\b|~|\s-\s|^[^-]+-[^-]*\d[^-]*$")
_NEMO_KINDS = {"cardinal": "number", "decimal": "number", "ordinal": "ordinal", "money": "money"}
_NEMO_KINDS |= {"measure": "quantity", "date": "date", "time": "time", "telephone": "code", "electronic": "email"}
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}


class Spec(NamedTuple):
    """A date, a time or a range in a sentence. Each allowed reading has one value, or a range's two."""

    kind: str
    sentence: str
    start: int
    end: int
    now: datetime.datetime
    allowed: list[tuple[str, ...]]


class Found(NamedTuple):
    start: int
    end: int
    value: datetime.date | datetime.time | None
    is_flagged: bool


def dates_and_times(inputs):
    """Flagged means marked as ambiguous, whether right or not. What is left of a hundred was not found or not read."""
    specs = inputs.some(read_specs(inputs.data))
    systems = {"midsentence": lambda spec: _ours(inputs.parser, spec), "dateparser": _dateparser}
    rows = []
    for kind, title in _TYPES.items():
        own = [spec for spec in specs if spec.kind == kind]
        for name, find in systems.items():
            counts = Counter(outcome(spec, find(spec)) for spec in own)
            rows.append((title, len(own), name, *(100 * counts[key] / max(len(own), 1) for key in _OUTCOMES)))
    return Table(["Recognizers-Text", "Cases", "System", "Right", "Flagged", "Wrong"], rows)


def read_specs(data):
    """Those that give the present moment and a value. A range must name both its ends, unlike "last week"."""
    with tarfile.open(data / "value-specs/recognizers-text.tar.xz") as archive:
        cases = json.loads(archive.extractfile("Specs/DateTime/English/DateTimeModel.json").read())
    specs = []
    for case in filter(lambda case: "Context" in case, cases):
        now = datetime.datetime.fromisoformat(case["Context"]["ReferenceDateTime"][:19])
        for result in case["Results"]:
            kind = result.get("TypeName", "").removeprefix("datetimeV2.")
            fields = ("start", "end") if kind.endswith("range") else ("value",)
            readings = (result.get("Resolution") or {}).get("values", [])
            allowed = [tuple(reading.get(field, "") for field in fields) for reading in readings]
            allowed = [reading for reading in allowed if all(part[:1].isdigit() for part in reading)]
            if kind in _TYPES and allowed and (fields == ("value",) or _BETWEEN.search(result["Text"])):
                span = {"start": result["Start"], "end": result["End"] + 1}
                specs.append(Spec(kind=kind, sentence=case["Input"], now=now, allowed=allowed, **span))
    return specs


def outcome(spec, found):
    """A value is wrong if it is sure and is in no allowed reading. Half a range is neither right nor wrong."""
    within = [one for one in found if one.start < spec.end and spec.start < one.end and one.value is not None]
    spelled = tuple(one.value.isoformat() for one in within)
    known = {part for reading in spec.allowed for part in reading}
    sure = [text for one, text in zip(within, spelled, strict=True) if not one.is_flagged]
    is_mismatched = len(sure) == len(spec.allowed[0]) == len(spelled) and spelled not in spec.allowed
    if is_mismatched or any(text not in known for text in sure):
        return "wrong"
    if len(sure) < len(spelled):
        return "flagged"
    return "right" if spelled in spec.allowed else "missed"


def _ours(parser, spec):
    for utterance in parser.parse(spec.sentence):
        for value in utterance.values:
            first, last = utterance.words[value.span[0]], utterance.words[value.span[1] - 1]
            if value.kind == spec.kind.removesuffix("range"):
                yield Found(first.offset, last.offset + len(last.text), value.resolve(spec.now), value.ambiguous)


def _dateparser(spec):
    from dateparser.search import search_dates  # on use, since no other benchmark needs it

    end = 0
    for text, moment in search_dates(spec.sentence, languages=["en"], settings={"RELATIVE_BASE": spec.now}) or ():
        start = max(spec.sentence.find(text, end), end)
        end = start + len(text)
        yield Found(start, end, moment.date() if spec.kind.startswith("date") else moment.time(), is_flagged=False)


def written_values(inputs):
    """Each case is given as one value of its file's kind, so this measures the writing and not the network."""
    rows, total = [], Counter()
    for name, cases in read_nemo(inputs.data).items():
        counts = Counter(written_outcome(name, spoken, gold) for spoken, gold in inputs.some(cases))
        total += counts
        rows.append((name.title(), counts))
    return Table(
        ["NeMo", "Cases", "Right", "Small count, kept in words", "Left in words", "Wrong"],
        [
            (
                title,
                counts.total(),
                *(100 * counts[key] / counts.total() for key in ("right", "small", "left", "wrong")),
            )
            for title, counts in [*rows, ("All", total)]
        ],
    )


def read_nemo(data):
    """The spoken and written forms in each file of a kind that is read here."""
    with tarfile.open(data / "value-specs/nemo-itn.tar.xz") as archive:
        files = {re.sub(r".*test_cases_|\.txt", "", member.name): member for member in archive}
        lines = {name: archive.extractfile(files[name]).read().decode().splitlines() for name in _NEMO_KINDS}
    return {name: [tuple(line.split("~")) for line in own if "~" in line] for name, own in lines.items()}


def written_outcome(name, spoken, gold):
    """Styles differ, so what is compared is the numbers and letters that each form shows."""
    kind = _NEMO_KINDS[name]
    if kind == "email" and "@" not in gold:
        kind = "url"
    elif kind == "quantity" and gold.endswith("%"):
        kind = "percent"
    written = values.write(kind, spoken)
    if written is None:
        return "right" if spoken == gold else "small" if re.fullmatch(r"\d(?:st|nd|rd|th| \D+)?", gold) else "left"
    return "right" if _shown(kind, written) == _shown(kind, gold) else "wrong"


def _shown(kind, text):
    text = text.lower()
    if kind in ("email", "url"):
        return text
    if kind == "code":
        return re.sub(r"[ -]", "", text)
    if kind == "time":
        hour, minute = re.search(r"(\d+)(?::(\d+))?", text).groups("0")
        return int(hour), int(minute), re.findall(r"[ap]\.m\.|\b[a-z]{2}t\b", text)
    if kind == "date":
        return sorted(re.findall(r"\w+", text))
    found = re.search(rf"(-?)([^\d.]?)([\d,]*\.?\d+) ?({'|'.join(_SCALES)})?", text)
    if found is None:
        return text
    sign, currency, figures, scale = found.groups()
    return Decimal(sign + figures.replace(",", "")) * _SCALES.get(scale, 1), currency
