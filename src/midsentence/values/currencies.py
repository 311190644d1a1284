"""The names of currencies, and their ISO 4217 codes."""

from midsentence.values.reading import Words

# A name that several currencies share, and that none of them clearly owns, gives no code.
_NAMES = {
    "USD": "$, dollar, buck, us dollar, u s dollar, american dollar, united states dollar, us$, us, american",
    "GBP": "£, pound, quid, sterling, pound sterling, pounds sterling, british pound",
    "EUR": "€, euro",
    "INR": "₹, rupee, indian rupee, rs",
    "JPY": "¥, yen, japanese yen",
    "CNY": "yuan, chinese yuan, renminbi, rmb",
    "CAD": "canadian dollar, canadian, dollars canadian, c$, ca$, can$",
    "AUD": "australian dollar, aussie dollar, australian, dollars australian, a$, au$, aussie",
    "NZD": "new zealand dollar, nz$, kiwi dollar",
    "SGD": "singapore dollar, s$, sg$",
    "HKD": "hong kong dollar, hk$",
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
    "BRL": "reais, r$, brazilian real",
    "KRW": "₩, won, korean won",
    "THB": "baht",
    "VND": "dong",
    "TRY": "turkish lira",
    "RUB": "rouble, ruble",
    "ILS": "shekel",
    "BDT": "taka",
    "EGP": "egyptian pound",
    "PKR": "pakistani rupee",
    "MYR": "ringgit",
    "IDR": "rupiah",
    "HUF": "forint",
    "CZK": "koruna",
    "GHS": "cedi",
    "SAR": "saudi riyal",
    "JMD": "jamaican dollar",
    None: "peso, krona, krone, kroner, shilling, lira, dinar, riyal, bitcoin, crown",
}
CURRENCIES = {
    tuple((name + plural).split()): code
    for code, names in _NAMES.items()
    for name in (*names.split(", "), *([code.lower()] if code else []))
    for plural in ("", "s")
}
HUNDREDTHS = {"cent": "USD", "cents": "USD", "¢": "USD", "c": "USD", "p": "GBP", "pence": "GBP", "penny": "GBP"}
HUNDREDTHS |= {"pee": "GBP", "paisa": "INR", "paise": "INR", "centime": "CHF", "centimes": "CHF"}
# What a shared name means in a country that has its own currency of that name.
_DOLLAR, _RUPEE, _CROWN = ("$", "dollar", "buck", "cent"), ("rupee", "rs"), ("krona", "kronor", "krone", "kroner")
_LOCAL = {
    **{"AU": ("AUD", _DOLLAR), "CA": ("CAD", _DOLLAR), "NZ": ("NZD", _DOLLAR), "SG": ("SGD", _DOLLAR)},
    **{"HK": ("HKD", _DOLLAR), "JM": ("JMD", _DOLLAR), "TT": ("TTD", _DOLLAR), "TW": ("TWD", _DOLLAR)},
    **{"PK": ("PKR", _RUPEE), "LK": ("LKR", _RUPEE), "NP": ("NPR", _RUPEE), "EG": ("EGP", ("pound",))},
    **{"SE": ("SEK", _CROWN), "NO": ("NOK", _CROWN), "DK": ("DKK", _CROWN), "KE": ("KES", ("shilling",))},
    **{
        "MX": ("MXN", ("peso",)),
        "PH": ("PHP", ("peso",)),
        "IE": ("EUR", ("cent", "quid")),
        "ZA": ("ZAR", ("cent", "buck")),
    },
}


def currency_of(name: Words, region: str | None) -> str | None:
    """The code of a currency or of its hundredth part. In Australia, a plain "dollar" is the Australian one."""
    code, names = _LOCAL.get(region or "", (None, ()))
    if len(name) == 1 and (name[0] in names or name[0].removesuffix("s") in names):
        return code
    return CURRENCIES[name] if name in CURRENCIES else HUNDREDTHS[name[0]]


def find_currency(words: Words) -> tuple[int, int] | None:
    """Where the first currency is named."""
    spans = ((at, at + size) for at in range(len(words)) for size in (3, 2, 1) if at + size <= len(words))
    return next((span for span in spans if words[slice(*span)] in CURRENCIES), None)
