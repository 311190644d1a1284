"""The speaker's country, which decides the order of a date's numbers, its holidays and what a "dollar" is."""

import re

from midsentence.arguments import optional_text
from midsentence.errors import InputError

_MONTH_FIRST = frozenset(("US", "AS", "GU", "MP", "PR", "UM", "VI", "CA", "FM", "MH", "PH", "PW"))
_COUNTRY = re.compile(r"(?:EN[-_])?([A-Z]{2})")


def checked_region(region: object) -> str | None:
    """The ISO 3166 code of a region such as "GB", "uk" or "en-GB". An unknown one is refused."""
    name = optional_text(region, "a region")
    if name is None:
        return None
    from holidays.registry import EntityLoader  # on use: only a parser with a region waits for it

    found = _COUNTRY.fullmatch(name.strip().upper())
    code = found and found[1].replace("UK", "GB")
    if not code or code not in EntityLoader.get_country_codes(include_aliases=False):
        raise InputError(f"a region must be a country's two-letter code, such as US or GB; got {name!r:.40}")
    return code


def writes_day_first(region: str | None) -> bool:
    """Whether 3/4 is the third of April there. With no region, it is not."""
    return region is not None and region not in _MONTH_FIRST


def has_one_date_order(region: str | None) -> bool:
    """Whether 3/4 can be only one day there. Canada uses both orders."""
    return region not in (None, "CA")
