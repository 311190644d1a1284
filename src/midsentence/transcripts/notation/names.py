"""What speakers' names look like."""

import re

_NAME_WORD = r"(?:[^\W\d_a-z][\w.'’-]*+|#?\d++|[&|/-]|d[aeiu]|de[lnr]|v[ao]n|l[ae]|bin|al|of)"
# Capitalised words, or one word of any case, with or without a number: "Dr. de Vries", "SPEAKER_01", "caller 2".
_NAME = re.compile(rf"(?:[^\W\d_a-z][\w.'’-]*+(?:,? {_NAME_WORD}){{0,5}}|[a-z]\w*+(?: \w\d?)?)(?: ?\([^()]*\))*")
_ROLE = re.compile(
    r"(?:[a-z]+[ _-])?(?:speaker|spk|person|participant|agent|caller|customer|client|operator|user|assistant|bot|human|"
    r"doctor|patient|nurse|clinician|therapist|counsell?or|interviewer|interviewee|respondent|host|guest|moderator|"
    r"chair|narrator|announcer|reporter|teacher|tutor|student|parent|mother|father|child|man|woman|boy|girl|"
    r"ai|engineer|manager|rep|representative|unknown|unidentified)"
    r"(?:[ _-]?\d{1,3}|[ _-][a-z])?",
    re.IGNORECASE,
)
_FIELD = re.compile(
    r"(?:\w+ )?(?:first|second|third|next|last|finally|also|again|listen|look|remember|notes?|warning|example|"
    r"step \w+|id|ps|re|title|subject|topic|date|time|duration|length|location|place|language|source|file|url|link|"
    r"agenda|summary|transcript|attendees|participants|present|speakers|keywords|items|by)",
    re.IGNORECASE,
)


def tidy_name(label: str) -> str:
    """The name with single spaces and no closing colon, so that one speaker has one name."""
    return " ".join(label.split()).rstrip(" :")


def is_field(label: str) -> bool:
    """Whether it starts a line of a header or a list, as "Date" and "First" do, and so names nobody."""
    return bool(_FIELD.fullmatch(label))


def is_name(label: str) -> bool:
    """Whether it has the shape of a name. That is weak evidence: people call themselves all sorts of things."""
    return bool(_NAME.fullmatch(label)) and not is_field(label)


def is_role(label: str) -> bool:
    """Whether it is a part in a conversation, such as "doctor" or "Speaker 2"."""
    return bool(_ROLE.fullmatch(label))


def is_person(label: str) -> bool:
    """Whether it is a role or a capitalised name."""
    return is_role(label) or (is_name(label) and not label.islower())
