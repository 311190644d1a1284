"""TalkBank's CHAT. Retraced words and fillers were said, so they stay; the readers made for CHAT drop them."""

import re
from collections.abc import Iterable, Iterator

from midsentence.transcripts.lines import LONGEST_LINE, Line, whole_lines
from midsentence.transcripts.passages import LineError, Passage, cue_passage

_MAIN_TIER = re.compile(r"\*([\w+'-]+):\s*(.*)", re.DOTALL)
_BULLET = re.compile(r"[\x15•](?:%snd:\"[^\"]*\"_)?(\d{1,12})_(\d{1,12})-?[\x15•]")
_REPEATED = re.compile(r"(?:<([^<>]*)>|(?<!\S)([^\s<>]++))\s*+\[x ?(\d{1,2})\]")
_CODES = re.compile(r"\[[^\[\]]*\]|\x15[^\x15]*\x15|↫[^↫]*↫|\([\d:.]+\)|[⌈⌉⌊⌋]\d?|[<>‹›^\x01\x02]")
# Conversation analysis writes pitch, pace and voice with arrows, shapes and a few borrowed letters.
_PROSODY = re.compile(r"∙[Hh]+\b|[\u2190-\u2bff⁎⁑⁇⁺°§·ˈˌːʔʕΫϋἩἡ]")
_UNSPOKEN = re.compile(r"(?:xxx|yyy|www|xx|yy)(?:@\w+)?$|0|&[=*{}]|\+[<^,+\"]$|#|\((?:\.+)\)$")
_INTERRUPTED = ("+/.", "+/?", "+...", "+..?")  # the speaker may take the utterance up again
_TERMINATOR = re.compile(r"\+[./\"!?]*[.?!]$")


def read_chat(lines: Iterable[Line]) -> Iterator[Passage]:
    for number, tier in _tiers(lines):
        if tier[0] in "@%":
            continue
        if not (main := _MAIN_TIER.fullmatch(tier)):
            raise LineError(number, f"expected a line like '*CHI:<tab>words', or one with @ or %, not {tier[:60]!r}")
        speaker, times = main[1], [int(time) / 1000 for pair in _BULLET.findall(main[2]) for time in pair]
        text = _REPEATED.sub(lambda found: " ".join([found[1] or found[2]] * int(found[3])), _BULLET.sub(" ", main[2]))
        codes = _PROSODY.sub("", _CODES.sub("", text)).split()
        if "+," not in codes[:2]:  # which takes up an utterance that was interrupted
            yield Passage(line=number, speaker=speaker, pieces=(), closes=True)
        words = re.sub(r" ([.,?!;])", r"\1", " ".join(filter(None, map(_word, codes))))
        if any(map(str.isalnum, words)):
            start, end = (times[0], times[-1]) if times else (None, None)
            passage = cue_passage(number, speaker, words, start, end)
            yield passage._replace(closes=codes[-1] not in _INTERRUPTED, whole=True)


def _tiers(lines: Iterable[Line]) -> Iterator[tuple[int, str]]:
    """Lines, with those that begin with a tab joined to the one before."""
    first, parts, size = 0, list[str](), 0
    for number, text, _ in whole_lines(lines):
        words = text.strip().lstrip("\ufeff")
        if not words:
            continue
        if parts and text[:1].isspace() and not (_MAIN_TIER.match(words) or re.match(r"%\w+:|@[A-Z]", words)):
            parts.append(words)
            size += len(words) + 1
            if size > LONGEST_LINE:
                raise LineError(first, f"the tier runs on for more than {LONGEST_LINE:,} characters")
        else:
            if parts:
                yield first, " ".join(parts)
            first, parts, size = number, [words], len(words)
    if parts:
        yield first, " ".join(parts)


def _word(code: str) -> str:
    if _TERMINATOR.match(code):
        return "" if code in (*_INTERRUPTED, "+//.") else code[-1]
    if code in ("‡", "„"):
        return ","
    if _UNSPOKEN.match(code):
        return ""
    is_fragment = code.startswith("&+")
    word = re.sub(r"^&[-+~]?|[@$][\w:$&+]*|[():]", "", code)
    return re.sub(r"[_+~]", " ", word).strip() + "-" * is_fragment
