"""Values from a marked text, such as "from [date:from Monday]", with no network."""

import datetime
import json
import re

from midsentence import Value, values

NOW = datetime.datetime(2026, 3, 11, 10)  # a Wednesday
_MARK = re.compile(r"\[(\w+)((?::\w+)*) ([^]]*)\]")


def marked_values(marked, prompt=None, earlier_text="", region=None):
    """Each has been through JSON. A date with no label is in the future."""
    text, mentions, end = "", [], 0
    for mark in _MARK.finditer(marked):
        kind, labels = mark[1], mark[2].split(":")
        text += marked[end : mark.start()] + mark[3]
        end = mark.end()
        hints = [label for label in labels if label in ("past", "birth", "expiry", "am", "pm")]
        mention = values.Mention(
            kind=kind,
            start=len(text) - len(mark[3]),
            end=len(text),
            rejected="no" in labels,
            bound=next((label for label in labels if label in ("from", "to")), None),
            hint=hints[0] if hints else "future" if kind == "date" and "unsure" not in labels else None,
            hint_is_sure="probably" not in labels,
        )
        mentions.append(mention)
    text += marked[end:]
    found = values.interpret(text, mentions, prompt, earlier_text, region)
    records = [
        Value(mention.kind, (0, 1), text[mention.start : mention.end], 1.0, region=region, **own._asdict())
        for mention, own in zip(mentions, found, strict=True)
    ]
    return [Value(**json.loads(json.dumps(value.to_dict()))) for value in records]


def shown(marked, prompt=None, **options):
    """Such as "2026-03-16; 19:00 or 07:00?; 50 USD": each value's readings and unit, with "?" if it is ambiguous."""
    return "; ".join(_shown(value) for value in marked_values(marked, prompt, **options))


def _shown(value):
    readings = [str(r)[:5] if isinstance(r, datetime.time) else str(r) for r in value.readings(NOW)]
    unit = f" {value.unit}" if value.unit else ""
    return " or ".join(readings) + unit + "?" * value.ambiguous if readings else "None"
