"""Reads amounts of money, and names their currency by its ISO 4217 code."""

from decimal import Decimal
from fractions import Fraction

from midsentence.values.numbers import SIGNS, amount_of, count_of_unit, pair, plain_number, two_digits, whole
from midsentence.values.reading import Reading, Words, without_ends

# A name that several currencies share, and that none of them clearly owns, gives no code.
_NAMES = {
    "USD": "$, dollar, buck, us dollar, u s dollar, american dollar, united states dollar, us $, dollars us",
    "GBP": "£, pound, quid, sterling, pound sterling, pounds sterling, british pound",
    "EUR": "€, euro",
    "INR": "₹, rupee, indian rupee, rs",
    "JPY": "¥, yen, japanese yen",
    "CNY": "yuan, chinese yuan, renminbi, rmb",
    "CAD": "canadian dollar, canadian, dollars canadian, c $, ca $",
    "AUD": "australian dollar, aussie dollar, australian, dollars australian, au $",
    "NZD": "new zealand dollar, nz $",
    "SGD": "singapore dollar",
    "HKD": "hong kong dollar, hk $",
    "CHF": "franc, swiss franc",
    "MXN": "mexican peso",
    "PHP": "philippine peso",
    "SEK": "kronor, swedish krona, swedish kronor",
    "NOK": "norwegian krone, norwegian kroner",
    "DKK": "danish krone, danish kroner",
    "PLN": "zloty",
    "ZAR": "rand",
    "NGN": "naira",
    "KES": "kenyan shilling",
    "AED": "dirham",
    "BRL": "reais",
    "KRW": "₩, won, korean won",
    "THB": "baht",
    "VND": "dong",
    "TRY": "turkish lira",
    "RUB": "rouble, ruble",
    "ILS": "shekel",
    None: "peso, krona, krone, kroner, shilling, lira, dinar, riyal",
}
CURRENCIES = {
    tuple((name + plural).split()): code
    for code, names in _NAMES.items()
    for name in (*names.split(", "), *([code.lower()] if code else []))
    for plural in ("", "s")
}
_HUNDREDTHS = {"cent": "USD", "cents": "USD", "¢": "USD", "c": "USD", "p": "GBP", "pence": "GBP", "penny": "GBP"}
_HUNDREDTHS |= {"pee": "GBP", "paisa": "INR", "paise": "INR", "centime": "CHF", "centimes": "CHF"}
_RATES = ("hour", "day", "night", "week", "month", "year", "head", "person")
_NOTES = ("five", "ten", "twenty", "fifty")
_SLANG = {
    **{"fiver": ("five", "pounds"), "tenner": ("ten", "pounds"), "nickel": ("five", "cents"), "dime": ("ten", "cents")},
    **{"m": ("million",), "mil": ("million",), "b": ("billion",)},
}


def read_money(words: Words, context: str | None) -> Reading | None:
    """`context` is the currency of an amount that names none."""
    is_negative = any(word in SIGNS for word in words[:1]) or words[:2] in (("$", "-"), ("£", "-"), ("€", "-"))
    if is_negative:
        at = 0 if words[0] in SIGNS else 1
        words = words[:at] + words[at + 1 :]
    if len(words) > 2 and words[-2] in ("a", "an", "per", "/") and words[-1] in _RATES:
        words = words[:-2]
    if len(words) == 2 and words[0] == "a" and (words[1] in _SLANG or words[1] in _NOTES):
        words = words[1:]
    words = tuple(part for word in words for part in _SLANG.get(word, (word,)))
    found = _amount(without_ends(words, ("even", "exactly", "flat")), context)
    if found is None or found[0] < 0:
        return None
    amount, currency, is_ambiguous = found
    value = plain_number(-amount if is_negative else amount)
    if isinstance(value, Decimal) and value.as_tuple().exponent == -1:
        value = Decimal(f"{value}0")
    return Reading(value, unit=currency, ambiguous=is_ambiguous)


def find_currency(words: Words) -> tuple[int, int] | None:
    """Where the first currency is named."""
    spans = ((at, at + size) for at in range(len(words)) for size in (3, 2, 1) if at + size <= len(words))
    return next((span for span in spans if words[slice(*span)] in CURRENCIES), None)


def _amount(words: Words, context: str | None) -> tuple[Fraction, str | None, bool] | None:
    span = find_currency(words)
    if span is None:
        if words and words[-1] in _HUNDREDTHS:
            count, usual = count_of_unit(words[:-1]), _HUNDREDTHS[words[-1]]
            has_cents = context not in (None, "GBP") and usual == "USD"
            return None if count is None else (count / 100, context if has_cents else usual, False)
        return _bare_amount(words, context)
    before, currency, after = words[: span[0]], CURRENCIES[words[slice(*span)]], words[span[1] :]
    if not before and words[0] not in ("dollar", "pound", "buck"):
        if after[1:2] == ("and",) and after[-1] in _HUNDREDTHS and currency:  # "$7 and 50 cents"
            return _amount((after[0], currency.lower(), *after[1:]), context)
        again = find_currency(after)  # "$5 million dollars", "$20 CAD"
        if again and again[1] == len(after):
            return _bare_amount(after[: again[0]], CURRENCIES[after[again[0] :]])
        return _bare_amount(after, currency)
    if not before and not after:
        return None
    count = count_of_unit(before or ("a",), after)
    if count is not None:
        return count, currency, pair(before) is not None
    count = count_of_unit(before or ("a",))
    has_name = bool(after) and after[-1] in _HUNDREDTHS
    small = without_ends(after[: len(after) - has_name], ("and",))
    hundredths = 1 if small == ("a",) and has_name else two_digits(small) or whole(small)
    if count is None or count.denominator != 1 or hundredths is None or hundredths >= 100:
        return None
    return count + Fraction(hundredths, 100), currency, not has_name and two_digits(small) is None


def _bare_amount(words: Words, currency: str | None) -> tuple[Fraction, str | None, bool] | None:
    if (amount := amount_of(words)) is not None:
        return amount, currency, False
    # "Twelve fifty" is a price more often than it is 1,250. "One twenty nine ninety nine" can only be a price.
    for at in range(len(words) - 1, max(len(words) - 3, 0), -1):
        large, small = count_of_unit(words[:at]), two_digits(words[at:])
        if large is not None and large.denominator == 1 and small is not None:
            return large + Fraction(small, 100), currency, large < 100
    amount = count_of_unit(words) if words not in (("a",), ("an",)) else None
    return None if amount is None else (amount, currency, True)
