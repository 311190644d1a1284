"""Makes up codes and addresses, and reads them out as callers do, or writes them as recognisers do."""

import re
from collections.abc import Sequence
from random import Random
from string import ascii_uppercase

from recipes.english.augmentation.spoken_numbers import DIGITS, cardinal

CODE_STYLES = ("words", "words", "words", "chunks", "nato", "characters", "groups", "groups", "joined")
_NATO = (
    "alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november oscar papa quebec romeo "
    "sierra tango uniform victor whiskey x-ray yankee zulu"
)
_EXAMPLE_WORDS = (
    "apple adam boy banana cat carrot dog david edward egg frank fish george green henry house ice igloo john jam "
    "king kite larry lemon mary mother nancy november orange ocean peter paul queen robert rabbit sam sugar tom "
    "tommy umbrella uncle victor violin william water xylophone yellow zebra zoo"
)
_FIRST_NAMES = (
    "aisha amir ana ben carlos chen chloe dan deepa elena emeka fatima grace hannah ivan jo jorge kate kenji liam "
    "lucy maria mei nadia noah olga omar pete priya raj rosa sam sean siobhan tariq tom uma wei yusuf zoe"
)
_LAST_NAMES = (
    "abbott ahmed baker bianchi byrne chowdhury clarke diaz evans fischer garcia gupta haddad hughes ito jones kaur "
    "kowalski lee lloyd murphy nguyen novak okafor patel quinn rossi schmidt silva singh tanaka walsh webb young"
)
_SITES = "acme bluebird brightside cityclinic example greenleaf harbour northwind oakwood redfern riverside summit"
_MAIL_HOSTS = "gmail.com gmail.com hotmail.com yahoo.com outlook.com icloud.com aol.com hotmail.co.uk btinternet.com"
_ENDINGS = (".com", ".com", ".com", ".org", ".net", ".co.uk", ".io", ".edu", ".gov", ".ie", ".com.au")
_PAGES = ("help", "login", "returns", "billing", "support", "jobs", "account", "offers", "contact", "book")
_SIGNS = {".": ("dot",), "@": ("at",), "_": ("underscore",), "-": ("dash", "hyphen"), "/": ("slash", "forward slash")}
# "9" is any digit, "N" a digit from 2 to 9, and "A" a letter. Spaces part the groups in which it is read.
SHAPES = {
    "us phone": ("N99 N99 9999",),
    "uk phone": ("07999 999 999", "07999 999999", "01999 999 999", "020 9999 9999", "0191 999 9999"),
    "card": ("4999 9999 9999 9999", "5999 9999 9999 9999"),
    "pin": ("9999",),
    "zip": ("99999",),
    "postcode": ("AAN 9AA", "AAN9 9AA", "AN 9AA", "AN9 9AA", "AANA 9AA"),
    "sort code": ("99 99 99",),
    "account": ("9999 9999",),
    "social security": ("N99 99 9999",),
    "reference": ("AA 999", "AA 9999", "AAA 999", "A9A9AA", "AA99 AAA", "999", "N9A", "999 999", "A 99999", "99999"),
}


def make_code(shape: str, random: Random) -> str:
    """A code of a shape such as "AAN 9AA"; digits repeat often enough for "double" to be heard."""
    code = ""
    for place in shape:
        if place == "9" and code[-1:].isdigit() and random.random() < 0.12:
            code += code[-1]
        else:
            code += random.choice({"9": "0123456789", "N": "23456789", "A": ascii_uppercase}.get(place, place))
    return code


def make_spelled_name(random: Random) -> str:
    return random.choice(random.choice((_FIRST_NAMES, _LAST_NAMES, _LAST_NAMES)).split()).upper()


def make_email(random: Random) -> str:
    first, last = random.choice(_FIRST_NAMES.split()), random.choice(_LAST_NAMES.split())
    names = (f"{first}.{last}", f"{first}.{last}", f"{first} {last}", f"{first}_{last}", f"{first}-{last}", first)
    name = random.choice((*names, f"{first[0]} {last}", f"{first[0]}.{last}", random.choice(_PAGES)))
    number = f" {random.randrange(1, 100)}" if random.random() < 0.3 else ""
    host = random.choice(_MAIL_HOSTS.split()) if random.random() < 0.6 else _make_host(random)
    return f"{name}{number}@{host}"


