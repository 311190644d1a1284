"""The words with which transcribers note sounds, gaps and other things that nobody said."""

import re

from midsentence.transcripts.notation.times import CLOCK

# These are notes even in round brackets inside a sentence.
SOUND = (
    r"(?:laugh|chuckl|giggl|cough|sigh|sniff|sniffl|sneez|gasp|groan|grunt|sob|sobb|breath|cheer|clapp|paus|overlapp)"
    r"(?:e|s|es|ed|ing|ter)?|(?:clears|clearing) throat|applause|silence|overlap|cross-? ?talk|inaudible|"
    r"unintelligible|indistinct|indiscernible|unclear|phonetic|ph|sic|(?:long|short) pause|background noise"
)
# A note does not start with one of the first of these words, or hold one of the second. A spoken aside often does.
NOT_AN_ASIDE = (
    r"(?!(?i:(?:an?|the|and|or|but|not?|mostly|mainly|just|only|even|also|about|like|with(?:out)?|for|in|on|at|of|"
    r"some|many|more|both|all|one|two|three|four|five|ten|several|\d+)\b"
    r"|[^()]{0,80}\b(?:I|we|you|s?he|they|it|is|was|as|this|yes|my|your|our)\b))"
)
_NOTE_WORD = re.compile(
    rf"(?<![a-z])(?:{SOUND}|{CLOCK}"
    r"|(?:beep|bleep|buzz|chim|click|knock|ring|slam|slamm|bang|bark|crash|creak|rustl|whistl|whisper|shout|yell|scream|"
    r"mumbl|mutter|stutter|stammer|exhal|inhal|yawn|snort|scoff|smack|swallow|gulp|humm|nod|nodd|shrug|smil|snor|moan|"
    r"chatter|murmur|gestur|interrupt|hesitat)(?:e|s|es|ed|ing|ion)?"
    r"|(?:speak|talk|sing|play|typ|cry|clos|open)ing|speaks|sings|plays|cries|closes|opens|hums|shakes|throat"
    r"|music|noises?|sounds?|static|audio|audible|recording|voice-?over|footsteps|sirens?|gunshots?|thunder|explosion"
    r"|intro|outro|jingle|theme|foreign|language|affirmative|negative|redacted|censored|expletive|omitted|anonymi[sz]ed"
    r"|garbled|muffled|incomprehensible|indecipherable|unknown|blank|beat|(?:lip|mouth)smack|unk|sil|spn|nsn|x{2,}"
    r")(?![a-z])",
    re.IGNORECASE,
)
_PHRASE_START = re.compile(r"(?:an?|the|my|your|his|her|our|their|I|we|you|mr?s?\.?|dr\.?)\s", re.IGNORECASE)
_STAGE_DIRECTION = re.compile(r"(?!(?:always|does|this|times) )[a-z]{3,}(?:(?<![su])s|ing) \w")  # "points to the map"


def is_note(bracketed: str) -> bool:
    """Whether what square brackets hold is a note wherever it stands: "door slams" is, and "the ring" is not."""
    if not any(map(str.isalnum, bracketed)):
        return True
    return bool(_NOTE_WORD.search(bracketed) or _STAGE_DIRECTION.match(bracketed)) and not _PHRASE_START.match(
        bracketed
    )
