"""Works out what a table's columns hold: as the user says, or else from their names and contents."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from midsentence.errors import InputError
from midsentence.transcripts.named_columns import Named
from midsentence.transcripts.notation.names import is_name, is_person, is_role, tidy_name
from midsentence.transcripts.tables.timing import is_time

Columns = dict[str, int]  # the index of each kind of column that a table has

_UNIT = r"(?:time|timestamp|timecode|ts|offset)?(?:in)?(?:s|secs?|seconds|ms|msec|millis|milliseconds)?"
# The names of each kind of column, best first, in lower case and with only their letters.
_NAMES = {
    "text": [
        *("text", "transcript(?:ion)?(?:text)?", "(?:utterance|utt|turn)text|utterance|utt", "sentence", "speech"),
        *("dialog(?:ue)?", "content", "message", "captions?|subtitles?", "punctuatedword", "words?|token", "value"),
        "body|line|conversation",
    ],
    "speaker": [
        "(?:speaker|participant)(?:display)?name",
        "speakers?(?:label|id|tag|role|code|type|no|number)?|spkr?|spkid",
        "participant(?:id|role)?|who|character|interlocutor|talker",
        "role|name|(?:author|sender|actor|person|user)(?:name)?",
        "channel",
    ],
    "start": [f"(?:start|begin|onset|from){_UNIT}|time(?:stamps?)?(?:start|from)|sttime|in|tmin", f"(?=.){_UNIT}"],
    "end": [f"(?:end|stop|to){_UNIT}|time(?:stamps?)?(?:end|to)|entime|out|tmax"],
    "duration": [f"dur(?:ation)?{_UNIT}"],
    "punctuation": ["punctuation"],
    "conversation": [
        "(?:conversation|call|dialog(?:ue)?|meeting|session|recording|episode|file)(?:id|name)?",
        "(?:conv|transcript|interview|chat|encounter|video)id",
    ],
}
# Columns whose few recurring values describe a row, and do not say who speaks.
_DESCRIPTIVE = re.compile(
    r"emotion|sentiment|polarity|label|tag|acts?$|^da$|topic|intent|lang|locale|type|categor|class|behaviou?r|status|"
    r"gender|sex|quality|section|split|dataset|domain|score|confidence|prob|rating|addressee|listener|recipient|^to$|"
    r"^is(?!sue)|final|scene|season|episode|page|line|index|model|style|colou?r"
)
_ROLES, _PEOPLE, _CODES = 3, 2, 1  # what a column of speakers may hold, by the strength of that evidence
_DESCRIPTIONS = {"true", "false", "yes", "no", "positive", "negative", "neutral", "question", "statement"}


@lru_cache(maxsize=1024)
def kind_of(name: str) -> str | None:
    """The kind of column that a name usually stands for."""
    return next(iter(_by_name([name], {})), None)


def header_columns(names: Sequence[str], named: Named) -> Columns:
    """What a header's names alone say. A column that the user names by number is not among them."""
    found = {kind: at for kind, name in named.items() if (at := _named_column(names, name)) is not None}
    return _by_name(names, {}) | found


def find_columns(names: Sequence[str], rows: Sequence[Sequence[str]], named: Named) -> Columns:
    """Find the text and the times, and the speaker if a name gives it. A table with no header has empty `names`."""
    cells = {at: [row[at] for row in rows if at < len(row) and row[at]] for at in range(len(names))}
    chosen = {kind: _chosen_column(names, name) for kind, name in named.items() if name}
    # A column of line numbers is not the text, whatever it is called.
    numbered = {at for at, column in cells.items() if len(column) > 1 and all(map(str.isdecimal, column))}
    usable = ["" if at in chosen.values() else name for at, name in enumerate(names)]
    columns = _by_name(usable, {"text": numbered if len(names) > 1 else set()})
    for kind in ("start", "end"):  # "from" and "to" may hold people
        if kind in columns and cells[columns[kind]] and all(map(is_name, cells[columns[kind]])):
            del columns[kind]
    if not any(names):
        timed = [at for at, column in cells.items() if column and all(map(_is_unmistakable_time, column))]
        columns = dict(zip(("start", "end"), timed, strict=False))
    columns = {kind: at for kind, at in columns.items() if kind not in named} | chosen
    if "text" not in columns:
        others = {at: column for at, column in cells.items() if at not in columns.values()}
        columns["text"] = _text_column(names, others)
    return columns


