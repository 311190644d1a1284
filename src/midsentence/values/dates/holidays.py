"""Days that have names, from the `holidays` library, which is loaded when one is first looked up."""

import re
from datetime import date
from functools import lru_cache

from midsentence.values.dates.placing import Cycle, Day, nearest

# Where a name is looked for after the speaker's own country.
_COUNTRIES = ("US", "GB", "IE", "CA", "AU", "NZ")
# Feasts of other calendars start on the evening before, or with a sighting of the moon, so their day is not sure.
_LUNAR_COUNTRIES = ("IN", "IL", "CN")
_SUBDIVISIONS = {"GB": "ENG"}  # Easter Monday and the summer bank holiday are not in the whole country's list
_SAMPLE_YEAR = 2025
_OFFICIAL_NAMES = {
    "easter": "easter sunday",
    "xmas": "christmas",
    "xmas eve": "christmas eve",
    "new year": "new years",
    "new year eve": "new years eve",
    "stephens": "st stephens",
    "eid": "eid al fitr",
    "hogmanay": "new years eve",
    "st paddys": "st patricks",
    "paddys": "st patricks",
    "presidents": "washingtons birthday",
    "mlk": "martin luther king jr",
    "martin luther king": "martin luther king jr",
    "juneteenth": "juneteenth national independence",
    "summer bank holiday": "late summer bank holiday",
    "passover": "pesach",
    "lunar new year": "chinese new year",
}
# Days that the library lacks, in words that the grammar reads.
_DESCRIPTIONS = {
    "april fools": "april 1",
    "bonfire night": "november 5",
    "guy fawkes night": "november 5",
    "all saints": "november 1",
    "burns night": "january 25",
    "black friday": "day after thanksgiving in us",
    "cyber monday": "4 days after thanksgiving in us",
    "shrove tuesday": "47 days before easter",
    "pancake": "47 days before easter",
    "ash wednesday": "46 days before easter",
    "mothering sunday": "21 days before easter",
    "palm sunday": "7 days before easter",
    "maundy thursday": "3 days before easter",
    "easter saturday": "day before easter",
}
_LOCAL_DESCRIPTIONS = {
    ("august bank holiday", "GB"): "summer bank holiday",
    ("may bank holiday", "GB"): "may day",
    ("mothers", "GB"): "mothering sunday",
    ("mothers", "IE"): "mothering sunday",
    ("fathers", "AU"): "first sunday in september",
    ("fathers", "NZ"): "first sunday in september",
}
_NOT_OF_THE_NAME = re.compile(r"['’.,]| \(.*\)|\bthe | day$")


def descriptions_of(said: str, region: str | None) -> list[str]:
    """Other words for a holiday that the library lacks, such as "april 1". With no region, those of any country."""
    name = _plain(said)
    local = [
        words for (key, country), words in _LOCAL_DESCRIPTIONS.items() if key == name and region in (None, country)
    ]
    return local or ([_DESCRIPTIONS[name]] if name in _DESCRIPTIONS else [])


def named_day(said: str, region: str | None) -> Day | None:
    """The holiday of that name in the speaker's country, or else in the first other that has one."""
    name = _plain(said)
    if name.endswith(" in us"):
        name, region = name.removesuffix(" in us"), "US"
    name = _OFFICIAL_NAMES.get(name, name)
    countries = (*filter(None, [region]), *_COUNTRIES, *_LUNAR_COUNTRIES)
    country = next((country for country in countries if name in _holidays(country, _SAMPLE_YEAR)), None)
    if country is None:
        return None

    def in_year(year: int) -> date:
        if name not in _holidays(country, year):
            raise ValueError("the library has no such holiday in that year")
        return _holidays(country, year)[name]

    return Day(
        place=lambda outlook: nearest(lambda step: in_year(outlook.today.year + step), outlook),
        cycle=Cycle.YEARLY,
        is_rough=country != region and country in _LUNAR_COUNTRIES,
    )


def _plain(name: str) -> str:
    words = _NOT_OF_THE_NAME.sub("", name.lower().replace(" '", "").replace("-", " "))
    return words.replace("saint ", "st ").replace("labour", "labor")


@lru_cache(maxsize=256)
def _holidays(country: str, year: int) -> dict[str, date]:
    from holidays import country_holidays

    listed = country_holidays(
        country,
        subdiv=_SUBDIVISIONS.get(country),
        years=year,
        observed=False,
        language="en_US",
        categories=country_holidays(country).supported_categories,
    )
    return {_plain(name): day for day in sorted(listed, reverse=True) for name in re.split("; | / ", listed[day])}
