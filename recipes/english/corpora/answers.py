"""What a turn's first words suggest of its act. A corpus's label is kept only where they do not speak against it."""

import re

_NO = r"no|nope|nah|not|never|nothing|negative|\w+n't|dont|cannot|wrong|incorrect"
_YES = (
    r"yes|yeah|yea|yep|yup|ya|sure|ok|okay|alright|right|correct|exactly|absolutely|definitely|certainly|indeed|true|"
    r"fine|good|great|perfect|works|cool|nice|excellent|awesome|wonderful|agree|agreed|course|confirm\w*|ahead"
)
_OTHER = r"m+|h+m+|mm-hmm|uh-huh|uh-uh|mhm|wait|hang|hold|moment|second|minute|think|see|cancel|forget|stop|mind"
_OPENING = 5  # words


def opens_with_no(text: str) -> bool:
    return _opens_with(_NO, text)


def opens_with_yes(text: str) -> bool:
    return _opens_with(_YES, text) and not opens_with_no(text)


def may_have_act(text: str) -> bool:
    """Whether it might be a yes, a no, a backchannel, a request for time or a cancellation."""
    return _opens_with(f"{_NO}|{_YES}|{_OTHER}", text)


def _opens_with(pattern: str, text: str) -> bool:
    return any(re.fullmatch(pattern, word) for word in re.findall(r"[\w'-]+", text.lower())[:_OPENING])