def speaker_column(names: Sequence[str], rows: Sequence[Sequence[str]], columns: Columns) -> int | None:
    """The unassigned column whose contents are most like speakers' names, if any is."""
    ranks = {}
    for at, name in enumerate(names):
        rank = _speaker_rank([tidy_name(row[at]) for row in rows if row[at]]) if at not in columns.values() else 0
        if not _DESCRIPTIVE.search(_letters(name)) or (rank == _ROLES and _letters(name) in ("type", "label")):
            ranks[at] = rank
    best = [at for at, rank in ranks.items() if rank and rank == max(ranks.values())]
    groupings = {len({tuple(row[at] for at in some) for row in rows}) for some in _subsets(best)}
    if len(groupings) > 1 and any(names):
        choices = " or ".join(repr(names[at]) for at in best[:5])
        raise InputError(f"the speaker could be in {choices}; {advice('speaker')}")
    return best[0] if best else None


def _subsets(candidates: list[int]) -> list[list[int]]:
    """Each column alone, and all together. If they group the rows alike, as an ID and a name do, either serves."""
    return [*([at] for at in candidates), candidates] if candidates else []


def are_speakers(cells: Sequence[str]) -> bool:
    """Whether the cells could be a column of speakers."""
    return _speaker_rank([cell for cell in cells if cell]) > 0


def _speaker_rank(cells: Sequence[str]) -> int:
    """How strongly the cells suggest speakers, or 0 if they do not."""
    values = set(cells)
    if not values or any(value.lower() in _DESCRIPTIONS for value in values):
        return 0
    if 2 * sum(map(is_role, cells)) >= len(cells):
        return _ROLES
    changes = sum(one != other for one, other in pairwise(cells))
    someone_returns = changes >= len(values)  # not so in a column of topics, files or row numbers
    if len(values) > 1 and len(cells) < 5 and all(map(is_person, values)):
        return _PEOPLE
    if someone_returns and 2 * sum(map(is_person, cells)) >= len(cells):
        return _PEOPLE
    are_codes = all(is_name(value) or re.fullmatch(r"\d{1,6}|\S+@\S+|\w+ \w+", value) for value in values)
    take_turns = someone_returns and len(values) <= 10 and changes >= 0.6 * len(cells)
    return _CODES if are_codes and take_turns else 0


def _letters(name: str) -> str:
    return re.sub(r"[^a-z]", "", name.lower())


def _by_name(names: Sequence[str], excluded: Mapping[str, set[int]]) -> Columns:
    spellings = list(enumerate(map(_letters, names)))
    columns: Columns = {}
    for kind, patterns in _NAMES.items():
        taken = excluded.get(kind, set()) | set(columns.values())
        found = (
            at for pattern in patterns for at, name in spellings if at not in taken and re.fullmatch(pattern, name)
        )
        if (at := next(found, None)) is not None:
            columns[kind] = at
    return columns


def _named_column(names: Sequence[str], name: str | int | None) -> int | None:
    def folded(text: str) -> str:
        return re.sub(r"[\s._-]", "", text.casefold())

    if not isinstance(name, str) or not name:
        return None
    if name in names:
        return names.index(name)
    return next((at for at, other in enumerate(names) if folded(other) == folded(name)), None)


def _chosen_column(names: Sequence[str], name: str | int) -> int:
    if (at := _named_column(names, name)) is not None:
        return at
    if str(name) in map(str, range(1, len(names) + 1)):
        return int(name) - 1
    raise InputError(f"there is no column {name!r}; {_listing(names)}")


def _text_column(names: Sequence[str], cells: Mapping[int, Sequence[str]]) -> int:
    """The column of sentences, if it has over twice the words of any other."""
    words = {at: sum(len(cell.split()) for cell in column if not is_person(cell)) for at, column in cells.items()}
    text = max(words, key=lambda at: words[at], default=None)
    if text is None or words[text] <= len(cells[text]):
        raise InputError(f"no column of text was found ({_listing(names)}); {advice('text')}")
    if any(2 * words[at] > words[text] and words[at] > len(cells[at]) for at in cells if at != text):
        raise InputError(f"several columns could be the text ({_listing(names)}); {advice('text')}")
    return text


def _is_unmistakable_time(cell: str) -> bool:
    return is_time(cell) and not cell.isdecimal()


def _listing(names: Sequence[str]) -> str:
    return f"the columns are {', '.join(map(repr, names)):.300}" if any(names) else "it has no header"


def advice(kind: str) -> str:
    """How to name a column, for the end of a message."""
    return f'name it with --column {kind}=NAME, or columns={{"{kind}": NAME}} in Python'