def make_url(random: Random) -> str:
    front = random.choice(("", "", "", "www.", "www.", f"{random.choice(_PAGES)}."))
    return front + _make_host(random) + (f"/{random.choice(_PAGES)}" if random.random() < 0.4 else "")


def spell_code(code: str, random: Random, style: str | None = None) -> str:
    """A code whose groups are parted by spaces."""
    style = style or random.choice(CODE_STYLES)
    return join_groups(spell_groups(code.split(), style, random), style, random)


def spell_groups(groups: Sequence[str], style: str, random: Random) -> list[str]:
    """Each group in the same one of `CODE_STYLES`."""
    if style in ("groups", "joined"):
        return list(groups)
    if style == "characters":
        return [" ".join(group if random.random() < 0.3 else group.lower()) for group in groups]
    zero = random.choice(("zero", "oh"))
    return [_spoken_group(group, style, zero, random) for group in groups]


def join_groups(spelled: Sequence[str], style: str, random: Random) -> str:
    if style == "joined":
        return "".join(spelled)
    is_written_number = style == "groups" and all(group.isdigit() for group in spelled)
    return ("-" if is_written_number and random.random() < 0.5 else " ").join(spelled)


def spell_address(address: str, random: Random, *, written: bool | None = None) -> str:
    """An e-mail or web address, in which spaces part the words that run together in writing."""
    if random.random() < 0.25 if written is None else written:
        address = address.replace(" ", "")
        return address.replace("@", " at ") if random.random() < 0.25 else address
    words = []
    for part in re.findall(r"[a-z]+|\d+|\S", address):
        if part in _SIGNS:
            words.append(random.choice(_SIGNS[part]))
        elif part.isdigit():
            words.append(random.choice((part, cardinal(int(part)), " ".join(DIGITS[int(digit)] for digit in part))))
        else:
            is_spelled = random.random() < (0.5 if part in ("www", "uk", "io", "ie", "au", "aol") else 0.04)
            words.append(" ".join(part) if is_spelled else part)
    return " ".join(words)


def _make_host(random: Random) -> str:
    return random.choice(_SITES.split()) + random.choice(_ENDINGS)


def _spoken_group(group: str, style: str, zero: str, random: Random) -> str:
    if style == "chunks" and group.isdigit() and len(group) <= 4:
        return _in_pairs(group, zero)
    # Among letters, "oh" might be one.
    zero = zero if group.isdigit() else "zero"
    words = []
    for run in (found[0] for found in re.finditer(r"(.)\1{0,2}", group)):
        names = [_character(character, style, zero, random) for character in run]
        may_count = len(run) > 1 and " " not in names[0] and names[0] != "u"  # "double u" is a W
        if may_count and random.random() < 0.45:
            names = ["double" if len(run) == 2 else random.choice(("triple", "treble")), names[0]]
        words += names
    return " ".join(words)


def _in_pairs(digits: str, zero: str) -> str:
    """As in "four fifteen" and "eighty two seventeen". A round ten stays apart, lest it join the next digit."""
    pairs = [digits[: len(digits) % 2], *re.findall("..", digits[len(digits) % 2 :])]
    words = [
        " ".join(DIGITS[int(digit)] if digit != "0" else zero for digit in pair) if "0" in pair else cardinal(int(pair))
        for pair in pairs
        if pair
    ]
    return " ".join(words)


def _character(character: str, style: str, zero: str, random: Random) -> str:
    if character.isdigit():
        return zero if character == "0" else DIGITS[int(character)]
    letter = character.lower()
    nato = _NATO.split()[ascii_uppercase.index(character)]
    if style == "nato":
        return nato
    if random.random() < 0.15:
        example = random.choice([nato, *(word for word in _EXAMPLE_WORDS.split() if word[0] == letter)])
        return f"{letter} {random.choice(('as in', 'as in', 'for', 'for', 'like'))} {example}"
    return random.choice(("z", "zed")) if letter == "z" else letter
