"""Tells from a speech-to-text service's language tag whether the parser can read its words."""

import re

_UNNAMED = {"", "auto", "multi", "mul", "und", "unknown"}
_OTHER_NAMES = {"eng": "en", "english": "en"}


def is_other_language(tag: str | None, language: str) -> bool:
    """Whether `tag` names a language that is not `language`. Regions do not count, so "en-GB" is "en"."""
    named = _primary_subtag(tag or "")
    return named not in _UNNAMED and named != _primary_subtag(language)


def _primary_subtag(tag: str) -> str:
    subtag = re.split("[-_]", tag.lower())[0]
    return _OTHER_NAMES.get(subtag, subtag)
