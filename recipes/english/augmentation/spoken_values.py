"""Random values of each kind, as they are said or written, to swap into labelled sentences."""

from datetime import date, time, timedelta
from decimal import Decimal
from random import Random

from recipes.english.augmentation import spoken_codes as codes
from recipes.english.augmentation import spoken_numbers as numbers
from recipes.english.augmentation import spoken_times as times

KINDS = ("number", "ordinal", "percent", "money", "quantity", "date", "time", "duration", "code", "email", "url")
_NEAR_DAYS = (
    *("today", "tomorrow", "yesterday", "tonight") * 3,
    *("the day after tomorrow", "the day before yesterday", "day after tomorrow", "last night"),
)
_HOLIDAYS = (
    *("christmas eve", "christmas day", "christmas", "boxing day", "new year's eve", "new year's day", "halloween"),
    *("valentine's day", "thanksgiving", "easter sunday", "good friday", "labor day", "memorial day"),
)


def say(kind: str, random: Random) -> str:
    """A value of one of `KINDS`. Amounts of money and quantities always name their unit."""
    match kind:
        case "number":
            return numbers.spell_number(_amount(random), random)
        case "ordinal":
            return numbers.spell_ordinal(random.randint(1, random.choice((5, 5, 12, 40, 150))), random)
        case "percent":
            whole = random.choice((random.randint(1, 100), 5 * random.randint(1, 20)))
            return numbers.spell_percent(Decimal(whole) / random.choice((1, 1, 1, 4, 10)), random)
        case "money":
            return _money(random)
        case "quantity":
            return _quantity(random)
        case "date":
            return _calendar_date(random) if random.random() < 0.5 else _relative_date(random)
        case "time":
            minute = random.choice((0, 0, 0, 30, 30, 15, 45, 5 * random.randrange(12), random.randrange(60)))
            hour = random.choice((random.randrange(24), random.randint(7, 21)))
            return times.spell_time(time(hour, minute), random, exact=random.random() < 0.55)
        case "duration":
            return _duration(random)
        case "code":
            if random.random() < 0.15:
                return codes.spell_code(codes.make_spelled_name(random), random, random.choice(("words", "nato")))
            shapes = codes.SHAPES[random.choice([*codes.SHAPES, "reference", "reference", "postcode"])]
            return codes.spell_code(codes.make_code(random.choice(shapes), random), random)
        case "email":
            return codes.spell_address(codes.make_email(random), random)
        case "url":
            return codes.spell_address(codes.make_url(random), random)
    raise ValueError(f"no way to say a value of the kind {kind!r}")


def make_birth_date(random: Random) -> date:
    return date(1930, 1, 1) + timedelta(days=random.randrange(85 * 365))


def _amount(random: Random) -> int | Decimal:
    """Mostly small or round, as the numbers in talk are."""
    way = random.random()
    if way < 0.45:
        return random.randint(1, 12)
    if way < 0.65:
        return random.randint(13, 99)
    if way < 0.8:
        return random.randint(1, 99) * random.choice((5, 10, 10, 50, 100, 100, 1000, 100_000))
    if way < 0.92:
        return random.randint(100, random.choice((999, 999, 9999, 200_000)))
    return Decimal(random.randint(1, 99)) / random.choice((2, 4, 10, 10, 100))


def _money(random: Random) -> str:
    currency = random.choice([*("USD", "GBP") * 8, *("EUR",) * 3, *numbers.CURRENCIES])
    if random.random() < 0.05:
        return f"{numbers.spell_number(random.randint(2, 90), random)} grand"
    if random.random() < 0.35:
        hundredths = random.choice((50, 99, 95, 5 * random.randrange(20), random.randrange(100)))
        whole = random.randint(0 if hundredths else 1, random.choice((9, 60, 400)))
        return numbers.spell_money(whole + Decimal(hundredths) / 100, currency, random)
    return numbers.spell_money(max(int(_amount(random)), 1) * random.choice((1, 1, 5, 10)), currency, random)


def _quantity(random: Random) -> str:
    way = random.random()
    if way < 0.05:
        return numbers.spell_height(random.randint(56, 79), random)
    if way < 0.12:
        return numbers.spell_quantity(random.randint(2, 95), "year", random)
    unit = random.choice([*numbers.UNITS, "mg", "mg", "kg", "kg", "mi", "ml", "g", "°"])
    if unit.startswith("°"):
        return numbers.spell_quantity(random.randint(-12, 104), unit, random)
    number = _amount(random)
    return numbers.spell_quantity(number if number < 5000 and unit != "year" else random.randint(2, 90), unit, random)


def _calendar_date(random: Random) -> str:
    way = random.random()
    if way < 0.35:
        return times.spell_date(make_birth_date(random) + timedelta(days=random.choice((0, 0, 6000))), random)
    day = date(2025, 1, 1) + timedelta(days=random.randrange(365))
    weekday, month = random.choice(times.WEEKDAYS), times.MONTHS[day.month - 1]
    if way < 0.7:
        return times.spell_date(day, random, year=False)
    if way < 0.78:
        return f"{weekday} {times.spell_date(day, random, year=False)}"
    nth = numbers.spell_ordinal(min(day.day, 28), random)
    year = random.randint(1950, 2035)
    said_year = str(year) if random.random() < 0.4 else times.spell_year(year, random)
    ways = (f"the {nth}", f"{weekday} the {nth}", f"the {nth} of {random.choice(('this', 'next', 'last'))} month")
    return random.choice((*ways, *ways[:2], month, f"{month} {said_year}", said_year, random.choice(_HOLIDAYS)))


def _relative_date(random: Random) -> str:
    weekday = random.choice(times.WEEKDAYS)
    which = random.choice(("next", "next", "this", "last"))
    count = numbers.spell_number(random.randint(2, 12), random)
    length = random.choice((f"{count} days", f"{count} weeks", f"{count} months", "a week", "a fortnight", "a month"))
    common = (weekday, weekday, f"{which} {weekday}", random.choice(_NEAR_DAYS))
    rare = (
        f"in {length}",
        f"{length} ago",
        f"{length} from {random.choice(('now', 'today', 'tomorrow', weekday))}",
        f"a week {random.choice((f'on {weekday}', 'today', 'tomorrow'))}",
        f"{weekday} {which} week",
        f"this coming {weekday}",
        f"{which} {random.choice(times.MONTHS)}",
        f"{which} {random.choice(('week', 'month', 'year', 'weekend'))}",
    )
    return random.choice(common if random.random() < 0.6 else rare)


def _duration(random: Random) -> str:
    if random.random() < 0.15:
        return f"{numbers.spell_number(random.randint(2, 18), random)} {random.choice(('months', 'years'))}"
    lengths = (
        timedelta(seconds=5 * random.randint(1, 18)),
        timedelta(minutes=random.randint(1, 59)),
        timedelta(minutes=5 * random.randint(1, 12)),
        timedelta(minutes=15 * random.randint(1, 16)),
        timedelta(hours=random.choice((random.randint(1, 12), 36))),
        timedelta(days=random.randint(1, 14)),
        timedelta(weeks=random.randint(1, 8)),
    )
    return times.spell_duration(random.choice(lengths), random)
