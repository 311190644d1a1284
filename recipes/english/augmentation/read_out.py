"""Callers who read out something of a known length, whole or stopped part-way, to teach when a turn has ended."""

import re
from random import Random
from typing import NamedTuple

from recipes.english.augmentation import spoken_codes as codes
from recipes.english.augmentation.spoken_numbers import cardinal, ordinal, written_ordinal
from recipes.english.augmentation.spoken_times import MONTHS, spell_date
from recipes.english.augmentation.spoken_values import make_birth_date

_PHONE_NAMES = (
    *("phone number", "phone number", "telephone number", "mobile number", "cell phone number", "contact number"),
    *("callback number", "daytime number", "home number", "cell number", "mobile", "work number"),
)
_CODE_NAMES = (
    *("code", "code", "verification code", "security code", "passcode", "PIN", "order number", "account number"),
    *("reference", "member number", "policy number", "confirmation number", "customer ID", "booking code"),
)
# What a thing is called, and how often it is drawn.
_THINGS = {
    "us phone": (_PHONE_NAMES, 14),
    "uk phone": (_PHONE_NAMES, 10),
    "card": (("card number", "credit card number", "debit card number", "long card number", "full card number"), 8),
    "last four": (("last four digits", "last four", "last 4 digits", "final four digits", "last four numbers"), 6),
    "pin": (("PIN", "PIN number", "card PIN"), 3),
    "stated length": (_CODE_NAMES, 20),
    "zip": (("zip code", "zip code", "zip", "billing zip code", "home zip code"), 7),
    "postcode": (("postcode", "postcode", "post code", "full postcode", "home postcode"), 8),
    "sort code": (("sort code", "bank sort code"), 4),
    "social security": (("social security number", "social", "full social security number"), 3),
    "birth date": (("date of birth", "date of birth", "birth date", "full date of birth"), 10),
    "email": (("email address", "email", "e-mail address", "work email"), 10),
}
_PROMPTS = (
    "What's your {}?",
    "What is the {}?",
    "And your {}?",
    "And the {}, please?",
    "Can I take your {}?",
    "Could I get your {}, please?",
    "May I have the {}?",
    "Please tell me your {}.",
    "Please say your {} now.",
    "Could you read me the {}?",
    "Can you confirm your {} for me?",
    "I just need your {}.",
    "Thanks. Now I'll need the {}.",
    "Go ahead with the {} when you're ready.",
    "For security, what's the {} on the account?",
    "To find your record I need your {}.",
    "Sorry, I missed that. What was the {} again?",
    "Would you mind repeating your {}?",
    "Do you have the {} to hand?",
    "Okay, and what {} should I put down?",
    "Before we go on, please give me your {}.",
    "Lovely. {}?",
    "Let me pull that up. What {} is it under?",
    "Read out the {} slowly, please.",
)
_OTHER_PROMPTS = {
    "phone": (
        "What's the best number to reach you on?",
        "What number can we call you back at?",
        "Which number should we text?",
        "Can I have a number for the driver to ring?",
        "Is there a good number for you, in case we get cut off?",
    ),
    "card": ("What's the long number on the front of the card?", "Read me the sixteen digits on your card."),
    "last four": (
        "What are the last four digits of your card?",
        "Can I have the last four of your social?",
        "Just the last four digits of the phone number, please.",
        "Which four digits does the account end in?",
    ),
    "birth date": ("When were you born?", "And when was the patient born?", "What's her date of birth?"),
    "email": ("Where should I email the receipt?", "Which email should the link go to?"),
}
_LENGTH_PROMPTS = (
    "Please read the {count} digits of your {name}.",
    "What's the {name}? It should be {count} digits.",
    "We've sent your {count}-digit {name}. What is it?",
    "Your {name} has {count} digits. Could you read it out?",
    "I need the last {count} digits of the {name}.",
    "Just the first {count} digits of your {name}, please.",
)
_OPEN_PROMPTS = ("How can I help?", "Go ahead.", "Who am I speaking to?", "Anything else?", "Do you have your details?")
_ANSWER_OPENINGS = (
    *("",) * 14,
    *("it's", "it's", "it's", "it is", "that's", "yeah it's", "yes it's", "sure it's", "sure", "okay", "yep", "um"),
    *("uh it's", "okay so it's", "that would be", "let me see it's", "right it's", "of course it's", "I think it's"),
)
_NAMING_OPENINGS = (
    *("my {} is", "my {} is", "the {} is", "so my {} is", "and the {} is", "yeah my {} is", "her {} is", "his {} is"),
    *("hi my {} is", "the new {} is", "I have the {} here it's", "please change my {} to", "I'll give you my {} it's"),
)
_CLOSINGS = (*("",) * 20, " please", " thanks", " I think", " that's it")


class ReadOut(NamedTuple):
    """A turn. In `text`, the value stands as "[kind words]", even where only its start was said."""

    prompt: str | None
    text: str
    is_finished: bool


def generate(count: int, seed: int) -> list[ReadOut]:
    """About half of the turns are finished."""
    random = Random(seed)
    things = random.choices(list(_THINGS), [weight for _, weight in _THINGS.values()], k=count)
    return [_turn(thing, random) for thing in things]


def _turn(thing: str, random: Random) -> ReadOut:
    is_finished = random.random() < 0.5
    length = random.choice((3, 4, 4, 5, 6, 6, 6, 7, 8, 8, 9, 10))
    name = random.choice(_THINGS[thing][0])
    prompt: str | None = None
    if thing == "stated length":
        count = random.choice((cardinal(length), cardinal(length), str(length)))
        if random.random() < 0.3:
            prompt = random.choice(_LENGTH_PROMPTS).format(count=count, name=name)
        name = f"{count}{random.choice('- ')}digit {name}"
    naming = random.choice(_NAMING_OPENINGS).format(name)
    naming = naming.replace(" is", " are") if thing == "last four" else naming
    opening = random.choice(_ANSWER_OPENINGS)
    if prompt is None and random.random() < 0.22:
        prompt, opening = random.choice(_OPEN_PROMPTS) if random.random() < 0.35 else None, naming
    elif prompt is None:
        others = _OTHER_PROMPTS.get("phone" if thing.endswith("phone") else thing)
        prompt = random.choice(others if others and random.random() < 0.3 else _PROMPTS).format(name)
        opening = naming if random.random() < 0.12 else opening
    if thing == "birth date":
        value = f"[date {_birth_date(is_finished, random)}]"
    elif thing == "email":
        value = f"[email {_email(is_finished, random)}]"
    else:
        value = f"[code {_code(_shape(thing, length, random), is_finished, random)}]"
    closing = random.choice(_CLOSINGS) if is_finished else " um" if random.random() < 0.05 else ""
    return ReadOut(prompt=prompt, text=f"{opening} {value}{closing}".strip(), is_finished=is_finished)


def _shape(thing: str, length: int, random: Random) -> str:
    if thing == "stated length":
        return " ".join(re.findall(f".{{1,{random.choice((2, 3, 3, 4, length))}}}", "9" * length))
    return random.choice(codes.SHAPES["pin" if thing == "last four" else thing])


def _code(shape: str, is_finished: bool, random: Random) -> str:
    code = codes.make_code(shape, random)
    if not is_finished:
        breaks = [at for at, character in enumerate(code) if character == " "]
        # People mostly stop between groups. Elsewhere, seven or ten digits make a whole phone number.
        stop = random.choice(breaks) if breaks and random.random() < 0.7 else random.randrange(1, len(code))
        whole_length = 7 if shape in codes.SHAPES["us phone"] else 10 if shape in codes.SHAPES["uk phone"] else None
        code = code[: stop - (len(code[:stop].replace(" ", "")) == whole_length)]
    style = random.choice(codes.CODE_STYLES)
    groups = codes.spell_groups(code.split(), style, random)
    if style != "joined" and random.random() < 0.2:
        return random.choice((". ", ". ", ", ")).join(groups)
    return codes.join_groups(groups, style, random)


def _birth_date(is_finished: bool, random: Random) -> str:
    day = make_birth_date(random)
    if is_finished:
        if day.year < 2000 and random.random() < 0.2:
            return f"{spell_date(day, random, year=False)} {cardinal(day.year % 100)}"
        return spell_date(day, random)
    without_year = spell_date(day, random, year=False)
    nth = random.choice((ordinal, written_ordinal))(day.day)
    century = "19" if re.search(r"\d", without_year) else "nineteen"
    starts = (f"{without_year} {century}", f"the {nth} of", f"{nth} of the", f"the {nth}", MONTHS[day.month - 1])
    return random.choice((*starts, *(without_year,) * 4, f"{cardinal(day.month)} {cardinal(day.day)}"))


def _email(is_finished: bool, random: Random) -> str:
    address = codes.make_email(random)
    if is_finished:
        return codes.spell_address(address, random)
    # "At acme dot com" is whole, even if "dot au" was to follow.
    address = re.sub(r"\.com\.au$", ".com", address)
    stops = [found.end() for found in re.finditer(r"[a-z]{2,}|\d+|[.@_-]", address)][:-1]
    stops = [stop for stop in stops if not address[:stop].endswith(".co") and not address[:stop].isalpha()]
    return codes.spell_address(address[: random.choice(stops)], random, written=False)
